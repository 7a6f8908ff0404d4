import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { joinPacks, readPack, writePack } from '../../../formats/pack/index.ts';
import { bakeTile } from '../../formats/pack/tiles.ts';
import { box, ground, modelOf, packOf, playOn } from '../../support/play.ts';

const cube = modelOf(box([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]));
const DOWN = [0, -1, 0];

/** Ahead, in order: the player's own figure, a ghost, a switch, a crate, and a wall at z = −9. */
function gallery() {
  const game = playOn(packOf([...ground(), ...box([-5, 0, -10], [5, 3, -9])]));
  const [figure, ghost, lever, crate] = [{ solid: true }, {}, { use() {} }, { solid: true }].map(
    (kind, index) => game.addThing(cube, { position: [0, 1, -1 - 2 * index], ...kind }),
  );
  game.player.thing = figure;
  return { game, figure, ghost, lever, crate };
}

describe('a sweep', () => {
  const ends = [
    [0, 1, 0],
    [0, 1, -20],
  ];

  test('stops its shape at the first solid thing, and gives the middle of the shape', () => {
    const { game, crate } = gallery();
    const hit = game.sweep(...ends, { radius: 0.25 });
    expect(hit.thing).toBe(crate);
    expect([hit.distance, ...hit.point, ...hit.normal]).toEqual(
      [6.25, 0, 1, -6.25, 0, 0, 1].map((part) => expect.closeTo(part)),
    );
    expect(game.sweep([0, 1.7, 0], [0, 1.7, -8], { radius: 0.25, height: 0.3 })).toBeUndefined();
    expect(game.sweep([0, 1.7, 0], [0, 1.7, -8], { radius: 0.25 }).thing).toBe(crate);
  });

  test('meets what its filter says', () => {
    const { game, figure, ghost, lever } = gallery();
    expect(game.sweep(...ends, { only: () => true }).thing).toBe(figure);
    expect(game.sweep(...ends, { only: (thing) => thing === ghost }).thing).toBe(ghost);
    expect(game.sweep(...ends, { things: [] }).distance).toBeCloseTo(9);
    expect(game.sweep(...ends, { things: [], level: false })).toBeUndefined();
    expect(game.raycast(ends[0], [0, 0, -1]).thing).toBe(lever);
    expect(game.raycast(ends[0], [0, 0, -1], 20, 0, { only: (thing) => thing === ghost }).thing).toBe(ghost);
  });

  test('keeps its answer through later questions, and a filter may ask its own', () => {
    const { game, ghost } = gallery();
    const only = (thing) => thing === ghost && !!game.sweep(thing.position, [0, -5, 0], { radius: 0.1 });
    const first = game.sweep(...ends, { only });
    const second = game.sweep(...ends);
    expect([first.distance, second.distance]).toEqual([expect.closeTo(2.5), expect.closeTo(6.5)]);
    expect(game.sweep(...ends, { only }, second)).toBe(second);
    expect(second).toEqual(first);
  });

  test('finds a thing however it is turned and stretched', () => {
    const game = playOn(packOf([]));
    const rotation = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];
    game.addThing(cube, { position: [0, 2.9, -5], rotation, scale: [1, 0.1, 4], solid: true });
    expect(game.sweep([0, 0, 0], [0, 0, -9], { radius: 0.1, height: 2 }).distance).toBeCloseTo(4.85);
    expect(game.sweep([0, 0, 0], [0, 0, -9], { radius: 0.1, height: 1.7 })).toBeUndefined();
  });
});

test('an overlap lists the level and each thing that cuts the shape, with the way out', () => {
  const { game, crate, lever } = gallery();
  const hits = game.overlap([0, 0.9, -6.2], { radius: 0.8, height: 2, only: () => true });
  expect(hits.map(({ thing }) => thing)).toEqual([undefined, lever, crate]);
  expect([hits[0].distance, hits[0].normal[1]]).toEqual([expect.closeTo(0.1), 1]);
  expect(game.overlap([0, 1, -6.2], { radius: 0.4 }).map(({ thing }) => thing)).toEqual([crate]);
  expect(game.overlap([0, 1, -6], { radius: 0.4 })).toEqual([]);
});

