/** What the renderer draws: the look, lights, the sky and the overlay. */
import { describe, expect, test } from 'vitest';
import { useStage } from '../use-stage.ts';
import { addShapes } from './shapes.ts';

const inPage = useStage(addShapes);

describe('the look', () => {
  test('a 40 m floor of two triangles covers what it should and no more, through a full turn', async () => {
    const worst = await inPage(async () => {
      const faces = [{ corners: level(0, 20), uv: uvFrom(0, 20), material: { texture: 'check' } }];
      const textures = { check: lib.handTexture(4, 4, 4, (x, y) => ((x ^ y) & 2 ? 31 : 8)) };
      const game = await lib.stage(lib.handPack({ faces, textures }));
      const worst = { coverage: 0, changes: Infinity };
      for (let yaw = 0; yaw < 360; yaw += 30) {
        const [snapped, exact] = [true, false].map((on) => {
          game.setOptions({ look: { snap: on, affine: Number(on) } });
          return lib.shoot(game, [3, 1.5, -2, yaw, -20]);
        });
        const coverage = snapped.count(([r], x, y) => !r !== !exact.at(x, y)[0]);
        // A smeared texture would leave the near half of the screen with hardly an edge.
        const changes = snapped.count(([r], x, y) => y > 120 && x > 0 && r !== snapped.at(x - 1, y)[0]);
        const trueChanges = exact.count(([r], x, y) => y > 120 && x > 0 && r !== exact.at(x - 1, y)[0]);
        worst.coverage = Math.max(worst.coverage, coverage);
        worst.changes = Math.min(worst.changes, changes / trueChanges);
      }
      return worst;
    });
    // One row of pixels along the far edge.
    expect(worst.coverage).toBeLessThanOrEqual(320);
    expect(worst.changes).toBeGreaterThan(0.5);
  });

  test('affine mapping halves a receding wall on the screen, and correct mapping in the world', async () => {
    const [warped, half, correct] = await inPage(async () => {
      const corners = [
        [-1, -0.5, -2],
        [3, -0.5, -6],
        [3, 0.5, -6],
        [-1, 0.5, -2],
      ];
      const textures = { halves: lib.handTexture(4, 1, 4, (x) => (x < 2 ? 31 : 0x03e0)) };
      const game = await lib.stage(
        lib.handPack({ faces: [{ corners, material: { texture: 'halves' } }], textures }),
      );
      return [1, 0.5, 0].map((affine) => {
        game.setOptions({ look: { affine } });
        return lib.shoot(game).count(([r], _, y) => y === 120 && r);
      });
    });
    // The wall spans 208 pixels, and its middle is 156 from the left.
    expect(Math.abs(warped - 104)).toBeLessThanOrEqual(1);
    expect(Math.abs(correct - 156)).toBeLessThanOrEqual(1);
    expect(half).toBeGreaterThan(warped + 4);
    expect(half).toBeLessThan(correct - 4);
  });

  test('snapping holds a triangle still between whole pixels, and without it the edges glide', async () => {
    const [snapped, smooth] = await inPage(async () => {
      const corners = [
        [-1, -1, -8],
        [1, -0.7, -8],
        [0.2, 1, -8],
      ];
      const game = await lib.stage(lib.handPack({ faces: [{ corners }] }));
      return [true, false].map((snap) => {
        game.setOptions({ look: { snap } });
        const shots = [...Array(13).keys()].map((i) => lib.shoot(game, [i / 512, 0, 0, 0, 0]));
        return shots.filter((shot, i) => i && lib.compare(shot, shots[i - 1]).pixels).length;
      });
    });
    expect(snapped).toBeLessThanOrEqual(3);
    expect(smooth).toBe(12);
  });

  test('fog of any colour thickens with depth, fills the void, and fades added light to nothing', async () => {
    const seen = await inPage(async () => {
      const faces = [1, 2, 3].map((scale) => ({
        corners: onScreen(scale * 20, 0, scale * 20 + 20, 20, scale),
        color: [248, 0, 0],
      }));
      faces.push({ corners: onScreen(100, 0, 120, 20, 3), color: [248, 0, 0], material: { blend: 1 } });
      const fog = { color: '#0000a0', near: 1.625, far: 4.875 };
      const shot = lib.shoot(await lib.stage(lib.handPack({ faces }), { look: { fog, dither: false } }));
      return [30, 50, 70, 110, 200].map((x) => shot.at(x, 10).join());
    });
    expect(seen).toEqual(['31,0,0', '15,0,10', '0,0,20', '0,0,20', '0,0,20']);
  });

  test('a back face is dropped, or shown in its own colour when double-sided', async () => {
    const seen = await inPage(async () => {
      const kinds = [{}, { masked: true }, { blend: 1 }].flatMap((kind) => [
        kind,
        { ...kind, doubleSided: true },
      ]);
      const faces = kinds.map((material, i) => ({
        corners: onScreen(i * 20, 0, i * 20 + 20, 20).reverse(),
        color: [255, 0, 0],
        back: [0, 255, 0],
        material,
      }));
      const shot = lib.shoot(await lib.stage(lib.handPack({ faces })));
      return kinds.map((_, i) => shot.at(i * 20 + 10, 10).join());
    });
    expect(seen).toEqual(['0,0,0', '0,31,0', '0,0,0', '0,31,0', '0,0,0', '0,31,0']);
  });

  test('a level with every kind of material takes at most eight draw calls', async () => {
    const drawCalls = await inPage(async () => {
      const kinds = [{}, { masked: true }, { sky: true }, ...[0, 1, 2, 3].map((blend) => ({ blend }))];
      const faces = [false, true].flatMap((doubleSided) =>
        kinds.map((kind, i) => ({
          corners: lib.wall(-1, 1, 1, 2, -2 - i / 9),
          rooms: [0],
          material: { ...kind, texture: 't', doubleSided },
        })),
      );
      const game = await lib.stage(lib.corridor(3, { faces, textures: { t: flat(9) } }), {
        cull: { strategy: 'adjacency', depth: 0 },
      });
      lib.setSky(game, {});
      game.draw();
      return game.stats.drawCalls;
    });
    expect(drawCalls).toBe(8);
  });
});

