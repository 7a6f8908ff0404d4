/** Tells the maker where a level that is meant to be closed opens onto the void or the open air. */
import type { Scene } from '../../../import/scene.ts';
import { along } from '../../vector.ts';
import { centreOf, type Polygon } from '../polygon.ts';
import { describePoint } from '../triangles.ts';
import { across, type Cell, connected, type Facet, leafAt, leavesOf, VOID, volumeOf } from './cells.ts';
import type { Frame } from './frame.ts';
import { type Link, leastCut } from './least-cut.ts';

/** Space is indoors when its walls have this many times the area of its way out. */
const ENCLOSED = 1;

/**
 * Walls pull the space beside them indoors, and the rim of the level's box pulls outdoors. The least cut
 * between the two runs through the holes in the shell.
 */
export function warnOfLeak(scene: Scene, root: Cell, frame: Frame, warnings: string[]): void {
  const space = leavesOf(root).filter((cell) => cell.region !== VOID);
  const numbers = new Map(space.map((cell, index) => [cell, index]));
  const isOpen = (facet: Facet) => facet.gapArea > frame.gap ** 2;
  const pull = new Float64Array(space.length);
  const links: Link[] = [];
  space.forEach((cell, from) => {
    for (const facet of cell.facets) {
      const other = across(facet, cell);
      const to = other && numbers.get(other);
      pull[from] += (facet.area - facet.gapArea) / (3 * ENCLOSED);
      if (!isOpen(facet)) continue;
      if (to === undefined) pull[from] -= other ? facet.gapArea : Number.MAX_SAFE_INTEGER;
      else if (from < to) links.push({ from, to, capacity: facet.gapArea });
    }
  });
  const outdoors = leastCut(pull, links, frame.flat ** 2);
  const isIndoors = (cell?: Cell) => cell !== undefined && outdoors[numbers.get(cell) ?? -1] === 0;
  const volume = (cells: Cell[]) => cells.reduce((sum, cell) => sum + volumeOf(cell), 0);
  const start = scene.spawn && leafAt(root, along(scene.spawn.position, [0, 1, 0], frame.metre));
  const sets = connected(space.filter(isIndoors), isOpen).map((cells) => ({ cells, volume: volume(cells) }));
  const home = start
    ? sets.find(({ cells }) => cells.includes(start))
    : sets.sort((a, b) => b.volume - a.volume)[0];
  if (!home || home.volume < 8 * frame.metre ** 3) return;

  const holes = home.cells.flatMap((cell) =>
    cell.facets.filter((facet) => isOpen(facet) && !isIndoors(across(facet, cell))),
  );
  const area = holes.reduce((sum, facet) => sum + facet.gapArea, 0);
  const [widest] = holes.sort((a, b) => b.gapArea - a.gapArea);
  if (!widest || area < 25 * frame.gap ** 2) return;
  const gap: Polygon = widest.gaps[0];
  warnings.push(
    `the level leaks: ${Number(area.toPrecision(2))} m² of it is open to the outside, most at ${describePoint(centreOf(gap))} in metres. It still draws right. If the gap is not meant, close it, and the level will cull better.`,
  );
}
