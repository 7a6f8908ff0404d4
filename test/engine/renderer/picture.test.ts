/** What the renderer draws: textures, the look, lights, the sky and the overlay. */
import { encode } from 'fast-png';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { openStage } from '../open-stage.ts';

let site = null;
const inPage = (work, data = undefined) => site.page.evaluate(work, data);
beforeAll(async () => {
  site = await openStage();
  await inPage(() => {
    // At the default field of view H is 208, so at this depth four units are a pixel.
    window.onScreen = (left, top, right, bottom, scale = 1) => {
      const metres = (pixels) => ((pixels * 4 + 2) * scale) / 512;
      const depth = (-208 * 4 * scale) / 512;
      return lib.wall(
        metres(left - 160),
        -metres(bottom - 120),
        metres(right - 160),
        -metres(top - 120),
        depth,
      );
    };
    window.uvFrom = (low, high) => [
      [low, high],
      [high, high],
      [high, low],
      [low, low],
    ];
    window.flat = (colour) => lib.handTexture(4, 4, 4, () => colour);
    window.level = (y, reach) => [
      [-reach, y, reach],
      [reach, y, reach],
      [reach, y, -reach],
      [-reach, y, -reach],
    ];
  });
});
afterEach(async () => {
  expect(await inPage(() => document.querySelector('canvas').getContext('webgl2').getError())).toBe(0);
  expect(site.errors).toEqual([]);
});
afterAll(() => site.close());

