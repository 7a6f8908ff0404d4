/**
 * A brush is the space behind all of its planes. Each face starts as a huge square, centred on the face's own
 * first point so that distance from the origin costs no precision, and is trimmed by the other planes.
 */

import { boxOf } from '../../geometry/box.ts';
import { heightOver, type Plane } from '../../geometry/plane.ts';
import { areaOf, clipBehind, type Polygon, squareOn } from '../../geometry/polygon.ts';
import { cross, dot, lengthOf, meanOf, minus, unit } from '../../geometry/vector.ts';
import type { Box, Vec3 } from '../../pack/index.ts';
import { MAP_REACH, numberKey, ON_PLANE } from './keys.ts';
import { isDrawn, isMist, isOpaque, type Mapping, mappingOf, type Paint, paintOf, styled } from './paint.ts';
import type { MapBrush, MapEntity, MapFace } from './parse.ts';

/**
 * What a brush is made of. One cannot see into `opaque`; a `window` is solid but seen through (glass, a fence,
 * clip); `mist` is drawn and walked through; a `plug` is a socket's wall, which may be taken away.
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

function planeOf({ points: [first, second, third] }: MapFace): Plane | undefined {
  const across = cross(minus(first, second), minus(third, second));
  const size = lengthOf(across);
  if (!(size > 1e-9 && Number.isFinite(size))) return undefined;
  const normal = unit(across);
  return { normal, distance: dot(normal, second) };
}

/** Puts a corner back on the grid where only rounding took it off. */
const snapped = (corner: Vec3) =>
  corner.map((value) =>
    Math.abs(value - Math.round(value)) < EXACT ? Math.round(value) + 0 : value,
  ) as Vec3;

function matterOf(faces: Face[], source: MapBrush, entity: MapEntity): Matter {
  const paints = faces.map((face) => face.paint);
  const has = (role: Paint['role']) => paints.some((paint) => paint.role === role);
  const drawn = paints.filter(isDrawn);
  if (has('origin') && drawn.length === 0) return 'origin';
  if (has('liquid') && drawn.every((paint) => paint.role === 'liquid')) return 'liquid';
  if (drawn.length === 0 && has('trigger')) return 'trigger';
  if (drawn.length === 0 && has('ignored')) return 'ignored';
  if (isMisty(entity) || source.faces.some(isMist)) return 'mist';
  if (entity.class === 'func_socket') return 'plug';
  const isSeenThrough = drawn.length === 0 && (has('clip') || paints.some((paint) => paint.alpha === 0));
  return drawn.every(isOpaque) && !isSeenThrough ? 'opaque' : 'window';
}

/** The brush, or what is wrong with it. */
export function buildBrush(
  source: MapBrush,
  entity: MapEntity,
  order: number,
  clear: Set<string>,
): Brush | string {
  const sides: (Plane & { source: MapFace })[] = [];
  for (const face of source.faces) {
    const plane = planeOf(face);
    if (!plane) continue;
    const repeats = (other: Plane) =>
      dot(other.normal, plane.normal) > 1 - 1e-12 && Math.abs(heightOver(other, face.points[1])) < EXACT;
    if (!sides.some(repeats)) sides.push({ ...plane, source: face });
  }
  if (sides.length < 4) return 'has fewer than four sides';

  const brush: Brush = { entity, order, matter: 'opaque', faces: [], min: [0, 0, 0], max: [0, 0, 0] };
  for (const side of sides) {
    const others = sides.filter((other) => other !== side);
    const polygon = clipBehind(squareOn(side, side.source.points[0], HALF_SQUARE), others, EXACT)?.map(
      snapped,
    );
    if (!polygon || areaOf(polygon) < EXACT) continue;
    if (!polygon.every((corner) => corner.every((value) => Math.abs(value) < MAP_REACH))) {
      return `is open on one side, or lies beyond ±${MAP_REACH}`;
    }
    const paint = styled(paintOf(side.source, clear), entity);
    const mapping = mappingOf(side.source, side.normal);
    if (![...mapping.axes.flat(), ...mapping.offset].every((value) => Math.abs(value) < TEXEL_REACH)) {
      return 'has a texture offset or axis that is far too large';
    }
    brush.faces.push({ normal: side.normal, distance: side.distance, brush, polygon, paint, mapping });
  }
  const corners = brush.faces.flatMap((face) => face.polygon);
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
