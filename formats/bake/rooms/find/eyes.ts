/** Where players are likely to be: standing on the floors. */
import type { Polygon } from '../../../geometry/polygon.ts';
import { along, meanOf, minus } from '../../../geometry/vector.ts';
import type { Vec3 } from '../../../pack/index.ts';
import { EYE_HEIGHT } from '../../../pack/layout.ts';
import { halton, weighted } from '../sampling.ts';
import { isFloor, leafAt, openCells, type Space, VOID } from '../space/cells.ts';
import type { Frame } from '../space/frame.ts';

/** One eye stands for this many square metres of floor. */
const FLOOR_EACH = 1;
const MOST_EYES = 20_000;

/** A point between a polygon's center and one of its edges. */
function pointIn(polygon: Polygon, index: number): Vec3 {
  const place = halton(index, 1) * polygon.length;
  const [from, to] = [0, 1].map((step) => polygon[(Math.floor(place) + step) % polygon.length]);
  const rim = along(from, minus(to, from), place % 1);
  const center = meanOf(polygon);
  return along(center, minus(rim, center), Math.sqrt(halton(index, 2)));
}

export function scatterEyes(space: Space, { metre }: Frame): Vec3[] {
  const floors = openCells(space).flatMap((cell) => cell.facets.filter((facet) => isFloor(facet, cell)));
  const areas = floors.map((facet) => facet.area);
  const pickFloor = weighted(areas);
  const length = Math.min(MOST_EYES, areas.reduce((sum, area) => sum + area, 0) / (FLOOR_EACH * metre ** 2));
  return Array.from({ length }, (_, index) =>
    along(pointIn(floors[pickFloor(halton(index, 0))].polygon, index), [0, 1, 0], EYE_HEIGHT * metre),
  ).filter((eye) => leafAt(space.root, eye).region !== VOID);
}
