/**
 * The Vite plugin. Importing a level file gives the URL of its baked pack. A build emits the pack as an
 * asset. The dev server holds it in memory, bakes a draft and then the full pack on each save, and tells the page (`vite-page.ts`).
 */
import { basename, dirname, extname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin, ResolvedConfig, ViteDevServer } from 'vite';
import { levelBeside } from '../import/asset-pack.ts';
import { SETTINGS_FILE } from '../import/settings.ts';
import { Baker, type Follower } from './baker.ts';
import { localCertificate } from './certificate.ts';
import { slashed } from './disk.ts';
import { LEVEL_FILE } from './level-name.ts';
import type { Outcome } from './outcome.ts';
import { digestOf, diskFiles } from './sources.ts';
import { plain } from './terminal.ts';
import type { LevelNews } from './vite-page.ts';
import { serveViewer, viewerFiles } from './vite-viewer.ts';

/** Settings for the Vite plugin. */
export interface EnfiladeOptions {
  /**
   * Serve over HTTPS with a self-signed certificate, which a headset needs for VR. By default it is on
   * when the server is open to the network, as with `vite --host`.
   */
  https?: boolean;
  /** Serve and build the viewer beside the game, at `viewer/`, for `mods({ editor: 'viewer/index.html' })`. */
  viewer?: boolean;
  /** False makes the dev server wait for each full bake, where it would show a draft first. */
  draft?: boolean;
}

/** A level that the dev server follows. */
interface Followed {
  /** Settles with the first draft, pack or error. */
  ready: Promise<void>;
  /** The last pack that baked well. */
  bytes?: Uint8Array;
  news?: LevelNews;
}

/** The ending keeps Vite from taking a .map for a source map. */
const [PREFIX, ENDING] = ['\0enfilade:', '.js'];
const LOOPBACK = /^(localhost|127\.|::1$)/;

