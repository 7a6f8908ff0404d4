/**
 * The fixed geometry as light meets it. Opaque triangles stop a ray. Glass and grates each take their
 * material's share of it, since a vertex stands for too much surface to ask about a single texel.
 */
import type { Surface } from '../../import/scene.ts';
import type { Vec3 } from '../../pack/types.ts';
import type { Finish } from '../materials.ts';
import { createTracer, type Tracer } from '../rays.ts';
import { along, type Triple } from '../vector.ts';

export interface Layer {
  tracer: Tracer;
  /** Nine numbers a triangle. */
  positions: Float32Array;
  finishOf(triangle: number): Finish;
}

export interface Occluders {
  opaque: Layer;
  filters: Layer;
}

/** Both faces of a pane count as one when they are this close, in metres. */
const PANE_THICKNESS = 0.15;
const MOST_FILTERS = 8;

export function layerOf(surfaces: Surface[], finishes: Finish[]): Layer {
  const positions = new Float32Array(surfaces.reduce((sum, surface) => sum + surface.positions.length, 0));
  const materials = new Uint16Array(positions.length / 9);
  let at = 0;
  for (const surface of surfaces) {
    positions.set(surface.positions, at);
    materials.fill(surface.material, at / 9, (at + surface.positions.length) / 9);
    at += surface.positions.length;
  }
  return { tracer: createTracer(positions), positions, finishOf: (triangle) => finishes[materials[triangle]] };
}

export function findOccluders(drawn: Surface[], finishes: Finish[]): Occluders {
  const opaque = drawn.filter(({ material }) => !finishes[material].passes);
  const filters = drawn.filter(({ material }) => finishes[material].passes?.some((share) => share < 1));
  return { opaque: layerOf(opaque, finishes), filters: layerOf(filters, finishes) };
}

/** Multiplies `light` by what the filters along a ray let through. */
export function filterLight(filters: Layer, from: Triple, direction: Triple, far: number, light: Vec3): void {
  let origin = from;
  let left = far;
  for (let crossed = 0; crossed < MOST_FILTERS && left > 0; crossed++) {
    const triangle = filters.tracer.nearest(origin, direction, left);
    if (triangle < 0) return;
    const { passes = [1, 1, 1] } = filters.finishOf(triangle);
    for (let channel = 0; channel < 3; channel++) light[channel] *= passes[channel];
    origin = along(origin, direction, filters.tracer.distance + PANE_THICKNESS);
    left -= filters.tracer.distance + PANE_THICKNESS;
  }
}
