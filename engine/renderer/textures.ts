/** GL textures: the atlas and its palette, the mipmapped copy, and the low-resolution target. */
import { type Atlas, colourPage, indexPage, PALETTE_WIDTH } from './atlas.ts';
import { UNIT } from './programs.ts';

type GL = WebGL2RenderingContext;

/** Makes an unfiltered, clamped texture, and leaves it bound to `unit`. */
export function createTexture(gl: GL, unit: number, kind: GLenum = gl.TEXTURE_2D): WebGLTexture {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(kind, texture);
  gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texParameteri(kind, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(kind, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

/** Fills the bound array, a page at a time, so that only one is ever in memory. */
function fillPages(
  gl: GL,
  atlas: Atlas,
  format: GLenum,
  type: GLenum,
  texelsOf: typeof indexPage | typeof colourPage,
): void {
  const { width, height, pages } = atlas;
  for (let page = 0; page < pages; page++)
    gl.texSubImage3D(
      gl.TEXTURE_2D_ARRAY,
      0,
      0,
      0,
      page,
      width,
      height,
      1,
      format,
      type,
      texelsOf(atlas, page),
    );
}

/** The pages and the palette. They stay bound to their units for as long as they live. */
export function uploadAtlas(gl: GL, atlas: Atlas): WebGLTexture[] {
  const { width, height, pages, palette } = atlas;
  const kind = gl.TEXTURE_2D_ARRAY;
  const indices = createTexture(gl, UNIT.uAtlas, kind);
  gl.texStorage3D(kind, 1, gl.R16UI, width, height, pages);
  fillPages(gl, atlas, gl.RED_INTEGER, gl.UNSIGNED_SHORT, indexPage);
  const colours = createTexture(gl, UNIT.uPalette);
  const rows = palette.length / PALETTE_WIDTH;
  const bytes = new Uint8Array(palette.buffer);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, PALETTE_WIDTH, rows, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return [indices, colours];
}

/** Nine levels take the largest texture down to one texel. */
const MIP_LEVELS = 9;

export function uploadMipmaps(gl: GL, atlas: Atlas): WebGLTexture {
  const { width, height, pages } = atlas;
  const kind = gl.TEXTURE_2D_ARRAY;
  const texture = createTexture(gl, UNIT.uMipmaps, kind);
  gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  gl.texParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
  gl.texStorage3D(kind, MIP_LEVELS, gl.RGBA8, width, height, pages);
  fillPages(gl, atlas, gl.RGBA, gl.UNSIGNED_BYTE, colourPage);
  gl.generateMipmap(kind);
  return texture;
}

/**
 * Where the world is drawn. Its first row is the top of the picture, so that GL's rule for pixels on an edge
 * is the console's. Channels are five-bit values times 8, which leaves room for blending's fractions.
 */
export interface Target {
  width: number;
  height: number;
  framebuffer: WebGLFramebuffer;
  colour: WebGLTexture;
  depth: WebGLTexture;
}

export function createTarget(gl: GL, width: number, height: number): Target {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const attach = (point: GLenum, format: GLenum) => {
    const texture = createTexture(gl, UNIT.uPicture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, texture, 0);
    return texture;
  };
  const depth = attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F);
  return { width, height, framebuffer, depth, colour: attach(gl.COLOR_ATTACHMENT0, gl.RGBA8) };
}

export function deleteTarget(gl: GL, target: Target | undefined): void {
  if (!target) return;
  gl.deleteFramebuffer(target.framebuffer);
  gl.deleteTexture(target.colour);
  gl.deleteTexture(target.depth);
}
