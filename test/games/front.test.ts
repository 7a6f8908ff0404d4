import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { readPack } from '../../formats/pack/read.ts';
import { startTour } from '../../games/common/touring.ts';
import { TOUR_SECONDS, tourPose } from '../../games/front/tour.ts';
import { PHONE, phoneFaults } from '../support/phone.ts';
import { playOn } from '../support/play.ts';
import { openSite } from './site.ts';
import { touchFaults } from './thumb.ts';

let site, page, errors, pack;

beforeAll(async () => {
  site = await openSite('index.html');
  pack = readPack(site.pack, 'demo.roompack');
  ({ page, errors } = await site.visit({ viewport: { width: 1000, height: 750 } }));
});
afterAll(() => site?.close());

const poseAfter = (frames) => page.evaluate((count) => advance(count) ?? game.player.pose, frames);

describe('the front page', () => {
  it('tours the level, with live figures, until the visitor takes control', async () => {
    const [start, later] = [await poseAfter(1), await poseAfter(6)];
    expect(later[0] - start[0]).toBeGreaterThan(0.2);
    expect(await page.textContent('#place')).toBe('salon');
    expect(await page.textContent('#rooms')).toMatch(/^[2-6] of 13$/);

    await page.click('#walk');
    const taken = await poseAfter(3);
    expect(taken[0]).toBeCloseTo(later[0]);
    await page.keyboard.down('KeyS');
    expect((await poseAfter(3))[0]).toBeLessThan(taken[0] - 0.3);
    await page.keyboard.up('KeyS');

    await page.click('#tour');
    expect((await poseAfter(1))[0]).toBeGreaterThan(later[0]);
  });

  it('switches the culling', async () => {
    await page.click('text=None');
    await poseAfter(6);
    expect(await page.textContent('#rooms')).toBe('13 of 13');
    expect(errors).toEqual([]);
  });

  it('keeps the engine with the switch after leaving and going Back', async () => {
    await page.click('text=Frustum');
    await page.goto('data:text/html,elsewhere');
    await page.goBack();
    await page.waitForFunction('window.game', null, { polling: 50 });
    const both = await page.evaluate(() => [
      document.querySelector(':checked').value,
      game.options.cull.strategy,
    ]);
    expect(both).toEqual(['frustum', 'frustum']);
  });

  it('says how to walk in a narrow window', async () => {
    await page.setViewportSize({ width: 700, height: 500 });
    await page.click('#walk');
    expect(await page.getByText('WASD to walk').isVisible()).toBe(true);
  });

  it('can be worked on a phone, either way up', async () => {
    const { page: phone } = await site.visit(PHONE);
    expect(await phoneFaults(phone)).toEqual([]);
    await phone.tap('#walk');
    expect(await phone.getByText('Left thumb walks').isVisible()).toBe(true);
    expect(await touchFaults(phone)).toEqual([]);
    await phone.close();
  });

  it('leads to the sample game first, then to the other pages', async () => {
    const links = await page.$$eval('a', (all) => all.map((link) => link.getAttribute('href')));
    expect([...new Set(links)]).toEqual([
      'games/manor/',
      'games/court/',
      'games/dungeon/',
      'games/mods/',
      'games/viewer/',
      'test/bench/',
    ]);
  });
});

describe('the demo level', () => {
  it('has a tour that never touches a wall or the furniture', () => {
    const game = playOn(pack);
    const touched = [];
    for (let time = 0; time < TOUR_SECONDS; time += 0.2) {
      const [from, to] = [tourPose(time), tourPose(time + 0.2)];
      const move = [0, 1, 2].map((axis) => to[axis] - from[axis]);
      const length = Math.hypot(...move);
      if (
        game.raycast(
          from,
          move.map((part) => part / length),
          length,
          0.25,
        )
      )
        touched.push(from);
    }
    expect(touched).toEqual([]);
  });

  it('ends the tour for a visitor who enters VR', () => {
    vi.stubGlobal('matchMedia', () => ({ matches: false }));
    const game = Object.assign(playOn(pack), { canvas: { focus() {}, blur() {} } });
    const placeAfter = (milliseconds) => {
      game.tick(milliseconds);
      return game.player.pose[0];
    };
    startTour(game, tourPose, () => {});
    const [start, later] = [placeAfter(0), placeAfter(100)];
    game.emit('xr', true);
    expect(later).toBeGreaterThan(start);
    expect([placeAfter(200), game.player.controlled]).toEqual([later, true]);
  });
});
