/** Light entities and the worldspawn's lighting keys, with the meanings and defaults that ericw-tools gives them. */

import { boxOf } from '../../geometry/box.ts';
import { axisPlane } from '../../geometry/plane.ts';
import { type Polygon, split } from '../../geometry/polygon.ts';
import { RADIANS_PER_DEGREE } from '../../geometry/transform.ts';
import { along, lengthOf, meanOf, minus, scaled, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { InputError } from '../../pack/index.ts';
import { LIMITS } from '../../pack/limits.ts';
import { fileName } from '../paths.ts';
import type { Scene, SceneLight } from '../scene.ts';
import type { Piece } from './brush.ts';
import {
  describeEntity,
  numberKey,
  numbersKey,
  ON_PLANE,
  originOf,
  textKey,
  toScene,
  vectorKey,
} from './keys.ts';
import { plainName } from './paint.ts';
import type { MapEntity } from './parse.ts';

const DEFAULT_LIGHT = 300;
/** The whole width of a spotlight's cone, in degrees. */
const DEFAULT_CONE = 40;
const START_OFF = 1;
const DOWN: Vec3 = [0, 0, -1];
/** A `_surface` light is copied to each tile of this many units, no tile being thinner than the least. */
const SURFACE_TILE = 128;
const LEAST_TILE = 8;
const SURFACE_OFFSET = 2;
const FALLOFF_NAMES = ['linear', 'inverse', 'inverse2', 'infinite', 'localmin', 'inverse2a'];

const isLight = (entity: MapEntity) => entity.class.startsWith('light') && entity.brushes.length === 0;

/** A sun, a sky dome or a pattern for surfaces: its own place means nothing. */
export const isPlaceless = (entity: MapEntity) =>
  isLight(entity) &&
  Boolean(textKey(entity, '_surface') || numberKey(entity, '_sun') || numberKey(entity, '_sunlight2'));

/** Written from 0 to 1, or from 0 to 255. */
function colorKey(entity: MapEntity, ...names: string[]): Vec3 {
  const color = (vectorKey(entity, ...names) ?? [1, 1, 1]).map((channel) => Math.max(channel, 0)) as Vec3;
  return Math.max(...color) > 1 ? scaled(color, 1 / 255) : color;
}

/** `mangle` is yaw, then pitch with positive up. */
function directionKey(entity: MapEntity, ...names: string[]): Vec3 | undefined {
  const mangle = vectorKey(entity, ...names);
  if (!mangle) return undefined;
  const [yaw, pitch] = scaled(mangle, RADIANS_PER_DEGREE);
  return [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)];
}

function* tileCentres(whole: Polygon): Generator<Vec3> {
  const pending = [whole];
  for (let polygon = pending.pop(); polygon; polygon = pending.pop()) {
    const { min, max } = boxOf(polygon);
    const cuts = [0, 1, 2].map(
      (axis) => Math.round((min[axis] + max[axis]) / 2 / SURFACE_TILE) * SURFACE_TILE,
    );
    const axis = cuts.findIndex((cut, index) => Math.min(max[index] - cut, cut - min[index]) >= LEAST_TILE);
    if (axis < 0) yield meanOf(polygon);
    else pending.push(...split(polygon, axisPlane(axis, cuts[axis]), ON_PLANE));
  }
}

function sun(name: string, intensity: number, color: Vec3, direction: Vec3): SceneLight {
  return { name, type: 'directional', position: [0, 0, 0], direction: toScene(direction), color, intensity };
}

function addWorldLighting(scene: Scene, world: MapEntity): void {
  const level = (name: string[], color: string[]) => {
    const value = numberKey(world, ...name) ?? 0;
    return value > 0 ? scaled(colorKey(world, ...color), value) : undefined;
  };
  const minimum = level(['_minlight', 'light', '_light'], ['_minlight_color', '_mincolor']);
  const skylight = level(['_sunlight2'], ['_sunlight2_color', '_sunlight_color2']);
  if (minimum) scene.lighting.minimum = minimum;
  if (skylight) scene.lighting.skylight = skylight;
  scene.lighting.bounce = (numberKey(world, '_bounce') ?? 0) > 0;
  scene.lighting.dirt = (numberKey(world, '_dirt', '_dirty') ?? 0) > 0;
  for (const [name, color, mangle] of [
    [
      ['_sunlight', '_sun_light'],
      ['_sunlight_color', '_sun_color'],
      ['_sunlight_mangle', '_sun_mangle', '_sun_angle'],
    ],
    [['_sun2'], ['_sun2_color'], ['_sun2_mangle']],
  ]) {
    const intensity = numberKey(world, ...name);
    if (intensity)
      scene.lights.push(
        sun(name[0], intensity, colorKey(world, ...color), directionKey(world, ...mangle) ?? DOWN),
      );
  }
}

