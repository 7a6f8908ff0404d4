/**
 * Doors. A door slides, swings or does both, between where its thing was built and wide open. Lifts and
 * buttons are doors too. `docs/kit.md` lists the entity properties that are read here.
 */

import {
  addScaled,
  dot,
  RADIANS,
  rotate,
  subtract,
  toWorld,
  vector,
} from '../../formats/geometry/in-place.ts';
import { multiplyRotations } from '../../formats/geometry/rotation.ts';
import type { Quaternion, Vec3 } from '../../formats/pack/index.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import { numberOf, slideAsInQuake } from '../../formats/pack/properties.ts';
import { STEP_SECONDS } from './character.ts';
import { middleOf, treeOf } from './tree.ts';
import type { Body, Door, PlayHost } from './types.ts';

const turn: Quaternion = [-0, 0, 0, 1];

/** What only the loop calls is static, so that no field which a game adds to a door can shadow it. */
export class Leaf implements Door {
  readonly name: string;
  readonly thing: Body;
  readonly built: Door['built'];
  opening = false;
  locked: boolean;
  seconds: number;
  wait: number;
  waited = 0;
  restsOpen = false;
  slide = vector();
  swing = 0;
  hinge: Vec3;
  flipped = false;
  leaves: Leaf[] = [this];
  readonly #emit: PlayHost['emit'];
  /** As built: its middle, the way from one upright edge to the other, and its size along the world's axes. */
  readonly #middle: Vec3;
  readonly #across: Vec3;
  readonly #size: Vec3;
  /** Its openness now and a step ago. It is drawn between the two. */
  #now = 0;
  #before = 0;
  #wasOpening = false;

  constructor(thing: Body, emit: PlayHost['emit']) {
    const { geometry, position, entity } = thing;
    const properties = entity?.properties ?? {};
    const bounds = geometry ? treeOf(geometry).nodes : [0, 0, 0, 0, 0, 0];
    /** The model's three sides, as they lie in the world. */
    const sides = vector().map((_, axis) => {
      const side = vector();
      side[axis] = (bounds[axis + 3] - bounds[axis]) / UNITS_PER_METRE;
      return subtract(side, toWorld(side, thing), position);
    });
    const flatLength = (side: Vec3) => Math.hypot(side[0], side[2]);
    const across = sides.reduce((a, b) => (flatLength(b) > flatLength(a) ? b : a));
    const middle = toWorld(middleOf(vector(), geometry), thing);
    const size = vector().map((_, axis) =>
      sides.reduce((sum, side) => sum + Math.abs(side[axis]), 0),
    ) as Vec3;
    this.name = entity?.name ?? '';
    this.thing = thing;
    this.built = {
      position: [...position],
      rotation: [...thing.rotation],
      min: addScaled(vector(), middle, size, -0.5),
      max: addScaled(vector(), middle, size, 0.5),
    };
    this.#emit = emit;
    this.#middle = middle;
    this.#across = across;
    this.#size = size;
    this.hinge = [...position];
    this.locked = !!numberOf(properties.locked, properties.locked ? 1 : 0);
    this.seconds = numberOf(properties.seconds, 0.8);
    const quake = entity?.class === 'func_door' && !properties.swing && !properties.hinge;
    const wait = numberOf(properties.wait, quake ? 3 : -1);
    this.wait = wait < 0 ? Infinity : wait;

    const slide = String(properties.slide ?? '').toLowerCase();
    if (slide === 'up' || slide === 'down') this.slide[1] = slide === 'up' ? size[1] : -size[1];
    else if (slide === 'left' || slide === 'right')
      addScaled(this.slide, this.slide, across, slide === 'left' ? -1 : 1);
    else if (slide) this.slide = vector().map((_, axis) => numberOf(slide.split(/[ ,]+/)[axis], 0)) as Vec3;
    else if (quake) Object.assign(this, slideAsInQuake(properties, size));
    else this.swing = 90;
    this.swing = numberOf(properties.swing, this.swing);
  }

  get openness(): number {
    return this.#now;
  }

  set openness(value: number) {
    this.#now = this.#before = value;
    this.opening = this.#wasOpening = value > 0;
    this.#place();
  }