/** The Vite plugin, with which importing a level file gives the URL of its baked pack. */
export function enfilade(options: EnfiladeOptions = {}): Plugin {
  let config: ResolvedConfig;
  let server: ViteDevServer | undefined;
  let closing = new AbortController();
  /** By the URL of the pack. */
  const followed = new Map<string, Followed>();

  const bakerFor = (level: string) => new Baker(level, { cacheFolder: join(config.cacheDir, 'enfilade') });

  /** Logs one level's bakes. A pack from the cache has no progress, and only its warnings are repeated. */
  function logFor(level: string) {
    let baking = false;
    return {
      progress() {
        if (!baking) config.logger.info(plain(`baking ${level}…`), { timestamp: true });
        baking = true;
      },
      outcome(outcome: Outcome) {
        if (baking && 'summary' in outcome)
          config.logger.info(plain([`baked ${level}`, ...outcome.summary].join('\n')), { timestamp: true });
        for (const warning of 'warnings' in outcome ? outcome.warnings : [])
          config.logger.warn(plain(`${level}: ${warning}`));
        baking = false;
      },
    };
  }

  function follow(level: string, url: string): Followed {
    const log = logFor(level);
    let isReady = false;
    let becomeReady = () => {};
    const state: Followed = { ready: new Promise((resolve) => (becomeReady = resolve)) };
    const tell = ({ action, ...news }: Partial<LevelNews>) => {
      state.news = { url, level, serving: state.news?.serving, ...news };
      server?.ws.send('enfilade:level', { ...state.news, action });
    };
    const release = () => {
      isReady = true;
      becomeReady();
    };
    const offer = (bytes: Uint8Array, serving: LevelNews['serving']) => {
      const isNew = isReady && !(state.bytes && Buffer.compare(state.bytes, bytes) === 0);
      // After a first bake that failed there is no game to swap the level into.
      const action = state.bytes ? 'swap' : 'reload';
      state.bytes = bytes;
      tell({ serving, action: isNew ? action : undefined });
      release();
    };
    const follower: Follower = {
      onProgress(stage, fraction) {
        log.progress();
        tell({ stage, fraction });
      },
      onDraft: options.draft === false ? undefined : ({ bytes }) => offer(bytes, 'draft'),
      onOutcome(outcome) {
        log.outcome(outcome);
        if ('bytes' in outcome) return offer(outcome.bytes, 'full');
        config.logger.error(plain(outcome.error), { timestamp: true });
        tell({ error: outcome.error });
        release();
      },
    };
    bakerFor(level).follow(follower, closing.signal);
    return state;
  }

  return {
    name: 'enfilade',
    enforce: 'pre',

    async config({ base, server: wanted, preview }, { command, isPreview }) {
      const { host, https } = { ...wanted, ...(isPreview ? preview : {}) };
      const open = host === true || (typeof host === 'string' && !LOOPBACK.test(host));
      const secure = command === 'serve' && !https && (options.https ?? open);
      return {
        // Relative paths let the build run from any sub-folder or iframe.
        base: base ?? './',
        server: secure ? { https: await localCertificate() } : {},
      };
    },

    configResolved(resolved) {
      config = resolved;
    },

    configureServer(started) {
      server = started;
      closing = new AbortController();
      followed.clear();
      started.ws.on('enfilade:hello', (url: string, client) => {
        const news = followed.get(url)?.news;
        if (news) client.send('enfilade:level', news);
      });
      if (options.viewer) started.middlewares.use(serveViewer(config.base));
      // Added after Vite's own, which check the Host header and take `base` off the URL.
      return () =>
        started.middlewares.use(async (request, response, next) => {
          const state = followed.get(request.originalUrl?.split('?')[0] ?? '');
          if (!state) return next();
          await state.ready;
          response.setHeader('cache-control', 'no-store');
          // Over HTTPS this is an HTTP/2 response, whose `setHeader` cannot be chained.
          if (state.bytes) response.writeHead(200, { 'content-type': 'application/zip' }).end(state.bytes);
          else response.writeHead(500, { 'content-type': 'text/plain' }).end('The level did not bake.');
        });
    },

    generateBundle() {
      for (const [fileName, source] of options.viewer ? viewerFiles() : [])
        this.emitFile({ type: 'asset', fileName, source });
    },

    closeBundle() {
      if (server) closing.abort();
    },

    async resolveId(wanted, importer) {
      const source = wanted.replace(/\?pack$/, '');
      if (!importer || !LEVEL_FILE.test(source) || /[?\0]/.test(source)) return;
      const found = await this.resolve(source, importer);
      if (!found || found.external) return;
      // A level's own settings are imported as the JSON that they are.
      if (source === wanted && SETTINGS_FILE.test(source) && (await levelBeside(found.id, diskFiles())))
        return;
      return PREFIX + found.id + ENDING;
    },

    async load(id) {
      if (!id.startsWith(PREFIX)) return;
      const path = id.slice(PREFIX.length, -ENDING.length);
      const level = relative('', path);
      const name = basename(path).replace(LEVEL_FILE, '.roompack');
      if (server) {
        const url = `${config.base}@enfilade/${digestOf(path).slice(0, 8)}/${encodeURIComponent(name)}`;
        if (!followed.has(url)) followed.set(url, follow(level, url));
        const here = fileURLToPath(import.meta.url);
        const page = join(dirname(here), `vite-page${extname(here)}`);
        return `import { followLevel } from ${JSON.stringify(slashed(page))};
          export default followLevel(${JSON.stringify(url)}, import.meta.hot);`;
      }
      const [baker, log] = [bakerFor(level), logFor(level)];
      const outcome = await baker.bake({ onProgress: log.progress });
      baker.stop();
      log.outcome(outcome);
      for (const source of outcome.sources)
        if (source.digest && !source.sought) this.addWatchFile(source.path);
      // With no stack, Vite prints the message alone.
      if ('error' in outcome) throw Object.assign(new Error(plain(outcome.error)), { stack: '' });
      const asset = this.emitFile({ type: 'asset', name, source: outcome.bytes });
      return `export default import.meta.ROLLUP_FILE_URL_${asset};`;
    },
  };
}

export default enfilade;
