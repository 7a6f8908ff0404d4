/** The shader of all that is in the world, and which variant of it each draw takes. */
import type { Device } from './device.ts';
import { FLASHLIGHT_BIT, type Frame } from './frame.ts';
import gte from './gte.glsl?raw';
import type { Mesh } from './mesh.ts';
import { MASKED } from './passes.ts';
import { FEATURE, type Program, type Shader } from './programs.ts';
import view from './view.glsl?raw';
import fragment from './world.frag.glsl?raw';
import vertex from './world.vert.glsl?raw';

export const WORLD: Shader = { vertex: view + gte + vertex, fragment: view + fragment };

const PASS_FEATURES = [
  0,
  FEATURE.BACK,
  FEATURE.BACK | FEATURE.MASKED,
  FEATURE.BACK | FEATURE.BLENDED,
  FEATURE.BACK | FEATURE.BLENDED,
];

export const lookFeatures = ({ look }: Frame): number =>
  (look.snap ? FEATURE.SNAP : 0) |
  (look.affine ? FEATURE.AFFINE : 0) |
  (look.dither ? FEATURE.DITHER : 0) |
  (look.fog ? FEATURE.FOG : 0) |
  (look.filter ? FEATURE.FILTER : 0) |
  (look.shadows ? FEATURE.SHADOW : 0);

export const lightFeatures = (lightMask: number): number =>
  lightMask & FLASHLIGHT_BIT ? FEATURE.FLASHLIGHT : 0;

/** The variant for one pass of a mesh, with the features that all of the device's draws now have. */
export function variantOf(device: Device, mesh: Mesh, pass: number, features: number): number {
  // The level's sky is all in the masked pass and after.
  let own = mesh === device.level && pass < MASKED ? mesh.features & ~FEATURE.SKY : mesh.features;
  // Only props are many enough to be worth another program for having no texture.
  if (!(features & FEATURE.PROP)) own &= ~FEATURE.PLAIN;
  const all = device.features | own | PASS_FEATURES[pass] | features;
  return all & FEATURE.CASTER ? all & ~FEATURE.FLASHLIGHT : all;
}

/** Gets all but the placement ready to draw one pass of a mesh. */
export function beginMesh(device: Device, mesh: Mesh, pass: number, features: number): Program {
  const program = device.use(WORLD, variantOf(device, mesh, pass, features));
  device.bind(program, mesh, pass);
  return program;
}
