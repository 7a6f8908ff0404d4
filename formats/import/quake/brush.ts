/**
 * A brush is the space behind all of its planes. Each face starts as a huge square, centred on the face's own
 * first point so that distance from the origin costs no precision, and is trimmed by the other planes.
 */

import { boxOf } from '../../geometry/box.ts';
import { indexBoxes } from '../../geometry/box-tree.ts';
import { heightOver, type Plane } from '../../geometry/plane.ts';
import { areaOf, clipBehind, type Polygon, squareOn } from '../../geometry/polygon.ts';
import { cross, dot, lengthOf, meanOf, minus, unit } from '../../geometry/vector.ts';
import type { Box, Vec3 } from '../../pack/index.ts';
import { MAP_REACH, numberKey, ON_PLANE } from './keys.ts';
import { isDrawn, isMist, isOpaque, type Mapping, mappingOf, type Paint } from './paint.ts';
import type { MapBrush, MapEntity, MapFace } from './parse.ts';

/**
 * What a brush is made of. One cannot see into `opaque`; a `window` is solid but seen through (glass, a fence,
 * clip); `mist` is drawn and walked through; a `plug` is the wall of a socket, a mirror or a warp, which may be taken away.
 */
export type Matter = 'opaque' | 'window' | 'mist' | 'liquid' | 'plug' | 'trigger' | 'origin' | 'ignored';

export interface Brush extends Box {
  entity: MapEntity;
  /** Its place in the file. Of two faces that coincide, the later is kept. */
  order: number;
  matter: Matter;
  faces: Face[];
}

export interface Face extends Plane {
  brush: Brush;
  polygon: Polygon;
  paint: Paint;
  mapping: Mapping;
}

/** A part of a face that reaches the scene. */
export interface Piece {
  face: Face;
  polygon: Polygon;
  drawn: boolean;
  solid: boolean;
}

/** Far finer than `ON_PLANE`, so that a brush's thinnest bevel still gets its face. */
const EXACT = 1e-5;
const HALF_SQUARE = MAP_REACH * 4;
/** A texture that repeats more often than this across the map has lost all meaning. */
const TEXEL_REACH = 2 ** 32;

/** Whether its brushes are drawn and walked through. */
export const isMisty = (entity: MapEntity) =>
  /^func_(illusionary(_visblocker)?|detail_illusionary|water)$/.test(entity.class) ||
  Boolean(numberKey(entity, 'zhlt_noclip'));

function planeOf({ points }: MapFace): Plane | undefined {
  const across = cross(minus(points[0], points[1]), minus(points[2], points[1]));
  const size = lengthOf(across);
  if (!(size > 1e-9 && Number.isFinite(size))) return undefined;
  const normal = unit(across);
  return { normal, distance: dot(normal, points[1]) };
}

/** Puts a corner back on the grid where only rounding took it off. */
function snap(corner: Vec3): void {
  for (let axis = 0; axis < 3; axis++) {
    if (Math.abs(corner[axis] - Math.round(corner[axis])) < EXACT)
      corner[axis] = Math.round(corner[axis]) + 0;
  }
}

const isWithin = (numbers: number[], reach: number): boolean =>
  numbers.every((value) => Math.abs(value) < reach);

function matterOf(faces: Face[], source: MapBrush, entity: MapEntity): Matter {
  const paints = faces.map((face) => face.paint);
  const has = (role: Paint['role']) => paints.some((paint) => paint.role === role);
  const drawn = paints.filter(isDrawn);
  if (has('origin') && drawn.length === 0) return 'origin';
  if (has('liquid') && drawn.every((paint) => paint.role === 'liquid')) return 'liquid';
  if (drawn.length === 0 && has('trigger')) return 'trigger';
  if (drawn.length === 0 && has('ignored')) return 'ignored';
  if (isMisty(entity) || source.faces.some(isMist)) return 'mist';
  if (/^func_(socket|mirror|warp)$/.test(entity.class)) return 'plug';
  const isSeenThrough = drawn.length === 0 && (has('clip') || paints.some((paint) => paint.alpha === 0));
  return drawn.every(isOpaque) && !isSeenThrough ? 'opaque' : 'window';
}

/** The brush, or what is wrong with it. */
export function buildBrush(
  source: MapBrush,
  entity: MapEntity,
  order: number,
  paintFace: (face: MapFace) => Paint,
): Brush | string {
  const planes: Plane[] = [];
  const sides: MapFace[] = [];
  for (const face of source.faces) {
    const plane = planeOf(face);
    if (!plane) continue;
    const repeats = (other: Plane) =>
      dot(other.normal, plane.normal) > 1 - 1e-12 && Math.abs(heightOver(other, face.points[1])) < EXACT;
    if (planes.some(repeats)) continue;
    planes.push(plane);
    sides.push(face);
  }
  if (sides.length < 4) return 'has fewer than four sides';

  const brush: Brush = { entity, order, matter: 'opaque', faces: [], min: [0, 0, 0], max: [0, 0, 0] };
  const corners: Vec3[] = [];
  for (let side = 0; side < sides.length; side++) {
    const { normal, distance } = planes[side];
    const square = squareOn(planes[side], sides[side].points[0], HALF_SQUARE);
    const polygon = clipBehind(square, planes.toSpliced(side, 1), EXACT);
    polygon?.forEach(snap);
    if (!polygon || areaOf(polygon) < EXACT) continue;
    if (!polygon.every((corner) => isWithin(corner, MAP_REACH)))
      return `is open on one side, or lies beyond ±${MAP_REACH}`;
    const mapping = mappingOf(sides[side], normal);
    if (!isWithin(mapping.offset, TEXEL_REACH) || !mapping.axes.every((axis) => isWithin(axis, TEXEL_REACH)))
      return 'has a texture offset or axis that is far too large';
    brush.faces.push({ normal, distance, brush, polygon, paint: paintFace(sides[side]), mapping });
    corners.push(...polygon);
  }
  const centre = meanOf(corners);
  if (brush.faces.length < 4 || brush.faces.some((face) => heightOver(face, centre) > -ON_PLANE / 2)) {
    return 'has no volume';
  }
  return Object.assign(brush, boxOf(corners), { matter: matterOf(brush.faces, source, entity) });
}

export const isSolid = ({ matter }: Brush) => matter === 'opaque' || matter === 'window' || matter === 'plug';

/** Whether it has anything to draw or to walk into. */
export const isMaterial = (brush: Brush) =>
  isSolid(brush) || brush.matter === 'mist' || brush.matter === 'liquid';

export const boundsOfBrushes = (brushes: Brush[]) => boxOf(brushes.flatMap(({ min, max }) => [min, max]));

/** Returns a function that finds the brushes that touch a box. */
export function indexBrushes(brushes: Brush[]): (box: Box) => Brush[] {
  const near = indexBoxes(brushes);
  return (box) => near(box, ON_PLANE).map((index) => brushes[index]);
}
