/**
 * Which cells are space for an eye, and which are void. The front of a face votes for space and its back for
 * void; where a level leaks, the two are parted across the least open area. A face hides nothing from
 * behind, so a facet is closed only where a face is turned to each side that is space.
 */
import { dot } from '../../../geometry/vector.ts';
import type { Vec3 } from '../../../pack/index.ts';
import { areaOf, type Polygon, uncovered } from '../polygon.ts';
import { across, type Cell, connected, type Facet, leafAt, leavesOf, totalVolume, VOID } from './cells.ts';
import type { Frame } from './frame.ts';
import { type Link, leastCut } from './least-cut.ts';

/** Void with less surface than this, in square metres, is the back of a poster or a crate with no lid. */
const POCKET_AREA = 30;
/** Closed space with less volume for its surface than this, in metres, is the inside of a wall or a pillar. */
const ROOMY = 0.16;
/** So is closed space of less than this many cubic metres. */
const CLOSET = 1.5;

/** The parts of a facet that no face hides, from its front and from its back. */
type Views = [front: Polygon[], back: Polygon[]];

const totalArea = (polygons: Polygon[]) => polygons.reduce((sum, polygon) => sum + areaOf(polygon), 0);

function viewsThrough({ polygon, plane, covers }: Facet, frame: Frame): Views {
  const from = (sign: number) => {
    const facing = covers.filter((cover) => cover.doubleSided || sign * dot(cover.plane, plane) > 0);
    return uncovered(
      polygon,
      facing.map((cover) => cover.polygon),
      plane,
      2 * frame.flat,
    );
  };
  const front = from(1);
  return [front, covers.every((cover) => cover.doubleSided) ? front : from(-1)];
}

const atRim = (set: Cell[]) => set.some((cell) => cell.facets.some((facet) => !facet.front));

function setGaps(facet: Facet, gaps: Polygon[]): void {
  facet.gaps = gaps;
  facet.gapArea = totalArea(gaps);
}

/** Makes void of closed spaces that nobody would fit in. */
export function voidCramped(root: Cell, { metre }: Frame, start?: Vec3): void {
  const first = start && leafAt(root, start);
  const space = leavesOf(root).filter((cell) => cell.region !== VOID);
  for (const set of connected(space, (facet) => facet.gapArea > 0)) {
    const surface = set
      .flatMap((cell) => cell.facets)
      .reduce((sum, facet) => sum + facet.area - facet.gapArea, 0);
    const roomy = totalVolume(set) > Math.max(CLOSET * metre ** 3, ROOMY * metre * surface);
    if (!roomy && !atRim(set) && !(first && set.includes(first))) for (const cell of set) cell.region = VOID;
  }
}

/** Sets each leaf's region to 0 or `VOID`, and each facet's gaps. `start` is known to be space. */
export function survey(root: Cell, frame: Frame, start?: Vec3): void {
  const cells = leavesOf(root);
  cells.forEach((cell, index) => {
    cell.region = index;
  });
  const votes = new Float64Array(cells.length);
  const walled = new Float64Array(cells.length);
  const views = new Map<Facet, Views>();
  const links: Link[] = [];
  for (const back of cells) {
    for (const facet of back.facets) {
      const { front } = facet;
      if (facet.back !== back || !front) continue;
      if (facet.covers.length > 0) {
        const seen = viewsThrough(facet, frame);
        views.set(facet, seen);
        const hidden = seen.map((parts) => Math.max(0, facet.area - totalArea(parts)));
        [front, back].forEach(({ region }, side) => {
          votes[region] += hidden[side] - Math.max(0, hidden[1 - side] - hidden[side]);
          walled[region] += Math.max(...hidden);
        });
        setGaps(facet, seen[hidden[0] > hidden[1] ? 0 : 1]);
      }
      if (facet.gapArea > 0) links.push({ from: front.region, to: back.region, capacity: facet.gapArea });
    }
  }

  const isVoid = leastCut(votes, links, frame.flat ** 2);
  const open = (facet: Facet) => facet.gapArea > 0;
  const sum = (set: Cell[], of: (cell: Cell) => number) => set.reduce((total, cell) => total + of(cell), 0);
  const voids = () => cells.filter((cell) => isVoid[cell.region]);

  for (const set of connected(voids(), open)) {
    const opening = sum(set, (cell) =>
      cell.facets.reduce(
        (area, facet) => area + (isVoid[across(facet, cell)?.region ?? cell.region] ? 0 : facet.gapArea),
        0,
      ),
    );
    const surface = sum(set, (cell) => walled[cell.region]);
    const small = surface < POCKET_AREA * frame.metre ** 2 && opening > frame.gap ** 2;
    if (small && !atRim(set)) for (const cell of set) isVoid[cell.region] = 0;
  }

  for (const cell of cells) cell.region = isVoid[cell.region] ? VOID : 0;
  voidCramped(root, frame, start);
  for (const [facet, seen] of views) {
    const [front, back] = [facet.front, facet.back].map((cell, side) =>
      cell?.region === VOID ? [] : seen[side],
    );
    if (front === back || front[0] === facet.polygon) setGaps(facet, front);
    else setGaps(facet, back[0] === facet.polygon ? back : [...front, ...back]);
    facet.gapArea = Math.min(facet.gapArea, facet.area);
  }
}
