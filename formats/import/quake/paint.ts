/** What a face's texture name and Quake 2 flags ask for, and where the texture lies on the face. */

import { RADIANS_PER_DEGREE } from '../../geometry/transform.ts';
import { along, cross, scaled } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { fraction } from '../color.ts';
import { fileName } from '../paths.ts';
import { numberKey, textKey, vectorKey } from './keys.ts';
import type { MapEntity, MapFace } from './parse.ts';

/**
 * `skip` and `clip` are solid but not drawn, and `ignored` is neither. `trigger` and `origin` only give
 * their entity a volume and a pivot.
 */
export type Role = 'wall' | 'sky' | 'fence' | 'liquid' | 'skip' | 'clip' | 'trigger' | 'origin' | 'ignored';

export interface Paint {
  /** As `plainName` spells it. */
  texture: string;
  role: Role;
  /** From 0 to 1. */
  alpha: number;
  /** How much light it gives off, by Quake 2's light flag. */
  light?: number;
  /** What its entity's keys add. The colour, as displayed, takes the texture's place. */
  style?: { additive?: boolean; unlit?: boolean; color?: Vec3; doubleSided?: boolean; lamp?: string };
}

/** Texel coordinates are `dot(axis, point) + offset`. */
export interface Mapping {
  axes: [Vec3, Vec3];
  offset: [number, number];
  /** Set when they count whole textures, not texels. */
  normalized?: boolean;
}

/** Quake 2's bits, from its qfiles.h. */
const CONTENTS = {
  liquid: 8 | 16 | 32,
  mist: 64,
  playerClip: 1 << 16,
  monsterClip: 1 << 17,
  origin: 1 << 24,
};
const FLAGS = { light: 1, sky: 4, warp: 8, third: 16, twoThirds: 32, noDraw: 128, hint: 256, skip: 512 };

const TOOLS = new Map<string, Role>([
  ['skip', 'skip'],
  ['caulk', 'skip'],
  ['nodraw', 'skip'],
  ['null', 'skip'],
  ['clip', 'clip'],
  ['playerclip', 'clip'],
  ['trigger', 'trigger'],
  ['origin', 'origin'],
  ['hint', 'ignored'],
  ['hintskip', 'ignored'],
  ['areaportal', 'ignored'],
  ['monsterclip', 'ignored'],
  // Half-Life's compilers.
  ['bevel', 'skip'],
  ['solidhint', 'skip'],
  ['aaatrigger', 'trigger'],
  ['boundingbox', 'ignored'],
  ...['clipbevel', 'clipbevelbrush', 'cliphull1'].map((name) => [name, 'clip'] as const),
  ...['cliphull2', 'cliphull3'].map((name) => [name, 'ignored'] as const),
  // Quake 3's.
  ...['full_clip', 'weapclip'].map((name) => [name, 'clip'] as const),
  ...['antiportal', 'botclip', 'clusterportal', 'donotenter', 'lightgrid', 'nodrawnonsolid', 'nodrop'].map(
    (name) => [name, 'ignored'] as const,
  ),
]);

/** Half-Life's `rendermode`. */
const RENDER = { normal: 0, color: 1, solid: 4, additive: 5 };

