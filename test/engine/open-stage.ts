/**
 * Opens `stage.ts` in a page, in Chromium with the least WebGL2 that is allowed. `ENFILADE_GL=llvmpipe` and
 * `ENFILADE_GL=firefox`, which needs a display, draw with all that those have.
 */
import { bundle, openPage, serve } from '../support/browser.ts';
import { leastGl } from '../support/least-gl.ts';

const ENTRY = 'test/engine/stage.ts';

export const FIREFOX = process.env.FIREFOX_PATH ?? '/usr/bin/firefox-esr';

export async function openStage(files = {}) {
  // As text, with a stand-in for the helper that tsx puts into functions.
  const init = (page) =>
    process.env.ENFILADE_GL || page.addInitScript(`{ const __name = (f) => f; (${leastGl})(); }`);
  const site =
    process.env.ENFILADE_GL === 'firefox'
      ? await openInFirefox(files)
      : await openPage(ENTRY, { files, init });
  const renderer = await site.page.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    return `${gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)}`;
  });
  if (process.env.ENFILADE_FIGURES) console.log(renderer);
  // Chromium falls back to SwiftShader without a word.
  if (process.env.ENFILADE_GL === 'llvmpipe' && !renderer.includes('llvmpipe')) {
    await site.close();
    throw new Error(`Asked for llvmpipe, and got ${renderer}.`);
  }
  return site;
}

async function openInFirefox(files) {
  const { launch } = await import('puppeteer-core');
  const server = await serve({
    ...files,
    '/lib.js': await bundle(ENTRY),
    '/index.html': `<!doctype html><link rel="icon" href="data:,"><canvas></canvas>
      <script type="module">import * as lib from './lib.js'; window.lib = lib;</script>`,
  });
  const browser = await launch({
    browser: 'firefox',
    executablePath: FIREFOX,
    headless: false,
    timeout: 120_000,
    protocolTimeout: 600_000,
    extraPrefsFirefox: { 'webgl.force-enabled': true },
  });
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(server.url, { timeout: 120_000 });
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { page, errors, close };
}
