/**
 * Space as convex cells that tile a box. A cell is split by a plane and remembers it, so the cells are the
 * leaves of a tree. Neighbours share facets, and a split keeps those up to date on both sides.
 */
import { along, dot } from '../../../geometry/vector.ts';
import type { Box } from '../../../pack/index.ts';
import {
  ABOVE,
  ACROSS,
  areaOf,
  BELOW,
  boxPlanes,
  clip,
  flip,
  heightAt,
  ON,
  type Plane,
  type Polygon,
  sideOf,
  split,
  squareOn,
} from '../polygon.ts';
import { WALKABLE } from '../views.ts';

/** An opaque polygon, or the part of it that is in one cell. */
export interface Wall {
  polygon: Polygon;
  plane: Plane;
  doubleSided: boolean;
}

export interface Facet {
  /** Anticlockwise from the front. */
  polygon: Polygon;
  plane: Plane;
  area: number;
  /** Absent on the outer side of the box. */
  front?: Cell;
  back: Cell;
  /** The walls that lie in its plane and may overlap it. */
  covers: Wall[];
  /** The parts that can be seen through. */
  gaps: Polygon[];
  gapArea: number;
}

export interface Cell {
  facets: Facet[];
  /** Set once it is split. */
  fork?: { plane: Plane; front: Cell; back: Cell };
  /** Which region it belongs to, or `VOID`. Each stage numbers them afresh. */
  region: number;
}

/** The region of cells where no eye belongs: inside walls, and behind them. */
export const VOID = -1;

/** Metres; only there to keep rounding from making splinters. */
const TINY = 1e-7;

export const across = (facet: Facet, cell: Cell): Cell | undefined =>
  facet.back === cell ? facet.front : facet.back;

/** 1 where the facet's normal points out of the cell, and −1 where it points in. */
export const outward = (facet: Facet, cell: Cell): number => (facet.back === cell ? 1 : -1);

function openFacet(polygon: Polygon, plane: Plane, back: Cell, front?: Cell, covers: Wall[] = []): Facet {
  const area = areaOf(polygon);
  return { polygon, plane, area, front, back, covers, gaps: [polygon], gapArea: area };
}

export function boxCell(box: Box): Cell {
  const cell: Cell = { facets: [], fork: undefined, region: 0 };
  const planes = boxPlanes(box);
  const radius = 2 * Math.hypot(...along(box.max, box.min, -1));
  for (const plane of planes) {
    const others = planes.filter((other) => other !== plane);
    cell.facets.push(openFacet(clip(squareOn(plane, box.min, radius), others) ?? [], plane, cell));
  }
  return cell;
}

export function volumeOf(cell: Cell): number {
  const apex = cell.facets[0]?.polygon;
  return cell.facets.reduce(
    (sum, facet) => sum + (facet.area * Math.abs(heightAt(facet.plane, apex))) / 3,
    0,
  );
}

export const totalVolume = (cells: Cell[]): number => cells.reduce((sum, cell) => sum + volumeOf(cell), 0);

/** Whether a body in the cell could stand on the facet. */
export const isFloor = (facet: Facet, cell: Cell): boolean =>
  facet.gapArea < facet.area / 2 && -outward(facet, cell) * facet.plane[1] > WALKABLE;

/** Which sides of a plane a cell reaches. */
export function cellSide(cell: Cell, plane: Plane, tolerance: number): number {
  let side = ON;
  for (const facet of cell.facets) {
    side |= sideOf(facet.polygon, plane, tolerance);
    if (side === ACROSS) break;
  }
  return side;
}

function section(cell: Cell, plane: Plane): Polygon | undefined {
  const near = cell.facets[0].polygon;
  let radius = 0;
  for (const { polygon: p } of cell.facets) {
    for (let at = 0; at < p.length; at += 3) {
      radius = Math.max(
        radius,
        Math.abs(p[at] - near[0]) + Math.abs(p[at + 1] - near[1]) + Math.abs(p[at + 2] - near[2]),
      );
    }
  }
  const sides: Plane[] = [];
  const seen = new Set<Plane>();
  for (const facet of cell.facets) {
    if (!seen.has(facet.plane)) sides.push(facet.back === cell ? facet.plane : flip(facet.plane));
    seen.add(facet.plane);
  }
  return clip(squareOn(plane, near, 2 * radius), sides);
}

