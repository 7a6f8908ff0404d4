/** Brushes for a stub map, as Valve 220 text. Each is a convex outline drawn out along a direction. */
import { splitOutline } from '../geometry/polygon.ts';
import { along, cross, minus, scaled, unit } from '../geometry/vector.ts';
import { QUAKE_UNITS_PER_METRE } from '../import/units.ts';
import type { Vec3 } from '../pack/index.ts';
import type { Decor } from './decor.ts';

export type Point2 = [u: number, v: number];
export type Span = [from: number, to: number];

/** Right-handed: `u` crossed with `v` is `out`. */
export interface Frame {
  u: Vec3;
  v: Vec3;
  out: Vec3;
}

const figure = (value: number): string => String(Number(value.toFixed(5)));
const inQuakeAxes = ([x, y, z]: Vec3): string => [x, -z, y].map(figure).join(' ');

/** From metres with +Y up. */
export const mapPoint = (point: Vec3): string => inQuakeAxes(scaled(point, QUAKE_UNITS_PER_METRE));

export const placeIn = ({ u, v, out }: Frame, point: Point2, depth: number): Vec3 =>
  along(along(scaled(u, point[0]), v, point[1]), out, depth);

export const rectangle = ([left, right]: Span, [low, high]: Span): Point2[] => [
  [left, low],
  [right, low],
  [right, high],
  [left, high],
];

/** The corners run anticlockwise as seen from outside. */
function faceText([a, b, c]: Vec3[], decor: Decor): string {
  const normal = unit(cross(minus(b, a), minus(c, a)));
  const isFlat = Math.abs(normal[1]) > 0.7;
  const { texture, texel } = isFlat ? (normal[1] > 0 ? decor.floor : decor.ceiling) : decor.wall;
  const axes: Vec3[] = isFlat
    ? [
        [1, 0, 0],
        [0, 0, 1],
      ]
    : [unit(cross([0, 1, 0], normal)), [0, -1, 0]];
  return [
    ...[c, b, a].map((corner) => `( ${mapPoint(corner)} )`),
    texture,
    ...axes.map((axis) => `[ ${inQuakeAxes(axis)} 0 ]`),
    0,
    ...texel.map((metres) => Number((metres * QUAKE_UNITS_PER_METRE).toPrecision(3))),
  ].join(' ');
}

/** `outline` runs anticlockwise. */
export function prism(frame: Frame, outline: Point2[], [near, far]: Span, decor: Decor): string {
  const at = (point: Point2, depth: number) => placeIn(frame, point, depth);
  // The caps take their planes from a square, since three corners of an outline may lie nearly in line.
  const cap = rectangle([0, 1], [0, 1]);
  const faces = [
    cap.map((point) => at(point, far)),
    cap.toReversed().map((point) => at(point, near)),
    ...outline.map((from, i) => {
      const to = outline[(i + 1) % outline.length];
      return [at(from, near), at(to, near), at(to, far)];
    }),
  ];
  return `{\n${faces.map((face) => faceText(face, decor)).join('\n')}\n}\n`;
}

/** The part of a convex outline to the left of the line from `a` to `b`. */
function leftOf(outline: Point2[], a: Point2, b: Point2): Point2[] {
  const heights = outline.map(([u, v]) => (b[0] - a[0]) * (v - a[1]) - (b[1] - a[1]) * (u - a[0]));
  const mix = (from: Point2, to: Point2, share: number) =>
    from.map((value, axis) => value + (to[axis] - value) * share) as Point2;
  return splitOutline(outline, heights, 1e-7, mix)[0];
}

/** Convex pieces that fill `outline` but for the convex `hole` inside it. */
export function around(outline: Point2[], hole: Point2[]): Point2[][] {
  let rest = outline;
  const pieces = hole.map((from, i) => {
    const to = hole[(i + 1) % hole.length];
    const piece = leftOf(rest, to, from);
    rest = leftOf(rest, from, to);
    return piece;
  });
  return pieces.filter((piece) => piece.length >= 3);
}
