/** Points and lines against an opening's polygon. */
import type { PlacedOpening } from '../../cull/index.ts';
import { heightOver, ON_OPENING } from '../../cull/openings.ts';
import { cross, dot, subtract, vector } from '../../formats/geometry/in-place.ts';

const edge = vector();
const arm = vector();
const met = vector();

/** Whether a point is straight in front of an opening, or straight behind it. */
export function isWithin({ corners, plane }: PlacedOpening, point: ArrayLike<number>): boolean {
  for (let to = 0, from = corners.length - 1; to < corners.length; from = to++) {
    subtract(edge, corners[to], corners[from]);
    subtract(arm, point, corners[from]);
    if (dot(cross(arm, edge, arm), plane) < 0) return false;
  }
  return true;
}

/** How many times `move` it is from a point to where its line goes in at an opening's front, or −1 if it does not. */
export function stepsTo(opening: PlacedOpening, from: ArrayLike<number>, move: ArrayLike<number>): number {
  const height = heightOver(opening.plane, from);
  const closing = -dot(opening.plane, move);
  if (!(height >= -ON_OPENING && closing > 1e-9)) return -1;
  const steps = Math.max(0, height / closing);
  for (let a = 0; a < 3; a++) met[a] = from[a] + move[a] * steps;
  return isWithin(opening, met) ? steps : -1;
}
