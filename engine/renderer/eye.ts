/**
 * One eye, as culling and the shaders both see it. With snapping on, its position and rotation are rounded
 * as the console's are, and the matrix for culling is built from the rounded values, so the two agree.
 */
import type { View } from '../../cull/index.ts';
import { ROOM_TOLERANCE } from '../../cull/locate.ts';
import { RADIANS } from '../../formats/geometry/in-place.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Camera } from '../api/game.ts';
import type { Options } from '../api/options.ts';

export interface Eye extends View {
  eye: Float64Array;
  matrix: Float64Array;
  /** The viewport's corner in its framebuffer. In the game's own target that counts from the top left. */
  x: number;
  y: number;
  margin: number;
  slack: number;
  /** Its right, down and forward, in the world. */
  axes: Float64Array;
  /** GL's projection: the scales across and up, then where straight ahead lands, from −1 to 1. */
  lens: Float64Array;
  /** Metres. */
  near: number;
  /** `uFixed` and `uView` in `world.vert.glsl`. The renderer fills the last eight floats. */
  fixed: Int32Array;
  floats: Float32Array;
}

/** 1.0 in the console's rotation matrix. */
const ONE = 4096;

export const createEye = (): Eye => ({
  eye: new Float64Array(3),
  matrix: new Float64Array(16),
  x: 0,
  y: 0,
  width: 1,
  height: 1,
  margin: 0.5,
  slack: 0.5,
  axes: new Float64Array(9),
  lens: new Float64Array(4),
  near: 0.5,
  fixed: new Int32Array(16),
  floats: new Float32Array(24),
});

/** Aims an eye for a camera that draws into the game's target, which is `size` pixels. */
export function aimCamera(eye: Eye, camera: Camera, size: readonly number[], options: Options): void {
  const { pose, viewport } = camera;
  const { axes, lens, fixed } = eye;
  eye.x = Math.round(viewport[0] * size[0]);
  eye.y = Math.round(viewport[1] * size[1]);
  eye.width = Math.max(1, Math.round((viewport[0] + viewport[2]) * size[0]) - eye.x);
  eye.height = Math.max(1, Math.round((viewport[1] + viewport[3]) * size[1]) - eye.y);
  for (let a = 0; a < 3; a++) eye.eye[a] = pose[a];

  const sinYaw = Math.sin(pose[3] * RADIANS);
  const cosYaw = Math.cos(pose[3] * RADIANS);
  const sinPitch = Math.sin(pose[4] * RADIANS);
  const cosPitch = Math.cos(pose[4] * RADIANS);
  axes[0] = cosYaw;
  axes[1] = 0;
  axes[2] = -sinYaw;
  axes[3] = -sinYaw * sinPitch;
  axes[4] = -cosPitch;
  axes[5] = -cosYaw * sinPitch;
  axes[6] = -sinYaw * cosPitch;
  axes[7] = sinPitch;
  axes[8] = -cosYaw * cosPitch;

  // The console's field of view is H, a whole number of pixels from the eye to the screen.
  const distance = eye.height / 2 / Math.tan(((camera.fov ?? options.fov) * RADIANS) / 2);
  const h = Math.max(1, Math.min(0xffff, Math.round(distance)));
  lens[0] = (2 * h) / eye.width;
  lens[1] = (2 * h) / eye.height;
  lens[2] = lens[3] = 0;
  fixed[3] = h;
  // In a viewport of odd size, straight ahead is the middle of a pixel.
  fixed[7] = (eye.width & 1) << 15;
  fixed[11] = (eye.height & 1) << 15;
  finishEye(eye, options.look.snap, true, camera.near);
}

/**
 * Aims an eye from WebXR's matrices, for drawing straight into a layer. `toWorld` is rigid, and `projection`
 * may be off-centre. With snapping on, vertices snap to a grid as coarse as the game's resolution.
 */
export function aimHeadsetEye(
  eye: Eye,
  toWorld: ArrayLike<number>,
  projection: ArrayLike<number>,
  viewport: { x: number; y: number; width: number; height: number },
  options: Options,
): void {
  const { axes, lens, fixed } = eye;
  eye.x = viewport.x;
  eye.y = viewport.y;
  eye.width = viewport.width;
  eye.height = viewport.height;
  for (let a = 0; a < 3; a++) {
    axes[a] = toWorld[a];
    axes[3 + a] = -toWorld[4 + a];
    axes[6 + a] = -toWorld[8 + a];
    eye.eye[a] = toWorld[12 + a];
  }
  lens[0] = projection[0];
  lens[1] = projection[5];
  lens[2] = -projection[8];
  lens[3] = -projection[9];
  fixed[3] = Math.max(1, Math.round(options.resolution[1] / 2 / Math.tan((options.fov * RADIANS) / 2)));
  fixed[7] = fixed[11] = 0;
  finishEye(eye, options.look.snap, false, null);
}

function finishEye(eye: Eye, snap: boolean, topFirst: boolean, near: number | null): void {
  const { eye: position, axes, lens, matrix, fixed, floats } = eye;
  for (let a = 0; a < 3; a++) {
    fixed[12 + a] = Math.round(position[a] * UNITS_PER_METRE);
    if (snap) position[a] = fixed[12 + a] / UNITS_PER_METRE;
  }
  fixed[15] = snap ? 1 : 0;
  for (let row = 0; row < 3; row++) {
    let rest = 0;
    for (let a = 0; a < 3; a++) {
      fixed[row * 4 + a] = Math.round(axes[row * 3 + a] * ONE);
      if (snap) axes[row * 3 + a] = fixed[row * 4 + a] / ONE;
      floats[row * 4 + a] = axes[row * 3 + a];
      rest += axes[row * 3 + a] * (fixed[12 + a] - position[a] * UNITS_PER_METRE);
    }
    floats[row * 4 + 3] = rest;
  }

  // The near plane's corners stay within the tolerance of `locateRooms`, so it never cuts into an undrawn room.
  const slopeX = (1 + Math.abs(lens[2])) / lens[0];
  const slopeY = (1 + Math.abs(lens[3])) / lens[1];
  eye.near = (0.9 * ROOM_TOLERANCE) / Math.sqrt(1 + slopeX * slopeX + slopeY * slopeY);
  if (near) eye.near = near;

  matrix[12] = matrix[13] = matrix[14] = matrix[15] = 0;
  for (let a = 0; a < 3; a++) {
    matrix[a * 4] = lens[0] * axes[a] + lens[2] * axes[6 + a];
    matrix[a * 4 + 1] = -lens[1] * axes[3 + a] + lens[3] * axes[6 + a];
    matrix[a * 4 + 2] = matrix[a * 4 + 3] = axes[6 + a];
    for (let row = 0; row < 4; row++) matrix[12 + row] -= matrix[a * 4 + row] * position[a];
  }
  matrix[14] -= 2 * eye.near;

  floats[12] = lens[0];
  floats[13] = topFirst ? lens[1] : -lens[1];
  floats[14] = lens[2];
  floats[15] = topFirst ? -lens[3] : lens[3];
  floats[16] = eye.near * UNITS_PER_METRE;

  // Snapping moves a vertex by half a pixel of its grid, and the table divide by up to a half more.
  const gridPixel = Math.max(lens[0] * eye.width, lens[1] * eye.height) / 2 / fixed[3];
  eye.margin = snap ? 0.5 + gridPixel : 1;
  // Flooring each of three coordinates moves it by under √3 units, and rounding a portal's corners by half that.
  eye.slack = (snap ? 3 : 1) / UNITS_PER_METRE;
}
