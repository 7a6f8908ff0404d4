/**
 * Light entities and the worldspawn's lighting keys, with the meanings and defaults that ericw-tools gives them.
 * A map whose lights are mostly written for Half-Life is lit as that game is.
 */
import { RADIANS_PER_DEGREE } from '../../geometry/transform.ts';
import { along, lengthOf, minus, scaled, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { InputError } from '../../pack/index.ts';
import { LIMITS } from '../../pack/limits.ts';
import { meanColor } from '../images.ts';
import { addLamp } from '../lamps.ts';
import { fileName } from '../paths.ts';
import { PATTERN_HINT, patternOf, QUAKE_STYLES } from '../patterns.ts';
import type { Scene, SceneLight, SceneLighting } from '../scene.ts';
import type { Piece } from './brush.ts';
import {
  halfLifeLight,
  halfLifeLighting,
  halfLifeShape,
  isHalfLifeLight,
  type TextureLights,
  textureLight,
} from './half-life.ts';
import { describeEntity, numberKey, numbersKey, originOf, textKey, toScene, vectorKey } from './keys.ts';
import { plainName } from './paint.ts';
import type { MapEntity } from './parse.ts';
import type { FoundTexture } from './textures.ts';
import { HEMISPHERE, tilesOf } from './tiles.ts';

export interface LightSources {
  entities: MapEntity[];
  /** All that is drawn. Some of it may give off light. */
  pieces: Piece[];
  textures: Map<string, FoundTexture>;
  /** Present when the map is lit as in Half-Life. */
  halfLife?: TextureLights;
  metresPerUnit: number;
}

interface Context extends LightSources {
  lighting: SceneLighting;
  world?: MapEntity;
}

const DEFAULT_LIGHT = 300;
/** The whole width of a spotlight's cone, in degrees. */
const DEFAULT_CONE = 40;
const DEFAULT_SAMPLES = 16;
const START_OFF = 1;
const FIRST_SWITCHED_STYLE = 32;
const DOWN: Vec3 = [0, 0, -1];
const FALLOFF_NAMES = ['linear', 'inverse', 'inverse2', 'infinite', 'localmin', 'inverse2a'];
/** Suns that stand for the lower half of the sky. */
const LOWER_SUNS = 4;
/** From a Quake 2 face's value and area to a light with `delay` 2: that compiler's 0.4, and ours halves the sum. */
const QUAKE2_SURFACE_SCALE = (0.4 * 2) / 128 ** 2;

export const isLight = (entity: MapEntity) => entity.class.startsWith('light') && entity.brushes.length === 0;

/** A sun, a sky dome or a pattern for surfaces: its own place means nothing. */
export const isPlaceless = (entity: MapEntity) =>
  /^(info_texlights|light_surface)$/.test(entity.class) ||
  (isLight(entity) &&
    (Boolean(textKey(entity, '_surface')) ||
      ['_sun', '_sunlight2', '_sunlight3'].some((key) => numberKey(entity, key))));

/** By a vote of its lights. Texture lights, which may come from a file shared with other maps, only break a tie. */
export function isLitAsHalfLife(entities: MapEntity[], textureLights: TextureLights): boolean {
  const lights = entities.filter(isLight);
  const hasSun = entities.some((entity) => entity.class === 'worldspawn' && numberKey(entity, '_sunlight'));
  const lead = 2 * lights.filter(isHalfLifeLight).length - lights.length - Number(hasSun);
  return lead > 0 || (lead === 0 && textureLights.size > 0);
}

/** Written from 0 to 1, or from 0 to 255. */
function colorKey(entity: MapEntity, ...names: string[]): Vec3 {
  const color = (vectorKey(entity, ...names) ?? [1, 1, 1]).map((channel) => Math.max(channel, 0)) as Vec3;
  return Math.max(...color) > 1 ? scaled(color, 1 / 255) : color;
}

/** Degrees of yaw, and of pitch with positive up. */
function directionAt(degrees: Vec3): Vec3 {
  const [yaw, pitch] = scaled(degrees, RADIANS_PER_DEGREE);
  return [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)];
}

