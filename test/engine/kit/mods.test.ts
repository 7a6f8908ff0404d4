import { encode } from 'fast-png';
import { strToU8, zipSync } from 'fflate';
import jpeg from 'jpeg-js';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { moddingFiles } from '../../../formats/modding/folder.ts';
import { emptyPack } from '../../../formats/pack/empty.ts';
import { writePack } from '../../../formats/pack/index.ts';
import { entity } from '../../formats/pack/sample.ts';
import { bakeTile } from '../../formats/pack/tiles.ts';
import { dropFiles, openPage } from '../../support/browser.ts';
import { phoneFaults } from '../../support/phone.ts';

let site;
let page;
let wing;
let hall;
const served = {};

const png = (rgb, width = 5, height = 3) =>
  encode({ width, height, channels: 3, data: new Uint8Array(width * height * 3).map((_, i) => rgb[i % 3]) });
const [RED, BLUE] = [png([255, 0, 0]), png([0, 0, 255], 300, 2)];

/** A tenth of a second for each of `tenths`, at 8 kHz. */
function wav(tenths) {
  const bytes = Buffer.alloc(44 + tenths * 800, 128);
  bytes.write('RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data', 'latin1');
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.writeUInt32LE(bytes.length - 44, 40);
  return { format: 'wav', bytes: new Uint8Array(bytes) };
}

const mod = (name, parts = {}, about = {}) =>
  writePack({ ...emptyPack(name), ...parts, about: { name, ...about } });
const paint = (name, picture, about = {}) => mod(name, { pngs: new Map([['wall', picture]]) }, about);
const wingAt = (name, to) => mod(name, wing, { attach: { socket: 'north', to } });

const until = (test) => page.waitForFunction(test, null, { polling: 20 });
const status = () => page.getByRole('status', { includeHidden: true }).textContent();
const settled = () => expect.poll(status, { timeout: 120_000, interval: 20 }).not.toBe('Loading…');
const colour = () => page.evaluate('lib.colourAhead()');
const rooms = () => page.evaluate('game.level.rooms.map(({ name }) => name)');
const rows = () =>
  page
    .locator('li')
    .evaluateAll((all) =>
      all.map((row) => [...row.querySelectorAll('b, small')].map(({ textContent }) => textContent)),
    );
const installed = () => page.evaluate('shelf.installed');

async function reload() {
  await page.reload();
  await until('window.lib');
  await page.evaluate('lib.start()');
}

async function drop(files) {
  await dropFiles(page, 'canvas', files);
  await settled();
}

async function press(name, role = 'button') {
  await page.getByRole(role, { name, exact: true }).evaluate((control) => control.click());
  await settled();
}

beforeAll(async () => {
  wing = await bakeTile('wing', ['north']);
  hall = await bakeTile('hall', ['east', 'west']);
  Object.assign(hall, {
    entities: [entity('ruby_key', { class: 'item' })],
    sounds: new Map([['theme', wav(1)]]),
  });
  served['/hall.roompack'] = writePack(hall);
  site = await openPage('test/engine/kit/mods-page.ts', {
    files: served,
    context: { viewport: { width: 240, height: 180 } },
  });
  ({ page } = site);
  await reload();
});
afterAll(() => site?.close());

// Cheaper than a new page, which compiles its shaders again.
beforeEach(async () => {
  await page.evaluate('localStorage.clear(), shelf.open()');
  for (const { name } of await installed()) await press(`Remove ${name}`);
  await press('Done');
  await until('!game.paused');
});
afterEach(() => expect(site.errors).toEqual([]));

test('mods are picked or dropped, ordered, switched and removed, and a reload keeps each change', async () => {
  await press('Mods');
  expect(await page.evaluate('game.paused')).toBe(true);
  const buffer = Buffer.from(paint('red', RED, { author: 'Zoë', version: '2' }));
  await page.setInputFiles('input[type=file]', { name: 'red.roompack', mimeType: 'application/zip', buffer });
  await settled();
  expect(await page.locator('li label').innerText()).toBe('red 2 by Zoë');
  expect(await rows()).toEqual([['red', 'Replaces textures: wall']]);
  expect(await colour()).toBe('red');
  await drop({ 'blue.roompack': paint('blue', BLUE) });
  expect(await colour()).toBe('blue');

  for (const [control, role, wanted] of [
    ['Move blue up', 'button', 'red'],
    ['red', 'checkbox', 'blue'],
    ['Remove blue', 'button', 'grey'],
  ]) {
    await press(control, role);
    expect(await colour()).toBe(wanted);
  }
  await page.keyboard.press('Escape');
  await until('!game.paused');
  await drop({ 'blue.roompack': paint('blue', BLUE), 'gone.roompack': paint('gone', RED) });
  for (const control of ['Move blue up', 'Remove gone']) await press(control);
  await reload();
  expect([await colour(), await installed()]).toMatchObject([
    'blue',
    [{ name: 'blue' }, { name: 'red', enabled: false }],
  ]);
});

