/** Reads a camera's depth pyramid back, to show it or to test it. No game ships this. */
import type { Device } from './device.ts';
import type { OcclusionBuffers } from './occlusion.ts';
import type { Occlusion } from './prop-list.ts';

export interface PyramidMip {
  width: number;
  height: number;
  /** Top row first: the farthest depth under each texel, in metres. Infinity where nothing was drawn. */
  metres: Float32Array;
}

/** The mips as the last frame left them, finest first. It never makes a frame wait. */
export async function readMips(
  { gl, resources }: Device,
  occlusion: Occlusion,
  near: number,
): Promise<PyramidMip[]> {
  const buffers = resources.find<OcclusionBuffers>(occlusion);
  if (!buffers) return [];
  const framebuffer = gl.createFramebuffer();
  const reads = [];
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  for (let mip = 0; 1 << mip < Math.max(buffers.width, buffers.height); mip++) {
    const [width, height] = [buffers.width, buffers.height].map((side) => Math.ceil(side / (2 << mip)));
    // Four words a texel is the one layout that every WebGL2 can read.
    const words = new Float32Array(width * height * 4);
    const buffer = gl.createBuffer();
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, buffers.pyramid, mip);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, words.byteLength, gl.STREAM_READ);
    gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, 0);
    reads.push({ width, height, words, buffer });
  }
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.deleteFramebuffer(framebuffer);
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  const status = () => fence && gl.getSyncParameter(fence, gl.SYNC_STATUS);
  while (status() === gl.UNSIGNALED) await new Promise((done) => setTimeout(done, 4));
  // The context was lost.
  if (status() !== gl.SIGNALED) return [];
  gl.deleteSync(fence);
  return reads.map(({ width, height, words, buffer }) => {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, words);
    gl.deleteBuffer(buffer);
    const metres = Float32Array.from({ length: width * height }, (_, at) => near / (1 - words[at * 4]));
    return { width, height, metres };
  });
}
