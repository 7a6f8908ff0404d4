/** A set of surfaces made ready for rays, so that a hit can be traced back to its object and material. */

import { areaNormal, triangleAt, unit } from '../geometry/vector.ts';
import type { Surface } from '../import/scene.ts';
import type { Vec3 } from '../pack/index.ts';
import type { Finish } from './materials.ts';
import { createTracer, type Tracer } from './rays.ts';

export interface Layer {
  tracer: Tracer;
  /** Nine numbers a triangle. */
  positions: Float32Array;
  finishOf(triangle: number): Finish;
  /** The triangle's surface, and its index there. */
  sourceOf(triangle: number): [Surface, number];
  normalOf(triangle: number): Vec3;
}

export function layerOf(surfaces: Surface[], finishes: Finish[]): Layer {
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
  const ownFinishes = surfaces.map(({ material }) => finishes[material]);
  return {
    tracer: createTracer(positions),
    positions,
    finishOf: (triangle) => ownFinishes[owners[triangle]],
    sourceOf: (triangle) => [surfaces[owners[triangle]], triangle - starts[owners[triangle]]],
    normalOf: (triangle) => unit(areaNormal(...triangleAt(positions, triangle * 9))),
  };
}

/** Whether the tracer's last hit, on this triangle, was on a side that is never drawn. */
export const hitUndrawnSide = ({ tracer, finishOf }: Layer, triangle: number): boolean =>
  tracer.back && !finishOf(triangle).material.doubleSided;
