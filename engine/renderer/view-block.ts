/** Fills the uniform block of `view.glsl`. Each eye has its own, so all are sent before anything is drawn. */
import type { UniformBlockSpec } from 'twgl.js';
import { RADIANS } from '../../formats/geometry/in-place.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Device } from './device.ts';
import { type Eye, ONE } from './eye.ts';
import { type Encoding, type Frame, type FrameView, MAX_LIGHTS, type PlacedLight } from './frame.ts';
import { SCROLL_PERIOD } from './materials.ts';
import { BINDING } from './programs.ts';
import { lookFeatures, WORLD } from './world-shader.ts';

export type { Encoding };

/**
 * The game's own target. Its first row is the top of the picture, so that GL's rule for pixels on an edge is the
 * console's. Its channels are five-bit values times 8, which leaves room for blending's fractions.
 */
export const CONSOLE: Encoding = { upsideDown: true, colorStep: 8 / 255 };

/** The canvas, or a headset's layer. */
export const SCREEN: Encoding = { upsideDown: false, colorStep: 1 / 31 };

/** A spot light is at full strength within this share of its angle. */
const HOT_SPOT = 0.4;

/** Views of the block's bytes from where each field starts, by its name. */
type Fields = Record<string, Float32Array | Int32Array>;

type Block = ReturnType<typeof createBlock>;

function createBlock(device: Device, frame: Frame) {
  const { gl } = device;
  const spec = device.use(WORLD, lookFeatures(frame)).uniformBlockSpec as UniformBlockSpec;
  const { size, uniformIndices } = spec.blockSpecs.View;
  const array = new ArrayBuffer(size);
  const buffer = gl.createBuffer();
  const integers: GLenum[] = [gl.INT, gl.INT_VEC2, gl.INT_VEC3];
  const fields: Fields = {};
  for (const index of uniformIndices) {
    const { name, type, offset } = spec.uniformData[index];
    fields[name] = integers.includes(type) ? new Int32Array(array, offset) : new Float32Array(array, offset);
  }
  const lightAt = (name: string): Fields =>
    Object.fromEntries(
      ['offset', 'inverseRange', 'color', 'coneStart', 'axis'].map((key) => [key, fields[`${name}.${key}`]]),
    );
  return {
    buffer,
    bytes: new Uint8Array(array),
    fields,
    rotation: [fields.uRight, fields.uDown, fields.uForward],
    lights: Array.from({ length: MAX_LIGHTS }, (_, i) => lightAt(`uLights[${i}]`)),
    flashlight: lightAt('uFlashlight'),
    destroy: () => gl.deleteBuffer(buffer),
  };
}

function writeEye({ fields, rotation }: Block, eye: Eye, { upsideDown }: Encoding): void {
  const { axes, lens, origin } = eye;
  fields.uEye.set(origin);
  for (let row = 0; row < 3; row++) {
    let remainder = 0;
    for (let a = 0; a < 3; a++) {
      rotation[row][a] = Math.round(axes[row * 3 + a] * ONE);
      fields.uToView[row * 4 + a] = axes[row * 3 + a];
      remainder += axes[row * 3 + a] * (origin[a] - eye.eye[a] * UNITS_PER_METRE);
    }
    fields.uToView[row * 4 + 3] = remainder;
  }
  fields.uScreenDistance[0] = eye.screenDistance;
  // In a viewport of odd size, straight ahead is the middle of a pixel.
  fields.uScreenOffset[0] = (eye.width & 1) << 15;
  fields.uScreenOffset[1] = (eye.height & 1) << 15;
  fields.uLensScale[0] = lens[0];
  fields.uLensScale[1] = upsideDown ? lens[1] : -lens[1];
  fields.uLensShift[0] = lens[2];
  fields.uLensShift[1] = upsideDown ? -lens[3] : lens[3];
  if (eye.clip) fields.uClipPlane.set(eye.clip);
  fields.uNear[0] = eye.near * UNITS_PER_METRE;
}

function writeLook({ fields }: Block, { look, fogColor, time }: Frame, { colorStep }: Encoding): void {
  fields.uAffine[0] = look.affine;
  fields.uTime[0] = time % SCROLL_PERIOD;
  fields.uColorStep[0] = colorStep;
  if (!look.fog) return;
  fields.uFogStart[0] = look.fog.near * UNITS_PER_METRE;
  fields.uFogSlope[0] = 1 / ((look.fog.far - look.fog.near) * UNITS_PER_METRE);
  for (let c = 0; c < 3; c++) fields.uFogColor[c] = Math.round(fogColor[c] * 255) / 8;
}

function writeLight(fields: Fields, light: PlacedLight, { origin }: Eye): void {
  const { position, direction, color } = light;
  const angle = (light.angle ?? 30) * RADIANS;
  const sharpness = 1 / Math.max(1e-4, Math.cos(angle * HOT_SPOT) - Math.cos(angle));
  const length = direction ? Math.sqrt(direction[0] ** 2 + direction[1] ** 2 + direction[2] ** 2) : 0;
  for (let a = 0; a < 3; a++) {
    fields.offset[a] = position[a] * UNITS_PER_METRE - origin[a];
    fields.color[a] = color[a] * 128;
    fields.axis[a] = direction && length ? (direction[a] / length) * sharpness : 0;
  }
  fields.inverseRange[0] = 1 / Math.max(1, light.range * UNITS_PER_METRE);
  fields.coneStart[0] = length ? -Math.cos(angle) * sharpness : 1;
}

export function uploadViewBlock(
  device: Device,
  frame: Frame,
  view: FrameView,
  eye: Eye,
  encoding: Encoding,
): void {
  const { gl, resources } = device;
  const block = resources.find<Block>(eye) ?? resources.add(eye, createBlock(device, frame));
  const { fields } = block;
  writeEye(block, eye, encoding);
  writeLook(block, frame, encoding);
  fields.uLightCount[0] = view.lightCount;
  for (let i = 0; i < view.lightCount; i++) writeLight(block.lights[i], view.lights[i], eye);
  if (view.flashlight) writeLight(block.flashlight, view.flashlight, eye);
  if (view.shadows) {
    fields.uShadowCenter.set(view.shadows.center);
    fields.uToShadowCube.set(view.shadows.toCube);
  }
  gl.bindBuffer(gl.UNIFORM_BUFFER, block.buffer);
  gl.bufferData(gl.UNIFORM_BUFFER, block.bytes, gl.STREAM_DRAW);
}

export function bindViewBlock({ gl, resources }: Device, eye: Eye): void {
  gl.bindBufferBase(gl.UNIFORM_BUFFER, BINDING.View, resources.find<Block>(eye)?.buffer ?? null);
}