/** `pieces` are all that is drawn, which `_surface` lights are copied over. */
export function addLights(scene: Scene, entities: MapEntity[], pieces: Piece[], metresPerUnit: number): void {
  scene.lighting = { model: 'quake' };
  const world = entities.find((entity) => entity.class === 'worldspawn');
  if (world) addWorldLighting(scene, world);
  const worldScale = (name: string, usual: number) =>
    Math.max((world && numberKey(world, name)) ?? 0, 0) / usual || 1;
  const targets = new Map(entities.toReversed().map((entity) => [textKey(entity, 'targetname'), entity]));

  for (const entity of entities.filter(isLight)) {
    // Only a light that something can switch on is ever off.
    if ((numberKey(entity, 'spawnflags') ?? 0) & START_OFF && textKey(entity, 'targetname')) continue;
    const name = describeEntity(entity);
    const origin = originOf(entity, scene.file) ?? [0, 0, 0];
    // Half-Life's editors write a colour and a brightness in one key.
    const numbers = numbersKey(entity, 'light', '_light');
    const intensity = (numbers.length === 4 ? numbers[3] : numbers[0]) || DEFAULT_LIGHT;
    const color = colorKey(entity, '_color', 'color', ...(numbers.length === 4 ? ['light', '_light'] : []));
    const targetName = textKey(entity, 'target');
    const target = targetName === undefined ? undefined : targets.get(targetName);
    const aim = minus((target && originOf(target, scene.file)) ?? origin, origin);
    const direction = lengthOf(aim) > 0 ? unit(aim) : directionKey(entity, 'mangle');

    if (numberKey(entity, '_sun')) {
      scene.lights.push(sun(name, intensity, color, direction ?? DOWN));
      continue;
    }
    if (numberKey(entity, '_sunlight2')) {
      scene.lighting.skylight = along(scene.lighting.skylight ?? [0, 0, 0], color, Math.max(intensity, 0));
      continue;
    }

    const formula = Math.trunc(
      numberKey(entity, 'delay') ?? FALLOFF_NAMES.indexOf(textKey(entity, 'delay') ?? ''),
    );
    const delay = formula in FALLOFF_NAMES ? formula : 0;
    const reach = delay === 0 ? (numberKey(entity, '_falloff') ?? 0) : 0;
    const fade = Math.max(numberKey(entity, 'wait') ?? 0, 0) || 1;
    const wait = reach > 0 ? Math.abs(intensity) / reach : fade * worldScale('_dist', 1);
    const outer = Math.min(Math.max(numberKey(entity, 'angle') ?? 0, 0) || DEFAULT_CONE, 360);
    const inner = Math.min(Math.max(numberKey(entity, '_softangle') ?? 0, 0) || outer, outer);
    const place = (point: Vec3, axis: Vec3 | undefined) => {
      const light: SceneLight = {
        name,
        type: axis ? 'spot' : 'point',
        position: toScene(point, metresPerUnit),
        direction: toScene(axis ?? DOWN),
        // `_range` scales what arrives. Scaling the intensity instead would change a linear light's reach.
        color: scaled(color, worldScale('_range', 0.5)),
        intensity,
        quake: { delay, wait, unitsPerMetre: 1 / metresPerUnit },
      };
      if (axis) light.cone = [(inner / 2) * RADIANS_PER_DEGREE, (outer / 2) * RADIANS_PER_DEGREE];
      if (scene.lights.push(light) > LIMITS.entities) {
        throw new InputError(
          scene.file,
          `${name} brings the map to more than ${LIMITS.entities} lights. Light a smaller area with it.`,
        );
      }
    };

    const surface = textKey(entity, '_surface');
    if (surface === undefined) {
      place(origin, direction);
      continue;
    }
    const texture = plainName(surface);
    for (const { face, polygon } of pieces) {
      if (face.paint.texture !== texture && fileName(face.paint.texture) !== texture) continue;
      const offset = numberKey(entity, '_surface_offset') || SURFACE_OFFSET;
      const axis = numberKey(entity, '_surface_spotlight') ? face.normal : direction;
      for (const centre of tileCentres(polygon)) place(along(centre, face.normal, offset), axis);
    }
  }
}
