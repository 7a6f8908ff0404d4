import { describe, expect, test, vi } from 'vitest';
import { dot, plus, pointsOf, scaled } from '../../../formats/geometry/vector.ts';
import { openPage } from '../../support/browser.ts';
import {
  CUBE,
  dataUri,
  extent,
  gltf,
  normalOf,
  png,
  QUAD,
  readLevel,
  rounded,
  TRIANGLE,
  trianglesOf,
  turn,
} from './build.ts';
import { COMPRESSIONS, compressedCube } from './compressed.ts';

function textured(uri, info = {}, more = {}) {
  const file = gltf({ images: [{ uri }], textures: [{ source: 0 }], ...more });
  file.json.materials[0].pbrMetallicRoughness = { baseColorTexture: { index: 0, ...info } };
  const attributes = {
    TEXCOORD_0: file.accessor([0, 0, 1, 0, 0, 1], 2),
    TEXCOORD_1: file.accessor([5, 5, 6, 5, 5, 6], 2),
  };
  file.node('wall', { mesh: file.mesh(TRIANGLE, { attributes }) });
  return file;
}

describe('transforms', () => {
  test('nested ones compose, as matrices or in parts', async () => {
    const file = gltf();
    const child = file.node('child', {
      mesh: file.mesh(TRIANGLE),
      matrix: [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 0, 0, 1],
    });
    file.node('parent', { children: [child], rotation: turn(90), translation: [0, 5, 0] });
    expect(rounded((await file.read()).surfaces[0].positions)).toEqual([0, 5, -1, 0, 5, -3, 0, 7, -1]);
  });

  test.each([
    ['a negative scale', [-1, 1, 1], [1, 1, 1]],
    ['a mirrored parent', [1, 1, 1], [1, -2, 1]],
    ['two mirrors', [-1, 1, 1], [1, 1, -1]],
  ])('a mesh with %s is not inside out', async (_, own, parents) => {
    const file = gltf();
    const normals = trianglesOf([{ positions: CUBE }]).flatMap((corners) =>
      corners.flatMap(() => normalOf(corners)),
    );
    const attributes = {
      NORMAL: file.accessor(normals, 3),
      COLOR_0: file.accessor(
        CUBE.map((n) => (n + 1) / 2),
        3,
      ),
    };
    const child = file.node('cube', { mesh: file.mesh(CUBE, { attributes }), scale: own });
    file.node('parent', { children: [child], scale: parents });
    const [surface] = (await file.read()).surfaces;
    const triangles = trianglesOf([surface]);
    expect(triangles).toHaveLength(12);
    for (const [at, corners] of triangles.entries()) {
      expect(dot(normalOf(corners), corners[0])).toBeGreaterThan(0.9);
      expect(dot(normalOf(corners), pointsOf(surface.normals)[at * 3])).toBeCloseTo(1);
    }
    // Each corner's paint says where it was before it was mirrored.
    expect(rounded(surface.colors.map((c, at) => (c * 2 - 1) * own[at % 3] * parents[at % 3]))).toEqual(
      rounded(surface.positions),
    );
  });

  test('normals stay square to a stretched face', async () => {
    const file = gltf();
    const NORMAL = file.accessor(new Array(9).fill(Math.sqrt(1 / 3)), 3);
    file.node('slope', {
      mesh: file.mesh([1, 0, 0, 0, 1, 0, 0, 0, 1], { attributes: { NORMAL } }),
      scale: [4, 1, 1],
    });
    const { surfaces } = await file.read();
    expect(rounded(surfaces[0].normals.slice(0, 3))).toEqual(rounded(normalOf(trianglesOf(surfaces)[0])));
  });

  test('only the default scene is read', async () => {
    const file = gltf({ scene: 1, scenes: [{ nodes: [0] }, { name: 'Attic', nodes: [1] }] });
    for (const name of ['a', 'b']) file.node(name, { mesh: file.mesh(TRIANGLE) });
    const scene = await file.read();
    expect(scene.surfaces.map((surface) => surface.object)).toEqual(['b']);
    expect(scene.warnings.join()).toContain('"Attic"');
  });
});

