/** Looks a scene over before the work: what cannot be baked is refused, and what will look wrong is named. */
import type { Scene, Surface } from '../import/scene.ts';
import { InputError } from '../pack/error.ts';
import type { Vec3 } from '../pack/index.ts';
import { EYE_HEIGHT } from '../pack/layout.ts';
import { LIMITS } from '../pack/limits.ts';
import { hitUndrawnSide, type Layer } from './layer.ts';
import { coneDirections } from './light/directions.ts';
import { along, meanOf } from './vector.ts';

const ALL_AROUND = coneDirections(64);
const MOST_VIEWPOINTS = 32;

export function checkLimits(scene: Scene): void {
  const parts = [scene, ...scene.models, ...scene.sockets];
  const surfaces: Surface[] = parts.flatMap((part) => part.surfaces);
  const counts = {
    triangles: surfaces.reduce((sum, { positions }) => sum + positions.length / 9, 0),
    materials: scene.materials.length,
    props: scene.props.length,
    entities: scene.entities.length,
    rooms: scene.rooms.length,
    portals: scene.portals.length,
  };
  for (const [what, count] of Object.entries(counts) as [keyof typeof counts, number][]) {
    if (count <= LIMITS[what]) continue;
    throw new InputError(
      scene.file,
      `has ${count} ${what}, and a pack holds ${LIMITS[what]}. Split the level.`,
    );
  }

  const check = (what: string, numbers: ArrayLike<number>) => {
    for (let i = 0; i < numbers.length; i++) {
      if (Math.abs(numbers[i]) < LIMITS.metres) continue;
      throw new InputError(
        scene.file,
        `${what} has a coordinate of ${numbers[i]}, where ${LIMITS.metres} m is the most. Move it, or correct the scale.`,
      );
    }
  };
  for (const { object, positions } of surfaces) check(`object "${object}"`, positions);
  for (const { name, position } of scene.lights) check(`light "${name}"`, position);
  for (const { name, position } of scene.entities) check(`entity "${name}"`, position);
  for (const { model, position } of scene.props) check(`a prop of "${scene.models[model].name}"`, position);
  check('the spawn', scene.spawn?.position ?? []);
}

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