function directionKey(entity: MapEntity, ...names: string[]): Vec3 | undefined {
  const mangle = vectorKey(entity, ...names);
  return mangle && directionAt(mangle);
}

/** From the first of these entities that states it. */
function angleScaleOf(...entities: (MapEntity | undefined)[]): Pick<SceneLight, 'angleScale'> {
  const angleScale = entities
    .map((entity) => entity && numberKey(entity, '_anglescale', '_anglesense'))
    .find((value) => value !== undefined && value >= 0 && value <= 1);
  return angleScale === undefined ? {} : { angleScale };
}

type Emission = Pick<SceneLight, 'name' | 'intensity' | 'color' | 'angleScale'>;

const sun = (source: Emission, direction: Vec3): SceneLight => ({
  ...source,
  type: 'directional',
  position: [0, 0, 0],
  direction: toScene(direction),
});

const lowerSky = (source: Emission) =>
  Array.from({ length: LOWER_SUNS }, (_, index) =>
    sun({ ...source, intensity: source.intensity / LOWER_SUNS }, directionAt([45 + index * 90, 45, 0])),
  );

function worldLighting(world: MapEntity, metresPerUnit: number): SceneLighting {
  const positive = (...names: string[]) => Math.max(numberKey(world, ...names) ?? 0, 0);
  const lighting: SceneLighting = {
    model: 'quake',
    bounce: positive('_bounce') > 0,
    dirt: positive('_dirt', '_dirty') > 0,
  };
  const [minimum, skylight] = [positive('_minlight', 'light', '_light'), positive('_sunlight2')];
  if (minimum) lighting.minimum = scaled(colorKey(world, '_minlight_color', '_mincolor'), minimum);
  if (skylight) lighting.skylight = scaled(colorKey(world, '_sunlight2_color', '_sunlight_color2'), skylight);
  const [bounce, dirt, depth] = ['_bouncescale', '_dirtscale', '_dirtdepth'].map((key) => positive(key));
  const settings = {
    ...(lighting.bounce && bounce && { bounce: Math.min(bounce, 4) }),
    // The baker's usual occlusion is 0.8.
    ...(lighting.dirt && dirt && { ambientOcclusion: Math.min(0.8 * dirt, 1) }),
    ...(lighting.dirt && depth && { occlusionDistance: depth * metresPerUnit }),
  };
  return Object.keys(settings).length > 0 ? { ...lighting, settings } : lighting;
}

function* worldSuns(world: MapEntity): Generator<SceneLight> {
  const sourceOf = (names: string[], colors: string[]): Emission => ({
    name: names[0],
    intensity: numberKey(world, ...names) ?? 0,
    color: colorKey(world, ...colors),
    ...angleScaleOf(world),
  });
  const first = sourceOf(['_sunlight', '_sun_light'], ['_sunlight_color', '_sun_color']);
  const second = sourceOf(['_sun2'], ['_sun2_color']);
  const lower = sourceOf(['_sunlight3'], ['_sunlight3_color', '_sunlight_color3']);
  if (first.intensity)
    yield sun(first, directionKey(world, '_sunlight_mangle', '_sun_mangle', '_sun_angle') ?? DOWN);
  if (second.intensity) yield sun(second, directionKey(world, '_sun2_mangle') ?? DOWN);
  if (lower.intensity) yield* lowerSky(lower);
}

/** A worldspawn's key that scales every light, against its usual value. */
const worldScale = ({ world }: Context, name: string, usual: number) =>
  Math.max((world && numberKey(world, name)) ?? 0, 0) / usual || 1;

