import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser } from '../../../formats/cli/browser.ts';
import { writePack } from '../../../formats/pack/index.ts';
import { yard } from '../../engine/props/scenes.ts';
import { colourAhead, HOUSE, paint, writeHouse } from '../../formats/cli/house.ts';
import { dropFiles, glFlags, serve } from '../../support/browser.ts';
import { ensureBuilt, root, scratchFolder, startCommand } from '../../support/built.ts';
import { corridor, wall } from '../../support/hand-pack.ts';
import { hasShared, shared } from '../../support/shared.ts';

const cwd = scratchFolder();
const errors = [];
const files = {};
let browser;
let page;
let site;

beforeAll(async () => {
  await ensureBuilt();
  const built = join(root, 'dist/viewer');
  for (const name of readdirSync(built)) files[`/game/viewer/${name}`] = readFileSync(join(built, name));
  const pack = corridor(4, {
    doors: [2],
    faces: [{ corners: wall(-1.8, 1, -1, 2, -3.5), color: [90, 90, 90] }],
  });
  pack.level.rooms[1].name = '<img src=x>';
  pack.level.collision = Int32Array.of(-9999, 0, 9999, 9999, 0, 9999, 0, 0, -99999);
  files['/game/row.roompack'] = writePack(pack);
  site = await serve(files);
  browser = await launchBrowser(glFlags);
  page = await browser.newPage({ viewport: { width: 720, height: 520 } });
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => errors.push(error.message));
  // With the loop on a slow timer, an idle page costs the tests next to nothing.
  await page.addInitScript(() => {
    window.requestAnimationFrame = (tick) => setTimeout(() => tick(performance.now()), 250);
    window.cancelAnimationFrame = clearTimeout;
  });
});

afterAll(async () => {
  await browser?.close();
  site?.close();
  expect(errors).toEqual([]);
});

const until = (test, value?) => page.waitForFunction(test, value, { polling: 50 });
const press = (name: string) => page.getByRole('button', { name }).first().dispatchEvent('click');
const error = () => page.locator('[role=alert]:visible p').textContent();
const stats = () => page.evaluate('game.draw(), { ...game.stats }');

async function open(query: string) {
  await page.goto(`${site.url}game/viewer/?${query}`);
  await until('window.game');
}

/** The bounds of the pixels near a colour on one of the 2D canvases, as fractions of it; null if there are none. */
const drawn = (selector: string, rgb: number[]) =>
  page.evaluate(
    ([selector, rgb]) => {
      game.draw();
      const canvas = document.querySelector(selector);
      const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const box = [1, 1, 0, 0];
      for (let at = 0; at < data.length && !canvas.hidden; at += 4) {
        if (data[at + 3] < 128 || rgb.some((part, channel) => Math.abs(data[at + channel] - part) > 12))
          continue;
        const [x, y] = [((at / 4) % width) / width, Math.floor(at / 4 / width) / height];
        box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y));
      }
      return box[0] <= box[2] ? box : null;
    },
    [selector, rgb],
  );
const [GREEN, ORANGE, BLUE] = [
  [93, 240, 138],
  [255, 165, 61],
  [88, 213, 255],
];

const drop = (contents) => dropFiles(page, 'body', contents);

it('counts what each test of props removed, and shows the mips of the pyramid', async () => {
  const pack = yard([[-20, 20, -4]]);
  const instances = [-2, -9, -12, 9].flatMap((z) => [0, 1, z, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1]);
  pack.level.props = [{ model: 'crate', instances: Float32Array.from(instances) }];
  files['/game/yard.roompack'] = writePack(pack);
  await open('pack=../yard.roompack&pose=0,1.5,0,0,0&fly');
  await press('Use the depth pyramid');
  await until(() => /pyramid2Drawn1/.test(document.querySelector('.props').textContent));
  await until(() => document.querySelectorAll('.mips canvas').length === 9);
  expect(await page.locator('.props dl').first().textContent()).toContain('Outside the frustum1');
});

