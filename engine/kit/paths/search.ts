/**
 * Finds a way on foot. The portals say which way to try first, and whether shut doors cut the goal off. The
 * way itself comes from an A* search of the lattice, since a room may hold walls, pits and stairs.
 */
import { locateRooms } from '../../../cull/index.ts';
import { listAt } from '../../../cull/lists.ts';
import {
  addScaled,
  distance,
  distanceAcross,
  dot,
  subtract,
  vector,
} from '../../../formats/geometry/in-place.ts';
import type { Vec3 } from '../../../formats/pack/index.ts';
import type { Door, Game, Warp } from '../../core/index.ts';
import { nearestInDoorway } from '../doorway.ts';
import { type Lattice, type Link, latticeOf, type Place, type Size, SPACING } from './lattice.ts';
import { Queue } from './queue.ts';
import { guideThroughWarps, linksThroughWarps } from './warps.ts';

/** Who a path is for, and how long `findPath` may search. */
export interface PathSettings extends Partial<Size> {
  /** Whether shut doors that are not locked may be on the way. True by default. */
  opensDoors?: boolean;
  /** How many half-metre squares of floor to try before giving up; 20,000 by default. */
  limit?: number;
}

export interface Waypoint {
  position: Vec3;
  /** The doors on the way to it. */
  doors: Door[];
  /** The warp on the way to it. */
  warp?: Warp;
}

/** Above 1, the search prefers what looks nearer the goal, and so tries far fewer places. */
const GREED = 1.4;
/** Metres of detour that are worth taking to keep clear of an open leaf. */
const LEAF_COST = { brushed: 1, crossed: 30 };

export const canOpen = (door: Door): boolean => !!door.thing.use && !door.leaves.some((leaf) => leaf.locked);

/** Returns an estimate of the way left from any point, through the portals; `Infinity` if there is none. */
function guideTo(game: Game, goal: Vec3, passable: (door: Door) => boolean): (point: Vec3) => number {
  const { portals, graph, rooms } = game.level;
  const located = new Int32Array(rooms.length);
  const roomsAt = ([x, y, z]: Vec3) => located.slice(0, locateRooms(graph, [x, y + 0.5, z], located));
  const open = new Map<number, boolean>();
  for (const door of game.doors) {
    for (const portal of door.thing.entity?.portals ?? [])
      open.set(portal, open.get(portal) || passable(door));
  }

  type Gate = { portal: number; point: Vec3; left: number };
  const gates = new Map<number, Gate>();
  const queue = new Queue<Gate>();
  const spread = (room: number, from: Vec3, left: number) => {
    for (const exit of listAt(graph.exits, room)) {
      const portal = exit >> 1;
      if (gates.has(portal) || open.get(portal) === false) continue;
      const point = nearestInDoorway(portals[portal].corners, from);
      queue.push({ portal, point, left: left + distance(point, from) }, left + distance(point, from));
    }
  };
  const goalRooms = roomsAt(goal);
  for (const room of goalRooms) spread(room, goal, 0);
  for (let gate = queue.pop(); gate; gate = queue.pop()) {
    if (gates.has(gate.portal)) continue;
    gates.set(gate.portal, gate);
    for (const room of portals[gate.portal].rooms) spread(room, gate.point, gate.left);
  }

  return (point) => {
    const here = roomsAt(point);
    if (!goalRooms.length || !here.length || here.some((room) => goalRooms.includes(room)))
      return distance(point, goal);
    let least = Infinity;
    for (const room of here) {
      for (const exit of listAt(graph.exits, room)) {
        const gate = gates.get(exit >> 1);
        if (gate) least = Math.min(least, gate.left + distance(point, gate.point));
      }
    }
    return least;
  };
}

/** What the doors add to a link's length. */
function tollOf(lattice: Lattice, from: Vec3, link: Link, passable: (door: Door) => boolean): number {
  let toll = link.through.every(passable) ? 0 : Infinity;
  for (const { openness, thing } of link.beside) {
    if (openness < 1 || !thing.visible || !lattice.meets(thing, from, link.to.position, 1)) continue;
    toll += lattice.meets(thing, from, link.to.position, 0.4) ? LEAF_COST.crossed : LEAF_COST.brushed;
  }
  return toll;
}

interface Visit {
  place: Place;
  cost: number;
  link?: Link;
  before?: Visit;
}

