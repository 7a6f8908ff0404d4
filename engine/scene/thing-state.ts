/**
 * What the engine keeps for a thing, apart from the object that the game holds: its bounds, its rooms and its
 * light, from the last time that it moved. So one that stands still costs a few comparisons a frame.
 */
import { roomsTouching, type Vec3 } from '../../cull/index.ts';
import { addScaled, copy, rotate, subtract, turnToFace, vector } from '../../formats/geometry/in-place.ts';
import { multiplyRotations } from '../../formats/geometry/rotation.ts';
import type { Model, Quaternion } from '../../formats/pack/types.ts';
import type { Camera, Game, Thing } from '../api/game.ts';
import type { Draw, DrawLayer, DrawnModel } from '../renderer/frame.ts';
import { boundsOf } from './bounds.ts';
import { LIGHT_FLOATS, lightAt, liveProbes } from './probes.ts';

/** A place and a rotation in the world, within which things are placed. */
export interface Space {
  position: Vec3;
  rotation: Quaternion;
}

const point = vector();
const turn: Quaternion = [0.5, 0.5, 0.5, 0.5];
const local = new Float64Array(6);
let touched = new Int32Array(0);

/** A game may have given these names to fields of its own before they were ours, so other values mean nothing. */
const facingOf = ({ facing }: Thing) => (facing === 'camera' || facing === 'upright' ? facing : undefined);
const ownBoundsOf = ({ bounds }: Thing) => (bounds?.min && bounds.max ? bounds : undefined);

export class ThingState {
  readonly thing: Thing;
  drawn = false;
  /** The game's own model, when `thing.model` names none. */
  own: Model | undefined;
  /** As of the last `refresh`: the model, and with `setVertices` a copy of it that has those. */
  model: DrawnModel | undefined;
  replaced: DrawnModel | undefined;
  layer: DrawLayer = 'world';
  /** Its bounds in the world, and the rooms that they touch. */
  readonly box = new Float64Array(6);
  readonly rooms: number[] = [];
  roomCount = 0;
  /** Goes up each time that it moves or changes shape. */
  moves = 0;
  /** Squared, from the view being listed. */
  distance = 0.5;
  /** Set when its box must be found again, though it has not moved. */
  stale = true;

  readonly #game: Game;
  /** In the world. */
  readonly #position = vector();
  readonly #rotation: Quaternion = [0.5, 0.5, 0.5, 0.5];
  readonly #scale = vector();
  #revision = 0;
  readonly #light = new Float32Array(LIGHT_FLOATS);
  /** The revision of the lamps that `#light` is for, or −1 once it has moved. */
  #lightRevision = -1;

  constructor(game: Game, create: (state: ThingState) => Thing) {
    this.#game = game;
    this.thing = create(this);
  }

  /** Takes up the thing's model. Replaced vertices belong to one model, and go with it. */
  follow(): void {
    const { geometry } = this.thing;
    if (geometry === this.model) return;
    this.model = geometry;
    this.replaced = undefined;
    this.stale = true;
  }

