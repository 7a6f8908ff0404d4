/** A level's light, ready to be asked about any point. An answer never depends on what was asked before. */
import { boxOfSurfaces } from '../../geometry/box.ts';
import { distance, scaled, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { GAMMA } from '../color.ts';
import { createDirectLight, type DirectLight } from './direct.ts';
import { chooseExposure, chooseQuakeExposure } from './exposure.ts';
import { QUAKE_WHITE } from './falloff.ts';
import type { LightInput } from './input.ts';
import { findOccluders, type Occluders } from './occluders.ts';
import { BRIGHTEST_BOUNCE, createPatches } from './patches.ts';
import { DRAFT, FULL, type Quality } from './quality.ts';
import { type LightSum, STEADY } from './sum.ts';
import { createSurvey, type Surroundings, type Survey } from './surroundings.ts';
import type { Tone } from './tone.ts';

export interface Lighting extends Pick<LightInput, 'lamps'> {
  quality: Quality;
  occluders: Occluders;
  /** Absent from a level with no light. */
  exposure?: number;
  hasLights: boolean;
  tone: Tone;
  direct: DirectLight;
  survey: Survey;
  /** Adds the light that is not direct. Returns the factor by which the surroundings dim the light that is. */
  addIndirect(sum: LightSum, around: Surroundings, normal: Vec3 | undefined): number;
}

/** `underSky` is how many times stronger the ambient light is under open sky. */
const DEFAULTS = {
  physical: { ambient: 0.17, underSky: 8.5, occlusion: 0.8, bounce: 1 },
  quake: { ambient: 0, underSky: 1, occlusion: 0.8, bounce: 1 },
  unlit: { ambient: 1.05, underSky: 1, occlusion: 0.5, bounce: 0 },
};
/** The same for physical light, where the settings give the ambient light. */
const SET_UNDER_SKY = 2.5;
/** In metres; less for a small model, or all of it would count as a corner. */
const OCCLUSION_DISTANCE = 1.5;
/** Corners do not really dim a lamp's light, but a little of it shows the shape of a room. */
const DIRECT_OCCLUSION = 0.6;
/** Ambient light leans this way, so that no two faces of a box are alike. */
const KEY = unit([0.18, 0.8, 0.57]);

const leaning = (normal: Vec3 | undefined): number =>
  0.75 + (normal ? normal[0] * KEY[0] + normal[1] * KEY[1] + normal[2] * KEY[2] : 0.5) / 4;

export function createLighting(input: LightInput): Lighting {
  const { casters, lights, lamps, settings } = input;
  const { minimum = [0, 0, 0], skylight = [0, 0, 0], bounce, dirt } = input.lighting;
  const quality = input.draft ? DRAFT : FULL;
  const hasSkylight = Math.max(...skylight) > 0;
  const isLit = lights.length > 0 || hasSkylight || Math.max(...minimum) > 0;
  const model = isLit ? input.lighting.model : 'unlit';
  const [quake, physical] = [model === 'quake', model === 'physical'];

  const defaults = DEFAULTS[model];
  const level = settings.ambient ?? defaults.ambient;
  const ambient = (typeof level === 'number' ? [level, level, level] : level).map(
    (value) => value ** (physical ? GAMMA : 1),
  );
  const underSky = physical && settings.ambient !== undefined ? SET_UNDER_SKY : defaults.underSky;
  const occlusion = settings.ambientOcclusion ?? (quake && !dirt ? 0 : defaults.occlusion);
  const bounces = settings.bounce ?? (quake && !bounce ? 0 : defaults.bounce);

  const occluders = findOccluders(casters);
  let exposure: number | undefined;
  if (quake) exposure = settings.exposure ?? chooseQuakeExposure(occluders);
  else if (lights.length > 0) exposure = settings.exposure ?? chooseExposure(lights, occluders);
  const gain = quake ? 1 / QUAKE_WHITE : (exposure ?? 1);
  const options = { gain, quake, shadows: settings.shadows ?? true };

  const patches = () =>
    createPatches(
      occluders.opaque,
      createDirectLight(lights, occluders, { ...options, most: BRIGHTEST_BOUNCE }),
      { width: quality.patch, quake, lamps: lamps.length },
    );
  const { min, max } = boxOfSurfaces(casters.surfaces);
  const survey = createSurvey(occluders.opaque, {
    occlusionDistance: settings.occlusionDistance ?? Math.min(OCCLUSION_DISTANCE, distance(min, max) / 8),
    addBounce: isLit && bounces > 0 ? patches() : undefined,
    sky: hasSkylight || physical,
    lamps: lamps.length,
  });

  function addIndirect(sum: LightSum, around: Surroundings, normal: Vec3 | undefined): number {
    const open = 1 - occlusion * around.occlusion;
    // Physical light is linear, where a corner must take more away to look as dark.
    const factor = physical ? open * open : open;
    const spread = factor * (quake ? 1 : leaning(normal)) * (1 + (underSky - 1) * around.sky);
    const sky = factor * gain * around.sky;
    sum.add(
      STEADY,
      ambient[0] * spread + skylight[0] * sky,
      ambient[1] * spread + skylight[1] * sky,
      ambient[2] * spread + skylight[2] * sky,
    );
    // The rays that found the bounced light have already left out what a corner hides.
    sum.addSum(around.bounced, open * bounces);
    return physical ? 1 - DIRECT_OCCLUSION * (1 - open) : open;
  }

  return {
    lamps,
    quality,
    occluders,
    exposure,
    hasLights: lights.length > 0,
    tone: { model, exposure: exposure ?? 1, minimum: scaled(minimum, gain) },
    direct: createDirectLight(lights, occluders, options),
    survey,
    addIndirect,
  };
}
