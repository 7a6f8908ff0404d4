/** The triangles that rooms are worked out from: those that are drawn, and those of them that block sight. */

import { dot } from '../../geometry/vector.ts';
import type { Scene, Surface } from '../../import/scene.ts';
import { areaVector, type Polygon } from './polygon.ts';

export interface Face {
  polygon: Polygon;
  doubleSided: boolean;
  /** Nothing can be seen through it, from the sides that are drawn. */
  opaque: boolean;
}

export type BlocksSight = (material: number) => boolean;

export function facesOf(scene: Scene, surfaces: Surface[], blocksSight: BlocksSight): Face[] {
  const faces: Face[] = [];
  for (const { drawn, material, positions } of surfaces) {
    if (!drawn) continue;
    const doubleSided = Boolean(scene.materials[material].doubleSided);
    const opaque = blocksSight(material);
    for (let at = 0; at < positions.length; at += 9) {
      const polygon = polygonAt(positions, at);
      const area = areaVector(polygon);
      if (dot(area, area) > 0) faces.push({ polygon, doubleSided, opaque });
    }
  }
  return faces;
}

export function polygonAt(positions: ArrayLike<number>, at: number): Polygon {
  const polygon: Polygon = [];
  for (let k = 0; k < 9; k++) polygon.push(positions[at + k]);
  return polygon;
}

/** A position as messages give it. */
export const describePoint = (point: readonly number[]): string =>
  `(${point.map((value) => Number(value.toFixed(2)) || 0).join(', ')})`;