/** Leaves the part above the plane in `facet`, and returns the part below. */
function splitFacet(facet: Facet, plane: Plane): Facet {
  const { polygon, covers, gaps } = facet;
  const whole = gaps[0] === polygon;
  const parts = split(polygon, plane, TINY);
  const other = openFacet(parts[1], facet.plane, facet.back, facet.front, covers);
  [facet, other].forEach((part, index) => {
    const away = index ? ABOVE : BELOW;
    part.polygon = parts[index];
    part.area = areaOf(part.polygon);
    if (covers.length > 0) part.covers = covers.filter((cover) => sideOf(cover.polygon, plane, 0) !== away);
    part.gaps = whole
      ? [part.polygon]
      : gaps
          .flatMap((gap) => [clip(gap, [index ? plane : flip(plane)]) ?? []])
          .filter((gap) => gap.length > 0);
    part.gapArea = whole ? part.area : part.gaps.reduce((sum, gap) => sum + areaOf(gap), 0);
  });
  return other;
}

/** Splits a leaf that reaches both sides of the plane. `covers` are the walls that lie in that plane. */
export function splitCell(cell: Cell, plane: Plane, covers: Wall[] = []): { front: Cell; back: Cell } {
  const cap = section(cell, plane);
  const front: Cell = { facets: [], fork: undefined, region: cell.region };
  const back: Cell = { facets: [], fork: undefined, region: cell.region };
  const give = (facet: Facet, heir: Cell) => {
    if (facet.back === cell) facet.back = heir;
    else facet.front = heir;
    heir.facets.push(facet);
  };
  for (const facet of cell.facets) {
    const side = sideOf(facet.polygon, plane, TINY);
    if (side === ACROSS) {
      const below = splitFacet(facet, plane);
      across(facet, cell)?.facets.push(below);
      give(below, back);
    }
    give(facet, side === BELOW ? back : front);
  }
  if (cap) {
    const facet = openFacet(cap, plane, back, front, covers);
    front.facets.push(facet);
    back.facets.push(facet);
  }
  cell.facets = [];
  cell.fork = { plane, front, back };
  return cell.fork;
}

export function leavesOf(root: Cell): Cell[] {
  const leaves: Cell[] = [];
  const pending = [root];
  for (let cell = pending.pop(); cell; cell = pending.pop()) {
    if (cell.fork) pending.push(cell.fork.back, cell.fork.front);
    else leaves.push(cell);
  }
  return leaves;
}

export function leafAt(root: Cell, point: ArrayLike<number>): Cell {
  let cell = root;
  while (cell.fork) cell = heightAt(cell.fork.plane, point) >= 0 ? cell.fork.front : cell.fork.back;
  return cell;
}

/**
 * Calls `visit` with each leaf that holds part of a polygon. Where the polygon lies in a plane of the tree,
 * it goes to the side that `facing` points to, or to both without it.
 */
export function visitLeaves(
  root: Cell,
  whole: Polygon,
  facing: ArrayLike<number> | undefined,
  tolerance: number,
  visit: (leaf: Cell) => void,
): void {
  const pending = [{ cell: root, polygon: whole }];
  for (let job = pending.pop(); job; job = pending.pop()) {
    let { cell, polygon } = job;
    while (cell.fork) {
      const { plane, front, back } = cell.fork;
      let side = sideOf(polygon, plane, tolerance);
      if (side === ACROSS) {
        const [above, below] = split(polygon, plane, tolerance);
        pending.push({ cell: back, polygon: below });
        polygon = above;
      } else if (side === ON) {
        const turn = facing ? dot(facing, plane) : 0;
        if (Math.abs(turn) < 0.5) pending.push({ cell: back, polygon });
        else if (turn < 0) side = BELOW;
      }
      cell = side === BELOW ? back : front;
    }
    visit(cell);
  }
}

/** The sets of cells that are joined by facets which `joins` accepts. */
export function connected(cells: Cell[], joins: (facet: Facet) => boolean): Cell[][] {
  const left = new Set(cells);
  const sets: Cell[][] = [];
  for (const first of cells) {
    if (!left.delete(first)) continue;
    const set = [first];
    for (const cell of set) {
      for (const facet of cell.facets) {
        const other = across(facet, cell);
        if (other && joins(facet) && left.delete(other)) set.push(other);
      }
    }
    sets.push(set);
  }
  return sets;
}
