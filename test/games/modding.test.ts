/** Follows docs/modding.md on the built site, with no command line. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { digestOf } from '../../formats/cli/sources.ts';
import { readPack } from '../../formats/pack/index.ts';
import { textureToRgba } from '../../formats/pack/rgba.ts';
import { dropFiles } from '../support/browser.ts';
import { root, scratchFolder } from '../support/built.ts';
import { comparePacks, repack } from '../support/repack.ts';
import { guestAt } from './guest.ts';
import { openSite } from './site.ts';

const scratch = scratchFolder();
const guide = readFileSync(join(root, 'docs/modding.md'), 'utf8');
const example = (path) => readFileSync(join(root, 'games/mods', path));
let site;
let game;
let viewer;
let manor;

beforeAll(async () => {
  site = await openSite('games/manor/index.html', { others: ['games/viewer/index.html'] });
  manor = readPack(site.pack);
  game = await site.visit();
});
afterAll(() => site?.close());

/** Presses a control, which the guide must name. */
async function press(page, name, role = 'button') {
  expect(guide).toContain(`**${name}`);
  await page.getByRole(role, { name }).evaluate((control) => control.click());
}

async function download(click) {
  const [file] = await Promise.all([viewer.waitForEvent('download'), click()]);
  return { [file.suggestedFilename()]: readFileSync(await file.path()) };
}

test('a repaint and two wings are made in the viewer, dropped on the sample, walked into, and kept', async () => {
  const { page, errors, ready } = game;
  const guest = guestAt(page);
  await guest.choose('Mods');
  [viewer] = await Promise.all([page.context().waitForEvent('page'), press(page, 'Make a mod', 'link')]);
  viewer.setDefaultTimeout(120_000);
  viewer.on('pageerror', (error) => errors.push(error.message));
  await viewer.waitForFunction('window.game', null, { polling: 50 });

  // What the player does in other programs: repaint, add a light to one stub, build the observatory, and zip.
  const folder = unzipSync((await download(() => press(viewer, 'Download the files')))['manor.zip']);
  expect(strFromU8(folder['manor/Enfilade.fgd'])).toMatch(/= note\b/);
  expect(folder['manor/textures/grass.png']).toBeDefined();
  const light = '{\n"classname" "light"\n"origin" "160 0 40"\n}\n';
  Object.assign(folder, {
    'manor/textures/grass.png': example('winter/textures/grass.png'),
    'manor/maps/garden.map': strToU8(strFromU8(folder['manor/maps/garden.map']) + light),
    'manor/maps/observatory.map': example('observatory/observatory.map'),
    'manor/maps/observatory.bake.json': example('observatory/observatory.bake.json'),
  });
  await dropFiles(viewer, '.enfilade-viewer', { 'manor.zip': zipSync(folder, { level: 0 }) });
  const saves = viewer.getByRole('button', { name: 'Save:' });
  await saves.first().or(viewer.locator('[role=alert]:visible')).waitFor();
  expect(await saves.allInnerTexts()).toEqual([
    'Save: 1 texture',
    'Save: a wing at “garden”',
    'Save: a wing at “west-wing”',
  ]);
  expect(await viewer.locator('.modding .warning').allInnerTexts()).toEqual([]);
  await viewer.getByLabel('Name', { exact: true }).fill('mine', { force: true });
  await viewer.getByLabel('Author').fill('Zoë', { force: true });
  const made = {};
  for (const save of await saves.all())
    Object.assign(made, await download(() => save.dispatchEvent('click')));
  expect(Object.keys(made)).toEqual(['mine.roompack', 'mine-garden.roompack', 'mine-observatory.roompack']);
  expect(made['mine.roompack'].length).toBeLessThan(5000);

  await dropFiles(page, 'canvas', made);
  await page.locator('.enfilade-mods li').nth(2).waitFor();
  await press(page, 'Done');
  await page.waitForFunction('!game.paused', null, { polling: 50 });

  async function walkIntoWing() {
    await guest.newGame();
    await guest.wait(2);
    await page.evaluate(() => {
      night.settings.hunted = false;
      game.player.pose = [-20.5, 1.5, 2.5, 90, 0];
    });
    await guest.runThrough([-24, 2.5], [-31, 2.5]);
    return page.evaluate(() => game.roomAt(game.player.pose).name);
  }
  expect(await walkIntoWing()).toBe('mine-observatory/observatory');

  await page.reload();
  await ready();
  expect(await page.locator('.enfilade-mods li').allTextContents()).toEqual([
    'mine by Zoë▲▼✕Replaces textures: grass',
    'mine-garden by Zoë▲▼✕Adds a wing at “garden”',
    'mine-observatory by Zoë▲▼✕Adds a wing at “west-wing”',
  ]);
  expect(await walkIntoWing()).toBe('mine-observatory/observatory');
  await guest.press('Escape');
  await guest.choose('Mods');
  expect(await page.getByRole('dialog').isVisible()).toBe(true);
  const palette = await page.evaluate(() => [...game.pack.textures.get('grass').palette]);
  expect(palette).toEqual([...readPack(made['mine.roompack']).textures.get('grass').palette]);
  expect(palette).not.toEqual([...manor.textures.get('grass').palette]);
  expect(errors).toEqual([]);
});

test('unpack, then pack, draws the same pixels all over the sample', async () => {
  Object.assign(site.files, { '/before': site.pack, '/after': await repack(site.pack, scratch) });
  const rooms = manor.level.rooms.filter((_, at) => at % 3 === 0);
  const poses = rooms.map(({ min, max }, at) => [
    (min[0] + max[0]) / 2,
    min[1] + 1.7,
    (min[2] + max[2]) / 2,
    at * 77,
    0,
  ]);
  await viewer.evaluate(() => game.setOptions({ resolution: [160, 120] }));
  const frames = await viewer.evaluate(comparePacks, [['/before', '/after'], poses]);
  expect(frames.map(({ differing }) => differing)).toEqual(poses.map(() => 0));
  expect(frames.filter(({ colours }) => colours > 50).length).toBeGreaterThan(6);
  // These views miss some textures, so each is compared as well.
  const looksOf = ({ textures }) =>
    [...textures].map(([name, each]) => `${name} ${each.width} ${digestOf(textureToRgba(each))}`);
  expect(looksOf(readPack(site.files['/after']))).toEqual(looksOf(manor));
});
