import { expect, test } from 'vitest';
import { cross, lengthOf, minus } from '../../../formats/geometry/vector.ts';
import { extent, normalOf, png, readLevel, rounded, trianglesOf } from './build.ts';

const CORNERS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const read = (obj, others = {}) => readLevel({ 'a.obj': obj, ...others });
const withMaterial = (mtl, others = {}) =>
  read(`mtllib a.mtl\n${CORNERS}vt 0 0\nvt 1 0\nvt 0 1\nusemtl wall\nf 1/1 2/2 3/3`, {
    'a.mtl': `newmtl wall\n${mtl}`,
    ...others,
  });

test.each([
  ['negative indices', `v 9 9 9\n${CORNERS}f -3 -2 -1\nv 8 8 8`],
  ['continued lines', `${CORNERS}f 1 \\\n 2 \\  \r\n 3`],
  [
    'comments, tabs and CRLF',
    `# C:\\art\\\r\n${CORNERS.replaceAll(' ', '\t').replaceAll('\n', ' # corner\r\n')}  f 1 2 3#face`,
  ],
  ['UTF-16', Buffer.from(`\ufeff${CORNERS}f 1 2 3`, 'utf16le')],
  ['decimal commas, exponents and weights', 'v 0,0 0 0 1\nv +1e0 0 -0.\nv 0 1,000 0\nf 1 2 3'],
  ['UVs and normals that were never written', `${CORNERS}f 1/1/1 2//2 3/3/`],
])('%s change nothing', async (_, obj) => {
  expect(rounded((await read(obj)).surfaces[0].positions)).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0]);
});

test.each([1, -1])('a concave polygon is filled exactly, facing %i', async (side) => {
  const outline = [
    [3, 1],
    [1, 1],
    [1, 3],
    [0, 3],
    [0, 0],
    [3, 0],
  ];
  const order = side > 0 ? '1 2 3 4 5 6' : '1 6 5 4 3 2';
  const triangles = trianglesOf(
    (await read(`${outline.map(([y, z]) => `v 0 ${y} ${z}\n`).join('')}f ${order}`)).surfaces,
  );
  expect(triangles.reduce((sum, [a, b, c]) => sum + lengthOf(cross(minus(b, a), minus(c, a))) / 2, 0)).toBe(
    5,
  );
  expect(triangles.map((corners) => normalOf(corners)[0])).toEqual([side, side, side, side]);
});

test.each([
  [1, 0.5],
  [255, 127.5],
])('vertex colours up to %i become linear', async (white, half) => {
  const scene = await read(`v 0 0 0 ${white} ${half} 0\nv 1 0 0\nv 0 1 0 0 0 0\nf 1 2 3`);
  expect(rounded(scene.surfaces[0].colors)).toEqual([1, 0.214, 0, 1, 1, 1, 0, 0, 0]);
});

test.each([
  ['Kd 1 0.5 0\nKe 0 0 2', { color: [1, 0.5, 0, 1], alpha: 'opaque', emissive: [0, 0, 2] }],
  ['d 0.25\nTr 0.5', { color: [1, 1, 1, 0.25], alpha: 'blend' }],
  ['Tr 0.25', { color: [1, 1, 1, 0.75], alpha: 'blend' }],
  ['Tr 1', { color: [1, 1, 1, 1], alpha: 'opaque' }],
  ['Kd 0 0 0\nmap_Kd leaf.png', { color: [1, 1, 1, 1], alpha: 'mask' }],
])('the material %j', async (mtl, material) => {
  expect((await withMaterial(mtl, { 'leaf.png': png([0, 9, 0, 0]) })).materials).toMatchObject([material]);
});

