/**
 * Readies programs and meshes before a frame needs them. Linking can run beside the page, but a driver finishes a
 * program only at its first draw. So each is also drawn with once, one a frame, just before the picture is cleared.
 */
import type { Device } from './device.ts';
import type { DrawnModel, Frame } from './frame.ts';
import type { Mesh } from './mesh.ts';
import { FADE } from './overlays.ts';
import { MASKED, PASSES } from './passes.ts';
import { BINDING, FEATURE } from './programs.ts';
import { COPY } from './quad.ts';
import { lookFeatures, variantOf, WORLD } from './world-shader.ts';

export interface Pending {
  features: number;
  /** A model that has the attributes that the variant reads; null for the level. */
  model: DrawnModel | null;
  pass: number;
}

/** What a game may come to draw. */
export interface Needs {
  models: DrawnModel[];
  /** The batches of its props. */
  batches: DrawnModel[];
}

/** Uploads the models, starts every variant that they and the frame's look can need, and returns those that are new. */
export function startPrograms(device: Device, frame: Frame, { models, batches }: Needs): Pending[] {
  const { programs, level } = device;
  const pending: Pending[] = [];
  function add(model: DrawnModel | null, mesh: Mesh, extra: number): void {
    for (let pass = 0; pass < PASSES; pass++) {
      if (!mesh.mayUse(pass)) continue;
      for (const lit of device.steps.openings?.variants ?? [0, FEATURE.FLASHLIGHT]) {
        device.features = lookFeatures(frame);
        const features = variantOf(device, mesh, pass, extra | lit);
        if (!programs.has(WORLD, features)) pending.push({ features, model, pass });
        programs.start(WORLD, features);
      }
      device.features = FEATURE.CASTER;
      const casts = frame.look.shadows && model && pass <= MASKED && !(extra & FEATURE.FADE);
      if (casts) programs.start(WORLD, variantOf(device, mesh, pass, extra));
    }
  }

  device.forgetState();
  if (level) add(null, level, 0);
  for (const model of models)
    for (const skin of model.rig ? [0, FEATURE.SKIN] : [0]) add(model, device.meshOf(model), skin);
  for (const batch of batches)
    for (const fade of [0, FEATURE.FADE]) add(batch, device.meshOf(batch), FEATURE.PROP | fade);
  for (const shader of [COPY, FADE]) programs.start(shader, 0);
  if (batches.length && !frame.headset)
    device.steps.occlusion?.startOcclusionPrograms(device, frame.look.shadows);
  return pending;
}

/** Draws one triangle with the last of `pending`, if it is linked. An eye must be begun, and the picture not yet cleared. */
export function warmOne(device: Device, pending: Pending[], joints: WebGLBuffer): void {
  const { gl } = device;
  const { features, model, pass } = pending[pending.length - 1];
  if (device.programs.isBusy(WORLD, features)) return;
  pending.pop();
  const mesh = model ? device.meshOf(model) : device.level;
  if (!mesh || !(model ?? device.pack.level)?.indices.length) return;
  device.bind(device.use(WORLD, features), mesh, pass);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, BINDING.Joints, joints);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}
