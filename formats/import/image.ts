/** PNG, JPEG, TIM, WebP and TGA into RGBA. The bytes decide the format, whatever the file is called. */
import jpeg from 'jpeg-js';
import { InputError } from '../pack/error.ts';
import { LIMITS } from '../pack/limits.ts';
import { textureToRgba } from '../pack/rgba.ts';
import { readTim } from '../pack/tim.ts';
import { rejectAccidents, startOf } from './accidents.ts';
import { checkerImage } from './images.ts';
import { decodePng, pngSize } from './png.ts';
import type { SceneImage } from './scene.ts';
import { decodeTga, isTga, isUnusualTga, tgaSize } from './tga.ts';
import { decodeWebp, isAnimatedWebp, webpSize } from './webp.ts';

export const IMAGE_ENDINGS = ['png', 'tim', 'jpg', 'jpeg', 'tga', 'webp'];

/** What jpeg-js counts for a picture of the largest size, with its coefficients and planes. */
const JPEG_MEGABYTES = 2048;

const OTHER_FORMATS: [RegExp, string][] = [
  [/^RIFF.{4}WEBP/s, 'WebP'],
  [/^.KTX/s, 'KTX'],
  [/^.{4}ftypavif/s, 'AVIF'],
  [/^GIF8/, 'GIF'],
  [/^DDS /, 'DDS'],
  [/^8BPS/, 'Photoshop'],
  [/^BM/, 'BMP'],
  [/^(II\*|MM.\*)/s, 'TIFF'],
  [/^v\/1/, 'OpenEXR'],
  [/^#\?(RADIANCE|RGBE)/, 'Radiance HDR'],
];

function checkSize([width, height]: number[], file: string): void {
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= LIMITS.imageSide) return;
  throw new InputError(
    file,
    `is ${width}×${height}; an image may be 1 to ${LIMITS.imageSide} pixels a side. Resize it.`,
  );
}

/** From the frame header, found by hopping over the segments before it. */
function jpegSize(bytes: Uint8Array): [width: number, height: number] {
  const word = (at: number) => (bytes[at] << 8) | bytes[at + 1];
  for (let at = 2; at + 9 <= bytes.length; ) {
    const marker = bytes[at + 1];
    if (bytes[at] !== 0xff || marker === 0xff || marker === 0) at++;
    else if (marker >= 0xc0 && marker <= 0xc2) return [word(at + 7), word(at + 5)];
    else at += 2 + word(at + 2);
  }
  throw new Error('it is cut off, or is neither baseline nor progressive');
}

function unreadable(error: unknown, file: string, format: string): InputError {
  if (error instanceof InputError) return error;
  const cause = error instanceof Error && error.name === 'Error' ? error.message : 'it is damaged';
  return new InputError(file, `cannot be read as a ${format}: ${cause}. Save it again from an image editor.`);
}

const otherFormat = (bytes: Uint8Array) =>
  OTHER_FORMATS.find(([pattern]) => pattern.test(startOf(bytes, 12)))?.[1] ??
  (isTga(bytes) ? 'TGA' : undefined);

function decodePixels(bytes: Uint8Array, file: string, format: 'PNG' | 'JPEG'): Omit<SceneImage, 'name'> {
  try {
    const [width, height] = format === 'PNG' ? pngSize(bytes) : jpegSize(bytes);
    checkSize([width, height], file);
    if (format === 'PNG') return { width, height, rgba: decodePng(bytes) };
    const decoded = jpeg.decode(bytes, {
      useTArray: true,
      maxResolutionInMP: (width * height + 1) / 1e6,
      maxMemoryUsageInMB: JPEG_MEGABYTES,
    });
    return { width: decoded.width, height: decoded.height, rgba: decoded.data };
  } catch (error) {
    throw unreadable(error, file, format);
  }
}

/** PNG, JPEG or TIM. `name` is what the image is called in the scene; `file` is what messages call it. */
export function decodeImage(bytes: Uint8Array, name: string, file = name): SceneImage {
  rejectAccidents(bytes, file);
  const start = startOf(bytes, 12);
  if (start.startsWith('\x89PNG')) return { name, ...decodePixels(bytes, file, 'PNG') };
  if (start.startsWith('\xff\xd8')) return { name, ...decodePixels(bytes, file, 'JPEG') };
  if (start.startsWith('\x10\0\0\0')) {
    const texture = readTim(bytes, file);
    return { name, width: texture.width, height: texture.height, rgba: textureToRgba(texture), texture };
  }
  const format = otherFormat(bytes);
  const found = format ? `is a ${format} image` : 'is not an image that Enfilade knows';
  throw new InputError(file, `${found}. Save it as PNG, JPEG or TIM.`);
}

/** As `decodeImage`, and WebP and TGA too. An image in a format that we lack is a checker, with a warning. */
export async function readImage(
  bytes: Uint8Array,
  name: string,
  file: string,
  warn: (warning: string) => void,
): Promise<SceneImage> {
  let format = otherFormat(bytes);
  if (format === undefined) return decodeImage(bytes, name, file);
  if (format === 'WebP' && isAnimatedWebp(bytes)) format = 'animated WebP';
  if (format === 'TGA' && isUnusualTga(bytes)) format = '16-bit or oddly indexed TGA';
  if (format !== 'WebP' && format !== 'TGA') {
    warn(`${file} is in a format that is not read (${format}), so a checker stands in. Save it as PNG.`);
    return checkerImage(name);
  }
  try {
    const [width, height] = format === 'WebP' ? webpSize(bytes) : tgaSize(bytes);
    checkSize([width, height], file);
    return { name, width, height, rgba: await (format === 'WebP' ? decodeWebp(bytes) : decodeTga(bytes)) };
  } catch (error) {
    throw unreadable(error, file, format);
  }
}
