import { encode } from 'fast-png';
import { strToU8, zipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { emptyPack } from '../../../formats/pack/empty.ts';
import { writePack } from '../../../formats/pack/index.ts';
import { entity } from '../../formats/pack/sample.ts';
import { bakeTile } from '../../formats/pack/tiles.ts';
import { dropFiles, openPage } from '../../support/browser.ts';

let site;
let page;
let wing;
const served = {};

const png = (rgb, width = 5, height = 3) =>
  encode({ width, height, channels: 3, data: new Uint8Array(width * height * 3).map((_, i) => rgb[i % 3]) });
const [RED, BLUE] = [png([255, 0, 0]), png([0, 0, 255], 300, 2)];

const mod = (name, parts = {}, about = {}) =>
  writePack({ ...emptyPack(name), ...parts, about: { name, ...about } });
const paint = (name, picture, about = {}) => mod(name, { pngs: new Map([['wall', picture]]) }, about);
const wingAt = (name, to) => mod(name, wing, { attach: { socket: 'north', to } });

const until = (test) => page.waitForFunction(test, null, { polling: 20 });
const status = () => page.getByRole('status', { includeHidden: true }).textContent();
const settled = () => expect.poll(status, { timeout: 120_000, interval: 20 }).not.toBe('Loading…');
const colour = () => page.evaluate('lib.colourAhead()');
const rooms = () => page.evaluate('game.level.rooms.map(({ name }) => name)');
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
  served['/hall.roompack'] = writePack(await bakeTile('hall', ['east']));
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
  expect(await page.locator('li label').innerText()).toBe('red 2 by Zoë\nChanges 1 texture');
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
  expect(await page.locator('li').innerText()).toContain('The game has no wal.');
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
    /Mods were skipped. needy.zip: needs "red".* rival.zip: attaches at "east".* typo.zip: .*height/,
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
