/** What blocks movement: the solid triangles as the maker drew them, uncut, in whole units, with the maker's names. */
import { type Placement, placePoint } from '../geometry/transform.ts';
import { areaNormal, lengthOf, tripleAt } from '../geometry/vector.ts';
import type { Scene, Surface } from '../import/scene.ts';
import { InputError } from '../pack/error.ts';
import type { Level, Socket } from '../pack/index.ts';
import { UNITS_PER_METRE } from '../pack/layout.ts';
import { LIMITS } from '../pack/limits.ts';

const solidTriangles = (surfaces: Surface[]): number =>
  surfaces.reduce((sum, { solid, positions }) => sum + (solid ? positions.length / 9 : 0), 0);

/** The level's own triangles, then the solid props', then each socket's wall in a run of its own. */
export function buildCollision(scene: Scene): {
  solids: Pick<Level, 'collision' | 'collisionSurfaces' | 'surfaces'>;
  runs: Socket['collision'][];
} {
  const props = scene.props.filter(({ solid }) => solid);
  const perModel = scene.models.map(({ surfaces }) => solidTriangles(surfaces));
  const most =
    solidTriangles([...scene.surfaces, ...scene.sockets.flatMap(({ surfaces }) => surfaces)]) +
    props.reduce((sum, { model }) => sum + perModel[model], 0);
  if (most > LIMITS.triangles) {
    throw new InputError(
      scene.file,
      `has ${most} solid triangles, props included, and a pack holds ${LIMITS.triangles}. Mark small props -nocol.`,
    );
  }

  const collision = new Int32Array(most * 9);
  const collisionSurfaces = new Uint32Array(most);
  /** Each pair of names once, however many props share it. */
  const names = new Map<string, { index: number; object: string; material: string }>();
  let count = 0;
  function add(surfaces: Surface[], placement?: Placement): void {
    for (const { solid, positions, object, material } of surfaces) {
      if (!solid) continue;
      const key = `${material} ${object}`;
      const surface = names.get(key) ?? {
        index: names.size,
        object,
        material: scene.materials[material].name,
      };
      names.set(key, surface);
      for (let at = 0; at < positions.length; at += 9) {
        const to = count * 9;
        for (let corner = 0; corner < 9; corner += 3) {
          const own = tripleAt(positions, at + corner);
          const point = placement ? placePoint(placement, own) : own;
          for (let axis = 0; axis < 3; axis++)
            collision[to + corner + axis] = Math.round(point[axis] * UNITS_PER_METRE);
        }
        const across = areaNormal(
          tripleAt(collision, to),
          tripleAt(collision, to + 3),
          tripleAt(collision, to + 6),
        );
        if (lengthOf(across) > 0) collisionSurfaces[count++] = surface.index;
      }
    }
  }

  add(scene.surfaces);
  for (const prop of props) add(scene.models[prop.model].surfaces, prop);
  const runs = scene.sockets.map(({ surfaces }): Socket['collision'] => {
    const first = count;
    add(surfaces);
    return [first, count - first];
  });
  const solids = {
    collision: collision.slice(0, count * 9),
    collisionSurfaces: collisionSurfaces.slice(0, count),
    surfaces: [...names.values()].map(({ object, material }) => ({ object, material })),
  };
  return { solids, runs };
}
