/**
 * Doors that close a warp. Any door stops what walks into it. One also stops culling while it is shut, if the
 * opening lies within it and its opaque faces cover that. In any doubt the view beyond is drawn.
 */
import type { Vec3 } from '../../cull/index.ts';
import { heightOver, ON_OPENING } from '../../cull/openings.ts';
import { distance, dot, toWorld, vector } from '../../formats/geometry/in-place.ts';
import { areaVector, edgePlanes, outsideOf, type Polygon } from '../../formats/geometry/polygon.ts';
import { PASS, passOf, UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Geometry } from '../../formats/pack/types.ts';
import type { Game } from '../api/game.ts';
import { treeOf } from '../play/tree.ts';
import type { Door } from '../play/types.ts';
import { materialAt } from '../renderer/materials.ts';
import { isDrawnWhole } from '../scene/things.ts';
import type { LiveOpening } from './layout.ts';

/** Metres. A gap around a door that is narrower than this is not worth a view. */
const CRACK = 0.01;
/** Metres. A door is no thicker than twice this. From nearer, an eye might be inside it. */
const THICKNESS = 0.3;

interface Cover {
  door: Door;
  geometry: Geometry;
}

const covers = new WeakMap<LiveOpening, Cover[]>();

/** The opaque triangles that a shut door turns to the front of a warp. None unless the warp's plane is within it. */
function facesOf({ thing, built }: Door, geometry: Geometry, plane: Float64Array): Polygon[] {
  const { triangles } = treeOf(geometry);
  const place = { position: built.position, rotation: built.rotation, scale: thing.scale };
  const all = Array.from({ length: triangles.length / 9 }, (_, index) =>
    [0, 3, 6].map((at) =>
      toWorld(vector().map((_, a) => triangles[index * 9 + at + a] / UNITS_PER_METRE) as Vec3, place),
    ),
  );
  const heights = all.flat().map((corner) => heightOver(plane, corner));
  if (!heights.some((height) => height < ON_OPENING) || heights.some((height) => height > THICKNESS))
    return [];
  return all.filter((triangle, index) => {
    const pass = passOf(geometry.materials[materialAt(geometry.vertices, geometry.indices[index * 3])]);
    const inFront = triangle.every((corner) => heightOver(plane, corner) > -ON_OPENING);
    return (pass & ~PASS.doubleSided) === PASS.opaque && inFront && dot(areaVector(triangle), plane) > 1e-6;
  });
}

function findCovers({ doors }: Game, warp: LiveOpening): Cover[] {
  const { corners, plane } = warp.placed;
  const found: Cover[] = [];
  let open: Polygon[] = [corners];
  for (const door of doors) {
    const { geometry } = door.thing;
    const reach =
      distance(door.built.min, door.built.max) + distance(corners[0], corners[corners.length >> 1]);
    const faces =
      geometry && distance(door.built.min, corners[0]) < reach ? facesOf(door, geometry, plane) : [];
    if (geometry && faces.length) found.push({ door, geometry });
    for (const face of faces)
      open = open.flatMap((part) => outsideOf(part, edgePlanes(face, plane, CRACK), 1e-6));
  }
  covers.set(warp, open.length ? [] : found);
  return open.length ? [] : found;
}

export function isCovered(game: Game, warp: LiveOpening, eye: ArrayLike<number>): boolean {
  const leaves = covers.get(warp) ?? findCovers(game, warp);
  for (let index = 0; index < leaves.length; index++) {
    const { door, geometry } = leaves[index];
    const { thing, built } = door;
    if (!door.shut || !thing.visible || thing.geometry !== geometry || !isDrawnWhole(thing)) return false;
    if (distance(thing.position, built.position) > 1e-6) return false;
  }
  return leaves.length > 0 && Math.abs(heightOver(warp.placed.plane, eye)) > THICKNESS + 0.1;
}
