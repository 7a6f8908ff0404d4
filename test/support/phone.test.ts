import { expect, test } from 'vitest';
import { launchBrowser } from '../../formats/cli/browser.ts';
import { PHONE, phoneFaults } from './phone.ts';

test('the phone check finds controls that are low, covered or cut off, and passes the rest', async () => {
  const browser = await launchBrowser([]);
  try {
    const page = await browser.newPage(PHONE);
    await page.setContent(`<meta name="viewport" content="width=device-width">
      <style>button { display: block; width: 99px; height: 40px } body { margin: 0 }</style>
      <button>Covered</button><p style="position: absolute; inset: 0 0 auto; margin: 0; height: 40px">Veil</p>
      <button style="height: 22px">Low</button>
      <div style="overflow: hidden; height: 40px"><button>Shown</button><button>Clipped</button></div>
      <label style="display: block; height: 44px; margin-top: 900px"><input type="checkbox">Far down</label>
      <button hidden style="display: none">Hidden</button>`);
    const faults = await phoneFaults(page);
    expect(faults.map((fault) => fault.replace(/"Clipped" .*/, 'Clipped'))).toEqual(
      ['upright', 'on its side'].flatMap((way) => [
        `${way}: "Covered" is under "Veil"`,
        `${way}: "Low" is 22 px high`,
        `${way}: Clipped`,
      ]),
    );
  } finally {
    await browser.close();
  }
});
