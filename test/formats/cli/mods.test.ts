/** `unpack`, `pack` and `info` over several packs, as a modder runs them. */
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { filesUnder } from '../../../formats/cli/disk.ts';
import { createProgram } from '../../../formats/cli/program.ts';
import { emptyPack } from '../../../formats/pack/empty.ts';
import { InputError, mergePacks, readPack, writePack } from '../../../formats/pack/index.ts';
import { textureToRgba } from '../../../formats/pack/rgba.ts';
import { scratchFolder } from '../../support/built.ts';
import { judgeCulling } from '../../support/culling.ts';
import { entity, samplePack, texture } from '../pack/sample.ts';
import { bakeTile } from '../pack/tiles.ts';

const scratch = scratchFolder();
const at = (...parts) => join(scratch, ...parts);
const read = (name) => readPack(readFileSync(at(name)), name);
const save = (name, pack) => writeFileSync(at(name), writePack(pack));
const edit = (path, change) => writeFileSync(at(path), change(readFileSync(at(path), 'utf8')));

/** Runs a command in this process. A word that starts with @ is a path in the scratch folder. */
async function enfilade(line: string) {
  const output = { stdout: '', stderr: '' };
  const spies = Object.keys(output).map((stream) =>
    vi.spyOn(process[stream], 'write').mockImplementation((text) => {
      output[stream] += String(text).replaceAll(at('/'), '');
      return true;
    }),
  );
  try {
    const words = line.split(' ').map((word) => (word[0] === '@' ? at(word.slice(1)) : word));
    await createProgram().parseAsync(words, { from: 'user' });
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  return output;
}

const png = (width, height, colorAt = (_) => [255, 0, 0]) =>
  encode({
    width,
    height,
    channels: 3,
    data: Uint8Array.from(Array.from({ length: width * height }, (_, i) => colorAt(i)).flat()),
  });

const looksOf = ({ textures }) =>
  Object.fromEntries([...textures].map(([name, each]) => [name, [each.width, ...textureToRgba(each)]]));

beforeAll(async () => {
  save('sample.roompack', samplePack());
  save('hall.roompack', await bakeTile('hall', ['east', 'north']));
});

describe('unpack, then pack', () => {
  test('gives the same level, models, sounds, entities and colours', async () => {
    await enfilade('unpack @sample.roompack -o @whole');
    const textures = filesUnder(at('whole/textures'));
    expect(textures).toEqual(['moss.png', 'sky.png', 'walls/brick.png']);
    await enfilade('pack @whole -o @again.roompack');
    const [before, after] = [samplePack(), read('again.roompack')];
    expect({ ...after, textures: looksOf(after) }).toEqual({ ...before, textures: looksOf(before) });
  });

  test('--over keeps only what differs, at its new size and depth, and says what it needs', async () => {
    await enfilade('unpack @sample.roompack -o @edited');
    await expect(enfilade('pack @edited --over @sample.roompack -o @no.roompack')).rejects.toThrow(
      /nothing in it differs/,
    );
    const rainbow = png(600, 30, (i) => [i % 256, (i * 7) % 256, (i >> 6) % 256]);
    writeFileSync(at('edited/textures/walls/brick.png'), rainbow);
    writeFileSync(at('edited/textures/sky.png'), png(16, 16));
    writeFileSync(at('edited/textures/moss.jpg'), 'not for a pack');
    writeFileSync(at('edited/sounds/creak.wav'), 'louder');
    edit('edited/pack.json', (text) => text.replace('"name":"gate"', '"name":"portcullis"'));
    const { stderr } = await enfilade(
      'pack @edited --over @sample.roompack -o @red.roompack --author Zoë --mod-version 2',
    );
    expect(stderr).toContain('textures/moss.jpg is left out');

    const mod = read('red.roompack');
    expect(mod.about).toEqual({
      name: 'red',
      author: 'Zoë',
      version: '2',
      needs: ['sample'],
      removes: ['gate'],
    });
    expect([mod.level, mod.models.size, [...mod.sounds.keys()]]).toEqual([undefined, 0, ['creak']]);
    expect([...mod.textures].map(([name, { width, bits }]) => [name, width, bits])).toEqual([
      ['sky', 16, 4],
      ['walls/brick', 256, 16],
    ]);
    expect(mergePacks([samplePack(), mod]).entities.map(({ name }) => name)).toEqual(['portcullis']);
  });

  test('a picture of an awkward size and three colours keeps them, and its black stays opaque', async () => {
    mkdirSync(at('odd/textures'), { recursive: true });
    writeFileSync(
      at('odd/textures/moss.png'),
      png(
        251,
        17,
        (i) =>
          [
            [0, 0, 0],
            [255, 0, 0],
            [0, 0, 255],
          ][i % 3],
      ),
    );
    await enfilade('pack @odd --over @sample.roompack -o @odd.roompack');
    const moss = read('odd.roompack').textures.get('moss');
    expect([moss.width, moss.height, new Set(moss.texels).size]).toEqual([251, 17, 3]);
    // A texel of 0 is the console's hole.
    expect(moss.texels).not.toContain(0);
  });

  test('a folder with one picture and no pack.json is a mod', async () => {
    mkdirSync(at('bare/Textures'), { recursive: true });
    writeFileSync(at('bare/Textures/Moss.PNG'), png(4, 4));
    await enfilade('pack @bare --over @sample.roompack -o @mossy.roompack');
    expect([...read('mossy.roompack').textures.keys()]).toEqual(['moss']);
  });

  test.each([
    ['an enclosing folder', (path) => `My mod/${path}`],
    ['backslashes', (path) => `mod\\${path.replaceAll('/', '\\')}`],
    ['capitals', (path) => path.toUpperCase()],
    ['a leading ./', (path) => `./${path}`],
  ])('a .zip of the folder loads as it is, with %s and what macOS adds', async (_, rename) => {
    await enfilade('unpack @sample.roompack -o @zipped');
    const entries = filesUnder(at('zipped')).flatMap((path) => [
      [rename(path), readFileSync(at('zipped', path))],
      [`__MACOSX/${rename(path)}`, strToU8('resource fork')],
    ]);
    entries.push([rename('textures/.DS_Store'), strToU8('view')], [rename('textures/'), new Uint8Array()]);
    writeFileSync(at('archived.zip'), zipSync(Object.fromEntries(entries)));
    const facts = async (file) => {
      const { textures, ...rest } = JSON.parse((await enfilade(`info @${file} --json`)).stdout);
      return { ...rest, textures: textures.map(({ name, width, height }) => [name, width, height]).sort() };
    };
    expect(await facts('archived.zip')).toEqual(await facts('sample.roompack'));
  });

  test('edits are not overwritten without --force, and an input is never the output', async () => {
    await enfilade('unpack @sample.roompack -o @mine');
    writeFileSync(at('mine/textures/sky.png'), 'a day of work');
    await expect(enfilade('unpack @sample.roompack -o @mine')).rejects.toThrow(/textures\/sky.png.*--force/);
    await expect(enfilade('pack @mine -o @broken.roompack')).rejects.toThrow(/textures\/sky.png/);
    expect(readFileSync(at('mine/textures/sky.png'), 'utf8')).toBe('a day of work');
    await enfilade('unpack @sample.roompack -o @mine --force');
    await expect(enfilade('pack @mine --over @sample.roompack -o @sample.roompack')).rejects.toThrow(
      /another name/,
    );
    expect([existsSync(at('broken.roompack')), read('sample.roompack')]).toEqual([false, samplePack()]);
  });
});

describe('a wing from the modding folder', () => {
  beforeAll(() => enfilade('unpack @hall.roompack --editor -o @hall'));

  test("the folder is a game for TrenchBroom, with a stub for each socket and the game's classes", async () => {
    expect(filesUnder(at('hall'))).toEqual(
      expect.arrayContaining(['GameConfig.cfg', 'Enfilade.fgd', 'maps/east.map', 'maps/north.map']),
    );
    const note = entity('letter', { class: 'note', properties: { pages: 3, title: 'Dear "sir"\n]' } });
    save('noted.roompack', { ...read('hall.roompack'), entities: [note] });
    await enfilade('unpack @noted.roompack --editor -o @noted');
    expect(readFileSync(at('noted/Enfilade.fgd'), 'utf8')).toMatch(
      /@PointClass.* = note\b.*\s+\[\s+pages\(float\).*\s+title\(string\)[^"\n]*("[^"\n]*"[^"\n]*)*\n\]/,
    );
  });

  test.each(['east', 'north'])('the stub for %s attaches there as it comes', async (side) => {
    const line = `pack @hall --over @hall.roompack --wing ${side} -o @annex.roompack`;
    expect((await enfilade(line)).stderr).not.toContain('warning');
    const wing = read('annex.roompack');
    expect([wing.about, wing.textures.size]).toMatchObject([{ name: 'annex', needs: ['hall'] }, 0]);
    const { level } = mergePacks([read('hall.roompack'), wing]);
    expect(level.portals.at(-1)).toMatchObject({ name: side, rooms: [expect.any(Number), 0] });
    expect(level.materials.map(({ texture }) => texture).filter(Boolean)).not.toContain('annex/wall');
  });

  test('the sill under the wall that a join removes is lit, and drawn', async () => {
    await enfilade('pack @hall --over @hall.roompack --wing east -o @sill.roompack');
    const { vertices } = read('sill.roompack').level;
    const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
    const reds = (isThere) =>
      [...Array(words.length / 8).keys()]
        .filter((vertex) => isThere(...words.subarray(vertex * 8, vertex * 8 + 3)))
        .map((vertex) => vertices[vertex * 32 + 20]);
    const darkest = Math.min(...reds(() => true));
    expect(Math.max(...reds((x, y) => x === 0 && y === 0))).toBeGreaterThan(darkest);
    const { level } = mergePacks([read('hall.roompack'), read('sill.roompack')]);
    const poses = [
      [1.5, 1.5, 0.3, -85, -35],
      [4.5, 1.5, -0.3, 95, -35],
    ];
    expect(judgeCulling(level, { poses, step: 5 }).holes).toEqual([]);
  });

  test('a renamed socket and an unknown map are refused with the names to use', async () => {
    cpSync(at('hall'), at('slip'), { recursive: true });
    edit('slip/maps/east.map', (text) => text.replace('"name" "east"', '"name" "door"'));
    const pack = (map) => enfilade(`pack @slip --over @hall.roompack --wing ${map} -o @slip.roompack`);
    await expect(pack('east')).rejects.toThrow(/maps\/east.map: .*Name its func_socket "east" or "north"/);
    await expect(pack('west')).rejects.toThrow(/Its maps are: east, north/);
  });
});

describe('info', () => {
  test('names the pack that supplied each thing, and what overrides nothing', async () => {
    const paint = (name, ...names) => ({
      ...emptyPack(name),
      textures: new Map(names.map((each) => [each, texture(8)])),
    });
    const cell = await bakeTile('cell', ['north']);
    save('a.roompack', paint('a', 'wall'));
    save('b.roompack', { ...paint('b', 'wall', 'wal'), about: { name: 'b', removes: ['ghost'] } });
    save('cell.roompack', { ...cell, about: { name: 'cell', attach: { socket: 'north', to: 'east' } } });
    const line = 'info @hall.roompack @a.roompack @cell.roompack @b.roompack';

    const { stdout } = await enfilade(line);
    expect(stdout).toMatch(/\n {2}wall +8×3, 8-bit {2}from b.roompack, over a.roompack\n/);
    expect(stdout).toMatch(/\n {2}cell\/wall .* from cell.roompack\n/);
    expect(stdout).toContain('texture "wal" overrides nothing. Did you mean "wall"?');
    const { rooms, unmatched, packs } = JSON.parse((await enfilade(`${line} --json`)).stdout);
    expect(rooms.map(({ name, from }) => `${name} ${from}`)).toEqual([
      'room hall.roompack',
      'cell/room cell.roompack',
    ]);
    expect(packs.map(({ name }) => name)).toEqual(['hall', 'a', 'cell', 'b']);
    expect(unmatched).toMatchObject([
      { file: 'b.roompack', kind: 'textures', name: 'wal', nearest: 'wall' },
      { file: 'b.roompack', kind: 'entities', name: 'ghost' },
    ]);
  });
});

describe("a stranger's pack", () => {
  test('unpacks inside its folder, whatever its paths and names say', async () => {
    const hall = read('hall.roompack');
    hall.about.name = '../../name';
    hall.level.sockets[0].name = '../../../socket';
    const files = unzipSync(writePack(hall));
    for (const path of ['../up.png', 'textures/../../up.png', 'textures/a\\..\\..\\..\\up.png', 'run.sh'])
      files[path] = png(2, 2);
    files['textures/c:/nul.png'] = png(2, 2);
    mkdirSync(at('fence'));
    writeFileSync(at('stranger.zip'), zipSync(files));
    await enfilade('unpack @stranger.zip --editor -o @fence/a/b/c');
    const written = filesUnder(at('fence'));
    expect(written.filter((path) => !path.startsWith('a/b/c/') || /up\.png|run\.sh/.test(path))).toEqual([]);
    expect(written).toEqual(expect.arrayContaining(['a/b/c/maps/socket.map', 'a/b/c/textures/c_/nul_.png']));
  });

  test('is not unpacked through a link, and a folder is not packed through one', async () => {
    for (const folder of ['linked', 'private']) mkdirSync(at(folder));
    symlinkSync(at('private'), at('linked/textures'), 'junction');
    await expect(enfilade('unpack @sample.roompack -o @linked --force')).rejects.toThrow(/is a link/);
    expect([readdirSync(at('private')), readdirSync(at('linked'))]).toEqual([[], ['textures']]);

    rmSync(at('linked/textures'));
    await enfilade('unpack @sample.roompack -o @linked');
    writeFileSync(at('private/diary.wav'), 'private');
    symlinkSync(at('private'), at('linked/sounds/more'), 'junction');
    expect((await enfilade('pack @linked -o @linked.roompack')).stderr).toContain('more is left out');
    expect([...read('linked.roompack').sounds.keys()]).toEqual(['creak']);
  });

  test('is refused for its declared size before any entry is inflated', async () => {
    const noise = Uint8Array.from({ length: 2 ** 20 }, (_, i) => Math.imul(i, i) >> 7);
    const zip = Buffer.from(
      zipSync({ 'pack.json': strToU8('{}'.repeat(99)), 'big.bin': [noise, { level: 0 }] }),
    );
    // The first entry is damaged too, which is what inflating would have found first.
    zip.fill(255, 39, 43);
    zip.writeUInt32LE(2 ** 30 + 1, zip.lastIndexOf('PK\x01\x02', undefined, 'latin1') + 24);
    writeFileSync(at('huge.zip'), zip);
    for (const line of ['unpack @huge.zip -o @huge', 'pack @huge.zip -o @huge', 'info @huge.zip']) {
      const error = await enfilade(line).catch((thrown) => thrown);
      expect([error instanceof InputError, error.message]).toEqual([
        true,
        expect.stringContaining('1024 MB'),
      ]);
    }
    expect(existsSync(at('huge'))).toBe(false);
  });

  test('cannot send control codes to the terminal', async () => {
    const name = '\x1b[31mred\nWrote all';
    save('loud.roompack', { ...emptyPack(name), about: { name, needs: [name] }, entities: [entity(name)] });
    const { stdout } = await enfilade('info @loud.roompack');
    expect(stdout).not.toContain('\x1b');
    expect(stdout).not.toMatch(/^Wrote all/m);
    expect(JSON.parse((await enfilade('info @loud.roompack --json')).stdout).about.name).toBe(name);
  });
});
