/**
 * `enfilade view`: serves the built viewer and the packs, baking first where a level was named. It follows
 * each file, and tells open pages of a new pack or an error through a stream of server-sent events.
 */
import type { ServerResponse } from 'node:http';
import { basename } from 'node:path';
import { mergePacks, type Pack, readPack } from '../pack/index.ts';
import { type BakerFlags, bakerFor } from './bake.ts';
import type { Follower } from './baker.ts';
import { localCertificate, networkAddresses } from './certificate.ts';
import { readInput } from './disk.ts';
import { LEVEL_FILE } from './level-name.ts';
import type { BakedFile, Outcome } from './outcome.ts';
import { pageRoutes, type Routes, serve, VIEW_PORT } from './server.ts';
import { diskFiles, untilSourcesChange } from './sources.ts';
import { explain, note, print, showProgress, showWarnings } from './terminal.ts';

interface ViewFlags extends BakerFlags {
  port?: number;
  host?: string | true;
}

/** What the page is told. `revision` moves on with each new pack. */
interface News {
  revision: number;
  warnings: string[];
  summary: string[];
  /** Whether a pack that is being served is a draft. */
  draft: boolean;
  stage?: string;
  fraction?: number;
  error?: string;
}

async function readPackFile(path: string): Promise<Outcome> {
  const files = diskFiles();
  try {
    // Where the first finds nothing, the second says why.
    const bytes = (await files.read(path)) ?? (await readInput(path));
    return { sources: files.sources(), bytes, summary: [], warnings: [] };
  } catch (error) {
    return { sources: files.sources(), error: explain(error, path) };
  }
}

async function followFile(path: string, flags: ViewFlags, follower: Follower, signal: AbortSignal) {
  // The baker knows a modeller's own file, and says how to export it.
  if (LEVEL_FILE.test(path) || /\.(blend|fbx)$/i.test(path))
    return bakerFor(path, flags).follow(follower, signal);
  while (!signal.aborted) {
    const outcome = await readPackFile(path);
    follower.onOutcome(outcome);
    await untilSourcesChange(outcome.sources, signal);
  }
}

export async function view(paths: string[], flags: ViewFlags): Promise<void> {
  const routes = pageRoutes('viewer');
  const urls = paths.map((path, at) => {
    const name = basename(path).replace(LEVEL_FILE, '.roompack');
    return `packs/${at}/${encodeURIComponent(name)}`;
  });
  const served: { pack: Pack; bytes: Uint8Array; draft: boolean }[] = [];
  const pages = new Set<ServerResponse>();
  let news: News = { revision: Date.now(), warnings: [], summary: [], draft: false };
  const tell = (change: Partial<News>) => {
    const { revision, warnings, summary } = news;
    news = { revision, warnings, summary, draft: served.some(({ draft }) => draft), ...change };
    for (const page of pages) page.write(`data: ${JSON.stringify(news)}\n\n`);
  };

  /** Serves the file's new content, or returns why it cannot. */
  function accept(at: number, { bytes, warnings, summary }: BakedFile, draft: boolean): string | undefined {
    const isNew = !served[at] || Buffer.compare(served[at].bytes, bytes) !== 0;
    try {
      const pack = readPack(bytes, paths[at]);
      mergePacks(served.map((each) => each.pack).toSpliced(at, 1, pack), paths);
      served[at] = { pack, bytes, draft };
    } catch (error) {
      return explain(error, paths[at]);
    }
    routes.set(urls[at], bytes);
    tell({ revision: news.revision + Number(isNew), ...(summary.length > 0 && { warnings, summary }) });
  }

  const stopping = new AbortController();
  /** Settles when the file has something to show, or with the reason why it has not. */
  const follow = (path: string, at: number) =>
    new Promise<string | undefined>((settle) => {
      const progress = showProgress();
      const warnings = showWarnings();
      let saves = 0;
      const follower: Follower = {
        onProgress(stage, fraction) {
          progress(stage, fraction);
          tell({ stage, fraction });
        },
        onWarning: warnings.early,
        onDraft: (draft) => settle(accept(at, draft, true)),
        onOutcome(outcome) {
          const error = 'error' in outcome ? outcome.error : accept(at, outcome, false);
          warnings.rest('error' in outcome ? [] : outcome.warnings);
          settle(error);
          if (error && served[at]) note(error);
          if (error || 'error' in outcome) return tell({ error });
          outcome.summary.forEach(note);
          if (saves++ > 0) note(`Reloaded ${path}`);
        },
      };
      followFile(path, flags, follower, stopping.signal);
    });

  for (const [at, path] of paths.entries()) {
    const problem = await follow(path, at);
    if (!problem) continue;
    stopping.abort();
    process.exitCode = 1;
    return note(problem);
  }

  const html = Buffer.from(routes.get('index.html') as Uint8Array).toString();
  routes.set('index.html', (page) => {
    const tag = `<script data-pack="${urls.join(' ')}" data-feed="feed?revision=${news.revision}" `;
    page.setHeader('content-type', 'text/html; charset=utf-8').end(html.replace('<script ', () => tag));
  });
  routes.set('feed', (page) => {
    pages.add(
      page.writeHead(200, { 'content-type': 'text/event-stream' }).on('close', () => pages.delete(page)),
    );
    page.write(`data: ${JSON.stringify(news)}\n\n`);
  });
  await listen(routes, flags);
}

async function listen(routes: Routes, { port, host }: ViewFlags): Promise<void> {
  const address = host === true ? '0.0.0.0' : (host ?? '127.0.0.1');
  const tls = host ? await localCertificate() : undefined;
  const server = await serve(routes, { port: port ?? VIEW_PORT, anyPort: port === undefined, address, tls });
  for (const name of address === '0.0.0.0' ? ['127.0.0.1', ...networkAddresses()] : [address]) {
    print(`${tls ? 'https' : 'http'}://${name.includes(':') ? `[${name}]` : name}:${server.port}/`);
  }
  if (tls) note('The certificate is self-signed: in the headset, choose Advanced and proceed.');
  note('Open that in a browser. Each save shows there. Press Ctrl+C to stop.');
}