describe('lights, skies and the overlay', () => {
  test('the nearest lights and the flashlight add to vertices that face them, and skip unlit ones', async () => {
    const seen = await inPage(async () => {
      const patch = (x, material = {}) => ({
        corners: onScreen(x - 5, 115, x + 5, 125),
        color: [16, 16, 16],
        material,
      });
      const game = await lib.stage(
        lib.handPack({ faces: [patch(20), patch(160), patch(175, { unlit: true })] }),
      );
      const read = () => {
        const shot = lib.shoot(game);
        return [20, 160, 175].map((x) =>
          shot
            .at(x, 120)
            .map((value) => (value > 6 ? '+' : value))
            .join(''),
        );
      };
      const dark = read();
      game.flashlight = { color: [0, 1, 0], range: 8, angle: 20 };
      const torch = read();
      game.flashlight = null;
      for (let i = 0; i < 20; i++) game.lights.push({ position: [50 + i, 0, 0], color: [1, 1, 1], range: 1 });
      game.lights.push({ position: [0, 0, -1.3], color: [1, 0, 0], range: 1 });
      const lamp = read();
      game.lights.at(-1).position[2] = -2;
      return [dark, torch, lamp, read()].map((row) => row.join(' '));
    });
    expect(seen).toEqual(['222 222 222', '222 2+2 222', '222 +22 222', '222 222 222']);
  });

  test('skies turn with the view, do not move with the eye, and take no fog', async () => {
    const seen = await inPage(async () => {
      const textures = {
        clouds: lib.handTexture(8, 8, 4, (x, y) => lib.rgb15(0, 8 + ((x + y * 3) % 16), 0)),
      };
      const faces = [{ corners: level(5, 30).reverse(), material: { texture: 'clouds', sky: true } }];
      const fog = { color: '#000080', near: 0, far: 1 };
      const game = await lib.stage(lib.handPack({ faces, textures }), {
        look: { fog, dither: false, snap: false },
      });
      const motion = () => {
        const here = lib.shoot(game, [0, 0, 0, 0, 70]);
        const changed = (pose) => lib.compare(here, lib.shoot(game, pose)).pixels / (320 * 240);
        return {
          fogged: here.count((rgb) => rgb[2]),
          moved: changed([2, 1, 1, 0, 70]) > 0.01,
          turned: changed([0, 0, 0, 40, 70]) > 0.3,
        };
      };
      const surface = motion();
      await game.load([
        lib.handPack({ textures, faces: [{ corners: lib.wall(-900, -900, 900, -200, -300) }] }),
      ]);
      lib.setSky(game, { texture: 'clouds', repeat: 4 });
      const dome = motion();
      lib.setSky(game, { top: '#ff0000', horizon: [0, 1, 0] });
      const at = (pitch) => lib.shoot(game, [0, 0, 0, 0, pitch]).at(160, 120).join();
      return { surface, dome, gradient: [at(90), at(-5), at(-50)] };
    });
    const sky = { fogged: 0, moved: false, turned: true };
    // The last is a wall far beyond the dome, which still hides it.
    expect(seen).toEqual({ surface: sky, dome: sky, gradient: ['31,0,0', '0,31,0', '0,0,16'] });
  });

  test('the overlay lies over the picture pixel for pixel, or on a panel in the world', async () => {
    const seen = await inPage(async () => {
      const game = await lib.stage(
        lib.handPack({ faces: [{ corners: onScreen(0, 0, 320, 240), color: [0, 0, 255] }] }),
      );
      const { overlay } = game;
      overlay.context.fillStyle = '#f00';
      overlay.context.fillRect(0, 0, 160, 120);
      overlay.changed();
      const reds = () => {
        const shot = lib.shoot(game);
        return [shot.colour([31, 0, 0]), shot.at(0, 0)[0], shot.at(150, 110)[0]];
      };
      const over = reds();
      // Half the screen's width, and behind the wall.
      overlay.panel = { position: [0, 0, -4], rotation: [0, 0, 0, 1], width: (160 * 4) / 208 };
      const panel = reds();
      overlay.visible = false;
      return [over, panel, reds()];
    });
    expect(seen).toEqual([
      [160 * 120, 31, 31],
      [80 * 60, 0, 31],
      [0, 0, 0],
    ]);
  });
});
