/** Rectangles that are not part of the world: whole pictures, and panels. */
import copyFragment from './copy.frag.glsl?raw';
import type { Device } from './device.ts';
import { type Program, type Shader, UNIT } from './programs.ts';
import vertex from './quad.vert.glsl?raw';
import { bindTexture } from './textures.ts';

/** In clip space, as `quad.vert.glsl` takes it. */
export interface Quad {
  uCorner: Float32Array;
  uAcross: Float32Array;
  uDownward: Float32Array;
}

/** `top` is 1 where the picture's first row is at the top of the framebuffer, and −1 where it is its first row. */
export const createQuad = (top: number): Quad => ({
  uCorner: Float32Array.of(-1, top, 0, 1),
  uAcross: Float32Array.of(2, 0, 0, 0),
  uDownward: Float32Array.of(0, -2 * top, 0, 0),
});

export const WHOLE_VIEWPORT = createQuad(1);

export const quadShader = (fragment: string): Shader => ({ vertex, fragment });

export const COPY = quadShader(copyFragment);

/** Draws with the program in use and the blending in force, over whatever is there. */
export function drawQuad(
  device: Device,
  program: Program,
  picture: WebGLTexture | null,
  quad = WHOLE_VIEWPORT,
): void {
  const { gl } = device;
  const set = program.uniformSetters;
  set.uCorner(quad.uCorner);
  set.uAcross(quad.uAcross);
  set.uDownward(quad.uDownward);
  device.forgetState();
  bindTexture(gl, UNIT.uPicture, picture);
  gl.disable(gl.DEPTH_TEST);
  gl.disable(gl.CULL_FACE);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  device.drawCalls++;
}
