/** OBJ's smoothing groups, which give normals to a file that states none. */
import { areaNormal, plus, tripleAt, unit } from '../../geometry/vector.ts';

/**
 * Returns the normals, three numbers each, and points each corner at its own. `groups` has, for each list of corners
 * as in `ObjFile`, the group of each triangle. Triangles of group 0 are flat.
 */
export function smoothNormals(positions: number[], groups: Map<number[], number[]>): number[] {
  const sums: number[][] = [];
  const shared = new Map<string, number>();
  for (const [corners, ofTriangles] of groups) {
    for (const [triangle, group] of ofTriangles.entries()) {
      const starts = [0, 3, 6].map((at) => triangle * 9 + at);
      const [a, b, c] = starts.map((start) => tripleAt(positions, corners[start] * 3));
      for (const start of starts) {
        const key = `${group} ${corners[start]}`;
        const index = shared.get(key) ?? sums.push([0, 0, 0]) - 1;
        if (group !== 0) shared.set(key, index);
        sums[index] = plus(sums[index], areaNormal(a, b, c));
        corners[start + 2] = index;
      }
    }
  }
  // A face with no area has no normal, and one normal of zero would leave its whole part flat.
  return sums.flatMap((sum) => (sum.some(Boolean) ? unit(sum) : [0, 1, 0]));
}
