/** All that a level's light depends on, as plain data. It holds no entity, model or sound. */
import type { Scene, SceneLight, SceneLighting, Surface } from '../../import/scene.ts';
import type { Settings } from '../../import/settings.ts';
import type { Lamp } from '../../pack/types.ts';
import { type BakeMaterial, type Part, partOf } from '../materials.ts';

export interface LightInput {
  /** The fixed geometry that casts shadows. */
  casters: Part;
  lights: SceneLight[];
  lighting: SceneLighting;
  lamps: Pick<Lamp, 'name' | 'brightness'>[];
  settings: Pick<
    Settings,
    'exposure' | 'ambient' | 'ambientOcclusion' | 'occlusionDistance' | 'shadows' | 'bounce'
  >;
  draft: boolean;
}

export function lightInput(
  { lights, lighting, lamps }: Scene,
  casters: Surface[],
  bakeMaterials: BakeMaterial[],
  { exposure, ambient, ambientOcclusion, occlusionDistance, shadows, bounce }: Settings,
  draft = false,
): LightInput {
  const shapes = casters
    .filter(({ castsShadow }) => castsShadow !== false)
    .map(({ object, material, positions }) => ({ object, material, positions, drawn: true, solid: false }));
  return {
    casters: partOf(shapes, bakeMaterials),
    // A Quake light is named for its line in the file, which any edit above it changes.
    lights: lights
      .filter(({ intensity, color }) => intensity !== 0 && Math.max(...color) > 0)
      .map((light) => ({ ...light, name: '' })),
    lighting,
    lamps: lamps.map(({ name, brightness }) => ({ name, brightness })),
    settings: { exposure, ambient, ambientOcclusion, occlusionDistance, shadows, bounce },
    draft,
  };
}
