/** The renderer against the console: its transform, and captures of its video memory. */
import { readFileSync } from 'node:fs';
import { convertIndexedToRgb, decode } from 'fast-png';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasShared, shared } from '../../support/shared.ts';
import { openStage } from '../open-stage.ts';
import { rtps } from './gte-reference.ts';

let site = null;
beforeAll(async () => {
  site = await openStage();
});
afterAll(() => site.close());

test('a million vertices land on the pixels and depths of a BigInt reference', async () => {
  const { exact, saturated, wrong, entries } = await site.page.evaluate(() => lib.sweepGte(1_000_000));
  expect(wrong).toEqual([]);
  expect(exact).toBeGreaterThanOrEqual(1_000_000);
  expect(saturated).toBeGreaterThan(50_000);
  expect(entries).toBe(257);
});

test.skipIf(!hasShared)('the reference gives the results recorded on a console', () => {
  const { cases } = JSON.parse(readFileSync(shared('psx/gte-cases.json'), 'utf8'));
  let checked = 0;
  for (const { id, op, sf, in: registers, expect: recorded } of cases) {
    if (op !== 'RTPS' && op !== 'RTPT') continue;
    const vertices = op === 'RTPS' ? [registers.V0] : [registers.V0, registers.V1, registers.V2];
    const found = {};
    vertices.forEach((vertex, i) => {
      const { SX, SY, SZ, MAC, FLAG } = rtps(registers, vertex, sf);
      const slot = 3 - vertices.length + i;
      Object.assign(found, { [`SX${slot}`]: SX, [`SY${slot}`]: SY, [`SZ${slot + 1}`]: SZ });
      Object.assign(found, { MAC1: MAC[0], MAC2: MAC[1], MAC3: MAC[2] });
      for (const bit of [13, 14, 17, 18]) found[`FLAG_bit${bit}`] |= (FLAG >> bit) & 1;
    });
    for (const key of Object.keys(recorded).filter((name) => name in found)) {
      expect(found[key], `${id} ${key}`).toBe(recorded[key]);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(30);
});

const [RED, GREEN, BLUE] = [0, 1, 2].map((c) => [0, 1, 2].map((other) => (other === c ? 255 : 0)));
const pairs = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));
const rectangle = (x, y, width, height) => pairs(x, y, x + width, y, x, y + height, x + width, y + height);
const bits = (i, level) => [1, 2, 4].map((bit) => (i & bit ? level : 0));
const upTo = (count) => [...Array(count).keys()];

/** A console quad is two triangles. Each of its lists has one entry a corner. */
const quad = ({ points, colors, uv, ...rest }) =>
  [0, 1].map((i) => ({
    points: points.slice(i, i + 3),
    colors: colors?.slice(i),
    uv: uv?.slice(i),
    ...rest,
  }));
const fill = (x, width, level) => quad({ points: rectangle(x, 0, width, 512), color: [level, level, level] });

/** Draws faces given in the console's pixels through `createGame`, and returns five-bit RGB. */
async function draw(faces, dither = false) {
  const encoded = await site.page.evaluate(
    async ([faces, dither]) => {
      // At a depth of 4H, four units are a pixel.
      const h = Math.round(256 / Math.tan(Math.PI / 6));
      const toWorld = ([x, y]) => [(x - 512) * 4 + 2, (256 - y) * 4 - 2, -4 * h].map((units) => units / 512);
      const pack = lib.handPack({
        oneCluster: true,
        textures: { two: lib.handTexture(2, 1, 16, (x) => (x ? 0x03e0 : 0x001f)) },
        faces: faces.map((face) => ({
          ...face,
          corners: face.points.map(toWorld),
          material: { ...face.material, doubleSided: true },
        })),
      });
      const { data } = lib.shoot(await lib.stage(pack, { resolution: [1024, 512], look: { dither } }));
      return new TextDecoder().decode(data.map((value) => value >> 3));
    },
    [faces, dither],
  );
  return Buffer.from(encoded, 'latin1');
}

/** The share of the pixels that either picture covers, within the given rectangles, which match exactly. */
function score(name, drawn, rectangles, background) {
  const png = decode(readFileSync(shared('psx/captures', name)));
  const data = png.palette ? convertIndexedToRgb(png) : png.data;
  const channels = data.length / (1024 * 512);
  let [covered, exact] = [0, 0];
  for (const [left, top, right, bottom] of rectangles) {
    for (let y = top; y < bottom; y++) {
      for (let x = left, i = y * 1024 + left; x < right; x++, i++) {
        const want = [0, 1, 2].map((c) => data[i * channels + c] >> 3);
        const got = [0, 1, 2].map((c) => drawn[i * 4 + c]);
        if ([...want, ...got].every((value) => value === background(x))) continue;
        covered++;
        if (want.every((value, c) => value === got[c])) exact++;
      }
    }
  }
  return { covered, exact };
}

