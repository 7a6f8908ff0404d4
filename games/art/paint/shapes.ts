/** Shapes as signed distances in texels: negative inside. Distance gives both soft edges and bevels. */
import { clamp } from '../random.ts';

export type Shape = (x: number, y: number) => number;

export const everywhere: Shape = () => -99;

export function rect(left: number, top: number, width: number, height: number): Shape {
  return (x, y) => Math.max(left - x, x - left - width, top - y, y - top - height);
}

export function oval(cx: number, cy: number, rx: number, ry = rx): Shape {
  return (x, y) => (Math.hypot((x - cx) / rx, (y - cy) / ry) - 1) * Math.min(rx, ry);
}

export function diamond(cx: number, cy: number, rx: number, ry = rx): Shape {
  return (x, y) => ((Math.abs(x - cx) / rx + Math.abs(y - cy) / ry - 1) * rx * ry) / Math.hypot(rx, ry);
}

/** A stroke whose radius runs from `from` to `to`. */
export function line(x0: number, y0: number, x1: number, y1: number, from = 0.5, to = from): Shape {
  const [dx, dy] = [x1 - x0, y1 - y0];
  return (x, y) => {
    const t = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1));
    return Math.hypot(x - x0 - dx * t, y - y0 - dy * t) - from - (to - from) * t;
  };
}

/** A stroke along any path: `at` gives x, y and radius for t from 0 to 1. */
export function stroke(at: (t: number) => [number, number, number], steps = 12): Shape {
  const points = Array.from({ length: steps + 1 }, (_, step) => at(step / steps));
  return union(
    ...points.slice(1).map(([x, y, r], i) => line(points[i][0], points[i][1], x, y, points[i][2], r)),
  );
}

type Bend = [x0: number, y0: number, pullX: number, pullY: number, x1: number, y1: number];

function along([x0, y0, cx, cy, x1, y1]: Bend, t: number): [number, number] {
  const s = 1 - t;
  return [s * s * x0 + 2 * s * t * cx + t * t * x1, s * s * y0 + 2 * s * t * cy + t * t * y1];
}

export const curve = (bend: Bend, from = 0.5, to = from) =>
  stroke((t) => [...along(bend, t), from + (to - from) * t], 8);

/** A curve that swells in the middle. */
export const leaf = (bend: Bend, radius: number) =>
  stroke((t) => [...along(bend, t), 0.2 + radius * Math.sin(Math.PI * t ** 1.3)], 8);

/** A scroll that winds inward from the angle `start`; negative `turns` wind the other way. */
export function scroll(
  cx: number,
  cy: number,
  radius: number,
  start: number,
  turns: number,
  thick = 0.7,
): Shape {
  return stroke((t) => {
    const [angle, r] = [start + t * turns * 2 * Math.PI, radius * (1 - 0.8 * t)];
    return [cx + Math.cos(angle) * r, cy + Math.sin(angle) * r, thick];
  }, 20);
}

export function flower(cx: number, cy: number, radius: number, petals: number, depth = 0.3): Shape {
  return (x, y) => {
    const lobe = Math.abs(Math.cos((Math.atan2(y - cy, x - cx) * petals) / 2));
    return Math.hypot(x - cx, y - cy) - radius * (1 - depth + depth * lobe);
  };
}

/** A window's shape: upright sides under a pointed arch. */
export function lancet(left: number, top: number, width: number, height: number): Shape {
  const spring = top + width * 0.866;
  return (x, y) => {
    const rise = Math.min(0, y - spring);
    const sides = Math.max(Math.hypot(x - left, rise), Math.hypot(x - left - width, rise)) - width;
    return Math.max(sides, y - top - height);
  };
}

export function union(...shapes: Shape[]): Shape {
  return (x, y) => {
    let nearest = Infinity;
    for (const shape of shapes) nearest = Math.min(nearest, shape(x, y));
    return nearest;
  };
}

export function within(a: Shape, b: Shape): Shape {
  return (x, y) => Math.max(a(x, y), b(x, y));
}

export function grow(shape: Shape, by: number): Shape {
  return (x, y) => shape(x, y) - by;
}

/** A band just inside the shape's edge. */
export function rim(shape: Shape, width: number): Shape {
  return (x, y) => Math.abs(shape(x, y) + width / 2) - width / 2;
}

/** Draws the shape, given for x ≥ 0, on both sides of the upright line at `axis`. */
export function mirrored(shape: Shape, axis: number): Shape {
  return (x, y) => shape(Math.abs(x - axis), y);
}

/** Repeats a shape given around the origin, with one copy at (`cx`, `cy`). */
export function repeated(shape: Shape, across: number, down: number, cx = 0, cy = 0): Shape {
  const fold = (value: number, period: number) => value - period * Math.round(value / period);
  return (x, y) => shape(fold(x - cx, across), fold(y - cy, down));
}
