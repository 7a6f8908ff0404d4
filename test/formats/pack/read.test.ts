import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, Zip, ZipDeflate, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { InputError, readPack, writePack } from '../../../formats/pack/index.ts';
import { decodeNormal, encodeNormal } from '../../../formats/pack/layout.ts';
import { packName } from '../../../formats/pack/names.ts';
import { textureFromRgba, textureToRgba } from '../../../formats/pack/rgba.ts';
import { readTim } from '../../../formats/pack/tim.ts';
import { hasShared, shared } from '../../support/shared.ts';
import { samplePack, texture } from './sample.ts';

const bytes = writePack(samplePack());

function edited(change) {
  const files = unzipSync(bytes);
  const json = JSON.parse(strFromU8(files['pack.json']));
  const words = (path) => new Int32Array(files[path].buffer);
  const before = files['pack.json'];
  change({ files, json, words });
  if (files['pack.json'] === before) files['pack.json'] = strToU8(JSON.stringify(json));
  return zipSync(files);
}

test('a pack reads back as it was written, and writes to the same bytes', () => {
  expect(readPack(bytes)).toEqual(samplePack());
  expect(writePack(readPack(bytes))).toEqual(bytes);
});

test('stored tables load from any alignment', () => {
  const stored = zipSync(unzipSync(bytes), { level: 0 });
  for (let shift = 0; shift < 4; shift++) {
    const padded = new Uint8Array(stored.length + shift);
    padded.set(stored, shift);
    expect(readPack(padded.subarray(shift))).toEqual(samplePack());
  }
});

test('files and keys from the future are skipped', () => {
  const future = edited(({ files, json }) => {
    files['weather/rain.bin'] = Uint8Array.of(1);
    json.weather = json.level.rooms[0].echo = 2;
  });
  expect(readPack(future)).toEqual(samplePack());
});

test('a pack as an archiver and Notepad leave it reads the same', () => {
  const files = unzipSync(bytes);
  const text = `\ufeff${strFromU8(files['pack.json']).replaceAll('\n', '\r\n')}`;
  for (const encoding of ['utf8', 'utf16le']) {
    files['pack.json'] = Buffer.from(text, encoding);
    const messy = Object.entries(files).flatMap(([path, content]) => [
      [`My Mod\\${path.toUpperCase().replaceAll('/', '\\')}`, content],
      [`__MACOSX/My Mod/${path}`, Uint8Array.of(0)],
    ]);
    messy.push(['My Mod/textures/._moss.tim', Uint8Array.of(0)], ['My Mod/.DS_Store', Uint8Array.of(0)]);
    expect(readPack(zipSync(Object.fromEntries(messy)))).toEqual(samplePack());
  }
});

const withDirectory = (change) => {
  const copy = Buffer.from(bytes);
  change(copy, copy.indexOf('PK\x01\x02', 0, 'latin1'));
  return copy;
};

test('names with accents read the same from Windows, from macOS and with the UTF-8 flag', () => {
  const tim = unzipSync(bytes)['textures/moss.tim'];
  for (const name of [Buffer.from('caf\x82', 'latin1'), Buffer.from('café'.normalize('NFD'))]) {
    // An ASCII name of the same length leaves the flag clear, as both systems do.
    const standIn = 'Z'.repeat(name.length);
    const zip = Buffer.from(
      edited(({ files }) => Object.assign(files, { [`textures/${standIn}.tim`]: tim })),
    );
    for (let at = zip.indexOf(standIn); at >= 0; at = zip.indexOf(standIn)) name.copy(zip, at);
    expect([...readPack(zip).textures.keys()]).toContain('café');
  }
});

test('a name whose accent macOS has split off is the name that a mod types', () => {
  const split = edited(({ json }) => Object.assign(json.about, { name: 'cafe\u0301' }));
  expect(readPack(split).about.name).toBe('caf\u00e9');
});

test('a zip written as a stream, with sizes after the data and a comment, reads the same', () => {
  const parts = [];
  const zip = new Zip((_, part) => parts.push(part));
  for (const [path, content] of Object.entries({ 'level/': new Uint8Array(), ...unzipSync(bytes) })) {
    const entry = new ZipDeflate(path);
    zip.add(entry);
    entry.push(content, true);
  }
  zip.end();
  const streamed = Buffer.concat([...parts, Buffer.from('hello')]);
  streamed.writeUInt16LE(5, streamed.length - 7);
  expect(readPack(new Uint8Array(streamed))).toEqual(samplePack());
});

test('a name of any length leaves the file and the remedy in view', () => {
  const broken = edited(({ json }) =>
    Object.assign(json.level.portals[0], { name: 'x'.repeat(1e5), rooms: [0, 0] }),
  );
  expect(() => readPack(broken, 'a.roompack')).toThrow(/^a\.roompack: .{1,900}Bake the pack again\.$/);
});

