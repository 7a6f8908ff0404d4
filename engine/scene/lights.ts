/** Chooses the moving lights for a camera, and packs them as `uLights` in `world.vert.glsl`. */

import { RADIANS } from '../../formats/geometry/in-place.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Camera, Flashlight, Game } from '../api/game.ts';
import type { Eye } from '../renderer/eye.ts';

const FLOATS = 12;

/** A spot light is at full strength within this share of its angle. */
const HOT_SPOT = 0.4;

const forward = new Float64Array(3);
const gaps = new Float64Array(16);

/** Returns how many lights it wrote. The choice is by distance alone, so culling never changes it. */
export function packLights(
  { lights, flashlight, camera: main }: Game,
  { pose }: Camera,
  eye: Eye,
  out: Float32Array,
): number {
  const room = out.length / FLOATS;
  let count = 0;
  if (flashlight) {
    const yaw = main.pose[3] * RADIANS;
    const pitch = main.pose[4] * RADIANS;
    forward[0] = -Math.sin(yaw) * Math.cos(pitch);
    forward[1] = Math.sin(pitch);
    forward[2] = -Math.cos(yaw) * Math.cos(pitch);
    gaps[count] = -Infinity;
    write(flashlight, main.pose, forward, eye, out, count++);
  }
  for (let i = 0; i < lights.length; i++) {
    const { position, range, direction } = lights[i];
    if (!(range > 0)) continue;
    let squared = 0;
    for (let a = 0; a < 3; a++) squared += (position[a] - pose[a]) ** 2;
    const gap = Math.sqrt(squared) - range;
    let slot = count;
    if (count < room) count++;
    else {
      slot = 0;
      for (let other = 1; other < room; other++) if (gaps[other] > gaps[slot]) slot = other;
      if (gaps[slot] <= gap) continue;
    }
    gaps[slot] = gap;
    write(lights[i], position, direction, eye, out, slot);
  }
  return count;
}

function write(
  light: Flashlight,
  position: ArrayLike<number>,
  direction: ArrayLike<number> | undefined,
  eye: Eye,
  out: Float32Array,
  slot: number,
): void {
  const at = slot * FLOATS;
  const angle = (light.angle ?? 30) * RADIANS;
  const softness = 1 / Math.max(1e-4, Math.cos(angle * HOT_SPOT) - Math.cos(angle));
  const length = direction ? Math.sqrt(direction[0] ** 2 + direction[1] ** 2 + direction[2] ** 2) : 0;
  for (let a = 0; a < 3; a++) {
    out[at + a] = position[a] * UNITS_PER_METRE - eye.fixed[12 + a];
    out[at + 4 + a] = light.color[a] * 128;
    out[at + 8 + a] = direction && length ? (direction[a] / length) * softness : 0;
  }
  out[at + 3] = 1 / Math.max(1, light.range * UNITS_PER_METRE);
  out[at + 11] = length ? -Math.cos(angle) * softness : 1;
}
