/** The level's own mesh. Cutting it asks about the light, which is slow, so its faces are cut on all threads. */
import { areaOf, type Polygon } from '../../geometry/polygon.ts';
import type { Vec3 } from '../../pack/index.ts';
import { refineForLight } from '../light/detail.ts';
import type { Lighting } from '../light/index.ts';
import type { BakeMaterial, Part } from '../materials.ts';
import type { OnFraction, Shared, Work } from '../work.ts';
import { type Face, facesOf } from './faces.ts';
import { joinPieces, type Mesh } from './index.ts';
import { packFaces, unpackFaces } from './packed.ts';
import { subdivide } from './subdivide.ts';
import { type Widths, widestPieces } from './widths.ts';

export interface LevelMeshInput extends Part {
  widths: Widths;
  /** The finest lattice that light may ask for, in metres. Without it, light asks for no cuts. */
  detail?: number;
  pins: Vec3[];
}

interface Batch extends Pick<LevelMeshInput, 'widths' | 'detail'> {
  faces: Float64Array;
  bakeMaterials: BakeMaterial[];
}

/** About how many pieces one job cuts. */
const BATCH_PIECES = 2048;

export function cutFaces(lighting: Lighting, { faces, bakeMaterials, widths, detail }: Batch): Float64Array {
  const cutting = {
    widest: widestPieces(widths, bakeMaterials, lighting.occluders.opaque.tracer),
    refine: detail === undefined ? undefined : refineForLight(lighting, bakeMaterials, detail),
  };
  return packFaces(subdivide(unpackFaces(faces), cutting));
}

export async function buildLevelMesh(
  work: Work,
  lighting: Shared<Lighting>,
  { surfaces, bakeMaterials, widths, detail, pins }: LevelMeshInput,
  onProgress: OnFraction,
): Promise<Mesh> {
  let done = 0;
  const batches: Promise<Float64Array>[] = [];
  // Each is sent as soon as it is full, so that the workers cut while this thread finds more faces.
  const cut = async (faces: Face[]) => {
    const [pieces] = await work.map(cutFaces, lighting, [
      { faces: packFaces(faces), bakeMaterials, widths, detail },
    ]);
    onProgress(++done / batches.length);
    return pieces;
  };
  const waiting: Face[] = [];
  let pieces = 0;
  for (const [index, surface] of surfaces.entries()) {
    for (const face of facesOf(surface, index, true)) {
      waiting.push(face);
      pieces += 1 + areaOf(face.corners as Polygon) / (detail ?? widths.ordinary) ** 2;
      if (pieces < BATCH_PIECES) continue;
      batches.push(cut(waiting.splice(0)));
      pieces = 0;
    }
  }
  batches.push(cut(waiting));
  return joinPieces(await Promise.all(batches), pins);
}