test('play goes on after the screen is opened, the GL context lost, the screen closed and the context restored', async () => {
  await press('Mods');
  await page.evaluate(async () => {
    window.loser = game.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    await new Promise((done) => game.on('contextLost', () => setTimeout(done)) && loser.loseContext());
  });
  await press('Done');
  await until('game.player.controlled');
  expect(await page.evaluate('game.paused')).toBe(true);
  await page.evaluate(
    () => new Promise((done) => game.on('contextRestored', done) && loser.restoreContext()),
  );
  expect(await page.evaluate('game.paused')).toBe(false);
});

test('a zip from an archiver is a mod, and a newer file of the same name takes its place', async () => {
  const manifest = strToU8('\ufeff{"version": 1, "about": {"name": "Mine"}}\r\n');
  const zip = (picture) =>
    zipSync({
      'Mine\\Pack.json': manifest,
      'Mine\\Textures\\WALL.PNG': picture,
      'Mine\\Textures\\wal.png': picture,
      'Mine\\.DS_Store': manifest,
      '__MACOSX/Mine/Textures/._WALL.PNG': manifest,
    });
  await drop({ 'Mine.ZIP': zip(RED) });
  expect(await page.locator('li').innerText()).toContain(
    'textures/wal.png does nothing, since the game has no texture "wal". Did you mean "wall"?',
  );
  await drop({ 'Mine (1).zip': zip(BLUE) });
  expect([await colour(), await installed()]).toMatchObject(['blue', [{ file: 'Mine (1).zip' }]]);
});

test('a file that is no mod is named, and the others of its drop are installed', async () => {
  await drop({
    'photo.png': RED,
    'cut.roompack': paint('cut', RED).subarray(0, 90),
    'smudge.roompack': paint('smudge', RED.subarray(0, 40)),
    'blue.roompack': paint('blue', BLUE),
  });
  expect((await status()).split('\n')).toEqual([
    expect.stringMatching(/^photo.png: is not a mod/),
    expect.stringMatching(/^cut.roompack: is damaged/),
    expect.stringMatching(/^smudge.roompack: textures\/wall.png is not a readable PNG/),
  ]);
  expect([await colour(), await installed()]).toMatchObject(['blue', [{ name: 'blue' }]]);
});

test('mods that fail are named and skipped, and the game starts with the rest', async () => {
  await drop({
    'needy.zip': paint('needy', BLUE, { needs: ['red'] }),
    'first.zip': wingAt('first', 'east'),
    'rival.zip': wingAt('rival', 'east'),
    'typo.zip': mod('typo', { entities: [entity('x', { class: 'statue', properties: { height: 'tall' } })] }),
    'red.zip': paint('red', RED),
  });
  await reload();
  expect([await colour(), await rooms()]).toEqual(['red', ['room', 'first/room']]);
  expect(await page.getByRole('alert').innerText()).toMatch(
    /Mods were skipped. needy.zip: needs "red".* rival.zip: attaches at "east", which already joins the wing "first".* typo.zip: .*height/,
  );
  await press('Show mods');
  await press('Remove first');
  expect(await rooms()).toEqual(['room', 'rival/room']);
});

test('a mod that breaks the running game leaves a way to turn it off', async () => {
  await drop({ 'haunt.zip': mod('haunt', { entities: [entity('x', { class: 'ghost' })] }) });
  await press('Done');
  await until('!game.paused');
  await page.evaluate('game.start()');
  expect(await page.getByRole('alert').innerText()).toMatch(/Try turning off haunt.zip.*sheet/);
  await page.evaluate('game.stop()');
  await press('Show mods');
  await press('haunt', 'checkbox');
  await page.evaluate('game.step()');
  expect(new Set(site.errors.splice(0))).toEqual(new Set([expect.stringContaining('sheet')]));
});

test('a level that loads at the second try is the one that a new mod goes over', async () => {
  served['/annex.roompack'] = 'not yet a pack';
  await page.evaluate(`game.load(['annex.roompack']).catch(() => {})`);
  served['/annex.roompack'] = writePack(await bakeTile('annex', ['east']));
  await press('Try again');
  await until(`game.pack.about.name === 'annex'`);
  await drop({ 'red.zip': paint('red', RED) });
  expect([await page.evaluate('game.pack.about.name'), await colour()]).toEqual(['annex', 'red']);
  await reload();
});

