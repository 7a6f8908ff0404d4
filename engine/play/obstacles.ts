/**
 * What characters can walk into, with a broad phase: the solid things are listed once a step, and each
 * character's many sweeps try only those that are near it.
 */
import { type Sweep, sweepLevel, sweepThing } from './sweep.ts';
import { reachOf, type Tree, treeOf } from './tree.ts';
import type { Body, Filter } from './types.ts';

/** The part of the world that obstacles come from. */
interface World {
  thingsFor(filter: Filter): readonly Body[];
  treeFor(filter: Filter): Tree | undefined;
}

/** Metres added round a sweep, so that the next ones find their things listed already. */
const MARGIN = 0.5;

export class Obstacles {
  level: Tree | undefined;
  /** The first `#solidCount` are in use, each with the radius of a circle round it. Emptying a list would free it. */
  readonly #solids: Body[] = [];
  readonly #radii: number[] = [];
  #solidCount = 0;
  readonly #near: Body[] = [];
  #nearCount = 0;
  /** The square of floor that `#near` is for. */
  readonly #square = { x: 0.5, z: 0.5, half: 0.5 };
  #own: Body | undefined;

  gather(world: World, filter: Filter): void {
    const things = world.thingsFor(filter);
    this.level = world.treeFor(filter);
    this.#solidCount = 0;
    for (let index = 0; index < things.length; index++) {
      const thing = things[index];
      const geometry = (thing.solid || filter.only) && thing.geometry;
      if (!geometry) continue;
      this.#solids[this.#solidCount] = thing;
      this.#radii[this.#solidCount++] = reachOf(thing, treeOf(geometry));
    }
  }

  /** Starts on another character, which passes through its own thing. */
  begin(own: Body | undefined): void {
    this.#own = own;
    this.#square.half = -1;
  }

  /** Answers a sweep, passing through `ignored`. Returns whether anything stopped it. */
  stop(sweep: Sweep, ignored?: Body): boolean {
    const { from, move } = sweep;
    const square = this.#square;
    const reach = 1.1 * sweep.radius + sweep.skin + Math.max(Math.abs(move[0]), Math.abs(move[2]));
    if (Math.max(Math.abs(from[0] - square.x), Math.abs(from[2] - square.z)) + reach > square.half) {
      square.x = from[0];
      square.z = from[2];
      square.half = reach + MARGIN;
      this.#listNear();
    }
    sweepLevel(sweep, this.level);
    for (let index = 0; index < this.#nearCount; index++)
      if (this.#near[index] !== ignored) sweepThing(sweep, this.#near[index]);
    return sweep.fraction < 1;
  }

  #listNear(): void {
    const { x, z, half } = this.#square;
    this.#nearCount = 0;
    for (let index = 0; index < this.#solidCount; index++) {
      const thing = this.#solids[index];
      const reach = half + this.#radii[index];
      if (
        Math.abs(thing.position[0] - x) < reach &&
        Math.abs(thing.position[2] - z) < reach &&
        thing !== this.#own
      )
        this.#near[this.#nearCount++] = thing;
    }
  }
}