describe('a pack, from static files under a sub-path', () => {
  beforeAll(() => open('pack=../row.roompack&pose=0,1.5,-1,0,0&options={"scaling":"stretch"}'));

  it('keeps its game at window.game, with the figures that shot prints', async () => {
    expect(await stats()).toMatchObject({ strategy: 'portal', rooms: ['r0', '<img src=x>', 'r2'], props: 0 });
    expect(await page.locator('dl').first().textContent()).toContain('Rooms3 of 4');
  });

  it('draws each portal where the doorway is, with its rectangle around it', async () => {
    expect(await drawn('.wires', BLUE)).toBeNull();
    await page.keyboard.press('Digit1');
    expect(await drawn('.wires', GREEN)).toBeNull();
    // The doorway is 1 m by 2 m, 3 m away, and the screen is 208 pixels from the eye.
    const doorway = [0.5 - 34.7 / 320, 0.5 - 34.7 / 240, 0.5 + 34.7 / 320, 0.5 + 104 / 240];
    expect(await drawn('.wires', ORANGE)).toEqual(doorway.map((side) => expect.closeTo(side, 2)));
    await page.keyboard.press('Digit3');
    const rect = await drawn('.wires', BLUE);
    rect.forEach((side, at) => {
      expect((side - doorway[at]) * (at < 2 ? -1 : 1)).toBeGreaterThan(0);
      expect(side).toBeCloseTo(doorway[at], 1);
    });
    await page.keyboard.press('Digit1');
    expect(await drawn('.wires', GREEN)).not.toBeNull();
    expect(await drawn('.map canvas', ORANGE)).not.toBeNull();
  });

  it('tints the catch-all and nothing else', async () => {
    const samples = () =>
      page.evaluate(() => {
        game.draw();
        const { data } = game.readPixels();
        return [40, 280].map((x) => data.slice((120 * 320 + x) * 4, (120 * 320 + x) * 4 + 3).join());
      });
    const plain = await samples();
    await press('Catch-all');
    const tinted = await samples();
    expect([tinted[0] === plain[0], tinted[1] === plain[1]]).toEqual([false, true]);
  });

  it('freezes the culling while the camera flies off, and then goes back', async () => {
    const before = await stats();
    await page.keyboard.press('KeyX');
    await page.evaluate(() => Object.assign(game.player, { pose: [9, 9, 9, 180, 0] }));
    expect(await stats()).toMatchObject({ rooms: before.rooms, strategy: 'portal' });
    expect(await page.evaluate('[game.player.flying, game.player.collides]')).toEqual([true, false]);
    await page.keyboard.press('KeyX');
    expect(await page.evaluate('[...game.player.pose, game.player.flying]')).toEqual([
      0,
      1.5,
      -1,
      0,
      0,
      false,
    ]);
  });

  it('keeps the frozen rooms from above, and in a link', async () => {
    const before = await stats();
    await page.keyboard.press('KeyX');
    await page.evaluate(() => Object.assign(game.player, { pose: [3, 5, -5, 90, -30] }));
    await press('Above');
    await page.locator('.picture').dispatchEvent('wheel', { deltaY: -300 });
    const view = () =>
      page.evaluate('game.draw(), [game.stats.strategy, game.stats.rooms, game.camera.pose.map(Math.round)]');
    const frozen = ['portal', before.rooms, [3, 20, -5, 90, -90]];
    expect(await view()).toEqual(frozen);
    await until(() => location.search.includes('height=14.6'));
    await page.reload();
    await until('window.game');
    expect(await view()).toEqual(frozen);
    await page.keyboard.press('KeyX');
    expect([(await stats()).strategy, await page.evaluate('game.player.pose')]).toEqual([
      'frustum',
      [0, 1.5, -1, 0, 0],
    ]);
    // Frozen from above, it is still what the eye sees.
    await page.keyboard.press('KeyX');
    expect(await stats()).toMatchObject({ strategy: 'portal', rooms: before.rooms });
    await page.keyboard.press('KeyX');
    await press('Eye');
  });

  it('walks on W after a pick from a list in Options, by mouse or by keys', async () => {
    const list = page.getByLabel('strategy').first();
    async function walks() {
      await page.keyboard.down('KeyW');
      const held = await page.evaluate('game.step(), game.input.held("forward")');
      await page.keyboard.up('KeyW');
      return [held, await page.evaluate('game.step(), game.input.held("forward")')];
    }
    await list.focus();
    await list.selectOption('frustum', { force: true });
    expect(await walks()).toEqual([true, false]);
    await list.focus();
    for (const _ of ['adjacency', 'portal']) await page.keyboard.press('ArrowUp');
    await page.keyboard.press('KeyA');
    expect([await walks(), await page.evaluate('game.options.cull.strategy')]).toEqual([
      [true, false],
      'portal',
    ]);
  });

  it('has a top-down camera, a split screen and an inset, and undoes the options of each', async () => {
    const state = () =>
      page.evaluate('game.draw(), [game.stats.strategy, game.cameras.length, game.options.cull.perCamera]');
    await press('Above');
    expect(await state()).toEqual(['frustum', 1, false]);
    expect(await page.evaluate('game.camera.pose[4]')).toBe(-90);
    await page.evaluate(() => Object.assign(game.player, { pose: [0, 1.5, -6, 0, 0] }));
    await press('Split');
    expect(await state()).toEqual(['portal', 2, true]);
    expect((await stats()).rooms).toEqual(['r0', '<img src=x>', 'r2']);
    await press('Security');
    expect(await state()).toEqual(['portal', 2, true]);
    await press('Eye');
    expect(await state()).toEqual(['portal', 1, false]);
    expect((await stats()).rooms).toEqual(['<img src=x>', 'r2']);
  });

  it('shows a name as text', async () => {
    await until(() => document.querySelector('dl').textContent.includes('You are in<img src=x>'));
    expect(await page.locator('img').count()).toBe(0);
  });

  it('has a control for every option', async () => {
    const [names, options] = await page.evaluate(() => [
      [...document.querySelectorAll('.lil-name')].map(({ textContent }) => textContent),
      game.options,
    ]);
    const { look, cull, props, xr, ...rest } = options;
    expect(names).toEqual(expect.arrayContaining([look, cull, props, rest].flatMap(Object.keys)));
  });

  it('keeps the pose, the options and the camera across a reload', async () => {
    await page.getByLabel('closedDoors').first().dispatchEvent('click');
    await page.keyboard.down('KeyW');
    await page.evaluate('game.step(20)');
    await page.keyboard.up('KeyW');
    await page.evaluate('game.step(60)');
    await press('Above');
    const pose = await page.evaluate('game.player.pose');
    expect(pose[2]).toBeLessThan(-6.5);
    // The address is written now and then, and may still hold the camera of an earlier test.
    await until(() => location.search.includes('camera=above') && location.search.includes('closedDoors'));
    const options = JSON.parse(new URL(page.url()).searchParams.get('options'));
    expect(options).toEqual({ scaling: 'stretch', cull: { closedDoors: false } });
    await page.reload();
    await until('window.game');
    expect(await page.evaluate('game.player.pose')).toEqual(pose.map((value) => expect.closeTo(value, 2)));
    expect(await page.evaluate('game.options.cull')).toMatchObject({
      strategy: 'frustum',
      closedDoors: false,
    });
  });
});

