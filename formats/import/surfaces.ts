/** Puts meshes where their objects stand. A mirror turns triangles inside out, so there the corners are swapped back. */

import {
  cofactors,
  determinant,
  type Matrix,
  multiply,
  transformPoint,
  transformVector,
} from '../geometry/transform.ts';
import { scaled, unit } from '../geometry/vector.ts';
import type { Vec3 } from '../pack/index.ts';
import type { Surface } from './scene.ts';
import type { MeshPart, Skin, TreeObject } from './tree.ts';

export type Use = Pick<Surface, 'drawn' | 'solid'>;

export const ORDINARY: Use = { drawn: true, solid: true };

type Corners = Pick<Surface, 'positions' | 'normals' | 'uvs' | 'colors' | 'skin'>;

function mapVectors(numbers: Float32Array, map: (vector: Vec3, corner: number) => Vec3): Float32Array {
  const out = new Float32Array(numbers.length);
  for (let at = 0; at < out.length; at += 3) {
    [out[at], out[at + 1], out[at + 2]] = map([numbers[at], numbers[at + 1], numbers[at + 2]], at / 3);
  }
  return out;
}

/** Swaps the second and third corner of every triangle. */
function rewind<T extends Corners>(surface: T): T {
  const corners = surface.positions.length / 3;
  const rewound = { ...surface };
  for (const key of ['positions', 'normals', 'uvs', 'colors', 'skin'] as const) {
    const numbers = surface[key];
    if (!numbers) continue;
    const width = numbers.length / corners;
    const shifts = [0, width, -width];
    Object.assign(rewound, {
      [key]: numbers.map((_, at) => numbers[at + shifts[Math.floor(at / width) % 3]]),
    });
  }
  return rewound;
}

/** The same triangles, facing the other way. */
export const reversed = (surface: Surface): Surface =>
  rewind({ ...surface, normals: surface.normals?.map((n) => -n) });

/** `matrixAt` gives the transform of each corner. Normals are dropped if any comes out as zero. */
function move(part: Corners, matrixAt: (corner: number) => Matrix): Corners {
  const { uvs, colors, skin } = part;
  const positions = mapVectors(part.positions, (point, corner) => transformPoint(matrixAt(corner), point));
  const side = determinant(matrixAt(0)) < 0 ? -1 : 1;
  let last = { matrix: matrixAt(0), turn: cofactors(matrixAt(0)) };
  let usable = true;
  const normals =
    part.normals &&
    mapVectors(part.normals, (normal, corner) => {
      const matrix = matrixAt(corner);
      if (matrix !== last.matrix) last = { matrix, turn: cofactors(matrix) };
      const turned = unit(transformVector(last.turn, scaled(normal, side)));
      usable &&= Math.abs(turned[0]) + Math.abs(turned[1]) + Math.abs(turned[2]) > 0.5;
      return turned;
    });
  const moved = { positions, normals: usable ? normals : undefined, uvs, colors, skin };
  return side < 0 ? rewind(moved) : moved;
}

export function placePart(part: MeshPart & Corners, matrix: Matrix, object: string, use: Use): Surface {
  return { object, material: part.material, ...move(part, () => matrix), ...use };
}

/** For each joint, what takes the skin's vertices to where the joint holds them at rest, in the file's space. */
export const restingJoints = ({ joints, inverseBinds }: Skin): Matrix[] =>
  joints.map((joint, at) => multiply(joint.world, inverseBinds[at]));

/** An object's own mesh, a skinned one in its rest pose. `frame` takes the file's space to the one wanted. */
export function placeMesh(object: TreeObject, frame: Matrix, use: Use): Surface[] {
  const matrix = multiply(frame, object.world);
  const held = object.skin && restingJoints(object.skin).map((joint) => multiply(frame, joint));
  return (object.mesh ?? []).flatMap((part) => {
    const { joints, weights } = part;
    if (object.instances)
      return object.instances.map((place) => placePart(part, multiply(matrix, place), object.name, use));
    if (!held || !joints || !weights) return placePart(part, matrix, object.name, use);
    const blendAt = (corner: number) => {
      const blend: Matrix = new Array(16).fill(0);
      for (let at = corner * 4; at < corner * 4 + 4; at++) {
        for (let cell = 0; cell < 16 && weights[at] > 0; cell++)
          blend[cell] += held[joints[at]][cell] * weights[at];
      }
      return blend;
    };
    return { object: object.name, material: part.material, ...move(part, blendAt), ...use };
  });
}
