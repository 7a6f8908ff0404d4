/**
 * Textures that a game paints while it runs. Each has a cell of the atlas like any other, and its picture is
 * copied there, so a monitor costs the level no draw call of its own and may show itself.
 */
import type { Texture } from '../../formats/pack/types.ts';
import { type Atlas, type Cell, powerOfTwo } from './atlas.ts';
import type { Device } from './device.ts';
import type { Frame, FrameView, LiveTexture } from './frame.ts';
import paintFragment from './paint.frag.glsl?raw';
import { UNIT } from './programs.ts';
import { createQuad, drawQuad, quadShader } from './quad.ts';
import { bindTexture, createTarget, createTexture, type Target } from './textures.ts';
import { CONSOLE } from './view-block.ts';
import { clear, drawEye, uploadView } from './world.ts';

const PAINT = quadShader(paintFragment);
const ROW_FOR_ROW = createQuad(-1);
const repeats = new Float32Array(2);

/** The picture of one live texture, kept so that it can be copied again when the atlas is laid out anew. */
interface Picture {
  texture: WebGLTexture;
  target: Target | undefined;
  framebuffer: WebGLFramebuffer;
  revision: number;
  /** The atlas that holds this revision. */
  atlas: Atlas | undefined;
  destroy(): void;
}

function createPicture(
  gl: WebGL2RenderingContext,
  { size: [width, height] }: LiveTexture,
  drawn: boolean,
): Picture {
  const target = drawn ? createTarget(gl, width, height) : undefined;
  const texture = target?.color ?? createTexture(gl, UNIT.uPicture);
  const framebuffer = gl.createFramebuffer();
  if (!drawn) gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  function destroy(): void {
    target?.destroy();
    gl.deleteTexture(texture);
    gl.deleteFramebuffer(framebuffer);
  }
  return { texture, target, framebuffer, revision: -1, atlas: undefined, destroy };
}

/** The live textures that each layout of the atlas has cells for. */
const layouts = new WeakMap<Cell[], LiveTexture[]>();

const blank = ({ size: [width, height] }: LiveTexture): Texture => ({
  width,
  height,
  bits: 8,
  palette: Uint16Array.of(0),
  texels: new Uint8Array(width * height),
});

function makeRoom(device: Device, textures: LiveTexture[]): void {
  if (layouts.get(device.atlas.cells) === textures) return;
  const cells = textures.map((texture) => [texture.name, blank(texture)] as const);
  device.setTextures(new Map([...device.pack.textures, ...cells]));
  layouts.set(device.atlas.cells, textures);
}

function drawView(device: Device, frame: Frame, view: FrameView, target: Target): void {
  uploadView(device, frame, view, CONSOLE);
  device.gl.bindFramebuffer(device.gl.FRAMEBUFFER, target.framebuffer);
  clear(device, frame.fogColor, CONSOLE);
  drawEye(device, frame, view, view.eyes[0], CONSOLE, target);
}

function copyToAtlas(device: Device, picture: Picture, { x, y, page, texture }: Cell): void {
  const { gl, atlas } = device;
  const width = powerOfTwo(texture.width);
  const height = powerOfTwo(texture.height);
  repeats[0] = width / texture.width;
  repeats[1] = height / texture.height;
  gl.bindFramebuffer(gl.FRAMEBUFFER, picture.framebuffer);
  gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, device.atlasTexture, 0, page);
  gl.disable(gl.BLEND);
  for (let mip = 0; (atlas.top ? Math.min(width, height) : 1) >> mip; mip++) {
    const program = device.use(PAINT, 0);
    gl.viewport(x >> mip, (atlas.top + y) >> mip, width >> mip, height >> mip);
    program.uniformSetters.uRepeats(repeats);
    drawQuad(device, program, picture.texture, ROW_FOR_ROW);
  }
  picture.atlas = atlas;
}

/** The frame's list of textures must be replaced, and not changed, when one comes or goes. */
export function paintTextures(device: Device, frame: Frame): void {
  const { gl, resources } = device;
  makeRoom(device, frame.textures);
  for (let i = 0; i < frame.textures.length; i++) {
    const live = frame.textures[i];
    const { source } = live;
    let picture = resources.find<Picture>(live);
    if (source && live.revision !== picture?.revision) {
      const drawn = 'eyes' in source;
      picture ??= resources.add(live, createPicture(gl, live, drawn));
      picture.revision = live.revision;
      picture.atlas = undefined;
      if (drawn) drawView(device, frame, source, picture.target as Target);
      else {
        bindTexture(gl, UNIT.uPicture, picture.texture);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, source);
        gl.generateMipmap(gl.TEXTURE_2D);
      }
    }
    const cell = device.atlas.byName.get(live.name);
    if (picture && cell && picture.atlas !== device.atlas) copyToAtlas(device, picture, cell);
  }
}
