import { expect, test, vi } from 'vitest';
import { drawHud } from '../../games/manor/hud.ts';

test("the sample names a wing's room without the wing", () => {
  const paint = { width: 320, height: 240, text: vi.fn(), rect() {} };
  const game = {
    roomAt: () => ({ name: 'observatory/map room' }),
    input: { device: 'keyboard' },
    player: {},
  };
  drawHud(paint, game, { phase: 'playing', progress: { carried: [] }, screen: {} });
  expect(paint.text.mock.calls.map(([text]) => text)).toEqual(['Map room']);
});
