/**
 * Lamps on the GPU. Each mesh that they change has a texture of its records, which is sent once. One more holds the
 * brightness of every lamp, and is all that a change sends. `lamps.glsl` reads both.
 */
import { exponentOf } from '../../formats/pack/lamp-color.ts';
import { LAMP_COLOR, LAMP_COLOR_WORDS, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import type { Device } from './device.ts';
import type { DrawnModel } from './frame.ts';
import source from './lamps.glsl?raw';
import { UNIT } from './programs.ts';
import type { Batch } from './prop-list.ts';
import type { OptionalSteps } from './renderer.ts';
import { bindTexture, createStorage } from './textures.ts';
import { WORLD } from './world-shader.ts';

/** Texels to a line, of records and of brightnesses. */
const RECORD_LINE = 2048;
const LEVEL_LINE = 64;

export interface LampLevels {
  /** The brightness of each lamp. It is a view of `texels`. */
  levels: Float32Array;
  /** By the number that a record has for a lamp. Those of no lamp are 1, and there is always one at the end. */
  texels: Float32Array;
  revision: number;
}

export function createLampLevels(count: number): LampLevels {
  const texels = new Float32Array(Math.ceil((count + 2) / LEVEL_LINE) * LEVEL_LINE).fill(1);
  return { levels: texels.subarray(1, 1 + count), texels, revision: 0 };
}

/**
 * A texel for each vertex, with those at which the sums for its front and its back start; then the sums. Each is of a
 * record of `LAMP_COLOR`, raised to its exponent here so that the shader need not. A lamp's texel is what it adds, and
 * its number. The last is the color with them all off, and minus the root to take.
 */
function uploadRecords(
  gl: WebGL2RenderingContext,
  model: DrawnModel & Partial<Batch>,
  lamps: number,
): WebGLTexture {
  const { vertices, lampColors: records = new Uint32Array(), copies = 1 } = model;
  const count = vertices.length / VERTEX_BYTES;
  const numbers = new Uint16Array(records.buffer, records.byteOffset, records.length * 2);
  const most = count + (records.length / LAMP_COLOR_WORDS) * (LAMP_COLOR.lamps + 1);
  const floats = new Float32Array((most + RECORD_LINE) * 4);
  let end = count * 4;
  for (let at = 0; at < records.length; at += LAMP_COLOR_WORDS) {
    const target = records[at + LAMP_COLOR.target];
    const off = records[at + LAMP_COLOR.off];
    const exponent = exponentOf(off);
    const raised = (color: number, c: number) => (((color >> (c * 8)) & 255) / 255) ** exponent;
    for (let vertex = target >> 1; vertex < count; vertex += count / copies)
      floats[vertex * 4 + (target & 1)] = end / 4;
    for (let place = 0; place < LAMP_COLOR.lamps; place++) {
      const number = numbers[(at + LAMP_COLOR.numbers) * 2 + place];
      if (!number) break;
      for (let c = 0; c < 3; c++)
        floats[end++] = raised(records[at + LAMP_COLOR.alone + place], c) - raised(off, c);
      // A model may outlive the level that it was lit for.
      floats[end++] = Math.min(number, lamps + 1);
    }
    for (let c = 0; c < 3; c++) floats[end++] = raised(off, c);
    floats[end++] = -1 / exponent;
  }
  const lines = Math.ceil(end / 4 / RECORD_LINE) || 1;
  const texture = createStorage(gl, UNIT.uLampColors, gl.RGBA32F, RECORD_LINE, lines);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, RECORD_LINE, lines, gl.RGBA, gl.FLOAT, floats);
  return texture;
}

function uploadLevels({ gl, resources }: Device, shown: LampLevels): void {
  const lines = shown.texels.length / LEVEL_LINE;
  let held = resources.find<{ texture: WebGLTexture; revision: number; destroy(): void }>(shown);
  if (!held) {
    const texture = createStorage(gl, UNIT.uLampLevels, gl.R32F, LEVEL_LINE, lines);
    held = resources.add(shown, { texture, revision: -1, destroy: () => gl.deleteTexture(texture) });
  }
  if (held.revision === shown.revision) return;
  held.revision = shown.revision;
  bindTexture(gl, UNIT.uLampLevels, held.texture);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, LEVEL_LINE, lines, gl.RED, gl.FLOAT, shown.texels);
}

/** Has the renderer follow these lamps, in the meshes that it makes from now on. */
export function addLampSteps(steps: OptionalSteps, shown: LampLevels): void {
  if (!WORLD.vertex.includes(source)) WORLD.vertex += source;
  steps.lamps = {
    uploadRecords: (gl, model) => uploadRecords(gl, model, shown.levels.length),
    uploadLevels: (device) => uploadLevels(device, shown),
  };
}
