/** What is worked out once for a rigged model, and shared by all the things that show it. */

import type { Box, Model, Rig, Vec3 } from '../../../formats/pack/index.ts';
import { UNITS_PER_METRE, VERTEX_BYTES } from '../../../formats/pack/layout.ts';
import { MATRIX_FLOATS, transform } from './matrices.ts';
import { restPose } from './pose.ts';

export interface Joint {
  node: number;
  inverseBind: Float64Array;
  /** In the node's space: around every vertex that the joint moves at all, and around those that it moves most. */
  reach: Box;
  bulk: Box;
}

export interface Skeleton {
  rig: Rig;
  rest: Float64Array;
  joints: Joint[];
  /** Nodes by name. Of two with one name, the first. */
  bones: Map<string, number>;
}

export const emptyBox = (): Box => ({
  min: [Infinity, Infinity, Infinity],
  max: [-Infinity, -Infinity, -Infinity],
});

export const isEmpty = ({ min, max }: Box): boolean => min[0] > max[0];

function include({ min, max }: Box, point: Vec3): void {
  for (let axis = 0; axis < 3; axis++) {
    min[axis] = Math.min(min[axis], point[axis]);
    max[axis] = Math.max(max[axis], point[axis]);
  }
}

function measureJoints({ vertices }: Model, { joints: stated, skin }: Rig): Joint[] {
  const joints = stated.map(({ node, inverseBind }) => ({
    node,
    inverseBind: new Float64Array(MATRIX_FLOATS).map((_, cell) => inverseBind[(cell & 3) * 4 + (cell >> 2)]),
    reach: emptyBox(),
    bulk: emptyBox(),
  }));
  const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  const point: Vec3 = [0, 0, 0];
  for (let first = 0, word = 0; first < skin.length; first += 8, word += VERTEX_BYTES / 4) {
    const heaviest = Math.max(skin[first + 4], skin[first + 5], skin[first + 6], skin[first + 7]);
    for (let slot = first; slot < first + 4; slot++) {
      if (!skin[slot + 4]) continue;
      const { inverseBind, reach, bulk } = joints[skin[slot]];
      for (let axis = 0; axis < 3; axis++) point[axis] = words[word + axis] / UNITS_PER_METRE;
      include(reach, transform(point, inverseBind, 0));
      if (skin[slot + 4] === heaviest) include(bulk, point);
    }
  }
  return joints;
}

const skeletons = new WeakMap<Model, Skeleton>();

export function skeletonOf(model: Model | undefined): Skeleton | undefined {
  if (!model?.rig) return undefined;
  const { rig } = model;
  if (!skeletons.has(model)) {
    const bones = new Map<string, number>();
    for (const [node, { name }] of rig.nodes.entries()) if (name && !bones.has(name)) bones.set(name, node);
    skeletons.set(model, { rig, rest: restPose(rig), joints: measureJoints(model, rig), bones });
  }
  return skeletons.get(model);
}

/**
 * Writes a box around a pose, whose nodes have these matrices. A skinned vertex is a weighted mean of points in
 * its joints' boxes, so it cannot leave a box around those.
 */
export function boundPose({ joints }: Skeleton, matrices: Float64Array, out: Box): Box {
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let most = -Infinity;
    for (let joint = 0; joint < joints.length; joint++) {
      const { node, reach } = joints[joint];
      if (isEmpty(reach)) continue;
      const row = node * MATRIX_FLOATS + axis * 4;
      let middle = matrices[row + 3];
      let half = 0;
      for (let k = 0; k < 3; k++) {
        middle += (matrices[row + k] * (reach.max[k] + reach.min[k])) / 2;
        half += (Math.abs(matrices[row + k]) * (reach.max[k] - reach.min[k])) / 2;
      }
      least = Math.min(least, middle - half);
      most = Math.max(most, middle + half);
    }
    out.min[axis] = least <= most ? least : 0;
    out.max[axis] = least <= most ? most : 0;
  }
  return out;
}

/** A node and all that hang from it. */
export function nodesUnder({ nodes }: Rig, top: number): number[] {
  const under = new Set([top]);
  for (const [node, { parent }] of nodes.entries()) if (under.has(parent)) under.add(node);
  return [...under];
}