test.each([
  [/bad zip directory/, withDirectory((copy) => copy.writeUInt32LE(0xffffffff, copy.length - 6))],
  [/damaged/, withDirectory((copy, at) => copy.writeUInt32LE(0xffffffff, at + 42))],
  [/is empty/, new Uint8Array(0)],
  [/Git LFS pointer/, strToU8('version https://git-lfs.github.com/spec/v1\n')],
  [/web page/, strToU8('<!doctype html><h1>404')],
  [/cut off/, bytes.subarray(0, bytes.length >> 1)],
  [/damaged.*pack\.json/, bytes.map((byte, i) => (i === 100 ? byte ^ 4 : byte))],
  [/password/, withDirectory((copy, at) => copy.writeUInt16LE(1, at + 8))],
  [/more than 1024 MB/, withDirectory((copy, at) => copy.writeUInt32LE(2 ** 31, at + 24))],
  [/no pack\.json/, zipSync({ 'readme.txt': strToU8('hello') })],
  [/not valid JSON/, edited(({ files }) => Object.assign(files, { 'pack.json': strToU8('{"version": 1,') }))],
  [
    /not valid JSON.*utf-8/,
    edited(({ files }) => Object.assign(files, { 'pack.json': Buffer.from('{"a": "Zoé"}', 'latin1') })),
  ],
  [/version 3 pack.*Update/, edited(({ json }) => Object.assign(json, { version: 3 }))],
  [/the version in pack\.json/, edited(({ json }) => Object.assign(json, { version: 1.5 }))],
  [/level\.rooms\.0\.min\.1 is null/, edited(({ json }) => json.level.rooms[0].min.fill(null, 1))],
  [/room of portal "arch"/, edited(({ json }) => json.level.portals[0].rooms.fill(2, 1))],
  [/socket "east"/, edited(({ json }) => json.level.sockets[0].clusters.push(1))],
  [/index of the level/, edited(({ words }) => words('level/indices.bin').fill(3, 2))],
  [/vertex of the level/, edited(({ words }) => words('level/vertices.bin').fill(1, 23))],
  [/a cluster/, edited(({ words }) => words('level/clusters.bin').fill(6, 7, 8))],
  [/a bucket/, edited(({ words }) => words('level/buckets.bin').fill(1, 4))],
  [/a sightline/, edited(({ words }) => words('level/sightlines.bin').fill(2, 6))],
  [/a prop/, edited(({ words }) => words('level/props.bin').fill(-1, 0, 1))],
  [/joint of model "figure"/, edited(({ words }) => words('models/figure.bin').fill(1, 27, 28))],
  [/level\/probes\.bin/, edited(({ files }) => delete files['level/probes.bin'])],
  [
    /moss\.tim: is cut off/,
    edited(({ files }) =>
      Object.assign(files, { 'textures/moss.tim': files['textures/moss.tim'].subarray(0, 99) }),
    ),
  ],
])('a broken pack is refused by name: %s', (cause, broken) => {
  const read = () => readPack(broken, 'manor.roompack');
  expect(read).toThrow(InputError);
  expect(read).toThrow(/^manor\.roompack: /);
  expect(read).toThrow(cause);
});

test('a name is always a safe path, and a legal name stays as it is', () => {
  const unit = fc.constantFrom(...'./\\: *\0aÉİ\u0301'.split(''), '..', 'con', 'NUL', '😀');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 200, size: 'max' }), (text) => {
      const name = packName(text);
      expect(name).not.toMatch(/(^|\/)[. ]|[. ](\/|$)|^\/|\/\/|[\\:*\0]|(^|\/)(con|nul)(\.|\/|$)/);
      expect(packName(name)).toBe(name);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('every texel survives the trip through RGBA', () => {
  const all = {
    ...texture(16),
    width: 256,
    height: 256,
    texels: Uint16Array.from({ length: 65536 }, (_, i) => i),
  };
  expect(textureFromRgba(256, 256, textureToRgba(all)).texels.every((texel, i) => texel === i)).toBe(true);
});

test('a normal survives its two bytes to within about a degree', () => {
  const part = fc.integer({ min: -99, max: 99 });
  fc.assert(
    fc.property(part, part, part, (x, y, z) => {
      fc.pre(Boolean(x || y || z));
      const [a, b, c] = decodeNormal(...encodeNormal(x, y, z));
      expect((a * x + b * y + c * z) / Math.hypot(x, y, z)).toBeGreaterThan(0.9998);
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe.skipIf(!hasShared)('TIMs from another tool', () => {
  test.each(['ferris', 'font'])('%s reads as a 4-bit picture', (name) => {
    const { bits, width, height, texels } = readTim(readFileSync(shared('data/tim', `${name}.tim`)), name);
    expect([bits, texels.length]).toEqual([4, width * height]);
    expect(new Set(texels).size).toBeGreaterThan(1);
  });
});
