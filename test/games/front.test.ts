import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { readPack } from '../../formats/pack/read.ts';
import { TOUR_SECONDS, tourPose } from '../../games/front/tour.ts';
import { compare } from '../engine/stage.ts';
import { playOn } from '../support/play.ts';
import { seeded } from '../support/random.ts';
import { openSite } from './site.ts';

let site, page, errors, pack;

beforeAll(async () => {
  site = await openSite('index.html');
  pack = readPack(site.pack, 'demo.roompack');
  ({ page, errors } = await site.visit({ viewport: { width: 1000, height: 750 } }));
});
afterAll(() => site?.close());

const poseAfter = (frames) => page.evaluate((count) => advance(count) ?? game.player.pose, frames);

describe('the front page', () => {
  it('tours the level, with live figures, until the visitor takes control', async () => {
    const [start, later] = [await poseAfter(1), await poseAfter(6)];
    expect(later[0] - start[0]).toBeGreaterThan(0.2);
    expect(await page.textContent('#place')).toBe('salon');
    expect(await page.textContent('#rooms')).toMatch(/^[2-6] of 13$/);

    await page.click('#walk');
    const taken = await poseAfter(3);
    expect(taken[0]).toBeCloseTo(later[0]);
    await page.keyboard.down('KeyS');
    expect((await poseAfter(3))[0]).toBeLessThan(taken[0] - 0.3);
    await page.keyboard.up('KeyS');

    await page.click('#tour');
    expect((await poseAfter(1))[0]).toBeGreaterThan(later[0]);
  });

  it('switches the culling', async () => {
    await page.click('text=None');
    await poseAfter(6);
    expect(await page.textContent('#rooms')).toBe('13 of 13');
    expect(errors).toEqual([]);
  });

  it('leads to the sample game first, then to the other pages', async () => {
    const links = await page.$$eval('a', (all) => all.map((link) => link.getAttribute('href')));
    expect([...new Set(links)]).toEqual([
      'games/manor/',
      'games/court/',
      'games/dungeon/',
      'games/mods/',
      'games/viewer/',
      'test/bench/',
    ]);
  });
});

describe('the demo level', () => {
  it('has a tour that never touches a wall or the furniture', () => {
    const game = playOn(pack);
    const touched = [];
    for (let time = 0; time < TOUR_SECONDS; time += 0.2) {
      const [from, to] = [tourPose(time), tourPose(time + 0.2)];
      const move = [0, 1, 2].map((axis) => to[axis] - from[axis]);
      const length = Math.hypot(...move);
      if (
        game.raycast(
          from,
          move.map((part) => part / length),
          length,
          0.25,
        )
      )
        touched.push(from);
    }
    expect(touched).toEqual([]);
  });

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