describe('geometry', () => {
  test.each([
    ['strip', 5, [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0]],
    ['fan', 6, [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, -1, 1, 0]],
  ])('every triangle of a %s faces the same way', async (_, mode, positions) => {
    const file = gltf();
    file.node('shape', { mesh: file.mesh(positions, { mode }) });
    expect(rounded(trianglesOf((await file.read()).surfaces).map(normalOf))).toEqual(
      new Array(3).fill([0, 0, 1]),
    );
  });

  test('interleaved, quantized and sparse accessors', async () => {
    const file = gltf({ extensionsRequired: ['KHR_mesh_quantization'] });
    const stored = new Int16Array([9, 0, 0, 0, 9, 32767, 0, 0, 9, 0, 0, 0]);
    const sparse = {
      count: 1,
      indices: { bufferView: file.view(new Uint8Array([2])), componentType: 5121 },
      values: { bufferView: file.view(new Int16Array([0, -32768, 0])) },
    };
    const bufferView = file.view(stored, { byteStride: 8 });
    file.node('shape', {
      mesh: file.mesh(
        file.accessor(stored, 3, { bufferView, byteOffset: 2, count: 3, normalized: true, sparse }),
      ),
    });
    expect([...(await file.read()).surfaces[0].positions]).toEqual([0, 0, 0, 1, 0, 0, 0, -1, 0]);
  });

  test.each(
    [3, 4].flatMap((width) => [
      [Float32Array, 1, width],
      [Uint8Array, 255, width],
      [Uint16Array, 65535, width],
    ]),
  )('vertex colours as %o up to %i, %i wide', async (Kind, one, width) => {
    const file = gltf();
    const colors = Kind.from({ length: width * 3 }, (_, at) => [1, 0.2, 0, 1][at % width] * one);
    file.node('shape', {
      mesh: file.mesh(TRIANGLE, {
        attributes: { COLOR_0: file.accessor(colors, width, { normalized: one > 1 }) },
      }),
    });
    expect(rounded((await file.read()).surfaces[0].colors)).toEqual([1, 0.2, 0, 1, 0.2, 0, 1, 0.2, 0]);
  });

  test('points, lines and morphs get a warning, and a morph keeps its resting weight', async () => {
    const file = gltf();
    file.node('dust', { mesh: file.mesh(TRIANGLE, { mode: 0 }) });
    file.node('wire', { mesh: file.mesh(TRIANGLE, { mode: 3 }) });
    file.node('flag', { mesh: file.mesh(TRIANGLE, { targets: [{ POSITION: file.accessor(TRIANGLE, 3) }] }) });
    file.json.meshes[2].weights = [0.5];
    const scene = await file.read();
    expect(scene.warnings).toEqual(
      [/points.*"dust"/, /lines.*"wire"/, /morph.*"flag"/].map((text) => expect.stringMatching(text)),
    );
    expect(extent(scene.surfaces).max).toEqual([1.5, 1.5, 0]);
  });

  test("a node's morph weights override its mesh's, for that node alone", async () => {
    const file = gltf();
    const mesh = file.mesh(TRIANGLE, { targets: [{ POSITION: file.accessor(TRIANGLE, 3) }] });
    file.json.meshes[mesh].weights = [0.5];
    file.node('small', { mesh });
    file.node('large', { mesh, weights: [2] });
    const { surfaces } = await file.read();
    expect(surfaces.map((surface) => extent([surface]).max[0]).sort()).toEqual([1.5, 3]);
  });
});

describe('compression', () => {
  test.each(COMPRESSIONS)('$EXTENSION_NAME gives the mesh back', async (extension) => {
    const { surfaces } = await readLevel({ 'cube.glb': await compressedCube(extension) });
    const faces = (list) =>
      trianglesOf(list)
        .map((corners) => String(rounded([scaled(corners.reduce(plus), 1 / 3), normalOf(corners)])))
        .sort();
    expect(faces(surfaces)).toEqual(faces([{ positions: CUBE }]));
    expect(rounded(surfaces[0].colors)).toEqual([...surfaces[0].positions].map((n) => (n > 0 ? 1 : 0.2)));
  });

  test.each(COMPRESSIONS)('damaged $EXTENSION_NAME is refused', async (extension) => {
    const bytes = await compressedCube(extension);
    bytes.fill(0xff, 28 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true));
    await expect(readLevel({ 'cube.glb': bytes })).rejects.toThrow(/^cube.glb: .*cannot be decoded/);
  });

  test('both decode in a browser', async () => {
    const files = {
      '/0.glb': await compressedCube(COMPRESSIONS[0]),
      '/1.glb': await compressedCube(COMPRESSIONS[1]),
    };
    files['/worker.js'] = `import { importLevel } from './lib.js';
      const files = { read: async (path) => path.endsWith('.glb') ? new Uint8Array(await (await fetch(path)).arrayBuffer()) : undefined, list: async () => [] };
      Promise.all(['0.glb', '1.glb'].map((path) => importLevel(path, files)))
        .then((levels) => postMessage(levels.map(({ scene }) => scene.surfaces[0].positions.length)), (error) => postMessage(String(error)));`;
    const { page, close } = await openPage('formats/import/level.ts', { files });
    const inWorker = `new Promise((done) => Object.assign(new Worker('worker.js', { type: 'module' }), {
      onmessage: ({ data }) => done(data), onerror: ({ message }) => done(message) }))`;
    expect(await page.evaluate(inWorker).finally(close)).toEqual([CUBE.length, CUBE.length]);
  });
});

