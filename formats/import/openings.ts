/**
 * Mirrors and warps, whichever format marked them. Each becomes an entity whose model is its plain wall, which is
 * what a game without the plugin shows. A mirror on something that moves is listed with that entity instead.
 */
import { linkWarps } from '../../cull/links.ts';
import { heightOver } from '../geometry/plane.ts';
import { areaVector, edgePlanes, moved, planeOf, spanOf } from '../geometry/polygon.ts';
import { compose, invert, type Matrix, placePoint, transformPoint } from '../geometry/transform.ts';
import { across, along, cross, dot, meanOf, minus, triangleAt, unit } from '../geometry/vector.ts';
import { InputError } from '../pack/error.ts';
import type { Opening, Vec3 } from '../pack/index.ts';
import { didYouMean } from './names.ts';
import type { Scene, SceneEntity, Surface } from './scene.ts';

/** Metres kept between an opening and a surface that it lies on, so that no rounding puts that in front. */
const CLEARANCE = 0.01;

/** An opening in world space. */
export interface MarkedOpening extends Omit<Opening, 'wall'> {
  /** Its plain wall. Empty when that is part of some model already. */
  surfaces: Surface[];
  /** The entity that it moves with. */
  host?: SceneEntity;
}

/** A material's color as it is displayed. Its image gives only a hue, so that no mirror is too dark to see in. */
export function tintOf({ materials, images }: Scene, material: number): Vec3 {
  const { color, image } = materials[material];
  const sums = [1, 1, 1];
  const rgba = image === undefined ? [] : images[image].rgba;
  for (let at = 0; at < rgba.length; at++) if (at % 4 < 3) sums[at % 4] += rgba[at];
  return sums.map((sum, c) => Math.min(1, color[c] ** (1 / 2.2)) * (sum / Math.max(...sums))) as Vec3;
}

/** How far forward a polygon must move to be clear of any fixed surface in its plane. */
function liftOf({ surfaces }: Scene, corners: Vec3[]): number {
  const plane = planeOf(corners);
  const middle = meanOf(corners);
  const samples = [middle, ...corners.map((corner) => along(middle, minus(corner, middle), 0.9))];
  let lift = 0;
  for (const { positions } of surfaces) {
    for (let at = 0; at < positions.length; at += 9) {
      const height = dot(plane.normal, positions.subarray(at, at + 3)) - plane.distance;
      if (Math.abs(height) >= CLEARANCE) continue;
      const triangle = triangleAt(positions, at);
      const normal = unit(areaVector(triangle));
      if (Math.abs(dot(normal, plane.normal)) < 0.9999) continue;
      const edges = edgePlanes(triangle, normal, 1e-4);
      if (samples.some((point) => edges.every((edge) => heightOver(edge, point) <= 0)))
        lift = Math.max(lift, height + CLEARANCE);
    }
  }
  return lift;
}

/** Call it once the scene has its fixed surfaces. */
export function addOpening(scene: Scene, { corners, surfaces, host, ...rest }: MarkedOpening): void {
  const { normal } = planeOf(corners);
  if (host) {
    const toHost = invert(compose(host)) as Matrix;
    const own = moved(corners, normal, CLEARANCE).map((corner) => transformPoint(toHost, corner));
    host.openings = [...(host.openings ?? []), { ...rest, corners: own }];
    return;
  }
  const middle = meanOf(corners);
  const kind = rest.to === undefined ? 'mirror' : 'warp';
  const name = `${rest.name}-${kind}`;
  const entity: SceneEntity = {
    name,
    class: kind,
    properties: {},
    position: along(middle, normal, surfaces.length > 0 ? liftOf(scene, corners) : CLEARANCE),
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
    openings: [{ ...rest, corners: corners.map((corner) => minus(corner, middle)), wall: true }],
  };
  scene.entities.push(entity);
  if (surfaces.length === 0) return;
  const centered = surfaces.map((surface) => ({
    ...surface,
    positions: surface.positions.map((value, at) => value - middle[at % 3]),
  }));
  entity.model = scene.models.push({ name, surfaces: centered }) - 1;
  entity.solid = surfaces.some(({ solid }) => solid);
}

/** The openings that stay where they are, in world space. */
export const fixedOpenings = ({ entities }: Scene): Opening[] =>
  entities.flatMap((entity) =>
    (entity.openings ?? [])
      .filter(({ wall }) => wall)
      .map((opening) => ({
        ...opening,
        corners: opening.corners.map((corner) => placePoint(entity, corner)),
      })),
  );

function describeShape({ corners }: Opening): string {
  const { normal } = planeOf(corners);
  const sides = [across(normal), cross(normal, across(normal))].map((axis) => {
    const [low, high] = spanOf(corners, axis);
    return (high - low).toFixed(2);
  });
  const tilt = Math.round((Math.asin(Math.max(-1, Math.min(1, normal[1]))) * 180) / Math.PI);
  const shape = corners.length === 4 ? '' : ` with ${corners.length} corners`;
  return `${sides.join(' × ')} m${shape}${tilt ? `, tilted ${tilt}°` : ''}`;
}

/** Refuses a warp that leads nowhere, or to one that does not fit it. */
export function checkWarps(scene: Scene): void {
  const warps = fixedOpenings(scene).filter(({ to }) => to !== undefined);
  const names = warps.map(({ name }) => name);
  for (const warp of warps) {
    const { name, to = '' } = warp;
    const exit = warps[names.indexOf(to)];
    if (!exit || exit === warp) {
      const others = names.filter((other) => other !== name);
      const problem = exit ? 'itself' : `"${to}", but no warp has that name and a "to" of its own`;
      throw new InputError(
        scene.file,
        `the warp "${name}" leads to ${problem}. Give each of the two the other's name as "to".${didYouMean(to, others)}`,
      );
    }
    if (!linkWarps(warp.corners, exit.corners)) {
      throw new InputError(
        scene.file,
        `the warp "${name}" (${describeShape(warp)}) does not fit "${to}" (${describeShape(exit)}). Make one a copy of the other, turned only about the vertical.`,
      );
    }
  }
}
