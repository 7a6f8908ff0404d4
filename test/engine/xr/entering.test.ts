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
    await run(() => lib.house());
    await page().getByRole('button', { name: /VR/ }).click();
    expect(await page().getByRole('alert').textContent()).toMatch(reason);
    expect(await run(() => undo() && game.xr.active)).toBe(false);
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