  /** `spaces` are those of the layers that are not placed in the world. */
  refresh(spaces: Partial<Record<string, Space>>): void {
    const { thing } = this;
    const { layer, scale } = thing;
    const space = layer && spaces[layer];
    let { position, rotation } = thing;
    this.follow();
    this.layer = layer && (space || layer === 'sky') ? layer : 'world';
    if (space) {
      position = addScaled(point, rotate(copy(point, position), space.rotation), space.position);
      rotation = multiplyRotations(turn, space.rotation, rotation);
    }
    const model = this.replaced ?? this.model;
    const revision = model?.vertexRevision ?? 0;
    // Bounds of the game's own may have been changed in place.
    let moved =
      this.stale || !!thing.bounds || revision !== this.#revision || this.#rotation[3] !== rotation[3];
    for (let a = 0; a < 3; a++)
      moved ||=
        this.#position[a] !== position[a] || this.#scale[a] !== scale[a] || this.#rotation[a] !== rotation[a];
    if (!moved || !model) return;
    copy(this.#position, position);
    copy(this.#rotation, rotation);
    copy(this.#scale, scale);
    this.#revision = revision;
    this.stale = false;
    this.#lightRevision = -1;
    this.moves++;
    this.#findBox(model);
    // What is held may reach through a wall, so its rooms and its light are found close to the eye.
    for (let a = 0; space && a < 6; a++) this.box[a] += (space.position[a % 3] - this.box[a]) * 0.9;
    this.#findRooms();
  }

  #findBox(model: DrawnModel): void {
    const { box } = this;
    const bounds = ownBoundsOf(this.thing);
    const facing = facingOf(this.thing);
    const scale = this.#scale;
    const own = boundsOf(bounds ? undefined : model);
    for (let a = 0; a < 3; a++) {
      const low = (bounds ? bounds.min[a] : own.box[a]) * scale[a];
      const high = (bounds ? bounds.max[a] : own.box[3 + a]) * scale[a];
      local[a] = Math.min(low, high);
      local[3 + a] = Math.max(low, high);
    }
    if (facing) {
      // Around every way that it can turn.
      const step = facing === 'upright' ? 2 : 1;
      let squared = 0;
      for (let a = 0; a < 3; a += step) squared += Math.max(-local[a], local[3 + a]) ** 2;
      for (let a = 0; a < 3; a += step) {
        local[3 + a] = Math.sqrt(squared);
        local[a] = -local[3 + a];
      }
    }
    for (let a = 0; a < 3; a++) {
      box[a] = this.#position[a] - own.spread * Math.abs(scale[0]);
      box[3 + a] = this.#position[a] + own.spread * Math.abs(scale[0]);
    }
    for (let axis = 0; axis < 3; axis++) {
      for (let a = 0; a < 3; a++) point[a] = a === axis ? 1 : 0;
      if (!facing) rotate(point, this.#rotation);
      for (let a = 0; a < 3; a++) {
        box[a] += Math.min(point[a] * local[axis], point[a] * local[3 + axis]);
        box[3 + a] += Math.max(point[a] * local[axis], point[a] * local[3 + axis]);
      }
    }
  }

  #findRooms(): void {
    const { graph, portals } = this.#game.level;
    if (touched.length < graph.rooms.length) touched = new Int32Array(graph.rooms.length);
    const { rooms } = this;
    let count = roomsTouching(graph, this.box, touched);
    for (let i = 0; i < count; i++) rooms[i] = touched[i];
    // A door may hang on one side of its portal, and is still seen from the other.
    const covered = this.thing.entity?.portals;
    for (let i = 0; covered && i < covered.length * 2; i++)
      rooms[count++] = portals[covered[i >> 1]].rooms[i & 1];
    this.roomCount = count;
  }

  /** Writes all of a draw but its model and its light mask. */
  describe(draw: Draw, camera: Camera): void {
    const { thing, box, layer } = this;
    const { lit, rig } = draw.model;
    const inLevel = layer === 'world' || layer === 'front';
    const revision = liveProbes.get(this.#game.level)?.revision ?? 0;
    if (this.#lightRevision !== revision) {
      // What turns to face the camera cannot hold its light.
      const probed = inLevel && (!lit || facingOf(thing));
      for (let a = 0; a < 3; a++) point[a] = (box[a] + box[3 + a]) / 2;
      lightAt(this.#game, this.rooms, probed ? this.roomCount : 0, point, this.#light);
      this.#lightRevision = revision;
    }
    for (let a = 0; a < 3; a++) {
      draw.position[a] = this.#position[a];
      draw.scale[a] = this.#scale[a];
      draw.tint[a] = thing.tint[a];
      draw.ambient[a] = this.#light[a];
    }
    for (let i = 0; i < 9; i++) draw.keyLight[i] = lit ? 0 : this.#light[3 + i];
    for (let a = 0; a < 4; a++) draw.rotation[a] = this.#rotation[a];
    draw.fogged = inLevel;
    draw.joints = (rig?.joints.length && thing.joints) || null;
    if (!facingOf(thing)) return;
    // It faces where the camera is, not along its axis, so it holds still when a head turns.
    subtract(point, this.#position, camera.pose);
    if (thing.facing === 'upright') point[1] = 0;
    turnToFace(draw.rotation, point);
  }
}
