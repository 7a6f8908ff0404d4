/** A face that gives off light is cut into tiles, and each tile gets a light of its own. */
import { boxOf } from '../../geometry/box.ts';
import { axisPlane } from '../../geometry/plane.ts';
import { areaOf, type Polygon, split } from '../../geometry/polygon.ts';
import { along, meanOf } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Piece } from './brush.ts';
import { ON_PLANE } from './keys.ts';

export interface Tile {
  /** Where its light goes: over its middle. */
  point: Vec3;
  normal: Vec3;
  area: number;
}

/** In map units, as in ericw-tools: a tile's side, the thinnest tile, and how far a light stands off its face. */
const TILE = 128;
const THINNEST = 8;
const USUAL_OFFSET = 2;

/**
 * A glowing face sends light by the cosine of its angle. The nearest that a scene has is a spotlight that fades
 * over a whole hemisphere.
 */
export const HEMISPHERE: [inner: number, outer: number] = [0, Math.PI / 2];

export function* tilesOf({ polygon: whole, face: { normal } }: Piece, offset = 0): Generator<Tile> {
  const pending: Polygon[] = [whole];
  for (let polygon = pending.pop(); polygon; polygon = pending.pop()) {
    const { min, max } = boxOf(polygon);
    const cuts = [0, 1, 2].map((axis) => Math.round((min[axis] + max[axis]) / 2 / TILE) * TILE);
    const axis = cuts.findIndex((cut, index) => Math.min(max[index] - cut, cut - min[index]) >= THINNEST);
    if (axis >= 0) pending.push(...split(polygon, axisPlane(axis, cuts[axis]), ON_PLANE));
    else
      yield { point: along(meanOf(polygon), normal, offset || USUAL_OFFSET), normal, area: areaOf(polygon) };
  }
}
