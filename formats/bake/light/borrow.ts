/**
 * A vertex that is inside something borrows its light from its neighbors. Left dark, its darkness would spread out
 * from under the object, and a hidden face would show as a black line wherever snapping lets it through a joint.
 */
import { CORNER } from '../mesh/faces.ts';
import { Rows } from '../rows.ts';
import type { LightSum } from './sum.ts';

/** The light of a mesh's vertices. A *slot* is twice a vertex's number, and one more for its back. */
export interface VertexLight {
  indices: Uint32Array;
  /** For each vertex, its row of corner values. */
  rows: Uint32Array;
  /** For each slot, where its sum starts in `stored`, or −1 when it takes no light. */
  starts: Int32Array;
  buried: Uint8Array;
  stored: number[];
}

type Lend = (lender: number, borrower: number) => void;

/** Changes `light`. `values` are the mesh's corner values. */
export function borrowLight(light: VertexLight, values: Float64Array, sum: LightSum): void {
  const { indices, rows, starts, buried, stored } = light;

  function alongEdges(lend: Lend): void {
    for (let corner = 0; corner < indices.length; corner++) {
      for (let side = 0; side < 2; side++) {
        const slot = indices[corner] * 2 + side;
        if (!buried[slot]) continue;
        for (let other = corner - (corner % 3), end = other + 3; other < end; other++)
          lend(indices[other] * 2 + side, slot);
      }
    }
  }

  /** From the other faces that meet at the same point, and from the other side. */
  function atPoints(lend: Lend): void {
    const points = new Rows(3);
    const borrowers: number[][] = [];
    const pointOf = (slot: number) => {
      const at = rows[slot >> 1] * CORNER.width;
      return [values[at], values[at + 1], values[at + 2]];
    };
    for (let slot = 0; slot < buried.length; slot++) {
      if (!buried[slot]) continue;
      const point = points.add(pointOf(slot));
      borrowers[point] ??= [];
      borrowers[point].push(slot);
    }
    for (let slot = 0; slot < buried.length && points.count > 0; slot++) {
      if (buried[slot] || starts[slot] < 0) continue;
      const point = points.find(pointOf(slot));
      if (point >= 0) for (const borrower of borrowers[point]) lend(slot, borrower);
    }
  }

  // Points come first, since an edge of a buried face may run right through a wall, to the light on its far side.
  for (const findLenders of [atPoints, alongEdges, alongEdges]) {
    const offers = new Map<number, number[]>();
    findLenders((lender, borrower) => {
      if (buried[lender] || starts[lender] < 0) return;
      if (!offers.get(borrower)?.push(starts[lender])) offers.set(borrower, [starts[lender]]);
    });
    for (const [slot, lent] of offers) {
      sum.clear();
      for (const start of lent) sum.addStored(stored, start, 1 / lent.length);
      starts[slot] = sum.store(stored);
      buried[slot] = 0;
    }
  }
}
