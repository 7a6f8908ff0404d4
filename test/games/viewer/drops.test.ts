/** Files dropped on the built viewer, as people drop them: in any order, with wrong ones among them. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { strFromU8, strToU8, zipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser } from '../../../formats/cli/browser.ts';
import { moddingFiles } from '../../../formats/modding/folder.ts';
import { readPack, writePack } from '../../../formats/pack/index.ts';
import { HOUSE } from '../../formats/cli/house.ts';
import { entity } from '../../formats/pack/sample.ts';
import { bakeTile } from '../../formats/pack/tiles.ts';
import { dropFiles, glFlags, serve } from '../../support/browser.ts';
import { ensureBuilt, root } from '../../support/built.ts';
import { PHONE, phoneFaults } from '../../support/phone.ts';
import { seeded } from '../../support/random.ts';

const errors = [];
let browser;
let site;
let page;
let hall;

const png = (rgb) =>
  encode({ width: 4, height: 4, channels: 3, data: new Uint8Array(48).map((_, i) => rgb[i % 3]) });
const PICTURES = { red: png([255, 0, 0]), blue: png([0, 0, 255]) };

function brush([x0, y0, z0], [x1, y1, z1]) {
  const faces = [
    [
      [x0, 0, 0],
      [x0, 1, 0],
      [x0, 0, 1],
    ],
    [
      [x1, 0, 0],
      [x1, 0, 1],
      [x1, 1, 0],
    ],
    [
      [0, y0, 0],
      [0, y0, 1],
      [1, y0, 0],
    ],
    [
      [0, y1, 0],
      [1, y1, 0],
      [0, y1, 1],
    ],
    [
      [0, 0, z0],
      [1, 0, z0],
      [0, 1, z0],
    ],
    [
      [0, 0, z1],
      [0, 1, z1],
      [1, 0, z1],
    ],
  ];
  return `{\n${faces.map((points) => `${points.map((point) => `( ${point.join(' ')} )`).join(' ')} wall 0 0 0 1 1`).join('\n')}\n}`;
}

/** A closed room 4 m across, which starts `east` meters along, and wears the texture "wall". */
function roomMap(east = 0) {
  const [min, max] = [
    [east * 32, 0, 0],
    [east * 32 + 128, 128, 96],
  ];
  const walls = [0, 1, 2].flatMap((axis) => [
    brush(min.with(axis, min[axis] - 8), max.with(axis, min[axis])),
    brush(min.with(axis, max[axis]), max.with(axis, max[axis] + 8)),
  ]);
  const start = `{\n"classname" "info_player_start"\n"origin" "${east * 32 + 64} 64 24"\n}`;
  return `{\n"classname" "worldspawn"\n${walls.join('\n')}\n}\n${start}\n`;
}

/** One textured floor, in three files. */
const GLTF = {
  'floor.gltf': JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'tiles.png' }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-4, 0, -4], max: [4, 0, 4] },
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC2' },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'floor.bin', byteLength: 36 }],
  }),
  'floor.bin': new Uint8Array(Float32Array.of(-4, 0, 4, 4, 0, 4, 0, 0, -4).buffer),
  'tiles.png': PICTURES.blue,
};

async function newPage(context) {
  const made = await browser.newPage(context);
  made.setDefaultTimeout(120_000);
  made.on('pageerror', (error) => errors.push(error.message));
  // With the loop on a slow timer, an idle page costs next to nothing.
  await made.addInitScript(() => {
    window.requestAnimationFrame = (tick) => setTimeout(() => tick(performance.now()), 1000);
    window.cancelAnimationFrame = clearTimeout;
  });
  return made;
}

beforeAll(async () => {
  await ensureBuilt();
  const built = join(root, 'dist/viewer');
  const files = Object.fromEntries(
    readdirSync(built).map((name) => [`/${name}`, readFileSync(join(built, name))]),
  );
  hall = { ...(await bakeTile('hall', ['east'])), entities: [entity('note', { class: 'note' })] };
  files['/hall.roompack'] = writePack(hall);
  site = await serve(files);
  browser = await launchBrowser(glFlags);
  page = await newPage({ viewport: { width: 720, height: 520 } });
});
afterAll(async () => {
  await browser?.close();
  site?.close();
});
afterEach(() => expect(errors).toEqual([]));

const until = (test) => page.waitForFunction(test, null, { polling: 20 });
const idle = () => until(() => document.querySelector('main').ariaBusy !== 'true');
const press = (name) => page.getByRole('button', { name, exact: true }).first().dispatchEvent('click');
const text = (selector) => page.locator(selector).first().textContent();
const error = () => text('[role=alert] p');
const pose = () => page.evaluate('game.player.pose');

