/**
 * The canvas. Its backing store has the game's resolution and the browser scales that, with square pixels,
 * to whatever size CSS gives it. So resizing and the pixel ratio need no code, except to widen the picture.
 */
import { InputError } from '../../formats/pack/error.ts';

export function openContext(canvas: HTMLCanvasElement): WebGL2RenderingContext {
  // Depth and stencil are for an emulated headset, whose layer is the canvas.
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, stencil: true });
  if (gl) return gl;
  throw new InputError(
    'This game needs WebGL2',
    'the browser did not provide it. Turn on hardware acceleration in its settings, or try a newer browser.',
  );
}

/** The most pixels a side that the device can draw. */
export const largestSide = (gl: WebGL2RenderingContext): number =>
  gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity;

export const isLost = (gl: WebGL2RenderingContext): boolean => gl.isContextLost();

/** The picture's size in pixels. Also styles the canvas to show it. */
export function fitCanvas(
  gl: WebGL2RenderingContext,
  { resolution, scaling }: { resolution: readonly number[]; scaling: string },
): [number, number] {
  const canvas = gl.canvas as HTMLCanvasElement;
  const largest = largestSide(gl);
  if (Math.max(...resolution) > largest) {
    throw new InputError(
      'options',
      `resolution is ${resolution.join('×')}, and this device draws at most ${largest}.`,
    );
  }
  canvas.style.imageRendering = 'pixelated';
  canvas.style.objectFit = scaling === 'letterbox' ? 'contain' : 'fill';
  const [width, height] = resolution;
  const shape = canvas.clientWidth / canvas.clientHeight;
  const widened = scaling === 'widen' && shape > 0 && shape < Infinity;
  return [widened ? Math.min(largest, 4096, Math.max(1, Math.round(height * shape))) : width, height];
}

/** What a headset's frames are drawn into. */
export async function openLayer(
  gl: WebGL2RenderingContext,
  session: XRSession,
  scale: number,
): Promise<XRWebGLLayer> {
  // Not before there is a session: without a headset, Chromium never settles this.
  await gl.makeXRCompatible();
  // Our depth has no far plane, so a compositor must not reproject by it.
  return new XRWebGLLayer(session, gl, {
    antialias: true,
    stencil: true,
    ignoreDepthValues: true,
    framebufferScaleFactor: scale,
  });
}
