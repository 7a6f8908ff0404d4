/** The shapes that markers stand for, in metres: the volume of a room or trigger, and the opening of a portal or socket. */

import { boxOf, boxOfSurfaces, centerOfBox } from '../../geometry/box.ts';
import { axesOf, column, type Matrix, multiply, scaling } from '../../geometry/transform.ts';
import { cross, dot, lengthOf, minus, plus, pointsOf, scaled, unit } from '../../geometry/vector.ts';
import { InputError } from '../../pack/error.ts';
import type { RoomShape, Vec3 } from '../../pack/index.ts';
import { numbersProperty, wrongProperty } from '../properties.ts';
import type { Surface } from '../scene.ts';
import { ORDINARY, placeMesh } from '../surfaces.ts';
import { type TreeObject, triangleCount } from '../tree.ts';
import { fitOpening, rectangle } from './opening.ts';

/** The file that objects are from, and its metres to a unit. */
export interface MarkerContext {
  file: string;
  scale: number;
  warn(warning: string): void;
}

/** A box at any angle. Each arm reaches from the centre to the middle of a face. */
interface Block {
  centre: Vec3;
  arms: Vec3[];
}

/** A volume thinner than this many metres has no inside. */
const THIN = 1e-3;

/** An empty is squashed along an axis when both others are this many times as long. */
const SQUASHED = 4;

export const worldOf = (object: TreeObject, { scale }: MarkerContext): Matrix =>
  multiply(scaling(scale), object.world);

const surfacesOf = (objects: TreeObject[], { scale }: MarkerContext) =>
  objects.flatMap((object) => placeMesh(object, scaling(scale), ORDINARY));

const cornersOf = (object: TreeObject, source: MarkerContext) =>
  surfacesOf([object], source).flatMap(({ positions }) => pointsOf(positions));

/** The box that an object's mesh is, if it is twelve triangles on eight such corners. */
export function blockOf(object: TreeObject, source: MarkerContext): Block | undefined {
  if (triangleCount(object.mesh) !== 12 || object.instances) return undefined;
  const points = cornersOf(object, source);
  const { min, max } = boxOf(points);
  const near = lengthOf(minus(max, min)) * 1e-4;
  const same = (a: Vec3, b: Vec3) => lengthOf(minus(a, b)) <= near;
  const corners = points.filter((point, at) => points.findIndex((other) => same(point, other)) === at);
  if (corners.length !== 8) return undefined;
  const centre = scaled(corners.reduce(plus), 1 / 8);
  // Of the seven ways from one corner to another, the three edges are those that are no sum of two others.
  const ways = corners.slice(1).map((corner) => minus(corner, corners[0]));
  const edges = ways.filter((way) => !ways.some((a) => ways.some((b) => a !== b && same(plus(a, b), way))));
  if (edges.length !== 3 || !same(plus(corners[0], scaled(edges.reduce(plus), 0.5)), centre))
    return undefined;
  return { centre, arms: edges.map((edge) => scaled(edge, 0.5)) };
}

function emptyBlock(world: Matrix): Block {
  return { centre: column(world, 3), arms: [0, 1, 2].map((axis) => column(world, axis)) };
}

function boundsBlock(surfaces: Surface[]): Block {
  const bounds = boxOfSurfaces(surfaces);
  const [x, y, z] = scaled(minus(bounds.max, bounds.min), 0.5);
  return {
    centre: centerOfBox(bounds),
    arms: [
      [x, 0, 0],
      [0, y, 0],
      [0, 0, z],
    ],
  };
}

/** `size` and `offset` are in the file's units, along the object's own axes, whatever its scale. */
function overridden(block: Block, object: TreeObject, source: MarkerContext, sizes: number[]): Block {
  const world = worldOf(object, source);
  const axes = axesOf(world);
  const onAxes = (numbers: number[], factor: number) =>
    axes.map((axis, at) => scaled(axis, (numbers[at] ?? 0) * factor));
  const size = numbersProperty(source.file, object, 'size', sizes);
  const offset = numbersProperty(source.file, object, 'offset', [3]);
  if (size?.some((side) => side < 0)) throw wrongProperty(source.file, object, 'size', 'above 0');
  return {
    centre: offset ? onAxes(offset, source.scale).reduce(plus, column(world, 3)) : block.centre,
    arms: size ? onAxes(size, source.scale / 2) : block.arms,
  };
}

const isFlat = ({ arms }: Block) => arms.some((arm) => lengthOf(arm) < THIN / 2);

/** The bounds of the object's mesh, else of `contents`, else the empty's cube. A turned box also gets its six planes. */
export function volumeOf(
  object: TreeObject,
  contents: TreeObject[],
  source: MarkerContext,
): RoomShape & { flat: boolean } {
  const own = surfacesOf([object], source);
  let block = blockOf(object, source) ?? (own.length > 0 ? boundsBlock(own) : undefined);
  if (!block || isFlat(block)) {
    const all = [...own, ...surfacesOf(contents, source)];
    block = all.length > 0 ? boundsBlock(all) : emptyBlock(worldOf(object, source));
  }
  block = overridden(block, object, source, [3]);
  const { centre, arms } = block;
  const reach = arms.map((arm) => arm.map(Math.abs) as Vec3).reduce(plus);
  const shape = { min: minus(centre, reach), max: plus(centre, reach), flat: isFlat(block) };
  const normals = arms.map((_, at) => unit(cross(arms[(at + 1) % 3], arms[(at + 2) % 3])));
  const planes = normals.flatMap((normal, at) => {
    if (shape.flat || Math.max(...normal.map(Math.abs)) > 1 - 1e-7) return [];
    const depth = Math.abs(dot(normal, arms[at]));
    return [normal, scaled(normal, -1)].map((side): [...Vec3, number] => [
      ...side,
      dot(side, centre) + depth,
    ]);
  });
  return planes.length > 0 ? { ...shape, planes } : shape;
}

/** A mesh is flattened the way it is thinnest. An empty stands in its own XY plane, unless it is squashed another way. */
export function openingOf(object: TreeObject, kind: string, source: MarkerContext): Vec3[] {
  const points = cornersOf(object, source);
  const world = worldOf(object, source);
  let corners: Vec3[] | undefined;
  if (points.length > 0 && !('size' in object.properties)) {
    const fitted = fitOpening(points);
    if (fitted && fitted.thickness > fitted.width * 0.75) {
      source.warn(
        `The ${kind} "${object.name}" is not flat, so which way it faces is a guess. Make it a plane.`,
      );
    }
    const centre = centerOfBox(boxOf(points));
    const shift = minus(overridden({ centre, arms: [] }, object, source, []).centre, centre);
    corners = fitted?.corners.map((corner) => plus(corner, shift));
  } else {
    const block = points.length > 0 ? { centre: centerOfBox(boxOf(points)), arms: [] } : emptyBlock(world);
    const { centre, arms } = overridden(block, object, source, [2, 3]);
    const sides = arms.map(lengthOf);
    const squashed = sides.findIndex(
      (side) => sides.filter((other) => side * SQUASHED <= other).length === 2,
    );
    const [right, up] = arms.filter((_, axis) => axis !== (squashed < 0 ? 2 : squashed));
    // It faces along its own −Z, as an entity does.
    if (lengthOf(cross(right, up)) > THIN ** 2) corners = rectangle(centre, scaled(right, -1), up);
  }
  if (corners) return corners;
  throw new InputError(
    source.file,
    `the ${kind} "${object.name}" has no area. Make it a plane that covers the opening.`,
  );
}
