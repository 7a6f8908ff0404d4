import { expect, test } from 'vitest';
import { useStage } from './use-stage.ts';

const inPage = useStage();

test('a flashlight makes a round, dithered pool on a wall of two triangles, which brightens as it nears', async () => {
  const pools = await inPage(async () => {
    const faces = [{ corners: lib.wall(-30, -30, 30, 30, 0), color: [0, 0, 0] }];
    const game = await lib.stage(lib.handPack({ faces }), { look: { dither: true } });
    game.flashlight = { color: [1, 1, 1], range: 12, angle: 25 };
    return [8, 4, 2, 1, 0.3].map((distance) => {
      const picture = lib.shoot(game, [3, 2, distance, 0, 0]);
      const radii = [0, 45, 90, 135, 180, 225, 270, 315].map((degrees) => {
        const [x, y] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
        let last = 0;
        for (let r = 0; r < 119; r++)
          if (picture.at(Math.round(160 + x * r), Math.round(120 + y * r))[0]) last = r;
        return last;
      });
      const block = Array.from({ length: 64 }, (_, i) => picture.at(220 + (i % 8), 116 + (i >> 3))[0]);
      const dithered = block.some((value, i) => i % 8 > 0 && value > block[i - 1]);
      return {
        middle: picture.at(160, 120)[0],
        least: Math.min(...radii),
        most: Math.max(...radii),
        dithered,
      };
    });
  });
  // 25° is 97 pixels from the middle, and a dim pool fades below one step before that.
  for (const { least, most, dithered } of pools)
    expect([least > 0.88 * most, most > 75 && most < 99, dithered]).toEqual([true, true, true]);
  const middles = pools.map(({ middle }) => middle);
  expect(middles).toEqual(middles.toSorted((a, b) => a - b));
  expect(middles.at(-1)).toBeGreaterThan(2 * middles[0]);
});

test('a moving light, or a held flashlight, reaches only the rooms that can be seen from it', async () => {
  const seen = await inPage(async () => {
    const game = await lib.stage(lib.corridor(3, { doors: [0] }));
    game.addThing(lib.crate(), { position: [0.6, 1, -7] });
    game.props.add(lib.crate(), [{ position: [-0.6, 1, -7] }]);
    const changedBy = (light, pose) => {
      const dark = lib.shoot(game, pose);
      light();
      const { pixels } = lib.compare(dark, lib.shoot(game));
      game.lights.length = 0;
      game.flashlight = null;
      return pixels > 0;
    };
    const beside = { position: [1.5, 1.5, -3], color: [1, 1, 1], range: 20 };
    const lights = [
      () => game.lights.push(beside),
      () => Object.assign(game, { flashlight: { ...beside, direction: [0, 0, -1], angle: 80 } }),
    ];
    const inRooms = () =>
      lights.map((light) => [-0.5, -4.6, -9].map((z) => changedBy(light, [0, 1.5, z, 0, 0])));
    const shut = inRooms();
    game.doors[0].openness = 1;
    return { shut, open: inRooms() };
  });
  // From beside the first doorway, no line passes through the second.
  expect(seen).toEqual({
    shut: Array(2).fill([true, false, false]),
    open: Array(2).fill([true, true, false]),
  });
});
