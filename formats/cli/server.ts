/**
 * The small web server behind `view`, `shot` and `check`. It answers from a table of named files and never
 * turns a URL into a path on disk, so nothing outside the table can be asked for.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, isIP } from 'node:net';
import { hostname } from 'node:os';
import { extname, join } from 'node:path';
import { InputError } from '../pack/index.ts';
import { builtPath } from './home.ts';

/** By URL path without its leading slash. It may change while the server runs. */
export type Routes = Map<string, Uint8Array | string | ((response: ServerResponse) => void)>;

export interface Listening {
  port: number;
  close(): void;
}

/** Where `view` listens unless it is taken, and so where the links that `check` prints lead. */
export const VIEW_PORT = 4747;

export const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
};

/** The files of one of the package's built pages. */
export function pageRoutes(page: 'viewer' | 'stage'): Routes {
  const folder = builtPath(page);
  return new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
}

/** A web page can point a name of its own at this machine, but it cannot forge the Host header. */
function isOurHost(header = ''): boolean {
  const host = header.replace(/:\d+$/, '').toLowerCase();
  const name = hostname().toLowerCase();
  return isIP(host.replace(/^\[|\]$/g, '')) > 0 || ['localhost', name, `${name}.local`].includes(host);
}

function answer(routes: Routes, request: IncomingMessage, response: ServerResponse): void {
  const name = (request.url ?? '/').split('?')[0].slice(1) || 'index.html';
  const route = routes.get(name);
  response.setHeader('cache-control', 'no-store').setHeader('x-content-type-options', 'nosniff');
  if (!isOurHost(request.headers.host)) response.writeHead(403).end('Use the URL that was printed.');
  else if (request.method !== 'GET' && request.method !== 'HEAD') response.writeHead(405).end();
  else if (route === undefined) response.writeHead(404).end('Not found.');
  else if (typeof route === 'function') route(response);
  else response.setHeader('content-type', TYPES[extname(name)] ?? 'application/octet-stream').end(route);
}

export interface ServeOptions {
  /** 0 takes any free port. */
  port?: number;
  /** Take any free port when `port` is in use. */
  anyPort?: boolean;
  address?: string;
  tls?: { key: string; cert: string };
}

export async function serve(routes: Routes, options: ServeOptions = {}): Promise<Listening> {
  const { port = 0, address = '127.0.0.1', tls } = options;
  const server = tls ? (await import('node:https')).createServer(tls) : createServer();
  server.on('request', (request, response) => answer(routes, request, response));
  try {
    await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, address, resolve));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE' && options.anyPort) return serve(routes, { address, tls });
    if (code === 'EADDRINUSE')
      throw new InputError(`port ${port}`, 'it is in use. Choose another with --port.');
    throw new InputError(`${address}:${port}`, `cannot listen there (${code}). Check --host and --port.`);
  }
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
