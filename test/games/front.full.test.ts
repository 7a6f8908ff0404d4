import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { readPack } from '../../formats/pack/read.ts';
import { compare } from '../engine/stage.ts';
import { seeded } from '../support/random.ts';
import { openSite } from './site.ts';

let site, page, pack;

beforeAll(async () => {
  site = await openSite('index.html');
  pack = readPack(site.pack, 'demo.roompack');
  ({ page } = await site.visit({ viewport: { width: 1000, height: 750 } }));
});
afterAll(() => site?.close());

describe('the demo level', () => {
  it('shows no hole under portal, adjacency or frustum culling', async () => {
    const random = seeded(2);
    const between = (low, high) => low + (high - low) * random();
    const look = () => [between(-180, 180), between(-20, 20)];
    const inRooms = pack.level.rooms.map(({ min, max }) => [
      between(min[0] + 1, max[0] - 1),
      min[1] + 1.5,
      between(min[2] + 1, max[2] - 1),
      ...look(),
    ]);
    const inDoorways = pack.level.portals.map(({ corners }) => {
      const middle = [0, 1, 2].map(
        (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length,
      );
      return [...middle.map((part) => part + between(-0.3, 0.3)), ...look()];
    });
    const alongTheRow = [
      [-25, 1.5, 2, -90, 0],
      [36, 1.5, 2.2, 90, 0],
    ];

    await page.evaluate(`window.compare = ${compare}`);
    const frames = await page.evaluate(
      (poses) => {
        game.stop();
        game.setOptions({ scaling: 'letterbox', resolution: [320, 240] });
        const shoot = (strategy) => {
          game.setOptions({ cull: { strategy } });
          game.draw();
          return { picture: game.readPixels(), triangles: game.stats.triangles };
        };
        return poses.flatMap((pose, index) => {
          for (const door of game.doors) door.openness = index % 2;
          game.player.pose = pose;
          const whole = shoot('none');
          return ['portal', 'adjacency', 'frustum'].map((strategy) => {
            const { picture, triangles } = shoot(strategy);
            return { pose, strategy, triangles, holes: window.compare(whole.picture, picture).holes };
          });
        });
      },
      [...inRooms, ...inDoorways, ...alongTheRow],
    );

    expect(frames.filter(({ holes }) => holes > 0)).toEqual([]);
    const drawn = (wanted) =>
      frames.reduce((sum, { strategy, triangles }) => sum + (strategy === wanted ? triangles : 0), 0);
    expect(drawn('portal')).toBeLessThan(drawn('frustum') / 2);
  });
});
