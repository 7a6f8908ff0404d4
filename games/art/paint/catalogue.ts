/** Every texture by name. The level builder reads sizes from here, so a misspelt name fails to compile. */
import { belongings } from './belongings.ts';
import { cutouts } from './cutouts.ts';
import { floors } from './floors.ts';
import { furnishings } from './furnishings.ts';
import { household } from './household.ts';
import { keepsakes } from './keepsakes.ts';
import { lights } from './lights.ts';
import { pictures } from './pictures.ts';
import { porter } from './porter.ts';
import { scenes } from './scenes.ts';
import { title } from './title.ts';
import { walls } from './walls.ts';

export const paintings = {
  ...walls,
  ...floors,
  ...furnishings,
  ...cutouts,
  ...pictures,
  ...lights,
  ...keepsakes,
  ...belongings,
  ...household,
  ...scenes,
  ...porter,
  title,
};

export type TextureName = keyof typeof paintings;