test('a map has options, then a path from any machine', async () => {
  const scene = await withMaterial(
    'map_Kd -bm 1 -s 2 3 1 -o 0.5 -clamp on "D:\\My Art\\Maps\\Old Brick 2.PNG"',
    { 'maps/old brick 2.png': png() },
  );
  expect([scene.images[0].name, scene.materials[0].wrap, scene.warnings]).toEqual([
    'old brick 2',
    ['clamp', 'clamp'],
    [],
  ]);
  expect([...scene.surfaces[0].uvs]).toEqual([0.5, 1, 2.5, 1, 0.5, -2]);
});

test('a library may have spaces in its name, be one of several, or be renamed with its OBJ', async () => {
  const mtl = 'newmtl Wall\nKd 1 0 0';
  for (const [line, path] of [
    ['my things.mtl', 'My Things.mtl'],
    ['x.mtl y.mtl', 'y.mtl'],
    ['old.mtl', 'a.mtl'],
  ]) {
    expect(
      (await read(`mtllib ${line}\n${CORNERS}usemtl wall\nf 1 2 3`, { [path]: mtl })).materials[0].color,
    ).toEqual([1, 0, 0, 1]);
  }
});

test('what is missing or skipped gets one warning each', async () => {
  const { warnings } = await read(`mtllib gone.mtl\n${CORNERS}usemtl wall\nf 1 2 3\nl 1 2\nl 2 3`);
  expect(warnings).toEqual([
    expect.stringContaining('lines are skipped'),
    expect.stringContaining('"gone.mtl" is missing'),
  ]);
});

test('object and group names are markers', async () => {
  const shape = (header, x) => `${header}\nv ${x} 1 0\nv ${x + 2} 1 0\nv ${x} 2 2\nf -3 -2 -1\n`;
  const headers = [
    'o hall-room_Cube.001',
    'g arch-portal',
    'o urn-prop',
    'o urn-prop.001',
    'o spawn',
    'o ramp-col\ng part',
  ];
  const scene = await read(headers.map((header, at) => shape(header, at * 10)).join(''));
  expect([scene.rooms[0].name, scene.portals[0].name, scene.spawn.position]).toEqual([
    'hall',
    'arch',
    [41, 1, 1],
  ]);
  expect(scene.props).toMatchObject([
    { model: 0, position: [21, 1, 1] },
    { model: 0, position: [31, 1, 1] },
  ]);
  expect(extent(scene.models[0].surfaces)).toEqual({ min: [-1, 0, -1], max: [1, 1, 1] });
  expect(scene.surfaces.map(({ drawn }) => drawn)).toEqual([true, false]);
});

test.each([
  [`${CORNERS}f 1 2 4`, 'line 4: a face uses vertex 4, but 3 come before it'],
  [`${CORNERS}f 0 1 2`, 'line 4: a face uses vertex 0'],
  [`${CORNERS}f 1 \\\n2 x`, 'line 4: "x" is not a corner'],
  [`${CORNERS}f 1 2`, 'line 4: a face needs 3 corners'],
  ['\n\nv 1 nan 0', 'line 3: "nan" is not a finite number'],
  ['v 1 2', 'line 1: "v" needs 3 numbers'],
  [CORNERS, 'has no faces'],
])('%j is refused', (obj, message) => expect(read(obj)).rejects.toThrow(`a.obj: ${message}`));

test('smoothing groups give normals to a file that has none', async () => {
  const points = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n';
  const normalsOf = async (faces) => (await readLevel({ 'a.obj': points + faces })).surfaces[0].normals;
  const firstNormal = async (faces) => rounded((await normalsOf(faces)).slice(0, 3));
  expect(await firstNormal('s 1\nf 1 2 3\nf 1 3 4')).toEqual(rounded([Math.SQRT1_2, 0, Math.SQRT1_2]));
  expect(await firstNormal('s 1\nf 1 2 3\ns 2\nf 1 3 4')).toEqual([0, 0, 1]);
  expect(await firstNormal('s off\nf 1 2 3\ns 1\nf 1 3 4')).toEqual([0, 0, 1]);
  expect(await normalsOf('s 0\nf 1 2 3\nf 1 3 4')).toBeUndefined();
});
