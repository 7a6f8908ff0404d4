/** What the race needs of an engine, and the two screens that it draws for. */
import type { Pose } from '../../../formats/pack/index.ts';

export interface Screen {
  /** Of one eye. */
  width: number;
  height: number;
  eyes: 1 | 2;
  /** Vertical, in degrees. */
  fov: number;
}

/** Stereo is a Quest 2's default size in WebXR, with the eyes side by side. */
export const SCREENS: Record<string, Screen> = {
  // Enfilade rounds its 60° to a whole 208 pixels from the eye to the screen, as the console does.
  flat: { width: 320, height: 240, eyes: 1, fov: (Math.atan(120 / 208) * 360) / Math.PI },
  stereo: { width: 1440, height: 1584, eyes: 2, fov: 96 },
};

/** Metres. No scene has fog, so the far plane must be beyond all of it. */
export const NEAR = 0.04;
export const FAR = 2000;
const HALF_EYE_GAP = 0.032;
export const RADIANS = Math.PI / 180;

/** How far an eye is to the right of the head. */
export const eyeOffset = ({ eyes }: Screen, eye: number) => (eyes === 1 ? 0 : (2 * eye - 1) * HALF_EYE_GAP);

export interface Entrant {
  gl: WebGL2RenderingContext;
  /** All that the engine does for a frame on the main thread. It must not wait for the GPU. */
  draw(pose: Pose): void;
  destroy(): void;
}

/** It stays out of the document, so that the compositor takes no part in the race. */
export const createCanvas = ({ width, height, eyes }: Screen): HTMLCanvasElement =>
  Object.assign(document.createElement('canvas'), { width: width * eyes, height });

/** The same framebuffer for every engine. */
export const CONTEXT = { alpha: false, antialias: false, depth: true, stencil: false };
