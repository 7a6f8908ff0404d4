/** Faces in one array, which a message copies at once, and which welding reads without making objects. */
import { tripleAt } from '../../geometry/vector.ts';
import { CORNER, cornerAt, type Face } from './faces.ts';

/** Face after face. These are offsets within one, whose corners run to its end. */
export const PACKED = { surface: 0, count: 1, normal: 2, corners: 5 } as const;

export function packFaces(faces: Face[]): Float64Array {
  let length = 0;
  for (const { corners } of faces) length += PACKED.corners + corners.length * CORNER.width;
  const packed = new Float64Array(length);
  let at = 0;
  for (const { surface, corners, normal } of faces) {
    packed[at + PACKED.surface] = surface;
    packed[at + PACKED.count] = corners.length;
    for (let axis = 0; axis < 3; axis++) packed[at + PACKED.normal + axis] = normal[axis];
    at += PACKED.corners;
    for (const corner of corners) for (let i = 0; i < CORNER.width; i++) packed[at++] = corner[i];
  }
  return packed;
}

export function unpackFaces(packed: Float64Array): Face[] {
  const faces: Face[] = [];
  for (let at = 0; at < packed.length; ) {
    const face: Face = {
      corners: [],
      normal: tripleAt(packed, at + PACKED.normal),
      surface: packed[at + PACKED.surface],
    };
    const count = packed[at + PACKED.count];
    for (at += PACKED.corners; face.corners.length < count; at += CORNER.width)
      face.corners.push(cornerAt(packed, at));
    faces.push(face);
  }
  return faces;
}
