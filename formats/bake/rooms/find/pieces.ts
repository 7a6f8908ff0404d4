/**
 * Divides open space into the pieces that become rooms, from the top down. A piece is cut for as long as a portal
 * pays, or its convex shape takes in too many eyes that belong to other pieces.
 */
import type { Plane } from '../../../geometry/plane.ts';
import { ACROSS, FRONT } from '../../../geometry/polygon.ts';
import type { Vec3 } from '../../../pack/index.ts';
import { createSets } from '../../sets.ts';
import {
  type Cell,
  cellSide,
  connected,
  type Facet,
  leafAt,
  neighbor,
  numberRegions,
  type Space,
  splitCell,
  totalVolume,
  VOID,
} from '../space/cells.ts';
import type { Frame } from '../space/frame.ts';
import {
  bestCutAlong,
  byMerit,
  cutAtWallTops,
  directionsOf,
  PORTAL_PRICE,
  SMALLEST_ROOM,
  surfaceOf,
} from './cuts.ts';
import { hullOf, pointsWithin } from './hulls.ts';

const MOST_PIECES = 30_000;
/** How many of the best cuts are tried. One fails when all that it parts from the rest is recesses. */
const TRIES = 2;
/** The share of a room that is drawn for an eye that starts from it, with what its portals show. */
const SHARE_SEEN = 0.3;
/** A piece is cut for its shape's sake only when this share of the eyes in that shape are not its own. */
const FOREIGN_SHARE = 0.1;

export interface Division {
  space: Space;
  frame: Frame;
  /** Where players are likely to be. */
  eyes: Vec3[];
  /** About how many triangles will be drawn for a facet that is a wall. */
  trianglesOf(facet: Facet): number;
}

export const joinsCells = (facet: Facet): boolean => facet.open && facet.divider < 0;

/** Joins each part that is too small for a room to the part that it is most open to. */
function absorbRecesses(parts: Cell[][], first: number, frame: Frame): Cell[][] {
  numberRegions(parts, first);
  const volumes = parts.map(totalVolume);
  const sets = createSets(parts.length);
  for (const part of [...parts.keys()].sort((a, b) => volumes[a] - volumes[b])) {
    const own = sets.find(part);
    if (volumes[own] >= SMALLEST_ROOM * frame.metre ** 3) continue;
    const mouths = new Map<number, number>();
    for (const cell of parts[part]) {
      for (const facet of cell.facets) {
        const index = (neighbor(facet, cell)?.region ?? VOID) - first;
        const other = index >= 0 && joinsCells(facet) ? sets.find(index) : own;
        if (other !== own) mouths.set(other, (mouths.get(other) ?? 0) + facet.area);
      }
    }
    const [widest] = [...mouths].sort((a, b) => b[1] - a[1]);
    if (!widest) continue;
    sets.join(widest[0], own);
    volumes[sets.find(own)] = volumes[widest[0]] + volumes[own];
  }
  return sets.gather(parts);
}

/** The connected parts of a piece on each side of a plane. */
export function cutPiece(space: Space, cells: Cell[], plane: Plane, { flat }: Frame): Cell[][] {
  const sides: Cell[][] = [[], []];
  for (const cell of cells) {
    const side = cellSide(cell, plane, 2 * flat);
    if (side === ACROSS) {
      const { front, back } = splitCell(space, cell, plane);
      sides[0].push(front);
      sides[1].push(back);
    } else sides[side === FRONT ? 0 : 1].push(cell);
  }
  return sides.flatMap((side) => connected(side, joinsCells));
}

/** Cuts level by level, so that a level which runs out of pieces is evenly coarse. */
export function dividePieces(spaces: Cell[][], { space, frame, eyes, trianglesOf }: Division): Cell[][] {
  numberRegions(spaces);
  let regions = spaces.length;
  const done: Cell[][] = [];
  const queue = spaces.map((cells) => ({ cells, near: eyes }));
  for (let at = 0; at < queue.length; at++) {
    let { cells, near } = queue[at];
    const surface = surfaceOf(cells);
    const triangles = surface.facets.reduce((sum, facet) => sum + trianglesOf(facet), 0);
    const directions = directionsOf(surface, frame);
    let cuts = [
      cutAtWallTops(surface, frame),
      ...directions.map((each) => bestCutAlong(surface, each, triangles, frame)),
    ]
      .filter((cut) => cut !== undefined)
      .sort(byMerit);
    if (cuts[0]?.pays) cuts = cuts.filter((cut) => cut.pays);
    else if (cuts.length > 0) {
      near = pointsWithin(hullOf(surface.corners, directions, frame), near);
      const foreign = near.filter((eye) => leafAt(space.root, eye).region !== cells[0].region).length;
      const share = foreign / (near.length + 1);
      if (share < FOREIGN_SHARE || share * SHARE_SEEN * triangles < PORTAL_PRICE) cuts = [];
    }

    let parts = [cells];
    for (const { plane } of done.length + queue.length - at < MOST_PIECES ? cuts.slice(0, TRIES) : []) {
      const cut = cutPiece(space, parts[0], plane, frame);
      parts = absorbRecesses(cut, regions, frame);
      regions += cut.length;
      if (parts.length > 1) break;
    }
    numberRegions(parts, regions);
    regions += parts.length;
    if (parts.length > 1) for (const part of parts) queue.push({ cells: part, near });
    else done.push(parts[0]);
  }
  return done;
}
