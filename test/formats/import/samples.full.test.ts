import { readdirSync } from 'node:fs';
import { getBounds, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptDecoder } from 'meshoptimizer';
import { describe, expect, test } from 'vitest';
import { diskFiles } from '../../../formats/cli/sources.ts';
import { boxOfSurfaces } from '../../../formats/geometry/box.ts';
import { importLevel } from '../../../formats/import/level.ts';
import { triangleCount } from '../../../formats/import/tree.ts';
import { hasShared, shared } from '../../support/shared.ts';

const paths = hasShared
  ? readdirSync(shared('data'), { recursive: true }).filter((path) => /\.(glb|gltf|obj)$/.test(path))
  : [];

/** The other reader's bounds leave out skins and instances, and take in points and lines. */
const INCOMPARABLE = /\.obj$|Fox|Rigged|Skin|soldier|Instancing|PrimitiveModes/;

describe.skipIf(!hasShared)("other people's files", () => {
  test.each(paths)('%s imports, and fills the same space as in another reader', async (path) => {
    const { scene } = await importLevel(shared('data', path), diskFiles(), { scale: 1 });
    expect(triangleCount(scene.surfaces) + scene.props.length).toBeGreaterThan(0);
    expect(scene.warnings.join()).not.toContain('missing');
    if (INCOMPARABLE.test(path)) return;
    const decoders = {
      'draco3d.decoder': await draco.createDecoderModule(),
      'meshopt.decoder': MeshoptDecoder,
    };
    const root = (
      await new NodeIO()
        .registerExtensions(ALL_EXTENSIONS)
        .registerDependencies(decoders)
        .read(shared('data', path))
    ).getRoot();
    const wanted = getBounds(root.getDefaultScene() ?? root.listScenes()[0]);
    // The importer adds a layer for each glow, a little off the file's own surface.
    const own = scene.surfaces.filter(({ material }) => !scene.materials[material]?.name.endsWith('-glow'));
    const found = boxOfSurfaces(own);
    for (const side of ['min', 'max'])
      for (const axis of [0, 1, 2]) expect(found[side][axis]).toBeCloseTo(wanted[side][axis], 3);
  });
});
