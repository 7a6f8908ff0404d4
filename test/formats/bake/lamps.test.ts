import { describe, expect, it } from 'vitest';
import { joinPacks, readPack, writePack } from '../../../formats/pack/index.ts';
import { withLamps } from '../../support/lamps.ts';
import { bakeTile } from '../pack/tiles.ts';
import { bake, box, colorAt, greenAt, image, lamp, material, placed, sheet, trianglesOf } from './scenes.ts';

const room = box([-2, 0, -2], [2, 2.5, 2], -1);
const post = box([0.5, 0, 0.5], [1, 1.5, 1]);
const crate = { name: 'crate', surfaces: [box([-0.2, 0, -0.2], [0.2, 0.4, 0.2])] };
const door = { name: 'door', surfaces: [box([-0.4, 0, -0.03], [0.4, 2, 0.03])] };
const parts = {
  surfaces: [room, post],
  rooms: [{ name: 'all', min: [-2, 0, -2], max: [2, 2.5, 2] }],
  images: [image('white', 4, 4, () => [200, 200, 200, 255])],
  materials: [material({ color: [1, 1, 1, 1], image: 0 })],
  models: [crate, door],
  props: [placed([-1, 0, 1], { model: 0, solid: false })],
  entities: [placed([-1, 0, -1], { name: 'door', class: 'door', properties: {}, model: 1 })],
};
const PLACES = [
  [-1, 2, -1.5],
  [1.5, 2, -1],
  [-1.5, 1, 1.5],
  [1.5, 0.5, 1.6],
  [0, 2.2, 0],
];
const COLORS = [
  [1, 0.5, 0.2],
  [0.3, 0.5, 1],
  [1, 1, 1],
  [0.2, 1, 0.3],
  [1, 1, 0.8],
];
const bytesOf = (words) => [...words].flatMap((word) => [word & 255, (word >> 8) & 255, (word >> 16) & 255]);

/** Every number that light decides: of the level, the door, the probes and the props. */
function lightOf({ level, pack }, levels = []) {
  const [own, model] = [level, pack.models.get('door')].map((geometry) => withLamps(geometry, levels));
  const colorsOf = (geometry) =>
    trianglesOf(geometry).flatMap((corners) => corners.flatMap(({ front }) => front));
  return {
    level: colorsOf(own),
    door: colorsOf(model),
    probes: bytesOf(own.probeSides),
    props: own.propLights.flat(),
  };
}

/** Two of the console's 31 steps, on a white texel. */
const TWO_STEPS = 8;

function expectAlike(got, wanted, most) {
  for (const [kind, numbers] of Object.entries(wanted)) {
    expect(got[kind], kind).toHaveLength(numbers.length);
    const gaps = numbers.map((value, at) => Math.abs(value - got[kind][at]));
    expect(gaps.filter((gap) => gap > most).length / gaps.length, kind).toBeLessThanOrEqual(0.02);
  }
}

describe.each([
  ['physical', { exposure: 0.02 }, { intensity: 100 }],
  [
    'quake',
    { exposure: 2.5, bounce: 1 },
    { intensity: 150, quake: { delay: 0, wait: 1, unitsPerMetre: 32 } },
  ],
])('%s lamps', (model, exposure, kind) => {
  const settings = { ...exposure, subdivision: 0.5, lightDetail: 0.5 };
  const light = (index, more) => lamp(PLACES[index], { ...kind, color: COLORS[index], ...more });
  const steady = light(4, { intensity: kind.intensity * (model === 'quake' ? 0.6 : 0.1) });
  const baked = (lights, lamps = []) =>
    bake({ ...parts, lighting: { model }, lights: [steady, ...lights], lamps }, settings);

  it('at 0 match a bake without the light, and at 1 a bake with an ordinary one', async () => {
    const switched = await baked([light(0, { lamp: 0 })], [{ name: 'a' }]);
    const [without, ordinary] = [lightOf(await baked([])), lightOf(await baked([light(0)]))];
    expectAlike(lightOf(switched, [0]), without, 1);
    expectAlike(lightOf(switched, [1]), ordinary, 1);
    for (const kind of Object.keys(ordinary))
      expect(Math.max(...ordinary[kind].map((value, at) => value - without[kind][at])), kind).toBeGreaterThan(
        20,
      );
  });

  it('mix four on a vertex, in any state', async () => {
    const four = [0, 1, 2, 3];
    const switched = await baked(
      four.map((index) => light(index, { lamp: index })),
      four.map((index) => ({ name: `${index}` })),
    );
    expect(switched.summary.warnings).toEqual([]);
    for (const levels of [
      [0, 0, 0, 0],
      [1, 1, 1, 1],
      [0, 1, 1, 1],
      [1, 0, 0, 0],
      [0.5, 0, 1, 0],
    ]) {
      const lights = four.map((index) =>
        light(index, { color: COLORS[index].map((value) => value * levels[index]) }),
      );
      // The curve between off and on is a fit, which is least close right beside a bright lamp.
      const most = levels.every(Number.isInteger) ? TWO_STEPS : 2 * TWO_STEPS;
      expectAlike(lightOf(switched, levels), lightOf(await baked(lights)), most);
    }
  });
});

