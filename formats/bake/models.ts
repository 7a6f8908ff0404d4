/**
 * Meshes in their own space. One that a single entity uses, such as a door, is lit where it stands. A
 * prototype or a character may be anywhere, so it keeps its own colours and is lit as it is drawn.
 */

import type { Placement } from '../geometry/transform.ts';
import type { Scene, SceneModel } from '../import/scene.ts';
import type { Model } from '../pack/types.ts';
import { compactRig } from './clips.ts';
import { writeGeometry } from './geometry.ts';
import type { Lighting } from './light/index.ts';
import { leaveUnlit, lightMesh } from './light/vertices.ts';
import { drawnOf, type Finish } from './materials.ts';
import { buildMesh } from './mesh/index.ts';
import { chooseWidths } from './mesh/widths.ts';

interface Use {
  /** Where it is lit, if it is. */
  placement?: Placement;
  /** The largest scale at which it is placed; 0 when it is not. */
  scale: number;
}

const UNCUT = { widest: () => () => Infinity };

function findUses({ models, entities, props }: Scene): Use[] {
  const uses = models.map((): Use => ({ scale: 0 }));
  const counts = new Uint32Array(models.length);
  for (const placed of [...entities, ...props]) {
    if (placed.model === undefined) continue;
    const use = uses[placed.model];
    use.placement = counts[placed.model]++ === 0 && 'class' in placed ? placed : undefined;
    use.scale = Math.max(use.scale, ...placed.scale.map(Math.abs));
  }
  models.forEach(({ lods, rig }, model) => {
    if (lods?.length || rig) uses[model].placement = undefined;
    for (const lod of lods ?? []) uses[lod.model] = { scale: uses[model].scale };
  });
  return uses;
}

/** `width` is the widest piece of the level, in metres. An asset pack has neither that nor light. */
export function bakeModels(
  scene: Scene,
  finishes: Finish[],
  lighting?: Lighting,
  width = Infinity,
): Map<string, Model> {
  const uses = findUses(scene);

  function bake({ surfaces, rig, meshes, smallSize, lods }: SceneModel, { placement, scale }: Use): Model {
    const drawn = drawnOf(surfaces, finishes);
    // A model that nothing places has no known size, so cutting it could only waste triangles.
    const cutting = () => (scale ? chooseWidths(drawn, scene.materials, width / scale) : UNCUT);
    const mesh = buildMesh(drawn, { cutting: rig ? undefined : cutting() });
    const shaded =
      placement && lighting ? lightMesh(mesh, finishes, lighting, { placement }) : leaveUnlit(mesh);
    const { geometry, skin } = writeGeometry(shaded, shaded.indices, finishes);
    return {
      ...geometry,
      ...(placement && { lit: true }),
      ...(meshes !== undefined && { meshes }),
      ...(smallSize !== undefined && { smallSize }),
      ...(lods && { lods: lods.map(({ model, size }) => ({ model: scene.models[model].name, size })) }),
      ...(rig && { rig: compactRig({ ...rig, skin: skin() }, geometry.vertices) }),
    };
  }

  return new Map(
    scene.models.flatMap((model, index) => (model.shared ? [] : [[model.name, bake(model, uses[index])]])),
  );
}
