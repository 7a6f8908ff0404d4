/** Every function that is given to `Work`. A function cannot be sent to another thread, so its name here is. */
import { setUpLighting } from './light/index.ts';
import { cutFaces } from './mesh/level.ts';
import { bakeUnlitModel, meshModel } from './models.ts';
import { bakeSightlines } from './sightlines.ts';
import { convertImage } from './textures/convert.ts';

export const JOBS: Record<string, (...input: never[]) => unknown> = {
  bakeSightlines,
  bakeUnlitModel,
  convertImage,
  cutFaces,
  meshModel,
  setUpLighting,
};
