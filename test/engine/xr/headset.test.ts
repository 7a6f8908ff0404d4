import { beforeAll, describe, expect, test } from 'vitest';
import { useHeadset } from './use-headset.ts';

const { run, until, enter, fresh } = useHeadset();

describe('a stay in the headset', () => {
  beforeAll(() => fresh());

  test('it draws in stereo, on adjacency, with the comfortable look', async () => {
    const seen = await run(() => {
      const { width, height, count } = lib.eyes();
      const { snap, affine } = lib.internalsOf(game).options.look;
      const door = [0, 1].map((eye) =>
        count(([r, g, b], x) => r > 29 && g > 29 && !b && x >= 320 * eye && x < 320 * eye + 160),
      );
      return { width, height, snap, affine, door, ...game.stats };
    });
    expect(seen).toMatchObject({
      width: 640,
      height: 240,
      snap: false,
      affine: 0,
      strategy: 'adjacency',
      rooms: ['r0'],
    });
    // The door is straight ahead, so the right eye has more of it in its left half.
    expect(seen.door[1]).toBeGreaterThan(seen.door[0] + 100);
  });

  test('a controller opens the door that it points at, and the stick walks through it', async () => {
    const rooms = await run(() => {
      lib.tilt('left', 0, -1, 60);
      const before = game.roomAt().name;
      headset.controllers.right.position.set(0.1, 1.3, -0.1);
      lib.click('right', 'trigger');
      lib.pass(90);
      lib.tilt('left', 0, -1, 40);
      return [before, game.roomAt().name];
    });
    expect(rooms).toEqual(['r0', 'r1']);
  });

  test('the right stick teleports onto a floor, and not onto a wall', async () => {
    const [start, atWall, landed] = await run(() => {
      game.player.teleport([0, 0, -5]);
      const { quaternion } = headset.controllers.right;
      return [null, [0, Math.SQRT1_2, 0, Math.SQRT1_2], [0, 0, 0, 1]].map((aim) => {
        if (aim) quaternion.set(...aim);
        if (aim) lib.tilt('right', 0, -1, 4);
        return [...game.player.position];
      });
    });
    expect(atWall[0]).toBe(start[0]);
    expect(landed[2]).toBeLessThan(-8);
    expect(landed[1]).toBeCloseTo(0, 1);
  });

  test('one push turns once, about the head, however long it is held', async () => {
    const [before, after] = await run(() => {
      headset.position.set(0.1, 1.6, 0);
      lib.pass(30);
      const first = [...game.camera.pose];
      lib.tilt('right', 1, 0, 20);
      return [first, [...game.camera.pose]];
    });
    for (const part of [0, 1, 2]) expect(after[part]).toBeCloseTo(before[part], 3);
    expect(after[3] - before[3]).toBeCloseTo(-30);
  });

  test('the player leaves where they stood, and can enter again', async () => {
    const inside = await run(() => game.player.pose);
    await run(() => headset.activeSession.end());
    await until(() => !game.xr.active);
    const flat = await run(() => {
      runFrames(2);
      return {
        strategy: game.stats.strategy,
        width: game.canvas.width,
        things: game.things.length,
        pose: game.player.pose,
      };
    });
    expect(flat).toEqual({ strategy: 'portal', width: 320, things: 1, pose: inside });
    await enter();
    expect(await run(() => [game.stats.strategy, Math.round(game.player.yaw)])).toEqual(['adjacency', -30]);
  });
});

