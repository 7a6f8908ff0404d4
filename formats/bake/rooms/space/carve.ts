/**
 * Cuts the level's box along its opaque faces until none passes through a cell. Every such face then lies on
 * facets, so a line of sight is a walk from cell to cell through the facets that no face hides.
 */
import { axisPlane, heightOver, type Plane } from '../../../geometry/plane.ts';
import {
  ACROSS,
  areaOf,
  BACK,
  FRONT,
  ON,
  type Polygon,
  sideOf,
  spanOf,
  split,
} from '../../../geometry/polygon.ts';
import { tilesOf } from '../../../geometry/tiles.ts';
import { dot, meanOf } from '../../../geometry/vector.ts';
import type { Face } from '../input.ts';
import { type Cell, cellSide, createSpace, FACED, leavesOf, type Space, splitCell } from './cells.ts';
import type { Frame } from './frame.ts';
import { type Wall, wallsOf } from './walls.ts';

const MOST_CELLS = 400_000;

/** With more walls than this, a cell is halved, unless one plane holds a good share of them. */
const CROWD = 200;
/** A plane is chosen from this many of a cell's walls, and judged by this many. */
const CANDIDATES = 6;
const SAMPLE = 48;

const MOST_TOPS = 3;

function evenSample<T>(items: T[], most: number): T[] {
  if (items.length <= most) return items;
  const sample: T[] = [];
  for (let i = 0; i < most; i++) sample.push(items[Math.floor((i * items.length) / most)]);
  return sample;
}

/** Across the longest axis near the middle of the walls, and along one of them if it runs that way. */
function halvingPlane(sample: Wall[], { axes }: Frame): Plane {
  const centers = sample.map((wall) => meanOf(wall.polygon));
  const rows = axes.map((axis) => Float64Array.from(centers, (center) => dot(axis, center)).sort());
  const lengths = rows.map((row) => row[row.length - 1] - row[0]);
  const longest = lengths.indexOf(Math.max(...lengths));
  const plane: Plane = { normal: axes[longest], distance: rows[longest][sample.length >> 1] };
  let best = plane;
  let nearest = lengths[longest] / 4;
  sample.forEach((wall, index) => {
    const distance = Math.abs(heightOver(plane, centers[index]));
    if (distance < nearest && Math.abs(dot(wall.plane.normal, plane.normal)) > 0.9999)
      [best, nearest] = [wall.plane, distance];
  });
  return best;
}

/** The plane that uses up the most wall for each wall that it cuts. */
function choosePlane(walls: Wall[], frame: Frame, mayHalve: boolean): Plane {
  const sample = evenSample(walls, SAMPLE);
  const largest = sample.reduce((most, wall) => (wall.area > most.area ? wall : most));
  let best = largest.plane;
  let bestScore = -1;
  let bestHeld = 0;
  for (const { plane } of walls.length > 1 ? [largest, ...evenSample(sample, CANDIDATES)] : []) {
    let area = 0;
    let held = 0;
    let cut = 0;
    for (const wall of sample) {
      const side = sideOf(wall.polygon, plane, frame.flat);
      if (side === ACROSS) cut++;
      if (side !== ON) continue;
      area += wall.area;
      held++;
    }
    if (area / (1 + cut) <= bestScore) continue;
    best = plane;
    bestScore = area / (1 + cut);
    bestHeld = held;
  }
  return mayHalve && walls.length > CROWD && bestHeld < SAMPLE / 6 ? halvingPlane(sample, frame) : best;
}

/**
 * With no roof, the hollow of a wall and the air above it would be one cell, and so both void. An eye may be in
 * that air, so a cell that reaches the sky is split at the heights where its walls end.
 */
function splitAtWallTops(space: Space, leaf: Cell, { seam, gap }: Frame): void {
  if (!leaf.facets.some(({ front, plane }) => !front && plane.normal[1] > 0.5)) return;
  const tops = new Map<Plane, number>();
  for (const { plane, hidden, polygon } of leaf.facets) {
    if (hidden !== ON && Math.abs(plane.normal[1]) < 0.5)
      tops.set(plane, Math.max(tops.get(plane) ?? -Infinity, spanOf(polygon, [0, 1, 0])[1]));
  }
  let [cell, last, left] = [leaf, Infinity, MOST_TOPS];
  for (const top of [...tops.values()].sort((a, b) => b - a)) {
    const plane = axisPlane(1, top);
    if (left === 0 || top > last - gap || cellSide(cell, plane, 2 * seam) !== ACROSS) continue;
    [cell, last, left] = [splitCell(space, cell, plane).back, top, left - 1];
  }
}

/** What a wall in a plane makes of a facet's `hidden`. */
function sidesHidden(wall: Wall, plane: Plane): number {
  const faced = dot(wall.plane.normal, plane.normal) > 0 ? FRONT : BACK;
  return (wall.doubleSided ? FRONT | BACK : faced) | (faced * FACED);
}

const partOf = ({ plane, doubleSided }: Wall, polygon: Polygon): Wall => ({
  polygon,
  plane,
  area: areaOf(polygon),
  doubleSided,
});

export function carve(faces: Face[], frame: Frame): Space {
  const space = createSpace(frame);
  const pending = [{ cell: space.root, walls: wallsOf(faces, frame), mayHalve: true }];
  let cells = 1;
  for (let job = pending.pop(); job && cells < MOST_CELLS; job = pending.pop()) {
    const { cell, walls, mayHalve } = job;
    if (walls.length === 0) continue;
    const plane = choosePlane(walls, frame, mayHalve);
    const inPlane: Wall[] = [];
    const inFront: Wall[] = [];
    const behind: Wall[] = [];
    for (const wall of walls) {
      const side = wall.plane === plane ? ON : sideOf(wall.polygon, plane, frame.flat);
      if (side === ON) inPlane.push(wall);
      else if (side === FRONT) inFront.push(wall);
      else if (side === BACK) behind.push(wall);
      else {
        const parts = split(wall.polygon, plane, frame.flat / 100);
        inFront.push(partOf(wall, parts[0]));
        behind.push(partOf(wall, parts[1]));
      }
    }
    // Halving must make headway, which it cannot where many long faces meet at a point.
    const next = (child: Cell, rest: Wall[]) =>
      pending.push({
        cell: child,
        walls: rest,
        mayHalve: rest.length < 0.9 * walls.length || inPlane.length > 0,
      });
    const reach = cellSide(cell, plane, frame.flat / 100);
    if (reach === ACROSS) {
      const covers = inPlane.map((wall) => ({ polygon: wall.polygon, mask: sidesHidden(wall, plane) }));
      const tile = (section: Polygon) => tilesOf(section, covers, plane.normal, frame.seam);
      const { front, back } = splitCell(space, cell, plane, tile);
      cells++;
      next(front, inFront);
      next(back, behind);
    } else next(cell, reach === FRONT ? inFront : behind);
  }
  for (const leaf of leavesOf(space.root)) splitAtWallTops(space, leaf, frame);
  return space;
}
