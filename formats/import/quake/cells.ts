/**
 * Cuts space along the faces of brushes (a BSP tree) until no face crosses any cell. Each cell is then convex,
 * and wholly inside or outside each brush. Gaps are the polygons where two cells meet.
 */

import { boxOf } from '../../geometry/box.ts';
import { axisPlane, flipped, heightOver, type Plane } from '../../geometry/plane.ts';
import {
  ACROSS,
  areaOf,
  BACK,
  clipBehind,
  FRONT,
  ON,
  type Polygon,
  sideOf,
  split,
  squareOn,
} from '../../geometry/polygon.ts';
import { along, dot, lengthOf, meanOf, minus, scaled } from '../../geometry/vector.ts';
import type { Box, Vec3 } from '../../pack/index.ts';
import { type Brush, boundsOfBrushes, type Face, indexBrushes } from './brush.ts';
import { ON_PLANE } from './keys.ts';

/** A node of the tree: cut in two, or else a cell. */
export interface Cell {
  cut?: { plane: Plane; front: Cell; back: Cell };
  gaps: Gap[];
  /** The brushes that fill it. */
  brushes: Brush[];
  /** Whether it reaches the void around the map. */
  outer: boolean;
}

export interface Gap {
  cells: [Cell, Cell];
  centre: Vec3;
  area: number;
}

interface Fragment {
  face: Face;
  polygon: Polygon;
}

/** A cell counts as filled when it stands no further than this out of a brush, which closes hairline cracks. */
export const SKIN = ON_PLANE * 3;
/** Units of void kept around the brushes. */
const MARGIN = 64;
/** Above this many faces a cell is simply halved, which keeps the tree shallow and the choice of planes cheap. */
const CROWDED = 96;
const TRIED_PLANES = 8;

/** Calls `visit` with each cell that a polygon faces into, and its part there, until that returns true. */
export function someCell(
  root: Cell,
  whole: Polygon,
  facing: Vec3,
  visit: (cell: Cell, part: Polygon) => boolean,
): boolean {
  const pending: [Cell, Polygon][] = [[root, whole]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    let [cell, polygon] = next;
    while (cell.cut) {
      const { plane, front, back } = cell.cut;
      const side = sideOf(polygon, plane, ON_PLANE);
      if (side === ACROSS) {
        const parts = split(polygon, plane, ON_PLANE);
        pending.push([back, parts[1]]);
        polygon = parts[0];
      }
      cell = side === BACK || (side === ON && dot(plane.normal, facing) < 0) ? back : front;
    }
    if (visit(cell, polygon)) return true;
  }
  return false;
}

export function cellAt(root: Cell, point: Vec3): Cell {
  let cell = root;
  while (cell.cut) cell = heightOver(cell.cut.plane, point) >= 0 ? cell.cut.front : cell.cut.back;
  return cell;
}

/** Judged by an even sample of the faces. */
function halvingPlane(all: Fragment[]): Plane | undefined {
  const fragments = Array.from({ length: CROWDED }, (_, at) => all[Math.floor((at * all.length) / CROWDED)]);
  const corners = fragments.map(({ polygon }) => polygon[0]);
  const { min, max } = boxOf(corners);
  const size = minus(max, min);
  const axis = size.indexOf(Math.max(...size));
  const median = Float64Array.from(corners, (corner) => corner[axis]).sort()[corners.length >> 1];
  const plane = axisPlane(axis, Math.round(median));
  const counts = [0, 0, 0, 0];
  for (const { polygon } of fragments) counts[sideOf(polygon, plane, ON_PLANE)]++;
  return Math.min(counts[FRONT], counts[BACK]) > fragments.length / 8 ? plane : undefined;
}

