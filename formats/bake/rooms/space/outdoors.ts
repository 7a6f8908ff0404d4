/**
 * Tells indoors from outdoors. Walls pull the space beside them indoors, the rim of the level's box pulls
 * outdoors, and the minimum cut between the two runs through the holes in the shell.
 */
import { widthOf } from '../../../geometry/polygon.ts';
import { along, describePoint, meanOf, minus } from '../../../geometry/vector.ts';
import type { Vec3 } from '../../../pack/index.ts';
import {
  type Cell,
  connected,
  type Facet,
  isFaced,
  isFloor,
  leafAt,
  neighbor,
  openCells,
  type Space,
  totalVolume,
  VOID,
} from './cells.ts';
import type { Frame } from './frame.ts';
import { type Link, minCut } from './min-cut.ts';
import { areaWhere } from './void.ts';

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
/** Metres. A floor outdoors that is this near to indoors is a ledge, or the top of a wall. */
const LEDGE = 1.2;

const isPassage = (facet: Facet, frame: Frame) => facet.open && widthOf(facet.polygon) > frame.gap / 2;

function cutAtShell(cells: Cell[], frame: Frame): Set<Cell> {
  cells.forEach((cell, index) => {
    cell.region = index;
  });
  const pull = new Float64Array(cells.length);
  const links: Link[] = [];
  cells.forEach((cell, from) => {
    for (const facet of cell.facets) {
      const to = neighbor(facet, cell)?.region;
      if (to === undefined) pull[from] -= Number.MAX_SAFE_INTEGER;
      else if (!facet.open) pull[from] += facet.area / (isFaced(facet, cell) ? ENCLOSED : NOOK);
      else if (to === VOID) pull[from] -= facet.area;
      else if (from < to) links.push({ from, to, capacity: facet.area });
    }
  });
  const outdoors = minCut(pull, links, frame.seam ** 2 / 4);
  for (const cell of cells) cell.region = 0;
  return new Set(cells.filter((_, index) => outdoors[index]));
}

/** Whether some sheltered space is only a recess in the outside of a building. */
function isNook(set: Cell[], outdoors: Set<Cell>): boolean {
  const mouth = areaWhere(set, (facet, cell) => facet.open && outdoors.has(neighbor(facet, cell) ?? cell));
  if (mouth === 0) return false;
  const own = new Set(set);
  const inward =
    areaWhere(set, (facet, cell) => facet.open && !own.has(neighbor(facet, cell) ?? cell)) - mouth;
  return mouth > inward + areaWhere(set, (facet) => !facet.open) / NOOK;
}

function leakWarning(home: Cell[], isIndoors: (cell?: Cell) => boolean, frame: Frame): string | undefined {
  const isHole = (facet: Facet, cell: Cell) =>
    facet.open && !isIndoors(neighbor(facet, cell)) && isPassage(facet, frame);
  const holes = home.flatMap((cell) => cell.facets.filter((facet) => isHole(facet, cell)));
  const area = holes.reduce((sum, facet) => sum + facet.area, 0);
  if (area < 25 * frame.gap ** 2) return undefined;
  const [widest] = holes.sort((a, b) => b.area - a.area);
  const where = describePoint(meanOf(widest.polygon));
  return `the level leaks at ${where}, in metres: ${Number(area.toPrecision(2))} m² of it is open to the outside. It is still drawn right. If that is not meant, close the gap, and it will cull better.`;
}

/** `start` is a point just above the spawn. */
export function findOutdoors(space: Space, frame: Frame, start?: Vec3): Outdoors {
  const all = openCells(space);
  const cells = cutAtShell(all, frame);
  const isIndoors = (cell?: Cell) => cell !== undefined && cell.region !== VOID && !cells.has(cell);
  const first = start && leafAt(space.root, start);
  const sets = connected(all.filter(isIndoors), (facet) => isPassage(facet, frame)).map((set) => ({
    set,
    volume: totalVolume(set),
  }));
  const [largest] = sets.sort((a, b) => b.volume - a.volume);
  if (!largest || largest.volume < LEAST_SHELTER * frame.metre ** 3)
    return { cells, sheltered: false, deserted: false };

  const home = first ? sets.find(({ set }) => set.includes(first)) : largest;
  for (const { set } of sets)
    if (set !== home?.set && isNook(set, cells)) for (const cell of set) cells.add(cell);

  const [east, up, south] = frame.axes;
  const sideways = [east, south].flatMap((axis) =>
    [-1, -0.5, 0.5, 1].map((share) => along([0, 0, 0], axis, share * LEDGE * frame.metre)),
  );
  /** Ground has no room under it, nor close beside it. */
  const isOpenGround = (top: Vec3) => {
    const step = Math.max(0.5 * frame.metre, (top[1] - frame.bounds.min[1]) / 40);
    for (let depth = -step; top[1] - depth > frame.bounds.min[1]; depth += step) {
      const below = along(top, up, -depth);
      if (isIndoors(leafAt(space.root, below))) return false;
      if (sideways.some((offset) => isIndoors(leafAt(space.root, along(below, offset, 1))))) return false;
    }
    return true;
  };
  // The middle of a wide ground is often under the building, so a large facet is judged nearer its corners.
  const isGround = (facet: Facet, cell: Cell) => {
    if (!isFloor(facet, cell)) return false;
    const center = meanOf(facet.polygon);
    if (facet.area < (LEDGE * frame.metre) ** 2) return isOpenGround(center);
    const open = facet.polygon.filter((corner) => isOpenGround(along(corner, minus(center, corner), 0.1)));
    return open.length > facet.polygon.length / 2 || isOpenGround(center);
  };
  const deserted =
    !(first && cells.has(first)) &&
    areaWhere([...cells], isGround) < GROUND_SHARE * areaWhere(all.filter(isIndoors), isFloor);
  return { cells, sheltered: true, deserted, warning: home && leakWarning(home.set, isIndoors, frame) };
}
