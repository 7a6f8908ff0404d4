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
import type { LightInput } from './light/input.ts';
import { leaveUnlit, lightModel } from './light/vertices.ts';
import { type BakeMaterial, drawnOf, type Part, partOf } from './materials.ts';
import { buildMesh, type Mesh } from './mesh/index.ts';
import { chooseWidths, widestPieces } from './mesh/widths.ts';
import { findModelLayers, withLayers } from './overlays.ts';
import type { Shared, Work } from './work.ts';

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
    const { position, rotation, scale } = placed;
    use.placement =
      counts[placed.model]++ === 0 && 'class' in placed ? { position, rotation, scale } : undefined;
    use.scale = Math.max(use.scale, ...placed.scale.map(Math.abs));
  }
  models.forEach(({ lods, rig }, model) => {
    if (lods?.length || rig) uses[model].placement = undefined;
    for (const lod of lods ?? []) uses[lod.model] = { scale: uses[model].scale };
  });
  return uses;
}

/** All that a model's geometry depends on, but for the light. */
interface ModelInput extends Part, Pick<SceneModel, 'rig'> {
  /** The widest piece, in the model's own units. A model that nothing places has no known size, and is not cut. */
  width?: number;
  /** The level's, if part of the model glows with one. */
  lamps: LightInput['lamps'];
}

export function meshModel({ surfaces, bakeMaterials, rig, width }: ModelInput): Mesh {
  if (rig) return buildMesh(surfaces);
  if (width === undefined) return buildMesh(surfaces, UNCUT);
  return buildMesh(surfaces, {
    widest: widestPieces(chooseWidths(surfaces, bakeMaterials, width), bakeMaterials),
  });
}

export function bakeUnlitModel(input: ModelInput): Model {
  const { rig, bakeMaterials, lamps } = input;
  const mesh = meshModel(input);
  const shaded = withLayers(leaveUnlit(mesh, bakeMaterials, lamps), findModelLayers(mesh, bakeMaterials));
  const { geometry, skin } = writeGeometry(shaded, shaded.indices, bakeMaterials);
  return { ...geometry, ...(rig && { rig: compactRig({ ...rig, skin: skin() }, geometry.vertices) }) };
}

async function bakeLitModel(work: Work, input: ModelInput, lighting: Shared<Lighting>, placement: Placement) {
  const mesh = await work.queue(meshModel, input);
  const lit = lightModel(mesh, input.bakeMaterials, lighting.get(), placement);
  const shaded = withLayers(lit, findModelLayers(mesh, input.bakeMaterials));
  return { ...writeGeometry(shaded, shaded.indices, input.bakeMaterials).geometry, lit: true };
}

/** What a level gives its models. An asset pack has neither. */
interface Surroundings {
  lighting: Shared<Lighting>;
  /** The level's widest piece, in metres. */
  width: number;
}

export async function bakeModels(
  work: Work,
  scene: Scene,
  bakeMaterials: BakeMaterial[],
  level?: Surroundings,
): Promise<Map<string, Model>> {
  const uses = findUses(scene);

  async function bake(model: SceneModel, { placement, scale }: Use): Promise<[string, Model]> {
    const { name, surfaces, rig, meshes, smallSize, lods } = model;
    const width = level && scale ? level.width / scale : undefined;
    const part = partOf(drawnOf(surfaces, bakeMaterials), bakeMaterials);
    const lamps = part.bakeMaterials.some(({ lamp }) => lamp !== undefined) ? scene.lamps : [];
    const input = { ...part, rig, width, lamps };
    const geometry = await (placement && level
      ? work.cached('models', [input, level.lighting.input, placement], () =>
          bakeLitModel(work, input, level.lighting, placement),
        )
      : work.cached('models', input, () => work.queue(bakeUnlitModel, input)));
    const details = {
      ...(meshes !== undefined && { meshes }),
      ...(smallSize !== undefined && { smallSize }),
      ...(lods && { lods: lods.map(({ model, size }) => ({ model: scene.models[model].name, size })) }),
    };
    return [name, { ...geometry, ...details }];
  }

  return new Map(
    await Promise.all(scene.models.flatMap((model, index) => (model.shared ? [] : bake(model, uses[index])))),
  );
}
