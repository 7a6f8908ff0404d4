/**
 * Where the tracked room lies in the level. The head is the player's eye plus a *lean*. Real movement adds
 * to the lean, and the body follows as far as walls allow, so the view itself is never pushed about.
 */
import type { Vec3 } from '../../cull/index.ts';
import {
  addScaled,
  copy,
  dot,
  normalize,
  RADIANS,
  rotate,
  subtract,
  vector,
} from '../../formats/geometry/in-place.ts';
import { multiplyRotations, turnByAngles } from '../../formats/geometry/rotation.ts';
import type { Pose, Quaternion } from '../../formats/pack/types.ts';
import type { Game } from '../api/game.ts';
import type { Driver } from '../play/play.ts';

/** Metres that the head may lean before the body follows. */
const FREE_LEAN = 0.15;
/** The head keeps this far from walls, and the view is black this much later: before the near plane cuts in. */
const HEAD_RADIUS = 0.1;
const FADE_DISTANCE = 0.05;
const SKIN = 0.02;

export type TrackedBody = ReturnType<typeof createBody>;

export function createBody(game: Game, driver: Driver, hasFloor: boolean) {
  const { player } = game;
  const lean = vector();
  const tracked = vector();
  const way = vector();
  const chest = vector();
  const turning: Quaternion = [-0, 0, 0, 1];
  /** The yaw that the player was last given. */
  let given = NaN;
  /** The head's height in the tracked room when the player was last seated or recentered. */
  let rest = 0;
  let seated: boolean | undefined;

  function turnInto(out: number[], at: number, x: number, y: number, z: number): void {
    const sin = Math.sin(body.turn * RADIANS);
    const cos = Math.cos(body.turn * RADIANS);
    out[at] = x * cos + z * sin;
    out[at + 1] = y;
    out[at + 2] = z * cos - x * sin;
  }

  /** How far something of a radius gets from a point along `way`, which is left a unit vector. */
  function clearance(from: ArrayLike<number>, length: number, radius: number): number {
    return normalize(way) ? (game.raycast(from, way, length, radius)?.distance ?? length) : length;
  }

  /** Moves the body toward a head that has leaned far, as far as walls allow. */
  function followHead(): void {
    copy(way, lean);
    copy(chest, player.position);
    chest[1] += player.stepHeight + player.radius;
    const wanted = Math.sqrt(dot(lean, lean)) - FREE_LEAN;
    if (wanted <= 0 || game.paused) return;
    // A little short of any wall, or the next step would push the body, and so the view, back out.
    const length = Math.max(0, clearance(chest, wanted + SKIN, player.radius) - SKIN);
    for (let axis = 0; axis < 3; axis++) way[axis] *= length;
    subtract(lean, lean, way);
    driver.shift(way);
  }

  function placeHead(eye: ArrayLike<number>): void {
    const { head } = body;
    copy(head, eye);
    head[0] += lean[0];
    head[1] += tracked[1] - (seated || !hasFloor ? rest : player.eyeHeight);
    head[2] += lean[2];
  }

  const body = {
    /** In the level. */
    head: vector(),
    /** From 0 to 1, as the head goes into a wall. */
    fade: 0,
    /** Degrees from the tracked room to the level, and the head's yaw in the tracked room. */
    turn: 0,
    headYaw: 0,

    /** The next pose is taken as the middle, facing as the player does. */
    recenter(): void {
      seated = undefined;
      lean.fill(0);
    },

    /** The player has gone through a warp, which turned them. The room turns too, before this frame is drawn. */
    turnWithPlayer(degrees: number): void {
      rotate(lean, turnByAngles(turning, degrees));
      body.turn += degrees;
      given += degrees;
    },

    /** Takes in the head's matrix in the tracked room, before the frame's steps. */
    track(matrix: Float32Array): void {
      const yaw = Math.atan2(matrix[8], matrix[10]) / RADIANS;
      // A game turns the player by changing the yaw, as it does on a screen.
      body.turn += player.yaw - given;
      if (seated !== game.options.xr.seated) {
        seated = game.options.xr.seated;
        body.turn = player.yaw - yaw;
        rest = matrix[13];
      } else {
        turnInto(way, 0, matrix[12] - tracked[0], 0, matrix[14] - tracked[2]);
        lean[0] += way[0];
        lean[2] += way[2];
      }
      for (let axis = 0; axis < 3; axis++) tracked[axis] = matrix[12 + axis];
      player.yaw = given = body.turn + yaw;
      player.pitch = Math.asin(Math.max(-1, Math.min(1, -matrix[9]))) / RADIANS;
      player.heading = undefined;
      body.headYaw = yaw;
      followHead();
      copy(chest, player.position)[1] += player.eyeHeight;
      placeHead(chest);
    },

    /** Moves a pose from the player's eye to the head. */
    place(pose: Pose): void {
      const { head } = body;
      placeHead(pose);
      subtract(way, head, pose);
      const length = Math.sqrt(dot(way, way));
      body.fade = player.collides
        ? Math.min(1, (length - clearance(pose, length, HEAD_RADIUS)) / FADE_DISTANCE)
        : 0;
      for (let axis = 0; axis < 3; axis++) pose[axis] = head[axis];
    },

    /** Turns a matrix in the tracked room into one in the level. */
    toLevel(matrix: Float32Array, out: number[]): number[] {
      for (let at = 0; at < 12; at += 4) turnInto(out, at, matrix[at], matrix[at + 1], matrix[at + 2]);
      turnInto(out, 12, matrix[12] - tracked[0], matrix[13] - tracked[1], matrix[14] - tracked[2]);
      for (let axis = 0; axis < 3; axis++) out[12 + axis] += body.head[axis];
      return out;
    },

    /** The same for a position and a rotation. */
    placeInLevel({ matrix, orientation }: XRRigidTransform, position: Vec3, rotation: Quaternion): void {
      turnInto(position, 0, matrix[12] - tracked[0], matrix[13] - tracked[1], matrix[14] - tracked[2]);
      addScaled(position, position, body.head);
      rotation[0] = orientation.x;
      rotation[1] = orientation.y;
      rotation[2] = orientation.z;
      rotation[3] = orientation.w;
      multiplyRotations(rotation, turnByAngles(turning, body.turn), rotation);
    },

    /** Whether nothing stands between the body and a point, such as a hand put through a door. */
    reaches(point: Vec3): boolean {
      subtract(way, point, body.head);
      const length = Math.sqrt(dot(way, way));
      return body.fade < 1 && clearance(body.head, length, 0) === length;
    },
  };
  return body;
}
