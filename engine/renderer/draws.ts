/** Draws the level's visible triangles, and placed models. */
import { bufferFor, type Device } from './device.ts';
import { createDraw, type Draw, type DrawList, type LevelBatch } from './frame.ts';
import { BLENDED } from './passes.ts';
import { BINDING, FEATURE, type Program } from './programs.ts';
import { beginMesh, lightFeatures } from './world-shader.ts';

/** The size of the `Joints` block: 256 joints of twelve floats. */
export const JOINT_BYTES = 256 * 48;

const UNPLACED = createDraw({ vertices: new Uint8Array(), indices: new Uint32Array(), materials: [] });
const HIGHLIGHT = Float32Array.of(1.6, 0.45, 1.6);

const centered = new Float32Array(3);

/** A variant lacks the uniforms that it has no use for. */
function setShading({ uniformSetters: set }: Program, draw: Draw): void {
  set.uTint?.(draw.tint);
  set.uKeyLight?.(draw.keyLight);
  set.uAmbient?.(draw.ambient);
  set.uFogged?.(+draw.fogged);
  set.uLightMask?.(draw.lightMask);
}

export function uploadLevelBatch(device: Device, batch: LevelBatch): void {
  const { gl } = device;
  const stream = bufferFor(device, batch);
  if (stream.revision === batch.revision || !batch.indexCount) return;
  stream.revision = batch.revision;
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, stream.buffer);
  // New storage each time, so that the driver never waits for a frame that still reads the old.
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, batch.indices, gl.STREAM_DRAW, 0, batch.indexCount);
}

export function drawLevelBatch(device: Device, batch: LevelBatch, pass: number): void {
  const { gl, level } = device;
  const { runs, runCount } = batch;
  for (let r = 0; level && r < runCount; r++) {
    const { first, lightMask, highlighted } = runs[r];
    const endPass = level.endOf(pass);
    if (runs[r].pass < pass || runs[r].pass >= endPass) continue;
    // The masked pass may go on through the blended runs, and those that are lit alike take one call.
    for (; r + 1 < runCount; r++) {
      const next = runs[r + 1];
      if (next.pass >= endPass || next.lightMask !== lightMask || next.highlighted !== highlighted) break;
    }
    const program = beginMesh(device, level, pass, lightFeatures(lightMask));
    UNPLACED.lightMask = lightMask;
    setShading(program, UNPLACED);
    program.uniformSetters.uPlaced(0);
    if (highlighted) program.uniformSetters.uTint(HIGHLIGHT);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, bufferFor(device, batch).buffer);
    device.drawIndices(first, runs[r].end);
  }
}

export function uploadDraws(device: Device, { items, count }: DrawList): void {
  const { gl, resources } = device;
  for (let i = 0; i < count; i++) {
    const { model, joints } = items[i];
    device.meshOf(model);
    const pose = joints && bufferFor(device, joints);
    if (!pose || pose.revision === resources.frame) continue;
    pose.revision = resources.frame;
    gl.bindBuffer(gl.UNIFORM_BUFFER, pose.buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, JOINT_BYTES, gl.STREAM_DRAW);
    gl.bufferSubData(gl.UNIFORM_BUFFER, 0, joints);
  }
}

/** Draws one pass of a list: near to far where depth hides the rest, and far to near where it blends. */
export function drawList(
  device: Device,
  { items, count }: DrawList,
  pass: number,
  around?: Float64Array,
): void {
  const { gl } = device;
  for (let i = 0; i < count; i++) {
    const draw = items[pass < BLENDED ? i : count - 1 - i];
    const { joints, scale } = draw;
    const mesh = device.meshOf(draw.model);
    const first = mesh.starts[pass];
    const end = mesh.starts[mesh.endOf(pass)];
    if (first === end) continue;
    const program = beginMesh(
      device,
      mesh,
      pass,
      lightFeatures(draw.lightMask) | (joints ? FEATURE.SKIN : 0),
    );
    const set = program.uniformSetters;
    for (let a = 0; around && a < 3; a++) centered[a] = around[a] + draw.position[a];
    set.uPlaced(1);
    set.uPosition(around ? centered : draw.position);
    set.uRotation(draw.rotation);
    set.uScale(scale);
    setShading(program, draw);
    if (joints) gl.bindBufferBase(gl.UNIFORM_BUFFER, BINDING.Joints, bufferFor(device, joints).buffer);
    const mirrored = scale[0] * scale[1] * scale[2] < 0;
    if (mirrored) device.wind(true);
    device.drawIndices(first, end);
    if (mirrored) device.wind(false);
  }
}
