/**
 * The places where a body can stand, about one to each half-metre square of floor, and the links between
 * them. A link exists only if the character controller really walked it. The lattice is found as searches
 * ask for it, and kept. Doors are left out of the walking, and noted on the links that they lie across.
 */

import { centerOfBox } from '../../../formats/geometry/box.ts';
import { addScaled, copy, distance, distanceAcross, vector } from '../../../formats/geometry/in-place.ts';
import type { Body, Character, Door, Filter, Game, Hit, Query, Vec3, Warp } from '../../core/index.ts';

export type Size = Pick<Character, 'radius' | 'height' | 'stepHeight'>;

/** A point of the lattice where a character can stand. */
export interface Place {
  position: Vec3;
  links?: Link[];
}

export interface Link {
  to: Place;
  length: number;
  /** The doors that block it while they are shut, and those that may swing across it. */
  through: Door[];
  beside: Door[];
  /** The warp that it goes through. */
  warp?: Warp;
}

export const SPACING = 0.5;
/** Metres that a trial walk covers in one move. */
const STRIDE = 0.25;
const STEPS_A_SECOND = 60;
/** The gap that a character keeps to every surface. */
const CLEARANCE = 0.004;
const ARRIVED = 0.03;
/** The floor must be under this much of the body's middle, so that no path teeters on an edge. */
const FOOT_RADIUS = 0.1;

const squareOf = (position: Vec3) =>
  `${Math.round(position[0] / SPACING)} ${Math.round(position[2] / SPACING)}`;

export class Lattice {
  /** What a walk can meet: the level, and the things that never move. */
  readonly fixed: Filter;
  private walker: Character;
  private foot: Query;
  private spareHit: Hit | undefined;
  private squares = new Map<string, Place[]>();

  constructor(
    private game: Game,
    fixtures: Body[],
    size: Size,
  ) {
    this.fixed = { things: fixtures };
    this.foot = { things: fixtures, radius: FOOT_RADIUS, height: 0 };
    // It only tries walks out, so it leaves the game at once.
    this.walker = game.addCharacter(size);
    game.characters.pop();
  }

  /** The floor below a point, no more than `depth` down. */
  floorUnder([x, y, z]: Vec3, depth: number): Vec3 | undefined {
    const hit = this.game.sweep([x, y + 0.2, z], [x, y - depth, z], this.foot, this.spareHit);
    this.spareHit ??= hit;
    return hit && [x, hit.point[1] + CLEARANCE, z];
  }

  /** Walks straight at a point for as long as that gets nearer, and returns the last safe place on the way. */
  walk(from: Vec3, to: Vec3): Vec3 {
    const { walker } = this;
    const { position } = walker;
    const reached: Vec3 = [...from];
    copy(position, from);
    walker.grounded = true;
    walker.riding = undefined;
    for (let left = distanceAcross(from, to); left > ARRIVED; ) {
      const speed = Math.min(1, STRIDE / left) * STEPS_A_SECOND;
      walker.walk = [(to[0] - position[0]) * speed, 0, (to[2] - position[2]) * speed];
      copy(walker.velocity, walker.walk);
      this.game.moveCharacter(walker, this.fixed);
      const before = left;
      left = distanceAcross(position, to);
      if (distanceAcross(position, reached) > 2 * STRIDE + walker.radius) break;
      if (left > before - ARRIVED || !walker.grounded || !this.floorUnder(position, walker.stepHeight + 0.1))
        break;
      copy(reached, position);
    }
    return reached;
  }

  /** Walks straight into a warp that is `gap` metres ahead, and returns where that ends, if it is past the exit. */
  walkThrough(from: Vec3, warp: Warp, gap: number): Vec3 | undefined {
    const { walker } = this;
    const pace = addScaled(vector(), vector(), warp.normal, -STRIDE * STEPS_A_SECOND);
    const strides = Math.ceil(gap / STRIDE) + 2;
    copy(walker.position, from);
    walker.grounded = true;
    walker.riding = undefined;
    walker.walk = pace;
    const goal = warp.carry(addScaled(vector(), from, warp.normal, -strides * STRIDE));
    for (let stride = 0; stride < strides && walker.grounded; stride++) {
      copy(walker.velocity, walker.walk);
      this.game.moveCharacter(walker, this.fixed);
    }
    return walker.grounded && distanceAcross(walker.position, goal) < STRIDE
      ? [...walker.position]
      : undefined;
  }

