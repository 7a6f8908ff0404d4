import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { launchBrowser } from '../../formats/cli/browser.ts';
import { PHONE, phoneFaults } from '../support/phone.ts';

test('on a phone, every link of the mods page can be hit, and one leads to the front page', async () => {
  // Its script only paints the pictures and wakes the links, and would need the sample game baked.
  const html = readFileSync(new URL('../../games/mods/index.html', import.meta.url), 'utf8');
  const browser = await launchBrowser([]);
  try {
    const page = await browser.newPage(PHONE);
    await page.setContent(html.replace(/<script.*<\/script>| inert(?= )/g, ''));
    expect(await phoneFaults(page)).toEqual([]);
    expect(await page.getByRole('link', { name: 'Enfilade' }).getAttribute('href')).toBe('../../');
  } finally {
    await browser.close();
  }
});
