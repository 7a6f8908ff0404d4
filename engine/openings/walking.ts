/**
 * Characters at a warp. One that stands before the opening meets only what is in front of it, and through it only
 * what is in front of the exit. So whatever is built behind either is no obstacle. It is carried over when its
 * middle crosses the plane.
 */
import type { PlacedOpening, Vec3 } from '../../cull/index.ts';
import { follow, followBack } from '../../cull/links.ts';
import { heightOver, ON_OPENING } from '../../cull/openings.ts';
import { boxOf } from '../../formats/geometry/box.ts';
import { addScaled, copy, cross, dot, normalize, subtract, vector } from '../../formats/geometry/in-place.ts';
import { fanOf, split } from '../../formats/geometry/polygon.ts';
import { multiplyRotations, turnByAngles } from '../../formats/geometry/rotation.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Quaternion } from '../../formats/pack/types.ts';
import { moveCharacter } from '../play/character.ts';
import { Obstacles } from '../play/obstacles.ts';
import { BEFORE, markThings } from '../play/smooth.ts';
import { type Contact, createSweep, type Sweep } from '../play/sweep.ts';
import { createTree, type Tree } from '../play/tree.ts';
import type { Body, Character } from '../play/types.ts';
import { isWithin } from './aperture.ts';
import type { LiveWarp } from './warp.ts';

/** Metres, beyond a character's own size, that one step's sweeps may reach. */
const STRIDE = 1;
/** Metres around an opening within which the level is kept for them. */
const SURROUNDINGS = 6;
/** The width of the solid rim that keeps a body within the opening. */
const RIM = 0.05;

function rimOf({ corners, plane }: PlacedOpening): Vec3[] {
  return corners.flatMap((from, index) => {
    const to = corners[(index + 1) % corners.length];
    const outward = cross(vector(), subtract(vector(), to, from), plane);
    normalize(outward);
    return fanOf([from, to, ...[to, from].map((corner) => addScaled(vector(), corner, outward, RIM))]);
  });
}

const fronts = new WeakMap<PlacedOpening, Tree>();

/** The level's solid triangles near an opening, cut off at its plane, and its rim. */
function buildFront(opening: PlacedOpening, { triangles }: Tree): Tree {
  const { min, max } = boxOf(opening.corners);
  const [x, y, z, offset] = opening.plane;
  const points = rimOf(opening);
  next: for (let at = 0; at < triangles.length; at += 9) {
    for (let a = 0; a < 3; a++) {
      const least =
        Math.min(triangles[at + a], triangles[at + 3 + a], triangles[at + 6 + a]) / UNITS_PER_METRE;
      const most =
        Math.max(triangles[at + a], triangles[at + 3 + a], triangles[at + 6 + a]) / UNITS_PER_METRE;
      if (least > max[a] + SURROUNDINGS || most < min[a] - SURROUNDINGS) continue next;
    }
    const corners = [0, 3, 6].map(
      (c) => vector().map((_, a) => triangles[at + c + a] / UNITS_PER_METRE) as Vec3,
    );
    if (corners.every((corner) => heightOver(opening.plane, corner) < ON_OPENING)) continue;
    points.push(...fanOf(split(corners, { normal: [x, y, z], distance: -offset }, 0)[0]));
  }
  const tree = createTree(Int32Array.from(points.flat(), (metres) => Math.round(metres * UNITS_PER_METRE)));
  fronts.set(opening, tree);
  return tree;
}

const far = createSweep();

function bringBack(out: Contact, contact: Contact, link: Float64Array): void {
  followBack(link, contact.normal, 0, out.normal);
  out.thing = contact.thing;
  out.triangle = contact.triangle;
}

/** The obstacles on both sides of one warp. */
class BothSides extends Obstacles {
  #inner: Obstacles = this;
  #warp: PlacedOpening | undefined;

  join(inner: Obstacles, warp: PlacedOpening): this {
    this.#inner = inner;
    this.#warp = warp;
    return this;
  }

  override begin(own: Body | undefined): void {
    this.#inner.begin(own);
  }

