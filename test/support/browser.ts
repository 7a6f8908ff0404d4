import { createServer } from 'node:http';
import { resolve } from 'node:path';
import { build } from 'vite';
import { launchBrowser } from '../../formats/cli/browser.ts';

const root = resolve(import.meta.dirname, '../..');

export const LLVMPIPE_FLAGS = ['--use-angle=gl-egl', '--ignore-gpu-blocklist'];

/** `ENFILADE_GL=llvmpipe` draws with Mesa in place of SwiftShader. */
export const glFlags = process.env.ENFILADE_GL === 'llvmpipe' ? LLVMPIPE_FLAGS : [];

/** Bundles a module (a path from the project's root) in memory. The first file is `lib.js`. */
export async function bundleFiles(entry: string, { codeSplitting }) {
  const [{ output }] = await build({
    root,
    configFile: false,
    logLevel: 'error',
    resolve: { tsconfigPaths: true },
    build: {
      write: false,
      minify: false,
      lib: { entry: resolve(root, entry), formats: ['es'], fileName: 'lib' },
      rolldownOptions: { output: { codeSplitting } },
    },
  });
  return output;
}

/** The same, as one script. */
export const bundle = async (entry: string) => (await bundleFiles(entry, { codeSplitting: false }))[0].code;

/** Serves `files`, which maps URL paths to strings or bytes and may change later, on loopback. */
export async function serve(files, headers = {}) {
  const types = { js: 'text/javascript', css: 'text/css', html: 'text/html' };
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, 'http://localhost').pathname);
    const name = path.endsWith('/') ? `${path}index.html` : path;
    const type = types[name.split('.').pop()] ?? 'application/octet-stream';
    response.writeHead(name in files ? 200 : 404, { 'content-type': type, ...headers }).end(files[name]);
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/`, close };
}

/**
 * Opens a page that has a `<canvas>`, and the exports of the module `entry` at `window.lib`.
 * `errors` collects uncaught errors and `console.error` calls. `init` runs on the page before it loads.
 */
export async function openPage(entry: string, { files = {}, init = undefined, context = {} } = {}) {
  files['/lib.js'] = await bundle(entry);
  files['/index.html'] = `<!doctype html><link rel="icon" href="data:,">
    <body style="margin:0"><canvas style="display:block;width:100vw;height:100vh"></canvas>
    <script type="module">import * as lib from './lib.js'; window.lib = lib;</script>`;
  const server = await serve(files);
  const browser = await launchBrowser(glFlags);
  const page = await browser.newPage({ viewport: { width: 640, height: 480 }, ...context });
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await init?.(page);
  await page.goto(server.url);
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { page, browser, errors, files, url: server.url, close };
}

/** Drops files, given as `{name: bytes}`, on the first element that matches. */
export async function dropFiles(page, selector: string, files) {
  const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]);
  await page
    .locator(selector)
    .first()
    .evaluate((target, list) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of list)
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (char) => char.charCodeAt(0))], name));
      target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
}
