/** GL textures and framebuffers: the atlas, and the target that the world is drawn into. */
import { type Atlas, paintPage } from './atlas.ts';
import { UNIT } from './programs.ts';

type GL = WebGL2RenderingContext;

export function bindTexture(
  gl: GL,
  unit: number,
  texture: WebGLTexture | null,
  kind: GLenum = gl.TEXTURE_2D,
) {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(kind, texture);
}

/** Makes an unfiltered, clamped texture, and leaves it bound to `unit`. */
export function createTexture(gl: GL, unit: number, kind: GLenum = gl.TEXTURE_2D): WebGLTexture {
  const texture = gl.createTexture();
  bindTexture(gl, unit, texture, kind);
  gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texParameteri(kind, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(kind, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

/** The same, with storage. */
export function createStorage(
  gl: GL,
  unit: number,
  format: GLenum,
  width: number,
  height: number,
  mips = 1,
): WebGLTexture {
  const texture = createTexture(gl, unit);
  gl.texStorage2D(gl.TEXTURE_2D, mips, format, width, Math.max(1, height));
  return texture;
}

/** Makes a framebuffer that draws into a texture, and leaves it bound. */
export function createFramebuffer(
  gl: GL,
  attachment: GLenum,
  texture: WebGLTexture,
  mip = 0,
): WebGLFramebuffer {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, mip);
  return framebuffer;
}

/** It stays bound to its unit for as long as it lives. */
export function uploadAtlas(gl: GL, atlas: Atlas): WebGLTexture {
  const { width, pages } = atlas;
  const height = atlas.top + atlas.height;
  const kind = gl.TEXTURE_2D_ARRAY;
  const texture = createTexture(gl, UNIT.uAtlas, kind);
  gl.texStorage3D(kind, 1, gl.RGBA8, width, height, pages);
  // A page at a time, so that only one is ever in memory.
  for (let page = 0; page < pages; page++)
    gl.texSubImage3D(
      kind,
      0,
      0,
      0,
      page,
      width,
      height,
      1,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      paintPage(atlas, page),
    );
  return texture;
}

/** A framebuffer with color and depth. */
export interface Target {
  width: number;
  height: number;
  framebuffer: WebGLFramebuffer;
  color: WebGLTexture;
  depth: WebGLTexture;
  destroy(): void;
}

export function createTarget(gl: GL, width: number, height: number): Target {
  const depth = createStorage(gl, UNIT.uPicture, gl.DEPTH_COMPONENT32F, width, height);
  const color = createStorage(gl, UNIT.uPicture, gl.RGBA8, width, height);
  const framebuffer = createFramebuffer(gl, gl.COLOR_ATTACHMENT0, color);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth, 0);
  function destroy(): void {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(color);
    gl.deleteTexture(depth);
  }
  return { width, height, framebuffer, color, depth, destroy };
}

/** The target itself if it has this size, or else a new one in its place. */
export function fitTarget(gl: GL, target: Target | undefined, width: number, height: number): Target {
  if (target?.width === width && target.height === height) return target;
  target?.destroy();
  return createTarget(gl, width, height);
}
