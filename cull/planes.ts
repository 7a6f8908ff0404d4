/** The part of the world that a screen rectangle shows, as planes, and boxes tested against them. */
import type { View } from './types.ts';

/** A rectangle's side that is past the edge of any viewport. */
export const WHOLE_VIEW = 1 << 20;

/** Left, bottom, right, top and the eye's own plane: a unit normal and an offset each, positive inside. */
export const createPlanes = (): Float64Array => new Float64Array(20);

/**
 * Sets `planes` from the rectangle at `rects[at]`, widened by the view's margin and slack. They measure in
 * `unitsPerMetre`, so that integer bounds can be tested as they are.
 */
export function setRectPlanes(
  view: View,
  rects: ArrayLike<number>,
  at: number,
  planes: Float64Array,
  unitsPerMetre = 1,
): void {
  const { matrix } = view;
  const margin = view.margin ?? 0;
  const slack = view.slack ?? 0;
  for (let side = 0; side < 5; side++) {
    const axis = side & 1;
    const size = axis ? view.height : view.width;
    const sign = side === 4 ? 0 : side < 2 ? 1 : -1;
    const pixel = sign && Math.max(0, Math.min(size, rects[at + side])) - sign * margin;
    const perW = sign ? sign * (1 - (2 * pixel) / size) : 1;
    const x = sign * matrix[axis] + perW * matrix[3];
    const y = sign * matrix[4 + axis] + perW * matrix[7];
    const z = sign * matrix[8 + axis] + perW * matrix[11];
    const offset = sign * matrix[12 + axis] + perW * matrix[15];
    const length = Math.sqrt(x * x + y * y + z * z);
    planes[side * 4] = x / length;
    planes[side * 4 + 1] = y / length;
    planes[side * 4 + 2] = z / length;
    planes[side * 4 + 3] = (offset / length + slack) * unitsPerMetre;
  }
}

const wholeView = Int32Array.of(0, 0, WHOLE_VIEW, WHOLE_VIEW);

export function setViewPlanes(view: View, planes: Float64Array, unitsPerMetre = 1): void {
  setRectPlanes(view, wholeView, 0, planes, unitsPerMetre);
}

/** False only when the box at `boxes[at]` (min x, y, z, max x, y, z) is wholly outside one plane. */
export function boxInPlanes(planes: Float64Array, boxes: ArrayLike<number>, at: number): boolean {
  for (let p = 0; p < 20; p += 4) {
    const x = planes[p];
    const y = planes[p + 1];
    const z = planes[p + 2];
    const farthest =
      x * boxes[x > 0 ? at + 3 : at] +
      y * boxes[y > 0 ? at + 4 : at + 1] +
      z * boxes[z > 0 ? at + 5 : at + 2];
    if (farthest + planes[p + 3] < 0) return false;
  }
  return true;
}
