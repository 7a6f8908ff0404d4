/**
 * Occlusion culling of props by a hierarchical Z-buffer. The frame's depth is reduced to a pyramid, the GPU tests
 * each prop against it, and the results are read back a frame or more later, so that no frame waits for them.
 */
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import { powerOfTwo } from './atlas.ts';
import type { Device } from './device.ts';
import type { Eye } from './eye.ts';
import testFragment from './occlusion.frag.glsl?raw';
import { FEATURE, UNIT } from './programs.ts';
import { CHUNK_PROPS, LINE, type Occlusion, type PropList } from './prop-list.ts';
import pyramidFragment from './pyramid.frag.glsl?raw';
import { drawQuad, quadShader } from './quad.ts';
import { bindTexture, createFramebuffer, createStorage, type Target } from './textures.ts';
import view from './view.glsl?raw';

const PYRAMID = quadShader(pyramidFragment);
const OCCLUSION_TEST = quadShader(view + testFragment);

const TIGHTNESS = ['loose', 'tight', 'aggressive'];

/** Three on their way, since older results are of no use, and the last that landed. */
const READBACKS = 4;

const source = new Int32Array(4);
const lastPixel = new Int32Array(2);

export type OcclusionBuffers = ReturnType<typeof createBuffers>;

function createBuffers(gl: WebGL2RenderingContext, occlusion: Occlusion, { width, height }: Eye) {
  const side = powerOfTwo(Math.max(4, width, height));
  const levels = Math.log2(side);
  const pyramid = createStorage(gl, UNIT.uPyramid, gl.RG32UI, side / 2, side / 2, levels);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);
  const mips = Array.from({ length: levels }, (_, mip) =>
    createFramebuffer(gl, gl.COLOR_ATTACHMENT0, pyramid, mip),
  );
  const results = createStorage(gl, UNIT.uOcclusion, gl.RGBA8, LINE, occlusion.results.length / LINE);
  const framebuffer = createFramebuffer(gl, gl.COLOR_ATTACHMENT0, results);
  const readbacks = Array.from({ length: READBACKS }, () => ({
    buffer: gl.createBuffer(),
    fence: null as WebGLSync | null,
    slots: occlusion.slots.slice(),
    frame: 0,
    lines: 0,
  }));
  function destroy(): void {
    for (const texture of [pyramid, results]) gl.deleteTexture(texture);
    for (const each of [framebuffer, ...mips]) gl.deleteFramebuffer(each);
    for (const { buffer, fence } of readbacks) {
      gl.deleteBuffer(buffer);
      gl.deleteSync(fence);
    }
  }
  return { width, height, pyramid, mips, results, framebuffer, readbacks, sent: 0, landed: 0, destroy };
}

function drawInto(
  gl: WebGL2RenderingContext,
  framebuffer: WebGLFramebuffer,
  width: number,
  height: number,
): void {
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.viewport(0, 0, width, height);
}

/** Sampling only mips that are not being drawn is what keeps the pyramid from being a feedback loop. */
function sampleMips(gl: WebGL2RenderingContext, pyramid: WebGLTexture, first: number, last: number): void {
  bindTexture(gl, UNIT.uPyramid, pyramid);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL, first);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, last);
}

function buildPyramid(
  device: Device,
  buffers: OcclusionBuffers,
  eye: Eye,
  depth: WebGLTexture,
  dilates: boolean,
): void {
  const { gl } = device;
  const { mips, pyramid, width, height } = buffers;
  for (let mip = 0; mip < mips.length; mip++) {
    const program = device.use(PYRAMID, mip ? 0 : FEATURE.DEPTH);
    drawInto(gl, mips[mip], ((width - 1) >> (mip + 1)) + 1, ((height - 1) >> (mip + 1)) + 1);
    if (mip) sampleMips(gl, pyramid, mip - 1, mip - 1);
    source[0] = mip ? 0 : eye.x;
    source[1] = mip ? 0 : eye.y;
    source[2] = source[0] + ((width - 1) >> mip);
    source[3] = source[1] + ((height - 1) >> mip);
    program.uniformSetters.uSource(source);
    program.uniformSetters.uDilates?.(+dilates);
    drawQuad(device, program, depth);
  }
  sampleMips(gl, pyramid, 0, mips.length - 1);
}

