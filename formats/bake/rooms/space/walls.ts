/** The polygons that space is carved along. To leave a face out never loses anything in sight: it only culls less. */
import { heightOver, type Plane } from '../../../geometry/plane.ts';
import { areaOf, bulge, type Polygon, planeOf } from '../../../geometry/polygon.ts';
import type { Vec3 } from '../../../pack/index.ts';
import { Rows } from '../../rows.ts';
import { createSets } from '../../sets.ts';
import type { Face } from '../input.ts';
import type { Frame } from './frame.ts';

/** An opaque polygon, or the part of it that is in one cell. */
export interface Wall {
  polygon: Polygon;
  plane: Plane;
  area: number;
  doubleSided: boolean;
}

/** Past this many planes only those with some area are kept, and past the second none. The rest hide nothing. */
const FREE_PLANES = 8000;
const MOST_PLANES = 50_000;
/** Square metres. */
const USEFUL_AREA = 0.01;
/** A loose piece of mesh is an ornament when it is small for its triangles. A plain box, with 12, never is. */
const ORNAMENTS = [
  { triangles: 13, squareMetres: 0.6 },
  { triangles: 200, squareMetres: 2 },
  { triangles: 1000, squareMetres: 6 },
];
/** Ornaments with more than this share of a level's area are what its walls are built of. */
const ORNAMENT_SHARE = 0.3;

/** Leaves out the bricks, bolts and torches that are stuck on to walls. They are most of a kit, and hide nothing. */
function withoutOrnaments(faces: Face[], { metre }: Frame): Face[] {
  const points = new Rows(3);
  const pieces = createSets(faces.length * 3);
  const firstPoints = faces.map(({ polygon }) => {
    const first = points.add(polygon[0]);
    for (let at = 1; at < polygon.length; at++) pieces.join(first, points.add(polygon[at]));
    return first;
  });
  const areas = new Float64Array(points.count);
  const counts = new Uint32Array(points.count);
  faces.forEach(({ polygon }, face) => {
    areas[pieces.find(firstPoints[face])] += areaOf(polygon);
    counts[pieces.find(firstPoints[face])]++;
  });
  const isOrnament = (piece: number) =>
    ORNAMENTS.some(
      ({ triangles, squareMetres }) => counts[piece] >= triangles && areas[piece] < squareMetres * metre ** 2,
    );
  const total = areas.reduce((sum, area) => sum + area, 0);
  const ornamental = areas.reduce((sum, area, piece) => sum + (isOrnament(piece) ? area : 0), 0);
  if (ornamental > ORNAMENT_SHARE * total) return faces;
  return faces.filter((_, face) => !isOrnament(pieces.find(firstPoints[face])));
}

const same = (a: Vec3, b: Vec3) => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

/** The convex polygon that a polygon and a triangle make, if they share an edge and lie in one plane. */
function joined(polygon: Polygon, triangle: Polygon, flat: number): Polygon | undefined {
  const { length } = polygon;
  for (let at = 0; at < length; at++) {
    const [from, to] = [polygon[at], polygon[(at + 1) % length]];
    const shared = triangle.findIndex((corner, k) => same(corner, to) && same(triangle[(k + 1) % 3], from));
    if (shared < 0) continue;
    const apex = triangle[(shared + 2) % 3];
    const plane = planeOf(polygon);
    const fits =
      Math.abs(heightOver(plane, apex)) < flat / 2 &&
      bulge(polygon[(at + length - 1) % length], from, apex, plane.normal) >= 0 &&
      bulge(from, apex, to, plane.normal) > 0 &&
      bulge(apex, to, polygon[(at + 2) % length], plane.normal) >= 0;
    return fits ? polygon.toSpliced(at + 1, 0, apex) : undefined;
  }
  return undefined;
}

/** Exporters write a polygon's triangles one after another, so joining neighbors in the list brings most back. */
function joinTriangles(faces: Face[], flat: number): Face[] {
  const polygons: Face[] = [];
  for (const face of faces) {
    const last = polygons.at(-1);
    const polygon = last?.doubleSided === face.doubleSided && joined(last.polygon, face.polygon, flat);
    if (polygon) polygons[polygons.length - 1] = { ...face, polygon };
    else polygons.push(face);
  }
  return polygons;
}

/** The opaque faces, less the finest detail of a level that has too much. */
export function wallsOf(faces: Face[], frame: Frame): Wall[] {
  const { metre, flat } = frame;
  const opaqueFaces = withoutOrnaments(
    faces.filter(({ opaque }) => opaque),
    frame,
  );
  const groups = new Map<number, { area: number; walls: Wall[] }>();
  for (const { polygon, doubleSided } of joinTriangles(opaqueFaces, flat)) {
    const wall = { polygon, plane: planeOf(polygon), area: areaOf(polygon), doubleSided };
    const key = wall.plane.normal.reduce(
      (sum, value) => sum * 509 + Math.round(value * 250),
      Math.round((wall.plane.distance * 20) / metre),
    );
    const group = groups.get(key) ?? { area: 0, walls: [] };
    groups.set(key, group);
    group.area += wall.area;
    group.walls.push(wall);
  }
  return [...groups.values()]
    .sort((a, b) => b.area - a.area)
    .filter(({ area }, rank) => rank < FREE_PLANES || (rank < MOST_PLANES && area > USEFUL_AREA * metre ** 2))
    .flatMap((group) => group.walls);
}