/** Cuts corners wherever a straight walk gets there too, away from doors. */
function* straighten(lattice: Lattice, last: Visit): Generator<void, Waypoint[]> {
  const visits: Visit[] = [];
  for (let visit: Visit | undefined = last; visit; visit = visit.before) visits.push(visit);
  visits.reverse();
  const path: Waypoint[] = [{ position: [...visits[0].place.position], doors: [] }];
  for (let at = 0; at < visits.length - 1; ) {
    const from = visits[at].place.position;
    let span = 1;
    while (
      span < 12 &&
      visits[at + span + 1] &&
      !visits[at + span].link?.warp &&
      !visits[at + span + 1].link?.warp &&
      !visits[at + span].link?.beside.length &&
      !visits[at + span + 1].link?.beside.length
    )
      span++;
    for (; span > 1; span >>= 1) {
      const { place } = visits[at + span];
      yield;
      if (lattice.reaches(from, place.position) && !lattice.link(from, place).through.length) break;
    }
    at += span;
    const { place, link } = visits[at];
    path.push({ position: [...place.position], doors: link?.through ?? [], warp: link?.warp });
  }
  return path;
}

/** Yields after each piece of costly work, so that a caller can spread a search over many steps. */
export function* search(
  game: Game,
  from: Vec3,
  to: Vec3,
  settings: PathSettings,
): Generator<void, Waypoint[] | undefined> {
  const { radius = 0.3, height = 1.7, stepHeight = 0.5625, opensDoors = true, limit = 20_000 } = settings;
  const passable = (door: Door) => door.opening || !door.thing.visible || (opensDoors && canOpen(door));
  const lattice = latticeOf(game, { radius, height, stepHeight });
  const goal = lattice.floorUnder(to, 4) ?? ([...to] as Vec3);
  const floor = lattice.floorUnder(from, 4);
  // On a stair or a slope the body rests higher than the floor under its middle.
  const start: Place = { position: floor && from[1] - floor[1] > stepHeight ? floor : [...from] };
  const guide = guideThroughWarps(game, goal, (point) => guideTo(game, point, passable));
  if (guide(start.position) === Infinity) return undefined;

  const queue = new Queue<Visit>();
  const done = new Set<Place>();
  queue.push({ place: start, cost: 0 }, 0);
  for (let visit = queue.pop(); visit && done.size < limit; visit = queue.pop()) {
    const { place } = visit;
    const { position } = place;
    if (done.has(place)) continue;
    done.add(place);
    if (
      distanceAcross(position, goal) < SPACING + radius &&
      Math.abs(position[1] - goal[1]) < stepHeight * 2
    ) {
      // The goal may be too near a wall to stand on, so the last place is as near as the body gets.
      const link = lattice.link(position, { position: lattice.walk(position, goal) });
      const waist = ([x, y, z]: Vec3) => [x, y + height / 2, z];
      const arrived =
        distanceAcross(link.to.position, goal) < radius * 1.5 &&
        !game.sweep(waist(link.to.position), waist(goal), lattice.fixed);
      if (arrived && link.through.every(passable)) {
        return yield* straighten(lattice, { place: link.to, cost: 0, link, before: visit });
      }
    }
    if (!place.links || done.size % 16 === 0) yield;
    const throughWarps = visit.link?.warp ? [] : linksThroughWarps(game, lattice, position);
    for (const link of [...lattice.linksOf(place), ...throughWarps]) {
      if (done.has(link.to)) continue;
      const cost = visit.cost + link.length + tollOf(lattice, position, link, passable);
      const estimate = cost + guide(link.to.position) * GREED;
      if (estimate < Infinity) queue.push({ place: link.to, cost, link, before: visit }, estimate);
    }
  }
  return undefined;
}

function placesTo({ position, warp }: Waypoint, before: Waypoint | undefined): Vec3[] {
  if (!warp || !before) return [position];
  const gate = vector();
  const gap = dot(subtract(gate, before.position, warp.corners[0]), warp.normal);
  addScaled(gate, before.position, warp.normal, -gap);
  return [gate, warp.carry([...gate]), position];
}

/**
 * Finds a way to walk from `from` to `to`. It returns places for the feet, each a straight walk from the last,
 * or undefined if there is no way. At a warp it has the place in the opening, and then the same place at the exit.
 */
export function findPath(game: Game, from: Vec3, to: Vec3, settings: PathSettings = {}): Vec3[] | undefined {
  const searching = search(game, from, to, settings);
  for (;;) {
    const { done, value } = searching.next();
    if (done) return value?.flatMap((waypoint, index) => placesTo(waypoint, value[index - 1]));
  }
}