test('a mod that was damaged in the store is skipped too', async () => {
  await drop({ 'red.zip': paint('red', RED) });
  await page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('enfilade:test:mods'));
    const table = database.transaction('mods', 'readwrite').objectStore('mods');
    const stored = await done(table.get('red'));
    await done(table.put({ ...stored, bytes: stored.bytes.slice(0, 50) }));
    await new Promise((resolve) => table.transaction.addEventListener('complete', resolve));
    database.close();
  });
  await reload();
  expect([await colour(), await page.getByRole('alert').innerText()]).toEqual([
    'grey',
    expect.stringContaining('red.zip: is damaged'),
  ]);
});

test('with storage blocked, a mod works until the page closes, and the player is told', async () => {
  await page.evaluate(`void (indexedDB.open = () => { throw new DOMException('', 'SecurityError'); })`);
  await drop({ 'red.zip': paint('red', RED) });
  expect([await colour(), await status()]).toEqual(['red', expect.stringMatching(/^Not kept.*blocked/)]);
  await page.evaluate('delete indexedDB.open');
});

test('a save made in a wing survives its removal, and works there again once it is back', async () => {
  const here = () => page.evaluate('game.step(30), game.roomAt(game.player.pose)?.name');
  await drop({ 'wing.zip': wingAt('wing', 'east') });
  await page.evaluate('game.player.pose = [7, 1.5, 1, 0, 0], save()');
  await press('Remove wing');
  expect(await here()).toBe('room');
  await reload();
  expect([await here(), await page.getByRole('alert').count()]).toEqual(['room', 0]);
  await drop({ 'wing.zip': wingAt('wing', 'east') });
  await reload();
  expect(await here()).toBe('wing/room');
});

test("a mod's text stays text, and no address in it is fetched", async () => {
  const url = `${site.url}beacon`;
  const markup = `<img src="${url}">`;
  const requests = [];
  const listen = (request) => request.url().startsWith('blob:') || requests.push(request.url());
  const svg = strToU8(`<svg xmlns="http://www.w3.org/2000/svg"><image href="${url}"/></svg>`);
  const properties = { sound: url, model: url, texture: url, src: url };
  page.on('request', listen);
  await drop({
    [`${markup}.zip`]: paint(markup, RED, { author: markup, version: markup }),
    'needs.zip': mod('needs', {}, { needs: [url, markup] }),
    'sound.zip': mod('sound', { entities: [entity(markup, { class: 'ambient_sound', properties })] }),
    'model.zip': mod('model', { entities: [entity('x', { model: url })] }),
    'svg.zip': paint('svg', svg),
    'wing.zip': mod('wing', {
      ...wing,
      level: { ...wing.level, materials: wing.level.materials.map((each) => ({ ...each, texture: url })) },
    }),
  });
  await reload();
  await press('Show mods');
  expect(await colour()).toBe('red');
  expect(await page.locator('li b').first().innerText()).toBe(markup);
  expect(await page.locator('img').count()).toBe(0);
  page.off('request', listen);
  expect(new Set(requests)).toEqual(new Set(['', 'lib.js', 'hall.roompack'].map((path) => site.url + path)));
});

test("the link to the viewer opens the game's pack there", async () => {
  await press('Mods');
  const { pathname, searchParams, hash } = new URL(await page.getByText('Make a mod').getAttribute('href'));
  expect([pathname, searchParams.getAll('pack'), hash]).toEqual([
    '/viewer/',
    [`${site.url}hall.roompack`],
    '#mod',
  ]);
});

test('a row says what is removed, and that a misspelt removal matches nothing', async () => {
  await drop({
    'a.zip': mod('a', {}, { removes: ['ruby_kye'] }),
    'b.zip': mod('b', {}, { removes: ['ruby_key'], needs: ['A'] }),
  });
  expect(await rows()).toEqual([
    [
      'a',
      'Changes nothing',
      expect.stringMatching(/^Removing "ruby_kye" does nothing.*Did you mean "ruby_key"/),
    ],
    ['b', 'Removes objects: ruby_key'],
  ]);
  expect(await page.evaluate('game.pack.entities')).toEqual([]);
});

test('a JPEG in a misnamed folder, with no pack.json, repaints', async () => {
  const data = new Uint8Array(8 * 8 * 4).map((_, i) => (i % 4 < 2 ? 0 : 255));
  await drop({
    'sky.zip': zipSync({ 'sky/Texture/Wall.JPG': jpeg.encode({ width: 8, height: 8, data }, 90).data }),
  });
  expect([await colour(), await rows()]).toEqual(['blue', [['sky', 'Replaces textures: wall']]]);
});

