/** The light at a point, for what a game shades by itself, and for asking whether the player stands in the dark. */
import { locateRooms, type Vec3 } from '../../cull/index.ts';
import { lookAlong, RADIANS, subtract, vector } from '../../formats/geometry/in-place.ts';
import type { Flashlight, Game } from '../api/game.ts';
import { lightAt as probeLight } from '../scene/probes.ts';

const baked = new Float32Array(3);
const ray = vector();
const axis = vector();
const look = { yaw: 0.5, pitch: 0.5 };
let rooms = new Int32Array(0);

/** `position` and `direction` stand in for those that a flashlight leaves out. */
function addLight(
  out: Vec3,
  point: ArrayLike<number>,
  { color, range, angle = 30 }: Flashlight,
  position: ArrayLike<number>,
  direction?: Vec3,
): void {
  subtract(ray, point, position);
  const reach = Math.sqrt(ray[0] ** 2 + ray[1] ** 2 + ray[2] ** 2);
  if (reach >= range) return;
  if (direction) {
    const length = Math.sqrt(direction[0] ** 2 + direction[1] ** 2 + direction[2] ** 2);
    const along = ray[0] * direction[0] + ray[1] * direction[1] + ray[2] * direction[2];
    if (along < Math.cos(angle * RADIANS) * reach * length) return;
  }
  for (let a = 0; a < 3; a++) out[a] += color[a] * (1 - reach / range);
}

/**
 * The red, green and blue light at a point, where 1 leaves a texture as it is: the baked light, plus the moving
 * lights and the flashlight that are in range, whatever is between. It writes to `out`, and returns it.
 */
export function lightAt(game: Game, point: ArrayLike<number>, out: Vec3 = vector()): Vec3 {
  const { level, lights, flashlight, camera } = game;
  if (rooms.length < level.rooms.length) rooms = new Int32Array(level.rooms.length);
  probeLight(game, rooms, locateRooms(level.graph, point, rooms), point, baked);
  for (let a = 0; a < 3; a++) out[a] = baked[a];
  for (let i = 0; i < lights.length; i++)
    addLight(out, point, lights[i], lights[i].position, lights[i].direction);
  if (!flashlight) return out;
  look.yaw = camera.pose[3];
  look.pitch = camera.pose[4];
  addLight(
    out,
    point,
    flashlight,
    flashlight.position ?? camera.pose,
    flashlight.direction ?? lookAlong(axis, look),
  );
  return out;
}
