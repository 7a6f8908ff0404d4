/** What a face's texture name and Quake 2 flags ask for, and where the texture lies on the face. */

import { RADIANS_PER_DEGREE } from '../../geometry/transform.ts';
import { scaled } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { fileName } from '../paths.ts';
import type { MapFace } from './parse.ts';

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
}

/** Texel coordinates are `dot(axis, point) + offset`. */
export interface Mapping {
  axes: [Vec3, Vec3];
  offset: [number, number];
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
]);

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

function roleOf(name: string, { contents, flags }: MapFace): Role {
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
export function paintOf(face: MapFace, clear?: Set<string>): Paint {
  const texture = plainName(face.texture);
  const name = fileName(texture);
  const named = roleOf(name, face);
  const role = named === 'wall' && clear?.has(texture) ? 'fence' : named;
  // `*waterskip` and its like are the unseen sides of a liquid.
  if (role === 'liquid' && name.endsWith('skip')) return { texture, role, alpha: 0 };
  return {
    texture,
    role,
    alpha: face.flags & FLAGS.third ? 1 / 3 : face.flags & FLAGS.twoThirds ? 2 / 3 : 1,
    light: face.flags & FLAGS.light && face.value > 0 ? face.value : undefined,
  };
}

export const isDrawn = ({ role, alpha }: Paint) =>
  alpha > 0 && (role === 'wall' || role === 'sky' || role === 'fence' || role === 'liquid');

export const isOpaque = ({ role, alpha }: Paint) => alpha === 1 && (role === 'wall' || role === 'sky');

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

export function mappingOf(face: MapFace, normal: Vec3): Mapping {
  const [u, v] = face.axes ?? worldAxes(normal, face.rotation);
  const [scaleU, scaleV] = face.scale.map((scale) => (Math.abs(scale) < LEAST_SCALE ? 1 : scale));
  return { axes: [scaled(u, 1 / scaleU), scaled(v, 1 / scaleV)], offset: face.offset };
}
