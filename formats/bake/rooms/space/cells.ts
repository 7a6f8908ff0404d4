/**
 * Space as convex cells that tile a box: the leaves of a BSP tree. Neighbors share facets, and a split keeps
 * those up to date on both sides.
 */
import { boxPlanes, flipped, heightOver, type Plane } from '../../../geometry/plane.ts';
import {
  ACROSS,
  areaOf,
  BACK,
  FRONT,
  facesOfSolid,
  ON,
  type Polygon,
  partOn,
  sideOf,
  split,
  squareOn,
} from '../../../geometry/polygon.ts';
import type { Tile } from '../../../geometry/tiles.ts';
import { distance, dot, type Triple } from '../../../geometry/vector.ts';
import type { Box } from '../../../pack/index.ts';
import type { Frame } from './frame.ts';

export interface Facet {
  /** Anticlockwise from the front. */
  polygon: Polygon;
  plane: Plane;
  area: number;
  /** Absent on the outer side of the box. */
  front: Cell | undefined;
  back: Cell;
  /** The sides from which a face hides it, `FRONT` and `BACK`; and those that a face is turned to, times `FACED`. */
  hidden: number;
  /** Whether a line of sight can pass. */
  open: boolean;
  /** The door or marked portal that stands in it, or −1. */
  divider: number;
}

export interface Cell {
  facets: Facet[];
  parent: Cell | undefined;
  /** Set once it is split. */
  fork: Fork | undefined;
  /** Which region it belongs to, or `VOID`. Each stage numbers them afresh. */
  region: number;
  /** Scratch for `connected`. */
  visit: number;
}

export interface Fork {
  plane: Plane;
  front: Cell;
  back: Cell;
}

/** The region of cells where no eye belongs: inside walls, and behind them. */
export const VOID = -1;

/** A double-sided face hides both sides, and is still turned to one. */
export const FACED = 4;

/** The least upward part of a floor's normal. */
export const WALKABLE = 0.7;

/** Metres; only there to keep rounding from making splinters. */
export const TINY = 1e-7;

export const neighbor = (facet: Facet, cell: Cell): Cell | undefined =>
  facet.back === cell ? facet.front : facet.back;

/** 1 where the facet's normal points out of the cell, and −1 where it points in. */
export const outward = (facet: Facet, cell: Cell): number => (facet.back === cell ? 1 : -1);

/** Whether a body in the cell could stand on the facet. */
export const isFloor = (facet: Facet, cell: Cell): boolean =>
  !facet.open && facet.hidden !== ON && -outward(facet, cell) * facet.plane.normal[1] > WALKABLE;

/** The side of a facet that a cell is on. */
export const sideAt = (facet: Facet, cell: Cell): number => (facet.back === cell ? BACK : FRONT);

/** Whether the front of a face in the facet is turned to the cell. */
export const isFaced = (facet: Facet, cell: Cell): boolean =>
  (facet.hidden & (sideAt(facet, cell) * FACED)) !== 0;

export const isOpen = (facet: Facet): boolean => facet.open;

export const touchesRim = (cells: Cell[]): boolean =>
  cells.some((cell) => cell.facets.some((facet) => !facet.front));

const createCell = (parent?: Cell): Cell => ({
  facets: [],
  parent,
  fork: undefined,
  region: parent?.region ?? 0,
  visit: 0,
});

function createFacet(polygon: Polygon, plane: Plane, back: Cell, front?: Cell, hidden = ON): Facet {
  const open = hidden === ON && front !== undefined;
  return { polygon, plane, area: areaOf(polygon), front, back, hidden, open, divider: -1 };
}

/** The root of the tree. It keeps its facets' planes in `sides`, to bound every later cut. */
export interface Space {
  root: Cell;
  sides: Plane[];
  bounds: Box;
  /** As in `Frame`. */
  flat: number;
}

export function createSpace({ bounds, flat }: Frame): Space {
  const root = createCell();
  const sides = boxPlanes(bounds);
  const faces = facesOfSolid(sides, bounds.min, 2 * distance(bounds.min, bounds.max));
  root.facets = faces.map((face, index) => createFacet(face, sides[index], root));
  return { root, sides, bounds, flat };
}

export function volumeOf(cell: Cell): number {
  const apex = cell.facets[0]?.polygon[0];
  let volume = 0;
  for (const { area, plane } of cell.facets) volume += (area * Math.abs(heightOver(plane, apex))) / 3;
  return volume;
}

export const totalVolume = (cells: Cell[]): number => cells.reduce((sum, cell) => sum + volumeOf(cell), 0);

/** Which sides of a plane a cell reaches. */
export function cellSide(cell: Cell, plane: Plane, tolerance: number): number {
  let side = ON;
  for (const facet of cell.facets) {
    side |= sideOf(facet.polygon, plane, tolerance);
    if (side === ACROSS) break;
  }
  return side;
}