test('two mods that were saved with no name are both kept', async () => {
  for (const picture of [RED, BLUE, BLUE]) await drop({ 'my-mod.roompack': paint('my-mod', picture) });
  await reload();
  expect([await colour(), await installed()]).toMatchObject([
    'blue',
    [{ name: 'my-mod' }, { name: 'my-mod 2' }],
  ]);
});

test('an update that cannot load leaves the installed version', async () => {
  await drop({ 'coat-1.zip': paint('coat', RED) });
  await drop({ 'coat-2.zip': paint('coat', BLUE, { needs: ['absent'] }) });
  expect([await colour(), await status()]).toEqual([
    'red',
    expect.stringMatching(/^coat-2.zip: needs "absent".* is kept/),
  ]);
  await reload();
  expect([await colour(), await installed()]).toMatchObject([
    'red',
    [{ file: 'coat-1.zip', problem: undefined }],
  ]);
});

test("a zip of the game's whole folder is only its edits, and leaves a wing and another level alone", async () => {
  const folder = { ...Object.fromEntries(moddingFiles(hall)), 'textures/wall.png': RED };
  await drop({ 'wing.zip': wingAt('wing', 'east'), 'hall.zip': zipSync(folder) });
  expect([await colour(), await rooms()]).toEqual(['red', ['room', 'wing/room']]);
  expect((await rows())[1]).toEqual([
    'hall',
    'Replaces textures: wall',
    expect.stringMatching(/^Its maps are left out/),
  ]);
  served['/cellar.roompack'] = writePack(await bakeTile('cellar', ['east'], { half: 5 }));
  await reload();
  await page.evaluate(`game.load(['cellar.roompack'])`);
  expect(await page.evaluate('game.level.rooms[0].max[0]')).toBe(5);
  await reload();
});

test('a wing under a mod that replaces the level says that it is lost', async () => {
  await drop({ 'wing.zip': wingAt('wing', 'east'), 'total.zip': mod('total', wing) });
  expect(await rows()).toEqual([
    ['wing', 'Adds a wing at “east”', expect.stringMatching(/^Skipped.*"total" replaces the level/)],
    ['total', 'Replaces the level'],
  ]);
});

test.each([2.8, 3, 3.2])(
  'a player on the sill of a wing that is turned off is moved clear (x = %d)',
  async (x) => {
    await drop({ 'wing.zip': wingAt('wing', 'east') });
    await page.evaluate((x) => game.player.teleport([x, 0, 0.25]), x);
    await press('wing', 'checkbox');
    const [feet, radius] = await page.evaluate('[game.player.position, game.player.radius]');
    expect(feet).toEqual([expect.closeTo(3 - radius - 0.05), expect.closeTo(0), expect.closeTo(0.25)]);
    await page.evaluate('game.player.pose = game.pack.level.spawn');
  },
);

test.each([2.8, 3, 3.2])(
  'a save from the sill of a wing that is gone loads clear of the wall (x = %d)',
  async (x) => {
    const [stands, pose, radius] = await page.evaluate((x) => {
      const stands = restorePlace(game, { pose: [x, 1.5, 0.25, 30, -5], doors: {} });
      return [stands, [...game.player.pose], game.player.radius];
    }, x);
    expect([stands, pose]).toEqual([
      true,
      [3 - radius - 0.05, 1.5, 0.25, 30, -5].map((part) => expect.closeTo(part)),
    ]);
    await page.evaluate('game.player.pose = game.pack.level.spawn');
  },
);

test("new music is heard at once, and a sound that cannot play is named in its mod's row", async () => {
  await page.evaluate(() => {
    window.started = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      started.push(Math.round(this.buffer.duration * 10));
      start.call(this);
    };
    audio.music('theme');
  });
  await until('started.length === 1');
  const theme = (name, sound) => ({ [`${name}.zip`]: mod(name, { sounds: new Map([['theme', sound]]) }) });
  await drop(theme('noise', { format: 'ogg', bytes: strToU8('not a sound') }));
  expect(await rows()).toEqual([
    ['noise', 'Changes nothing', expect.stringMatching(/cannot play sounds\/theme.ogg/)],
  ]);
  await drop(theme('longer', wav(3)));
  await until('started.length > 1');
  expect([await page.evaluate('started'), await page.getByRole('alert').count()]).toEqual([[1, 3], 0]);
  await page.evaluate('audio.music(null)');
});

test('every control of the screen can be hit on a phone', async () => {
  const names = ['a mod with a name that is long enough to wrap', 'b', 'c', 'd', 'e'];
  await drop(Object.fromEntries(names.map((name) => [`${name}.zip`, paint(name, RED)])));
  expect(await phoneFaults(page)).toEqual([]);
  await press('Done');
  expect(await phoneFaults(page)).toEqual([]);
});
