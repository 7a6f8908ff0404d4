import { describe, expect, it } from 'vitest';
import { ENFILADE_CLASSES } from '../../../../formats/import/quake/trenchbroom/classes.ts';
import { trenchBroomFiles } from '../../../../formats/import/quake/trenchbroom/folder.ts';
import { areaOf, box, entity, load, ROOM_AREA, room } from './maps.ts';

const textOf = (files, path) => new TextDecoder().decode(files.get(path));

/** The part of the FGD grammar that we write. */
const [WORD, TEXT] = ['[A-Za-z_][\\w.-]*', '"[^"\\n\\\\]*"'];
const VALUE = `(?:-?\\d+|${TEXT})`;
const LIST = ` =\\s+\\[(?:\\s+${VALUE} : ${TEXT}(?: : 0)?)+\\s+\\]`;
const KEY = `${WORD}\\(\\w+\\)(?: : ${TEXT}(?: : ${VALUE})?)?(?:${LIST})?`;
const CLASS = new RegExp(
  `@(?:Point|Solid)Class(?: \\w+\\([^()]+\\))* = ${WORD} : ${TEXT}\\s+\\[(?:\\s+${KEY})*\\s+\\]`,
  'g',
);

describe('the TrenchBroom folder', () => {
  const files = trenchBroomFiles();

  // After a change, write them again with `vitest run -u`.
  it.each(['GameConfig.cfg', 'Enfilade.fgd'])('has the %s that the repository shows', async (path) => {
    await expect(textOf(files, path)).toMatchFileSnapshot(
      `../../../../formats/import/quake/trenchbroom/${path}`,
    );
  });

  it('is of version 9, with materials, and names only files that it has', () => {
    const { version, materials, icon, entities, tags } = JSON.parse(textOf(files, 'GameConfig.cfg'));
    expect([version, materials.root]).toEqual([9, 'textures']);
    const named = [
      icon,
      ...entities.definitions,
      ...tags.brush.map(({ material }) => `textures/${material}.png`),
    ];
    expect(named.filter((path) => !files.has(path))).toEqual([]);
  });

  it("adds a game's own entities and keys, whatever their text", () => {
    const classes = [
      {
        name: 'nine_lives',
        kind: 'point',
        description: 'A "cat"\n]\\',
        keys: [{ name: 'a b(' }, { name: 'a', default: 'x"y' }],
      },
      { name: '9 lives"', kind: 'point' },
      { name: 'func_door', kind: 'brush', keys: [{ name: 'key' }, { name: 'lip' }] },
    ];
    const fgd = textOf(trenchBroomFiles({ classes }), 'Enfilade.fgd');
    expect([fgd.match(CLASS).length, fgd.replace(CLASS, '').trim()]).toEqual([
      ENFILADE_CLASSES.length + 1,
      '',
    ]);
    expect(
      fgd
        .match(CLASS)
        .find((text) => text.includes('= func_door '))
        .match(/\b(lip|key)\(/g),
    ).toEqual(['lip(', 'key(']);
  });

  it('has tool textures that are never drawn', async () => {
    const names = [...files.keys()].flatMap((path) => /^textures\/(.*)\.png/.exec(path)?.[1] ?? []);
    const scene = await load(
      room(names.map((name, index) => box([index * 20, 0, 0], [index * 20 + 8, 8, 8], name))),
    );
    expect([names.length, scene.warnings, areaOf(scene.surfaces.filter(({ drawn }) => drawn))]).toEqual([
      4,
      [],
      ROOM_AREA,
    ]);
  });

  it('offers only classes that import without a warning, with their defaults', async () => {
    const made = ENFILADE_CLASSES.slice(1).map(({ name, kind, keys }) => {
      const defaults = Object.fromEntries(
        keys.filter((key) => key.default !== undefined).map((key) => [key.name, key.default]),
      );
      const link = {
        func_prop: { name: 'p' },
        misc_prop: { model: 'p' },
        func_mirror: { angle: 0 },
        func_warp: { name: 'a', to: 'b', angle: 0 },
      }[name];
      return kind === 'point'
        ? entity(name, { ...defaults, ...link, origin: '-64 0 32' })
        : entity(name, { ...defaults, ...link }, box([0, 0, 0], [8, 32, 64]));
    });
    const { warnings, rooms, portals, sockets, props, lights } = await load(room([], made.join('')));
    expect([warnings, rooms, portals, sockets, props, lights].map(({ length }) => length)).toEqual([
      0, 1, 1, 1, 2, 1,
    ]);
  });
});