export function startOcclusionPrograms({ programs }: Device, shadows: boolean): void {
  programs.start(PYRAMID, 0);
  programs.start(PYRAMID, FEATURE.DEPTH);
  programs.start(OCCLUSION_TEST, 0);
  if (shadows) programs.start(OCCLUSION_TEST, FEATURE.SHADOW);
}

/** Tests the listed chunks against what `target` holds so far, and starts reading the results. */
export function testOcclusion(
  device: Device,
  { occlusion, starts }: PropList,
  eye: Eye,
  target: Target,
): void {
  const { gl, resources } = device;
  const { tightness, shadowSegments } = occlusion;
  let buffers = resources.find<OcclusionBuffers>(occlusion);
  if (buffers?.width !== eye.width || buffers.height !== eye.height)
    buffers = resources.add(occlusion, createBuffers(gl, occlusion, eye));
  gl.disable(gl.BLEND);
  // Only a test of one sample needs the dilated depths.
  buildPyramid(device, buffers, eye, target.depth, shadowSegments > 0 || tightness === 'loose');

  const lines = Math.ceil((starts[0] * CHUNK_PROPS) / LINE);
  const program = device.use(OCCLUSION_TEST, shadowSegments ? FEATURE.SHADOW : 0);
  const set = program.uniformSetters;
  lastPixel[0] = eye.width - 1;
  lastPixel[1] = eye.height - 1;
  set.uLastPixel(lastPixel);
  set.uTightness(TIGHTNESS.indexOf(tightness));
  set.uMargin(eye.margin + occlusion.expansion);
  set.uMostSegments?.(shadowSegments);
  set.uGround?.(occlusion.ground * UNITS_PER_METRE);
  drawInto(gl, buffers.framebuffer, LINE, lines);
  drawQuad(device, program, null);

  if (buffers.sent - buffers.landed < READBACKS - 1) {
    const readback = buffers.readbacks[buffers.sent++ % READBACKS];
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, readback.buffer);
    // New storage each time, or Chromium warns that it discarded its copy of the old.
    gl.bufferData(gl.PIXEL_PACK_BUFFER, lines * LINE * 4, gl.STREAM_READ);
    gl.readPixels(0, 0, LINE, lines, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    readback.fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    readback.slots.set(occlusion.slots);
    readback.frame = resources.frame;
    readback.lines = lines;
  }
  bindTexture(gl, UNIT.uOcclusion, buffers.results);
  gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
  gl.viewport(eye.x, eye.y, eye.width, eye.height);
}

/** Takes the results that have landed, without waiting. Returns whether any are still on their way. */
export function collectOcclusion({ gl, resources }: Device, occlusion: Occlusion): boolean {
  const buffers = resources.find<OcclusionBuffers>(occlusion);
  if (!buffers) return false;
  let newest: OcclusionBuffers['readbacks'][number] | undefined;
  for (; buffers.landed < buffers.sent; buffers.landed++) {
    const readback = buffers.readbacks[buffers.landed % READBACKS];
    if (readback.fence && gl.getSyncParameter(readback.fence, gl.SYNC_STATUS) === gl.UNSIGNALED) break;
    gl.deleteSync(readback.fence);
    newest = readback;
  }
  // Only one is read, since in Chromium each read is a message to the GPU's process and back.
  if (newest) {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, newest.buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, occlusion.results, 0, newest.lines * LINE);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    occlusion.resultSlots = newest.slots;
    occlusion.resultFrame = newest.frame;
  }
  return buffers.landed < buffers.sent;
}
