/** Convex polygons on the screen, from −1 to 1, as x and y of each corner. */

/** The most corners. Cutting one that is full leaves it larger than it might be. */
export const OUTLINE_CORNERS = 64;

export interface Outline {
  /** The first `count` pairs are in use. */
  points: Float64Array;
  count: number;
}

export const createOutline = (): Outline => ({ points: new Float64Array(OUTLINE_CORNERS * 2), count: 0 });

export function copyOutline(out: Outline, { points, count }: Outline): void {
  for (let at = 0; at < count * 2; at++) out.points[at] = points[at];
  out.count = count;
}

const uncut = createOutline();

/** Keeps the part where `line[0]·x + line[1]·y + line[2]` is not negative. */
export function cutOutline(outline: Outline, line: ArrayLike<number>): void {
  if (outline.count === OUTLINE_CORNERS) return;
  copyOutline(uncut, outline);
  const { points, count } = uncut;
  let kept = 0;
  for (let from = count * 2 - 2, to = 0; to < count * 2; from = to, to += 2) {
    const before = line[0] * points[from] + line[1] * points[from + 1] + line[2];
    const after = line[0] * points[to] + line[1] * points[to + 1] + line[2];
    for (let a = 0; a < 2 && before < 0 !== after < 0; a++)
      outline.points[kept++] =
        points[from + a] + ((points[to + a] - points[from + a]) * before) / (before - after);
    for (let a = 0; a < 2 && after >= 0; a++) outline.points[kept++] = points[to + a];
  }
  outline.count = Math.min(kept / 2, OUTLINE_CORNERS);
}