function falloffOf(entity: MapEntity, intensity: number, context: Context) {
  const formula = Math.trunc(
    numberKey(entity, 'delay') ?? FALLOFF_NAMES.indexOf(textKey(entity, 'delay') ?? ''),
  );
  const delay = formula in FALLOFF_NAMES ? formula : 0;
  const reach = delay === 0 ? (numberKey(entity, '_falloff') ?? 0) : 0;
  const fade = Math.max(numberKey(entity, 'wait') ?? 0, 0) || 1;
  const wait = reach > 0 ? Math.abs(intensity) / reach : fade * worldScale(context, '_dist', 1);
  return { delay, wait, unitsPerMetre: 1 / context.metresPerUnit };
}

function coneOf(entity: MapEntity): [inner: number, outer: number] {
  const outer = Math.min(Math.max(numberKey(entity, 'angle') ?? 0, 0) || DEFAULT_CONE, 360);
  const inner = Math.min(Math.max(numberKey(entity, '_softangle') ?? 0, 0) || outer, outer);
  return [(inner / 2) * RADIANS_PER_DEGREE, (outer / 2) * RADIANS_PER_DEGREE];
}

/** `aim` points at its target, if it has one. */
function* quakeLights(
  entity: MapEntity,
  { origin, aim }: { origin: Vec3; aim?: Vec3 },
  context: Context,
): Generator<SceneLight> {
  const { lighting, metresPerUnit } = context;
  // Half-Life's editors write a colour and a brightness in one key.
  const numbers = numbersKey(entity, 'light', '_light');
  const source: Emission = {
    name: describeEntity(entity),
    intensity: (numbers.length === 4 ? numbers[3] : numbers[0]) || DEFAULT_LIGHT,
    color: colorKey(entity, '_color', 'color', ...(numbers.length === 4 ? ['light', '_light'] : [])),
    ...angleScaleOf(entity, context.world),
  };
  const direction = aim ?? directionKey(entity, 'mangle');
  const shape = halfLifeShape(entity, aim);
  if (shape?.type === 'directional') return yield { ...sun(source, DOWN), ...shape };
  if (numberKey(entity, '_sun')) return yield sun(source, direction ?? DOWN);
  if (numberKey(entity, '_sunlight3')) return yield* lowerSky(source);
  if (numberKey(entity, '_sunlight2')) {
    lighting.skylight = along(lighting.skylight ?? [0, 0, 0], source.color, Math.max(source.intensity, 0));
    return;
  }

  const quake = falloffOf(entity, source.intensity, context);
  // `_deviance` splits a light into many, and a linear one is not dimmed to make up for it.
  const isSplit = quake.delay === 0 && (numberKey(entity, '_deviance') ?? 0) > 0;
  const copies = isSplit ? Math.max(numberKey(entity, '_samples') ?? DEFAULT_SAMPLES, 1) : 1;
  const lightAt = (point: Vec3, axis: Vec3 | undefined): SceneLight => ({
    ...source,
    type: axis ? 'spot' : 'point',
    position: toScene(point, metresPerUnit),
    direction: toScene(axis ?? DOWN),
    // These scale what arrives. Scaling the intensity instead would change a linear light's reach.
    color: scaled(source.color, worldScale(context, '_range', 0.5) * copies),
    quake,
    ...(axis && { cone: coneOf(entity) }),
  });

  const surface = textKey(entity, '_surface');
  if (surface === undefined) return yield { ...lightAt(origin, direction), ...shape };
  const texture = plainName(surface);
  for (const piece of context.pieces) {
    const { paint } = piece.face;
    if (paint.texture !== texture && fileName(paint.texture) !== texture) continue;
    for (const { point, normal } of tilesOf(piece, numberKey(entity, '_surface_offset')))
      yield lightAt(point, numberKey(entity, '_surface_spotlight') ? normal : direction);
  }
}

