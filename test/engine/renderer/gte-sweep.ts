/** Runs the engine's own vertex shader over seeded vertices, and reads `gl_Position` back by transform feedback. */
import { checkOptions } from '../../../engine/core/options.ts';
import { Device } from '../../../engine/renderer/device.ts';
import { aimCamera, createEye } from '../../../engine/renderer/eye.ts';
import { bindViewBlock, CONSOLE, uploadViewBlock } from '../../../engine/renderer/view-block.ts';
import { lookFeatures, WORLD } from '../../../engine/renderer/world-shader.ts';
import { createFrame } from '../../../engine/scene/frame.ts';
import { emptyPack } from '../../../formats/pack/empty.ts';
import { seeded } from '../../support/random.ts';
import { rtps } from './gte-reference.ts';

function openFeedback(count) {
  const gl = document.createElement('canvas').getContext('webgl2');
  gl.linkProgram = (program) => {
    gl.transformFeedbackVaryings(program, ['gl_Position'], gl.INTERLEAVED_ATTRIBS);
    WebGL2RenderingContext.prototype.linkProgram.call(gl, program);
  };
  const device = new Device(gl, emptyPack(''));
  const frame = createFrame(checkOptions({}).look, undefined);
  const { attribLocations } = device.use(WORLD, lookFeatures(frame));
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.enableVertexAttribArray(attribLocations.aPosition);
  gl.vertexAttribIPointer(attribLocations.aPosition, 3, gl.INT, 0, 0);
  gl.vertexAttribI4i(attribLocations.aMaterialNormal, 0, 0, 0, 0);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, count * 16, gl.STATIC_COPY);
  gl.enable(gl.RASTERIZER_DISCARD);
  return (eye, positions) => {
    const clip = new Float32Array(count * 4);
    uploadViewBlock(device, frame, { lightCount: 0 }, eye, CONSOLE);
    bindViewBlock(device, eye);
    gl.bufferData(gl.ARRAY_BUFFER, positions, gl.STREAM_DRAW);
    gl.beginTransformFeedback(gl.POINTS);
    gl.drawArrays(gl.POINTS, 0, count);
    gl.endTransformFeedback();
    gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, clip);
    return clip;
  };
}

/** Goes on until `wanted` vertices have been compared that the console would not saturate. */
export function sweepGte(wanted) {
  const count = 10_000;
  const random = seeded(2);
  const between = (low, high) => low + random() * (high - low);
  const transform = openFeedback(count);
  const eye = createEye();
  const entries = new Set();
  const result = { exact: 0, saturated: 0, wrong: [], entries: 0 };

  while (result.exact < wanted && !result.wrong.length) {
    // Up to 900 km from the origin, in viewports of odd and even sizes.
    const place = () => between(-9, 9) * 10 ** Math.floor(between(0, 6));
    const pose = [place(), place(), place(), between(-180, 180), between(-90, 90)];
    const size = [Math.floor(between(200, 900)), Math.floor(between(150, 600))];
    const camera = { pose, fov: between(30, 110), near: null, viewport: [0, 0, 1, 1] };
    aimCamera(eye, camera, size, checkOptions({}));
    const { origin, axes } = eye;
    const positions = new Int32Array(count * 3);
    for (let i = 0; i < count; i++) {
      // One in eight is anywhere: behind the eye, far off screen, or hundreds of kilometres away.
      const wild = i % 8 === 0;
      const depth = wild ? between(-1, 1) * 2 ** between(0, 27) : 2 ** between(7, 16);
      const view = [between(-1, 1) * depth * (wild ? 4 : 0.8), between(-0.8, 0.8) * depth, depth];
      for (let a = 0; a < 3; a++) {
        positions[i * 3 + a] = origin[a] + view[0] * axes[a] + view[1] * axes[3 + a] + view[2] * axes[6 + a];
      }
    }
    const clip = transform(eye, positions);
    const RT = [0, 3, 6].map((row) => [...axes.subarray(row, row + 3)].map((axis) => axis * 4096));
    const registers = {
      RT,
      TR: [0, 0, 0],
      H: eye.screenDistance,
      OFX: (size[0] & 1) << 15,
      OFY: (size[1] & 1) << 15,
    };

    for (let i = 0; i < count; i++) {
      const offset = [0, 1, 2].map((a) => positions[i * 3 + a] - origin[a]);
      const { SX, SY, SZ, MAC, FLAG, entry } = rtps(registers, offset);
      const [x, y, , w] = clip.subarray(i * 4, i * 4 + 4);
      let right = true;
      if (FLAG) {
        // From the same view-space position, with nothing clamped.
        const close = (found, wanted) => Math.abs(found - wanted) <= Math.abs(wanted) * 1e-6;
        right = close(x, MAC[0] * eye.lens[0]) && close(y, MAC[1] * eye.lens[1]) && close(w, MAC[2]);
        result.saturated++;
      } else {
        // On the middle of the console's pixel, to well within what any rasteriser can tell apart.
        const onPixel = (ndc, side, pixel) =>
          Math.abs(((ndc + 1) * side) / 2 - (side >> 1) - 0.5 - pixel) < 1e-3;
        right = onPixel(x / w, size[0], SX) && onPixel(y / w, size[1], SY) && w === SZ;
        result.exact++;
        entries.add(entry);
      }
      if (!right && result.wrong.length < 3) result.wrong.push({ registers, offset, SX, SY, SZ, x, y, w });
    }
  }
  return { ...result, entries: entries.size };
}
