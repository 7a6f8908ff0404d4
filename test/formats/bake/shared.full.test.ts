/** Other people's files: every glTF bakes, and the Khronos models come out in their screenshots' colours. */
import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { bakeLevel } from '../../../formats/baker.ts';
import { diskFiles } from '../../../formats/cli/sources.ts';
import { readPack } from '../../../formats/pack/read.ts';
import { writePack } from '../../../formats/pack/write.ts';
import { openPage } from '../../support/browser.ts';
import { hasShared, shared } from '../../support/shared.ts';

const bakeShared = (path) => bakeLevel(shared('data', path).replaceAll('\\', '/'), diskFiles());
const all = hasShared ? readdirSync(shared('data'), { recursive: true }) : [];

describe.skipIf(!hasShared)('Khronos models, from their own spawn', () => {
  let browser;
  beforeAll(async () => {
    browser = await openPage('test/engine/stage.ts');
  });
  afterAll(() => browser?.close());

  const HUES = {
    red: ([r, g, b]) => r > 2 * g && r > 2 * b,
    yellow: ([r, g, b]) => Math.min(r, g) > 2 * b && Math.abs(r - g) < 4,
    green: ([r, g, b]) => g > 2 * r && g > 2 * b,
    blue: ([r, g, b]) => b > 2 * r && b > 1.5 * g,
    teal: ([r, g, b]) => Math.min(g, b) > 2 * r && Math.abs(g - b) < 4,
  };

  it.each([
    ['Box', { red: [160, 120] }],
    ['TextureCoordinateTest', { yellow: [90, 80], red: [230, 80], blue: [90, 155], green: [230, 155] }],
    ['TextureTransformTest', { green: [35, 35], blue: [125, 35], teal: [215, 35] }],
  ])('%s has its colours in their places', async (name, wanted) => {
    browser.files[`/${name}`] = writePack((await bakeShared(`khronos/${name}/glTF/${name}.gltf`)).pack);
    const { colors, covered } = await browser.page.evaluate(
      async ([url, places]) => {
        const frame = lib.shoot(await lib.stage(url));
        return {
          colors: places.map(([x, y]) => frame.at(x, y)),
          covered: frame.count(([r, g, b]) => r + g + b > 0),
        };
      },
      [`/${name}`, Object.values(wanted)],
    );
    expect(covered / (320 * 240)).toBeGreaterThan(0.2);
    expect(colors.map((color) => Object.keys(HUES).find((hue) => HUES[hue](color)))).toEqual(
      Object.keys(wanted),
    );
  });
});

describe.skipIf(!hasShared)('every glTF file', () => {
  it.each(all.filter((path) => /\.gl(b|tf)$/.test(path)))('%s bakes to a valid pack', async (path) => {
    const { pack, summary } = await bakeShared(path);
    expect(readPack(writePack(pack), path).level.indices).toHaveLength(summary.triangles * 3);
    expect(summary.triangles + summary.props).toBeGreaterThan(0);
  });
});
