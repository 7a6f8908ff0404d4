/** Every function that is given to `Work`. A function cannot be sent to another thread, so its name here is. */
import { createLighting } from './light/index.ts';
import { probeRooms } from './light/probes.ts';
import { lightBatch } from './light/sites.ts';
import { cutFaces } from './mesh/level.ts';
import { bakeUnlitModel, meshModel } from './models.ts';
import { findLayers } from './overlays.ts';
import { lightProps } from './props.ts';
import { layOutRooms } from './rooms/index.ts';
import { bakeSightlines } from './sightlines.ts';
import { convertImage } from './textures/convert.ts';
import { zipOneFile } from './zip.ts';

export const JOBS: Record<string, (...input: never[]) => unknown> = {
  bakeSightlines,
  bakeUnlitModel,
  convertImage,
  createLighting,
  cutFaces,
  findLayers,
  layOutRooms,
  lightBatch,
  lightProps,
  meshModel,
  probeRooms,
  zipOneFile,
};
