import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CUBE, gltf, readLevel, TRIANGLE } from './build.ts';

const HOUSE = readFileSync(`${import.meta.dirname}/../../fixtures/house.glb`);

test.each([
  ['a.glb', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n', 'is a Git LFS pointer'],
  ['a.map', '\ufeff\n<!DOCTYPE html><title>404</title>', 'is a web page'],
  ['a.glb', 'BLENDER-v304', "is Blender's own file"],
  ['a.blend', new Uint8Array([0x28, 0xb5, 0x2f, 0xfd]), "is Blender's own file"],
  ['a.obj', 'Kaydara FBX Binary  \0', 'is an FBX file'],
  ['a.dae', '<?xml version="1.0"?>', 'is of a kind that Enfilade does not read'],
  ['a.glb', '', 'is empty'],
  ['a.glb', HOUSE.subarray(0, 5000), `is cut off: it has 5000 of ${HOUSE.length} bytes`],
  ['a.glb', new Uint8Array(64).fill(200), 'is not glTF'],
  ['a.gltf', '{\n"asset": {', 'line 2: the file ends'],
  ['a.gltf', '{ "scale": 2 }', 'is not glTF'],
  ['a.gltf', '{ "asset": { "version": "1.0" } }', 'is glTF version 1.0'],
])('%s that holds something else says what to do (%#)', (path, bytes, message) =>
  expect(readLevel({ [path]: bytes })).rejects.toThrow(`${path}: ${message}`),
);

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));

test.each([
  [
    'a missing .bin',
    ({ json }) => (json.buffers[0].uri = 'my%20level.bin'),
    'keeps its geometry in "my level.bin", which is missing',
  ],
  ['a short .bin', ({ json }) => (json.buffers[0].uri = 'short.bin'), 'short.bin: is cut off or out of date'],
  [
    'a loop of nodes',
    ({ json }) => json.nodes.push({ name: 'a', children: [2] }, { children: [1] }),
    'the parents of "a" form a loop',
  ],
  [
    'a node with two parents',
    ({ json }) => json.nodes.push({ children: [0] }, { children: [0] }),
    '"wall" has two parents',
  ],
  [
    'deep nesting',
    ({ json }) => json.nodes.push(...many(20_000, (at) => ({ children: [at] }))),
    'nested over 256 deep',
  ],
  ['a mesh that is not there', ({ json }) => (json.nodes[0].mesh = 7), 'refers to mesh 7, but has only 1'],
  [
    'an accessor past its view',
    ({ json }) => (json.accessors[0].count = 6),
    '6 elements do not fit the 36 bytes',
  ],
  [
    'a billion corners with no data',
    ({ json }) => Object.assign(json.accessors[0], { count: 3e9, bufferView: undefined }),
    'the limit is 8000000',
  ],
  [
    'a billion vertices with no data',
    ({ json, accessor }) => {
      Object.assign(json.accessors[0], { count: 3e9, bufferView: undefined });
      json.meshes[0].primitives[0].indices = accessor(new Uint8Array([0, 1, 2]), 1);
    },
    'unpacks to over',
  ],
  [
    'a mesh used too often',
    ({ json, mesh }) => {
      const big = mesh(many(200, () => CUBE).flat());
      json.nodes.push(...many(4000, () => ({ mesh: big })));
    },
    'the limit is 8000000',
  ],
  [
    'an index past the vertices',
    ({ json, accessor }) => (json.meshes[0].primitives[0].indices = accessor(new Uint8Array([0, 1, 3]), 1)),
    '"wall" uses vertex 3',
  ],
  [
    'indices in threes',
    ({ json, accessor }) => (json.meshes[0].primitives[0].indices = accessor(Uint8Array.of(0, 1, 2), 3)),
    'the indices of "wall" are not single whole numbers',
  ],
  ['a stride shorter than its elements', ({ json }) => (json.bufferViews[0].byteStride = 4), 'overlap'],
  [
    'a vertex that is not finite',
    ({ json, mesh }) => (json.nodes[0].mesh = mesh(TRIANGLE.with(4, Number.NaN))),
    '"wall" has a vertex whose position is not finite',
  ],
  ['a required value left out', ({ json }) => delete json.accessors[0].count, 'accessors.0.count is missing'],
  [
    'a file that only a later reader can show',
    ({ json }) => (json.asset = { version: '2.1', minVersion: '2.1' }),
    'needs a reader of glTF 2.1',
  ],
  [
    'a position that is not a number',
    ({ json }) => (json.nodes[0].translation = [0, null, 0]),
    'nodes.0.translation.1 (in "wall") is wrong',
  ],
  [
    'a position far away',
    ({ json }) => (json.nodes[0].translation = [0, 1e7, 0]),
    '"wall" reaches 1.00e+7 m',
  ],
])('%s is refused', async (_, damage, message) => {
  const file = gltf();
  file.node('wall', { mesh: file.mesh(TRIANGLE) });
  damage(file);
  await expect(file.read(undefined, { 'short.bin': new Uint8Array(8) })).rejects.toThrow(message);
});

test('a long low level is told the scales of centimetres and inches', async () => {
  const file = gltf();
  file.node('house', { mesh: file.mesh(CUBE), scale: [215, 63.5, 495] });
  expect((await file.read()).warnings).toEqual([expect.stringMatching(/430 × 127 × 990 m.*0\.01.*0\.0254/)]);
});

test('a level in centimetres is told the scale to use', async () => {
  const file = gltf();
  file.node('house', { mesh: file.mesh(CUBE), scale: [500, 140, 400] });
  expect((await file.read()).warnings).toEqual([
    'The level measures 1000 × 280 × 800 m. If it was made in centimetres, bake it with --scale 0.01.',
  ]);
  expect((await file.read({ scale: 0.01 })).warnings).toEqual([]);
});
