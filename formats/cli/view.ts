/**
 * `enfilade view`: serves the built viewer and the packs, baking first where a level was named. It follows
 * each file, and tells open pages of a new pack or an error through one stream of server-sent events.
 */
import type { ServerResponse } from 'node:http';
import { basename } from 'node:path';
import { mergePacks, type Pack, readPack } from '../pack/index.ts';
import { bakeApart } from './bake-apart.ts';
import { localCertificate, networkAddresses } from './certificate.ts';
import { readInput } from './disk.ts';
import type { LevelFlags, Outcome } from './level-file.ts';
import { LEVEL_FILE } from './level-name.ts';
import { pageRoutes, type Routes, serve, VIEW_PORT } from './server.ts';
import { diskFiles, untilSourcesChange } from './sources.ts';
import { explain, note, print, showProgress, warn } from './terminal.ts';

interface ViewFlags extends LevelFlags {
  port?: number;
  host?: string | true;
}

/** What the page is told. `revision` moves on with each new pack. */
interface News {
  revision: number;
  warnings: string[];
  summary: string[];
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

export async function view(paths: string[], flags: ViewFlags): Promise<void> {
  const routes = pageRoutes('viewer');
  const urls = paths.map((path, at) => {
    const name = basename(path).replace(LEVEL_FILE, '.roompack');
    return `packs/${at}/${encodeURIComponent(name)}`;
  });
  const packs: Pack[] = [];
  const pages = new Set<ServerResponse>();
  let news: News = { revision: Date.now(), warnings: [], summary: [] };
  const tell = (change: Partial<News>) => {
    news = { revision: news.revision, warnings: news.warnings, summary: news.summary, ...change };
    for (const page of pages) page.write(`data: ${JSON.stringify(news)}\n\n`);
  };

  function fetchFile(path: string): Promise<Outcome> {
    // The baker knows a modeller's own file, and says how to export it.
    if (!LEVEL_FILE.test(path) && !/\.(blend|fbx)$/i.test(path)) return readPackFile(path);
    const progress = showProgress();
    return bakeApart(path, flags, (stage, fraction) => {
      progress(stage, fraction);
      tell({ stage, fraction });
    });
  }

  /** Serves the file's new content, or returns why it cannot. */
  function accept(at: number, outcome: Outcome): string | undefined {
    if ('error' in outcome) return outcome.error;
    try {
      const pack = readPack(outcome.bytes, paths[at]);
      mergePacks(packs.toSpliced(at, 1, pack), paths);
      packs[at] = pack;
    } catch (error) {
      return explain(error, paths[at]);
    }
    const { bytes, warnings, summary } = outcome;
    routes.set(urls[at], bytes);
    warnings.forEach(warn);
    summary.forEach(note);
    tell({ revision: news.revision + 1, ...(summary.length > 0 && { warnings, summary }) });
  }

  const outcomes: Outcome[] = [];
  for (const [at, path] of paths.entries()) {
    outcomes[at] = await fetchFile(path);
    const problem = accept(at, outcomes[at]);
    if (problem) {
      process.exitCode = 1;
      return note(problem);
    }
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

  await Promise.all(
    paths.map(async (path, at) => {
      for (;;) {
        await untilSourcesChange(outcomes[at].sources);
        outcomes[at] = await fetchFile(path);
        const error = accept(at, outcomes[at]);
        note(error ?? `Reloaded ${path}`);
        if (error) tell({ error });
      }
    }),
  );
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
