/** A house exported by Blender, of single planes with half their normals flipped, baked and really drawn. */
import { resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { bakeLevel } from '../../../formats/baker.ts';
import { diskFiles } from '../../../formats/cli/sources.ts';
import { writePack } from '../../../formats/pack/write.ts';
import { openPage } from '../../support/browser.ts';
import { seeded } from '../../support/random.ts';

let browser;
beforeAll(async () => {
  browser = await openPage('test/engine/stage.ts');
});
afterAll(() => browser?.close());

describe.each(['house', 'house-default'])('%s.glb', (name) => {
  let frames;
  beforeAll(async () => {
    const path = resolve(import.meta.dirname, `../../fixtures/${name}.glb`).replaceAll('\\', '/');
    const { pack } = await bakeLevel(path, diskFiles());
    browser.files[`/${name}.roompack`] = writePack(pack);
    const random = seeded(7);
    const poses = Array.from({ length: 24 }, (_, i) => {
      const { min, max } = pack.level.rooms[i % 3];
      const within = (axis) => min[axis] + 0.3 + random() * (max[axis] - min[axis] - 0.6);
      return [within(0), 1.5, within(2), random() * 360, random() * 60 - 30];
    });
    frames = await browser.page.evaluate(
      async ([url, all]) => {
        const shootAll = async (strategy) => {
          const game = await lib.stage(url, { cull: { strategy } });
          return all.map((pose) => lib.shoot(game, pose));
        };
        const [culled, whole] = [await shootAll('portal'), await shootAll('none')];
        return culled.map((frame, i) => {
          let [sum, black, white] = [0, 0, 0];
          for (let at = 0; at < frame.data.length; at += 4) {
            const [red, green, blue] = [frame.data[at], frame.data[at + 1], frame.data[at + 2]];
            sum += Math.max(red, green, blue);
            black += Number(Math.max(red, green, blue) < 16);
            white += Number(Math.min(red, green, blue) >= 248);
          }
          const pixels = frame.data.length / 4;
          return {
            holes: lib.compare(frame, whole[i]).holes,
            mean: sum / pixels,
            black,
            white: white / pixels,
          };
        });
      },
      [`/${name}.roompack`, poses],
    );
  });

  it('has no hole', () => {
    expect(frames.map(({ holes }) => holes)).toEqual(frames.map(() => 0));
    expect(browser.errors).toEqual([]);
  });

  it('is well lit everywhere: never dim, black or burnt out', () => {
    expect(Math.min(...frames.map(({ mean }) => mean))).toBeGreaterThan(60);
    expect(Math.max(...frames.map(({ black }) => black))).toBeLessThan(20);
    expect(Math.max(...frames.map(({ white }) => white))).toBeLessThan(0.02);
  });
});
