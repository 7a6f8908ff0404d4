/**
 * One eye, as culling and the shaders both see it. With snapping on, its position and rotation are rounded
 * as the console's are, and the matrix for culling is built from the rounded values, so the two agree.
 */
import type { View } from '../../cull/index.ts';
import { ROOM_TOLERANCE } from '../../cull/locate.ts';
import { RADIANS } from '../../formats/geometry/in-place.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';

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
  snaps: boolean;
  /** The position in whole units, from which the shaders measure. */
  origin: Int32Array;
  /** The console's H: pixels from the eye to the screen. */
  screenDistance: number;
  /** Whether it sees the world in a mirror, where the front of a triangle runs the other way round. */
  mirrored?: boolean;
  /** A plane in view space, in units, behind which nothing is drawn. */
  clip?: Float64Array;
}

/** What aiming an eye needs of the game's options. */
interface Projection {
  resolution: readonly number[];
  fov: number;
  look: { snap: boolean };
}

/** The same, of a camera. */
export interface Viewpoint {
  pose: ArrayLike<number>;
  roll?: number;
  fov: number | null;
  near: number | null;
  viewport: readonly number[];
}

/** 1.0 in the console's rotation matrix. */
export const ONE = 4096;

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
  snaps: false,
  origin: new Int32Array(3),
  screenDistance: 1,
});

/** Aims an eye for a camera that draws into a picture of `size` pixels. */
export function aimCamera(eye: Eye, camera: Viewpoint, size: readonly number[], options: Projection): void {
  const { pose, viewport, roll } = camera;
  const { axes, lens } = eye;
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
  for (let a = 0; roll && a < 3; a++) {
    const right = axes[a];
    axes[a] = right * Math.cos(roll * RADIANS) - axes[3 + a] * Math.sin(roll * RADIANS);
    axes[3 + a] = right * Math.sin(roll * RADIANS) + axes[3 + a] * Math.cos(roll * RADIANS);
  }

  // The console's field of view is H, a whole number of pixels from the eye to the screen.
  const distance = eye.height / 2 / Math.tan(((camera.fov ?? options.fov) * RADIANS) / 2);
  const h = Math.max(1, Math.min(0xffff, Math.round(distance)));
  lens[0] = (2 * h) / eye.width;
  lens[1] = (2 * h) / eye.height;
  lens[2] = lens[3] = 0;
  eye.screenDistance = h;
  eye.snaps = options.look.snap;
  finishEye(eye, camera.near);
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
  options: Projection,
): void {
  const { axes, lens } = eye;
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
  const distance = options.resolution[1] / 2 / Math.tan((options.fov * RADIANS) / 2);
  eye.screenDistance = Math.max(1, Math.round(distance));
  eye.snaps = options.look.snap;
  finishEye(eye, null);
}

/** The farthest that the near plane may be with its corners within the tolerance of `locateRooms`. */
export function safeNear({ lens }: Eye): number {
  const slopeX = (1 + Math.abs(lens[2])) / lens[0];
  const slopeY = (1 + Math.abs(lens[3])) / lens[1];
  return (0.9 * ROOM_TOLERANCE) / Math.sqrt(1 + slopeX * slopeX + slopeY * slopeY);
}

/** Works out the rest of an eye from its position, axes, lens and viewport. */
export function finishEye(eye: Eye, near: number | null): void {
  const { eye: position, origin, axes, lens, matrix, snaps } = eye;
  for (let a = 0; a < 3; a++) {
    origin[a] = Math.round(position[a] * UNITS_PER_METRE);
    if (snaps) position[a] = origin[a] / UNITS_PER_METRE;
  }
  for (let i = 0; snaps && i < 9; i++) axes[i] = Math.round(axes[i] * ONE) / ONE;
  eye.near = safeNear(eye);
  if (near) eye.near = near;

  matrix[12] = matrix[13] = matrix[14] = matrix[15] = 0;
  for (let a = 0; a < 3; a++) {
    matrix[a * 4] = lens[0] * axes[a] + lens[2] * axes[6 + a];
    matrix[a * 4 + 1] = -lens[1] * axes[3 + a] + lens[3] * axes[6 + a];
    matrix[a * 4 + 2] = matrix[a * 4 + 3] = axes[6 + a];
    for (let row = 0; row < 4; row++) matrix[12 + row] -= matrix[a * 4 + row] * position[a];
  }
  matrix[14] -= 2 * eye.near;

  // Snapping moves a vertex by half a pixel of its grid, and the table divide by up to a half more.
  const gridPixel = Math.max(lens[0] * eye.width, lens[1] * eye.height) / 2 / eye.screenDistance;
  eye.margin = snaps ? 0.5 + gridPixel : 1;
  // Flooring each of three coordinates moves it by under √3 units, and rounding a portal's corners by half that.
  eye.slack = (snaps ? 3 : 1) / UNITS_PER_METRE;
}
