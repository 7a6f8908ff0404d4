import { describe, expect, test } from 'vitest';
import { emptyPack } from '../../../formats/pack/empty.ts';
import { planDrop } from '../../../games/viewer/drop-plan.ts';

/** Each file's content is the word for when it came. */
const filesOf = (paths, when) => new Map(paths.map((path) => [path, when]));
const source = (level, ...others) => ({ level, files: filesOf([level, ...others], 'old'), wants: '' });
const plan = (opened, paths, more = {}) =>
  planDrop(opened, { name: paths[0], files: filesOf(paths, 'new'), packs: [], ...more });
const baking = ({ kind, source }) => [kind, source?.level, Object.fromEntries(source?.files ?? [])];
const pack = (name, parts = {}, about = {}) => ({
  name,
  pack: { ...emptyPack(name), ...parts, about: { name, ...about } },
});

const game = { name: 'manor', sockets: ['west', 'garden'] };
const withMap = { game: { name: 'a', sockets: ['west'] }, baked: source('a.map', 'wall.png') };

describe('a level', () => {
  test('dropped again keeps its files, wherever in its folder it lay', () => {
    const opened = { game, baked: source('mine/maps/a.map', 'mine/textures/wall.png') };
    for (const path of ['A.map', 'mine/maps/a.map']) {
      expect(baking(plan(opened, [path]))).toEqual([
        'bake',
        'mine/maps/a.map',
        { 'mine/maps/a.map': 'new', 'mine/textures/wall.png': 'old' },
      ]);
    }
  });

  test('of another name, or from another folder, starts with its own files', () => {
    for (const path of ['b.map', 'other/a.map'])
      expect(baking(plan(withMap, [path]))).toEqual(['bake', path, { [path]: 'new' }]);
  });

  test('does without the old settings if it turns out to be another of the same name', () => {
    const opened = { game, baked: source('level.glb', 'level.bake.json', 'wall.png') };
    expect([...plan(opened, ['level.glb']).ifAnother.files.keys()]).toEqual(['level.glb', 'wall.png']);
    expect(plan(opened, ['level.glb', 'level.bake.json']).ifAnother).toBeUndefined();
  });

  test('takes the files that came before it', () => {
    const { keep } = plan({}, ['wall.png']);
    expect(baking(plan({ waiting: { files: keep, wants: '' } }, ['a.map']))).toEqual([
      'bake',
      'a.map',
      { 'wall.png': 'new', 'a.map': 'new' },
    ]);
  });

  test('that the open level lacks as a model joins that level', () => {
    const baked = { ...withMap.baked, wants: 'The model "props/Barrel.glb" is missing.' };
    expect(plan({ ...withMap, baked }, ['barrel.glb']).source.level).toBe('a.map');
  });

  test('among others is asked about', () => {
    expect(
      plan({}, ['b.map', 'a.glb', 'x.png']).choices.map(([label, each]) => [label, each.source.files.size]),
    ).toEqual([
      ['a.glb', 3],
      ['b.map', 3],
    ]);
  });
});

describe('side files', () => {
  test('join the level on show, each in place of its namesake', () => {
    const opened = { game, baked: source('mine/a.map', 'mine/textures/wall.png') };
    expect(baking(plan(opened, ['Wall.png', 'floor.png']))[2]).toEqual({
      'mine/a.map': 'old',
      'mine/textures/wall.png': 'new',
      'mine/floor.png': 'new',
    });
  });

  test('go to a level that failed only if it names them, or nothing is open', () => {
    const waiting = { ...source('b.gltf'), wants: '"b.bin" is missing\n"uri": "old%20brick.png' };
    const levelFor = (opened, path) => plan({ ...opened, waiting }, [path]).source?.level;
    expect([levelFor(withMap, 'b.bin'), levelFor({ game }, 'old brick.png'), levelFor({}, 'x.png')]).toEqual(
      Array(3).fill('b.gltf'),
    );
    expect([levelFor(withMap, 'floor.png'), plan({ game, waiting }, ['floor.png']).kind]).toEqual([
      'a.map',
      'edit',
    ]);
  });

  test('are edits to an open pack, or to a mod that is being made', () => {
    for (const opened of [{ game }, { ...withMap, modMaps: [] }])
      expect(plan(opened, ['wall.png'])).toMatchObject({ kind: 'edit', afresh: false });
  });
});

test.each([
  [['house.blend'], /^house.blend: .*Export > glTF/],
  [['a.png', 'house.blend'], /^house.blend: .*Export > glTF/],
  [['house.FBX'], /^house.FBX: .*Import it in Blender/],
  [['notes.txt'], /^notes.txt: is no level or pack/],
])('%j is refused, whatever is open', (paths, message) => {
  for (const opened of [{}, { game }, withMap]) {
    expect(plan(opened, paths)).toEqual({
      kind: 'refuse',
      error: expect.objectContaining({ message: expect.stringMatching(message) }),
    });
  }
});

describe('a map with a socket', () => {
  const dropMap = (opened, path, heading) => plan(opened, [path], { map: { attaches: false, ...heading } });

  test("is a wing if that has the name of one of the game's", () => {
    expect(dropMap({ game }, 'annex.map', { sockets: ['west'] })).toMatchObject({
      kind: 'edit',
      afresh: false,
    });
    expect(dropMap(withMap, 'annex.map', { sockets: ['west'], game: 'a' }).kind).toBe('edit');
  });

  test("is a level if it is the game's own source, or only shares a socket's name with a dropped level", () => {
    expect(dropMap({ game }, 'Manor.map', { sockets: ['west'] }).kind).toBe('bake');
    expect(dropMap(withMap, 'tile.map', { sockets: ['west'], game: 'Enfilade' }).kind).toBe('bake');
  });

  test('is otherwise asked about', async () => {
    const { choices } = dropMap({ game }, 'tower.map', { sockets: ['entrance'] });
    expect(choices.map(([, { kind }]) => kind)).toEqual(['edit', 'edit', 'bake']);
    const settings = JSON.parse(await choices[1][1].files.get('tower.bake.json').text());
    expect(settings.about.attach).toEqual({ socket: 'entrance', to: 'garden' });
  });
});

test("a pack.json is an edit: a folder's starts the mod afresh. With nothing open it is a pack", () => {
  expect(plan({ game }, ['pack.json'])).toMatchObject({ kind: 'edit', afresh: false });
  expect(plan({ game }, ['m/pack.json', 'm/maps/a.map'])).toMatchObject({ kind: 'edit', afresh: true });
  expect(plan({}, ['m/pack.json', 'm/maps/a.map']).kind).toBe('unpacked');
});

test('two packs with levels are asked about, and each comes after what it needs and before its mods', () => {
  const packs = [
    pack('mod'),
    pack('a', { level: {} }, { needs: ['cast'] }),
    pack('b', { level: {} }),
    pack('cast'),
  ];
  const { choices } = plan({}, ['any.roompack'], { packs });
  expect(choices.map(([label, each]) => `${label}: ${each.packs.map(({ name }) => name)}`)).toEqual([
    'a: cast,a,mod',
    'b: b,mod,cast',
  ]);
});
