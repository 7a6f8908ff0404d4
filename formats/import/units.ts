/** A level's own units and axes, in which its settings file is written. */

import { scaled } from '../geometry/vector.ts';
import type { Vec3 } from '../pack/index.ts';
import { endingOf } from './paths.ts';

export const QUAKE_UNITS_PER_METRE = 32;

export interface Units {
  /** Metres to a unit. */
  metres: number;
  /** Turns a direction from the file's axes to ours, and back. */
  turn(vector: Vec3): Vec3;
  unturn(vector: Vec3): Vec3;
  /** Turns and scales a point. */
  toMetres(point: Vec3): Vec3;
  fromMetres(point: Vec3): Vec3;
}

/** Quake's maps have +Z up. */
export function unitsOf(level: string, scale: number): Units {
  const quake = endingOf(level) === 'map';
  const metres = quake ? scale / QUAKE_UNITS_PER_METRE : scale;
  const turn = ([x, y, z]: Vec3): Vec3 => (quake ? [x, z, 0 - y] : [x, y, z]);
  const unturn = ([x, y, z]: Vec3): Vec3 => (quake ? [x, 0 - z, y] : [x, y, z]);
  return {
    metres,
    turn,
    unturn,
    toMetres: (point) => scaled(turn(point), metres),
    fromMetres: (point) => scaled(unturn(point), 1 / metres),
  };
}
