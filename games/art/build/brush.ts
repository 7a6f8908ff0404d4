/**
 * Brushes as Valve 220 text. A brush is the convex hull of some points, given in metres with +Y up;
 * they are written in Quake's axes at 32 units to the metre, on a grid of quarter units.
 */
import type { Vec3 } from 'enfilade/pack';
import { paintings, type TextureName } from '../paint/catalogue.ts';

export const UNITS = 32;

/** Textures by the way a face looks in the builder's own frame. A face with none is `skip`, and not drawn. */
export interface Skin {
  all?: TextureName;
  top?: TextureName;
  bottom?: TextureName;
  /** Every upright face, unless `front` or `back` is given. */
  sides?: TextureName;
  front?: TextureName;
  back?: TextureName;
  /** For a brush that is never drawn. */
  tool?: 'clip' | 'trigger' | 'origin';
  /** Tilts the rows of upright faces: metres up for each metre along the frame's X. */
  shear?: number;
  /** The height that tiled textures stand on. */
  base?: number;
}

/** Where a builder stands: its own X, Y and Z in the world. */
export interface Frame {
  origin: Vec3;
  right: Vec3;
  front: Vec3;
}

const UP: Vec3 = [0, 1, 0];
const dot = (a: Vec3, b: Vec3) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const times = (a: Vec3, k: number): Vec3 => [a[0] * k, a[1] * k, a[2] * k];
const plus = (a: Vec3, b: Vec3, k = 1): Vec3 => [a[0] + b[0] * k, a[1] + b[1] * k, a[2] + b[2] * k];
const unit = (a: Vec3) => times(a, 1 / Math.hypot(...a));
const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
const figure = (value: number, places = 4) => String(Number(value.toFixed(places)));
const quakeAxes = ([x, y, z]: Vec3) => [x, -z, y].map((value) => figure(value)).join(' ');

export const quakePoint = (point: Vec3) => quakeAxes(times(point, UNITS));

export function toWorld({ origin, right, front }: Frame, [x, y, z]: Vec3): Vec3 {
  const exact = plus(plus(plus(origin, right, x), UP, y), front, z);
  return exact.map((metres) => Math.round(metres * UNITS * 4) / (UNITS * 4)) as Vec3;
}

interface Face {
  normal: Vec3;
  /** Three corners, clockwise from outside, as Quake wants them. */
  plane: Vec3[];
  corners: Vec3[];
}

/** Tries every three points, which is quick for the dozen or so that a brush has. */
function hull(points: Vec3[]): Face[] {
  const faces: Face[] = [];
  points.forEach((a, i) => {
    points.slice(i + 1).forEach((b, j) => {
      for (const c of points.slice(i + j + 2)) {
        const across = cross(plus(b, a, -1), plus(c, a, -1));
        if (dot(across, across) === 0) continue;
        const heights = points.map((point) => dot(across, plus(point, a, -1)));
        const inward = heights.some((height) => height > 0);
        if (inward && heights.some((height) => height < 0)) continue;
        const normal = unit(times(across, inward ? -1 : 1));
        if (faces.some((face) => dot(face.normal, normal) > 1 - 1e-9)) continue;
        faces.push({
          normal,
          plane: inward ? [a, b, c] : [a, c, b],
          corners: points.filter((_, k) => heights[k] === 0),
        });
      }
    });
  });
  if (faces.length < 4) throw new Error(`The brush at ${points[0]} is flat.`);
  return faces;
}

function textureOf(skin: Skin, normal: Vec3, frame: Frame): TextureName | undefined {
  if (Math.abs(normal[1]) > 0.75) return (normal[1] > 0 ? skin.top : skin.bottom) ?? skin.all;
  const facing = dot(normal, frame.front);
  return (facing > 0.6 ? skin.front : facing < -0.6 ? skin.back : undefined) ?? skin.sides ?? skin.all;
}

/** One of a face's two texture axes, along which `direction · point` runs from `from` over `span` in one repeat. */
function axis(direction: Vec3, from: number, span: number, texels: number) {
  const offset = figure(((-from / span) % 1) * texels, 2);
  return {
    text: `[ ${quakeAxes(unit(direction))} ${offset} ]`,
    scale: figure((span * UNITS) / texels / Math.hypot(...direction)),
  };
}

function faceText({ normal, plane, corners }: Face, skin: Skin, frame: Frame): string {
  const name = textureOf(skin, normal, frame);
  const flat = Math.abs(normal[1]) > 0.75;
  // The back shows the front's picture as if through the brush, so that a door's handle is at one edge.
  const behind = dot(normal, frame.front) < -0.99;
  const across = flat || behind ? frame.right : unit(cross(UP, normal));
  const down = flat ? frame.front : plus(times(UP, -1), frame.right, skin.shear ?? 0);
  const painting = name && paintings[name];
  const [u, v] = [across, down].map((direction, i) => {
    if (!painting) return axis(direction, 0, 1, UNITS * Math.hypot(...direction) ** -1);
    const anchor = dot(direction, plus(frame.origin, UP, skin.base ?? 0));
    if (painting.metres) return axis(direction, anchor, painting.metres[i], painting.size[i]);
    const reach = corners.map((corner) => dot(direction, corner));
    return axis(direction, Math.min(...reach), Math.max(...reach) - Math.min(...reach), painting.size[i]);
  });
  const points = plane.map((point) => `( ${quakePoint(point)} )`).join(' ');
  return `${points} ${name ?? skin.tool ?? 'skip'} ${u.text} ${v.text} 0 ${u.scale} ${v.scale}`;
}

export function brushText(frame: Frame, points: Vec3[], skin: Skin): string {
  const faces = hull(points.map((point) => toWorld(frame, point)));
  return `{\n${faces.map((face) => faceText(face, skin, frame)).join('\n')}\n}\n`;
}
