/** Cuts a polygon into tiles, by which of some other polygons cover it. */

import type { Plane } from './plane.ts';
import { BACK, edgePlanes, FRONT, type Polygon, sideOf, split } from './polygon.ts';
import type { Triple } from './vector.ts';

export interface Tile {
  polygon: Polygon;
  /** Bits of the caller's choosing. A tile has those of every cover that is over it, so 0 means uncovered. */
  mask: number;
}

/**
 * The covers are seen along `normal`. A strip beside one that is narrower than `seam` counts as covered, and an
 * overlap that is a hundredth of that counts as none.
 */
export function tilesOf(whole: Polygon, covers: Tile[], normal: Triple, seam: number): Tile[] {
  const hair = seam / 100;
  const reaches = (polygon: Polygon, side: number, edge: Plane, by: number) =>
    (sideOf(polygon, edge, by) & side) !== 0;
  const misses = (polygon: Polygon, edge: Plane) =>
    !reaches(polygon, BACK, edge, hair) && reaches(polygon, FRONT, edge, seam);

  function tile(polygon: Polygon, pending: Tile[], mask: number): Tile[] {
    while (pending.length > 0) {
      // Meshes list their triangles in rows, so the middle one divides the rest most evenly.
      const [cover] = pending.splice(pending.length >> 1, 1);
      const edges = edgePlanes(cover.polygon, normal);
      if (edges.length < 3 || edges.some((edge) => misses(polygon, edge))) continue;

      /** Takes off what is beyond one edge of the cover, and then the next. */
      const peel = (rest: Polygon, others: Tile[], index: number): Tile[] => {
        const edge = edges[index];
        if (!edge) {
          const covered = mask | cover.mask;
          const adding = others.filter((other) => other.mask & ~covered);
          return tile(rest, adding, covered);
        }
        if (!reaches(rest, FRONT, edge, seam)) return peel(rest, others, index + 1);
        if (!reaches(rest, BACK, edge, hair)) return tile(rest, others, mask);
        const [beyond, within] = split(rest, edge, hair);
        const on = (side: number) => others.filter((other) => reaches(other.polygon, side, edge, hair));
        const tiles = peel(within, on(BACK), index + 1).concat(tile(beyond, on(FRONT), mask));
        const alike = tiles.every((each) => each.mask === tiles[0].mask);
        return alike ? [{ polygon: rest, mask: tiles[0].mask }] : tiles;
      };
      return peel(polygon, pending, 0);
    }
    return [{ polygon, mask }];
  }
  return tile(whole, [...covers], 0);
}

/** What is left of a polygon once the covers are taken away. */
export function uncovered(whole: Polygon, covers: Polygon[], normal: Triple, seam: number): Polygon[] {
  const tiles = covers.map((polygon) => ({ polygon, mask: 1 }));
  return tilesOf(whole, tiles, normal, seam).flatMap(({ polygon, mask }) => (mask ? [] : [polygon]));
}
