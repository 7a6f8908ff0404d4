/**
 * The places where a body can stand, about one to each half-metre square of floor, and the links between
 * them. A link exists only if the character controller really walked it. The lattice is found as searches
 * ask for it, and kept. Doors are left out of the walking, and noted on the links that they lie across.
 */

import { copy, distance, distanceAcross, subtract } from '../../../formats/geometry/in-place.ts';
import type { Vec3 } from '../../../formats/pack/index.ts';
import type { Game } from '../../api/game.ts';
import {
  createCharacter,
  moveCharacter,
  STEP_SECONDS,
  startBody,
  type Walker,
} from '../../play/character.ts';
import type { Leaf } from '../../play/doors.ts';
import { probe, RAY_RADIUS, sweep, type World } from '../../play/sweep.ts';
import { createTree } from '../../play/tree.ts';
import type { Body, Character } from '../../play/types.ts';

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
  through: Leaf[];
  beside: Leaf[];
}

export const SPACING = 0.5;
/** Metres that a trial walk covers in one move. */
const STRIDE = 0.25;
const ARRIVED = 0.03;
/** The floor must be under this much of the body's middle, so that no path teeters on an edge. */
const FOOT_RADIUS = 0.1;

const squareOf = (position: Vec3) =>
  `${Math.round(position[0] / SPACING)} ${Math.round(position[2] / SPACING)}`;

export class Lattice {
  walker: Walker;
  private squares = new Map<string, Place[]>();
  /** A world with nothing in it but one thing. */
  private alone: World & { things: Body[] } = { triangles: new Int32Array(), tree: undefined, things: [] };

  constructor(
    private game: Game,
    public world: World,
    size: Size,
  ) {
    this.walker = createCharacter(size);
  }

  /** The floor below a point, no more than `depth` down. */
  floorUnder(point: Vec3, depth: number): Vec3 | undefined {
    startBody(this.walker);
    copy(probe.from, point);
    probe.from[1] += 0.2;
    probe.radius = FOOT_RADIUS;
    probe.halfHeight = RAY_RADIUS;
    probe.move.fill(0)[1] = -depth - 0.2;
    return sweep(this.world)
      ? [point[0], probe.from[1] + probe.move[1] * probe.fraction, point[2]]
      : undefined;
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
      const speed = Math.min(1, STRIDE / left) / STEP_SECONDS;
      walker.walk = [(to[0] - position[0]) * speed, 0, (to[2] - position[2]) * speed];
      copy(walker.velocity, walker.walk);
      moveCharacter(this.world, walker);
      const before = left;
      left = distanceAcross(position, to);
      if (left > before - ARRIVED || !walker.grounded || !this.floorUnder(position, walker.stepHeight + 0.1))
        break;
      copy(reached, position);
    }
    return reached;
  }

  reaches(from: Vec3, to: Vec3): boolean {
    return distance(this.walk(from, to), to) < 0.15;
  }

  /** Whether the body, narrowed to some share of its width, meets a thing on the way between two places. */
  meets(thing: Body, from: Vec3, to: Vec3, share: number): boolean {
    copy(this.walker.position, from);
    startBody(this.walker);
    probe.radius *= share;
    // Above the knees, so that a door in the floor is no obstacle.
    probe.from[1] += this.walker.stepHeight / 2;
    probe.halfHeight -= this.walker.stepHeight / 2;
    subtract(probe.move, to, from);
    this.alone.things[0] = thing;
    return sweep(this.alone) || probe.depth >= 0;
  }

  /** The link between two places that are known to be joined. */
  link(from: Vec3, to: Place): Link {
    const link: Link = { to, length: distance(from, to.position), through: [], beside: [] };
    for (const door of this.game.doors as Leaf[]) {
      const reach = Math.hypot(...door.size) * 1.5 + link.length + this.walker.height;
      if (distance(door.middle, from) > reach + Math.hypot(...door.slide) || !door.thing.solid) continue;
      const { geometry, scale } = door.thing;
      const built = {
        geometry,
        scale,
        position: door.position,
        rotation: door.rotation,
        solid: true,
        visible: true,
      };
      if (this.meets(built, from, to.position, 1)) link.through.push(door);
      if (distanceAcross(door.swing ? door.hinge : door.middle, from) < reach / 2) link.beside.push(door);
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
  const { world } = game;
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
  const present = new Set(world.things);
  for (const [thing, stance] of survey.fixtures) {
    if (present.has(thing) && !moving.has(thing) && stance === stanceOf(thing)) continue;
    survey.fixtures.delete(thing);
    survey.lattices.clear();
  }
  const key = `${radius} ${height} ${stepHeight}`;
  world.tree ??= createTree(world.triangles);
  const fixedWorld = { ...world, things: [...survey.fixtures.keys()] };
  const lattice = survey.lattices.get(key) ?? new Lattice(game, fixedWorld, { radius, height, stepHeight });
  survey.lattices.set(key, lattice);
  return lattice;
}
