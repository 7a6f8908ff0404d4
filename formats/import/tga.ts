/** TGA, through tga-js, which loads only when a level has such an image. */

const HEADER_BYTES = 18;
/** Indexed, true colour and grey. Run-length encoding adds 8 to each. */
const [INDEXED, TRUE_COLOR, GRAY] = [1, 2, 3];

/** The format has no signature, so this goes by whether the header makes sense. */
export const isTga = (bytes: Uint8Array): boolean =>
  bytes.length > HEADER_BYTES &&
  bytes[1] <= 1 &&
  [INDEXED, TRUE_COLOR, GRAY].includes(bytes[2] & ~8) &&
  [8, 15, 16, 24, 32].includes(bytes[16]);

/** tga-js gets the blue and the alpha of 16-bit colour wrong, and reads only palettes of 24 bits. */
export const isUnusualTga = (bytes: Uint8Array): boolean =>
  (bytes[2] & ~8) === INDEXED ? bytes[7] !== 24 : (bytes[2] & ~8) === TRUE_COLOR && bytes[16] < 24;

export const tgaSize = (bytes: Uint8Array): [width: number, height: number] => [
  bytes[12] | (bytes[13] << 8),
  bytes[14] | (bytes[15] << 8),
];

export async function decodeTga(bytes: Uint8Array): Promise<Uint8Array> {
  const [width, height] = tgaSize(bytes);
  // A run is at most 128 pixels long.
  const leastPixels = (width * height) / (bytes[2] & 8 ? 128 : 1);
  if (bytes.length < HEADER_BYTES + (leastPixels * bytes[16]) / 8) throw new Error('it is cut off');
  const { default: Tga } = await import('tga-js');
  const tga = new Tga();
  tga.load(bytes);
  const rgba = new Uint8Array(width * height * 4);
  tga.getImageData({ data: rgba });
  // Many programs write a fourth channel that is all zero and means nothing.
  if (!rgba.some((byte, at) => at % 4 === 3 && byte > 0))
    for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255;
  return rgba;
}
