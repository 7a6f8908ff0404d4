/** A scene's images: each held once, under a name of its own, and no larger than the baker can use. */
import type { Vec3 } from '../pack/index.ts';
import { toLinear } from './color.ts';
import { checkCount } from './counts.ts';
import { uniqueNamer } from './names.ts';
import type { Scene, SceneImage } from './scene.ts';

/** Four times a texture's side. A level's worth of 4K images would otherwise take gigabytes. */
const KEPT_SIDE = 1024;

/** Averages blocks of pixels, each weighed by its alpha so that what is transparent tints nothing. */
function shrink(image: SceneImage): SceneImage {
  const factor = Math.ceil(Math.max(image.width, image.height) / KEPT_SIDE);
  if (factor === 1) return image;
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side / factor));
  const sums = new Float32Array(width * height * 5);
  for (let y = 0, at = 0; y < image.height; y++) {
    const row = Math.floor((y * height) / image.height) * width;
    for (let x = 0; x < image.width; x++, at += 4) {
      const sum = (row + Math.floor((x * width) / image.width)) * 5;
      // Never quite zero: an opaque material shows the colour of transparent pixels too.
      const weight = image.rgba[at + 3] + 0.01;
      for (let channel = 0; channel < 3; channel++) sums[sum + channel] += image.rgba[at + channel] * weight;
      sums[sum + 3] += weight;
      sums[sum + 4]++;
    }
  }
  const rgba = new Uint8Array(width * height * 4).map((_, at) => {
    const sum = (at >> 2) * 5;
    return Math.round(sums[sum + (at & 3)] / sums[sum + ((at & 3) === 3 ? 4 : 3)]);
  });
  return { name: image.name, width, height, rgba };
}

/** Returns its index. Models that each embed the same picture share one copy. */
export function addImage(scene: Scene, original: SceneImage): number {
  const image = shrink(original);
  const name = image.name.replace(/(?<=.)\.(png|jpe?g|tim|tga|webp)$/i, '');
  const same = scene.images.findIndex(
    (other) =>
      (other.name === name || other.name.startsWith(`${name}.`)) &&
      other.width === image.width &&
      other.height === image.height &&
      other.rgba.every((byte, at) => byte === image.rgba[at]),
  );
  if (same >= 0) return same;
  checkCount(scene.file, 'textures', scene.images.length + 1);
  return (
    scene.images.push({ ...image, name: uniqueNamer(scene.images.map((other) => other.name))(name) }) - 1
  );
}

const CHECKER_SIDE = 64;
const CHECKER_SQUARE = 8;

/** Magenta and dark grey, to stand where an image is missing. */
export function checkerImage(name: string): SceneImage {
  const rgba = new Uint8Array(CHECKER_SIDE * CHECKER_SIDE * 4);
  for (let y = 0; y < CHECKER_SIDE; y++) {
    for (let x = 0; x < CHECKER_SIDE; x++) {
      rgba.set((x ^ y) & CHECKER_SQUARE ? [48, 48, 48, 255] : [224, 0, 224, 255], (y * CHECKER_SIDE + x) * 4);
    }
  }
  return { name, width: CHECKER_SIDE, height: CHECKER_SIDE, rgba };
}

export function missingImage(warn: (warning: string) => void, name: string, path: string): SceneImage {
  warn(
    `The image "${path}" is missing, so a checker stands in. Put it beside the file, or name its folder with --textures.`,
  );
  return checkerImage(name);
}

/** In linear light. */
export function meanColor({ rgba }: SceneImage): Vec3 {
  const linear = Array.from({ length: 256 }, (_, byte) => toLinear(byte / 255));
  const mean: Vec3 = [0, 0, 0];
  for (let at = 0; at < rgba.length; at += 4) {
    for (let channel = 0; channel < 3; channel++)
      mean[channel] += (linear[rgba[at + channel]] * 4) / rgba.length;
  }
  return mean;
}

/**
 * A picture, or plain white, whose alpha comes from the red of `map` and from its own alpha, all from 0 to 1. It
 * has the size of the larger of the two.
 */
export function withAlphaFrom(
  picture: SceneImage | undefined,
  map: SceneImage,
  alphaOf: (red: number, alpha: number) => number,
): SceneImage {
  const white = { ...map, width: 1, height: 1, rgba: Uint8Array.of(255, 255, 255, 255) };
  const [colors, reds] = [picture ?? white, map].map(shrink);
  const [width, height] = [Math.max(colors.width, reds.width), Math.max(colors.height, reds.height)];
  const texelOf = (image: SceneImage, x: number, y: number) =>
    (Math.floor((y * image.height) / height) * image.width + Math.floor((x * image.width) / width)) * 4;
  const rgba = new Uint8Array(width * height * 4);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const from = texelOf(colors, x, y);
      for (let channel = 0; channel < 3; channel++) rgba[at + channel] = colors.rgba[from + channel];
      rgba[at + 3] = Math.round(
        255 * alphaOf(reds.rgba[texelOf(reds, x, y)] / 255, colors.rgba[from + 3] / 255),
      );
    }
  }
  return { name: colors.name, width, height, rgba };
}

/** Alpha from `CLEAR` up to `SOLID` would be drawn blended. */
const CLEAR = 21;
const SOLID = 230;
/** The share of such texels that a cut-out may have away from its edges. */
const STRAY_SHARE = 0.2;

/** Whether it is partly clear only along the edges of its holes, as a leaf is and a pane or a puff of smoke is not. */
export function isCutout({ width, height, rgba }: SceneImage): boolean {
  const reach = Math.max(2, Math.round(Math.max(width, height) / 128));
  const alphaAt = (x: number, y: number) =>
    rgba[(Math.min(Math.max(y, 0), height - 1) * width + Math.min(Math.max(x, 0), width - 1)) * 4 + 3];
  const isByHole = (x: number, y: number) => {
    for (let step = -reach; step <= reach; step++)
      if (Math.min(alphaAt(x + step, y), alphaAt(x, y + step)) < CLEAR) return true;
    return false;
  };
  let [solid, partial, stray] = [0, 0, 0];
  for (let texel = 0; texel < width * height; texel++) {
    const alpha = rgba[texel * 4 + 3];
    if (alpha >= SOLID) solid++;
    if (alpha < CLEAR || alpha >= SOLID) continue;
    partial++;
    if (!isByHole(texel % width, Math.floor(texel / width))) stray++;
  }
  return solid >= partial / 2 && stray <= partial * STRAY_SHARE;
}
