/** Warps in an emulated headset, where the body follows a head that really moves. */
import { beforeAll, expect, test } from 'vitest';
import { useHeadset } from '../xr/use-headset.ts';
import { encode, placeAt, twoWings } from './levels.ts';

const { run, enter } = useHeadset();

beforeAll(async () => {
  await run(
    async (text) => {
      const pack = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      headset.position.set(0, 1.6, 0);
      window.game = await lib.stage(pack, {}, { use: [lib.warps()] });
      game.start();
    },
    encode(await twoWings(placeAt([40, 5, 10], 37))),
  );
  await enter();
});

test('the head goes through a warp on foot, with no jump and no turn', async () => {
  const { errors, x } = await run(() => {
    const near = game.warps.find(({ name }) => name === 'near');
    game.player.teleport([0, 0, 0.5], 0);
    lib.pass(3);
    const start = [...game.camera.pose];
    const errors = Array.from({ length: 50 }, (_, frame) => {
      const walked = (frame + 1) * 0.023;
      headset.position.z = -walked;
      lib.pass(1);
      const { eye, axes } = lib.internalsOf(game).headset.eyes[0];
      const crossed = eye[0] > 20;
      const [, y, z] = crossed ? near.carryBack([...eye]) : eye;
      const yaw = (Math.atan2(-axes[6], -axes[8]) * 180) / Math.PI - (crossed ? near.turn : 0);
      return Math.hypot(y - start[1], z - start[2] + walked, Math.sin((yaw * Math.PI) / 360));
    });
    return { errors, x: game.player.position[0] };
  });
  expect(x).toBeGreaterThan(20);
  expect(Math.max(...errors)).toBeLessThan(0.03);
});

test('a teleport goes through a warp, and turns the player as walking would', async () => {
  const [x, y, yaw] = await run(() => {
    game.player.teleport([0, 0, 1], 0);
    lib.pass(3);
    headset.controllers.right.position.set(0.1, 1.3, headset.position.z - 0.1);
    headset.controllers.right.quaternion.set(0, 0, 0, 1);
    lib.tilt('right', 0, -1, 4);
    return [...game.player.position.slice(0, 2), (game.player.yaw + 720) % 360];
  });
  expect([x > 20, y, yaw]).toEqual([true, expect.closeTo(5, 1), expect.closeTo(217, 0)]);
});
