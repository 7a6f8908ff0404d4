import type { CameraRig } from '../../core/index.ts';

/** The rigs that film cutscenes. In a file of its own, so that a weapon can ask without shipping the rest. */
export const cutsceneRigs = new WeakSet<CameraRig>();