async function open(query = '') {
  await page.goto(`${site.url}?${query}`);
  await until(query.includes('pack=') ? 'window.game' : () => document.querySelector('.empty'));
}

/** One after another, with no wait between them. */
async function drop(...drops) {
  for (const files of drops) await dropFiles(page, 'body', files);
  await idle();
}

/** The title, and the color of the first texture: a missing one is a magenta checker. */
const showing = () =>
  page.evaluate(() => {
    const [{ bits, palette, texels }] = game.pack.textures.values();
    const color = bits === 16 ? texels[0] : palette[texels[0]];
    const [red, green, blue] = [0, 5, 10].map((shift) => ((color >> shift) & 31) > 15);
    const name = green ? 'gray' : red && blue ? 'checker' : red ? 'red' : 'blue';
    return [document.querySelector('.title').textContent, name];
  });

async function download(name) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(name)]);
  return [file.suggestedFilename(), readFileSync(await file.path())];
}

test.each([1, 2, 3])(
  'after drops in a seeded order, the last good level shows with its files (seed %i)',
  async (seed) => {
    const random = seeded(seed * 7919);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const WRONG = [
      { 'house.blend': 'BLENDER-v300' },
      { 'house.blend': 'BLENDER-v300', 'wall.png': png([0, 255, 0]) },
      { 'notes.txt': 'to do' },
      { 'cut.map': roomMap().slice(0, 200) },
      { 'a.map': roomMap().slice(0, 200) },
      { 'floor.gltf': GLTF['floor.gltf'] },
      { 'bad.roompack': '<!doctype html>' },
      { 'bad.zip': 'PK' },
    ];
    let [level, color] = ['a.map', 'checker'];
    const steps = {
      level() {
        const next = pick(['a.map', 'b.map']);
        if (next !== level) [level, color] = [next, 'checker'];
        return { [level]: roomMap(level === 'a.map' ? 0 : 9) };
      },
      texture() {
        color = pick(['red', 'blue']);
        const files = { 'wall.png': PICTURES[color] };
        return pick([files, { 'textures.zip': zipSync(files) }]);
      },
      wrong: () => pick(WRONG),
    };
    await open();
    await dropFiles(page, 'body', { 'a.map': roomMap() });
    for (let burst = 0; burst < 2; burst++) {
      const drops = Array.from({ length: 4 }, () => steps[pick(['level', 'texture', 'wrong', 'wrong'])]());
      await drop(...drops);
      const state = [...(await showing()), await text('.quality'), (await error()) !== ''];
      expect(state, drops.map(Object.keys).join(' → ')).toEqual([
        level,
        color,
        'Full bake',
        WRONG.includes(drops[3]),
      ]);
    }
  },
);

describe('a dropped map', () => {
  test('is asked for by a link to it, shows as a draft and then in full, and says to drop what it lacks', async () => {
    await open('dropped=a.map&pose=1,1.5,-1,30,0');
    expect(await text('.welcome h2')).toBe('Drop a.map here');
    await page.evaluate(() => {
      window.marks = [];
      const mark = document.querySelector('.quality');
      new MutationObserver(() => marks.push([mark.textContent, ...game.player.pose].join())).observe(mark, {
        childList: true,
      });
    });
    await drop({ 'a.map': roomMap() });
    expect(await page.evaluate('marks')).toEqual(['Draft,1,1.5,-1,30,0', 'Full bake,1,1.5,-1,30,0']);
    expect(await text('.report .warning')).toMatch(/"wall" was not found.* Drop it here\.$/);
  });

  test('gets its textures after a .blend, and keeps them and the place when it is dropped again', async () => {
    await drop({ 'house.blend': 'BLENDER-v300', 'wall.png': PICTURES.blue });
    expect(await error()).toMatch(/^house.blend: .*Export > glTF/);
    await drop({ 'wall.png': PICTURES.red }, { 'a.map': roomMap() });
    expect([await showing(), await error(), await pose()]).toEqual([
      ['a.map', 'red'],
      '',
      [1, 1.5, -1, 30, 0],
    ]);
  });

  test('can be saved as a pack, and so can the rooms that were found', async () => {
    const [name, bytes] = await download('Save the pack');
    expect([name, [...readPack(bytes).textures.keys()]]).toEqual(['a.roompack', ['wall']]);
    const [settingsName, settings] = await download('Save the found rooms');
    expect([settingsName, JSON.parse(settings).rooms.length]).toEqual(['a.bake.json', 1]);
    await drop({ [settingsName]: settings });
    expect(await text('.report')).toContain('1 room (marked)');
  });

  test("of the same name but another shape starts at its own spawn, without the other's rooms", async () => {
    await drop({ 'a.map': roomMap(9) });
    expect([(await pose())[0], await text('.report')]).toEqual([
      11,
      expect.stringContaining('1 room (found)'),
    ]);
  });

  test('stays when the next bake is canceled', async () => {
    await page.evaluate(() => {
      const cancel = document.querySelector('.progress button');
      const watcher = new MutationObserver(() => {
        watcher.disconnect();
        cancel.click();
      });
      watcher.observe(cancel, { attributes: true });
    });
    await drop(HOUSE);
    expect([await showing(), await error(), await page.locator('.progress').isHidden()]).toEqual([
      ['a.map', 'red'],
      '',
      true,
    ]);
  });

  test('opens from a zip', async () => {
    await drop({
      'work.zip': zipSync({ 'work\\c.map': strToU8(roomMap()), 'work\\textures\\wall.png': PICTURES.blue }),
    });
    expect(await showing()).toEqual(['c.map', 'blue']);
  });
});

