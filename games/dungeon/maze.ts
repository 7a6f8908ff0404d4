/** A seeded maze on a square grid: which cells there are, and which of their sides are doorways. */

/** The side of a cell, in metres. */
export const TILE = 8;

/** Clockwise from above. A side is an index into these. */
export const SIDES = ['north', 'east', 'south', 'west'];
export const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

export interface Cell {
  x: number;
  z: number;
  /** Ascending. */
  doors: number[];
  /** The cell that it grew from, which comes earlier, and its own side that faces that one. */
  parent: number;
  entrance: number;
  /** Cells walked from the first, by way of parents. */
  distance: number;
}

export type Chance = (low?: number, high?: number) => number;

export const pick = <T>(choices: readonly T[], chance: Chance): T =>
  choices[Math.floor(chance(0, choices.length))];

export const opposite = (side: number): number => (side + 2) % 4;

/** How often the maze grows on from its newest cell, and how often two cells that touch are joined in a loop. */
const WINDING = 0.6;
const LOOPS = 0.12;

/** The first cell is at the origin, with one door, to the north. At least one other cell is a dead end. */
export function growMaze(count: number, chance: Chance): Cell[] {
  const cells: Cell[] = [];
  const byPlace = new Map<string, Cell>();
  const beside = ({ x, z }: Cell, side: number) => byPlace.get(`${x + STEPS[side][0]},${z + STEPS[side][1]}`);
  const growing: number[] = [];

  function add(cell: Cell): number {
    byPlace.set(`${cell.x},${cell.z}`, cell);
    return cells.push(cell) - 1;
  }

  function branch(parent: number, side: number): void {
    const { x, z, doors, distance } = cells[parent];
    const [entrance, [dx, dz]] = [opposite(side), STEPS[side]];
    doors.push(side);
    growing.push(add({ x: x + dx, z: z + dz, doors: [entrance], parent, entrance, distance: distance + 1 }));
  }

  branch(add({ x: 0, z: 0, doors: [], parent: -1, entrance: 0, distance: 0 }), 0);
  while (cells.length < count) {
    const at = chance() < WINDING ? growing.length - 1 : Math.floor(chance(0, growing.length));
    const free = [0, 1, 2, 3].filter((side) => !beside(cells[growing[at]], side));
    if (free.length) branch(growing[at], pick(free, chance));
    else growing.splice(at, 1);
  }

  // Dead ends stay as they are, since they hold the key and the way down.
  for (const cell of cells) {
    for (const side of [1, 2]) {
      const other = beside(cell, side);
      if (!other || cell.doors.includes(side) || Math.min(cell.doors.length, other.doors.length) < 2)
        continue;
      if (chance() > LOOPS) continue;
      cell.doors.push(side);
      other.doors.push(opposite(side));
    }
  }
  for (const { doors } of cells) doors.sort();
  return cells;
}