describe('dropping', () => {
  it('says what is wrong with the URL, and starts all the same', async () => {
    await open('pack=../row.roompack&pose=1,2&options={"fvo":70}');
    expect(await error()).toMatch(/not five numbers[\s\S]*Did you mean "fov"/);
  });

  it('bakes a level with its side files in a worker, with progress', async () => {
    await page.evaluate(() => {
      window.stages = new Set();
      const status = document.querySelector('[role=status]');
      new MutationObserver(() => stages.add(status.textContent)).observe(status, {
        childList: true,
        subtree: true,
      });
    });
    await drop(HOUSE);
    await until(() => game.level.rooms[0].name === 'front');
    expect(await page.evaluate(colourAhead)).toBe('red');
    expect(await page.evaluate('[...stages]')).toContain('Baking house.obj: light…');
    expect(await page.locator('.report').textContent()).toContain('2 rooms (marked)');
  });

  it('bakes again when a side file follows', async () => {
    await drop({ 'house.mtl': paint('0 1 0') });
    await until(`(${colourAhead})() === 'green'`);
  });

  it('shows the message of a broken level or pack, and keeps the level', async () => {
    await drop({ 'bad.map': '{\n"classname" "worldspawn"\n{ ( 0 0' });
    expect(await error()).toMatch(/^bad\.map: .*line 3/);
    await drop({ 'bad.roompack': '<!doctype html>' });
    await until(() => document.querySelector('[role=alert]').textContent.startsWith('bad.roompack: '));
    expect(await page.evaluate(colourAhead)).toBe('green');
  });

  it('asks which of a folder’s levels to bake', async () => {
    writeHouse(join(cwd, 'levels/one'));
    writeHouse(join(cwd, 'levels/two'), { 'house.mtl': paint('0 0 1') });
    await page.locator('.enfilade-viewer > [webkitdirectory]').setInputFiles(join(cwd, 'levels'));
    await press('levels/two/house.obj');
    await until(`(${colourAhead})() === 'blue'`);
  });

  it('opens a pack', async () => {
    await drop({ 'five.roompack': writePack(corridor(5)) });
    await until('game.level.rooms.length === 5');
  });

  it('decodes WebP in the worker', async () => {
    const read = (name) => [name, readFileSync(join(root, 'test/fixtures/imports', name))];
    await drop(Object.fromEntries(['webp.gltf', 'level.bin', 'poster.webp'].map(read)));
    await until(
      'document.querySelector(".title").textContent === "webp.gltf" || !document.querySelector("[role=alert]").hidden',
    );
    expect(await page.locator('[role=alert] p').textContent()).toBe('');
    expect(await page.evaluate('game.pack.textures.get("poster").width')).toBe(16);
  });

  it.skipIf(!hasShared)('decodes Draco in the worker', async () => {
    await page
      .locator('.enfilade-viewer > [webkitdirectory]')
      .setInputFiles(shared('data/khronos/Box/glTF-Draco'));
    await until(
      'document.querySelector(".title").textContent === "Box.gltf" || !document.querySelector("[role=alert]").hidden',
    );
    expect(await page.locator('[role=alert] p').textContent()).toBe('');
    expect(await page.locator('.title').textContent()).toBe('Box.gltf');
  });
});

