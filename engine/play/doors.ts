/**
 * Doors. A door slides, swings or does both, between where its thing was built and wide open. Lifts and
 * buttons are doors too. `docs/kit.md` lists the entity properties that are read here.
 */

import { copy, dot, RADIANS, rotate, subtract, toWorld, vector } from '../../formats/geometry/in-place.ts';
import type { Quaternion, Vec3 } from '../../formats/pack/index.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import { numberOf } from '../../formats/pack/properties.ts';
import { STEP_SECONDS } from './character.ts';
import { middleOf, treeOf } from './tree.ts';
import type { Body, Door, PlayHost } from './types.ts';

const turn: Quaternion = [-0, 0, 0, 1];

export class Leaf implements Door {
  name: string;
  opening = false;
  locked: boolean;
  seconds: number;
  wait: number;
  restsOpen = false;
  slide = vector();
  swing = 0;
  hinge: Vec3;
  leaves: Leaf[] = [this];
  /** As built: its middle, the way from there to one upright edge, and its size along the world's axes. */
  middle: Vec3;
  half: Vec3;
  size: Vec3;
  /** Its openness now and a step ago. It is drawn between the two. */
  now = 0;
  before = 0;
  waited = 0;
  /** Whether it headed open in the last step. */
  headed = false;
  /** Whether it swings the other way this time. */
  flipped = false;
  position: Vec3;
  rotation: Quaternion;

  constructor(
    public thing: Body,
    public emit: PlayHost['emit'],
  ) {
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
    this.name = entity?.name ?? '';
    this.position = [...position];
    this.rotation = [...thing.rotation];
    this.middle = toWorld(middleOf(vector(), geometry), thing);
    this.half = across.map((part) => part / 2) as Vec3;
    this.size = vector().map((_, axis) => sides.reduce((sum, side) => sum + Math.abs(side[axis]), 0)) as Vec3;
    this.hinge = [...position];
    this.locked = !!numberOf(properties.locked, properties.locked ? 1 : 0);
    this.seconds = numberOf(properties.seconds, 0.8);
    const quake = entity?.class === 'func_door' && !properties.swing && !properties.hinge;
    const wait = numberOf(properties.wait, quake ? 3 : -1);
    this.wait = wait < 0 ? Infinity : wait;

    const slide = String(properties.slide ?? '').toLowerCase();
    if (slide === 'up' || slide === 'down') this.slide[1] = slide === 'up' ? this.size[1] : -this.size[1];
    else if (slide === 'left' || slide === 'right') {
      this.slide = across.map((part) => (slide === 'left' ? -part : part)) as Vec3;
    } else if (slide) this.slide = vector().map((_, axis) => numberOf(slide.split(/[ ,]+/)[axis], 0)) as Vec3;
    else if (quake) this.slideAsInQuake(8, 100, 32);
    else this.swing = 90;
    this.swing = numberOf(properties.swing, this.swing);
  }

  /** Along `angle` by its own length, less its `lip`, at its `speed`. The arguments are the defaults, in map units. */
  slideAsInQuake(lip: number, speed: number, unitsPerMetre: number): void {
    const properties = this.thing.entity?.properties ?? {};
    const angle = numberOf(properties.angle, 0);
    // Quake's angles −1 and −2 are up and down.
    const way =
      angle === -1 || angle === -2
        ? [0, 2 * angle + 3, 0]
        : [Math.cos(angle * RADIANS), 0, -Math.sin(angle * RADIANS)];
    const length = dot(way.map(Math.abs), this.size) - (numberOf(properties.lip, 0) || lip) / unitsPerMetre;
    this.slide = way.map((part) => part * length) as Vec3;
    this.seconds = numberOf(
      properties.seconds,
      Math.abs((length * unitsPerMetre) / (numberOf(properties.speed, 0) || speed)),
    );
  }

  get openness(): number {
    return this.now;
  }

  set openness(value: number) {
    this.now = this.before = value;
    this.opening = this.headed = value > 0;
    this.place();
  }

  get shut(): boolean {
    return !(this.now || this.before || this.opening);
  }

  open(from?: Vec3): boolean {
    if (this.leaves.some((leaf) => leaf.locked)) {
      this.emit('door', this, 'locked');
      return false;
    }
    for (const leaf of this.leaves) {
      const { hinge, middle } = leaf;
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

  step(): void {
    if (this.before && !this.now && !this.opening) this.emit('door', this, 'shut');
    this.before = this.now;
    if (this.now !== +this.opening || this.opening === this.restsOpen) this.waited = 0;
    else this.waited += STEP_SECONDS;
    if (this.waited > this.wait) this.opening = this.restsOpen;
    if (this.opening !== this.headed) {
      this.headed = this.opening;
      this.emit('door', this, this.opening ? 'open' : 'close');
    }
    this.now = Math.max(
      0,
      Math.min(1, this.now + (this.opening ? STEP_SECONDS : -STEP_SECONDS) / this.seconds),
    );
    if (this.now !== this.before) this.place();
  }

  /** Takes back the last step, which crushed someone. It turns round, unless it was opening for good. */
  recoil(): void {
    if (this.now === this.before) return;
    const opening = this.now < this.before || this.wait === Infinity;
    for (const leaf of this.leaves) leaf.opening = opening;
    this.now = this.before;
    this.place();
  }

  place(): void {
    const { now, hinge, rotation, thing } = this;
    // Eased, so that a hinged door starts and ends gently.
    const halfAngle = (this.swing * (this.flipped ? -RADIANS : RADIANS) * now * now * (3 - 2 * now)) / 2;
    const sine = Math.sin(halfAngle);
    const cosine = Math.cos(halfAngle);
    turn[1] = sine;
    turn[3] = cosine;
    rotate(subtract(thing.position, this.position, hinge), turn);
    for (let axis = 0; axis < 3; axis++) thing.position[axis] += hinge[axis] + this.slide[axis] * now;
    thing.rotation[0] = cosine * rotation[0] + sine * rotation[2];
    thing.rotation[1] = cosine * rotation[1] + sine * rotation[3];
    thing.rotation[2] = cosine * rotation[2] - sine * rotation[0];
    thing.rotation[3] = cosine * rotation[3] - sine * rotation[1];
  }
}

/**
 * Joins leaves that have the same `pair`, or that have none and meet edge to edge. Then hangs each hinged
 * one: at its origin, or if that is near its middle, at the edge away from its partner.
 */
export function hangDoors(doors: Leaf[]): void {
  const gap = vector();
  for (const door of doors) {
    const { middle, half, size, hinge } = door;
    const { pair, hinge: side } = door.thing.entity?.properties ?? {};
    let way = side === 'right' ? 1 : -1;
    for (const other of doors) {
      if (!pair && Math.abs(middle[0] - other.middle[0]) > size[0] + other.size[0] + 1) continue;
      subtract(gap, middle, other.middle);
      const apart = gap.some((part, axis) => Math.abs(part) > (size[axis] + other.size[axis]) / 2 + 0.05);
      if (other === door || (apart && !pair) || pair !== other.thing.entity?.properties.pair) continue;
      if (!side) way = dot(gap, half) > 0 ? 1 : -1;
      const leaves = [...new Set([...door.leaves, ...other.leaves])];
      for (const leaf of leaves) leaf.leaves = leaves;
    }
    const offCentre = Math.abs(dot(subtract(gap, hinge, middle), half)) / dot(half, half);
    if (side || !(offCentre > 0.5 && offCentre < 1.5)) {
      copy(
        hinge,
        middle.map((part, axis) => part + half[axis] * way),
      );
    }
  }
}
