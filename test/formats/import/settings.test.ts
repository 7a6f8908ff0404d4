import { describe, expect, test } from 'vitest';
import { boxOf } from '../../../formats/geometry/box.ts';
import { compose, transformPoint } from '../../../formats/geometry/transform.ts';
import { memoryFiles } from '../../../formats/import/files.ts';
import { importLevel } from '../../../formats/import/level.ts';
import { readSettings, textureSettings } from '../../../formats/import/settings.ts';
import { writeRooms } from '../../../formats/import/write-rooms.ts';
import { seeded } from '../../support/random.ts';
import { dataUri, gltf, normalOf, png, QUAD, readLevel, rounded } from './build.ts';

const parse = (text) => readSettings(typeof text === 'string' ? Buffer.from(text) : text, 'a.bake.json');
const room = (name, x = 0) => ({ name, position: [x, 1, 0], size: [2, 2, 4] });
const LEVELS = { 'a.gltf': gltf().text(), 'a.map': '{\n"classname" "worldspawn"\n}\n' };

describe('reading', () => {
  const clean = '{\n"version": 1,\n"about": { "name": "Château" },\n"scale": 1.5\n}';
  const utf16 = Buffer.from(`\ufeff${clean}`, 'utf16le');

  test.each([
    ['a byte order mark', `\ufeff${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['UTF-16', utf16],
    ['big-endian UTF-16', Buffer.from(utf16).swap16()],
    ['unmarked UTF-16', utf16.subarray(2)],
    ["Windows' code page", Buffer.from(clean, 'latin1')],
    [
      'comments, trailing commas and other quotes',
      `// mine\n{ version: 1, /* 2 */ 'about': { “name”: "Ch\\u00e2teau", },\r"scale": 1.50, }`,
    ],
  ])('%s changes nothing', (_, text) => expect(parse(text)).toEqual(JSON.parse(clean)));

  test('a Windows path may have single backslashes', () => {
    expect(parse(String.raw`{ "textureFolder": "..\textures\Walls" }`).textureFolder).toBe(
      String.raw`..\textures\Walls`,
    );
    expect(parse(String.raw`{ "textureFolder": "art\textures" }`).textureFolder).toBe(
      String.raw`art\textures`,
    );
  });

  test.each([
    ['{\n"scale": 1\n"exposure": 2 }', 'line 3: expected a comma or }'],
    ['{\n"rooms": [\n', 'line 3: the file ends'],
    ['{\n"palette": "a\n}', 'line 2: a closing quote is missing'],
    ['{ "scale": 1,\n"scale": 2 }', 'line 2: "scale" is given twice'],
    ['{ "scale": NaN }', 'line 1: expected a value'],
    ['['.repeat(9999), 'line 1: values are nested'],
    ['[]', 'the file is [], but must be an object'],
    ['{ "version": 3, "new": 1 }', 'has version 3'],
    ['{ "sacle": 2 }', 'sacle is not a setting. Did you mean "scale"?'],
    [
      '{ "textures": { "brick": { "bit": 4 } } }',
      'textures.brick.bit is not a setting. Did you mean "bits"?',
    ],
    ['{ "textures": { "brick": { "bits": 24 } } }', 'textures.brick.bits is 24, but must be 4, 8 or 16'],
    ['{ "models": { "fox": { "fiel": "a", "file": "a" } } }', 'models.fox.fiel is not a setting'],
    ['{ "scale": "2" }', 'scale is "2", but must be a number'],
    ['{ "scale": 0 }', 'scale is 0, but must be a number above 0'],
    ['{ "spawn": {} }', 'spawn.position is missing'],
    ['{ "spawn": { "position": [1, 2] } }', 'spawn.position is [1,2], which is too short'],
    [
      '{ "spawn": { "position": [1, 2, 3, 4] } }',
      'spawn.position is [1,2,3,4], but must be a list of three numbers',
    ],
    [
      '{ "rooms": [{ "name": "a", "position": [0, 1e999, 0], "size": [1, 1, 1] }] }',
      'rooms["a"].position[1] is Infinity, but must be a finite number',
    ],
  ])('%s is refused', (text, message) => expect(() => parse(text)).toThrow(`a.bake.json: ${message}`));
});