describe('textures', () => {
  test.each(['repeat', 'clamp', 'mirror'])(
    'UVs from −3 to 5 %s, and never show a neighbour',
    async (wrap) => {
      const wrong = await inPage(async (wrap) => {
        const textures = { tile: lib.handTexture(6, 5, 8, (x, y) => lib.rgb15(x + 1, y + 1, 0)) };
        for (let i = 0; i < 40; i++)
          textures[`blue${i}`] = lib.handTexture(8, 8, 4, () => lib.rgb15(0, 0, 31));
        const material = { texture: 'tile', wrap: [wrap, wrap] };
        const faces = [{ corners: onScreen(0, 0, 240, 240), uv: uvFrom(-3, 5), material }];
        const shot = lib.shoot(await lib.stage(lib.handPack({ faces, textures })));
        const texel = (pixel, side) => {
          const n = Math.floor((pixel * side) / 30) - 3 * side;
          const folded = ((n % (2 * side)) + 2 * side) % (2 * side);
          if (wrap === 'clamp') return Math.max(0, Math.min(side - 1, n));
          return wrap === 'repeat' ? folded % side : Math.min(folded, 2 * side - 1 - folded);
        };
        return shot.count(
          ([r, g, b], x, y) => x < 240 && (r !== texel(x, 6) + 1 || g !== texel(y, 5) + 1 || b),
        );
      }, wrap);
      expect(wrong).toBe(0);
    },
  );

  test('three thousand of every depth, over several pages, are one draw call', async () => {
    const { wrong, drawCalls } = await inPage(async () => {
      const textures = {};
      const faces = [];
      for (let i = 0; i < 3000; i++) {
        const [side, bits] = [i % 40 ? 4 + (i % 5) * 4 : 256, [4, 8, 16][i % 3]];
        const texture = lib.handTexture(1, 1, bits, () => i + 1);
        const texels = new texture.texels.constructor(side * side).fill(texture.texels[0]);
        textures[i] = { ...texture, width: side, height: side, texels };
        const [x, y] = [(i % 60) * 4, Math.floor(i / 60) * 4];
        faces.push({ corners: onScreen(x, y, x + 4, y + 4), material: { texture: String(i) } });
      }
      const game = await lib.stage(lib.handPack({ faces, textures }));
      const wanted = (x, y) => (y >> 2) * 60 + (x >> 2) + 1;
      const wrong = lib
        .shoot(game)
        .count((rgb, x, y) => x < 240 && y < 200 && lib.rgb15(...rgb) !== wanted(x, y));
      return { wrong, drawCalls: game.stats.drawCalls };
    });
    // The other call copies the picture to the canvas.
    expect({ wrong, drawCalls }).toEqual({ wrong: 0, drawCalls: 2 });
  });

  test('texel 0x0000 is a gap only where the material says so, and only STP texels blend', async () => {
    const rows = await inPage(async () => {
      const colours = [0, 0x8000, lib.rgb15(10, 0, 0), lib.rgb15(10, 0, 0, 1)];
      const kinds = [{}, { masked: true }, { blend: 0 }, { blend: 1 }, { blend: 2 }, { blend: 3 }];
      const faces = kinds.map((kind, i) => ({
        corners: onScreen(0, i * 20, 80, i * 20 + 20),
        material: { texture: 'four', ...kind },
      }));
      faces.push({ corners: onScreen(0, 0, 320, 240, 2), color: [120, 120, 120] });
      const textures = { four: lib.handTexture(4, 1, 4, (x) => colours[x]) };
      const shot = lib.shoot(await lib.stage(lib.handPack({ faces, textures })));
      return kinds.map((_, i) => colours.map((_, x) => shot.at(x * 20 + 10, i * 20 + 10).join()).join(' '));
    });
    expect(rows).toEqual([
      '0,0,0 0,0,0 10,0,0 10,0,0',
      '15,15,15 0,0,0 10,0,0 10,0,0',
      '15,15,15 7,7,7 10,0,0 12,7,7',
      '15,15,15 15,15,15 10,0,0 25,15,15',
      '15,15,15 15,15,15 10,0,0 5,15,15',
      '15,15,15 15,15,15 10,0,0 17,15,15',
    ]);
  });

  test('every texel value and vertex colour is modulated and dithered by the console’s formula', async () => {
    const wrong = await inPage(async () => {
      const dither = [-4, 0, -3, 1, 2, -2, 3, -1, -3, 1, -4, 0, 3, -1, 2, -2];
      const faces = [...Array(256).keys()].map((shade) => ({
        corners: onScreen(shade, 0, shade + 1, 128),
        color: [shade, 255 - shade, 128],
        material: { texture: 'ramp' },
      }));
      const textures = { ramp: lib.handTexture(2, 32, 8, (_, y) => lib.rgb15(y, y, y)) };
      const shot = lib.shoot(await lib.stage(lib.handPack({ faces, textures }), { look: {} }));
      const wanted = (shade, x, y) =>
        Math.max(0, Math.min(255, (((y >> 2) * shade) >> 4) + dither[(y & 3) * 4 + (x & 3)])) >> 3;
      return shot.count(
        (rgb, x, y) =>
          x < 256 && y < 128 && [x, 255 - x, 128].some((shade, c) => rgb[c] !== wanted(shade, x, y)),
      );
    });
    expect(wrong).toBe(0);
  });

  test('a PNG replaces a texture of another size, and a broken one is named', async () => {
    const image = (width, height, rgba) => [
      ...encode({
        width,
        height,
        data: Uint8Array.from({ length: width * height * 4 }, (_, i) => rgba[i % 4]),
      }),
    ];
    const pngs = [image(300, 17, [0, 255, 0, 255]), image(3, 3, [0, 0, 0, 255]), image(3, 3, [9, 9, 9, 0])];
    pngs.push(pngs[0].slice(0, 40), [1, 2, 3]);
    const seen = await inPage(async (pngs) => {
      const faces = [
        { corners: onScreen(0, 0, 100, 100), material: { texture: 'paint', masked: true } },
        { corners: onScreen(0, 0, 320, 240, 2), color: [255, 255, 255] },
      ];
      const pack = lib.handPack({ faces, textures: { paint: flat(31) } });
      const game = await lib.stage(pack, {}, { messages: false });
      const seen = [];
      for (const png of pngs) {
        const mod = {
          ...lib.handPack({}),
          level: undefined,
          pngs: new Map([['paint', Uint8Array.from(png)]]),
        };
        const drawn = () => lib.shoot(game).at(50, 50).join();
        seen.push(await game.load([pack, mod]).then(drawn, (error) => error.message));
      }
      return seen;
    }, pngs);
    const broken = 'hand: textures/paint.png is not a readable PNG. Save it again as one.';
    expect(seen).toEqual(['0,31,0', '0,0,0', '31,31,31', broken, broken]);
  });

  test('a texture scrolls with the steps, and not with the frames', async () => {
    const reds = await inPage(async () => {
      const faces = [{ corners: onScreen(0, 0, 64, 64), material: { texture: 'ramp', scroll: [-0.25, 0] } }];
      const game = await lib.stage(
        lib.handPack({ faces, textures: { ramp: lib.handTexture(16, 1, 4, (x) => x + 1) } }),
      );
      return [0, 0, 60].map((steps) => {
        game.step(steps);
        return lib.shoot(game, [0, 0, 0, 0, 0]).at(34, 10)[0];
      });
    });
    expect(reds).toEqual([9, 9, 5]);
  });

  test('filtering calms a distant pattern, keeps near texels square, and takes in no neighbour', async () => {
    const { crisp, filtered, nearChange, blue } = await inPage(async () => {
      const textures = { check: lib.handTexture(24, 24, 4, (x, y) => ((x ^ y) & 1 ? 31 : 1)) };
      for (let i = 0; i < 9; i++) textures[i] = lib.handTexture(32, 32, 4, () => lib.rgb15(0, 0, 31));
      const material = { texture: 'check' };
      const faces = [
        { corners: onScreen(0, 0, 100, 100), uv: uvFrom(0, 37), material },
        { corners: onScreen(110, 0, 310, 200), material },
      ];
      const game = await lib.stage(lib.handPack({ faces, textures }));
      const before = lib.shoot(game);
      game.setOptions({ look: { filter: true } });
      const after = lib.shoot(game);
      const harsh = (shot) => shot.count(([r], x, y) => x < 100 && y < 100 && Math.abs(r - 16) > 3);
      const nearChange = after.count(([r], x, y) => x >= 110 && r !== before.at(x, y)[0]);
      return { crisp: harsh(before), filtered: harsh(after), nearChange, blue: after.count((rgb) => rgb[2]) };
    });
    expect({ crisp, filtered, nearChange, blue }).toEqual({
      crisp: 10_000,
      filtered: 0,
      nearChange: 0,
      blue: 0,
    });
  });
});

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
