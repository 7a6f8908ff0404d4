/** A first-person weapon: drawn over the world from the camera, and in a headset held in the main hand. */
import { copy, vector } from '../../../formats/geometry/in-place.ts';
import {
  addScaled,
  type Game,
  lookAlong,
  type Model,
  multiplyRotations,
  type Quaternion,
  rotate,
  type Thing,
  toWorld,
  turnByAngles,
  type Vec3,
} from '../../core/index.ts';
import { carried } from '../carried.ts';
import { cutsceneRigs } from '../cutscenes/rigs.ts';
import { choose, needPositive, withDefaults } from './settings.ts';

/** For `addWeapon`. The model has its grip at the origin, and its barrel or blade along −Z. */
export interface WeaponSettings {
  /** How it is held: a `gun`, by default, points ahead, and a `sword` stands up out of the fist. */
  grip?: 'gun' | 'sword';
  /** Metres right, up and back from the eye. A headset ignores it, and `angles`. */
  position?: Vec3;
  /** Degrees of yaw, pitch and roll. */
  angles?: Vec3;
  /** The yaw, pitch and roll that turn a model that was made another way, so that it points along −Z. */
  turn?: Vec3;
  scale?: number;
  /** Where shots leave it, in the model's space. */
  muzzle?: Vec3;
  /** How much it bobs with each stride; 1 by default. */
  bob?: number;
  /** True starts it out of sight. */
  lowered?: boolean;
}

/** What `addWeapon` returns. */
export interface Weapon {
  /** Show another model on it, animate it or hide it. Its place is set for each frame. */
  readonly thing: Thing;
  /** Where it rests. Change them in place, for a move of your own. */
  readonly position: Vec3;
  readonly angles: Vec3;
  /** True slides it out of sight. */
  lowered: boolean;
  /** Recoil; 1 is a pistol's. */
  kick(strength?: number): void;
  /** A slash across the view, which passes the middle at two fifths of its time. In a headset the arm does it. */
  swing(seconds?: number): void;
  /** The line of fire, from the eye or from the hand, and the muzzle's place in the world. The next call overwrites it. */
  aim(): { from: Vec3; direction: Vec3; muzzle: Vec3 };
  remove(): void;
}

const GRIPS: Record<string, { position: Vec3; angles: Vec3 }> = {
  gun: { position: [0.18, -0.2, -0.4], angles: [3, 2, 0] },
  sword: { position: [0.28, -0.3, -0.55], angles: [12, 58, 0] },
};

/** A slash: at each share of its time, what is added to the position and to the angles. */
const SWING = [
  [0, 0, 0, 0, 0, 0, 0],
  [0.22, 0.1, 0.14, 0.04, -45, 5, -40],
  [0.4, -0.16, 0.16, -0.1, 0, -45, -65],
  [0.58, -0.5, -0.02, 0.02, 60, -72, -75],
  [1, 0, 0, 0, 0, 0, 0],
];

/** Metres walked in one sway from side to side and back. */
const SWAY_LENGTH = 3.6;
const LOWERING_SECONDS = 0.25;
/** At this rate a second, recoil dies away and bobbing comes and goes. */
const SETTLING = 10;