  reaches(from: Vec3, to: Vec3): boolean {
    return distance(this.walk(from, to), to) < 0.15;
  }

  /** Whether the body, narrowed to some share of its width, meets a thing on the way between two places. */
  meets(thing: Body, from: Vec3, to: Vec3, share: number): boolean {
    const { radius, height, stepHeight } = this.walker;
    // Above the knees, so that a door in the floor is no obstacle.
    const body = {
      level: false,
      things: [thing],
      radius: radius * share + CLEARANCE,
      height: height - stepHeight,
    };
    const lift = [0, (height + stepHeight) / 2, 0];
    const start = addScaled(vector(), from, lift);
    return (
      !!this.game.sweep(start, addScaled(vector(), to, lift), body) ||
      this.game.overlap(start, body).length > 0
    );
  }

  /** The link between two places that are known to be joined. */
  link(from: Vec3, to: Place): Link {
    const link: Link = { to, length: distance(from, to.position), through: [], beside: [] };
    for (const door of this.game.doors) {
      const { min, max, position, rotation } = door.built;
      const middle = centerOfBox(door.built);
      const reach = distance(min, max) * 1.5 + link.length + this.walker.height;
      if (distance(middle, from) > reach + Math.hypot(...door.slide) || !door.thing.solid) continue;
      const { geometry, scale } = door.thing;
      const shut = { geometry, scale, position, rotation, solid: true, visible: true };
      if (this.meets(shut, from, to.position, 1)) link.through.push(door);
      if (distanceAcross(door.swing ? door.hinge : middle, from) < reach / 2) link.beside.push(door);
    }
    return link;
  }

  linksOf(place: Place): Link[] {
    if (place.links) return place.links;
    const from = place.position;
    const found = new Set<Place>();
    for (let index = 0; index < 9; index++) {
      const x = (Math.round(from[0] / SPACING) + (index % 3) - 1) * SPACING;
      const z = (Math.round(from[2] / SPACING) + Math.floor(index / 3) - 1) * SPACING;
      // A link leads both ways, so one that was walked from the other end need not be walked again.
      const back = this.squares
        .get(squareOf([x, 0, z]))
        ?.find(({ links }) => links?.some(({ to }) => to === place));
      if (back) {
        found.add(back);
        continue;
      }
      // Where a jamb or a wall is in the way, the place for that square is wherever the body came to rest.
      const reached = this.walk(from, [x, 0, z]);
      const key = squareOf(reached);
      const square = this.squares.get(key) ?? [];
      this.squares.set(key, square);
      const level = square.filter(
        ({ position }) => Math.abs(position[1] - reached[1]) < this.walker.height / 2,
      );
      const known = level.find(
        (other) =>
          found.has(other) ||
          distance(other.position, reached) < ARRIVED ||
          this.reaches(from, other.position),
      );
      if (known) found.add(known);
      else if (level.length < 3) found.add(square[square.push({ position: reached }) - 1]);
    }
    found.delete(place);
    place.links = [...found].map((to) => this.link(from, to));
    return place.links;
  }
}

interface Survey {
  /** The level's solid things that have never moved, and where they stand. */
  fixtures: Map<Body, string>;
  lattices: Map<string, Lattice>;
}

const surveys = new WeakMap<Game['level'], Survey>();
const stanceOf = ({ position, rotation, solid }: Body) => `${position} ${rotation} ${solid}`;

/** The lattice for a size of body. It starts afresh with a new level, or when a fixture moves or goes. */
export function latticeOf(game: Game, { radius, height, stepHeight }: Size): Lattice {
  const moving = new Set([...game.doors, ...game.characters].map(({ thing }) => thing));
  let survey = surveys.get(game.level);
  if (!survey) {
    const fixed = game.things.filter((thing) => thing.solid && thing.entity && !moving.has(thing));
    survey = {
      fixtures: new Map(fixed.map((thing) => [thing, stanceOf(thing)])),
      lattices: new Map(),
    };
    surveys.set(game.level, survey);
  }
  const present = new Set<Body>(game.things);
  for (const [thing, stance] of survey.fixtures) {
    if (present.has(thing) && !moving.has(thing) && stance === stanceOf(thing)) continue;
    survey.fixtures.delete(thing);
    survey.lattices.clear();
  }
  const key = `${radius} ${height} ${stepHeight}`;
  const lattice =
    survey.lattices.get(key) ??
    new Lattice(game, [...survey.fixtures.keys()], { radius, height, stepHeight });
  survey.lattices.set(key, lattice);
  return lattice;
}
