/** Draws all of a game's particles as one thing: a quad for each that is in a room on show. */
import { RADIANS, vector } from '../../../formats/geometry/in-place.ts';
import {
  type Box,
  type Camera,
  createModel,
  type Game,
  type Material,
  type ShapeModel,
  shownRooms,
  type Thing,
  type Vec3,
} from '../../core/index.ts';
import { FIELD, type ParticlePool, ROW, STEP_SECONDS } from './particle-pool.ts';

/** A pool, and how its particles look. `ParticleSettings` describes each. */
export interface ParticleKind {
  pool: ParticlePool;
  material: Partial<Material>;
  color: Vec3;
  endColor: Vec3;
  size: number;
  endSize: number;
  spin: number;
  frames: [columns: number, rows: number];
}

/** The share of its life over which a particle fades or shrinks away. */
const FADING = 0.4;
/** Of a frame's side, so that the pixels on its edge do not show the next one. */
const INSET = 0.002;
const QUAD = [0, 2, 1, 1, 2, 3];

const createQuads = (count: number) => ({
  positions: new Float32Array(count * 12),
  colors: new Float32Array(count * 12),
  uvs: new Float32Array(count * 8),
  offsets: new Float32Array(count * 8),
  materialIndices: new Uint16Array(count * 4),
  indices: Uint32Array.from({ length: count * 6 }, (_, i) => Math.floor(i / 6) * 4 + QUAD[i % 6]),
  triangles: 0,
});

export class ParticleBatch {
  readonly #game: Game;
  readonly #thing: Thing;
  readonly #bounds: Box = { min: vector(), max: vector() };
  #kinds: ParticleKind[] = [];
  #quads = createQuads(0);
  #model: ShapeModel | undefined;
  /** The rooms that the quads were written for, in this frame. */
  #shown = new Uint8Array(0);
  #written = false;
  /** Seconds since the last step, by which particles are carried on, so that a fast display sees them glide. */
  readonly #lead = new Float64Array(1);

  constructor(game: Game) {
    const lead = this.#lead;
    this.#game = game;
    this.#thing = Object.assign(game.addThing(''), {
      bounds: this.#bounds,
      beforeDraw: (camera: Camera) => this.#show(shownRooms(game, camera)),
    });
    game.on('step', () => {
      lead[0] -= STEP_SECONDS;
    });
    game.on('frame', (seconds) => {
      if (!game.paused) lead[0] = Math.max(0, Math.min(lead[0] + seconds, STEP_SECONDS));
    });
    game.on('beforeDraw', () => this.#begin());
  }

  add(kind: ParticleKind): void {
    this.#setKinds([...this.#kinds, kind]);
  }

  remove(kind: ParticleKind): void {
    this.#setKinds(this.#kinds.filter((other) => other !== kind));
  }

  #setKinds(kinds: ParticleKind[]): void {
    const materials = kinds.length ? kinds.map(({ material }) => material) : undefined;
    this.#kinds = kinds;
    this.#quads.triangles = 0;
    this.#model = createModel({ ...this.#quads, materials, lit: true });
    this.#thing.show(this.#model);
  }

  #begin(): void {
    const { min, max } = this.#bounds;
    const { rooms } = this.#game.level;
    let alive = 0;
    min.fill(Infinity);
    max.fill(-Infinity);
    for (let k = 0; k < this.#kinds.length; k++) {
      const { pool, size, endSize } = this.#kinds[k];
      if (!pool.alive) continue;
      alive += pool.alive;
      pool.widen(this.#bounds);
      for (let a = 0; a < 3; a++) {
        min[a] -= Math.max(size, endSize);
        max[a] += Math.max(size, endSize);
      }
    }
    if (!alive) {
      min.fill(0);
      max.fill(0);
    }
    this.#thing.visible = alive > 0;
    if (alive * 12 > this.#quads.positions.length) this.#quads = createQuads(Math.max(256, alive * 2));
    if (this.#shown.length !== rooms.length) this.#shown = new Uint8Array(rooms.length);
    this.#shown.fill(0);
    this.#written = false;
  }

  /** All cameras draw the same quads, so these are written again if a later one sees more rooms. */
  #show(rooms: ArrayLike<number>): void {
    const shown = this.#shown;
    for (let room = 0; room < shown.length; room++) {
      if (rooms[room] > shown[room]) this.#written = false;
      shown[room] |= rooms[room];
    }
    if (this.#written) return;
    this.#written = true;
    this.#quads.triangles = 0;
    for (let k = 0; k < this.#kinds.length; k++) this.#write(this.#kinds[k], k);
    this.#model?.update(this.#quads);
  }

  #write(
    { pool, material, color, endColor, size, endSize, spin, frames }: ParticleKind,
    index: number,
  ): void {
    const { positions, colors, uvs, offsets, materialIndices } = this.#quads;
    const { rows } = pool;
    const shown = this.#shown;
    const lead = Math.max(0, this.#lead[0]);
    // Light that is added or subtracted can fade. Anything else can only shrink.
    const fades = !!material.blend;
    let vertex = this.#quads.triangles * 2;
    for (let i = 0; i < pool.span; i++) {
      const at = ((pool.first + i) % pool.motion.max) * ROW;
      const age = rows[at + FIELD.age];
      const room = rows[at + FIELD.rooms] | 0;
      if (age >= 1 || (room >= 0 && !shown[room] && !shown[rows[at + FIELD.rooms + 1] | 0])) continue;
      const seed = rows[at + FIELD.seed];
      const left = Math.min(1, (1 - age) / FADING);
      const half = (size + (endSize - size) * age) * (0.4 + 0.2 * seed) * (fades ? 1 : left);
      const angle = spin && seed * 100 + ((seed * 2 - 1) * spin * RADIANS * age) / rows[at + FIELD.aging];
      const cosine = Math.cos(angle) * half;
      const sine = Math.sin(angle) * half;
      const frame = Math.floor(age * frames[0] * frames[1]);
      for (let a = 0; a < 3; a++) {
        const position = rows[at + a] + rows[at + FIELD.velocity + a] * lead;
        const tone = (color[a] + (endColor[a] - color[a]) * age) * rows[at + FIELD.light + a];
        for (let corner = 0; corner < 4; corner++) {
          positions[(vertex + corner) * 3 + a] = position;
          colors[(vertex + corner) * 3 + a] = fades ? tone * left : tone;
        }
      }
      for (let corner = 0; corner < 4; corner++, vertex++) {
        const right = (corner & 1) * 2 - 1;
        const up = 1 - (corner & 2);
        offsets[vertex * 2] = right * cosine - up * sine;
        offsets[vertex * 2 + 1] = right * sine + up * cosine;
        uvs[vertex * 2] = ((frame % frames[0]) + 0.5 + right * (0.5 - INSET)) / frames[0];
        uvs[vertex * 2 + 1] = (Math.floor(frame / frames[0]) + 0.5 - up * (0.5 - INSET)) / frames[1];
        materialIndices[vertex] = index;
      }
    }
    this.#quads.triangles = vertex / 2;
  }
}