describe('materials', () => {
  async function read(material, more = {}) {
    const file = gltf({ materials: [material], ...more });
    file.node('wall', { mesh: file.mesh(QUAD) });
    return (await file.read()).materials[0];
  }

  test('alpha modes, sides, glow and unlit', async () => {
    expect(await read({})).toMatchObject({
      color: [1, 1, 1, 1],
      alpha: 'opaque',
      doubleSided: false,
      unlit: false,
    });
    expect(await read({ alphaMode: 'MASK', alphaCutoff: 0.25, doubleSided: true })).toMatchObject({
      alpha: 'mask',
      alphaCutoff: 0.25,
      doubleSided: true,
    });
    expect(
      await read({ alphaMode: 'BLEND', pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 0.5] } }),
    ).toMatchObject({ alpha: 'blend', color: [1, 0, 0, 0.5] });
    expect(await read({ extensions: { KHR_materials_unlit: {} } })).toMatchObject({ unlit: true });
    expect(
      await read({ extensions: { KHR_materials_transmission: { transmissionFactor: 1 } } }),
    ).toMatchObject({ alpha: 'blend' });
    const strong = { KHR_materials_emissive_strength: { emissiveStrength: 4 } };
    expect(await read({ emissiveFactor: [1, 0.5, 0], extensions: strong })).toMatchObject({
      emissive: [4, 2, 0],
    });
    expect(await read({ extras: { blend: 1, scroll: [0.5, 0], unlit: 1 } })).toMatchObject({
      blend: 1,
      scroll: [0.5, 0],
      unlit: true,
    });
  });

  test('an emissive image is drawn unlit when alone, and as a layer beside another', async () => {
    const images = {
      images: [
        [0, 255, 0, 255],
        [9, 9, 9, 255],
      ].map((color) => ({ uri: dataUri(png(color)) })),
      textures: [{ source: 0 }, { source: 1 }],
    };
    const glow = { emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } };
    expect(await read(glow, images)).toMatchObject({ image: 0, unlit: true, color: [1, 1, 1, 1] });
    expect(
      await read({ ...glow, pbrMetallicRoughness: { baseColorTexture: { index: 1 } } }, images),
    ).toMatchObject({ unlit: false, glow: { mean: [0, 1, 0] } });
  });

  test('a texture transform scales, turns and then moves the UV set that it names', async () => {
    const KHR_texture_transform = { offset: [10, 20], rotation: Math.PI / 2, scale: [2, 3], texCoord: 1 };
    const file = textured(
      dataUri(png()),
      { extensions: { KHR_texture_transform } },
      { samplers: [{ wrapS: 33071, wrapT: 33648 }] },
    );
    file.json.textures[0].sampler = 0;
    const scene = await file.read();
    expect(rounded(scene.surfaces[0].uvs)).toEqual([25, 10, 25, 8, 28, 10]);
    expect(scene.materials[0].wrap).toEqual(['clamp', 'mirror']);
  });

  test.each([
    ['my%20bricks/%C3%A9t%C3%A9.png', 'my bricks/été.png'],
    ['100% red.png', '100% red.png'],
    ['Textures\\WALL.PNG', 'textures/wall.png'],
    ['C:\\Users\\ann\\art\\wall.png', 'art/wall.png'],
    ['file:///C:/Users/ann/wall.png', 'wall.png'],
    ['été.png', 'été.png'.normalize('NFD')],
  ])('the image %s is found at %s', async (uri, path) => {
    const scene = await textured(uri).read(undefined, { [path]: png([1, 2, 3, 255]) });
    expect([...scene.images[0].rgba.slice(0, 4)]).toEqual([1, 2, 3, 255]);
    expect(scene.warnings).toEqual([]);
  });

  test('a missing image is a checker and a warning, and a web address is not fetched', async () => {
    const fetched = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('No network in tests.'));
    const scene = await textured('https://example.invalid/wall.png').read();
    expect(fetched).not.toHaveBeenCalled();
    fetched.mockRestore();
    expect(scene.images).toMatchObject([{ name: 'wall', width: 64 }]);
    expect(scene.warnings).toEqual([expect.stringContaining('wall.png" is missing')]);
  });
});

test('lights keep their place, aim and balance under a scale', async () => {
  const lights = [
    {
      type: 'spot',
      intensity: 10,
      range: 3,
      color: [1, 0, 0],
      spot: { innerConeAngle: 0.1, outerConeAngle: 0.5 },
    },
    { type: 'directional', intensity: 10 },
  ];
  const file = gltf({ extensions: { KHR_lights_punctual: { lights } } });
  file.node('spot', {
    translation: [1, 2, 3],
    rotation: turn(-90, [1, 0, 0]),
    extensions: { KHR_lights_punctual: { light: 0 } },
  });
  file.node('sun', { extensions: { KHR_lights_punctual: { light: 1 } } });
  expect(rounded((await file.read({ scale: 2 })).lights)).toMatchObject([
    {
      type: 'spot',
      position: [2, 4, 6],
      direction: [0, -1, 0],
      color: [1, 0, 0],
      intensity: 40,
      range: 6,
      cone: [0.1, 0.5],
    },
    { type: 'directional', direction: [0, 0, -1], intensity: 10 },
  ]);
});
