/** The brushes of `func_room`, `func_portal` and `func_socket`, as the scene's volumes and flat openings. */

import { boxOf } from '../../geometry/box.ts';
import { heightOver, type Plane } from '../../geometry/plane.ts';
import { areaOf, clipBehind, hullOf, type Polygon, squareOn } from '../../geometry/polygon.ts';
import { RADIANS_PER_DEGREE } from '../../geometry/transform.ts';
import { along, dot, lengthOf, minus, scaled } from '../../geometry/vector.ts';
import type { Box, Vec3 } from '../../pack/index.ts';
import type { ScenePortal, SceneRoom } from '../scene.ts';
import { type Brush, boundsOfBrushes, type Face, type Piece } from './brush.ts';
import type { Inside } from './inside.ts';
import { numberKey, ON_PLANE, textKey, toScene } from './keys.ts';
import type { MapEntity } from './parse.ts';

export const sceneBox = ({ min, max }: Box, metresPerUnit: number): Box =>
  boxOf([toScene(min, metresPerUnit), toScene(max, metresPerUnit)]);

const cornersOf = (brushes: Brush[]) =>
  brushes.flatMap((brush) => brush.faces.flatMap((face) => face.polygon));

/** The brushes' bounds, trimmed by each slanted side that has all of them behind it. */
export function markedRoom(name: string, brushes: Brush[], metresPerUnit: number): SceneRoom {
  const corners = cornersOf(brushes);
  const planes = brushes
    .flatMap((brush) => brush.faces)
    .filter((face) => Math.max(...face.normal.map(Math.abs)) < 1 - 1e-9)
    .filter((face) => corners.every((corner) => heightOver(face, corner) < ON_PLANE))
    .map(({ normal, distance }): [number, number, number, number] => [
      ...toScene(normal),
      distance * metresPerUnit,
    ]);
  return { name, ...sceneBox(boundsOfBrushes(brushes), metresPerUnit), ...(planes.length > 0 && { planes }) };
}

const depthBehind = (plane: Plane, corners: Vec3[]) =>
  corners.reduce((depth, corner) => Math.max(depth, -heightOver(plane, corner)), 0);

/** The sides of some brushes, starting with those across which they are thinnest. */
export function sidesByDepth(brushes: Brush[]): { face: Face; depth: number }[] {
  const corners = cornersOf(brushes);
  return brushes
    .flatMap((brush) => brush.faces)
    .filter((face) => corners.every((corner) => heightOver(face, corner) < ON_PLANE))
    .map((face) => ({ face, depth: depthBehind(face, corners) }))
    .sort((a, b) => a.depth - b.depth);
}

/** The slice through the middle of a brush's thinnest direction. */
export function markedPortal(name: string, brush: Brush, metresPerUnit: number): ScenePortal {
  const [{ face, depth }] = sidesByDepth([brush]);
  const middle = { normal: face.normal, distance: face.distance - depth / 2 };
  const square = squareOn(middle, brush.min, lengthOf(minus(brush.max, brush.min)) * 2);
  const corners = (clipBehind(square, brush.faces, ON_PLANE) ?? face.polygon).map((corner) =>
    toScene(corner, metresPerUnit),
  );
  const [roomA, roomB] = [textKey(brush.entity, 'rooma'), textKey(brush.entity, 'roomb')];
  return { name, corners, ...(roomA && { roomA }), ...(roomB && { roomB }) };
}

export function angleDirection(angle: number): Vec3 {
  if (angle === -1 || angle === -2) return [0, 0, angle === -1 ? 1 : -1];
  return [Math.cos(angle * RADIANS_PER_DEGREE), Math.sin(angle * RADIANS_PER_DEGREE), 0];
}

/**
 * The way out that `angle` gives, if the wall shows a broad side the other way. Turning a brush in TrenchBroom
 * writes an `angle` too, counted from 0 whichever way the brush faced, and that one may point anywhere.
 */
function statedWayOut(entity: MapEntity, pieces: Piece[]): Vec3 | undefined {
  const angle = numberKey(entity, 'angle');
  if (angle === undefined) return undefined;
  const shownToward = (way: Vec3) =>
    pieces.reduce(
      (sum, { face, polygon }) => sum + (dot(face.normal, way) > Math.SQRT1_2 ? areaOf(polygon) : 0),
      0,
    );
  const out = angleDirection(angle);
  const behind = shownToward(scaled(out, -1));
  return pieces.every(({ face }) => shownToward(face.normal) <= behind * 2) ? out : undefined;
}

/**
 * The outer side of a socket's wall: the one that `angle` points out of, else the largest that faces the void.
 * In a map that leaks, it is the broad side farther from `within`. `pieces` are what can be seen of the wall.
 */
export function socketOpening(
  { entity, brushes, pieces }: { entity: MapEntity; brushes: Brush[]; pieces: Piece[] },
  inside: Inside,
  within: Vec3,
): Polygon {
  const sides = sidesByDepth(brushes);
  if (sides.length === 0) sides.push(...sidesByDepth([brushes[0]]));
  const out = statedWayOut(entity, pieces);
  const seen = sides
    .map(({ face }) => face)
    .filter((face) => inside.sealed && inside.faces(face, face.polygon));
  const inner = seen.sort((a, b) => areaOf(b.polygon) - areaOf(a.polygon)).at(0);
  const merit = ({ face, depth }: (typeof sides)[number]) => {
    if (out) return dot(face.normal, out);
    if (inner) return -dot(face.normal, inner.normal);
    return depth < sides[0].depth + ON_PLANE ? -heightOver(face, within) : -Infinity;
  };
  const { face } = sides.reduce((best, side) => (merit(side) > merit(best) ? side : best));
  const onFace = cornersOf(brushes).filter((corner) => heightOver(face, corner) > -ON_PLANE);
  return hullOf(
    onFace.map((corner) => along(corner, face.normal, -heightOver(face, corner))),
    face.normal,
  );
}
