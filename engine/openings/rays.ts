/** Rays and sweeps through warps, as one straight leg after another. A hit's distance is the sum of the legs. */
import { follow } from '../../cull/links.ts';
import { heightOver } from '../../cull/openings.ts';
import {
  addScaled,
  copy,
  distance,
  dot,
  normalize,
  subtract,
  vector,
} from '../../formats/geometry/in-place.ts';
import type { Game, Thing } from '../api/game.ts';
import { createSweep } from '../play/sweep.ts';
import type { Hit, Query } from '../play/types.ts';
import type { World } from '../play/world.ts';
import { stepsTo } from './aperture.ts';
import { type LiveWarp, warpsOf } from './warp.ts';

/** A ray along a corridor that loops ends after this many warps. */
const MOST_WARPS = 16;
/** Metres. */
const FAR = 1000;
const HAIR = 1e-4;

/** The leg being cast: its length up to the warp that ends it, and how much of the whole is left. */
const leg = { from: vector(), way: vector(), length: 0.5, left: 0.5, radius: 0.5, halfHeight: 0.5 };
const end = vector();
const beyond = createSweep();

/** How far the shape reaches from its middle toward a warp's plane. */
const sizeToward = ({ normal }: LiveWarp): number =>
  leg.radius * Math.sqrt(1 - normal[1] ** 2) + leg.halfHeight * Math.abs(normal[1]);

/** The first warp that the leg's shape reaches into. It sets the leg's length. */
function nextWarp(warps: readonly LiveWarp[]): LiveWarp | undefined {
  let found: LiveWarp | undefined;
  leg.length = Infinity;
  for (let index = 0; index < warps.length; index++) {
    const warp = warps[index];
    const length = warp.exit ? stepsTo(warp.placed, leg.from, leg.way) : -1;
    if (length < 0 || length >= leg.length) continue;
    if ((leg.left - length) * dot(leg.way, warp.normal) >= sizeToward(warp)) continue;
    found = warp;
    leg.length = length;
  }
  return found;
}

/** Casts `length` metres of the leg, with its shape or as a thin ray. */
type Cast = (length: number, thin: boolean) => Hit<Thing> | undefined;

function castLegs(warps: readonly LiveWarp[], cast: Cast): Hit<Thing> | undefined {
  let traveled = 0;
  for (let count = 0; count < MOST_WARPS; count++) {
    const warp = nextWarp(warps);
    const length = warp ? Math.max(0, Math.min(leg.left, leg.length - HAIR)) : leg.left;
    let hit = cast(length, false);
    // A thick shape meets the wall behind a warp before its middle gets there.
    const isBacking = warp && hit && dot(hit.normal, warp.normal) > 0.99;
    if (isBacking && hit && heightOver(warp.placed.plane, hit.point) < sizeToward(warp))
      hit = cast(length, true);
    if (hit) hit.distance += traveled;
    if (hit || !warp || leg.length >= leg.left) return hit;
    warp.carry(addScaled(leg.from, leg.from, leg.way, leg.length));
    follow(warp.placed.link, leg.way, 0, leg.way);
    traveled += leg.length;
    leg.left -= leg.length;
  }
  return undefined;
}

/** Has a game's rays and sweeps, and the player's reach, go through its warps. */
export function castThroughWarps(game: Game, world: World): void {
  const { raycast, sweep } = game;
  const point = world.point.bind(world);
  let asked: Query | undefined;
  let spare: Hit | undefined;
  const castRay: Cast = (length, thin) => raycast(leg.from, leg.way, length, thin ? 0 : leg.radius, asked);
  const castShape: Cast = (length, thin) =>
    sweep(
      leg.from,
      addScaled(end, leg.from, leg.way, length),
      thin ? { ...asked, radius: 0, height: 0 } : asked,
      spare,
    );

  game.raycast = (from, direction, length = FAR, radius = 0, filter = undefined) => {
    const warps = warpsOf(game);
    copy(leg.from, from);
    copy(leg.way, direction);
    leg.left = Math.min(length, FAR);
    leg.radius = leg.halfHeight = radius;
    if (!nextWarp(warps)) return raycast(from, direction, length, radius, filter);
    asked = filter;
    return castLegs(warps, castRay);
  };

  game.sweep = (from, to, query, out) => {
    const warps = warpsOf(game);
    copy(leg.from, from);
    leg.left = distance(from, to);
    leg.radius = query?.radius ?? 0;
    leg.halfHeight = (query?.height ?? 2 * leg.radius) / 2;
    if (!normalize(subtract(leg.way, to, from)) || !nextWarp(warps)) return sweep(from, to, query, out);
    asked = query;
    spare = out;
    return castLegs(warps, castShape);
  };

  world.point = (ray, ignored) => {
    const warps = warpsOf(game);
    point(ray, ignored);
    for (let index = 0; index < warps.length; index++) {
      const { placed, exit } = warps[index];
      const share = exit ? stepsTo(placed, ray.from, ray.move) : -1;
      if (share < 0 || share >= ray.fraction) continue;
      warps[index].carry(addScaled(beyond.from, ray.from, ray.move, share));
      follow(placed.link, addScaled(beyond.move, ray.move, ray.move, -share), 0, beyond.move);
      point(beyond, ignored);
      ray.fraction = share + (1 - share) * beyond.fraction;
      ray.stop.thing = beyond.stop.thing;
      break;
    }
    return ray.fraction < 1;
  };
}