describe("both eyes' pixels equal those with culling off", () => {
  /** For each pose, each strategy's differing pixels; and the fewest and most rooms that it drew. */
  const sweep = (poses, strategies = ['adjacency', 'portal']) =>
    run(
      ([list, names]) => {
        const counts = [];
        const differing = list.flatMap((pose) => {
          game.player.pose = pose;
          // The ray's colour shows what the last step pointed at.
          lib.pass(3);
          const shots = ['none', ...names].map((strategy) => {
            game.setOptions({ xr: { cull: { strategy } } });
            const shot = lib.eyes();
            counts.push(game.stats.rooms.length);
            return shot;
          });
          return shots.slice(1).map((shot) => lib.compare(shot, shots[0]).pixels);
        });
        return { pixels: Math.max(...differing), fewest: Math.min(...counts) };
      },
      [poses, strategies],
    );
  const poses = [
    [0.3, 1.5, -5, 10, 0],
    [-1.5, 1.5, -10, 160, 0],
    [0, 1.5, -1, 0, 0],
  ];

  beforeAll(() => fresh());

  test('in rooms, and with the two eyes in different rooms', async () => {
    await run(() => Object.assign(headset, { ipd: 0.2 }) && null);
    expect(await sweep([...poses, [0, 1.5, -8, 90, 0], [0.2, 1.5, -8, -70, 0]])).toEqual({
      pixels: 0,
      fewest: 1,
    });
  });

  test('when only the right eye sees a thing past a door jamb', async () => {
    const red = await run(() => {
      const model = lib.handGeometry(
        lib.boxFaces([-0.03, -0.2, -0.03], [0.03, 0.2, 0.03], {
          color: [255, 0, 0],
          material: { unlit: true },
        }),
      );
      game.addThing({ ...model, lit: true }, { position: [-0.5, 1.5, -11] });
      game.player.pose = [-0.5, 1.5, -7, 0, 0];
      const { count } = lib.eyes();
      return [0, 1].map((eye) => count(([r, g, b], x) => r > 29 && !g && !b && x >= 320 === Boolean(eye)));
    });
    expect([red[0], red[1] > 8]).toEqual([0, true]);
    expect((await sweep([[-0.5, 1.5, -7, 0, 0]])).pixels).toBe(0);
  });

  test('with off-centre projections, which move the picture as their matrices say', async () => {
    const doorAt = () =>
      run(() => {
        game.player.pose = [0, 1.5, -1, 0, 0];
        const { count } = lib.eyes();
        const sums = [0, 0];
        const total = count(([r, g, b], x, y) => {
          if (r < 30 || g < 30 || b || x >= 320) return false;
          sums[0] += x;
          sums[1] += y;
          return true;
        });
        return sums.map((sum) => sum / total);
      });
    const centred = await doorAt();
    await run(() => {
      const { get } = Object.getOwnPropertyDescriptor(XRView.prototype, 'projectionMatrix');
      window.undo = lib.patch(XRView.prototype, 'projectionMatrix', {
        get() {
          return get
            .call(this)
            .with(8, this.eye === 'left' ? -0.25 : 0.25)
            .with(9, -0.2);
        },
      });
    });
    const shifted = await doorAt();
    expect(shifted[0] - centred[0]).toBeCloseTo(0.25 * 160, 0);
    expect(shifted[1] - centred[1]).toBeCloseTo(-0.2 * 120, 0);
    expect((await sweep([...poses, [1.9, 1.5, -6, -15, 0]])).pixels).toBe(0);
    await run(() => void undo());
  });

  test('with the full wobble, which changes the picture and opens no hole', async () => {
    const [changed, holes] = await run(() => {
      game.player.pose = [0.3, 1.5, -5, 10, 0];
      const calm = lib.eyes();
      const [culled, whole] = ['adjacency', 'none'].map((strategy) => {
        game.setOptions({ xr: { cull: { strategy }, look: { snap: true, affine: 1 } } });
        return lib.eyes();
      });
      return [lib.compare(calm, culled).pixels, lib.compare(culled, whole).holes];
    });
    expect([changed > 100, holes]).toEqual([true, 0]);
  });

  test('in a layer whose framebuffer is not null, and then not on the canvas', async () => {
    const seen = await run(() => {
      const onCanvas = lib.eyes();
      const gl = game.canvas.getContext('webgl2');
      const framebuffer = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      for (const [format, slot] of [
        [gl.RGBA8, gl.COLOR_ATTACHMENT0],
        [gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT],
      ]) {
        const buffer = gl.createRenderbuffer();
        gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
        gl.renderbufferStorage(gl.RENDERBUFFER, format, 640, 240);
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, slot, gl.RENDERBUFFER, buffer);
      }
      // Bound to nothing, so that the emulator clears the canvas and the engine must do its own binding.
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      const restore = lib.patch(XRWebGLLayer.prototype, 'framebuffer', { get: () => framebuffer });
      const inLayer = lib.eyes(framebuffer);
      const canvasPixel = new Uint8Array(4);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.readPixels(160, 120, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, canvasPixel);
      // Between frames a real layer is incomplete, and drawing into it is an error.
      game.draw();
      const betweenFrames = gl.getParameter(gl.FRAMEBUFFER_BINDING) === framebuffer;
      restore();
      return [
        betweenFrames,
        lib.compare(onCanvas, inLayer).pixels,
        inLayer.colour([0, 0, 0]) < 1000,
        [...canvasPixel.subarray(0, 3)],
        gl.getError(),
      ];
    });
    expect(seen).toEqual([false, 0, true, [0, 0, 0], 0]);
  });

  test('after a level has loaded between two frames', async () => {
    const changed = await run(async () => {
      const before = lib.eyes();
      await game.load([game.pack], { keepPlace: true });
      return lib.compare(before, lib.eyes()).pixels;
    });
    expect(changed).toBe(0);
  });
});

