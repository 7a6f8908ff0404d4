/** What the drawing seams and the effects do in an emulated headset, where textures have mipmaps. */
import { expect, test } from 'vitest';
import { useHeadset } from '../xr/use-headset.ts';

const { run, fresh } = useHeadset('test/engine/drawing/headset-page.ts');

test('a painted texture has mipmaps, and a monitor is live in both eyes', async () => {
  await fresh();
  const seen = await run(() => {
    const stripes = lib.painted('#f00', '#f00', 256, 256);
    const context = Object.assign(stripes.getContext('2d'), { fillStyle: '#00f' });
    for (let x = 0; x < 256; x += 2) context.fillRect(x, 0, 1, 256);
    const texture = lib.setTexture(game, 'stripes', stripes);
    const model = lib.createModel(lib.square(0.3, { materials: [{ texture: 'stripes', unlit: true }] }));
    game.addThing(model, { position: [-0.5, 1.6, -3.5] });
    const inEachEye = (test) => {
      const both = lib.eyes();
      return [0, 1].map((eye) => both.count((pixel, x) => x >= 320 === !!eye && test(pixel)) > 200);
    };
    const mixed = inEachEye(
      ([red, green, blue]) => !green && Math.abs(red - 15) < 2 && Math.abs(blue - 15) < 2,
    );
    context.fillRect(0, 0, 256, 256);
    texture.update();
    const updated = inEachEye(([red, green, blue]) => !red && !green && blue > 29);

    lib.addMonitor(game, { pose: [0, 1.5, -9, 0, 0], position: [0.5, 1.6, -3.5] });
    const isGreen = ([red, green, blue]) => green > 29 && !red && !blue;
    const empty = inEachEye(isGreen);
    game.addThing(lib.createModel(lib.square(1, { lit: true })), {
      position: [0, 1.5, -10],
      tint: [0, 1, 0],
    });
    return {
      mixed,
      updated,
      empty,
      live: inEachEye(isGreen),
      error: game.canvas.getContext('webgl2').getError(),
    };
  });
  const both = [true, true];
  expect(seen).toEqual({ mixed: both, updated: both, empty: [false, false], live: both, error: 0 });
});

test('filters and shakes leave the eyes alone, and particles, items and fades show', async () => {
  await fresh();
  const changed = await run(() => {
    const plain = lib.eyes();
    const changes = () => lib.compare(plain, lib.eyes()).pixels;
    lib.addCrt(game);
    lib.shake(game, { strength: 20, seconds: 100 });
    const weapon = lib.addWeapon(game, lib.createModel(lib.square()));
    weapon.thing.visible = false;
    const seen = [changes()];
    const sparks = lib.addParticles(game, { size: 0.3 });
    sparks.burst([0, 1.6, -3]);
    seen.push(changes());
    sparks.remove();
    const item = lib.showItem(game, 'leaf');
    item.thing.tint = [1, 0, 0];
    seen.push(changes());
    item.remove();
    lib.fadeOut(game, { seconds: 0 });
    return [...seen, changes()].map((pixels) => Math.min(pixels, 200));
  });
  expect(changed).toEqual([0, 200, 200, 200]);
});

test('a weapon sits in the main hand, aims with it, and goes back before the camera afterward', async () => {
  await fresh();
  const seen = await run(async () => {
    const model = {
      ...lib.handGeometry(lib.boxFaces([-0.03, -0.03, -0.3], [0.03, 0.03, 0], { color: [255, 0, 0] })),
      lit: true,
    };
    const weapon = lib.addWeapon(game, model);
    headset.controllers.right.position.set(0.2, 1.5, -0.4);
    headset.controllers.right.quaternion.set(0, Math.SQRT1_2, 0, Math.SQRT1_2);
    lib.pass(2);
    const shown = lib.eyes().colour(lib.RED);
    const hand = game.xr.hands.main;
    const { from, direction, muzzle } = structuredClone(weapon.aim());
    const gaps = [lib.distance(weapon.thing.position, hand.position), lib.distance(from, hand.position)];
    const barrel = lib.subtract(muzzle, muzzle, from);
    await new Promise((left) => game.on('xr', left) && game.xr.leave());
    game.draw();
    return { shown, gaps, direction, barrel, layer: weapon.thing.layer };
  });
  const near = (point) => point.map((value) => expect.closeTo(value));
  expect(seen.shown).toBeGreaterThan(300);
  expect(seen).toMatchObject({
    gaps: [0, 0],
    direction: near([-1, 0, 0]),
    barrel: near([-0.3, 0, 0]),
    layer: 'front',
  });
});
