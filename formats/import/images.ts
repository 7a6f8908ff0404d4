/** A scene's images: each held once, under a name of its own, and no larger than the baker can use. */
import type { Vec3 } from '../pack/index.ts';
import { toLinear } from './color.ts';
import { checkCount } from './counts.ts';
import { uniqueNamer } from './names.ts';
import type { Scene, SceneImage } from './scene.ts';
import type { Reading } from './tree.ts';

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
  const name = image.name.replace(/(?<=.)\.(png|jpe?g|tim)$/i, '');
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

export function addMissingImage({ scene, warn }: Reading, name: string, path: string): number {
  warn(
    `The image "${path}" is missing, so a checker stands in. Put it beside the file, or name its folder with --textures.`,
  );
  return addImage(scene, checkerImage(name));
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
