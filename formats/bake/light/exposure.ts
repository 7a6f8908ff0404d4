/**
 * Chooses the exposure as a photographer would: by metering the surfaces that the lights fall on. Only the
 * ratios between lights matter, so a file in candela and the same file in watts come out alike.
 */

import { along, areaNormal, dot, lengthOf, scaled, triangleAt } from '../../geometry/vector.ts';
import type { SceneLight } from '../../import/scene.ts';
import { brightnessOf } from '../materials.ts';
import { createDirectLight } from './direct.ts';
import { coneDirections, turnTo } from './directions.ts';
import type { Occluders } from './occluders.ts';
import { LightSum } from './sum.ts';

const METERED_LIGHTS = 48;
const RAYS = 96;
/** This share of the area that a lamp shines on is darker than `TARGET`: about what Cycles shows of a lit room. */
const PERCENTILE = 0.75;
const TARGET = 0.26;
/** What a surface square to the sun gets, when the sun is all there is. */
const SUN_TARGET = 0.9;
/** Surfaces farther than this from a lamp, in metres, count for no more than those at this distance. */
const ROOM_SIZE = 5;
/** While metering, lights are scaled so that the brightest is this, and none is too faint to count. */
const METERING_LEVEL = 1e6;

function percentile(readings: { value: number; weight: number }[], share: number): number {
  let left = share * readings.reduce((sum, { weight }) => sum + weight, 0);
  for (const { value, weight } of readings.sort((a, b) => a.value - b.value)) {
    left -= weight;
    if (left <= 0) return value;
  }
  return 0;
}

export function chooseExposure(lights: SceneLight[], occluders: Occluders): number {
  const powerOf = ({ intensity, color }: SceneLight) => Math.abs(intensity) * Math.max(...color);
  const brightest = lights.reduce((most, light) => Math.max(most, powerOf(light)), 0);
  const gain = METERING_LEVEL / brightest;
  const steady = lights.map((light) => ({ ...light, lamp: undefined }));
  const sum = new LightSum(0);
  const direct = createDirectLight(steady, occluders, { gain, quake: false, shadows: true });
  const { tracer, normalOf } = occluders.opaque;

  const suns = lights.filter(({ type }) => type === 'directional');

  /** The light that should come out as 1, going by one lamp. */
  function meter(light: SceneLight): number {
    if (light.type === 'directional') {
      const shares = suns.map((sun) => powerOf(sun) * Math.max(0, dot(sun.direction, light.direction)));
      return (shares.reduce((total, share) => total + share) * gain) / SUN_TARGET;
    }
    const isSpot = light.type === 'spot';
    const turn = turnTo(isSpot ? light.direction : [0, 1, 0]);
    const readings = coneDirections(RAYS, isSpot ? (light.cone?.[1] ?? Math.PI / 4) : Math.PI).flatMap(
      (local) => {
        const direction = turn(local);
        const triangle = tracer.nearest(
          along(light.position, direction, 0.02),
          direction,
          light.range ?? Infinity,
        );
        if (triangle < 0 || occluders.opaque.materialOf(triangle).material.unlit) return [];
        const metres = tracer.distance + 0.02;
        const normal = scaled(normalOf(triangle), tracer.back ? -1 : 1);
        const point = along(along(light.position, direction, metres), normal, 0.01);
        // A ray stands for more area the farther it goes and the more it grazes.
        const weight = Math.min(metres, ROOM_SIZE) ** 2 / Math.max(0.3, -dot(normal, direction));
        direct.standAt(point, [point]);
        direct.addTo(sum.clear(), point, normal, 1);
        return { value: sum.peak(), weight };
      },
    );
    return (percentile(readings, PERCENTILE) || (powerOf(light) * gain) / ROOM_SIZE ** 2) / TARGET;
  }

  const stride = Math.ceil(lights.length / METERED_LIGHTS);
  const levels = lights
    .filter((_, i) => i % stride === 0)
    .map((light) => Math.log(meter(light)))
    .sort((a, b) => a - b);
  // The mean of the middle half, so that one odd light does not set the exposure for all.
  const spare = levels.length >> 2;
  const middle = levels.slice(spare, levels.length - spare);
  return gain / Math.exp(middle.reduce((total, level) => total + level) / middle.length);
}

/** The mean displayed brightness of textures that need no help, and the most help that darker ones get. */
const BRIGHT_TEXTURES = 0.5;
const MOST_QUAKE_EXPOSURE = 4;

/**
 * Quake's own textures are very dark, and its players turn the gamma up. This does the same. It goes by the
 * textures alone, so that a map which its author lit dimly stays dim.
 */
export function chooseQuakeExposure({ opaque }: Occluders): number {
  let area = 0;
  let brightness = 0;
  for (let triangle = 0; triangle < opaque.positions.length / 9; triangle++) {
    const bakeMaterial = opaque.materialOf(triangle);
    if (bakeMaterial.material.unlit) continue;
    const own = lengthOf(areaNormal(...triangleAt(opaque.positions, triangle * 9)));
    area += own;
    brightness += own * brightnessOf(bakeMaterial);
  }
  const wanted = Math.round((10 * BRIGHT_TEXTURES * area) / brightness) / 10 || 1;
  return Math.max(1, Math.min(MOST_QUAKE_EXPOSURE, wanted));
}
