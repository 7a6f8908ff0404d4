/** What the sample game asks of GL once it has loaded. */
import { afterAll, beforeAll, expect, it } from 'vitest';
import { installHeadset } from '../support/headset.ts';
import { guestAt } from './guest.ts';
import { openSite } from './site.ts';

let site;
beforeAll(async () => {
  site = await openSite('games/manor/index.html');
});
afterAll(() => site?.close());

/** Runs in the page. Draw calls are counted and dropped, since software GL would take minutes over them. */
function watchGl() {
  const { prototype } = WebGL2RenderingContext;
  const calls = { links: 0, layerDraws: 0, uploads: 0, uploadsToLayer: [] };
  let [bound, layer] = [];
  const watch = (name, note, real = prototype[name]) => {
    prototype[name] = function (...details) {
      note(...details);
      return real?.apply(this, details);
    };
  };
  watch('linkProgram', () => calls.links++);
  watch('bindFramebuffer', (_, framebuffer) => {
    bound = framebuffer;
  });
  for (const name of Object.keys(prototype).filter((key) => /^draw(Arrays|Elements)/.test(key)))
    watch(name, () => bound && bound === layer && calls.layerDraws++, null);
  for (const name of Object.keys(prototype).filter((key) =>
    /^(buffer(Sub)?Data|tex(Sub)?Image|texStorage|generateMip)/.test(key),
  ))
    watch(name, () => (bound && bound === layer ? calls.uploadsToLayer.push(name) : calls.uploads++));
  window.calls = calls;
  // The emulator's layer is the canvas, and a real one has a framebuffer of its own.
  window.giveLayerAFramebuffer = () => {
    const gl = game.canvas.getContext('webgl2');
    layer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, layer);
    gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 4, 4);
    gl.framebufferRenderbuffer(
      gl.FRAMEBUFFER,
      gl.COLOR_ATTACHMENT0,
      gl.RENDERBUFFER,
      gl.getParameter(gl.RENDERBUFFER_BINDING),
    );
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    Object.defineProperty(XRWebGLLayer.prototype, 'framebuffer', { get: () => layer });
  };
}

/** Runs in the page: looks all round in every room and beside every thing, and returns the models never drawn. */
function seeEverything() {
  const drawn = new Set();
  const middles = game.level.rooms.map(({ min, max }) => [
    (min[0] + max[0]) / 2,
    min[1],
    (min[2] + max[2]) / 2,
  ]);
  const things = game.things.filter(({ model, visible }) => model && visible);
  for (const place of [...middles, ...things]) {
    for (const yaw of [0, 120, 240]) {
      game.player.teleport(
        place.position ? [place.position[0], place.position[1] - 0.5, place.position[2] + 0.6] : place,
        yaw,
      );
      advance(1, 1);
      for (const thing of game.things) if (thing.drawn) drawn.add(thing.model);
    }
  }
  // The wall of a mirror or a warp gives way to the view through it.
  return things
    .filter(({ entity }) => !entity?.openings)
    .map(({ model }) => model)
    .filter((model) => !drawn.has(model));
}

it('links no program after its first frame, and in a headset uploads nothing while the layer is bound', async () => {
  const { page, errors } = await site.visit({ viewport: { width: 640, height: 240 } }, async (tab) => {
    await installHeadset(tab);
    await tab.addInitScript(watchGl);
  });
  const guest = guestAt(page);
  const linksDuring = async (play) => {
    const before = await page.evaluate(() => advance(1, 17) ?? calls.links);
    await play();
    return (await page.evaluate(() => calls.links)) - before;
  };
  async function tour() {
    for (const torch of [true, false]) {
      await guest.press('KeyF');
      expect(await page.evaluate(() => !!game.flashlight)).toBe(torch);
      expect(await page.evaluate(seeEverything)).toEqual([]);
    }
    await guest.press('Escape');
    await guest.choose('Go on');
  }

  const flat = await linksDuring(async () => {
    await guest.newGame();
    await page.evaluate(() => night.progress.carried.push('torch'));
    await tour();
  });
  await page.evaluate(() => giveLayerAFramebuffer());
  await page.evaluate(() => game.xr.enter());
  const inHeadset = await linksDuring(tour);
  const calls = await page.evaluate(() => calls);
  expect({ flat, inHeadset, uploads: calls.uploadsToLayer }).toEqual({ flat: 0, inHeadset: 0, uploads: [] });
  expect(Math.min(calls.links, calls.layerDraws, calls.uploads)).toBeGreaterThan(10);
  expect(errors).toEqual([]);
});
