/**
 * The fixed geometry as light meets it. Opaque triangles stop a ray. Glass and grates each take their
 * material's share of it, since a vertex stands for too much surface to ask about a single texel.
 */

import { along, type Triple } from '../../geometry/vector.ts';
import { type Layer, layerOf } from '../layer.ts';
import type { Part } from '../materials.ts';

export interface Occluders {
  opaque: Layer;
  filters: Layer;
}

/** Both faces of a pane count as one when they are this close, in metres. */
const PANE_THICKNESS = 0.15;
const MOST_FILTERS = 8;

export function findOccluders({ surfaces: casters, bakeMaterials }: Part): Occluders {
  const opaque = casters.filter(({ material }) => !bakeMaterials[material].passes);
  const filters = casters.filter(({ material }) =>
    bakeMaterials[material].passes?.some((share) => share < 1),
  );
  return { opaque: layerOf(opaque, bakeMaterials), filters: layerOf(filters, bakeMaterials) };
}

/** Multiplies `light` by what the filters along a ray let through. */
export function filterLight(
  filters: Layer,
  from: Triple,
  direction: Triple,
  far: number,
  light: Float64Array,
): void {
  let origin = from;
  let left = far;
  for (let crossed = 0; crossed < MOST_FILTERS && left > 0; crossed++) {
    const triangle = filters.tracer.nearest(origin, direction, left);
    if (triangle < 0) return;
    const { passes = [1, 1, 1] } = filters.materialOf(triangle);
    for (let channel = 0; channel < 3; channel++) light[channel] *= passes[channel];
    origin = along(origin, direction, filters.tracer.distance + PANE_THICKNESS);
    left -= filters.tracer.distance + PANE_THICKNESS;
  }
}