/** Gives the player a weapon that never sinks into a wall. It outlives a load. */
export function addWeapon(game: Game, model: string | Model, given: WeaponSettings = {}): Weapon {
  const { grip = 'gun' } = given;
  const usual = {
    grip,
    turn: [0, 0, 0] as Vec3,
    scale: 1,
    muzzle: [0, 0, -0.3] as Vec3,
    bob: 1,
    lowered: false,
  };
  const settings = withDefaults(
    'addWeapon',
    { ...usual, ...choose('addWeapon', 'grip', grip, GRIPS) },
    given,
  );
  const { scale, bob, lowered } = settings;
  const thing = game.addThing(model, { layer: 'front', scale: [scale, scale, scale] });
  carried.add(thing);
  const upright = turnByAngles([0, 0, 0, 1], ...settings.turn);
  const now = { recoil: 0, swung: 1, swingSeconds: 1, lowness: Number(lowered), stride: 0, pace: 0 };
  /** The position and then the angles, as they are in this frame. */
  const held = new Float64Array(6);
  const line = { from: vector(), direction: vector(), muzzle: vector() };
  const view: Quaternion = [0.5, 0.5, 0.5, 0.5];

  function advance(seconds: number): void {
    if (game.paused) return;
    const { velocity, grounded, walkSpeed } = game.player;
    const speed = grounded ? Math.sqrt(velocity[0] ** 2 + velocity[2] ** 2) : 0;
    const kept = Math.exp(-SETTLING * seconds);
    now.recoil *= kept;
    now.swung = Math.min(1, now.swung + seconds / now.swingSeconds);
    now.lowness = Math.max(
      0,
      Math.min(1, now.lowness + (weapon.lowered ? seconds : -seconds) / LOWERING_SECONDS),
    );
    now.stride += (speed * seconds * 2 * Math.PI) / SWAY_LENGTH;
    now.pace = now.pace * kept + Math.min(1.5, speed / (walkSpeed || 1)) * (1 - kept);
  }

  function placeInView(): void {
    let key = 1;
    while (SWING[key][0] < now.swung) key++;
    const share = (now.swung - SWING[key - 1][0]) / (SWING[key][0] - SWING[key - 1][0]);
    for (let i = 0; i < 6; i++) {
      const rest = i < 3 ? weapon.position[i] : weapon.angles[i - 3];
      held[i] = rest + SWING[key - 1][i + 1] * (1 - share) + SWING[key][i + 1] * share;
    }
    held[0] += Math.sin(now.stride) * 0.014 * now.pace * bob;
    held[1] -= Math.cos(now.stride) ** 2 * 0.014 * now.pace * bob + now.lowness ** 2 * 0.5;
    held[2] += now.recoil * 0.07;
    held[4] += now.recoil * 9 - now.lowness ** 2 * 50;
    copy(thing.position, held);
    turnByAngles(thing.rotation, held[3], held[4], held[5]);
  }

  function placeInHand(): void {
    const hand = game.xr.hands.main;
    copy(thing.position, hand.position);
    turnByAngles(thing.rotation, 0, now.recoil * 9);
    multiplyRotations(thing.rotation, grip === 'sword' ? hand.gripRotation : hand.rotation, thing.rotation);
  }

  function place(): void {
    const inHand = game.xr.active;
    if (inHand) placeInHand();
    else placeInView();
    multiplyRotations(thing.rotation, thing.rotation, upright);
    thing.layer = inHand ? 'world' : 'front';
    const isAway = inHand ? !game.xr.hands.main.tracked : game.rig && cutsceneRigs.has(game.rig);
    // `visible` is left to the game.
    thing.hiddenFrom = now.lowness === 1 || isAway ? game.camera : null;
  }

  const listeners = [game.on('frame', advance), game.on('beforeDraw', place)];
  const weapon: Weapon = {
    thing,
    position: [...settings.position],
    angles: [...settings.angles],
    lowered,
    kick(strength = 1) {
      now.recoil = strength;
    },
    swing(seconds = 0.4) {
      needPositive('swing', { seconds });
      now.swung = 0;
      now.swingSeconds = seconds;
    },
    aim() {
      const { player, xr } = game;
      place();
      toWorld(copy(line.muzzle, settings.muzzle), thing);
      // From the hand and not the muzzle, which may be through a wall.
      copy(line.from, xr.active ? xr.hands.main.position : player.pose);
      if (xr.active) copy(line.direction, xr.hands.main.direction);
      else {
        lookAlong(line.direction, player);
        addScaled(line.muzzle, rotate(line.muzzle, turnByAngles(view, player.yaw, player.pitch)), line.from);
      }
      return line;
    },
    remove() {
      for (const stopListening of listeners) stopListening();
      thing.remove();
    },
  };
  return weapon;
}
