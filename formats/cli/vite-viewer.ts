/** Ships the built viewer beside a game, at `viewer/`, so that its players can make mods with a browser alone. */
import { extname } from 'node:path';
import type { Connect } from 'vite';
import { pageRoutes, TYPES } from './server.ts';

const FOLDER = 'viewer/';

/** By path from the game's root. */
export const viewerFiles = (): [path: string, bytes: Uint8Array][] =>
  [...pageRoutes('viewer')].map(([name, bytes]) => [FOLDER + name, bytes as Uint8Array]);

/** Answers for the same files on the dev server, whose `base` is an absolute path. */
export function serveViewer(base: string): Connect.NextHandleFunction {
  const files = new Map(viewerFiles().map(([path, bytes]) => [base + path, bytes]));
  return (request, response, next) => {
    const path = (request.originalUrl ?? '').split('?')[0].replace(/\/$/, '/index.html');
    const bytes = files.get(path);
    if (bytes) response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(bytes);
    else next();
  };
}
