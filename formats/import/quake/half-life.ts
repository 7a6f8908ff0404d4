/**
 * Half-Life's lights, as Valve's qrad computes them. They add up linearly, fall off by the inverse square and get
 * a gamma at the end, so they become physical lights with a fixed exposure.
 */
import { RADIANS_PER_DEGREE } from '../../geometry/transform.ts';
import { scaled } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Files } from '../files.ts';
import { findFile, findReferenced } from '../files.ts';
import { folderOf, joinPath, stemOf } from '../paths.ts';
import type { SceneLight, SceneLighting } from '../scene.ts';
import { decodeText } from '../text.ts';
import { describeEntity, numberKey, numbersIn, numbersKey, textKey, toScene, vectorKey } from './keys.ts';
import { plainName } from './paint.ts';
import type { MapEntity } from './parse.ts';
import { foldersAround } from './textures.ts';
import { HEMISPHERE, type Tile } from './tiles.ts';

/** What each texture gives off, by channel. */
export type TextureLights = Map<string, Vec3>;

/** The light that shows a texture as it is: qrad stores 256 × √(2 × light / 256), and the game draws 128 as 1. */
const WHITE = 32;
/** The share of the sun's light that a floor gets from the rest of an open sky. */
const SKY_SHARE = 1 / 8;
/** qrad's `DIRECT_SCALE`, times what `HEMISPHERE` loses by fading as the cosine squared. */
const TEXTURE_SCALE = 0.1 * 1.5;
/** Degrees from a spotlight's axis. */
const DEFAULT_CONE = 10;

export const halfLifeLighting = (): SceneLighting => ({
  model: 'physical',
  settings: { exposure: 1, ambient: 0, ambientOcclusion: 0 },
});

const hasOwnClass = (entity: MapEntity) =>
  /^light_(spot|environment|surface)$/.test(entity.class) && !textKey(entity, 'mangle', '_sun');

export const isHalfLifeLight = (entity: MapEntity) =>
  !textKey(entity, 'light') && (hasOwnClass(entity) || numbersKey(entity, '_light').length >= 3);

/** One number is white, three are a colour, and a fourth scales the colour, out of 255. */
function channelsOf(numbers: number[]): Vec3 {
  const [red = 0, green = red, blue = red, brightness = 255] = numbers.map((value) => Math.max(value, 0));
  return scaled([red, green, blue], brightness / 255);
}

function directionOf(entity: MapEntity): Vec3 {
  const angles = vectorKey(entity, 'angles') ?? [0, 0, 0];
  const angle = numberKey(entity, 'angle') || angles[1];
  if (angle === -1 || angle === -2) return [0, 0, angle === -1 ? 1 : -1];
  const yaw = angle * RADIANS_PER_DEGREE;
  // Positive is up, unlike any other entity's pitch.
  const pitch = (numberKey(entity, 'pitch') || angles[0]) * RADIANS_PER_DEGREE;
  return [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)];
}

/** The sun or spotlight that Half-Life's classes and `_cone` ask for. `aim` points at its target, if it has one. */
export function halfLifeShape(
  entity: MapEntity,
  aim: Vec3 | undefined,
): Pick<SceneLight, 'type' | 'direction' | 'cone'> | undefined {
  if (!hasOwnClass(entity) && !(aim && (isHalfLifeLight(entity) || textKey(entity, '_cone'))))
    return undefined;
  const direction = toScene(aim ?? directionOf(entity));
  if (entity.class === 'light_environment' || numberKey(entity, '_sky'))
    return { type: 'directional', direction };
  const inner = Math.abs(numberKey(entity, '_cone') || DEFAULT_CONE);
  const outer = Math.max(numberKey(entity, '_cone2') ?? 0, inner);
  const radians = (degrees: number) => Math.min(degrees, 180) * RADIANS_PER_DEGREE;
  return { type: 'spot', direction, cone: [radians(inner), radians(outer)] };
}

function strengthOf(channels: Vec3, factor: number): Pick<SceneLight, 'color' | 'intensity'> {
  const peak = Math.max(...channels);
  return { color: scaled(channels, 1 / (peak || 1)), intensity: (peak * factor) / WHITE };
}

/** A sun also adds the light of its sky to `lighting`. */
export function halfLifeLight(
  entity: MapEntity,
  { origin, aim }: { origin: Vec3; aim?: Vec3 },
  metresPerUnit: number,
  lighting: SceneLighting,
): SceneLight {
  const shape = halfLifeShape(entity, aim);
  const stated = channelsOf(numbersKey(entity, '_light', 'light'));
  const channels = Math.max(...stated) > 0 ? stated : channelsOf([shape ? 500 : 300]);
  const light = { name: describeEntity(entity), position: toScene(origin, metresPerUnit) };
  if (shape?.type === 'directional') {
    const diffuse = numbersKey(entity, '_diffuse_light');
    const sky = diffuse.length > 0 ? channelsOf(diffuse) : channels;
    lighting.skylight = scaled(sky, SKY_SHARE / WHITE);
    return { ...light, ...shape, ...strengthOf(channels, 1) };
  }
  // qrad multiplies a lamp by a tenth of its brightest channel, squared. Later compilers add `_fade`.
  const boost = Math.max(...channels) ** 2 / 10 / (Math.abs(numberKey(entity, '_fade') ?? 0) || 1);
  return {
    type: 'point',
    direction: [0, -1, 0],
    ...light,
    ...shape,
    ...strengthOf(channels, boost * metresPerUnit ** 2),
  };
}

export function textureLight(name: string, channels: Vec3, tile: Tile, metresPerUnit: number): SceneLight {
  return {
    name,
    type: 'spot',
    position: toScene(tile.point, metresPerUnit),
    direction: toScene(tile.normal),
    cone: HEMISPHERE,
    ...strengthOf(channels, tile.area * TEXTURE_SCALE * metresPerUnit ** 2),
  };
}

/** From `lights.rad`, `MAP.rad`, `info_texlights` and `light_surface`. Of two for one texture, the later wins. */
export async function findTextureLights(
  entities: MapEntity[],
  path: string,
  files: Files,
): Promise<TextureLights> {
  const lists = [
    await findReferenced(files, foldersAround(path), 'lights.rad'),
    await findFile(files, joinPath(folderOf(path), `${stemOf(path)}.rad`)),
  ];
  const lines = lists.flatMap((list) => (list ? decodeText(list.bytes).split('\n') : []));
  const stated = lines.map((line) => /^\s*(?!\/\/)(\S+)\s+(\S.*)/.exec(line)?.slice(1) ?? []);
  for (const entity of entities) {
    if (entity.class === 'light_surface')
      stated.push(['_tex', '_light'].map((key) => textKey(entity, key) ?? ''));
    if (entity.class !== 'info_texlights') continue;
    for (const pair of entity.keys) if (!/^(classname$|origin$|_tb_)/.test(pair[0])) stated.push(pair);
  }
  const lights: TextureLights = new Map();
  for (const [texture = '', value = ''] of stated) {
    const channels = channelsOf(numbersIn(value));
    if (Math.max(...channels) > 0) lights.set(plainName(texture), channels);
    else lights.delete(plainName(texture));
  }
  return lights;
}
