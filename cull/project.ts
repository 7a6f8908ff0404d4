/**
 * A portal's rectangle on the screen. The polygon is clipped to the four sides of the view, never to the
 * near plane, since a portal nearer than that still shows what lies behind it.
 */
import type { RoomGraph } from './graph.ts';
import type { View } from './types.ts';

/** Clip-space x, y and w of each corner. They grow to fit the largest portal yet seen. */
let polygon = new Float64Array(3 * 40);
let clipped = new Float64Array(3 * 40);

/** Nearer than this, in metres, a corner has no meaningful place on the screen. */
const HAIR = 1e-4;

/** Writes left, bottom, right and top, in whole pixels, at `rects[at]`. Out of view, it has no area. */
export function projectPortal(
  graph: RoomGraph,
  portal: number,
  view: View,
  rects: Int32Array,
  at: number,
): void {
  const { corners, cornerOffsets } = graph;
  const { matrix: m, width, height } = view;
  let length = cornerOffsets[portal + 1] - cornerOffsets[portal];
  if (polygon.length < length * 2 + 12) {
    polygon = new Float64Array(length * 2 + 12);
    clipped = new Float64Array(length * 2 + 12);
  }
  for (let i = 0, c = cornerOffsets[portal]; i < length; i += 3, c += 3) {
    const x = corners[c];
    const y = corners[c + 1];
    const z = corners[c + 2];
    polygon[i] = m[0] * x + m[4] * y + m[8] * z + m[12];
    polygon[i + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    polygon[i + 2] = m[3] * x + m[7] * y + m[11] * z + m[15];
  }

  const margin = view.margin ?? 0;
  const slack = view.slack ?? 0;
  // The slack in clip space. The 1 is for slack in depth, which moves a corner most at the view's edge.
  const slackX = slack * (1 + Math.sqrt(m[0] * m[0] + m[4] * m[4] + m[8] * m[8]));
  const slackY = slack * (1 + Math.sqrt(m[1] * m[1] + m[5] * m[5] + m[9] * m[9]));

  for (let side = 0; side < 4 && length; side++) {
    const axis = side & 1;
    const sign = side < 2 ? 1 : -1;
    const reach = 1 + (2 * margin) / (axis ? height : width);
    const offset = axis ? slackY : slackX;
    let kept = 0;
    let from = length - 3;
    let before = sign * polygon[from + axis] + reach * polygon[from + 2] + offset;
    for (let to = 0; to < length; from = to, to += 3) {
      const after = sign * polygon[to + axis] + reach * polygon[to + 2] + offset;
      if (before < 0 !== after < 0) {
        const t = before / (before - after);
        for (let k = 0; k < 3; k++)
          clipped[kept++] = polygon[from + k] + t * (polygon[to + k] - polygon[from + k]);
      }
      if (after >= 0) for (let k = 0; k < 3; k++) clipped[kept++] = polygon[to + k];
      before = after;
    }
    const spare = polygon;
    polygon = clipped;
    clipped = spare;
    length = kept;
  }

  for (let axis = 0; axis < 2; axis++) {
    const size = axis ? height : width;
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < length; i += 3) {
      const w = polygon[i + 2];
      const place = w < HAIR ? 0 : polygon[i + axis] / w;
      const spread = w < HAIR ? 1 : (axis ? slackY : slackX) / w;
      low = Math.min(low, place - spread);
      high = Math.max(high, place + spread);
    }
    rects[at + axis] = Math.max(0, Math.min(size, Math.floor(((low + 1) * size) / 2 - margin)));
    rects[at + axis + 2] = Math.max(0, Math.min(size, Math.ceil(((high + 1) * size) / 2 + margin)));
  }
}
