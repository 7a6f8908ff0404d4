/** Where players are likely to be: mostly standing on a floor, and sometimes anywhere in the space. */
import { along, scaled } from '../../../geometry/vector.ts';
import type { Vec3 } from '../../../pack/index.ts';
import { EYE_HEIGHT } from '../../../pack/layout.ts';
import { centreOf, type Polygon } from '../polygon.ts';
import { halton, weighted } from '../sampling.ts';
import { type Cell, type Facet, isFloor, leafAt, outward, VOID, volumeOf } from './cells.ts';
import type { Frame } from './frame.ts';
import type { Outdoors } from './outdoors.ts';

const FLYING_ONE_IN = 6;
/** Metres. */
const STEP_AWAY = 0.8;
const ELBOW_ROOM = 0.4;

/** How many points it takes to sample a space of so many cells. */
const crowdFor = (cells: number) => Math.min(6000, 300 + 10 * cells);

/** A point between a polygon's centre and one of its edges. */
function pointIn(polygon: Polygon, index: number): Vec3 {
  const place = halton(index, 1) * (polygon.length / 3);
  const [from, to] = [0, 1]
    .map((step) => ((Math.floor(place) + step) * 3) % polygon.length)
    .map((at) => polygon.slice(at, at + 3));
  const rim = along(from, along(to, from, -1), place % 1);
  const centre = centreOf(polygon);
  return along(centre, along(rim, centre, -1), Math.sqrt(halton(index, 2)));
}

/** However wide the ground round a building is, it gets no more eyes than the floors indoors. */
function floorWeights(floors: { facet: Facet; cell: Cell }[], { cells, sheltered }: Outdoors): number[] {
  const areas = [0, 0];
  for (const { facet, cell } of floors) areas[Number(cells.has(cell))] += facet.area;
  const share = sheltered && areas[0] > 0 ? Math.min(1, areas[0] / areas[1]) : 1;
  return floors.map(({ facet, cell }) => facet.area * (cells.has(cell) ? share : 1));
}

export function scatterEyes(root: Cell, cells: Cell[], outdoors: Outdoors, frame: Frame): Vec3[] {
  const floors = cells.flatMap((cell) =>
    cell.facets.filter((facet) => isFloor(facet, cell)).map((facet) => ({ facet, cell })),
  );
  const pickFloor = weighted(floorWeights(floors, outdoors));
  const count = crowdFor(cells.length);
  const pickCell = weighted(cells.map(volumeOf));
  const eyes: Vec3[] = [];
  for (let index = 0; cells.length > 0 && index < 2 * count && eyes.length < count; index++) {
    let eye: Vec3;
    if (floors.length > 0 && (index * 0.618) % 1 > 1 / FLYING_ONE_IN) {
      eye = along(
        pointIn(floors[pickFloor(halton(index, 0))].facet.polygon, index),
        [0, 1, 0],
        EYE_HEIGHT * frame.metre,
      );
    } else {
      const { facets } = cells[pickCell(halton(index, 0))];
      const centre = centreOf(facets.flatMap((facet) => facet.polygon));
      const rim = pointIn(facets[Math.floor(halton(index, 5) * facets.length)].polygon, index);
      eye = along(centre, along(rim, centre, -1), halton(index, 6));
    }
    if (leafAt(root, eye).region !== VOID) eyes.push(eye);
  }
  return eyes;
}

/** Points a step away from the outer walls, in the air round a building. No room's hull should hold one. */
export function scatterBystanders(root: Cell, air: Set<Cell>, frame: Frame): Vec3[] {
  const walls = [...air].flatMap((cell) =>
    cell.facets
      .filter((facet) => facet.gapArea < facet.area / 2)
      .map((facet) => ({ facet, sign: -outward(facet, cell) })),
  );
  const around = frame.axes.flatMap((axis) => [axis, scaled(axis, -1)]);
  const pickWall = weighted(walls.map(({ facet }) => facet.area));
  return Array.from({ length: walls.length > 0 ? crowdFor(air.size) : 0 }, (_, index) => {
    const { facet, sign } = walls[pickWall(halton(index, 0))];
    return along(pointIn(facet.polygon, index), facet.plane, sign * STEP_AWAY * frame.metre);
  }).filter((point) =>
    around.every((step) => air.has(leafAt(root, along(point, step, ELBOW_ROOM * frame.metre)))),
  );
}
