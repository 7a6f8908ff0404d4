/** Screenshots of the engines, and how alike they are. */
import type { Pose } from '../../../formats/pack/index.ts';
import type { Entrant } from './entrant.ts';

export function shoot({ gl, draw }: Entrant, pose: Pose): ImageData {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const rows = new Uint8Array(width * height * 4);
  draw(pose);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rows);
  const image = new ImageData(width, height);
  const stride = width * 4;
  for (let y = 0; y < height; y++)
    image.data.set(rows.subarray(y * stride, (y + 1) * stride), (height - 1 - y) * stride);
  for (let alpha = 3; alpha < rows.length; alpha += 4) image.data[alpha] = 255;
  return image;
}

/** Of 255. Enfilade rounds down to five bits, which alone is up to 8. */
const TOLERANCE = 12;

/** The share of pixels that are the same colour in two pictures. */
export function likeness({ data: a }: ImageData, { data: b }: ImageData): number {
  let alike = 0;
  for (let at = 0; at < a.length; at += 4) {
    const gap = Math.max(
      Math.abs(a[at] - b[at]),
      Math.abs(a[at + 1] - b[at + 1]),
      Math.abs(a[at + 2] - b[at + 2]),
    );
    if (gap <= TOLERANCE) alike++;
  }
  return alike / (a.length / 4);
}

/** A PNG's data URL, at most 640 pixels wide. */
export function toUrl(image: ImageData): string {
  const scale = Math.min(1, 640 / image.width);
  const [whole, small] = [1, scale].map((factor) => {
    const size = { width: image.width * factor, height: image.height * factor };
    return Object.assign(document.createElement('canvas'), size).getContext('2d', {
      willReadFrequently: true,
    });
  });
  whole.putImageData(image, 0, 0);
  small.drawImage(whole.canvas, 0, 0, small.canvas.width, small.canvas.height);
  return small.canvas.toDataURL();
}
