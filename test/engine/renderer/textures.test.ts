/** How textures are mapped, blended, replaced, scrolled and filtered. */
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { useStage } from '../use-stage.ts';
import { addShapes } from './shapes.ts';

const inPage = useStage(addShapes);

test.each(['repeat', 'clamp', 'mirror'])('UVs from −3 to 5 %s, and never show a neighbour', async (wrap) => {
  const wrong = await inPage(async (wrap) => {
    const textures = { tile: lib.handTexture(6, 5, 8, (x, y) => lib.rgb15(x + 1, y + 1, 0)) };
    for (let i = 0; i < 40; i++) textures[`blue${i}`] = lib.handTexture(8, 8, 4, () => lib.rgb15(0, 0, 31));
    const material = { texture: 'tile', wrap: [wrap, wrap] };
    const faces = [{ corners: onScreen(0, 0, 240, 240), uv: uvFrom(-3, 5), material }];
    const shot = lib.shoot(await lib.stage(lib.handPack({ faces, textures })));
    const texel = (pixel, side) => {
      const n = Math.floor((pixel * side) / 30) - 3 * side;
      const folded = ((n % (2 * side)) + 2 * side) % (2 * side);
      if (wrap === 'clamp') return Math.max(0, Math.min(side - 1, n));
      return wrap === 'repeat' ? folded % side : Math.min(folded, 2 * side - 1 - folded);
    };
    return shot.count(([r, g, b], x, y) => x < 240 && (r !== texel(x, 6) + 1 || g !== texel(y, 5) + 1 || b));
  }, wrap);
  expect(wrong).toBe(0);
});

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
