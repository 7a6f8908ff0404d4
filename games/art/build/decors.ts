/** Schemes of decoration, and the night that every house stands in. */
import type { TextureName } from '../paint/catalogue.ts';
import type { Decor } from './house.ts';

/** Keys of the worldspawn. */
export const NIGHT = { _textures: '../art/textures', _dirt: 1, _bounce: 1 };

export function grand(
  wall: TextureName,
  floor: TextureName = 'parquet',
  ceiling: TextureName = 'coffer_white',
): Decor {
  return { wall, floor, ceiling, wainscot: 'wainscot_white', cornice: 'cornice_white' };
}

export function oaken(
  wall: TextureName,
  floor: TextureName = 'parquet',
  wainscot: TextureName = 'wainscot_dark',
): Decor {
  return { wall, floor, ceiling: 'coffer_oak', wainscot, cornice: 'cornice_oak' };
}

export function bare(
  wall: TextureName,
  floor: TextureName = 'flagstone',
  ceiling: TextureName = 'plaster',
): Decor {
  return { wall, floor, ceiling };
}