/** The part of a plane that is in a cell. The nearest cuts go first, since they trim the most. */
function sectionOf({ sides, bounds }: Space, cell: Cell, plane: Plane): Polygon | undefined {
  let section = squareOn(plane, bounds.min, 2 * distance(bounds.min, bounds.max));
  const keep = (kept: number, by: Plane): boolean => {
    const side = sideOf(section, by, TINY);
    if (side === ACROSS) section = partOn(kept, section, by, TINY);
    return side !== (kept ^ ACROSS);
  };
  for (let child = cell; child.parent?.fork; child = child.parent) {
    const { fork } = child.parent;
    if (!keep(fork.front === child ? FRONT : BACK, fork.plane)) return undefined;
  }
  return sides.every((side) => keep(BACK, side)) ? section : undefined;
}

/** Splits a leaf that reaches both sides of the plane. `tile` says where walls hide the cut. */
export function splitCell(space: Space, cell: Cell, plane: Plane, tile?: (section: Polygon) => Tile[]): Fork {
  const section = sectionOf(space, cell, plane);
  const front = createCell(cell);
  const back = createCell(cell);
  const give = (facet: Facet, child: Cell) => {
    if (facet.back === cell) facet.back = child;
    else facet.front = child;
    child.facets.push(facet);
  };
  for (const facet of cell.facets) {
    // A facet that barely pokes through stays whole, which saves a splinter at every edge of every wall.
    const side = sideOf(facet.polygon, plane, space.flat) || sideOf(facet.polygon, plane, TINY);
    if (side === ACROSS) {
      const parts = split(facet.polygon, plane, TINY);
      const other = createFacet(parts[1], facet.plane, facet.back, facet.front, facet.hidden);
      other.open = facet.open;
      other.divider = facet.divider;
      facet.polygon = parts[0];
      facet.area = Math.max(0, facet.area - other.area);
      neighbor(facet, cell)?.facets.push(other);
      give(other, back);
    }
    give(facet, side === BACK ? back : front);
  }
  for (const { polygon, mask } of section ? (tile?.(section) ?? [{ polygon: section, mask: ON }]) : []) {
    const facet = createFacet(polygon, plane, back, front, mask);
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

/** The leaves where an eye may be. */
export const openCells = ({ root }: Space): Cell[] => leavesOf(root).filter((cell) => cell.region !== VOID);

export function leafAt(root: Cell, point: Triple): Cell {
  let cell = root;
  while (cell.fork) cell = heightOver(cell.fork.plane, point) >= 0 ? cell.fork.front : cell.fork.back;
  return cell;
}

/** A cell, or a copy of the tree that has only what is needed to find regions. */
export interface Branch<Self> {
  fork?: { plane: Plane; front: Self; back: Self };
}

/**
 * Calls `visit` with each leaf that holds part of a polygon. Where the polygon lies in a plane of the tree,
 * it goes to the side that `facing` points to, or to both without it.
 */
export function visitLeaves<Node extends Branch<Node>>(
  root: Node,
  whole: Polygon,
  facing: Triple | undefined,
  tolerance: number,
  visit: (leaf: Node) => void,
): void {
  const pending = [{ node: root, polygon: whole }];
  for (let job = pending.pop(); job; job = pending.pop()) {
    let { node, polygon } = job;
    while (node.fork) {
      const { plane, front, back } = node.fork;
      let side = sideOf(polygon, plane, tolerance);
      if (side === ACROSS) {
        const parts = split(polygon, plane, tolerance);
        pending.push({ node: back, polygon: parts[1] });
        polygon = parts[0];
      } else if (side === ON) {
        const turn = facing ? dot(facing, plane.normal) : 0;
        if (Math.abs(turn) < 0.5) pending.push({ node: back, polygon });
        else if (turn < 0) side = BACK;
      }
      node = side === BACK ? back : front;
    }
    visit(node);
  }
}

/** Splits the open cells that a flat polygon passes through, along its plane. Returns the cells that touch it. */
export function splitAlong(space: Space, polygon: Polygon, plane: Plane, tolerance: number): Cell[] {
  const touched: Cell[] = [];
  visitLeaves(space.root, polygon, undefined, tolerance, (leaf) => touched.push(leaf));
  return touched.flatMap((leaf) => {
    if (leaf.region === VOID) return [];
    if (cellSide(leaf, plane, tolerance) !== ACROSS) return leaf;
    const { front, back } = splitCell(space, leaf, plane);
    return [front, back];
  });
}

/** The planes that bound a cell, facing out. */
export const sidesOf = (cell: Cell): Plane[] => [
  ...new Map(cell.facets.map(({ plane, back }) => [plane, back === cell ? plane : flipped(plane)])).values(),
];

const [UNMARKED, WAITING] = [0, 1];

/** The connected components of some cells, through the facets that `joins` accepts. */
export function connected(cells: Cell[], joins: (facet: Facet) => boolean): Cell[][] {
  for (const cell of cells) cell.visit = WAITING;
  const sets: Cell[][] = [];
  for (const first of cells) {
    if (first.visit !== WAITING) continue;
    first.visit = UNMARKED;
    const set = [first];
    for (const cell of set) {
      for (const facet of cell.facets) {
        const other = neighbor(facet, cell);
        if (other?.visit !== WAITING || !joins(facet)) continue;
        other.visit = UNMARKED;
        set.push(other);
      }
    }
    sets.push(set);
  }
  return sets;
}

export function numberRegions(regions: Cell[][], first = 0): void {
  regions.forEach((cells, index) => {
    for (const cell of cells) cell.region = first + index;
  });
}
