/** Finds walls whose normals face the wrong way, which leave a maker looking into the void. */

import { along, meanOf } from '../geometry/vector.ts';
import type { Scene } from '../import/scene.ts';
import type { Vec3 } from '../pack/index.ts';
import { EYE_HEIGHT } from '../pack/layout.ts';
import { hitUndrawnSide, type Layer } from './layer.ts';
import { coneDirections } from './light/directions.ts';

const ALL_AROUND = coneDirections(64);
const MOST_VIEWPOINTS = 32;

/** Places that the maker means to be in the open: the spawn, else the rooms' middles and the lamps. */
function viewpointsOf({ spawn, rooms, lights }: Scene): Vec3[] {
  if (spawn) return [along(spawn.position, [0, 1, 0], EYE_HEIGHT)];
  const lamps = lights.filter(({ type }) => type !== 'directional').map(({ position }) => position);
  return [...rooms.map(({ min, max }) => meanOf([min, max])), ...lamps].slice(0, MOST_VIEWPOINTS);
}

/** A warning, when most of what would be seen from inside is the side of a wall that is never drawn. */
export function findInsideOutWalls(scene: Scene, opaque: Layer): string[] {
  const viewpoints = viewpointsOf(scene);
  const objects = new Map<string, number>();
  let backs = 0;
  for (const eye of viewpoints) {
    for (const direction of ALL_AROUND) {
      const triangle = opaque.tracer.nearest(eye, direction, Infinity);
      if (triangle < 0 || opaque.tracer.distance === 0 || !hitUndrawnSide(opaque, triangle)) continue;
      const { object } = opaque.sourceOf(triangle)[0];
      objects.set(object, (objects.get(object) ?? 0) + 1);
      backs++;
    }
  }
  if (backs <= 0.4 * viewpoints.length * ALL_AROUND.length) return [];
  const [[worst]] = [...objects].sort((a, b) => b[1] - a[1]);
  return [
    `the walls of "${worst}" look inside out: ${scene.spawn ? 'from the spawn' : 'from inside'} one sees their backs, which are not drawn. Flip their normals, or make their material double-sided.`,
  ];
}
