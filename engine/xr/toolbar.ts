/**
 * Four buttons that float low in the view, for hands, gaze and simple controllers: turn left, menu or back, A,
 * and turn right. They are laid out on a plane one unit from the head, which comes nearer to keep out of walls.
 */
import type { Vec3 } from '../../cull/index.ts';
import {
  addScaled,
  copy,
  distance,
  normalize,
  rotate,
  subtract,
  toLocal,
  toWorld,
  vector,
} from '../../formats/geometry/in-place.ts';
import { turnByAngles } from '../../formats/geometry/rotation.ts';
import type { Quaternion } from '../../formats/pack/index.ts';
import type { Game } from '../api/game.ts';
import type { TrackedBody } from './body.ts';
import { PART } from './controllers.ts';
import { follow } from './panel.ts';
import type { Rods } from './rods.ts';
import type { Pointer } from './sources.ts';

/** Each sign is strokes from x, y to x, y, in a square from −1 to 1. */
const BUTTONS = [
  {
    part: PART.left,
    strokes: [
      [0.3, 0.6, -0.4, 0],
      [-0.4, 0, 0.3, -0.6],
    ],
  },
  {
    part: PART.b,
    strokes: [
      [-0.55, 0.45, 0.55, 0.45],
      [-0.55, 0, 0.55, 0],
      [-0.55, -0.45, 0.55, -0.45],
    ],
  },
  {
    part: PART.a,
    strokes: [
      [-0.45, -0.6, 0, 0.6],
      [0, 0.6, 0.45, -0.6],
      [-0.28, -0.2, 0.28, -0.2],
    ],
  },
  {
    part: PART.right,
    strokes: [
      [-0.3, 0.6, 0.4, 0],
      [0.4, 0, -0.3, -0.6],
    ],
  },
];
/** From one button to the next, on the plane: about 8°. */
const PITCH = 0.14;
const HALF_SIDE = 0.055;
/** Degrees below the horizon, which is clear of a menu and of the floor that one teleports to; and metres from the head when nothing is in the way. */
const DROP = 44;
const REACH = 0.9;
/** Degrees that the head may turn before the toolbar follows. */
const SLACK = 30;

const PLATE: Vec3 = [0.12, 0.12, 0.16];
const SIGN: Vec3 = [0.9, 0.9, 0.95];
const POINTED_AT: Vec3 = [1, 0.85, 0.4];
const AHEAD = [0, 0, -1];

export type Toolbar = ReturnType<typeof createToolbar>;

export function createToolbar(game: Game, body: TrackedBody) {
  const plane = { position: vector(), rotation: [-0, 0, 0, 1] as Quaternion, scale: vector().fill(REACH) };
  const start = vector();
  const end = vector();
  const ahead = vector();
  /** In the tracked room, so that it stays under the hand through a turn. */
  let yaw: number | undefined;

  function onPlane(out: Vec3, button: number, x: number, y: number): Vec3 {
    out[0] = (button - (BUTTONS.length - 1) / 2) * PITCH + x * HALF_SIDE;
    out[1] = y * HALF_SIDE;
    out[2] = -1;
    return toWorld(out, plane);
  }

  const toolbar = {
    shown: false,

    /** The part that the button under a ray presses. */
    partAt({ from, direction, rayPose }: Pointer): number | undefined {
      if (!toolbar.shown || !rayPose) return undefined;
      toLocal(copy(start, from), plane);
      rotate(copy(end, direction), plane.rotation, -1);
      if (end[2] >= 0) return undefined;
      addScaled(start, start, end, (-1 - start[2]) / end[2]);
      if (Math.abs(start[1]) > PITCH / 2) return undefined;
      return BUTTONS[Math.floor(start[0] / PITCH + BUTTONS.length / 2)]?.part;
    },

    draw(rods: Rods, pointedAt: number | undefined, seconds: number): void {
      yaw = toolbar.shown ? follow(yaw ?? body.headYaw, body.headYaw, SLACK, seconds) : undefined;
      if (yaw === undefined) return;
      copy(plane.position, body.head);
      rotate(copy(ahead, AHEAD), turnByAngles(plane.rotation, body.turn + yaw, -DROP));
      const clear = game.sweep(body.head, addScaled(end, body.head, ahead, REACH), {
        radius: 0.15,
      })?.distance;
      const size = Math.max(0.2, clear ?? REACH);
      plane.scale.fill(size);
      BUTTONS.forEach(({ part, strokes }, button) => {
        rods.add(onPlane(start, button, 0, 0), ahead, size * 0.01, size * HALF_SIDE * 2, PLATE);
        for (const [x, y, toX, toY] of strokes) {
          const length = distance(onPlane(start, button, x, y), onPlane(end, button, toX, toY));
          normalize(subtract(end, end, start));
          rods.add(start, end, length, size * 0.009, part === pointedAt ? POINTED_AT : SIGN);
        }
      });
    },
  };
  return toolbar;
}
