/** Whether one character can see another: a cone of view, then rays to the head, the chest and the knees. */
import {
  addScaled,
  copy,
  distance,
  normalize,
  RADIANS,
  subtract,
  vector,
} from '../../formats/geometry/in-place.ts';
import type { Character, Game, Pack, Vec3, Warp } from '../core/index.ts';

/** Settings for `canSee`. */
export interface SightSettings {
  /** Metres; no limit by default. */
  range?: number;
  /** Degrees from side to side, about the watcher's yaw; 120 by default. 360 sees all round. */
  fov?: number;
}

/** Shares of a character's height. */
const EYES = 0.9;
const LOOKED_AT = [EYES, 0.6, 0.25];
/** The most panes and grates that sight goes through. */
const MOST_PANES = 8;
/** Metres, to start a ray again behind a pane. */
const PAST = 0.02;

const eye = vector();
const goal = vector();
const gate = vector();
const from = vector();
const way = vector();
const clearByPack = new WeakMap<Pack, Set<string | undefined>>();

/** The names of the materials that are cut out or blended wherever they are used. */
function clearMaterials(pack: Pack): Set<string | undefined> {
  let clear = clearByPack.get(pack);
  if (!clear) {
    const materials = [pack.level, ...pack.models.values()].flatMap((geometry) => geometry?.materials ?? []);
    clear = new Set(materials.map(({ name }) => name));
    for (const { name, masked, blend } of materials) if (!masked && blend === undefined) clear.delete(name);
    clearByPack.set(pack, clear);
  }
  return clear;
}

function isClear(game: Game, eye: Vec3, point: Vec3): boolean {
  const things = game.things.filter(
    (thing) => thing.solid && thing.visible && !game.characters.some((other) => other.thing === thing),
  );
  if (!normalize(subtract(way, point, copy(from, eye)))) return true;
  for (let panes = 0; panes <= MOST_PANES; panes++) {
    const left = distance(eye, point) - distance(eye, from);
    const hit = left > 0 ? game.raycast(from, way, left, 0, { things }) : undefined;
    if (!hit) return true;
    if (!clearMaterials(game.pack).has(hit.material)) return false;
    addScaled(from, hit.point, way, PAST);
  }
  return false;
}

/** Whether the eye sees a point that seems to be at `goal`: straight, or through one warp. */
function isInSight(game: Game, warp: Warp | undefined): boolean {
  if (!warp)
    return !game.warps?.some((other) => other.crossing(eye, goal) !== undefined) && isClear(game, eye, goal);
  const share = warp.crossing(eye, goal);
  if (share === undefined) return false;
  addScaled(gate, eye, subtract(gate, goal, eye), share);
  return isClear(game, eye, gate) && isClear(game, warp.carry(gate), warp.carry(goal));
}

/**
 * Whether a character sees any part of another, or a point. The level, shut doors and solid things block sight.
 * Other characters do not, nor do glass and grates. It sees through a warp, but not through two.
 */
export function canSee(
  game: Game,
  watcher: Character,
  target: Character | Vec3,
  { range = Infinity, fov = 120 }: SightSettings = {},
): boolean {
  const [place, height] = Array.isArray(target) ? [target, 0] : [target.position, target.height];
  return [undefined, ...(game.warps ?? [])].some((warp) => {
    const base = warp?.carryBack([...place]) ?? place;
    if (distance(watcher.position, base) > range) return false;
    subtract(way, base, watcher.position)[1] = 0;
    const facing = -Math.sin(watcher.yaw * RADIANS) * way[0] - Math.cos(watcher.yaw * RADIANS) * way[2];
    if (fov < 360 && facing < Math.hypot(way[0], way[2]) * Math.cos((fov / 2) * RADIANS)) return false;
    copy(eye, watcher.position)[1] += watcher.height * EYES;
    return (height ? LOOKED_AT : [0]).some((share) => {
      copy(goal, base)[1] += height * share;
      return isInSight(game, warp);
    });
  });
}