/** One spelling for a texture in a map, a WAD or a folder, where `*` cannot be part of a file's name. */
export function plainName(name: string): string {
  const path = name.normalize('NFC').toLowerCase().replaceAll('\\', '/');
  const last = fileName(path);
  const plain = last
    .replace(/^(star_|#)/, '*')
    .replace(/^plus_/, '+')
    .replace(/^minu_/, '-')
    .replace(/^divd_/, '/');
  return path.slice(0, path.length - last.length) + plain;
}

function roleOf(name: string, contents: number, flags: number): Role {
  const tool = TOOLS.get(name);
  if (tool) return tool;
  if (contents & CONTENTS.origin) return 'origin';
  if (contents & CONTENTS.playerClip) return 'clip';
  if (contents & CONTENTS.monsterClip || flags & FLAGS.hint) return 'ignored';
  if (name.startsWith('sky') || flags & FLAGS.sky) return 'sky';
  if (/^[*!]/.test(name) || contents & CONTENTS.liquid || flags & FLAGS.warp) return 'liquid';
  if (flags & (FLAGS.noDraw | FLAGS.skip)) return 'skip';
  return name.startsWith('{') ? 'fence' : 'wall';
}

/** `clear` has the textures that can be seen through, though their names do not say so. */
export function paintOf(face: Pick<MapFace, 'texture'> & Partial<MapFace>, clear?: Set<string>): Paint {
  const { contents = 0, flags = 0, value = 0 } = face;
  const texture = plainName(face.texture);
  const name = fileName(texture);
  const named = roleOf(name, contents, flags);
  const role = named === 'wall' && clear?.has(texture) ? 'fence' : named;
  // `*waterskip` and its like are the unseen sides of a liquid.
  if (role === 'liquid' && name.endsWith('skip')) return { texture, role, alpha: 0 };
  return {
    texture,
    role,
    alpha: flags & FLAGS.third ? 1 / 3 : flags & FLAGS.twoThirds ? 2 / 3 : 1,
    light: flags & FLAGS.light && value > 0 ? value : undefined,
  };
}

/** With what its entity asks for: ericw-tools' `_alpha` and `_mirrorinside`, Half-Life's render modes, and our `lamp`. */
export function styled(paint: Paint, entity: MapEntity): Paint {
  if (entity.class === 'worldspawn') return paint;
  const mode = numberKey(entity, 'rendermode') ?? RENDER.normal;
  const amount = fraction((numberKey(entity, 'renderamt') ?? 0) / 255);
  const style: Paint['style'] = {};
  let alpha = numberKey(entity, 'zhlt_invisible') ? 0 : fraction(numberKey(entity, '_alpha', 'alpha') || 1);
  if (mode === RENDER.solid) alpha *= Math.sign(amount);
  else if (mode !== RENDER.normal) {
    alpha *= amount;
    style.unlit = true;
  }
  if (mode === RENDER.additive) style.additive = true;
  if (mode === RENDER.color) style.color = scaled(vectorKey(entity, 'rendercolor') ?? [0, 0, 0], 1 / 255);
  if (numberKey(entity, '_mirrorinside')) style.doubleSided = true;
  const lamp = textKey(entity, 'lamp');
  if (lamp !== undefined) style.lamp = lamp;
  return { ...paint, alpha: paint.alpha * alpha, ...(Object.keys(style).length > 0 && { style }) };
}

export const isDrawn = ({ role, alpha }: Paint) =>
  alpha > 0 && (role === 'wall' || role === 'sky' || role === 'fence' || role === 'liquid');

export const isOpaque = ({ role, alpha, style }: Paint) =>
  alpha === 1 && !style?.additive && (role === 'wall' || role === 'sky');

export const isMist = (face: MapFace) => (face.contents & CONTENTS.mist) !== 0;

/** The standard form projects along the world axis nearest the normal. At 45°, Z wins over X, and X over Y. */
export function worldAxes(normal: Vec3, degrees: number): [Vec3, Vec3] {
  const [x, y, z] = normal.map(Math.abs);
  const tie = 1e-9;
  const [across, down] = z >= Math.max(x, y) - tie ? [0, 1] : x >= y - tie ? [1, 2] : [0, 2];
  const [sin, cos] = [Math.sin(degrees * RADIANS_PER_DEGREE), Math.cos(degrees * RADIANS_PER_DEGREE)];
  const u: Vec3 = [0, 0, 0];
  const v: Vec3 = [0, 0, 0];
  [u[across], u[down]] = [cos, sin];
  [v[across], v[down]] = [sin, -cos];
  return [u, v];
}

/** Below this a scale is a slip of the hand; editors read 0 as 1. */
const LEAST_SCALE = 1e-4;

/** A brush primitive's matrix applies to two axes in the face's plane: a level one, and one down the slope. */
function primitiveMapping([s, t]: [Vec3, Vec3], normal: Vec3): Mapping {
  const [x, y] = normal.map((part) => (Math.abs(part) < 1e-6 ? 0 : part));
  const yaw = Math.atan2(y, x);
  const across = [-Math.sin(yaw), Math.cos(yaw), 0];
  const down = cross(across, normal);
  const axisOf = (row: Vec3) => along(scaled(across, row[0]), down, row[1]);
  return { axes: [axisOf(s), axisOf(t)], offset: [s[2], t[2]], normalized: true };
}

export function mappingOf(face: MapFace, normal: Vec3): Mapping {
  if (face.matrix) return primitiveMapping(face.matrix, normal);
  const axes = face.axes ?? worldAxes(normal, face.rotation);
  const stretched = (axis: number) =>
    scaled(axes[axis], Math.abs(face.scale[axis]) < LEAST_SCALE ? 1 : 1 / face.scale[axis]);
  return {
    axes: [stretched(0), stretched(1)],
    offset: face.offset,
    normalized: face.normalized,
  };
}

/** Gives the paint of one entity's faces. Most are alike, and share one. */
export function painterOf(entity: MapEntity, clear?: Set<string>): (face: MapFace) => Paint {
  const byTexture = new Map<string, Paint>();
  return (face) => {
    if (face.contents || face.flags) return styled(paintOf(face, clear), entity);
    const paint = byTexture.get(face.texture) ?? styled(paintOf(face, clear), entity);
    byTexture.set(face.texture, paint);
    return paint;
  };
}
