/** PNG, JPEG and TIM into RGBA. The bytes decide the format, whatever the file is called. */
import jpeg from 'jpeg-js';
import { InputError } from '../pack/error.ts';
import { LIMITS } from '../pack/limits.ts';
import { textureToRgba } from '../pack/rgba.ts';
import { readTim } from '../pack/tim.ts';
import { rejectAccidents, startOf } from './accidents.ts';
import { decodePng, pngSize } from './png.ts';
import type { SceneImage } from './scene.ts';

export const IMAGE_ENDINGS = ['png', 'tim', 'jpg', 'jpeg'];

/** What jpeg-js counts for a picture of the largest size, with its coefficients and planes. */
const JPEG_MEGABYTES = 2048;

const UNREAD_FORMATS: [RegExp, string][] = [
  [/^RIFF.{4}WEBP/s, 'WebP'],
  [/^.KTX/s, 'KTX'],
  [/^.{4}ftypavif/s, 'AVIF'],
  [/^GIF8/, 'GIF'],
  [/^DDS /, 'DDS'],
  [/^8BPS/, 'Photoshop'],
  [/^BM/, 'BMP'],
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
    if (error instanceof InputError) throw error;
    const cause = error instanceof Error && error.name === 'Error' ? error.message : 'it is damaged';
    throw new InputError(
      file,
      `cannot be read as a ${format}: ${cause}. Save it again from an image editor.`,
    );
  }
}

/** `name` is what the image is called in the scene; `file` is what messages call it. */
export function decodeImage(bytes: Uint8Array, name: string, file = name): SceneImage {
  rejectAccidents(bytes, file);
  const start = startOf(bytes, 12);
  if (start.startsWith('\x89PNG')) return { name, ...decodePixels(bytes, file, 'PNG') };
  if (start.startsWith('\xff\xd8')) return { name, ...decodePixels(bytes, file, 'JPEG') };
  if (start.startsWith('\x10\0\0\0')) {
    const texture = readTim(bytes, file);
    return { name, width: texture.width, height: texture.height, rgba: textureToRgba(texture), texture };
  }
  const format = UNREAD_FORMATS.find(([pattern]) => pattern.test(start))?.[1];
  const found = format ? `is a ${format} image` : 'is not an image that Enfilade knows';
  throw new InputError(file, `${found}. Save it as PNG, JPEG or TIM.`);
}
