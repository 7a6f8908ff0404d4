/** A set of surfaces made ready for rays, so that a hit can be traced back to its object and material. */

import { areaNormal, triangleAt, unit } from '../geometry/vector.ts';
import type { Surface } from '../import/scene.ts';
import type { Vec3 } from '../pack/index.ts';
import type { BakeMaterial } from './materials.ts';
import { createTracer, type Tracer } from './rays.ts';

export interface Layer {
  tracer: Tracer;
  /** Nine numbers a triangle. */
  positions: Float32Array;
  materialOf(triangle: number): BakeMaterial;
  /** The triangle's surface, and its index there. */
  sourceOf(triangle: number): [Surface, number];
  normalOf(triangle: number): Vec3;
}

export function layerOf(surfaces: Surface[], bakeMaterials: BakeMaterial[]): Layer {
  const positions = new Float32Array(surfaces.reduce((sum, surface) => sum + surface.positions.length, 0));
  const owners = new Uint32Array(positions.length / 9);
  let end = 0;
  const starts = surfaces.map((surface, index) => {
    const start = end;
    end += surface.positions.length / 9;
    positions.set(surface.positions, start * 9);
    owners.fill(index, start, end);
    return start;
  });
  const ownMaterials = surfaces.map(({ material }) => bakeMaterials[material]);
  return {
    tracer: createTracer(positions),
    positions,
    materialOf: (triangle) => ownMaterials[owners[triangle]],
    sourceOf: (triangle) => [surfaces[owners[triangle]], triangle - starts[owners[triangle]]],
    normalOf: (triangle) => unit(areaNormal(...triangleAt(positions, triangle * 9))),
  };
}

/** Whether the tracer's last hit, on this triangle, was on a side that is never drawn. */
export const hitUndrawnSide = ({ tracer, materialOf }: Layer, triangle: number): boolean =>
  tracer.back && !materialOf(triangle).material.doubleSided;
