/**
 * Things that move. Each keeps its bounds, its rooms and its light from the last time that it moved, so one
 * that stands still costs a few comparisons a frame.
 */
import { roomsTouching, type Vec3 } from '../../cull/index.ts';
import { boxInPlanes, createPlanes, setViewPlanes } from '../../cull/planes.ts';
import { rotate } from '../../formats/geometry/in-place.ts';
import { InputError } from '../../formats/pack/error.ts';
import { UNITS_PER_METRE, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import type { Entity, Model, Quaternion } from '../../formats/pack/types.ts';
import type { Camera, Placement, Thing } from '../api/game.ts';
import type { CameraView, Internals } from './internals.ts';
import { checkModel } from './names.ts';
import { lightAt } from './probes.ts';

/** What the shader is given for the thing being drawn, as `uThing` in `world.vert.glsl`, and two parts of it. */
const uniform = new Float32Array(20).fill(1);
const placed = { uniform, rotation: uniform.subarray(8), scale: uniform.subarray(12) };

const modelBounds = new WeakMap<Model, Float64Array>();
const vector: Vec3 = [0.5, 0.5, 0.5];
const middle = new Float64Array(3);
let touched = new Int32Array(0);

/** Writes the bounds of some vertices, in metres. */
export function measure(vertices: Uint8Array, out: Float64Array): Float64Array {
  out.fill(vertices.length ? Infinity : 0, 0, 3).fill(vertices.length ? -Infinity : 0, 3);
  for (let vertex = 0; vertex < vertices.length; vertex += VERTEX_BYTES) {
    for (let a = 0, at = vertex; a < 3; a++, at += 4) {
      const units =
        vertices[at] | (vertices[at + 1] << 8) | (vertices[at + 2] << 16) | (vertices[at + 3] << 24);
      out[a] = Math.min(out[a], units / UNITS_PER_METRE);
      out[3 + a] = Math.max(out[3 + a], units / UNITS_PER_METRE);
    }
  }
  return out;
}

export class LiveThing implements Thing {
  position: Vec3 = [0, 0, 0];
  rotation: Quaternion = [0, 0, 0, 1];
  scale: Vec3 = [1, 1, 1];
  tint: Vec3 = [1, 1, 1];
  visible = true;
  hiddenFrom: Camera | null = null;
  solid?: boolean;
  model?: string;
  entity?: Entity;
  drawn = false;

  /** As of the last `refresh`: the model, its bounds in the world, and the rooms that they touch. */
  shape: Model | undefined;
  readonly box = new Float64Array(6);
  readonly rooms: number[] = [];
  roomCount = 0;
  /** From `setVertices`, and how many times that was called. */
  vertices: Uint8Array | undefined;
  version = 0;
  /** Goes up each time that it moves or changes shape. */
  moves = 0;
  /** Squared, from the view being listed. */
  distance = 0.5;

  protected readonly state: Internals;
  #own: Model | undefined;
  #ownBounds: Float64Array | undefined;
  readonly #last = new Float64Array(10);
  #stale = true;
  readonly #light = new Float32Array(3);
  #lit = false;

  constructor(state: Internals) {
    this.state = state;
  }

  get geometry(): Model | undefined {
    return this.model === undefined ? this.#own : this.state.game.pack.models.get(this.model);
  }

  /** Places it and adds it to the game. */
  enter(placement: Partial<Placement> = {}): this {
    for (const [key, value] of Object.entries(placement)) {
      // Copied, since things are moved in place.
      if (value !== undefined) Object.assign(this, { [key]: Array.isArray(value) ? [...value] : value });
    }
    this.state.things.push(this);
    return this;
  }

  show(what: string | Model): void {
    const named = typeof what === 'string';
    checkModel(this.state.game, what);
    this.model = named ? what : undefined;
    this.#own = named ? undefined : what;
    this.#stale = true;
  }

  setVertices(vertices: Uint8Array): void {
    this.#follow(this.geometry);
    const wanted = this.shape?.vertices.length ?? 0;
    if (vertices.length !== wanted) {
      throw new InputError('game', `setVertices got ${vertices.length} bytes. The model's are ${wanted}.`);
    }
    this.vertices = vertices;
    this.version++;
    this.#ownBounds = measure(vertices, this.#ownBounds ?? new Float64Array(6));
    this.#stale = true;
  }

  remove(): void {
    const { things } = this.state;
    if (things.includes(this)) things.splice(things.indexOf(this), 1);
    this.drawn = this.visible = false;
  }

  /** After a load, when its rooms and light belong to a level that is gone. */
  forgetLevel(): this {
    this.#stale = true;
    return this;
  }

  /** Replaced vertices belong to one model, and go with it. */
  #follow(model: Model | undefined): void {
    if (model === this.shape) return;
    this.shape = model;
    this.vertices = undefined;
    this.#stale = true;
  }

  refresh(): void {
    const { position, rotation, scale } = this;
    const last = this.#last;
    this.drawn = false;
    this.#follow(this.geometry);
    let moved = this.#stale || last[9] !== rotation[3];
    for (let a = 0; a < 3; a++) {
      moved ||= last[a] !== position[a] || last[3 + a] !== scale[a] || last[6 + a] !== rotation[a];
      last[a] = position[a];
      last[3 + a] = scale[a];
      last[6 + a] = rotation[a];
    }
    last[9] = rotation[3];
    if (!moved || !this.shape) return;
    this.#stale = this.#lit = false;
    this.moves++;
    this.findBox(this.shape);
    this.#findRooms();
  }

  protected hasBakedLight(): boolean {
    return this.shape?.lit === true;
  }

  protected findBox(model: Model): void {
    const { position, rotation, scale, box } = this;
    if (!modelBounds.has(model)) modelBounds.set(model, measure(model.vertices, new Float64Array(6)));
    const local = (this.vertices ? this.#ownBounds : modelBounds.get(model)) as Float64Array;
    for (let a = 0; a < 3; a++) box[a] = box[3 + a] = position[a];
    for (let axis = 0; axis < 3; axis++) {
      for (let a = 0; a < 3; a++) vector[a] = a === axis ? scale[a] : 0;
      rotate(vector, rotation);
      for (let a = 0; a < 3; a++) {
        box[a] += Math.min(vector[a] * local[axis], vector[a] * local[3 + axis]);
        box[3 + a] += Math.max(vector[a] * local[axis], vector[a] * local[3 + axis]);
      }
    }
  }

  #findRooms(): void {
    const { graph, portals } = this.state.game.level;
    if (touched.length < graph.rooms.length) touched = new Int32Array(graph.rooms.length);
    const { rooms } = this;
    let count = roomsTouching(graph, this.box, touched);
    for (let i = 0; i < count; i++) rooms[i] = touched[i];
    // A door may hang on one side of its portal, and is still seen from the other.
    const covered = this.entity?.portals;
    for (let i = 0; covered && i < covered.length * 2; i++)
      rooms[count++] = portals[covered[i >> 1]].rooms[i & 1];
    this.roomCount = count;
  }

  /** The values to draw it with. The next call, on any thing, overwrites them. */
  placeFor(_camera: Camera): typeof placed {
    const { position, rotation, scale, box } = this;
    if (!this.#lit) {
      for (let a = 0; a < 3; a++) middle[a] = (box[a] + box[3 + a]) / 2;
      const baked = this.hasBakedLight();
      lightAt(this.state.game.pack.level, this.rooms, baked ? 0 : this.roomCount, middle, this.#light);
      this.#lit = true;
    }
    for (let a = 0; a < 3; a++) {
      uniform[a] = this.tint[a];
      uniform[4 + a] = position[a];
      uniform[8 + a] = rotation[a];
      uniform[12 + a] = scale[a];
      uniform[16 + a] = this.#light[a];
    }
    uniform[11] = rotation[3];
    return placed;
  }
}

const eyePlanes: Float64Array[] = [];

/** Lists the things that a view draws, nearest first, and returns their triangles. */
export function listThings(state: Internals, view: CameraView): number {
  const { things, options, game } = state;
  const { eyes, visible, things: list } = view;
  // Adjacency's cost must not depend on where one looks.
  const tested =
    game.strategy !== null || (options.cull.strategy !== 'none' && visible.strategy !== 'adjacency');
  for (let e = 0; tested && things.length && e < eyes.length; e++) {
    eyePlanes[e] ??= createPlanes();
    setViewPlanes(eyes[e], eyePlanes[e]);
  }
  let count = 0;
  let triangles = 0;
  for (let t = 0; t < things.length; t++) {
    const thing = things[t];
    if (!thing.visible || !thing.shape || thing.hiddenFrom === view.camera) continue;
    // Like the catch-all, a thing that is in no room is always drawn.
    let seen = thing.roomCount === 0;
    for (let i = 0; !seen && i < thing.roomCount; i++) seen = visible.shown[thing.rooms[i]] === 1;
    let inView = !tested;
    for (let e = 0; seen && !inView && e < eyes.length; e++) inView = boxInPlanes(eyePlanes[e], thing.box, 0);
    if (!seen || !inView) continue;

    thing.drawn = true;
    triangles += thing.shape.indices.length / 3;
    let squared = 0;
    for (let a = 0; a < 3; a++) squared += ((thing.box[a] + thing.box[3 + a]) / 2 - eyes[0].eye[a]) ** 2;
    thing.distance = squared;
    let place = count++;
    for (; place && list[place - 1].distance > squared; place--) list[place] = list[place - 1];
    list[place] = thing;
  }
  view.thingCount = count;
  return triangles;
}
