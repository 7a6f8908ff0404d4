/** ericw-tools' `misc_external_map`: another map's brushes, placed in this one as an entity of any class. */
import {
  cofactors,
  determinant,
  fromColumns,
  type Matrix,
  RADIANS_PER_DEGREE,
  transformPoint,
  transformVector,
} from '../../geometry/transform.ts';
import { along, areaNormal, cross, dot, scaled, unit } from '../../geometry/vector.ts';
import type { Files } from '../files.ts';
import { findReferenced } from '../files.ts';
import { describeEntity, numberKey, numbersKey, originOf, textKey, vectorKey } from './keys.ts';
import { exportedEntities } from './layers.ts';
import { mappingOf } from './paint.ts';
import { type MapEntity, type MapFace, readMap } from './parse.ts';
import { foldersAround } from './textures.ts';

function placeOf(entity: MapEntity, file: string): Matrix {
  const degrees = vectorKey(entity, '_external_map_angles') ?? [
    0,
    numberKey(entity, '_external_map_angle') ?? 0,
    0,
  ];
  const [pitch, yaw, roll] = scaled(degrees, RADIANS_PER_DEGREE);
  const [x = 1, y = x, z = x] = numbersKey(entity, '_external_map_scale').map((factor) => factor || 1);
  const forward = unit([Math.cos(pitch) * Math.cos(yaw), Math.cos(pitch) * Math.sin(yaw), -Math.sin(pitch)]);
  const level = [-Math.sin(yaw), Math.cos(yaw), 0];
  const left = along(scaled(level, Math.cos(roll)), cross(forward, level), Math.sin(roll));
  return fromColumns(
    scaled(forward, x),
    scaled(left, y),
    scaled(cross(forward, left), z),
    originOf(entity, file) ?? [0, 0, 0],
  );
}

/** Its texture moves with it. */
function moved(face: MapFace, place: Matrix): MapFace {
  const [a, b, c] = face.points.map((point) => transformPoint(place, point));
  const volume = determinant(place);
  const { axes, offset, normalized } = mappingOf(
    face,
    unit(areaNormal(face.points[1], face.points[0], face.points[2])),
  );
  const [u, v] = axes.map((axis) => scaled(transformVector(cofactors(place), axis), 1 / volume));
  const origin = transformPoint(place, [0, 0, 0]);
  return {
    ...face,
    points: volume < 0 ? [c, b, a] : [a, b, c],
    axes: [u, v],
    matrix: undefined,
    normalized,
    offset: [offset[0] - dot(u, origin), offset[1] - dot(v, origin)],
    scale: [1, 1],
  };
}

export async function withExternalMaps(
  entities: MapEntity[],
  path: string,
  files: Files,
  warn: (warning: string) => void,
): Promise<MapEntity[]> {
  const result: MapEntity[] = [];
  for (const entity of entities) {
    if (entity.class !== 'misc_external_map') {
      result.push(entity);
      continue;
    }
    const reference = textKey(entity, '_external_map') ?? '';
    const found = reference ? await findReferenced(files, foldersAround(path), reference) : undefined;
    if (!found) {
      warn(
        `${describeEntity(entity)} names the map "${reference}", which was not found. Set "_external_map" to its path.`,
      );
      continue;
    }
    const place = placeOf(entity, path);
    const brushes = exportedEntities(readMap(found.bytes, found.path))
      .flatMap((other) => other.brushes)
      .map((brush) => ({
        ...brush,
        label: `${brush.label} in ${found.path}`,
        faces: brush.faces.map((face) => moved(face, place)),
      }));
    const name = textKey(entity, '_external_map_classname')?.toLowerCase() ?? 'func_detail';
    result.push({ ...entity, class: name, brushes });
  }
  return result;
}