test('a move can be tried by a character that is not in the game, through chosen things', () => {
  const { game } = gallery();
  const reached = [undefined, { things: [] }].map((filter) => {
    const trial = { ...game.player, position: [0, 0, 0], velocity: [0, 0, 0], walk: [0, 0, -5] };
    trial.thing = undefined;
    trial.position[2] = -4;
    for (let step = 0; step < 120; step++) game.moveCharacter(trial, filter);
    return trial.position[2];
  });
  expect(reached).toEqual([expect.closeTo(-6.2, 1), expect.closeTo(-8.7, 1)]);
});

describe("a hit names its material and its object, in the maker's words", () => {
  const names = (game, x, z = 0) => {
    const { material, object } = game.raycast([x, 2, z], DOWN);
    return [material, object];
  };
  const tile = (name, material) =>
    bakeTile(name, ['east', 'west'], {
      change(scene) {
        scene.materials[0].name = material;
        scene.materials.push({ name: 'Red Velvet', color: [1, 0, 0, 1], alpha: 'opaque' });
        const positions = Float32Array.from(box([-0.3, 0, -0.3], [0.3, 0.5, 0.3]));
        scene.models = [
          {
            name: 'stool',
            surfaces: [{ object: 'Stool', material: 1, positions, drawn: true, solid: true }],
          },
        ];
        const placement = { rotation: [0, 0, 0, 1], scale: [1, 1, 1], model: 0, solid: true };
        scene.props = [{ ...placement, position: [0, 0, 2] }];
        scene.entities = [
          { ...placement, position: [0, 0, -2], name: 'Seat', class: 'seat', properties: {} },
        ];
      },
    });
  const unnamed = (pack) => ({
    ...pack,
    level: { ...pack.level, surfaces: undefined, collisionSurfaces: undefined },
  });

  test('for the level, a prop and a thing, after a trip through a file', async () => {
    const game = playOn(readPack(writePack(await tile('hall', 'Oak Boards'))));
    expect([0, 2, -2].map((z) => names(game, 0, z))).toEqual([
      ['Oak Boards', 'room'],
      ['Red Velvet', 'Stool'],
      ['Red Velvet', 'Seat'],
    ]);
    expect(game.overlap([0, 0, 0], { radius: 0.2 })).toMatchObject([{ material: 'Oak Boards' }]);
  });

  test('in joined wings, whichever of them has the table', async () => {
    const [hall, wing] = [await tile('hall', 'Oak'), await tile('wing', 'Slate')];
    const floors = (base, pack) => {
      const game = playOn(readPack(writePack(joinPacks(base, [{ pack, socket: 'west', to: 'east' }]))));
      return [...names(game, 0), ...names(game, 6), ...names(game, 6, 2)];
    };
    expect(floors(hall, wing)).toEqual(['Oak', 'room', 'Slate', 'wing/room', 'Red Velvet', 'wing/Stool']);
    expect(floors(unnamed(hall), wing)).toEqual([
      'Oak',
      undefined,
      'Slate',
      'wing/room',
      'Red Velvet',
      'wing/Stool',
    ]);
    expect(floors(hall, unnamed(wing))).toEqual(['Oak', 'room', 'Slate', undefined, undefined, undefined]);
  });

  test('a version 1 pack gives the material that is drawn there', () => {
    const pack = readPack(readFileSync('test/promises/fixtures/1/level.roompack'));
    const game = playOn(pack);
    const materials = [0, 0.2].map((radius) => game.raycast(pack.level.spawn, DOWN, 5, radius).material);
    expect(pack.level.materials.map(({ name }) => name)).toContain(materials[0]);
    expect(materials[1]).toBe(materials[0]);
  });
});
