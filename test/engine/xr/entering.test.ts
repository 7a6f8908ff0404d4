import { describe, expect, test } from 'vitest';
import { useHeadset } from './use-headset.ts';

const { page, run, enter } = useHeadset();

describe('where VR cannot work, the player is told why', () => {
  test.each([
    ['no HTTPS', /HTTPS/, () => lib.patch(window, 'isSecureContext', { value: false })],
    [
      'no device',
      /No VR headset/,
      () => lib.patch(navigator.xr, 'isSessionSupported', { value: async () => false }),
    ],
    ['no WebXR', /No VR headset/, () => lib.patch(navigator, 'xr', { value: undefined })],
    [
      'permission refused',
      /Permission/,
      () =>
        lib.patch(navigator.xr, 'requestSession', {
          value: () => Promise.reject(new DOMException('', 'SecurityError')),
        }),
    ],
  ])('%s', async (_, reason, spoil) => {
    await run(`void (window.undo = (${spoil})())`);
    await run(() => void lib.patch(navigator, 'userAgent', { value: 'Mozilla/5.0 (X11; Linux x86_64)' }));
    await run(() => lib.house());
    const button = page().getByRole('button', { name: /VR/ });
    // With no headset there is nothing over the picture, but a game's own button gets the reason.
    if (/Permission/.test(reason.source)) await button.click();
    else expect([await run(() => game.xr.enter()), await button.count()]).toEqual([false, 0]);
    expect(await page().getByRole('alert').textContent()).toMatch(reason);
    expect(await run(() => undo() && game.xr.active)).toBe(false);
  });

  test("a headset's own browser keeps the button on a page that is not secure, to give the reason", async () => {
    await run(async () => {
      window.undos = [
        lib.patch(window, 'isSecureContext', { value: false }),
        lib.patch(navigator, 'userAgent', {
          value: 'Mozilla/5.0 (X11; Linux x86_64; Quest 3) OculusBrowser/40.1',
        }),
      ];
      await lib.house();
    });
    await page().getByRole('button', { name: 'Enter VR' }).click();
    expect(await page().getByRole('alert').textContent()).toMatch(/HTTPS/);
    await run(() => void undos.map((undo) => undo()));
  });

  test('the session is asked for within the click itself, as a real one demands', async () => {
    await run(async () => {
      const { requestSession } = navigator.xr;
      lib.patch(navigator.xr, 'requestSession', {
        value(...details) {
          window.during = window.event?.type;
          return requestSession.apply(this, details);
        },
      });
      await lib.house();
    });
    await enter();
    expect(await run(() => window.during)).toBe('click');
  });
});
