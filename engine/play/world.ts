/** Asking the world: rays, sweeps and overlaps against the level and its things, and the names of what they meet. */

import { copy, dot, subtract, vector } from '../../formats/geometry/in-place.ts';
import type { Geometry, Level } from '../../formats/pack/index.ts';
import { VERTEX, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import { moveCharacter } from './character.ts';
import { type Contact, createSweep, RAY_RADIUS, type Sweep, sweepLevel, sweepThing } from './sweep.ts';
import { createTree, type Tree, treeOf } from './tree.ts';
import type { Body, Filter, Hit, Query } from './types.ts';

/** Metres. No ray goes farther. */
const FAR = 1000;
/** Metres from a solid surface within which a drawn one is taken to be the same. */
const SAME_SURFACE = 0.02;
const NO_FILTER: Query = {};

const createHit = (): Hit => ({
  distance: 0.5,
  point: vector(),
  normal: vector(),
  thing: undefined,
  material: undefined,
  object: undefined,
});

function materialOf({ vertices, indices, materials }: Geometry, triangle: number): string | undefined {
  const at = indices[triangle * 3] * VERTEX_BYTES + VERTEX.material;
  return materials[vertices[at] | (vertices[at + 1] << 8)]?.name;
}

export class World {
  level: Level | undefined;
  /** Made by the first sweep, so that the first frame does not wait for it. */
  tree: Tree | undefined;
  readonly things: readonly Body[];
  /** Moves a character by one step. Warps put their own in its place. */
  move = moveCharacter;
  readonly #player: { thing?: Body };
  readonly #sweep = createSweep();
  readonly #rayHit = createHit();

  constructor(things: readonly Body[], player: { thing?: Body }) {
    this.things = things;
    this.#player = player;
  }

  load(level: Level | undefined): void {
    this.level = level;
    this.tree = undefined;
  }

  /** The level's solid triangles, unless a filter leaves them out. */
  treeFor(filter: Filter): Tree | undefined {
    if (filter.level === false || !this.level) return undefined;
    this.tree ??= createTree(this.level.collision);
    return this.tree;
  }

  /** Answers a sweep against all that is solid or usable but `ignored`. Returns whether anything stopped it. */
  point(sweep: Sweep, ignored?: Body): boolean {
    sweepLevel(sweep, this.treeFor(NO_FILTER));
    for (let index = 0; index < this.things.length; index++) {
      const thing = this.things[index];
      if (thing !== ignored && this.#counts(thing, NO_FILTER, true)) sweepThing(sweep, thing);
    }
    return sweep.fraction < 1;
  }

  raycast(
    from: ArrayLike<number>,
    direction: ArrayLike<number>,
    distance = FAR,
    radius = 0,
    filter: Filter = NO_FILTER,
  ): Hit | undefined {
    const things = this.thingsFor(filter);
    const sweep = this.#sweep;
    copy(sweep.from, from);
    for (let axis = 0; axis < 3; axis++) sweep.move[axis] = direction[axis] * Math.min(distance, FAR);
    sweep.radius = sweep.halfHeight = radius + RAY_RADIUS;
    if (!this.#run(things, filter, true)) return undefined;
    this.#rayHit.distance = Math.min(distance, FAR) * sweep.fraction;
    return this.#describe(this.#rayHit, sweep.stop);
  }

  sweep(from: ArrayLike<number>, to: ArrayLike<number>, query = NO_FILTER, out?: Hit): Hit | undefined {
    const things = this.thingsFor(query);
    const sweep = this.#shape(from, to, query);
    if (!this.#run(things, query, false)) return undefined;
    const hit = out ?? createHit();
    hit.distance = Math.sqrt(dot(sweep.move, sweep.move)) * sweep.fraction;
    return this.#describe(hit, sweep.stop);
  }

  overlap(at: ArrayLike<number>, query: Query): Hit[] {
    const things = this.thingsFor(query);
    const hits: Hit[] = [];
    // The level first, then each thing alone.
    for (let index = -1; index < things.length; index++) {
      if (index >= 0 && !this.#counts(things[index], query, false)) continue;
      const sweep = this.#shape(at, at, query);
      sweepLevel(sweep, index < 0 ? this.treeFor(query) : undefined);
      if (index >= 0) sweepThing(sweep, things[index]);
      if (sweep.depth >= 0)
        hits.push(this.#describe({ ...createHit(), distance: sweep.depth }, sweep.overlap));
    }
    return hits;
  }

  /** Call it before a sweep is set up: a game's `only` may ask the world too. */
  thingsFor({ things = this.things, only }: Filter): readonly Body[] {
    return only ? things.filter(only) : things;
  }

  #counts(thing: Body, filter: Filter, usable: boolean): boolean {
    return !!filter.only || (thing !== this.#player.thing && !!(thing.solid || (usable && thing.use)));
  }

  #shape(from: ArrayLike<number>, to: ArrayLike<number>, { radius = 0, height = 2 * radius }: Query): Sweep {
    const sweep = this.#sweep;
    subtract(sweep.move, to, copy(sweep.from, from));
    sweep.radius = radius + RAY_RADIUS;
    sweep.halfHeight = height / 2 + RAY_RADIUS;
    return sweep;
  }

  #run(things: readonly Body[], filter: Filter, usable: boolean): boolean {
    const sweep = this.#sweep;
    sweepLevel(sweep, this.treeFor(filter));
    for (let index = 0; index < things.length; index++)
      if (this.#counts(things[index], filter, usable)) sweepThing(sweep, things[index]);
    return sweep.fraction < 1;
  }

  /** Fills in a hit from a contact of the sweep that has just run. */
  #describe(hit: Hit, { thing, triangle, normal }: Contact): Hit {
    const sweep = this.#sweep;
    for (let axis = 0; axis < 3; axis++)
      hit.point[axis] = sweep.from[axis] + sweep.move[axis] * sweep.fraction;
    copy(hit.normal, normal);
    hit.thing = thing;
    if (thing?.geometry) {
      hit.material = materialOf(thing.geometry, triangle);
      hit.object = thing.entity?.name ?? thing.model;
    } else if (this.level) {
      const { surfaces, collisionSurfaces } = this.level;
      const surface = collisionSurfaces && surfaces?.[collisionSurfaces[triangle]];
      hit.material = surface?.material ?? this.#drawnMaterial(this.level, hit);
      hit.object = surface?.object;
    }
    return hit;
  }

  /** For a pack that has no names for its solid triangles: the material that is drawn where one was hit. */
  #drawnMaterial(level: Level, { point, normal }: Hit): string | undefined {
    const sweep = this.#sweep;
    for (let axis = 0; axis < 3; axis++) {
      sweep.from[axis] = point[axis] + normal[axis] * SAME_SURFACE;
      sweep.move[axis] = normal[axis] * -2 * SAME_SURFACE;
    }
    sweepLevel(sweep, treeOf(level));
    return sweep.fraction < 1 ? materialOf(level, sweep.stop.triangle) : undefined;
  }
}