/** Half-Life's texture lights, or the faces that have Quake 2's light flag and shine in their texture's colour. */
function* faceLights(context: Context): Generator<SceneLight> {
  const { pieces, halfLife, textures, metresPerUnit } = context;
  const colors = new Map<string, Vec3>();
  const colorOf = (texture: string) => {
    const image = textures.get(texture)?.image;
    const mean = colors.get(texture) ?? ((image ? meanColor(image).map(Math.sqrt) : [1, 1, 1]) as Vec3);
    colors.set(texture, mean);
    return mean;
  };
  for (const piece of pieces) {
    const { texture, light } = piece.face.paint;
    const name = `the texture "${texture}"`;
    const channels = halfLife?.get(fileName(texture));
    if (channels) for (const tile of tilesOf(piece)) yield textureLight(name, channels, tile, metresPerUnit);
    if (halfLife || !light) continue;
    for (const { point, normal, area } of tilesOf(piece)) {
      yield {
        name,
        type: 'spot',
        position: toScene(point, metresPerUnit),
        direction: toScene(normal),
        cone: HEMISPHERE,
        color: colorOf(texture),
        intensity: light * area * QUAKE2_SURFACE_SCALE * worldScale(context, '_surflightscale', 1),
        angleScale: 1,
        quake: { delay: 2, wait: 1, unitsPerMetre: 1 / metresPerUnit },
      };
    }
  }
}

/** The lamp that its `lamp` or its `targetname` names, or else its `style`. */
function lampOf(entity: MapEntity, scene: Scene): number | undefined {
  const style = Math.trunc(numberKey(entity, 'style') ?? 0);
  const name = textKey(entity, 'lamp', 'targetname');
  if (name === undefined && style <= 0) return undefined;
  // Only a light that something can switch on is ever off.
  const switches = name !== undefined || style >= FIRST_SWITCHED_STYLE;
  const isOff = switches && (numberKey(entity, 'spawnflags') ?? 0) & START_OFF;
  const stated = textKey(entity, 'pattern');
  const pattern = stated === undefined ? QUAKE_STYLES[style] : patternOf(stated);
  if (stated !== undefined && !pattern)
    scene.warnings.push(`Ignored the "pattern" of ${describeEntity(entity)}. It must be ${PATTERN_HINT}.`);
  return addLamp(scene, { name: name ?? String(style), brightness: isOff ? 0 : undefined, pattern });
}

function* entityLights(context: Context, scene: Scene): Generator<SceneLight> {
  const { file } = scene;
  const { entities, halfLife, lighting, metresPerUnit } = context;
  const targets = new Map(entities.toReversed().map((entity) => [textKey(entity, 'targetname'), entity]));
  for (const entity of entities.filter(isLight)) {
    if (numberKey(entity, '_nostaticlight') || entity.class === 'light_surface') continue;
    const origin = originOf(entity, file) ?? [0, 0, 0];
    const targetName = textKey(entity, 'target');
    const target = targetName === undefined ? undefined : targets.get(targetName);
    const toward = minus((target && originOf(target, file)) ?? origin, origin);
    const place = { origin, aim: lengthOf(toward) > 0 ? unit(toward) : undefined };
    const lamp = lampOf(entity, scene);
    const lights = halfLife
      ? [halfLifeLight(entity, place, metresPerUnit, lighting)]
      : quakeLights(entity, place, context);
    for (const light of lights) yield lamp === undefined ? light : { ...light, lamp };
  }
}

export function addLights(scene: Scene, sources: LightSources): void {
  const world = sources.entities.find((entity) => entity.class === 'worldspawn');
  if (sources.halfLife) scene.lighting = halfLifeLighting();
  else scene.lighting = world ? worldLighting(world, sources.metresPerUnit) : { model: 'quake' };
  const context = { ...sources, world, lighting: scene.lighting };
  const suns = world && !sources.halfLife ? worldSuns(world) : [];
  for (const lights of [suns, entityLights(context, scene), faceLights(context)]) {
    for (const light of lights) {
      if (scene.lights.push(light) <= LIMITS.entities) continue;
      throw new InputError(
        scene.file,
        `${light.name} brings the map to more than ${LIMITS.entities} lights. Light a smaller area with it.`,
      );
    }
  }
  // With nothing to light it, a map is lit evenly and not left black.
  if (sources.halfLife && scene.lights.length === 0) scene.lighting = { model: 'quake' };
}
