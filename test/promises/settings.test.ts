/** Version 2 of the bake settings changed how a map's models are turned. Each version keeps its own turn. */
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { placePoint } from '../../formats/geometry/transform.ts';
import { memoryFiles } from '../../formats/import/files.ts';
import { importLevel } from '../../formats/import/level.ts';
import { writeRooms } from '../../formats/import/write-rooms.ts';

const read = (name: string) => readFileSync(new URL(`fixtures/2/turn/${name}`, import.meta.url), 'utf8');

/** Where the arrow's tip, 2 m along its own +Z, lies from its base; and the warnings about versions. */
async function tipWith(settings: string | undefined, keys = '') {
  const files = memoryFiles({
    'prop.map': read('prop.map').replace('"model"', `${keys}\n"model"`),
    'arrow.obj': read('arrow.obj'),
    ...(settings !== undefined && { 'prop.bake.json': settings }),
  });
  const { props, warnings } = (await importLevel('prop.map', files)).scene;
  const tip = placePoint({ ...props[0], position: [0, 0, 0] }, [0, 0, 2]).map((part) => Math.round(part) + 0);
  return [tip, warnings.filter((warning) => warning.includes('"version": 2')).length];
}

it.each([
  ['version 2', read('prop.bake.json'), [2, 0, 0], 0],
  ['no settings file', undefined, [2, 0, 0], 0],
  ['version 1', '{ "version": 1 }', [0, 0, 2], 0],
  ['no version', '{ "bounce": 1 }', [0, 0, 2], 1],
])('with %s', async (_, settings, tip, warnings) => {
  expect(await tipWith(settings)).toEqual([tip, warnings]);
});

it('turns and scales along the axes of the map', async () => {
  expect(await tipWith(undefined, '"angle" "90"\n"scale" "3 1 1"')).toEqual([[0, 0, -6], 0]);
  expect(await tipWith(undefined, '"angles" "90 0 0"')).toEqual([[0, -2, 0], 0]);
});

it.each([undefined, '// mine', '{}'])('keeps the turn when rooms are written into %j', async (old) => {
  const written = writeRooms('prop.map', old, { rooms: [], portals: [] });
  expect((await tipWith(written))[0]).toEqual((await tipWith(old))[0]);
});