describe('over an open pack', () => {
  beforeAll(() => open('pack=hall.roompack'));
  const openHall = () => drop({ 'hall.roompack': writePack(hall) });

  test("a wing's map, alone, joins the game and wears its textures", async () => {
    await drop({ 'annex.map': moddingFiles(hall).get('maps/east.map') });
    const names = await page.evaluate('game.level.rooms.map(({ name }) => name.split("/")[0])');
    expect([...new Set(names)]).toEqual(['room', 'annex']);
    expect(await page.locator('.modding p:is(.change, .warning)').allTextContents()).toEqual([
      'Adds a wing at “east”',
    ]);
  });

  test('an edited pack.json, alone, and then a picture twice, are one mod', async () => {
    await openHall();
    const manifest = strFromU8(moddingFiles(hall).get('pack.json')).replace(
      /^ +\{"name":"note".*/m,
      '$&,\n$&',
    );
    await drop({ 'pack.json': manifest }, { 'wall.png': PICTURES.red }, { 'wall.png': PICTURES.blue });
    expect(await page.locator('.modding p:is(.change, .warning)').allTextContents()).toEqual([
      'Replaces textures: wall',
      'Adds objects: note_2',
    ]);
    expect([(await showing())[1], await page.evaluate('game.pack.entities.length')]).toEqual(['blue', 2]);
  });

  test('a .gltf, then its image, then its .bin, is the level', async () => {
    await openHall();
    await drop(...['floor.gltf', 'tiles.png', 'floor.bin'].map((name) => ({ [name]: GLTF[name] })));
    expect([await showing(), await error()]).toEqual([['floor.gltf', 'blue'], '']);
  });

  test('two packs with levels are a choice', async () => {
    await drop({ 'one.roompack': writePack(hall), 'two.roompack': writePack(hall) });
    await press('two.roompack');
    await idle();
    expect(await text('.title')).toBe('two.roompack');
  });
});

test('on a phone, every control can be hit, and there are buttons for what has no key', async () => {
  page = await newPage(PHONE);
  const faults = () => phoneFaults(page, () => page.evaluate('window.game?.tick(performance.now())'));
  await open();
  expect(await faults()).toEqual([]);
  await open('pack=hall.roompack&fly&camera=above#mod');
  await drop({ 'wall.png': PICTURES.red });
  await page.locator('.picture').tap({ force: true });
  await page.getByText('Jump').waitFor();
  await page.evaluate(() => {
    for (const folder of document.querySelectorAll('.lil-closed')) folder.classList.remove('lil-closed');
  });
  expect(await faults()).toEqual([]);
  await drop({ 'house.blend': 'BLENDER-v300' });
  expect(await faults()).toEqual([]);

  // The stick and its buttons follow the picture when the panels fold away.
  await press('Panels');
  const gapUnder = async () => PHONE.viewport.height - (await page.getByText('Jump').boundingBox()).y;
  await expect.poll(gapUnder, { timeout: 60_000 }).toBeLessThan(100);

  const heights = () =>
    page.evaluate(
      'game.step(20), game.draw(), [game.player.pose[1], game.camera.pose[1] - game.player.pose[1]]',
    );
  const [eye] = await heights();
  await press('+');
  await page.getByRole('button', { name: 'Down' }).dispatchEvent('pointerdown');
  const [lower, above] = await heights();
  expect([lower < eye - 0.5, above]).toEqual([true, expect.closeTo(16)]);
  await press('Respawn');
  expect(await pose()).toEqual(hall.level.spawn);
  expect(await page.getByRole('button', { name: 'Copy link' }).isVisible()).toBe(true);
});