it('keeps the four strongest lamps on a vertex, with all the light, and says so', async () => {
  const lights = PLACES.map((place, index) => lamp(place, { lamp: index }));
  const lamps = PLACES.map((_, index) => ({ name: `lamp ${index}` }));
  const settings = { exposure: 0.01, ambient: 0 };
  const crowded = await bake({ ...parts, lights, lamps }, settings);
  expect(crowded.summary.warnings).toEqual([
    expect.stringMatching(/^more than 4 lamps shine on \d+ vertices, such as "lamp \d"/),
  ]);
  const ordinary = await bake({ ...parts, lights: PLACES.map((place) => lamp(place)) }, settings);
  expectAlike(lightOf(crowded, [1, 1, 1, 1, 1]), lightOf(ordinary), 3);
  expect(Math.max(...lightOf(crowded, [0, 0, 0, 0, 0]).level)).toBe(0);
});

it('holds 80 lamps, each of which lights its own place', async () => {
  const places = Array.from({ length: 80 }, (_, index) => [
    (index % 10) * 4,
    0.8,
    Math.floor(index / 10) * 4,
  ]);
  const { level, summary } = await bake(
    {
      surfaces: [sheet([-2, 0, -2], [38, 0, 30])],
      lights: places.map((place, index) => lamp(place, { lamp: index, range: 2 })),
      lamps: places.map((_, index) => ({ name: `${index}` })),
    },
    { ambient: 0, bounce: 0, lightDetail: 2 },
  );
  expect(summary.warnings).toEqual([]);
  const dimmed = withLamps(
    level,
    places.map((_, index) => Number(index !== 77)),
  );
  expect(greenAt(dimmed, places[77].with(1, 0))).toBe(0);
  expect(greenAt(dimmed, places[78].with(1, 0))).toBeGreaterThan(60);
});

it('writes the colors of the start, so that a lamp that starts off is dark to any reader', async () => {
  const lights = [lamp(PLACES[4], { lamp: 0 })];
  const { level } = await bake({ ...parts, lights, lamps: [{ name: 'a', brightness: 0 }] }, { ambient: 0 });
  expect(greenAt(level, [0, 0, 0])).toBe(0);
  expect(greenAt(withLamps(level, [1]), [0, 0, 0])).toBeGreaterThan(60);
});

it('dims a glowing surface, and the light that it gives', async () => {
  const panel = sheet([-1, 2.4, -1], [1, 2.4, 1], -1, { material: 1 });
  const materials = [material(), material({ color: [0, 0, 0, 1], emissive: [1, 1, 1], lamp: 0 })];
  const lights = [lamp([0, 9, 0])];
  const { level } = await bake(
    { surfaces: [room, panel], materials, lights, lamps: [{ name: 'a' }] },
    { ambient: 0 },
  );
  const seen = (brightness) => {
    const lit = withLamps(level, [brightness]);
    return [greenAt(lit, [0, 2.4, 0], [0, -1, 0]), greenAt(lit, [0, 0, 0])];
  };
  expect(seen(0)).toEqual([0, 0]);
  expect(seen(1)[0]).toBe(255);
  expect(seen(1)[1]).toBeGreaterThan(40);
});

