/** Affine matrices as three rows of four numbers, which is how `thing.joints` holds them. */
import { dot } from '../../../formats/geometry/in-place.ts';
import { multiplyRotations } from '../../../formats/geometry/rotation.ts';
import type { Quaternion, Rig, Vec3 } from '../../../formats/pack/index.ts';
import { NODE_FLOATS, OFFSETS } from './pose.ts';

export const MATRIX_FLOATS = 12;

const local = new Float64Array(MATRIX_FLOATS);

/** The matrix of the node at `pose[at]`, to its parent's space. */
function compose(pose: Float64Array, at: number, out: Float64Array): void {
  const x = pose[at + OFFSETS.rotation];
  const y = pose[at + OFFSETS.rotation + 1];
  const z = pose[at + OFFSETS.rotation + 2];
  const w = pose[at + OFFSETS.rotation + 3];
  const scaleX = pose[at + OFFSETS.scale];
  const scaleY = pose[at + OFFSETS.scale + 1];
  const scaleZ = pose[at + OFFSETS.scale + 2];
  // Dividing by the squared length makes it a rotation even when the quaternion is not of unit length.
  const two = 2 / (x * x + y * y + z * z + w * w || 1);
  out[0] = scaleX * (1 - two * (y * y + z * z));
  out[1] = scaleY * two * (x * y - z * w);
  out[2] = scaleZ * two * (x * z + y * w);
  out[3] = pose[at];
  out[4] = scaleX * two * (x * y + z * w);
  out[5] = scaleY * (1 - two * (x * x + z * z));
  out[6] = scaleZ * two * (y * z - x * w);
  out[7] = pose[at + 1];
  out[8] = scaleX * two * (x * z - y * w);
  out[9] = scaleY * two * (y * z + x * w);
  out[10] = scaleZ * (1 - two * (x * x + y * y));
  out[11] = pose[at + 2];
}

/** Writes at `out[at]` the matrix that does `b` and then `a`. */
export function multiply(a: Float64Array, aAt: number, b: Float64Array, out: Float64Array, at: number): void {
  for (let row = 0; row < MATRIX_FLOATS; row += 4) {
    const x = a[aAt + row];
    const y = a[aAt + row + 1];
    const z = a[aAt + row + 2];
    out[at + row] = x * b[0] + y * b[4] + z * b[8];
    out[at + row + 1] = x * b[1] + y * b[5] + z * b[9];
    out[at + row + 2] = x * b[2] + y * b[6] + z * b[10];
    out[at + row + 3] = x * b[3] + y * b[7] + z * b[11] + a[aAt + row + 3];
  }
}

/** Writes each node's matrix, from its own space to the model's. */
export function placeNodes(nodes: Rig['nodes'], pose: Float64Array, out: Float64Array): void {
  for (let node = 0; node < nodes.length; node++) {
    const { parent } = nodes[node];
    compose(pose, node * NODE_FLOATS, local);
    if (parent < 0) out.set(local, node * MATRIX_FLOATS);
    else multiply(out, parent * MATRIX_FLOATS, local, out, node * MATRIX_FLOATS);
  }
}

/** Transforms a point in place, or with `w` of 0 a direction. */
export function transform(point: Vec3, matrices: Float64Array, at: number, w = 1): Vec3 {
  const x = point[0];
  const y = point[1];
  const z = point[2];
  for (let axis = 0, row = at; axis < 3; axis++, row += 4)
    point[axis] = matrices[row] * x + matrices[row + 1] * y + matrices[row + 2] * z + matrices[row + 3] * w;
  return point;
}

/** Returns false for a matrix that flattens, which has no inverse. */
export function invert(matrices: Float64Array, at: number, out: Float64Array): boolean {
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) {
      const a = at + ((column + 1) % 3) * 4;
      const b = at + ((column + 2) % 3) * 4;
      const next = (row + 1) % 3;
      const last = (row + 2) % 3;
      out[row * 4 + column] =
        matrices[a + next] * matrices[b + last] - matrices[a + last] * matrices[b + next];
    }
  }
  const determinant = out[0] * matrices[at] + out[1] * matrices[at + 4] + out[2] * matrices[at + 8];
  for (let row = 0; row < MATRIX_FLOATS; row += 4) {
    for (let k = row; k < row + 3; k++) out[k] /= determinant;
    out[row + 3] = -(
      out[row] * matrices[at + 3] +
      out[row + 1] * matrices[at + 7] +
      out[row + 2] * matrices[at + 11]
    );
  }
  return determinant !== 0;
}

const turn: Quaternion = [0.5, 0.5, 0.5, 0.5];

/** Writes the position and rotation of a node in the model's space. Node −1 is the model's origin. */
export function placeOfNode(
  nodes: Rig['nodes'],
  { pose, matrices }: { pose: Float64Array; matrices: Float64Array },
  node: number,
  { position, rotation }: { position: Vec3; rotation: Quaternion },
): void {
  for (let axis = 0; axis < 3; axis++)
    position[axis] = node < 0 ? 0 : matrices[node * MATRIX_FLOATS + axis * 4 + 3];
  rotation.fill(0)[3] = 1;
  for (let above = node; above >= 0; above = nodes[above].parent) {
    for (let k = 0; k < 4; k++) turn[k] = pose[above * NODE_FLOATS + OFFSETS.rotation + k];
    multiplyRotations(rotation, turn, rotation);
  }
  const length = Math.sqrt(dot(rotation, rotation) + rotation[3] ** 2) || 1;
  for (let k = 0; k < 4; k++) rotation[k] /= length;
}
