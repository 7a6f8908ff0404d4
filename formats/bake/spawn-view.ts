/** Draws a thumbnail of the first frame, to warn a maker who would otherwise open the level on a black screen. */
import { facing } from '../geometry/transform.ts';
import { cross, dot, minus, type Triple, tripleAt } from '../geometry/vector.ts';
import type { Entity, Level, Pose, Vec3 } from '../pack/index.ts';
import { PROP, PROP_FLOATS, UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../pack/layout.ts';
import { toDisplay } from './color.ts';
import { NEUTRAL } from './light/vertex-colors.ts';
import type { BakeMaterial } from './materials.ts';
import type { Work } from './work.ts';

interface View extends Pick<Level, 'spawn' | 'vertices' | 'indices' | 'materials'> {
  /** For each material, the mean brightness of its texture. */
  tints: number[];
}

/** Samples across and up. */
const SIDE = 16;
/** The tangents of half the default field of view, across and up. */
const SLOPES = [Math.tan(Math.PI / 6) * (4 / 3), Math.tan(Math.PI / 6)];
/** Under one step of the console's five bits. */
const BLACK = 1 / 32;

/** From the eye, scaled so that the view is where x and y lie between −z and z. */
function viewFrom(spawn: Pose): (point: Triple) => Vec3 {
  const [right, up, back] = facing(spawn[3], spawn[4]);
  return (point) => {
    const offset = minus(point, spawn);
    return [dot(offset, right) / SLOPES[0], dot(offset, up) / SLOPES[1], -dot(offset, back)];
  };
}

/** A bit for each side of the view that a point is beyond. */
const outcodeOf = (point: Vec3): number =>
  +(point[0] < -point[2]) |
  (+(point[0] > point[2]) << 1) |
  (+(point[1] < -point[2]) << 2) |
  (+(point[1] > point[2]) << 3);

/** The samples along one axis that a triangle may cover. */
function spanOf(corners: Vec3[], axis: number): [first: number, last: number] {
  if (corners.some((corner) => corner[2] <= 0)) return [0, SIDE - 1];
  const places = corners.map((corner) => ((corner[axis] / corner[2] + 1) * SIDE - 1) / 2);
  return [Math.max(0, Math.ceil(Math.min(...places))), Math.min(SIDE - 1, Math.floor(Math.max(...places)))];
}

/** The brightest thing that the level shows from the spawn, from 0 to 1, or undefined if none of it is in view. */
function brightestInView({ spawn, vertices, indices, materials, tints }: View): number | undefined {
  const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  const toView = viewFrom(spawn);
  const points: Vec3[] = [];
  for (let at = 0; at < words.length; at += VERTEX_BYTES / 4)
    points.push(
      toView([words[at] / UNITS_PER_METRE, words[at + 1] / UNITS_PER_METRE, words[at + 2] / UNITS_PER_METRE]),
    );
  const outcodes = points.map(outcodeOf);

  const depths = new Float64Array(SIDE * SIDE).fill(Infinity);
  const shades = new Float64Array(SIDE * SIDE);
  function draw(triangle: number[]): boolean {
    const corners = triangle.map((vertex) => points[vertex]);
    const edges = corners.map((corner, i) => cross(corner, corners[(i + 1) % 3]));
    const volume = dot(edges[0], corners[2]);
    const index = words[(triangle[0] * VERTEX_BYTES + VERTEX.material) / 4] & 0xffff;
    const material = materials[index];
    if (volume <= 0 && !material.doubleSided) return false;
    const [columns, rows] = [spanOf(corners, 0), spanOf(corners, 1)];
    for (let row = rows[0]; row <= rows[1]; row++) {
      for (let column = columns[0]; column <= columns[1]; column++) {
        const ray = [(2 * column + 1) / SIDE - 1, (2 * row + 1) / SIDE - 1, 1];
        const shares = edges.map((edge) => dot(edge, ray) / volume);
        const depth = 1 / (shares[0] + shares[1] + shares[2]);
        const sample = row * SIDE + column;
        if (shares.some((share) => share < 0) || !(depth < depths[sample])) continue;
        const side = volume > 0 ? VERTEX.front : VERTEX.back;
        const peak = Math.max(
          ...triangle.flatMap((vertex) => tripleAt(vertices, vertex * VERTEX_BYTES + side)),
        );
        const shade = material.texture === undefined ? peak / 255 : (peak / NEUTRAL) * tints[index];
        // What lies behind glass or a grate shows too, so those hide nothing.
        const hides = material.blend === undefined && !material.masked;
        if (hides) depths[sample] = depth;
        shades[sample] = hides ? shade : Math.max(shade, shades[sample]);
      }
    }
    return true;
  }

  let isInView = false;
  for (let at = 0; at < indices.length; at += 3) {
    if (outcodes[indices[at]] & outcodes[indices[at + 1]] & outcodes[indices[at + 2]]) continue;
    if (draw(tripleAt(indices, at))) isInView = true;
  }
  if (!isInView) return undefined;
  // Something too small for any sample to land on gets the benefit of the doubt.
  return depths.some(Number.isFinite) ? Math.max(...shades) : 1;
}

function isAnyThingInView(level: Level, entities: Entity[]): boolean {
  const toView = viewFrom(level.spawn);
  const isInView = (point: Triple) => outcodeOf(toView(point)) === 0;
  const hasPropInView = ({ instances }: Level['props'][number]) =>
    instances.some((_, at) => at % PROP_FLOATS === PROP.position && isInView(tripleAt(instances, at)));
  return (
    entities.some(({ model, position }) => model && isInView(position)) || level.props.some(hasPropInView)
  );
}

export async function warnOfBlackSpawn(
  work: Work,
  level: Level,
  entities: Entity[],
  bakeMaterials: BakeMaterial[],
): Promise<string[]> {
  // With no fixed geometry, the spawn was placed to look at the models.
  if (level.indices.length === 0) return [];
  const { spawn, vertices, indices, materials } = level;
  const tintOf = new Map(
    bakeMaterials.map(({ material, tint }) => [material.texture, toDisplay(Math.max(...tint))]),
  );
  const view = {
    spawn,
    vertices,
    indices,
    materials,
    tints: materials.map(({ texture }) => tintOf.get(texture) ?? 1),
  };
  const brightest = await work.cached('spawn view', view, () => brightestInView(view));
  if (brightest === undefined ? isAnyThingInView(level, entities) : brightest >= BLACK) return [];
  const place = `the view from the spawn, at (${level.spawn
    .slice(0, 3)
    .map((value) => Number(value.toFixed(1)))
    .join(', ')}), is all black`;
  return brightest === undefined
    ? [`${place}: none of the level is in front of it. Move the spawn into the level, or turn it.`]
    : [
        `${place}: no light reaches what it faces. Put a light near it, raise "ambient" in the settings, or move the spawn.`,
      ];
}
