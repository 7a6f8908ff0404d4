import fc from 'fast-check';
import { Quaternion, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { listAt } from '../../../cull/lists.ts';
import { emptyPack } from '../../../formats/pack/empty.ts';
import { InputError, joinPacks, mergePacks, readPack, writePack } from '../../../formats/pack/index.ts';
import { boxAround } from '../../../formats/pack/join/motion.ts';
import { entity, texture } from './sample.ts';
import { bakeTile } from './tiles.ts';

const ALL = ['east', 'west', 'south', 'north'];
let hall;
let cell;
let cross;

beforeAll(async () => {
  hall = await bakeTile('hall', ALL, { step: 0.7 });
  cell = await bakeTile('cell', ['north'], { step: 0.45, shade: 90 });
  cross = await bakeTile('cross', ALL, { step: 1.1 });
});

/** Edges on a seam that no other triangle runs back along: where snapping would open a crack. */
function openEdges({ vertices, indices, portals }) {
  const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  const place = (i) => [...words.subarray(indices[i] * 8, indices[i] * 8 + 3)];
  const seams = portals.map(({ corners }) => boxAround(corners));
  const onSeam = (point) =>
    seams.some(({ min, max }) => point.every((n, a) => n > min[a] * 512 - 9 && n < max[a] * 512 + 9));
  // These tiles' walls have no thickness, so their rims are silhouettes. It is the floors that must meet.
  const onFloor = (i) => [0, 1, 2].every((corner) => place(i - (i % 3) + corner)[1] === 0);
  const edges = [...indices.keys()]
    .filter(onFloor)
    .map((i) => [place(i), place(i - (i % 3) + ((i + 1) % 3))])
    .filter((edge) => edge.every(onSeam))
    .map((edge) => edge.map(String));
  expect(edges.length).toBeGreaterThan(5);
  const count = (from, to) => edges.filter((edge) => edge[0] === from && edge[1] === to).length;
  return edges.filter(([from, to]) => count(from, to) !== count(to, from));
}

test.each([
  ['south', [0, 6]],
  ['east', [6, 0]],
  ['north', [0, -6]],
  ['west', [-6, 0]],
])('a wing turns to meet the %s socket, and the seam has no wall and no crack', (to, [x, z]) => {
  const before = [writePack(hall), writePack(cell)];
  const { level } = readPack(writePack(joinPacks(hall, [{ pack: cell, socket: 'north', to }])));
  expect(level.rooms.map((room) => room.name)).toEqual(['room', 'cell/room']);
  expect(level.rooms[1].min[0] + level.rooms[1].max[0]).toBeCloseTo(2 * x);
  expect(level.rooms[1].min[2] + level.rooms[1].max[2]).toBeCloseTo(2 * z);
  expect(level.portals).toMatchObject([{ name: to, rooms: [1, 0] }]);
  expect(level.sockets.map((socket) => socket.name)).toEqual(ALL.filter((side) => side !== to));
  expect([...listAt(level.sightlines, 0)]).toEqual([0, 1]);
  expect(openEdges(level)).toEqual([]);
  const wall = hall.level.sockets[0].collision[1] + cell.level.sockets[0].collision[1];
  expect(level.collision.length).toBe(hall.level.collision.length + cell.level.collision.length - wall * 9);
  expect([writePack(hall), writePack(cell)]).toEqual(before);
});

test('sockets a few millimetres apart in size still meet with no crack', async () => {
  const loose = await bakeTile('loose', ['north'], { width: 1.506 });
  expect(openEdges(joinPacks(hall, [{ pack: loose, socket: 'north', to: 'east' }]).level)).toEqual([]);
});

test('joining one wing at a time gives the level that joining all at once does', () => {
  const wings = [
    { pack: cross, socket: 'west', to: 'south' },
    { pack: cell, socket: 'north', to: 'cross/north' },
    { pack: cell, socket: 'north', to: 'west', name: 'second' },
  ];
  const atOnce = joinPacks(hall, wings).level;
  const inTurn = wings.reduce((base, wing) => joinPacks(base, [wing]), hall).level;
  for (const part of ['rooms', 'portals', 'sockets', 'collision', 'buckets', 'sightlines', 'probes']) {
    expect(JSON.stringify(inTurn[part])).toBe(JSON.stringify(atOnce[part]));
  }
  expect(openEdges(inTurn)).toEqual([]);
});

test('sockets that happen to meet open too, so wings can close a loop', () => {
  const { level } = joinPacks(hall, [
    { pack: cross, socket: 'west', to: 'east', name: 'a' },
    { pack: cross, socket: 'north', to: 'a/south', name: 'b' },
    { pack: cross, socket: 'north', to: 'south', name: 'c' },
  ]);
  expect(level.portals.map((portal) => portal.rooms.toSorted().join()).sort()).toEqual([
    '0,1',
    '0,3',
    '1,2',
    '2,3',
  ]);
  expect(openEdges(level)).toEqual([]);
});

test("each wing's names stay its own, and a pack placed twice brings its textures once", () => {
  const joined = joinPacks(hall, [
    { pack: cell, socket: 'north', to: 'east' },
    { pack: cell, socket: 'north', to: 'west', name: 'again' },
    { pack: { ...cross, about: { name: 'cell' } }, socket: 'north', to: 'south', name: 'other' },
  ]);
  expect(Object.fromEntries(joined.textures)).toEqual({
    wall: hall.textures.get('wall'),
    'cell/wall': cell.textures.get('wall'),
    'cell-2/wall': cross.textures.get('wall'),
  });
  const { vertices, indices, clusters, buckets, materials } = joined.level;
  const textureIn = (room) =>
    materials[vertices[indices[clusters[listAt(buckets, room)[0] * 9 + 6]] * 32 + 28]].texture;
  expect([0, 1, 2, 3].map(textureIn)).toEqual(['wall', 'cell/wall', 'cell/wall', 'cell-2/wall']);
});

test('entities and props move with their wing, and keep pointing at their own', () => {
  const model = { vertices: new Uint8Array(0), indices: new Uint32Array(0), materials: [] };
  const props = [{ model: 'urn', instances: Float32Array.of(0, 0, 2, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1) }];
  const furnished = {
    ...cell,
    level: { ...cell.level, props },
    models: new Map([['urn', model]]),
    entities: [
      entity('gate', { position: [0, 0, 2], model: 'urn', properties: { targetname: 't1' } }),
      entity('button', { properties: { target: 't1', killtarget: 'of-the-base' } }),
    ],
  };
  const { entities, level } = joinPacks(hall, [{ pack: furnished, socket: 'north', to: 'east' }]);
  expect(entities).toMatchObject([
    { name: 'cell/gate', position: [8, 0, 0], model: 'cell/urn', properties: { targetname: 'cell/t1' } },
    { properties: { target: 'cell/t1', killtarget: 'of-the-base' } },
  ]);
  // It faced its socket, and still does.
  expect(new Vector3(0, 0, -1).applyQuaternion(new Quaternion(...entities[0].rotation)).x).toBeCloseTo(-1);
  expect([level.props[0].model, level.props[0].instances[0]]).toEqual(['cell/urn', 8]);
});

test('joins that cannot work are refused with both names', async () => {
  const wide = await bakeTile('wide', ['north'], { width: 2 });
  const big = await bakeTile('big', ['north'], { half: 5 });
  const first = { pack: cell, socket: 'north', to: 'south' };
  const join = (wing) => () =>
    joinPacks(hall, [first, { socket: 'north', to: 'east', name: 'new', ...wing }]);
  expect(join({ pack: wide })).toThrow(
    /"north" \(2.00 × 2.25 m\) does not fit socket "east" \(1.50 × 2.25 m\) of hall/,
  );
  expect(join({ pack: cell, to: 'south' })).toThrow(/new: attaches at "south", which already joins cell/);
  expect(join({ pack: cell, to: 'eats' })).toThrow(/"eats".*Try "east"/);
  expect(join({ pack: cell, socket: 'up' })).toThrow(/has no socket "up"/);
  expect(join({ pack: cell, name: 'cell' })).toThrow(/"cell" is already joined/);
  const crowded = [
    { pack: big, socket: 'north', to: 'south' },
    { pack: big, socket: 'north', to: 'east', name: 'annex' },
  ];
  expect(() => joinPacks(hall, crowded)).toThrow(/annex: room "room" would cut into room "big\/room"/);
});

test('any order of mods gives a valid pack or a clear refusal', () => {
  const wing = (pack, name, to, needs = []) => ({
    ...pack,
    about: { name, needs, attach: { socket: 'north', to } },
  });
  const paint = (name, target) => ({ ...emptyPack(name), textures: new Map([[target, texture(8)]]) });
  const pool = [
    hall,
    cross,
    wing(cross, 'gallery', 'east'),
    wing(cell, 'rival', 'east'),
    wing(cell, 'closet', 'gallery/south', ['gallery']),
    wing(cell, 'porch', 'north', ['hall']),
    paint('repaint', 'wall'),
    paint('regild', 'gallery/wall'),
    { ...emptyPack('gate'), entities: [entity('gate', { portals: [1] })] },
    { ...emptyPack('bare'), about: { name: 'bare', removes: ['gate'] } },
  ];
  const outcomes = { valid: 0, refused: 0 };
  fc.assert(
    fc.property(
      fc.boolean(),
      fc.array(fc.constantFrom(...pool.keys()), { maxLength: 6 }),
      (baseFirst, order) => {
        const packs = [...(baseFirst ? [0] : []), ...order].map((i) => pool[i]);
        let merged;
        try {
          merged = mergePacks(packs);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).toMatch(/^\w+: .+\. [A-Z].+\.$/);
          outcomes.refused++;
          return;
        }
        const again = mergePacks([{ ...readPack(writePack(merged)), about: { name: 'again' } }]);
        expect(again.level.indices.length).toBe(merged.level.indices.length);
        outcomes.valid++;
      },
    ),
    { seed: 1, numRuns: 120 },
  );
  expect(Math.min(outcomes.valid, outcomes.refused)).toBeGreaterThan(25);
});