/** The face that splits few others and uses up many. */
function facePlane(fragments: Fragment[]): Plane {
  let best = fragments[0].face;
  let leastCost = Infinity;
  for (let index = 0; index < fragments.length; index += Math.ceil(fragments.length / TRIED_PLANES)) {
    const { face } = fragments[index];
    const counts = [0, 0, 0, 0];
    for (const { polygon } of fragments) counts[sideOf(polygon, face, ON_PLANE)]++;
    const cost = counts[ACROSS] * 4 - counts[ON] * 2 + Math.abs(counts[FRONT] - counts[BACK]) / 4;
    if (cost < leastCost) [best, leastCost] = [face, cost];
  }
  return best;
}

const newCell = (): Cell => ({ gaps: [], brushes: [], outer: false });

/** Cuts the box into cells, and gives each cut with the polygon that it makes. */
function cutUp(root: Cell, box: Box, faces: Face[]): [Cell, Polygon][] {
  const middle = meanOf([box.min, box.max]);
  const reach = lengthOf(minus(box.max, box.min));
  const sections: [Cell, Polygon][] = [];
  const walls = [0, 1, 2].flatMap((axis) => [
    axisPlane(axis, box.max[axis]),
    flipped(axisPlane(axis, box.min[axis])),
  ]);
  const pending = [{ cell: root, walls, fragments: faces.map((face) => ({ face, polygon: face.polygon })) }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { cell, walls, fragments } = next;
    if (fragments.length === 0) continue;
    const plane = (fragments.length > CROWDED && halvingPlane(fragments)) || facePlane(fragments);
    const front: Fragment[] = [];
    const back: Fragment[] = [];
    for (const fragment of fragments) {
      const side = fragment.face === plane ? ON : sideOf(fragment.polygon, plane, ON_PLANE);
      if (side === FRONT) front.push(fragment);
      else if (side === BACK) back.push(fragment);
      else if (side === ACROSS) {
        const parts = split(fragment.polygon, plane, ON_PLANE);
        front.push({ face: fragment.face, polygon: parts[0] });
        back.push({ face: fragment.face, polygon: parts[1] });
      }
    }
    cell.cut = { plane, front: newCell(), back: newCell() };
    const section = clipBehind(squareOn(plane, middle, reach), walls, ON_PLANE);
    if (section) sections.push([cell, section]);
    pending.push({ cell: cell.cut.front, walls: [flipped(plane), ...walls], fragments: front });
    pending.push({ cell: cell.cut.back, walls: [plane, ...walls], fragments: back });
  }
  return sections;
}

/** `brushes` is not empty. */
export function divideSpace(brushes: Brush[]): { root: Cell; gaps: Gap[] } {
  const inner = boundsOfBrushes(brushes);
  const box = { min: along(inner.min, [1, 1, 1], -MARGIN), max: along(inner.max, [1, 1, 1], MARGIN) };
  const isOuter = (corner: Vec3) =>
    corner.some((value, axis) => value < inner.min[axis] - 1 || value > inner.max[axis] + 1);
  const root = newCell();
  const gaps: Gap[] = [];
  const cells = new Set<Cell>();
  for (const [{ cut }, section] of cutUp(
    root,
    box,
    brushes.flatMap((brush) => brush.faces),
  )) {
    if (!cut) continue;
    const backward = scaled(cut.plane.normal, -1);
    someCell(cut.front, section, cut.plane.normal, (front, part) =>
      someCell(cut.back, part, backward, (back, polygon) => {
        const gap: Gap = { cells: [front, back], centre: meanOf(polygon), area: areaOf(polygon) };
        const outer = polygon.some(isOuter);
        gaps.push(gap);
        for (const cell of gap.cells) {
          cells.add(cell);
          cell.gaps.push(gap);
          cell.outer ||= outer;
        }
        return false;
      }),
    );
  }
  const near = indexBrushes(brushes);
  for (const cell of cells) {
    if (cell.outer) continue;
    const points = cell.gaps.map((gap) => gap.centre);
    const holds = (brush: Brush) => brush.faces.every((face) => !(sideOf(points, face, SKIN) & FRONT));
    const centre = meanOf(points);
    cell.brushes = near({
      min: along(centre, [1, 1, 1], -SKIN),
      max: along(centre, [1, 1, 1], SKIN),
    }).filter(holds);
  }
  return { root, gaps };
}
