/**
 * Which space can be seen into: a flood from the point entities through the cells that no opaque brush fills.
 * Faces that look into no flooded cell are outside the level. Whenever the flood is in doubt, all faces stay.
 */

import type { Polygon } from '../../geometry/polygon.ts';
import { along } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Brush, Face } from './brush.ts';
import { type Cell, cellAt, divideSpace, type Gap, SKIN, someCell } from './cells.ts';
import { describeEntity, describeMapPoint } from './keys.ts';
import { isDrawn } from './paint.ts';
import type { MapEntity } from './parse.ts';

export interface Occupant {
  entity: MapEntity;
  origin: Vec3;
}

export interface Inside {
  /** Whether any of a polygon on this face can be seen or touched from within the level. */
  faces(face: Face, polygon: Polygon): boolean;
  /** False when the level leaks or has no occupants, so that every face counts as inside. */
  sealed: boolean;
}

const EVERYWHERE: Inside = { faces: () => true, sealed: false };

/** An entity on a floor or wall is in the room beside it. */
const NUDGES = [0.5, -0.5].flatMap((z) =>
  [0.5, -0.5].flatMap((y) => [0.5, -0.5].map((x): Vec3 => [x, y, z])),
);

const isOpen = (cell: Cell) => cell.brushes.every(({ matter }) => matter === 'window');

function spread(starts: Iterable<Cell>, passes: (cell: Cell) => boolean): Set<Cell> {
  const reached = new Set(starts);
  for (const cell of reached) {
    for (const gap of cell.gaps) {
      const other = gap.cells[gap.cells[0] === cell ? 1 : 0];
      if (passes(other)) reached.add(other);
    }
  }
  return reached;
}

/** Looks from just above the polygon too, over any cell so thin that it counts as part of the brush below. */
function facesCell(root: Cell, { normal }: Face, polygon: Polygon, wanted: (cell: Cell) => boolean): boolean {
  const lifted = () => polygon.map((corner) => along(corner, normal, SKIN * 4));
  return someCell(root, polygon, normal, wanted) || someCell(root, lifted(), normal, wanted);
}

const leaks = (reached: Set<Cell>) => [...reached].some((cell) => cell.outer);

/**
 * Joins cells through ever smaller gaps until an occupant meets the void. The last gap is the narrowest point
 * of the widest way out, which is where the hole is.
 */
function describeLeak(gaps: Gap[], starts: Map<Cell, Occupant>): string {
  const remedy = 'so outside faces are kept.';
  for (const [cell, { entity, origin }] of starts) {
    if (cell.outer) {
      return `The map leaks: ${describeEntity(entity)} at ${describeMapPoint(origin)} is open to the void, ${remedy} Move it inside, or enclose it with walls or sky.`;
    }
  }
  const groups = new Map<Cell, { cells: Cell[]; outer: boolean; occupant?: Occupant }>();
  const groupOf = (cell: Cell) =>
    groups.get(cell) ?? { cells: [cell], outer: cell.outer, occupant: starts.get(cell) };
  for (const gap of gaps.filter(({ cells }) => cells.every(isOpen)).sort((a, b) => b.area - a.area)) {
    const [small, large] = gap.cells.map(groupOf).sort((a, b) => a.cells.length - b.cells.length);
    if (small === large) continue;
    groups.set(large.cells[0], large);
    for (const cell of small.cells) {
      groups.set(cell, large);
      large.cells.push(cell);
    }
    large.outer ||= small.outer;
    large.occupant ??= small.occupant;
    if (large.outer && large.occupant) {
      return `The map leaks near ${describeMapPoint(gap.centre)}, on the way out from ${describeEntity(large.occupant.entity)}, ${remedy} Close the gap with a wall or sky.`;
    }
  }
  throw new Error('A flood that leaked has no way out.');
}

/** Also turns into a `window` each opaque brush that one can see into through a face that is not drawn. */
export function findInside(brushes: Brush[], occupants: Occupant[], warn: (warning: string) => void): Inside {
  const walls = brushes.filter(({ matter }) => matter === 'opaque' || matter === 'plug');
  if (walls.length === 0) return EVERYWHERE;
  const { root, gaps } = divideSpace(walls);

  const starts = new Map<Cell, Occupant>();
  let sealed = true;
  for (const occupant of occupants) {
    const { entity, origin } = occupant;
    const cell = NUDGES.map((nudge) => cellAt(root, along(origin, nudge, 1))).find(isOpen);
    if (cell && !starts.has(cell)) starts.set(cell, occupant);
    if (!cell && entity.class === 'info_player_start') {
      warn(
        `${describeEntity(entity)} at ${describeMapPoint(origin)} is inside a brush, so outside faces are kept. Move it into the open.`,
      );
      sealed = false;
    }
  }
  let reached = spread(starts.keys(), isOpen);
  if (leaks(reached)) {
    warn(describeLeak(gaps, starts));
    sealed = false;
  }
  sealed &&= starts.size > 0;

  const looksIn = (face: Face, polygon: Polygon) =>
    facesCell(root, face, polygon, (cell) => (sealed ? reached.has(cell) : isOpen(cell)));
  const isSeenInto = (brush: Brush) =>
    brush.matter === 'opaque' &&
    brush.faces.some((face) => !isDrawn(face.paint) && looksIn(face, face.polygon));
  for (let opened = walls.filter(isSeenInto); opened.length > 0; opened = walls.filter(isSeenInto)) {
    for (const brush of opened) brush.matter = 'window';
    if (sealed) reached = spread(reached, isOpen);
    // The void shows through a wall of skip. That is no leak, but the level's outside may now be in view.
    sealed &&= !leaks(reached);
  }
  if (!sealed) return EVERYWHERE;

  // The jambs of a socket come into view when its wall is taken away.
  const isPlug = (cell: Cell) =>
    cell.brushes.length > 0 && cell.brushes.every(({ matter }) => matter !== 'opaque');
  const unplugged = spread(reached, isPlug);
  return {
    sealed,
    faces: (face, polygon) =>
      facesCell(root, face, polygon, (cell) =>
        (face.brush.matter === 'plug' ? reached : unplugged).has(cell),
      ),
  };
}
