/** Things that lie on or just off a surface, baked and then drawn with snapping on. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writePack } from '../../../formats/pack/index.ts';
import { bake, box, material, sheet } from '../../formats/bake/scenes.ts';
import { openStage } from '../open-stage.ts';

/** Metres, and degrees that the whole room is turned by. */
const CASES = [
  [0, 0],
  [0.002, 0],
  [0.005, 0],
  [0, 27],
  [0.002, 27],
];
const files = {};
let site;

const paint = (color) => material({ color, unlit: true });
const materials = [paint([0.3, 0.3, 0.3, 1]), paint([1, 0, 0, 1]), paint([0, 0, 1, 1])];
const rugAndPoster = (gap) => [
  sheet([-1.3, gap, -3], [1.2, gap, -0.3], 1, { material: 1 }),
  sheet([-0.9, 0.8, gap - 4], [0.4, 2.2, gap - 4], 1, { material: 2 }),
];

function turned(surface, degrees) {
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180));
  const turn = (all) =>
    all?.map(
      (value, at) => [value * cos + all[at + 2] * sin, value, value * cos - all[at - 2] * sin][at % 3],
    );
  return { ...surface, positions: turn(surface.positions), normals: turn(surface.normals) };
}

beforeAll(async () => {
  const room = [box([-4, 0, -4], [4, 3, 4], -1)];
  for (const [gap, turn] of CASES) {
    for (const [name, rest] of Object.entries({ room, alone: [] })) {
      const { pack } = await bake({
        materials,
        surfaces: [...rugAndPoster(gap), ...rest].map((each) => turned(each, turn)),
      });
      files[`/${name}-${gap}-${turn}`] = writePack(pack);
    }
  }
  site = await openStage(files);
});
afterAll(() => site?.close());

test.each(CASES)(
  'at %s m, turned by %s°, a rug and a poster each lose at most 2% of their pixels in 200 poses',
  async (gap, turn) => {
    const worst = await site.page.evaluate(
      async ([gap, turn]) => {
        const random = lib.seeded(14);
        const between = (low, high) => low + random() * (high - low);
        const poses = Array.from({ length: 200 }, () => {
          const [x, y, z] = [between(-3.6, 3.6), between(0.9, 2.2), between(-2.5, 3.6)];
          const [sin, cos] = [Math.sin, Math.cos].map((of) => of((turn * Math.PI) / 180));
          return [
            x * cos + z * sin,
            y,
            z * cos - x * sin,
            turn + (Math.atan2(x, z + 3.2) * 180) / Math.PI + between(-20, 20),
            between(-25, 0),
          ];
        });
        const counts = [];
        for (const name of ['alone', 'room']) {
          const game = await lib.stage(`${name}-${gap}-${turn}`);
          counts.push(
            poses.map((pose) => {
              const { data } = lib.shoot(game, pose);
              const found = [0, 0];
              for (let at = 0; at < data.length; at += 4)
                if (!data[at + 1] && data[at] + data[at + 2]) found[+!data[at]]++;
              return found;
            }),
          );
        }
        return [0, 1].map((part) => {
          const seen = counts[0].flatMap((alone, pose) =>
            alone[part] > 200 ? 1 - counts[1][pose][part] / alone[part] : [],
          );
          return { poses: seen.length, loss: Math.max(...seen) };
        });
      },
      [gap, turn],
    );
    if (process.env.ENFILADE_FIGURES) console.log(gap, turn, worst);
    for (const { poses, loss } of worst) {
      expect(poses).toBeGreaterThan(150);
      expect(loss).toBeLessThanOrEqual(0.02);
    }
  },
);

test('a layer does not lift a floor through the foot of a thin wall', async () => {
  const holes = await site.page.evaluate(async () => {
    const rug = [
      [-2, 0, -4],
      [2, 0, -4],
      [2, 0, -6],
      [-2, 0, -6],
    ];
    const pack = lib.corridor(2, { faces: [{ corners: rug, color: [255, 0, 0, 3], rooms: [1] }] });
    const game = await lib.stage(pack);
    const [whole, culled] = ['none', 'portal'].map((strategy) => {
      game.setOptions({ cull: { strategy } });
      return lib.shoot(game, [1.5, 0.15, -3.6, -10, 0]);
    });
    return { rooms: game.stats.rooms, holes: lib.compare(whole, culled).holes };
  });
  expect(holes).toEqual({ rooms: ['r0'], holes: 0 });
});
