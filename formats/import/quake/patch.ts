/**
 * Quake 3's patches: grids of control points, in which each three by three make a quadratic Bézier surface. A patch
 * has no inside, so it hides no face and seals nothing.
 */
import { along, areaNormal, lengthOf, minus, plus, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Surface } from '../scene.ts';
import { isMisty } from './brush.ts';
import { toScene } from './keys.ts';
import type { Materials } from './materials.ts';
import { cornerKey } from './merge.ts';
import { isDrawn, type Paint, paintOf, styled } from './paint.ts';
import type { MapEntity, MapPatch } from './parse.ts';
import { castsShadow, objectName } from './surfaces.ts';

export interface Patch {
  entity: MapEntity;
  paint: Paint;
  /** Three to a triangle, anticlockwise from the front: x, y and z in map units, then u and v. */
  corners: number[][];
}

/** How far a triangle may lie from the curve, in map units. */
const TOLERANCE = 1.5;
const MOST_STEPS = 8;

/** Replaces the control points along each line with points of the curve. All lines get the same steps, so none cracks. */
function flatten(lines: number[][][]): number[][][] {
  const curves = lines.map((line) => [line[0]]);
  for (let start = 0; start + 2 < lines[0].length; start += 2) {
    const spans = lines.map((line) => line.slice(start, start + 3));
    const bulge = spans.reduce(
      (most, [a, b, c]) => Math.max(most, lengthOf(along(plus(a, c), b, -2)) / 4),
      0,
    );
    const steps = Math.min(Math.max(Math.ceil(Math.sqrt(bulge / TOLERANCE)), 1), MOST_STEPS);
    for (const [line, [a, b, c]] of spans.entries()) {
      for (let step = 1; step <= steps; step++) {
        const t = step / steps;
        curves[line].push(a.map((_, at) => (1 - t) ** 2 * a[at] + 2 * t * (1 - t) * b[at] + t ** 2 * c[at]));
      }
    }
  }
  return curves;
}

const transposed = <T>(grid: T[][]) => grid[0].map((_, column) => grid.map((row) => row[column]));

export function buildPatch({ texture, rows }: MapPatch, entity: MapEntity, clear?: Set<string>): Patch {
  const grid = transposed(flatten(transposed(flatten(rows))));
  const corners: number[][] = [];
  for (let row = 1; row < grid.length; row++) {
    for (let column = 1; column < grid[0].length; column++) {
      const [a, d] = grid[row - 1].slice(column - 1, column + 1);
      const [b, c] = grid[row].slice(column - 1, column + 1);
      // Control points often coincide, as at the tip of a cone.
      if (lengthOf(areaNormal(a, b, c)) > 1e-6) corners.push(a, b, c);
      if (lengthOf(areaNormal(a, c, d)) > 1e-6) corners.push(a, c, d);
    }
  }
  return { entity, paint: styled(paintOf({ texture }, clear), entity), corners };
}

/** Corners in one place share a normal, which also smooths the seam of a cylinder. */
function smoothNormals(corners: number[][]): Vec3[] {
  const keys = corners.map(([x, y, z]) => cornerKey([x, y, z]));
  const sums = new Map<string, Vec3>();
  const flat = corners.map((_, at) => {
    const [a, b, c] = corners.slice(at - (at % 3), at - (at % 3) + 3);
    return unit(areaNormal(a, b, c));
  });
  for (const [at, key] of keys.entries()) sums.set(key, plus(sums.get(key) ?? [0, 0, 0], flat[at]));
  return keys.map((key, at) => {
    const sum = sums.get(key) ?? flat[at];
    return lengthOf(sum) > 1e-6 ? unit(sum) : flat[at];
  });
}

/** `origin` is the point of the map that becomes the surfaces' own origin. */
export function patchSurfaces(
  patches: Patch[],
  materials: Materials,
  metresPerUnit: number,
  origin: Vec3 = [0, 0, 0],
): Surface[] {
  return patches.flatMap((patch) => {
    const { entity, paint, corners } = patch;
    const drawn = isDrawn(paint);
    const solid = !isMisty(entity) && !['liquid', 'trigger', 'origin', 'ignored'].includes(paint.role);
    if (corners.length === 0 || !(drawn || solid)) return [];
    return {
      object: objectName(entity),
      material: materials.indexOf(drawn ? patch : undefined),
      positions: Float32Array.from(
        corners.flatMap((corner) => toScene(minus(corner, origin), metresPerUnit)),
      ),
      normals: Float32Array.from(smoothNormals(corners).flatMap((normal) => toScene(normal))),
      uvs: Float32Array.from(corners.flatMap((corner) => corner.slice(3))),
      drawn,
      solid,
      castsShadow: castsShadow(entity),
    };
  });
}
