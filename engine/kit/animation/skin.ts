/**
 * Skinning on the CPU, as the console did it. The result is whole units again, so an animated model goes
 * through the same fixed-point transform as everything else. Matrices are 3×4, column after column.
 */
import {
  decodeNormal,
  encodeNormal,
  UNITS_PER_METRE,
  VERTEX,
  VERTEX_BYTES,
} from '../../../formats/pack/layout.ts';
import type { Rig } from '../../../formats/pack/types.ts';
import { NODE_FLOATS } from './pose.ts';

const STRIDE = VERTEX_BYTES / 4;
const local = new Float64Array(12);
const mixed = new Float64Array(12);

function compose(pose: Float64Array, at: number, out: Float64Array): void {
  const x = pose[at + 3];
  const y = pose[at + 4];
  const z = pose[at + 5];
  const w = pose[at + 6];
  // Dividing by the squared length makes it a rotation even when the quaternion is not of unit length.
  const s = 2 / (x * x + y * y + z * z + w * w || 1);
  out[0] = 1 - s * (y * y + z * z);
  out[1] = s * (x * y + z * w);
  out[2] = s * (x * z - y * w);
  out[3] = s * (x * y - z * w);
  out[4] = 1 - s * (x * x + z * z);
  out[5] = s * (y * z + x * w);
  out[6] = s * (x * z + y * w);
  out[7] = s * (y * z - x * w);
  out[8] = 1 - s * (x * x + y * y);
  for (let k = 0; k < 9; k++) out[k] *= pose[at + 7 + Math.floor(k / 3)];
  for (let k = 0; k < 3; k++) out[9 + k] = pose[at + k];
}

/** `out = a × b`, where the columns of `b` are `rows` long. */
function multiply(a: Float64Array, b: ArrayLike<number>, rows: number, out: Float64Array): void {
  for (let column = 0; column < 4; column++) {
    for (let row = 0; row < 3; row++) {
      let sum = column === 3 ? a[9 + row] : 0;
      for (let k = 0; k < 3; k++) sum += a[k * 3 + row] * b[column * rows + k];
      out[column * 3 + row] = sum;
    }
  }
}

/** Returns a function that gives the model's vertices in a pose. Each call overwrites the last result. */
export function createSkinner(
  source: Uint8Array,
  { nodes, joints, skin }: Rig,
): (pose: Float64Array) => Uint8Array {
  const vertices = new Uint8Array(source);
  const words = new Int32Array(vertices.buffer);
  const signed = new Int8Array(vertices.buffer);
  const rest = words.slice();
  const normals = Array.from({ length: words.length / STRIDE }, (_, vertex) => {
    const at = vertex * VERTEX_BYTES + VERTEX.normal;
    return decodeNormal(signed[at], signed[at + 1]);
  });
  const placed = nodes.map(() => new Float64Array(12));
  const bones = joints.map(() => new Float64Array(12));

  return (pose) => {
    for (let node = 0; node < nodes.length; node++) {
      const { parent } = nodes[node];
      compose(pose, node * NODE_FLOATS, parent < 0 ? placed[node] : local);
      if (parent >= 0) multiply(placed[parent], local, 3, placed[node]);
    }
    for (let joint = 0; joint < joints.length; joint++) {
      multiply(placed[joints[joint].node], joints[joint].inverseBind, 4, bones[joint]);
    }
    for (let vertex = 0; vertex < normals.length; vertex++) {
      mixed.fill(0);
      for (let slot = vertex * 8; slot < vertex * 8 + 4; slot++) {
        const weight = skin[slot + 4] / 255;
        for (let k = 0; weight && k < 12; k++) mixed[k] += weight * bones[skin[slot]][k];
      }
      const at = vertex * STRIDE;
      const normal = normals[vertex];
      for (let row = 0; row < 3; row++) {
        const turned = mixed[row] * rest[at] + mixed[3 + row] * rest[at + 1] + mixed[6 + row] * rest[at + 2];
        words[at + row] = Math.round(turned + mixed[9 + row] * UNITS_PER_METRE);
        local[row] = mixed[row] * normal[0] + mixed[3 + row] * normal[1] + mixed[6 + row] * normal[2];
      }
      const folded = encodeNormal(local[0], local[1], local[2]);
      signed[at * 4 + VERTEX.normal] = folded[0];
      signed[at * 4 + VERTEX.normal + 1] = folded[1];
    }
    return vertices;
  };
}
