/** The level's own mesh. Cutting it asks about the light, which is slow, so its faces are cut on all threads. */
import { boxOf } from '../../geometry/box.ts';
import { minus, tripleAt } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { refineForLight } from '../light/detail.ts';
import type { Lighting } from '../light/index.ts';
import type { Finish, Part } from '../materials.ts';
import type { OnFraction, Shared, Work } from '../work.ts';
import { CORNER, cornerAt, type Face, facesOf } from './faces.ts';
import { joinPieces, type Mesh } from './index.ts';
import { subdivide } from './subdivide.ts';
import { type Widths, widestPieces } from './widths.ts';

export interface LevelMeshInput extends Part {
  widths: Widths;
  /** The finest lattice that light may ask for, in metres. */
  detail: number;
  pins: Vec3[];
}

interface Batch extends Pick<LevelMeshInput, 'widths' | 'detail'> {
  faces: Float64Array;
  finishes: Finish[];
}

/** About how many pieces one job cuts. */
const BATCH_PIECES = 2048;

/** For each face: its surface, its count of corners, its normal, then the corners. A message copies this at once. */
function packFaces(faces: Face[]): Float64Array {
  const numbers = new Float64Array(
    faces.reduce((sum, { corners }) => sum + 5 + corners.length * CORNER.width, 0),
  );
  let at = 0;
  for (const { surface, corners, normal } of faces) {
    numbers[at++] = surface;
    numbers[at++] = corners.length;
    for (let axis = 0; axis < 3; axis++) numbers[at++] = normal[axis];
    for (const corner of corners) for (let i = 0; i < CORNER.width; i++) numbers[at++] = corner[i];
  }
  return numbers;
}

function* unpackFaces(batches: Float64Array[]): Generator<Face> {
  for (const numbers of batches) {
    for (let at = 0; at < numbers.length; ) {
      const face: Face = { corners: [], normal: tripleAt(numbers, at + 2), surface: numbers[at] };
      const count = numbers[at + 1];
      for (at += 5; face.corners.length < count; at += CORNER.width) face.corners.push(cornerAt(numbers, at));
      yield face;
    }
  }
}

export function cutFaces(lighting: Lighting, { faces, finishes, widths, detail }: Batch): Float64Array {
  const cutting = {
    widest: widestPieces(widths, finishes, lighting.occluders.opaque.tracer),
    refine: refineForLight(lighting, finishes, detail),
  };
  const pieces: Face[] = [];
  for (const face of unpackFaces([faces])) for (const piece of subdivide(face, cutting)) pieces.push(piece);
  return packFaces(pieces);
}

export async function buildLevelMesh(
  work: Work,
  lighting: Shared<Lighting>,
  { surfaces, finishes, widths, detail, pins }: LevelMeshInput,
  onProgress: OnFraction,
): Promise<Mesh> {
  const batches: Batch[] = [];
  const waiting: Face[] = [];
  let pieces = 0;
  const endBatch = () => {
    batches.push({ faces: packFaces(waiting.splice(0)), finishes, widths, detail });
    pieces = 0;
  };
  for (const face of facesOf(surfaces, true)) {
    const { min, max } = boxOf(face.corners);
    const [x, y, z] = minus(max, min);
    waiting.push(face);
    pieces += 1 + (x * y + y * z + z * x) / detail ** 2;
    if (pieces > BATCH_PIECES) endBatch();
  }
  endBatch();
  return joinPieces(unpackFaces(await work.map(cutFaces, lighting, batches, onProgress)), pins);
}
