/**
 * The particles of one kind, as a ring of rows in one array: the oldest is first, and gives way when the ring is
 * full. Numbers pass between these functions in arrays, since a fraction passed alone is boxed, and is garbage.
 */
import { locateRooms } from '../../../cull/index.ts';
import { copy, RADIANS, vector } from '../../../formats/geometry/in-place.ts';
import {
  type Box,
  type Filter,
  type Game,
  lightAt,
  normalize,
  rotate,
  turnToFace,
  type Vec3,
} from '../../core/index.ts';

/** The offsets in a row. `age` runs from 0 to 1 at `aging` a second. `rooms` are two that hold it, or −1. */
export const FIELD = {
  position: 0,
  velocity: 3,
  light: 6,
  age: 9,
  aging: 10,
  seed: 11,
  floor: 12,
  rooms: 13,
};
export const ROW = 15;
export const STEP_SECONDS = 1 / 60;

/** How a kind of particle moves. `ParticleSettings` describes each. */
export interface Motion {
  life: number;
  speed: number;
  spread: number;
  radius: number;
  gravity: number;
  drag: number;
  bounce: number | null;
  unlit: boolean;
  max: number;
}

/** Steps between two looks at which room a particle is in. */
const ROOM_INTERVAL = 8;
/** Metres out from a burst at which its room, light and floor are found, since it often starts on a wall. */
const CLEARANCE = 0.05;
/** The share of its speed along the floor that a particle keeps at each bounce. */
const FRICTION = 0.6;
const DOWN: Vec3 = [0, -1, 0];
const LEVEL_ONLY: Filter = { things: [] };

const point = vector();
const light = vector();
const heading = vector();
const turn: [number, number, number, number] = [0.5, 0.5, 0.5, 0.5];
const dice = new Float32Array(8);
const seed = Int32Array.of(0x2545f491);
let located = new Int32Array(0);

/** Fills `dice` with numbers from 0 to 1, by xorshift. `Math.random` boxes each of its results. */
function roll(): void {
  for (let i = 0; i < dice.length; i++) {
    seed[0] ^= seed[0] << 13;
    seed[0] ^= seed[0] >>> 17;
    seed[0] ^= seed[0] << 5;
    dice[i] = (seed[0] & 0xffffff) / 0x1000000;
  }
}

export class ParticlePool {
  readonly rows: Float32Array;
  /** The ring runs for `span` rows from `first`. Some of those may have died. */
  first = 0;
  span = 0;
  alive = 0;
  readonly motion: Motion;
  readonly #game: Game;
  #steps = 0;

  constructor(game: Game, motion: Motion) {
    this.#game = game;
    this.motion = motion;
    this.rows = new Float32Array(motion.max * ROW);
  }

  /** How many rooms hold `point`. They are left in `located`. */
  #locate(): number {
    const { graph } = this.#game.level;
    if (located.length < graph.rooms.length) located = new Int32Array(graph.rooms.length);
    return locateRooms(graph, point, located);
  }

  emit(from: ArrayLike<number>, count: number, direction: ArrayLike<number>): void {
    const { rows, motion } = this;
    if (!normalize(copy(heading, direction))) heading.fill(0)[1] = 1;
    turnToFace(turn, heading);
    for (let a = 0; a < 3; a++) point[a] = from[a] + heading[a] * CLEARANCE;
    if (motion.unlit) light.fill(1);
    else lightAt(this.#game, point, light);
    const floor = motion.bounce === null ? undefined : this.#game.raycast(point, DOWN, 20, 0, LEVEL_ONLY);
    const rooms = this.#locate();
    for (let made = 0; made < count && made < motion.max; made++) {
      const at = ((this.first + this.span) % motion.max) * ROW;
      if (this.span < motion.max) this.span++;
      else {
        this.first = (this.first + 1) % motion.max;
        if (rows[at + FIELD.age] < 1) this.alive--;
      }
      this.alive++;
      roll();
      // Evenly over the part of a sphere that is within `spread` of −Z.
      const cosine = 1 - dice[0] * (1 - Math.cos(motion.spread * RADIANS));
      const sine = Math.sqrt(1 - cosine * cosine);
      heading[0] = sine * Math.cos(dice[1] * 2 * Math.PI);
      heading[1] = sine * Math.sin(dice[1] * 2 * Math.PI);
      heading[2] = -cosine;
      rotate(heading, turn);
      for (let a = 0; a < 3; a++) {
        rows[at + FIELD.position + a] = from[a] + (dice[2 + a] * 2 - 1) * motion.radius;
        rows[at + FIELD.velocity + a] = heading[a] * motion.speed * (0.5 + dice[5]);
        rows[at + FIELD.light + a] = light[a];
      }
      rows[at + FIELD.age] = 0;
      rows[at + FIELD.aging] = 1 / (motion.life * (0.7 + 0.6 * dice[6]));
      rows[at + FIELD.seed] = dice[7];
      rows[at + FIELD.floor] = floor ? floor.point[1] + 0.02 : -Infinity;
      rows[at + FIELD.rooms] = rooms ? located[0] : -1;
      rows[at + FIELD.rooms + 1] = rooms ? located[rooms - 1] : -1;
    }
  }

  step(): void {
    const { rows, motion } = this;
    const kept = Math.exp(-motion.drag * STEP_SECONDS);
    this.#steps = (this.#steps + 1) % ROOM_INTERVAL;
    for (let i = 0; i < this.span; i++) {
      const row = (this.first + i) % motion.max;
      const at = row * ROW;
      if (rows[at + FIELD.age] >= 1) continue;
      rows[at + FIELD.age] += rows[at + FIELD.aging] * STEP_SECONDS;
      if (rows[at + FIELD.age] >= 1) this.alive--;
      const velocity = at + FIELD.velocity;
      rows[velocity + 1] -= motion.gravity * STEP_SECONDS;
      for (let a = 0; a < 3; a++) {
        rows[velocity + a] *= kept;
        rows[at + a] += rows[velocity + a] * STEP_SECONDS;
        point[a] = rows[at + a];
      }
      if (rows[at + 1] < rows[at + FIELD.floor]) {
        rows[at + 1] = rows[at + FIELD.floor];
        rows[velocity] *= FRICTION;
        rows[velocity + 1] = Math.abs(rows[velocity + 1]) * (motion.bounce ?? 0);
        rows[velocity + 2] *= FRICTION;
      }
      // One that has left all rooms keeps its last.
      const rooms = row % ROOM_INTERVAL === this.#steps ? this.#locate() : 0;
      if (!rooms) continue;
      rows[at + FIELD.rooms] = located[0];
      rows[at + FIELD.rooms + 1] = located[rooms - 1];
    }
    for (; this.span && rows[this.first * ROW + FIELD.age] >= 1; this.span--)
      this.first = (this.first + 1) % motion.max;
  }

  /** Widens a box to hold the middle of every particle. */
  widen({ min, max }: Box): void {
    const { rows } = this;
    for (let i = 0; i < this.span; i++) {
      const at = ((this.first + i) % this.motion.max) * ROW;
      for (let a = 0; a < 3; a++) {
        if (rows[at + a] < min[a]) min[a] = rows[at + a];
        if (rows[at + a] > max[a]) max[a] = rows[at + a];
      }
    }
  }

  clear(): void {
    this.span = this.alive = 0;
  }
}
