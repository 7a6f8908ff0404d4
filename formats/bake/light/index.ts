/**
 * A level's light, ready to be asked about any point. The answer is a *shade*: a factor on displayed colour,
 * by channel, where 1 shows a surface as it is and 2 is the most that the console can do.
 */
import { boxOfSurfaces } from '../../geometry/box.ts';
import { distance, dot, scaled, type Triple, unit } from '../../geometry/vector.ts';
import type { Scene, Surface } from '../../import/scene.ts';
import type { Settings } from '../../import/settings.ts';
import type { Vec3 } from '../../pack/index.ts';
import { easeUnder, GAMMA } from '../color.ts';
import type { Finish, Part } from '../materials.ts';
import { createDirectLight, type DirectLight } from './direct.ts';
import { chooseExposure, chooseQuakeExposure, exposeQuake } from './exposure.ts';
import { QUAKE_WHITE } from './falloff.ts';
import { findOccluders, type Occluders } from './occluders.ts';
import { createSurvey, type Surroundings, type Survey } from './surroundings.ts';

export interface Lighting {
  occluders: Occluders;
  /** Absent from a level with no light. */
  exposure?: number;
  hasLamps: boolean;
  direct: DirectLight;
  survey: Survey;
  shade(direct: Vec3, around: Surroundings, normal: Triple | undefined): Vec3;
}

const DEFAULTS = {
  physical: { ambient: 0.3, occlusion: 0.8, bounce: 1 },
  quake: { ambient: 0, occlusion: 0.8, bounce: 1 },
  unlit: { ambient: 1.05, occlusion: 0.5, bounce: 0 },
};
/** In metres; less for a small model, or all of it would count as a corner. */
const OCCLUSION_DISTANCE = 1.5;
/** Under open sky the ambient light is this many times stronger. */
const SKY_AMBIENT = 2.5;
/** Corners do not really dim a lamp's light, but a little of it shows the shape of a room. */
const DIRECT_OCCLUSION = 0.6;
/** The brightest shade that physical light gives. Past it, a texture's colours would wash out. */
const CEILING = 1.5;
/** Ambient light leans this way, so that no two faces of a box are alike. */
const KEY = unit([0.18, 0.8, 0.57]);

const leaning = (normal: Triple | undefined, depth: number): number =>
  1 - (depth * (1 - (normal ? dot(normal, KEY) : 0.5))) / 2;

const byChannel = (value: (channel: number) => number): Vec3 => [value(0), value(1), value(2)];

/** `drawn` is the fixed geometry that casts shadows. */
export function createLighting(
  scene: Pick<Scene, 'lights' | 'lighting'>,
  drawn: Surface[],
  finishes: Finish[],
  settings: Settings,
): Lighting {
  const lights = scene.lights.filter(({ intensity, color }) => intensity !== 0 && Math.max(...color) > 0);
  const { minimum = [0, 0, 0], skylight = [0, 0, 0], bounce, dirt } = scene.lighting;
  const hasSkylight = Math.max(...skylight) > 0;
  const isLit = lights.length > 0 || hasSkylight || Math.max(...minimum) > 0;
  const model = isLit ? scene.lighting.model : 'unlit';
  const quake = model === 'quake';

  const defaults = DEFAULTS[model];
  const level = settings.ambient ?? defaults.ambient;
  const ambient = byChannel((channel) => (typeof level === 'number' ? level : level[channel]));
  const occlusion = settings.ambientOcclusion ?? (quake && !dirt ? 0 : defaults.occlusion);
  const bounces = settings.bounce ?? (quake && !bounce ? 0 : defaults.bounce);

  const occluders = findOccluders(drawn, finishes);
  let exposure: number | undefined;
  if (quake) exposure = settings.exposure ?? chooseQuakeExposure(occluders);
  else if (lights.length > 0) exposure = settings.exposure ?? chooseExposure(lights, occluders);
  const gain = quake ? 1 / QUAKE_WHITE : (exposure ?? 1);
  const direct = createDirectLight(lights, occluders, { gain, quake, shadows: settings.shadows ?? true });
  const { min, max } = boxOfSurfaces(drawn);
  const survey = createSurvey(occluders, {
    occlusionDistance: settings.occlusionDistance ?? Math.min(OCCLUSION_DISTANCE, distance(min, max) / 8),
    direct: isLit && bounces > 0 ? direct : undefined,
    quake,
    sky: hasSkylight || model === 'physical',
  });

  const shades: Record<typeof model, Lighting['shade']> = {
    unlit(_, around, normal) {
      return scaled(ambient, leaning(normal, 0.5) * (1 - occlusion * around.occlusion));
    },
    physical(lamps, around, normal) {
      const open = 1 - occlusion * around.occlusion;
      const spread = leaning(normal, 0.5) * (1 + (SKY_AMBIENT - 1) * around.sky);
      return byChannel((channel) => {
        const fromSky = skylight[channel] * gain * around.sky;
        const indirect = ambient[channel] ** GAMMA * spread + fromSky + bounces * around.bounced[channel];
        const linear = lamps[channel] * (1 - DIRECT_OCCLUSION * (1 - open)) + indirect * open * open;
        return easeUnder(linear ** (1 / GAMMA), CEILING);
      });
    },
    quake(lamps, around) {
      const open = 1 - occlusion * around.occlusion;
      return byChannel((channel) => {
        const sum =
          lamps[channel] + skylight[channel] * gain * around.sky + bounces * around.bounced[channel];
        return exposeQuake(Math.max(minimum[channel] * gain, (sum + ambient[channel]) * open), exposure ?? 1);
      });
    },
  };
  return { occluders, exposure, hasLamps: lights.length > 0, direct, survey, shade: shades[model] };
}

export const setUpLighting = (
  input: Part & Pick<Scene, 'lights' | 'lighting'> & { settings: Settings },
): Lighting => createLighting(input, input.surfaces, input.finishes, input.settings);
