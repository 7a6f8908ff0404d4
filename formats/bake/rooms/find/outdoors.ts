/**
 * Tells indoors from outdoors. Walls pull the space beside them indoors, the rim of the level's box pulls
 * outdoors, and the least cut between the two runs through the holes in the shell.
 */
import { along, dot } from '../../../geometry/vector.ts';
import type { Vec3 } from '../../../pack/index.ts';
import { centreOf, thinnessOf } from '../polygon.ts';
import { describePoint } from '../triangles.ts';
import {
  across,
  type Cell,
  connected,
  type Facet,
  isFloor,
  leafAt,
  leavesOf,
  outward,
  totalVolume,
  VOID,
} from './cells.ts';
import type { Frame } from './frame.ts';
import { type Link, leastCut } from './least-cut.ts';

export interface Outdoors {
  cells: Set<Cell>;
  /** Whether there is any indoors to speak of. */
  sheltered: boolean;
  /** Whether it is only the air round a building: it has no ground, and the player does not start there. */
  deserted: boolean;
  warning?: string;
}

/** Space is indoors when its walls have this many times the area of its way out. */
const ENCLOSED = 3;
/** The same, behind double-sided faces, and for space apart from where the player starts. */
const NOOK = 30;
/** Cubic metres. */
const LEAST_SHELTER = 8;
/** Ground counts when it has this share of the area of the floors indoors. */
const GROUND_SHARE = 0.03;

const isPassage = ({ gaps }: Facet, frame: Frame) => gaps.some((gap) => thinnessOf(gap) > frame.gap / 2);

function cutAtShell(space: Cell[], frame: Frame): Set<Cell> {
  const numbers = new Map(space.map((cell, index) => [cell, index]));
  const pull = new Float64Array(space.length);
  const links: Link[] = [];
  space.forEach((cell, from) => {
    for (const facet of cell.facets) {
      const other = across(facet, cell);
      const to = other && numbers.get(other);
      const behind = facet.covers.every((wall) => dot(wall.plane, facet.plane) * outward(facet, cell) > 0);
      pull[from] += (facet.area - facet.gapArea) / (behind ? NOOK : ENCLOSED);
      if (facet.gapArea === 0) continue;
      if (to === undefined) pull[from] -= other ? facet.gapArea : Number.MAX_SAFE_INTEGER;
      else if (from < to) links.push({ from, to, capacity: facet.gapArea });
    }
  });
  const outdoors = leastCut(pull, links, frame.flat ** 2);
  return new Set(space.filter((_, index) => outdoors[index]));
}

/** Whether some sheltered space is only a recess in the outside of a building. */
function isNook(set: Cell[], outdoors: Set<Cell>): boolean {
  const own = new Set(set);
  let balance = 0;
  for (const cell of set) {
    for (const facet of cell.facets) {
      const other = across(facet, cell) ?? cell;
      if (!own.has(other)) balance += outdoors.has(other) ? facet.gapArea : -facet.gapArea;
      balance -= (facet.area - facet.gapArea) / NOOK;
    }
  }
  return balance > 0;
}

function leakWarning(home: Cell[], isIndoors: (cell?: Cell) => boolean, frame: Frame): string | undefined {
  const isHole = (facet: Facet, cell: Cell) => !isIndoors(across(facet, cell)) && isPassage(facet, frame);
  const holes = home.flatMap((cell) => cell.facets.filter((facet) => isHole(facet, cell)));
  const area = holes.reduce((sum, facet) => sum + facet.gapArea, 0);
  if (area < 25 * frame.gap ** 2) return undefined;
  const [widest] = holes.sort((a, b) => b.gapArea - a.gapArea);
  const where = describePoint(centreOf(widest.gaps[0]));
  return `the level leaks at ${where}, in metres: ${Number(area.toPrecision(2))} m² of it is open to the outside. It is still drawn right. If that is not meant, close the gap, and it will cull better.`;
}

/** `start` is a point just above the spawn. */
export function findOutdoors(root: Cell, frame: Frame, start?: Vec3): Outdoors {
  const space = leavesOf(root).filter((cell) => cell.region !== VOID);
  const cells = cutAtShell(space, frame);
  const isIndoors = (cell?: Cell) => cell !== undefined && cell.region !== VOID && !cells.has(cell);
  const first = start && leafAt(root, start);
  const sets = connected(space.filter(isIndoors), (facet) => isPassage(facet, frame)).map((set) => ({
    set,
    volume: totalVolume(set),
  }));
  const [largest] = sets.sort((a, b) => b.volume - a.volume);
  if (!largest || largest.volume < LEAST_SHELTER * frame.metre ** 3)
    return { cells, sheltered: false, deserted: false };

  const home = first ? sets.find(({ set }) => set.includes(first)) : largest;
  for (const { set } of sets)
    if (set !== home?.set && isNook(set, cells)) for (const cell of set) cells.add(cell);
  const indoors = space.filter(isIndoors);

  // A roof, or the top of a wall, has a room under it or under its edge.
  const isRoof = ({ polygon }: Facet) => {
    const top = centreOf(polygon);
    const [east, up, south] = frame.axes;
    const step = Math.max(0.5 * frame.metre, (top[1] - frame.bounds.min[1]) / 40);
    for (let depth = step; top[1] - depth > frame.bounds.min[1]; depth += step) {
      const below = along(top, up, -depth);
      const around = [east, south].flatMap((axis) =>
        [-0.6, 0.6].map((side) => along(below, axis, side * frame.metre)),
      );
      if ([below, ...around].some((point) => isIndoors(leafAt(root, point)))) return true;
    }
    return false;
  };
  const floorsOf = (set: Cell[]) =>
    set.flatMap((cell) => cell.facets.filter((facet) => isFloor(facet, cell)));
  const areaOfAll = (facets: Facet[]) => facets.reduce((sum, facet) => sum + facet.area, 0);
  const ground = areaOfAll(floorsOf([...cells]).filter((floor) => !isRoof(floor)));
  const deserted = !(first && cells.has(first)) && ground < GROUND_SHARE * areaOfAll(floorsOf(indoors));
  return { cells, sheltered: true, deserted, warning: home && leakWarning(home.set, isIndoors, frame) };
}
