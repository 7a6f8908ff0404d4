/** Pieces of faces to the scene's triangles: merged where they look alike, then fanned, textured and smoothed. */

import type { Polygon } from '../../geometry/polygon.ts';
import { RADIANS_PER_DEGREE } from '../../geometry/transform.ts';
import { along, dot, lengthOf, meanOf, minus, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { groupBy } from '../group.ts';
import type { Surface } from '../scene.ts';
import type { Piece } from './brush.ts';
import { numberKey, ON_PLANE, textKey, toScene } from './keys.ts';
import type { Materials } from './materials.ts';
import { cornerKey, mergePolygons } from './merge.ts';
import type { MapEntity } from './parse.ts';

/** ericw-tools' default for `_phong_angle`, in degrees. */
const PHONG_ANGLE = 89;

/** The widest angle between two of an entity's faces that is shaded smoothly, in radians; 0 for none. */
function smoothAngle(entity: MapEntity): number {
  return (
    (numberKey(entity, '_phong_angle') || (numberKey(entity, '_phong') ? PHONG_ANGLE : 0)) *
    RADIANS_PER_DEGREE
  );
}

/** As in Quake, these let light through, unless `_shadow` or Half-Life's "opaque" flag says otherwise. */
export function castsShadow(entity: MapEntity): boolean {
  const shadow = numberKey(entity, '_shadow') || (numberKey(entity, 'zhlt_lightflags') ?? 0) & 2;
  return shadow === 0 ? !/^func_(wall|illusionary|detail_illusionary)$/.test(entity.class) : shadow > 0;
}

/** Equal for pieces on one plane, over which the texture runs on without a seam. */
function sheetKey({ face, drawn }: Piece, materials: Materials): string {
  const { normal, distance } = face;
  const key = [Math.round(distance * 256)];
  for (let i = 0; i < 3; i++) key.push(Math.round(normal[i] * 1e6));
  if (!drawn) return key.join();
  const { axes, offset } = materials.mappingOf(face);
  for (let index = 0; index < 2; index++) {
    const rise = dot(axes[index], normal);
    for (let i = 0; i < 3; i++) key.push(Math.round((axes[index][i] - normal[i] * rise) * 1e8));
    const steps = Math.round((offset[index] + rise * distance) * 4096);
    key.push(((steps % 4096) + 4096) % 4096);
  }
  const { entity } = face.brush;
  if (smoothAngle(entity) > 0) key.push(entity.index);
  return key.join();
}

/** A face at one of its corners. */
interface Meeting {
  normal: Vec3;
  /** The corner's angle. */
  weight: number;
  /** From the corner to the face's middle. */
  inward: Vec3;
}

/** Gives a corner's normal: the mean of the smoothed faces that meet there, each weighed by its angle. */
function smoothNormals(pieces: Piece[]): (piece: Piece, corner: Vec3) => Vec3 {
  const meetings = new Map<string, Meeting[]>();
  const keyOf = (entity: MapEntity, corner: Vec3) =>
    `${numberKey(entity, '_phong_group') ?? 0} ${cornerKey(corner)}`;
  for (const { face, polygon, drawn } of pieces) {
    if (!drawn || smoothAngle(face.brush.entity) <= 0) continue;
    for (const [index, corner] of polygon.entries()) {
      const [before, after] = [polygon.at(index - 1) ?? corner, polygon[(index + 1) % polygon.length]];
      const cosine = dot(unit(minus(before, corner)), unit(minus(after, corner)));
      const weight = Math.acos(Math.max(-1, Math.min(cosine, 1)));
      const key = keyOf(face.brush.entity, corner);
      meetings.set(key, [
        ...(meetings.get(key) ?? []),
        { normal: face.normal, weight, inward: minus(meanOf(polygon), corner) },
      ]);
    }
  }
  return ({ face }, corner) => {
    const { entity } = face.brush;
    const convex = smoothAngle(entity);
    const concave = (numberKey(entity, '_phong_angle_concave') ?? 0) * RADIANS_PER_DEGREE || convex;
    const near = (meetings.get(keyOf(entity, corner)) ?? []).filter(({ normal, inward }) => {
      const widest = dot(inward, face.normal) > ON_PLANE ? concave : convex;
      return dot(normal, face.normal) >= Math.cos(Math.min(widest, Math.PI));
    });
    const sum = near.reduce((total: Vec3, { normal, weight }) => along(total, normal, weight), [0, 0, 0]);
    return lengthOf(sum) > 1e-6 ? unit(sum) : face.normal;
  };
}

/** Cuts off the corner with the shortest diagonal each time, which avoids the slivers of a fan. */
function triangulate(polygon: Polygon): Vec3[] {
  const rest = [...polygon];
  const corners: Vec3[] = [];
  while (rest.length > 3) {
    const around = (index: number) => [
      rest[(index + rest.length - 1) % rest.length],
      rest[index],
      rest[(index + 1) % rest.length],
    ];
    const diagonals = rest.map((_, index) => lengthOf(minus(around(index)[0], around(index)[2])));
    const ear = diagonals.indexOf(Math.min(...diagonals));
    corners.push(...around(ear));
    rest.splice(ear, 1);
  }
  return [...corners, ...rest];
}

export const objectName = (entity: MapEntity) =>
  textKey(entity, 'name', 'targetname', '_tb_name') ?? entity.class;

/** `origin` is the point of the map that becomes the surfaces' own origin. */
export function buildSurfaces(
  pieces: Piece[],
  materials: Materials,
  metresPerUnit: number,
  origin: Vec3 = [0, 0, 0],
): Surface[] {
  const isSmooth = (piece: Piece) => piece.drawn && smoothAngle(piece.face.brush.entity) > 0;
  const materialOf = (piece: Piece) => materials.indexOf(piece.drawn ? piece.face : undefined);
  const casters = new Set([...new Set(pieces.map(({ face }) => face.brush.entity))].filter(castsShadow));
  const surfaceKey = (piece: Piece) =>
    `${materialOf(piece)} ${piece.solid} ${isSmooth(piece)} ${casters.has(piece.face.brush.entity)}`;
  const groups = groupBy(pieces, surfaceKey).map((group) =>
    groupBy(group, (piece) => sheetKey(piece, materials)).flatMap((sheet) => {
      const polygons = mergePolygons(
        sheet.map(({ polygon }) => polygon),
        sheet[0].face.normal,
      );
      return polygons.map((polygon) => ({ ...sheet[0], polygon }));
    }),
  );
  const normalAt = smoothNormals(groups.flat());

  return groups
    .filter((group) => group.length > 0)
    .map((group) => {
      const [first] = group;
      const smooth = isSmooth(first);
      const positions: number[] = [];
      const normals: number[] = [];
      const uvs: number[] = [];
      for (const piece of group) {
        const corners = triangulate(piece.polygon);
        for (const corner of corners) {
          positions.push(...toScene(minus(corner, origin), metresPerUnit));
          if (smooth) normals.push(...toScene(normalAt(piece, corner)));
        }
        if (!piece.drawn) continue;
        // Whole repeats are taken off, since far from the origin they would use up a float's precision.
        const { axes, offset } = materials.mappingOf(piece.face);
        const shifts = axes.map((axis, index) => {
          const least = Math.min(...piece.polygon.map((corner) => dot(axis, corner)));
          return offset[index] - Math.floor(least + offset[index] + 1e-9);
        });
        for (const corner of corners)
          uvs.push(dot(axes[0], corner) + shifts[0], dot(axes[1], corner) + shifts[1]);
      }
      const surface: Surface = {
        object: objectName(first.face.brush.entity),
        material: materialOf(first),
        positions: Float32Array.from(positions),
        drawn: first.drawn,
        solid: first.solid,
      };
      if (first.drawn) surface.uvs = Float32Array.from(uvs);
      if (smooth) surface.normals = Float32Array.from(normals);
      if (!castsShadow(first.face.brush.entity)) surface.castsShadow = false;
      return surface;
    });
}