  #stopInFront(opening: PlacedOpening, sweep: Sweep, ignored?: Body): void {
    const inner = this.#inner;
    const { level } = inner;
    inner.level = level && (fronts.get(opening) ?? buildFront(opening, level));
    inner.stop(sweep, ignored);
    inner.level = level;
  }

  override stop(sweep: Sweep, ignored?: Body): boolean {
    const warp = this.#warp as PlacedOpening;
    const { plane, link } = warp;
    this.#stopInFront(warp, sweep, ignored);
    const size =
      sweep.radius * Math.sqrt(1 - plane[1] ** 2) + sweep.halfHeight * Math.abs(plane[1]) + sweep.skin;
    if (heightOver(plane, sweep.from) + Math.min(0, dot(plane, sweep.move)) > size) return sweep.fraction < 1;
    follow(link, sweep.from, 1, far.from);
    follow(link, sweep.move, 0, far.move);
    far.radius = sweep.radius;
    far.halfHeight = sweep.halfHeight;
    far.skin = sweep.skin;
    this.#stopInFront(warp.exit as PlacedOpening, far, ignored);
    // Where a floor and a slope tie, the floor wins.
    const isFloor =
      far.fraction < 1 && far.fraction === sweep.fraction && far.stop.normal[1] > sweep.stop.normal[1];
    if (far.fraction < sweep.fraction || isFloor) {
      sweep.fraction = far.fraction;
      bringBack(sweep.stop, far.stop, link);
    }
    if (far.depth > sweep.depth) {
      sweep.depth = far.depth;
      bringBack(sweep.overlap, far.overlap, link);
    }
    return sweep.fraction < 1;
  }
}

let bothSides: BothSides | undefined;
const middle = vector();
const before = vector();
const lastPlace = { position: vector(), rotation: [-0, 0, 0, 1] as Quaternion };
const turn: Quaternion = [-0, 0, 0, 1];

export function middleOf(out: Vec3, { position, height }: Character): Vec3 {
  copy(out, position)[1] += height / 2;
  return out;
}

/** The nearest open warp that a character stands straight before, within a step of touching it. */
function warpBefore(warps: readonly LiveWarp[], character: Character): LiveWarp | undefined {
  let found: LiveWarp | undefined;
  let nearest = Math.max(character.radius, character.height / 2) + STRIDE;
  for (let index = 0; index < warps.length; index++) {
    const { placed, exit } = warps[index];
    const height = heightOver(placed.plane, before);
    // Of two that stand back to back, it is before the one that it is in front of, or else walking into.
    const gap = height < 0 ? ON_OPENING - height : height + 1e-9 * dot(placed.plane, character.walk);
    if (!exit || height < -ON_OPENING || gap > nearest || !isWithin(placed, before)) continue;
    found = warps[index];
    nearest = gap;
  }
  return found;
}

function carryPlace(warp: LiveWarp, { position, rotation }: typeof lastPlace): void {
  warp.carry(position);
  multiplyRotations(rotation, turnByAngles(turn, warp.turn), rotation);
}

export function carryCharacter(warp: LiveWarp, character: Character): void {
  const { link } = warp.placed;
  warp.carry(character.position);
  follow(link, character.velocity, 0, character.velocity);
  follow(link, character.walk, 0, character.walk);
  character.yaw += warp.turn;
}

function carryThing(warp: LiveWarp, thing: Body): void {
  carryPlace(warp, thing);
  // Where it was is carried too, so that it is drawn moving smoothly.
  carryPlace(warp, lastPlace);
  const { position, rotation } = thing;
  Object.assign(thing, lastPlace);
  markThings([thing], BEFORE);
  Object.assign(thing, { position, rotation });
}

/** As `moveCharacter`. It calls `crossed` once a character has been carried through a warp. */
export function moveAmongWarps(
  warps: readonly LiveWarp[],
  obstacles: Obstacles,
  character: Character,
  crossed: (character: Character, warp: LiveWarp) => void,
): Body | undefined {
  middleOf(before, character);
  const warp = warpBefore(warps, character);
  if (!warp) return moveCharacter(obstacles, character);
  if (character.thing) {
    copy(lastPlace.position, character.thing.position);
    copy(lastPlace.rotation, character.thing.rotation);
  }
  bothSides ??= new BothSides();
  const crusher = moveCharacter(bothSides.join(obstacles, warp.placed), character);
  const { plane } = warp.placed;
  if (heightOver(plane, middleOf(middle, character)) < Math.min(0, heightOver(plane, before) - 1e-9)) {
    carryCharacter(warp, character);
    if (character.thing) carryThing(warp, character.thing);
    crossed(character, warp);
  }
  return crusher;
}
