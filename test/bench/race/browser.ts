/** A headless browser on one of the two software GLs, with `driven.ts` in its pages. */
import { launchBrowser } from '../../../formats/cli/browser.ts';
import { bundleFiles, LLVMPIPE_FLAGS, serve } from '../../support/browser.ts';

/** Chromium falls back to SwiftShader without a word, so each has a name to look for in the renderer string. */
export const GLS = {
  swiftshader: { name: 'SwiftShader', flags: [] },
  llvmpipe: { name: 'llvmpipe', flags: LLVMPIPE_FLAGS },
};

/** These give a page a clock of 5 µs in place of 100. */
const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

/** Serves a module's exports at `window.lib`, and whatever is added to `files`. */
export async function serveModule(entry: string) {
  const output = await bundleFiles(entry, { codeSplitting: true });
  const files = Object.fromEntries(
    output.map(({ fileName, code, source }) => [`/${fileName}`, code ?? source]),
  );
  files['/index.html'] = `<!doctype html><link rel="icon" href="data:,">
    <script type="module">import * as lib from './lib.js'; window.lib = lib;</script>`;
  return { files, ...(await serve(files, ISOLATION)) };
}

export async function openBrowser(gl: string, url: string, flags = []) {
  // So that every load compiles its shaders, as a first visit does.
  process.env.MESA_SHADER_CACHE_DISABLE = 'true';
  const browser = await launchBrowser([...GLS[gl].flags, '--disable-gpu-program-cache', ...flags]);
  /** Calls an export in a page of its own, so that no call inherits another's heap or compiled script. */
  async function call(name: string, argument = undefined) {
    const page = await browser.newPage();
    page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
    try {
      await page.goto(url, { timeout: 0 });
      return await page.evaluate(`lib.${name}(${JSON.stringify(argument)})`);
    } finally {
      await page.close();
    }
  }
  return { browser, call };
}
