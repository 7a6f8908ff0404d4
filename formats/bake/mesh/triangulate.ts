/**
 * A convex polygon into triangles that use every one of its vertices, those along a straight side too.
 * (Earcut drops such vertices, which would bring the T-junctions back.) Short diagonals are cut first, since
 * long thin triangles smear the light.
 */
import { along, areaNormal, distance, dot, lengthOf, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { ON_EDGE } from './point-tree.ts';

/** Three indices into `points` for each triangle. Points are in units. */
export function triangulate(points: Vec3[]): number[] {
  let sum: Vec3 = [0, 0, 0];
  for (let i = 2; i < points.length; i++)
    sum = along(sum, areaNormal(points[0], points[i - 1], points[i]), 1);
  const normal = unit(sum);
  // Areas here are doubled, so that one over a side's length is a height.
  let area = lengthOf(sum);

  const ring = points.map((_, i) => i);
  const at = (place: number) => ring[(place + ring.length) % ring.length];
  const measure = (place: number) => {
    const [before, tip, after] = [points[at(place - 1)], points[at(place)], points[at(place + 1)]];
    return { area: dot(areaNormal(before, tip, after), normal), diagonal: distance(before, after) };
  };
  const ears = ring.map(measure);
  const triangles: number[] = [];
  while (ring.length > 3) {
    let best = 0;
    let bestScore = -Infinity;
    for (let place = 0; place < ears.length; place++) {
      const ear = ears[place];
      // Neither the ear nor what it leaves may be flat. In a sliver, where one must be, take the least flat.
      const height = Math.min(ear.area, area - ear.area) / (ear.diagonal || 1);
      const score = height > 2 * ON_EDGE ? 2 * ON_EDGE + 1 / ear.diagonal : height;
      if (score <= bestScore) continue;
      best = place;
      bestScore = score;
    }
    triangles.push(at(best - 1), at(best), at(best + 1));
    area -= ears[best].area;
    ring.splice(best, 1);
    ears.splice(best, 1);
    for (const place of [(best + ring.length - 1) % ring.length, best % ring.length])
      ears[place] = measure(place);
  }
  return [...triangles, ...ring];
}
