import { expect, it } from 'vitest';
import { bake, box, image, lamp, material, placed } from './scenes.ts';

/** Two sealed rooms, with a lamp in the western one. */
const surfaces = [box([-9, 0, -3], [-1, 3, 3], -1), box([1, 0, -3], [9, 3, 3], -1)];
const lights = [lamp([-5, 2.5, 0])];

async function warningsFrom(position, yaw, more = {}, settings = { ambient: 0 }) {
  const { summary } = await bake({ surfaces, lights, spawn: { position, yaw }, ...more }, settings);
  return summary.warnings.filter((warning) => warning.includes('all black'));
}

it('says nothing of a spawn that sees something', async () => {
  expect(await warningsFrom([-5, 0, 0], 90)).toEqual([]);
  expect(await warningsFrom([5, 0, 0], 90, {}, { ambient: 0.3 })).toEqual([]);
});

it('warns of a spawn in the dark, though a lit room lies behind the wall', async () => {
  expect(await warningsFrom([5, 0, 0], 90)).toEqual([
    expect.stringMatching(/\(5, 1\.5, 0\).*Put a light near it/),
  ]);
});

it('takes the texture into account', async () => {
  const soot = { images: [image('soot', 4, 4, () => [1, 1, 1, 255])], materials: [material({ image: 0 })] };
  expect(await warningsFrom([-5, 0, 0], 90, soot)).toHaveLength(1);
});

it('warns of a spawn that faces away from the level, unless it faces a prop', async () => {
  expect(await warningsFrom([30, 0, 0], -90)).toEqual([
    expect.stringMatching(/Move the spawn into the level/),
  ]);
  const models = [{ name: 'crate', surfaces: [box([0, 0, 0], [1, 1, 1])] }];
  const props = [placed([36, 1, 0], { model: 0, solid: false })];
  expect(await warningsFrom([30, 0, 0], -90, { models, props })).toEqual([]);
});