it('runs from one script tag, inside an element, and leaves the URL alone', async () => {
  files['/game/index.html'] = `<div id="here" style="height:400px"></div>
    <script type="module" src="viewer/viewer.js" data-pack="row.roompack" data-into="#here"></script>`;
  await page.goto(`${site.url}game/`);
  await until('window.game');
  expect(await page.evaluate('game.canvas.closest("#here").clientHeight')).toBe(400);
  expect((await stats()).rooms).toHaveLength(3);
  expect(page.url()).toBe(`${site.url}game/`);
});

it('follows each save under enfilade view, keeping the place and the old level on an error', async () => {
  const server = startCommand(['view', writeHouse(cwd), '--port', '0']);
  try {
    const [url] = await server.until(/^http\S+(?=\n)/);
    await page.goto(`${url}?pose=0.5,1.5,-2,5,0`);
    await until('window.game');
    expect(await page.evaluate(colourAhead)).toBe('red');
    writeFileSync(join(cwd, 'house.bake.json'), '{ "rooms": 3 }');
    expect(await error()).toMatch(/house\.bake\.json: rooms is 3/);
    expect(await page.evaluate(colourAhead)).toBe('red');
    writeHouse(cwd, { 'house.mtl': paint('0 1 0') });
    await until(`(${colourAhead})() === 'green'`);
    await page.locator('.quality', { hasText: 'Full bake' }).waitFor();
    expect(await page.evaluate('game.player.pose')).toEqual([0.5, 1.5, -2, 5, 0]);
    expect(await page.locator('[role=alert]').isHidden()).toBe(true);
  } finally {
    await server.stop();
  }
});
