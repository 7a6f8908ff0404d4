/**
 * Hit shapes that follow the bones. Each joint has a box, in its bone's own axes, around the vertices that it moves
 * most. A figure is posed only if the box around all of it is hit.
 */
import {
  addScaled,
  copy,
  distance,
  normalize,
  rotate,
  subtract,
  toLocal,
  toWorld,
  vector,
} from '../../../formats/geometry/in-place.ts';
import type { Box } from '../../../formats/pack/index.ts';
import type { Body, Filter, Game, Hit, Thing, Vec3 } from '../../core/index.ts';
import { carried } from '../carried.ts';
import { type Figure, figureOf } from './figure.ts';
import { invert, MATRIX_FLOATS, transform } from './matrices.ts';
import { isEmpty } from './skeleton.ts';

/** A hit that may be on a figure. */
export interface FigureHit extends Hit<Thing> {
  /** On a figure: the names of the bone, and of the mesh. */
  bone?: string;
  mesh?: string;
}

/** As far as `game.raycast` goes. */
const FAR = 1000;

/** A joint's box as it now stands in the world. */
const shape = {
  /** From the model's space to the bone's. */
  toBone: new Float64Array(MATRIX_FLOATS),
  /** The world's view of each of the bone's axes: a unit vector across its faces, and its units to a metre. */
  normals: [vector(), vector(), vector()],
  perMetre: vector(),
};
const origin = vector();
const ahead = vector();
const perMetre = vector();
/** The axis of the face by which the last ray entered a box; −1 if it began inside. */
let entered = 0;

/** The distance at which `origin + t × ahead` enters a box that is grown by a radius, or `Infinity`. */
function enterBox({ min, max }: Box, radius: number, units: Vec3, limit: number): number {
  let near = 0;
  let far = limit;
  entered = -1;
  for (let axis = 0; axis < 3; axis++) {
    const low = (min[axis] - radius * units[axis] - origin[axis]) / ahead[axis];
    const high = (max[axis] + radius * units[axis] - origin[axis]) / ahead[axis];
    if (Math.min(low, high) > near) {
      near = Math.min(low, high);
      entered = axis;
    }
    far = Math.min(far, Math.max(low, high) || 0);
  }
  return near <= far ? near : Infinity;
}

/** Puts a ray in the space of a thing's model. */
function aimAt(thing: Thing, from: ArrayLike<number>, direction: ArrayLike<number>): void {
  toLocal(copy(origin, from), thing);
  rotate(copy(ahead, direction), thing.rotation, -1);
  for (let axis = 0; axis < 3; axis++) {
    ahead[axis] /= thing.scale[axis];
    perMetre[axis] = 1 / Math.abs(thing.scale[axis]);
  }
}

/** Fills in `shape`. False for a joint that has none, or is hidden, or is scaled to nothing. */
function takeShape(figure: Figure, joint: number): boolean {
  const { thing, skeleton, matrices, hiddenJoints } = figure;
  if (!skeleton || hiddenJoints[joint] || isEmpty(skeleton.joints[joint].bulk)) return false;
  if (!invert(matrices, skeleton.joints[joint].node * MATRIX_FLOATS, shape.toBone)) return false;
  for (let axis = 0; axis < 3; axis++) {
    const normal = shape.normals[axis];
    for (let k = 0; k < 3; k++) normal[k] = shape.toBone[axis * 4 + k] / thing.scale[k];
    shape.perMetre[axis] = Math.hypot(normal[0], normal[1], normal[2]);
    normalize(rotate(normal, thing.rotation));
  }
  return true;
}

function hitOn(
  { thing, skeleton }: Figure,
  joint: number,
  length: number,
  point: Vec3,
  normal: Vec3,
): FigureHit {
  const { nodes = [], joints = [], meshes } = skeleton?.rig ?? {};
  const mesh = meshes?.find((other) => other.joints.includes(joint))?.name;
  const node = nodes[joints[joint].node];
  // A rigid mesh is a node of its own, which hangs from the bone.
  const bone = (node.name === mesh && nodes[node.parent]?.name) || node.name;
  return { distance: length, point, normal, thing, object: thing.entity?.name ?? thing.model, bone, mesh };
}

