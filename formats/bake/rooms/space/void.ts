/**
 * Which cells are open space, and which are void. The front of a face votes for open space and its back for
 * void; where a level leaks, the two are parted across the least open area. A face hides nothing from behind,
 * so a facet is closed only where a face is turned to each side that is open space.
 */
import { BACK, FRONT, ON } from '../../../geometry/polygon.ts';
import type { Vec3 } from '../../../pack/index.ts';
import {
  type Cell,
  connected,
  type Facet,
  isOpen,
  leafAt,
  leavesOf,
  neighbor,
  openCells,
  type Space,
  sideAt,
  totalVolume,
  touchesRim,
  VOID,
} from './cells.ts';
import type { Frame } from './frame.ts';
import { type Link, minCut } from './min-cut.ts';

/** Void with less surface than this, in square metres, is the back of a poster or a crate with no lid. */
const POCKET_AREA = 30;
/** It must be open by this share of that. A hollow wall with a chink in it is better left void. */
const POCKET_MOUTH = 0.05;
/** Closed space with less volume for its surface than this, in metres, is the inside of a wall or a pillar. */
const ROOMY = 0.16;
/** So is closed space of less than this many cubic metres. */
const CLOSET = 1.5;

/** The area of those of some cells' facets that pass a test. */
export function areaWhere(cells: Cell[], test: (facet: Facet, cell: Cell) => boolean): number {
  let area = 0;
  for (const cell of cells) for (const facet of cell.facets) if (test(facet, cell)) area += facet.area;
  return area;
}

const isWall = (facet: Facet): boolean => facet.hidden !== ON;

/** Makes void of closed spaces that nobody would fit in. */
export function voidCramped(space: Space, { metre }: Frame, start?: Vec3): void {
  const first = start && leafAt(space.root, start);
  for (const set of connected(openCells(space), isOpen)) {
    const roomy = totalVolume(set) > metre * Math.max(CLOSET * metre ** 2, ROOMY * areaWhere(set, isWall));
    if (!roomy && !touchesRim(set) && !(first && set.includes(first)))
      for (const cell of set) cell.region = VOID;
  }
}

function vote(cells: Cell[], frame: Frame): Uint8Array {
  cells.forEach((cell, index) => {
    cell.region = index;
  });
  const votes = new Float64Array(cells.length);
  const links: Link[] = [];
  for (const cell of cells) {
    for (const { front, back, hidden, area } of cell.facets) {
      if (back !== cell || !front) continue;
      if (hidden === ON) links.push({ from: front.region, to: back.region, capacity: area });
      else {
        votes[front.region] += hidden & FRONT ? area : -area;
        votes[back.region] += hidden & BACK ? area : -area;
      }
    }
  }
  return minCut(votes, links, frame.seam ** 2 / 4);
}

/** Sets each leaf's region to 0 or `VOID`, and says which facets are open. `start` is known to be open space. */
export function findVoid(space: Space, frame: Frame, start?: Vec3): void {
  const cells = leavesOf(space.root);
  const isVoid = vote(cells, frame);
  for (const cell of cells) cell.region = isVoid[cell.region] ? VOID : 0;

  const voids = cells.filter((cell) => cell.region === VOID);
  for (const set of connected(voids, isOpen)) {
    const mouth = areaWhere(set, (facet, cell) => facet.open && neighbor(facet, cell)?.region !== VOID);
    const walls = areaWhere(set, isWall);
    const isPocket = mouth > POCKET_MOUTH * walls && walls < POCKET_AREA * frame.metre ** 2;
    if (isPocket && !touchesRim(set)) for (const cell of set) cell.region = 0;
  }
  voidCramped(space, frame, start);

  for (const cell of cells) {
    if (cell.region === VOID) continue;
    for (const facet of cell.facets)
      if (facet.front && !(facet.hidden & sideAt(facet, cell))) facet.open = true;
  }
}