  get shut(): boolean {
    return !(this.#now || this.#before || this.opening);
  }

  open(from?: Vec3): boolean {
    if (this.leaves.some((leaf) => leaf.locked)) {
      this.#emit('door', this, 'locked');
      return false;
    }
    for (const leaf of this.leaves) {
      const { hinge } = leaf;
      const middle = leaf.#middle;
      if (from && leaf.shut && !numberOf(leaf.thing.entity?.properties.oneWay, 0)) {
        const toward =
          (middle[2] - hinge[2]) * (from[0] - middle[0]) - (middle[0] - hinge[0]) * (from[2] - middle[2]);
        leaf.flipped = toward * leaf.swing > 0;
      }
      leaf.opening = true;
      leaf.waited = 0;
    }
    return true;
  }

  close(): void {
    for (const leaf of this.leaves) leaf.opening = false;
  }

  #place(): void {
    const { hinge, built, thing } = this;
    const now = this.#now;
    // Eased, so that a hinged door starts and ends gently.
    const halfAngle = (this.swing * (this.flipped ? -RADIANS : RADIANS) * now * now * (3 - 2 * now)) / 2;
    turn[1] = Math.sin(halfAngle);
    turn[3] = Math.cos(halfAngle);
    rotate(subtract(thing.position, built.position, hinge), turn);
    for (let axis = 0; axis < 3; axis++) thing.position[axis] += hinge[axis] + this.slide[axis] * now;
    multiplyRotations(thing.rotation, turn, built.rotation);
  }

  static step(door: Leaf): void {
    if (door.#before && !door.#now && !door.opening) door.#emit('door', door, 'shut');
    door.#before = door.#now;
    if (door.#now !== +door.opening || door.opening === door.restsOpen) door.waited = 0;
    else door.waited += STEP_SECONDS;
    if (door.waited > door.wait) door.opening = door.restsOpen;
    if (door.opening !== door.#wasOpening) {
      door.#wasOpening = door.opening;
      door.#emit('door', door, door.opening ? 'open' : 'close');
    }
    if (door.#now === +door.opening) return;
    const change = (door.opening ? STEP_SECONDS : -STEP_SECONDS) / door.seconds;
    door.#now = Math.max(0, Math.min(1, door.#now + change));
    door.#place();
  }

  /** Takes back the last step, which crushed someone. It turns round, unless it was opening for good. */
  static recoil(door: Leaf): void {
    if (door.#now === door.#before) return;
    const opening = door.#now < door.#before || door.wait === Infinity;
    for (const leaf of door.leaves) leaf.opening = opening;
    door.#now = door.#before;
    door.#place();
  }

  /**
   * Joins leaves that have the same `pair`, or that have none and meet edge to edge. Then hangs each hinged
   * one: at its origin, or if that is near its middle, at the edge away from its partner.
   */
  static hang(doors: Leaf[]): void {
    const gap = vector();
    for (const door of doors) {
      const [middle, across, size] = [door.#middle, door.#across, door.#size];
      const { pair, hinge: side } = door.thing.entity?.properties ?? {};
      let way = side === 'right' ? 1 : -1;
      for (const other of doors) {
        if (!pair && Math.abs(middle[0] - other.#middle[0]) > size[0] + other.#size[0] + 1) continue;
        subtract(gap, middle, other.#middle);
        const apart = gap.some((part, axis) => Math.abs(part) > (size[axis] + other.#size[axis]) / 2 + 0.05);
        if (other === door || (apart && !pair) || pair !== other.thing.entity?.properties.pair) continue;
        if (!side) way = dot(gap, across) > 0 ? 1 : -1;
        const leaves = [...new Set([...door.leaves, ...other.leaves])];
        for (const leaf of leaves) leaf.leaves = leaves;
      }
      // In widths: an edge is at a half.
      const offCenter = Math.abs(dot(subtract(gap, door.hinge, middle), across)) / dot(across, across);
      if (side !== 'origin' && (side || !(offCenter > 0.25 && offCenter < 0.75)))
        addScaled(door.hinge, middle, across, way / 2);
    }
  }
}