describe('comfort', () => {
  beforeAll(() => fresh({ xr: { frameRate: 85, foveation: 1 } }));

  test('the body follows the real head, and the view goes black when the head enters a wall', async () => {
    const steps = await run(() =>
      [1, 1.85, 2.3, 0].map((x) => {
        headset.position.set(x, 1.6, 0);
        lib.pass(2);
        const black = lib.eyes().colour([0, 0, 0]) === 640 * 240;
        return [Number(game.player.position[0].toFixed(1)), Number(game.camera.pose[0].toFixed(2)), black];
      }),
    );
    expect(steps.map(([, head, black]) => [Math.abs(head), black])).toEqual([
      [1, false],
      [1.85, false],
      [2.3, true],
      [0, false],
    ]);
    expect(steps[2][0]).toBe(1.7);
  });

  test('standing keeps the real height, and seated lifts the eyes to standing height', async () => {
    const heights = await run(() =>
      [false, true].map((seated) => {
        headset.position.y = 1.1;
        game.setOptions({ xr: { seated } });
        lib.pass(2);
        return game.camera.pose[1];
      }),
    );
    expect(heights[0]).toBeCloseTo(1.1, 1);
    expect(heights[1]).toBeCloseTo(1.5, 1);
  });

  test('the vignette darkens the edges only while moving', async () => {
    const [moving, still] = await run(() => {
      game.setOptions({ xr: { vignette: true } });
      game.player.teleport([0, 0, -7.5], 180);
      headset.controllers.left.updateAxes('thumbstick', 0, -1);
      const look = (frames) => {
        lib.pass(frames);
        const { at } = lib.eyes();
        return [at(5, 5), at(160, 120)].map((pixel) => Math.max(...pixel) > 2);
      };
      const first = look(40);
      headset.controllers.left.updateAxes('thumbstick', 0, 0);
      return [first, look(70)];
    });
    expect([moving, still]).toEqual([
      [false, true],
      [true, true],
    ]);
  });

  test('frame rate and foveation reach the session, and the frame time shows on request', async () => {
    const seen = await run(() => {
      const green = () => lib.eyes().count(([r, g, b]) => g > 27 && r < 22 && b < 22);
      game.player.teleport([0, 0, -2], 0);
      const before = green();
      game.setOptions({ xr: { frameTime: true } });
      lib.pass(70);
      const { frameRate, renderState } = headset.activeSession;
      return [frameRate, renderState.baseLayer.fixedFoveation, before, green() > 20];
    });
    expect(seen).toEqual([80, 1, 0, true]);
  });

  test('a hidden session, a lost pose and a recentre leave the player in place', async () => {
    const seen = await run(() => {
      let steps = 0;
      game.on('step', () => steps++);
      const place = () => game.player.pose.slice(0, 4).map((value) => Math.round(value * 100) / 100 + 0);
      const start = place();
      headset.controllers.left.updateAxes('thumbstick', 0, -1);
      for (const visibility of ['visible-blurred', 'hidden']) {
        headset.updateVisibilityState(visibility);
        lib.pass(10);
      }
      const restore = lib.patch(XRFrame.prototype, 'getViewerPose', { value: () => null });
      headset.updateVisibilityState('visible');
      lib.pass(10);
      const whileAway = steps;
      headset.controllers.left.updateAxes('thumbstick', 0, 0);
      lib.pass(2);
      restore();
      lib.pass(5);
      const back = place();

      headset.position.x = 0.1;
      headset.quaternion.set(0, Math.sin(0.4), 0, Math.cos(0.4));
      lib.pass(2);
      const turned = place();
      headset.recenter();
      lib.pass(3);
      return { start, whileAway, resumed: steps > 0, back, turned, recentred: place() };
    });
    expect(seen).toMatchObject({ whileAway: 0, resumed: true, back: seen.start, recentred: seen.turned });
    expect(seen.turned[3]).toBeCloseTo(45.84);
  });

  test('a menu sits on a panel in the world, and the ray picks from it', async () => {
    await run(() => {
      const items = ['One', 'Two', 'Three'].map((label) => ({
        label,
        select: () => Object.assign(window, { chosen: label }),
      }));
      return lib.house({}, { use: [lib.ui({ pauseMenu: () => ({ items }) })] });
    });
    await enter();
    const seen = await run(() => {
      const plain = lib.eyes();
      lib.click('right', 'b-button');
      const changed = lib.compare(plain, lib.eyes()).pixels;
      headset.controllers.right.position.set(0, 1.44, -0.2);
      lib.pass(2);
      lib.click('right', 'trigger');
      return [changed > 1000, window.chosen];
    });
    expect(seen).toEqual([true, 'Three']);
  });
});
