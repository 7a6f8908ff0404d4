/**
 * Cuts the level's box along its opaque faces until none passes through a cell. Every such face then lies on
 * facets, so a line of sight is a walk from cell to cell through the parts of facets that no face covers.
 */
import { dot } from '../../../geometry/vector.ts';
import type { Vec3 } from '../../../pack/index.ts';
import {
  ABOVE,
  ACROSS,
  areaOf,
  BELOW,
  centreOf,
  heightAt,
  ON,
  type Plane,
  planeOf,
  sideOf,
  spanOf,
  split,
} from '../polygon.ts';
import type { Face } from '../triangles.ts';
import { boxCell, type Cell, cellSide, leavesOf, splitCell, type Wall } from './cells.ts';
import type { Frame } from './frame.ts';

/** Past this many planes only those with some area are kept, and past the second none. The rest hide nothing. */
const FREE_PLANES = 8000;
const MOST_PLANES = 50_000;
/** Square metres. */
const USEFUL_AREA = 0.01;
const MOST_CELLS = 400_000;

/** With more walls than this, a cell is halved, unless one plane holds a good share of them. */
const CROWD = 48;
const CANDIDATES = 6;

const UP: Vec3 = [0, 1, 0];
const MOST_TOPS = 3;

/** The opaque faces, less the finest detail of a level that has too much. Leaving a face out only culls less. */
function wallsOf(faces: Face[], { metre }: Frame): Wall[] {
  const groups = new Map<number, { area: number; walls: Wall[] }>();
  for (const { polygon, doubleSided, opaque } of faces) {
    if (!opaque) continue;
    const plane = planeOf(polygon);
    const key = plane.reduce(
      (sum, value, k) =>
        sum * 509 + Math.round(k < 3 ? value * 250 : (value * 20) / metre) * (k < 3 ? 1 : 509 ** 3),
      0,
    );
    const group = groups.get(key) ?? { area: 0, walls: [] };
    groups.set(key, group);
    group.area += areaOf(polygon);
    group.walls.push({ polygon, plane, doubleSided });
  }
  return [...groups.values()]
    .sort((a, b) => b.area - a.area)
    .filter(({ area }, rank) => rank < FREE_PLANES || (rank < MOST_PLANES && area > USEFUL_AREA * metre ** 2))
    .flatMap((group) => group.walls);
}

const spread = <T>(items: T[], most: number): T[] =>
  items.length <= most
    ? items
    : Array.from({ length: most }, (_, i) => items[Math.floor((i * items.length) / most)]);

/** Across the longest axis near the middle of the walls, and along one of them if it runs that way. */
function halvingPlane(sample: Wall[], { axes }: Frame): Plane {
  const centres = sample.map((wall) => centreOf(wall.polygon));
  const rows = axes.map((axis) => centres.map((centre) => dot(axis, centre)).sort((a, b) => a - b));
  const lengths = rows.map((row) => row[row.length - 1] - row[0]);
  const longest = lengths.indexOf(Math.max(...lengths));
  const plane: Plane = [...axes[longest], rows[longest][sample.length >> 1]];
  let best = plane;
  let nearest = lengths[longest] / 4;
  sample.forEach((wall, index) => {
    const distance = Math.abs(heightAt(plane, centres[index]));
    if (distance < nearest && Math.abs(dot(wall.plane, plane)) > 0.9999)
      [best, nearest] = [wall.plane, distance];
  });
  return best;
}

function choosePlane(walls: Wall[], frame: Frame, mayHalve: boolean): Plane {
  const sample = spread(walls, CROWD);
  const areas = sample.map((wall) => areaOf(wall.polygon));
  let best = { plane: walls[0].plane, score: -1, held: 0 };
  for (const { plane } of [sample[areas.indexOf(Math.max(...areas))], ...spread(sample, CANDIDATES)]) {
    let area = 0;
    let held = 0;
    let cut = 0;
    for (let i = 0; i < sample.length; i++) {
      const side = sideOf(sample[i].polygon, plane, frame.flat);
      if (side === ACROSS) cut++;
      if (side !== ON) continue;
      area += areas[i];
      held++;
    }
    if (area / (1 + cut) > best.score) best = { plane, score: area / (1 + cut), held };
  }
  return mayHalve && walls.length > CROWD && best.held < CROWD / 6 ? halvingPlane(sample, frame) : best.plane;
}

/**
 * With no roof, the hollow of a wall and the air above it would be one cell, and so both void. An eye may be in
 * that air, so a cell that reaches the sky is split at the heights where its walls end.
 */
function splitAtWallTops(leaf: Cell, { flat, gap }: Frame): void {
  if (!leaf.facets.some(({ front, plane }) => !front && plane[1] > 0.5)) return;
  const tops = leaf.facets
    .filter(({ plane }) => Math.abs(plane[1]) < 0.5)
    .map(({ covers }) =>
      covers.reduce((top, { polygon }) => Math.max(top, spanOf(polygon, UP)[1]), -Infinity),
    )
    .sort((a, b) => b - a);
  let [cell, last, left] = [leaf, Infinity, MOST_TOPS];
  for (const top of tops) {
    const plane: Plane = [...UP, top];
    if (left === 0 || top > last - gap || cellSide(cell, plane, flat) !== ACROSS) continue;
    [cell, last, left] = [splitCell(cell, plane).back, top, left - 1];
  }
}

export function carve(faces: Face[], frame: Frame): Cell {
  const root = boxCell(frame.bounds);
  const pending = [{ cell: root, walls: wallsOf(faces, frame), mayHalve: true }];
  let cells = 1;
  for (let job = pending.pop(); job && cells < MOST_CELLS; job = pending.pop()) {
    const { cell, walls, mayHalve } = job;
    if (walls.length === 0) continue;
    const plane = choosePlane(walls, frame, mayHalve);
    const covers: Wall[] = [];
    const above: Wall[] = [];
    const below: Wall[] = [];
    for (const wall of walls) {
      const side = sideOf(wall.polygon, plane, frame.flat);
      if (side === ON || wall.plane === plane) covers.push(wall);
      else if (side === ABOVE) above.push(wall);
      else if (side === BELOW) below.push(wall);
      else {
        const parts = split(wall.polygon, plane, frame.flat / 100);
        above.push({ ...wall, polygon: parts[0] });
        below.push({ ...wall, polygon: parts[1] });
      }
    }
    const reach = cellSide(cell, plane, frame.flat / 100);
    // Halving must make headway, which it cannot where many long faces meet at a point.
    const next = (heir: Cell, rest: Wall[]) =>
      pending.push({
        cell: heir,
        walls: rest,
        mayHalve: rest.length < 0.9 * walls.length || covers.length > 0,
      });
    if (reach === ACROSS) {
      const { front, back } = splitCell(cell, plane, covers);
      cells++;
      next(front, above);
      next(back, below);
    } else next(cell, reach === ABOVE ? above : below);
  }
  for (const leaf of leavesOf(root)) splitAtWallTops(leaf, frame);
  return root;
}