it('gives a level with no lamps no table for them', async () => {
  const { level, pack } = await bake({ ...parts, lights: [lamp(PLACES[0])] });
  expect(
    [...Object.keys(level), ...Object.keys(pack.models.get('door'))].filter((key) => /lamp/i.test(key)),
  ).toEqual([]);
});

describe('a wing', () => {
  /** Its lamp is in the corner toward +X, +Z. */
  const withLamp = (scene) => {
    scene.lights = [lamp([2, 1.5, 2], { lamp: 0 })];
    scene.lamps = [{ name: 'bulb', pattern: 'ma' }];
    scene.models = [crate, door];
    scene.props = parts.props;
    scene.entities = [
      ...parts.entities,
      placed([0, 0, 0], { name: 'switch', class: 'switch', properties: { lamp: 'bulb' } }),
    ];
  };
  const asVersion1 = ({ level: { probeSides, ...level }, ...pack }) => ({ ...pack, level });

  it('brings lamps of its own to each place, whose doors, props and probes follow them', async () => {
    const hall = await bakeTile('hall', ['east', 'south'], { change: withLamp });
    const cell = await bakeTile('cell', ['north'], { change: withLamp });
    const wings = ['south', 'east'].map((to) => ({ pack: cell, socket: 'north', to, name: to }));
    const joined = readPack(writePack(joinPacks(hall, wings)));
    const { level, entities, models } = joined;
    const names = level.lamps.map(({ name }) => name);
    expect(new Set(names).size).toBe(3);
    expect(entities.flatMap(({ properties }) => properties.lamp ?? [])).toEqual(names);

    const lit = withLamps(level, [0, 0, 1]);
    const brightest = (list) => list.indexOf(Math.max(...list));
    expect(
      brightest(
        [
          [0, 0, 0],
          [0, 0, 6],
          [6, 0, 0],
        ].map((point) => greenAt(lit, point)),
      ),
    ).toBe(2);
    const doors = entities
      .filter((entity) => entity.model)
      .map(({ model }) => withLamps(models.get(model), [0, 0, 1]));
    expect(brightest(doors.map((model) => colorAt(model, [0, 1, 0.03], [0, 0, 1])[1]))).toBe(2);
    expect(brightest(lit.propLights.map(([red]) => red))).toBe(2);

    // The east wing has made a quarter turn, which takes its lamp to (8, −2).
    const probes = Array.from(
      { length: level.probeOffsets[3] - level.probeOffsets[2] },
      (_, at) => level.probeOffsets[2] + at,
    );
    const middle = probes.find(
      (probe) => level.probes[probe * 4] === 6 * 512 && level.probes[probe * 4 + 2] === 0,
    );
    for (const sides of [lit.probeSides, level.probeSides]) {
      const [east, west, , , south, north] = sides.subarray(middle * 6).map((color) => color & 255);
      expect(east).toBeGreaterThan(west * 1.3);
      expect(north).toBeGreaterThan(south * 1.3);
    }
  });

  it('joins a level from before lamps and probes with sides, either way round', async () => {
    const old = asVersion1(await bakeTile('old', ['north', 'south']));
    const lit = await bakeTile('lit', ['north', 'south'], { change: withLamp });
    for (const [base, pack] of [
      [old, lit],
      [lit, old],
    ]) {
      const { level } = readPack(writePack(joinPacks(base, [{ pack, socket: 'north', to: 'south' }])));
      const [atOld, atLit] =
        base === old
          ? [
              [0, 0, 0],
              [0, 0, 6],
            ]
          : [
              [0, 0, 6],
              [0, 0, 0],
            ];
      const dark = withLamps(level, [0]);
      expect(greenAt(dark, atOld)).toBe(greenAt(old.level, [0, 0, 0]));
      expect(greenAt(dark, atLit)).toBeLessThan(greenAt(level, atLit) / 2);
      const first = level.probeOffsets[base === old ? 0 : 1];
      expect(dark.probeSides[first * 6 + 2] & 255).toBe(Math.round((old.level.probes[3] & 255) * 1.24));
    }
  });
});
