/** Flat pictures: the target copied to the canvas, the overlay over it or on a panel, and reading back. */
import type { Vec3 } from '../../cull/index.ts';
import { rotate } from '../../formats/geometry/in-place.ts';
import type { Headset } from '../scene/internals.ts';
import type { LiveOverlay } from '../scene/overlay.ts';
import type { Eye } from './eye.ts';
import { FEATURE, UNIT } from './programs.ts';
import type { Renderer } from './renderer.ts';
import { createTexture, type Target } from './textures.ts';

/** The top left corner and two edges of the whole canvas, in clip space. */
export const WHOLE_CANVAS = Float32Array.of(-1, 1, 0, 1, 2, 0, 0, 0, 0, -2, 0, 0);

const panelCorners = new Float32Array(12);
const edge: Vec3 = [0, 0, 0];

export function drawQuad(
  renderer: Renderer,
  features: number,
  texture: WebGLTexture | null,
  corners: Float32Array,
): void {
  const { gl } = renderer;
  gl.uniform4fv(renderer.useProgram(FEATURE.QUAD | features).at.uQuad, corners);
  renderer.forgetState();
  gl.bindVertexArray(null);
  gl.activeTexture(gl.TEXTURE0 + UNIT.uPicture);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.disable(gl.DEPTH_TEST);
  gl.disable(gl.CULL_FACE);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  renderer.drawCalls++;
}

/** The canvas has the target's size, and the browser scales it, which costs us nothing. */
export function present(renderer: Renderer, target: Target, overlay: LiveOverlay): void {
  const { gl } = renderer;
  const { width, height } = target;
  if (gl.canvas.width !== width) gl.canvas.width = width;
  if (gl.canvas.height !== height) gl.canvas.height = height;
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.viewport(0, 0, width, height);
  gl.disable(gl.BLEND);
  drawQuad(renderer, FEATURE.PRESENT, target.colour, WHOLE_CANVAS);
  if (!overlay.panel) drawOverlay(renderer, overlay, WHOLE_CANVAS);
}

function drawOverlay(renderer: Renderer, overlay: LiveOverlay, corners: Float32Array): void {
  const { gl } = renderer;
  if (!overlay.canvas || !overlay.visible) return;
  const copy = renderer.overlays.get(overlay) ?? { texture: createTexture(gl, UNIT.uPicture), version: -1 };
  renderer.overlays.set(overlay, copy);
  if (copy.version !== overlay.version) {
    copy.version = overlay.version;
    gl.activeTexture(gl.TEXTURE0 + UNIT.uPicture);
    gl.bindTexture(gl.TEXTURE_2D, copy.texture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, overlay.canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }
  renderer.blend();
  drawQuad(renderer, 0, copy.texture, corners);
}

/** Darkens the viewport that `drawWorld` has just filled, for a head in a wall or for comfort. */
export function drawVeil(renderer: Renderer, { fade, vignette }: Headset, { lens }: Eye): void {
  if (!(fade > 0 || vignette > 0.01)) return;
  const { gl } = renderer;
  const { at } = renderer.useProgram(FEATURE.QUAD | FEATURE.VEIL);
  gl.uniform4f(at.uTint, (1 + lens[2]) / 2, (1 - lens[3]) / 2, vignette, fade);
  renderer.blend();
  drawQuad(renderer, FEATURE.VEIL, null, WHOLE_CANVAS);
  gl.enable(gl.DEPTH_TEST);
}

/** Draws the overlay on its panel, in the viewport that `drawWorld` has just filled. */
export function drawPanel(renderer: Renderer, overlay: LiveOverlay, eye: Eye): void {
  if (!overlay.panel || !overlay.canvas) return;
  const { position, rotation, width } = overlay.panel;
  const { matrix } = eye;
  for (let side = 1; side < 3; side++) {
    edge[0] = side === 1 ? width : 0;
    edge[1] = side === 1 ? 0 : (-width * overlay.canvas.height) / overlay.canvas.width;
    edge[2] = 0;
    rotate(edge, rotation);
    for (let row = 0; row < 4; row++) {
      panelCorners[side * 4 + row] =
        matrix[row] * edge[0] + matrix[4 + row] * edge[1] + matrix[8 + row] * edge[2];
    }
  }
  for (let row = 0; row < 4; row++) {
    const middle =
      matrix[row] * position[0] +
      matrix[4 + row] * position[1] +
      matrix[8 + row] * position[2] +
      matrix[12 + row];
    panelCorners[row] = middle - (panelCorners[4 + row] + panelCorners[8 + row]) / 2;
  }
  // The matrix is upright, and the game's own target is not.
  if (eye.floats[13] > 0) for (let i = 1; i < 12; i += 4) panelCorners[i] *= -1;
  drawOverlay(renderer, overlay, panelCorners);
  renderer.gl.enable(renderer.gl.DEPTH_TEST);
}

/** Presents the target again, since the browser may have emptied the canvas, and reads that. */
export function readCanvas(renderer: Renderer, target: Target, overlay: LiveOverlay): ImageData {
  const { gl, drawCalls } = renderer;
  const { width, height } = target;
  present(renderer, target, overlay);
  renderer.drawCalls = drawCalls;
  const rows = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rows);
  const image = new ImageData(width, height);
  const stride = width * 4;
  for (let y = 0; y < height; y++) {
    image.data.set(rows.subarray(y * stride, (y + 1) * stride), (height - 1 - y) * stride);
  }
  return image;
}