/** The figures that a filter lets a ray meet. */
function figuresFor(game: Game, { things = game.things, only }: Filter): Figure[] {
  const counts =
    only ?? ((thing: Body) => thing.visible && thing !== game.player.thing && !carried.has(thing));
  return things.flatMap((thing) => {
    const figure = figureOf(thing);
    return figure?.follow() && counts(thing) ? figure : [];
  });
}

/**
 * As `game.raycast`, but a figure is hit where its bones now are, whether or not it is solid. A figure is a thing that
 * has an animator, an attachment or a hidden mesh.
 */
export function raycastFigures(
  game: Game,
  from: ArrayLike<number>,
  direction: ArrayLike<number>,
  length = FAR,
  radius = 0,
  filter: Filter<Thing> = {},
): FigureHit | undefined {
  const things = (filter.things ?? game.things).filter((thing) => !figureOf(thing)?.follow());
  const figures = figuresFor(game, filter);
  const solid = game.raycast(from, direction, length, radius, { ...filter, things });
  let nearest: FigureHit | undefined = solid && {
    ...solid,
    point: [...solid.point],
    normal: [...solid.normal],
  };
  for (const figure of figures) {
    figure.updateBounds();
    aimAt(figure.thing, from, direction);
    if (enterBox(figure.bounds, radius, perMetre, nearest?.distance ?? length) === Infinity) continue;
    figure.update()?.joints.forEach(({ bulk }, joint) => {
      if (!takeShape(figure, joint)) return;
      aimAt(figure.thing, from, direction);
      transform(origin, shape.toBone, 0);
      transform(ahead, shape.toBone, 0, 0);
      const reached = enterBox(bulk, radius, shape.perMetre, nearest?.distance ?? length);
      if (reached === Infinity) return;
      const across = entered < 0 ? direction : shape.normals[entered];
      const normal = addScaled(vector(), vector(), across, entered >= 0 && ahead[entered] < 0 ? 1 : -1);
      nearest = hitOn(figure, joint, reached, addScaled(vector(), from, direction, reached), normal);
    });
  }
  return nearest;
}

function clampTo({ min, max }: Box, point: Vec3): Vec3 {
  for (let axis = 0; axis < 3; axis++) point[axis] = Math.max(min[axis], Math.min(max[axis], point[axis]));
  return point;
}

/**
 * The figures that a ball touches, for a sword's swing or a blast, nearest first. Each hit has the figure's nearest
 * `point`, and its `distance` from the ball's middle. Walls do not shield them.
 */
export function overlapFigures(
  game: Game,
  at: ArrayLike<number>,
  radius: number,
  filter: Filter<Thing> = {},
): FigureHit[] {
  const hits: FigureHit[] = [];
  for (const figure of figuresFor(game, filter)) {
    const { thing } = figure;
    figure.updateBounds();
    if (distance(toWorld(clampTo(figure.bounds, toLocal(copy(origin, at), thing)), thing), at) > radius)
      continue;
    let nearest: FigureHit | undefined;
    figure.update()?.joints.forEach(({ node, bulk }, joint) => {
      if (!takeShape(figure, joint)) return;
      clampTo(bulk, transform(toLocal(copy(origin, at), thing), shape.toBone, 0));
      const gap = distance(toWorld(transform(origin, figure.matrices, node * MATRIX_FLOATS), thing), at);
      if (gap > (nearest?.distance ?? radius)) return;
      const normal = subtract(vector(), at, origin);
      if (!normalize(normal)) normal[1] = 1;
      nearest = hitOn(figure, joint, gap, [...origin], normal);
    });
    if (nearest) hits.push(nearest);
  }
  return hits.sort((a, b) => a.distance - b.distance);
}
