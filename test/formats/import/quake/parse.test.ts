import { describe, expect, it } from 'vitest';
import { InputError } from '../../../../formats/pack/index.ts';
import { areaOf, box, entity, load, painted, ROOM_AREA, room, shell, start } from './maps.ts';

const sample = room(
  [box([0, 0, 0], [32, 32, 32], 'wall [ 1 0 0 8 ] [ 0 -1 -1 0.5 ] 0 0.5 -1')],
  entity('light', { origin: '0 0 100', light: 200 }) +
    entity('func_door', { message: 'Café', angle: -1 }, box([64, 0, 0], [72, 64, 96])),
);

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe('a map reads the same', () => {
  it.each([
    ['with CRLF', sample.replaceAll('\n', '\r\n')],
    ['with CR', sample.replaceAll('\n', '\r')],
    ['with a byte order mark', `\ufeff${sample}`],
    ['in UTF-16', utf16(sample)],
    ['in big-endian UTF-16', utf16(sample).swap16()],
    ['in Windows-1252', Buffer.from(sample, 'latin1')],
    ['with a DOS end mark', `${sample}\x1a`],
    ['with comments after each line', sample.replaceAll('\n', ' // a "note" { (\n')],
    ['with block and semicolon comments', sample.replaceAll('{\n', '{ /* "a" } */ ; b }\n')],
    ['with tabs', sample.replaceAll(' ', '\t').replace(/"[^"]*"/g, (value) => value.replaceAll('\t', ' '))],
    ['with no space inside brackets', sample.replace(/([([]) | ([)\]])/g, '$1$2').replaceAll(') (', ')(')],
    ['with quoted textures', sample.replaceAll(' wall ', ' "wall" ')],
    ['with textures in capitals', sample.replaceAll(' wall ', ' WALL ')],
    ['with unquoted keys', sample.replace(/^"(\w+)"/gm, '$1')],
    ['with single quotes', sample.replaceAll('"', "'")],
    ['with exponents and signs', sample.replaceAll(' 128 ', ' +1.28E2 ')],
    ["with Quake 2's flags", sample.replace(/^\(.*$/gm, '$& 134217728 0 0')],
    ["with Hexen 2's extra number", sample.replace(/^\(.*$/gm, '$& -1')],
    ['with class names in capitals', sample.replace('"classname" "light"', '"ClassName" "Light"')],
  ])('%s', async (_, variant) => {
    expect(await load(variant)).toEqual(await load(sample));
  });

  it('on one line', async () => {
    expect((await load(sample.replaceAll('\n', ' '))).surfaces).toEqual((await load(sample)).surfaces);
  });
});

it('keeps quotation marks, Windows folders, line breaks and comment marks in values', async () => {
  const keys = {
    origin: '0 0 8',
    a: 'say \\"hi\\" now',
    b: 'C:\\maps\\',
    c: 'one\ntwo',
    d: 'http://x; y',
    e: '',
  };
  const scene = await load(room([], entity('note', keys).replace('"e"', '"__proto__"')));
  expect(Object.entries(scene.entities.at(-1).properties).slice(1)).toEqual([
    ['a', 'say "hi" now'],
    ['b', 'C:\\maps\\'],
    ['c', 'one\ntwo'],
    ['d', 'http://x; y'],
    ['__proto__', ''],
  ]);
});

describe('a syntax error gives its line', () => {
  const lines = sample.split('\n');
  it.each([
    [5, lines[4].replace(')', ''), 'expected ")" after a point'],
    [5, lines[4].replace('128', 'NaN'), 'expected a number'],
    [5, lines[4].replace('128', '1e999'), 'too large'],
    [2, '"classname" "worldspawn', 'no closing quotation mark'],
    [2, '"classname"', 'the value of "classname" is missing'],
    [4, 'patchDef2 (', 'expected "{" after "patchDef2"'],
    [3, '/* {', 'never ends'],
    [1, 'solid', 'expected "{"'],
  ])('line %i as %s', async (line, text, problem) => {
    const error = await load(lines.with(line - 1, text).join('\n')).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(`game/maps/test.map: line ${line}: `);
    expect(error.message).toContain(problem);
  });

  it('names the brush that a cut file leaves open', async () => {
    await expect(load(lines.slice(0, 6).join('\n'))).rejects.toThrow(
      /line 6: .*starts on line 3.*end of the file/,
    );
  });

  it('refuses an empty file, and an origin that is not finite', async () => {
    await expect(load('// nothing')).rejects.toThrow('empty');
    await expect(load(room([], entity('light', { origin: '0 nan 0' })))).rejects.toThrow(
      /light \(entity 2, line \d+\) has the origin/,
    );
  });
});

it.each([
  ['flat', box([0, 0, 8], [32, 32, 8])],
  ['inside out', box([32, 32, 32], [0, 0, 0])],
  ['open', box([0, 0, 0], [32, 32, 32]).replace(/\(.*\n/, '')],
  ['empty', '{ }'],
])('skips a brush that is %s, and names it', async (_, brush) => {
  const scene = await load(room([brush]));
  expect(scene.warnings).toEqual([expect.stringContaining('brush 6 of entity 0 (line 51)')]);
  expect(areaOf(scene.surfaces)).toBe(ROOM_AREA);
});

it('takes a repeated plane once', async () => {
  const scene = await load(room([box([0, 0, 32], [32, 32, 64]).replace(/\(.*\n/, '$&$&')]));
  expect([scene.warnings, areaOf(scene.surfaces)]).toEqual([[], ROOM_AREA + 6 * 32 * 32]);
});

describe('layers', () => {
  const cube = (x, name) => box([x, 0, 32], [x + 16, 16, 48], name);
  const layer = (id, keys, ...brushes) =>
    entity('func_group', { _tb_type: '_tb_layer', _tb_id: id, ...keys }, ...brushes);
  const group = (id, keys, ...brushes) =>
    entity('func_group', { _tb_type: '_tb_group', _tb_id: id, ...keys }, ...brushes);
  const omit = { _tb_layer_omit_from_export: 1 };

  it('leaves out all that is in an omitted layer, however deep in groups', async () => {
    const entities = [
      entity('light', { origin: '0 0 64', _tb_group: 4 }),
      layer(1, omit, cube(0, 'gone')),
      layer(2, {}, cube(32, 'kept')),
      group(3, { _tb_layer: 1 }, cube(64, 'gone')),
      group(4, { _tb_group: 3 }, cube(96, 'gone')),
      group(5, { _tb_layer: 2 }, cube(-32, 'kept')),
      group(6, { _tb_group: 6 }, cube(-64, 'kept')),
      entity('func_door', { _tb_layer: 1 }, cube(-96, 'gone')),
    ];
    const scene = await load(room([], entities.join('')));
    expect(scene.images.map(({ name }) => name)).toEqual(['kept', 'wall']);
    expect(areaOf(painted(scene, 'kept'))).toBe(3 * 6 * 16 * 16);
    expect([scene.lights, scene.models]).toEqual([[], []]);
  });

  it("keeps the worldspawn's keys when the default layer is omitted", async () => {
    const scene = await load(
      entity('worldspawn', { ...omit, _minlight: 10 }, ...shell()) + start + layer(1, {}, cube(0, 'wall')),
    );
    expect([areaOf(scene.surfaces), scene.spawn, scene.lighting.minimum]).toEqual([
      6 * 16 * 16,
      undefined,
      [10, 10, 10],
    ]);
  });
});