describe('applying', () => {
  test("numbers are in the file's units, before the scale", async () => {
    const settings = {
      scale: 2,
      spawn: { position: [1, 0, 0], yaw: 90 },
      rooms: [{ ...room('a'), planes: [[3, 0, 4, 5]], nests: false }, room('b', 2)],
      portals: [
        { name: 'p', rooms: ['A', 'b'], position: [1, 1, 0], size: [1, 2], yaw: -90, oriented: true },
      ],
      sockets: [{ name: 's', position: [0, 1, -2], size: [1, 2] }],
      subdivision: 3,
      exposure: 3,
    };
    const files = memoryFiles({
      'Levels/a.gltf': LEVELS['a.gltf'],
      'Levels/A.Bake.json': JSON.stringify(settings),
    });
    const { scene, settings: left } = await importLevel('Levels/a.gltf', files);
    expect(left).toEqual({ subdivision: 6, exposure: 3 });
    expect(scene.spawn).toEqual({ position: [2, 0, 0], yaw: 90 });
    expect(rounded(scene.rooms[0])).toEqual({
      name: 'a',
      min: [-2, 0, -4],
      max: [2, 4, 4],
      planes: [[0.6, 0, 0.8, 2]],
      nests: false,
    });
    expect(scene.portals[0]).toMatchObject({ roomA: 'a', roomB: 'b', oriented: true });
    expect(rounded([boxOf(scene.portals[0].corners), normalOf(scene.portals[0].corners)])).toEqual([
      { min: [2, 0, -1], max: [2, 4, 1] },
      [-1, 0, 0],
    ]);
    expect(rounded(normalOf(scene.sockets[0].corners))).toEqual([0, 0, -1]);
    expect((await importLevel('Levels/a.gltf', files, { scale: 10 })).scene.spawn.position).toEqual([
      10, 0, 0,
    ]);
  });

  test("a map's are Quake's units and axes", async () => {
    const scene = await readLevel({
      'a.map': LEVELS['a.map'],
      'a.bake.json': '{ rooms: [{ name: "a", position: [32, 64, 96], size: [64, 128, 192] }] }',
    });
    expect(rounded(scene.rooms)).toEqual([{ name: 'a', min: [0, 0, -4], max: [2, 6, 0] }]);
  });

  test('a marker replaces the one of its name, and joins the rest', async () => {
    const file = gltf();
    for (const name of ['a-room', 'b-room']) file.node(name);
    const { rooms } = await file.read({ rooms: [room('a', 10)] });
    expect(rooms.map(({ name, max }) => [name, max[0]])).toEqual([
      ['b', 1],
      ['a', 11],
    ]);
  });

  test('corners typed out of order are put in order', async () => {
    const corners = [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
      [1, 1, 0],
    ];
    const [portal] = (await gltf().read({ portals: [{ corners }] })).portals;
    expect(
      rounded(
        portal.corners.map((corner, at) =>
          Math.hypot(...corner.map((n, axis) => n - portal.corners[(at + 1) % 4][axis])),
        ),
      ),
    ).toEqual([1, 1, 1, 1]);
  });

  test.each([
    [
      {
        rooms: [room('hall')],
        portals: [{ name: 'p', rooms: ['hall', 'hull'], position: [0, 0, 0], size: [1, 1] }],
      },
      'portal "p" names the room "hull"',
    ],
    [{ rooms: [room('a'), room('A')] }, 'two rooms are named "A"'],
    [{ rooms: [room('a', 1e30)] }, 'room "a" reaches 1.00e+30 m'],
    [{ portals: [{ name: 'p', position: [0, 0, 0] }] }, 'portal "p" needs either'],
    [{ textureFolder: 'gone' }, 'the folder of textures "gone" is missing'],
  ])('%j is refused', (settings, message) =>
    expect(gltf().read(settings)).rejects.toThrow(`level.bake.json: ${message}`),
  );

  test('materials take their own entry, then their texture, then the default', async () => {
    const file = gltf({
      images: [{ name: 'Flame.png', uri: dataUri(png()) }],
      textures: [{ source: 0 }],
      materials: [
        { name: 'wall' },
        { name: 'glass', alphaMode: 'BLEND' },
        { name: 'fire', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
        { name: 'smoke', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
      ],
    });
    for (const material of [0, 1, 2, 3]) file.node('card', { mesh: file.mesh(QUAD, { material }) });
    const textures = { '*': { size: 64, bits: 4, blend: 3 }, flame: { bits: 8, blend: 1 } };
    const scene = await file.read({
      textures,
      materials: { SMOKE: { blend: 2, scroll: [0, 1], unlit: true }, wal: {} },
    });
    expect(scene.materials.map(({ blend }) => blend)).toEqual([undefined, 3, 1, 2]);
    expect(scene.materials[3]).toMatchObject({ scroll: [0, 1], unlit: true });
    expect(textureSettings({ textures }, scene.images[0].name)).toEqual({ size: 64, bits: 8, blend: 1 });
    expect(scene.warnings.at(-1)).toContain('"wal", which the level does not use. Did you mean "wall"?');
  });
});

describe('writing rooms', () => {
  const random = seeded(3);
  const rooms = [
    {
      name: 'a "big" one',
      min: [-1.23456, 0, 2],
      max: [3, 2.5, 7],
      nests: false,
      planes: [[0.6, 0, -0.8, 1.5]],
    },
    { name: 'outside', min: [0, 0, 0], max: [0, 0, 0] },
  ];
  const square = [
    [-1, -1, 0],
    [1, -1, 0],
    [1, 1, 0],
    [-1, 1, 0],
  ];
  const turns = [
    [0, 0, 0, 1],
    [0, 1, 0, 1],
    [1, 0, 0, 1],
    [-1, 0, 0, 1],
    [0, 0.3, 0, 1],
    ...Array.from({ length: 10 }, () => [0, 0, 0, 0].map(() => random() - 0.5)),
  ];
  const portals = turns.map((rotation, at) => {
    const matrix = compose({ position: [at, 1, 2], rotation, scale: [0.5, 1.25, 1] });
    return {
      name: `p${at}`,
      rooms: [0, 1],
      oriented: true,
      corners: square.map((corner) => transformPoint(matrix, corner)),
    };
  });

  test.each([
    ['a.gltf', 1],
    ['a.gltf', 100],
    ['a.gltf', 0.01],
    ['a.map', 1.5],
  ])('they read back the same for %s at scale %f', async (path, scale) => {
    const text = writeRooms(path, `{ "scale": ${scale} }`, { rooms, portals });
    const scene = await readLevel({ [path]: LEVELS[path], 'a.bake.json': text });
    expect(rounded(scene.rooms)).toEqual(rounded(rooms));
    for (const [at, { corners, ...rest }] of scene.portals.entries()) {
      expect(rest).toEqual({ name: `p${at}`, roomA: rooms[0].name, roomB: 'outside', oriented: true });
      const gaps = (first) =>
        corners.map((corner, k) =>
          Math.hypot(...corner.map((n, axis) => n - portals[at].corners[(first + k) % 4][axis])),
        );
      expect(Math.min(...[0, 1, 2, 3].map((first) => Math.max(...gaps(first))))).toBeLessThan(2e-4);
    }
    expect(
      parse(text)
        .portals.slice(0, 5)
        .every(({ size }) => size),
    ).toBe(true);
  });

  test.each([
    '{\n  // dusk\n  "exposure": 2 // not 3\n}\n',
    '{ "rooms": [/* old */], // dusk\r\n "exposure": 2, // not 3\r\n}',
  ])('the rest of %j is kept, and a second time changes nothing', (old) => {
    const text = writeRooms('a.glb', old, { rooms, portals });
    expect(text).toMatch(/\/\/ dusk\s+"exposure": 2, \/\/ not 3/);
    expect(parse(text)).toMatchObject({
      exposure: 2,
      rooms: { length: 2 },
      portals: { length: portals.length },
    });
    expect(writeRooms('a.glb', text, { rooms, portals })).toBe(text);
  });

  test.each([undefined, '', '// nothing yet', '{}'])('%j gains them', (old) => {
    expect(parse(writeRooms('a.glb', old, { rooms, portals: [] })).rooms).toHaveLength(2);
  });
});
