import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchBrowser } from '../formats/cli/browser.ts';
import { filesUnder } from '../formats/cli/disk.ts';
import { colourAhead, HOUSE } from './formats/cli/house.ts';
import { serve } from './support/browser.ts';
import { scratchFolder, startProgram } from './support/built.ts';

const site = scratchFolder();
let browser;

beforeAll(async () => {
  browser = await launchBrowser();
});

afterAll(() => browser?.close());

/** Opens the front page and each page of ours that it links to, and bakes a level in the viewer. */
async function tour(url: string) {
  const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
  const faults = [];
  page.setDefaultTimeout(900_000);
  page.on('pageerror', (error) => faults.push(`${page.url()}: ${error.message}`));
  page.on(
    'response',
    (response) => response.status() >= 400 && faults.push(`${response.status()} ${response.url()}`),
  );
  await page.goto(url, { waitUntil: 'networkidle' });
  const links = await page.evaluate(() => [...document.links].map(({ href }) => href.split('#')[0]));
  const pages = new Set(links.filter((link) => link.startsWith(url) && link !== url));
  expect(pages.size).toBeGreaterThan(1);
  for (const link of pages) await page.goto(link, { waitUntil: 'networkidle' });

  await page.goto(`${url}games/viewer/`);
  const files = Object.entries(HOUSE).map(([name, text]) => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(text),
  }));
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose files' }).click();
  await (await chooser).setFiles(files);
  await page.waitForFunction('window.game', null, { polling: 200 });
  expect(await page.evaluate(colourAhead)).toBe('red');
  await page.close();
  expect(faults).toEqual([]);
}

it('npm start serves the front page and all that it leads to', async () => {
  const server = startProgram('npm', ['start', '--ignore-scripts', '--', '--port', '0'], {
    group: true,
    env: { NO_COLOR: '1' },
  });
  try {
    await tour((await server.until(/http:\/\/localhost:\d+\//))[0]);
  } finally {
    await server.stop();
  }
});

it('npm run build:site makes the same as static files, for any sub-path', async () => {
  const built = await startProgram('npm', ['run', 'build:site', '--', '--outDir', site]).ended;
  expect(built).toMatchObject({ code: 0 });
  const server = await serve(
    Object.fromEntries(filesUnder(site).map((path) => [`/a/b/${path}`, readFileSync(join(site, path))])),
  );
  try {
    await tour(`${server.url}a/b/`);
  } finally {
    server.close();
  }
});