function expectMatch(name, scores, leastCovered) {
  const [covered, exact] = ['covered', 'exact'].map((key) =>
    scores.reduce((sum, part) => sum + part[key], 0),
  );
  if (process.env.ENFILADE_FIGURES) console.log(name, exact, covered, exact / covered);
  expect(covered).toBeGreaterThanOrEqual(leastCovered);
  expect(exact / covered).toBeGreaterThanOrEqual(0.98);
}

describe.skipIf(!hasShared)('captures of the console match on at least 98% of covered pixels', () => {
  const white = () => 31;

  test('Gouraud triangles, with and without dither', async () => {
    const gouraud = (...numbers) => ({ points: pairs(...numbers), colors: [RED, GREEN, BLUE] });
    const paper = fill(0, 1024, 255);
    const plain = await draw([
      ...paper,
      gouraud(40, 223, 280, 223, 160, 16),
      gouraud(518, 472, 1018, 472, 768, 39),
    ]);
    const dithered = await draw([...paper, gouraud(40, 463, 280, 463, 160, 256)], true);
    const plainParts = [
      [0, 0, 512, 240],
      [512, 0, 1024, 512],
    ];
    const scores = [
      score('triangle.png', plain, plainParts, white),
      score('triangle.png', dithered, [[0, 240, 512, 512]], white),
    ];
    expectMatch('triangle', scores, 157_440);
  });

  test('half-transparent quads that share edges', async () => {
    const half = (color, points) => quad({ points, color, material: { blend: 0 } });
    const drawn = await draw([
      ...fill(0, 1024, 255),
      ...half([0, 0, 0], pairs(48, 48, 176, 32, 64, 144, 208, 160)),
      ...half(RED, pairs(0, 0, 48, 48, 0, 240, 64, 144)),
      ...half(GREEN, pairs(0, 0, 320, 0, 48, 48, 176, 32)),
      ...half(BLUE, pairs(176, 32, 320, 0, 208, 160, 320, 240)),
      ...half([255, 0, 255], pairs(64, 144, 208, 160, 0, 240, 320, 240)),
      ...[160, 255].flatMap((level, j) =>
        upTo(8).flatMap((i) => half(bits(i, level), rectangle(64 + 16 * i, 192 + 16 * j, 16, 16))),
      ),
    ]);
    expectMatch('quad', [score('quad.png', drawn, [[0, 0, 1024, 512]], white)], 76_800);
  });

  test('the four blend modes', async () => {
    const levels = [0, 64, 128, 255];
    const drawn = await draw([
      ...levels.flatMap((level, i) => fill(80 * i, 80, level)),
      ...upTo(4).flatMap((blend) =>
        upTo(32).flatMap((i) =>
          quad({
            points: rectangle(1 + 10 * i, 64 + 24 * blend, 8, 8),
            color: bits(i, 128),
            material: { blend },
          }),
        ),
      ),
    ]);
    const strip = (x) => levels[Math.floor(x / 80)] >> 3;
    expectMatch('transparency', [score('transparency.png', drawn, [[0, 0, 320, 240]], strip)], 5000);
  });

  test('UVs and colours along spans of every length', async () => {
    const spans = (x, y, face) =>
      upTo(256).flatMap((i) => quad({ points: rectangle(x, y + i, i, 1), ...face }));
    // The console's UVs name the middles of texels.
    const textured = { uv: pairs(0.25, 0.5, 0.75, 0.5, 0.25, 0.5, 0.75, 0.5), material: { texture: 'two' } };
    const shaded = { colors: [RED, GREEN, RED, GREEN] };
    const plain = await draw([...spans(0, 0, textured), ...spans(0, 256, shaded)]);
    const dithered = await draw(spans(256, 256, shaded), true);
    const scores = [
      score('uv-interpolation.png', plain, [[0, 0, 256, 512]], () => 0),
      score('uv-interpolation.png', dithered, [[256, 256, 512, 512]], () => 0),
    ];
    expectMatch('uv', scores, 97_000);
  });
});
