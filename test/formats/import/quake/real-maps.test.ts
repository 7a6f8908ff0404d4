import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { decodeImage } from '../../../../formats/import/image.ts';
import { plainName } from '../../../../formats/import/quake/paint.ts';
import { findTextures } from '../../../../formats/import/quake/textures.ts';
import { readWad, wadImage } from '../../../../formats/import/quake/wad.ts';
import { hasShared, shared } from '../../../support/shared.ts';
import { judgeByRays } from './rays.ts';
import { filesOf, importReal, SMALL_MAPS } from './real-maps.ts';

const read = (path) => readFileSync(shared('data/librequake', path));

/** One asks for things that the baker lacks. One has no roof, and an entity to tell so. */
const WARNINGS = { e0m1: ['"_minlight"', '"fog"'], '2-worldspawn-layers': ['leaks'] };

describe.skipIf(!hasShared)('real maps', () => {
  it.each(SMALL_MAPS)('%s/%s keeps every face that rays from inside meet', async (folder, name) => {
    const { text, scene } = await importReal(folder, name);
    expect(scene.warnings).toEqual((WARNINGS[name] ?? []).map((part) => expect.stringContaining(part)));
    expect(judgeByRays(text, scene, 2000).faults).toEqual([]);
  });

  it('finds the file that the index gives for each texture of each map', async () => {
    const files = filesOf('librequake');
    for (const [map, index] of Object.entries(JSON.parse(read('texture-index.json')))) {
      const wads = /"wad" "(.*)"/.exec(read(`maps/${map}.map`))[1];
      const { found } = await findTextures(Object.keys(index).map(plainName), {
        path: 'maps/a.map',
        files,
        wads,
      });
      expect(Object.keys(index).map((name) => found.get(plainName(name))?.image.name)).toEqual(
        Object.values(index),
      );
    }
  });

  it('reads a real WAD to the same texels as its PNG', () => {
    const textures = readWad(read('lq_dev_legacy.wad'), 'a.wad');
    const image = wadImage(
      textures.find(({ name }) => name === 'clip'),
      read('palette.lmp'),
    );
    expect(image).toEqual(decodeImage(read('textures/lq_dev/clip.png'), 'clip'));
  });
});
