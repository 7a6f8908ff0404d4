/** One page of the site, built as it ships, and opened in a browser whose frames the test hands out. */
import { resolve } from 'node:path';
import { build } from 'vite';
import { launchBrowser } from '../../formats/cli/browser.ts';
import { enfilade } from '../../formats/cli/vite.ts';
import { glFlags, serve } from '../support/browser.ts';

const root = resolve(import.meta.dirname, '../..');

/** Runs in the page. After this, nothing moves until `advance` is called. */
function holdFrames() {
  const waiting = new Map();
  let [now, requests] = [0, 0];
  window.requestAnimationFrame = (callback) => waiting.set(++requests, callback) && requests;
  window.cancelAnimationFrame = (request) => waiting.delete(request);
  performance.now = () => now;
  window.isAnimating = () => waiting.size > 0;
  window.advance = (frames = 1, milliseconds = 100) => {
    for (let frame = 0; frame < frames; frame++) {
      const callbacks = [...waiting.values()];
      waiting.clear();
      now += milliseconds;
      for (const callback of callbacks) callback(now);
    }
  };
}

/** `html` is a path from the project's root. The page must keep its game at `window.game`. It may link to `others`. */
export async function openSite(html: string, { others = [], levels = enfilade() } = {}) {
  const input = [html, ...others].map((page) => resolve(root, page));
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    cacheDir: '.cache/vite',
    resolve: { tsconfigPaths: true },
    plugins: [levels],
    worker: { format: 'es' },
    build: { write: false, minify: false, rolldownOptions: { input } },
  });
  const files = Object.fromEntries(output.map((file) => [`/${file.fileName}`, file.code ?? file.source]));
  const server = await serve(files);
  const browser = await launchBrowser(glFlags);
  const ready = (page) => page.waitForFunction(() => window.game && isAnimating(), null, { polling: 50 });

  /** `init` runs on the page before it loads. */
  async function visit(context = {}, init = undefined, query = '') {
    const tabs = await browser.newContext({ viewport: { width: 640, height: 360 }, ...context });
    const page = await tabs.newPage();
    const errors = [];
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await tabs.addInitScript(holdFrames);
    await init?.(page);
    await page.goto(server.url + html + query);
    await ready(page);
    return { page, errors, ready: () => ready(page) };
  }

  const close = async () => {
    await browser.close();
    server.close();
  };
  const pack = files[Object.keys(files).find((name) => name.endsWith('.roompack'))];
  return { visit, close, pack, files };
}
