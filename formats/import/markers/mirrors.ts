/** Objects named `-mirror` and `-warp`. One that cannot be either stays what it would be without that ending. */
import { areaOf, hullOf, spanOf } from '../../geometry/polygon.ts';
import { scaling } from '../../geometry/transform.ts';
import { along, areaNormal, dot, lengthOf, pointsOf, triangleAt, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { LIMITS } from '../../pack/limits.ts';
import { type MarkedOpening, tintOf } from '../openings.ts';
import { textProperty } from '../properties.ts';
import type { Scene, Surface } from '../scene.ts';
import { placeMesh, type Use } from '../surfaces.ts';
import type { TreeObject } from '../tree.ts';
import type { MarkerContext } from './volume.ts';

const SUFFIX = /^(.*?)-(mirror|warp)(\.\d+)?$/i;
/** Metres. */
const FLAT = 0.004;

/** The outline of flat triangles, anticlockwise from the front of the largest, and the share of it that they fill. */
function outlineOf(surfaces: Surface[]): { corners: Vec3[]; filled: number } | undefined {
  const points = surfaces.flatMap(({ positions }) => pointsOf(positions));
  const faces = surfaces.flatMap(({ positions }) =>
    Array.from({ length: positions.length / 9 }, (_, at) => areaNormal(...triangleAt(positions, at * 9))),
  );
  if (faces.length === 0) return undefined;
  const normal = unit(faces.reduce((a, b) => (lengthOf(b) > lengthOf(a) * 1.001 ? b : a)));
  const [low, high] = spanOf(points, normal);
  if (!(lengthOf(normal) > 0 && high - low <= FLAT)) return undefined;
  const hull = hullOf(
    points.map((point) => along(point, normal, high - dot(point, normal))),
    normal,
  );
  if (hull.length < 3) return undefined;
  const count = Math.min(hull.length, LIMITS.portalCorners);
  return {
    corners: Array.from({ length: count }, (_, at) => hull[Math.floor((at * hull.length) / count)]),
    filled: faces.reduce((sum, face) => sum + lengthOf(face) / 2, 0) / areaOf(hull),
  };
}

/** `name` is the object's, less its other suffixes. `numbered` is for when two have one name. */
export function readOpening(
  { object, name, use }: { object: TreeObject; name: string; use: Use },
  source: MarkerContext & { scene: Scene },
): (MarkedOpening & { numbered: string }) | undefined {
  const match = SUFFIX.exec(name);
  if (!match) return undefined;
  const kind = match[2].toLowerCase();
  const leave = (problem: string, remedy: string) =>
    void source.warn(`The ${kind} "${object.name}" ${problem}, so it is ordinary geometry. ${remedy}`);
  const surfaces = object.instances ? [] : placeMesh(object, scaling(source.scale), use);
  const outline = outlineOf(surfaces);
  if (!outline) return leave('is not flat', 'Make it a plane, and its frame another object.');
  if (outline.filled < 0.98) return leave('is not convex', 'Cut it into convex pieces, each its own object.');

  const own = match[1] || kind;
  const opening = { name: own, numbered: own + (match[3] ?? ''), corners: outline.corners, surfaces };
  if (kind === 'mirror') {
    const painted = object.mesh?.find(({ bare }) => !bare);
    return painted ? { ...opening, tint: tintOf(source.scene, painted.material) } : opening;
  }
  const to = textProperty(source.file, object, 'to');
  if (!to)
    return leave(
      'has no "to"',
      "Give it that custom property, with the other warp's name, and export those.",
    );
  return { ...opening, to: to.replace(/-warp(?=(\.\d+)?$)/i, '') };
}
