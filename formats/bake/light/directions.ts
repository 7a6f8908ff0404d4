/** Evenly spread directions, from Fibonacci spirals. They are the same on every run, and so is the bake. */
import { cross, type Triple, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

function spiral(count: number, heightAt: (share: number) => number): Vec3[] {
  return Array.from({ length: count }, (_, i) => {
    const z = heightAt((i + 0.5) / count);
    const radius = Math.sqrt(1 - z * z);
    return [radius * Math.cos(i * GOLDEN_ANGLE + 0.3), radius * Math.sin(i * GOLDEN_ANGLE + 0.3), z];
  });
}

/** Within `halfAngle` of +Z; the whole sphere by default. */
export const coneDirections = (count: number, halfAngle = Math.PI): Vec3[] =>
  spiral(count, (share) => 1 - share * (1 - Math.cos(halfAngle)));

/** Around +Z, denser toward it, as a matt surface receives light. */
export const cosineDirections = (count: number): Vec3[] => spiral(count, (share) => Math.sqrt(1 - share));

/** Returns a function that turns a direction around +Z into one around `axis`. It reuses its result. */
export function turnTo(axis: Triple): (direction: Triple) => Vec3 {
  const right = unit(cross(Math.abs(axis[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0], axis));
  const up = cross(axis, right);
  const turned: Vec3 = [0, 0, 0];
  return (direction) => {
    for (let a = 0; a < 3; a++)
      turned[a] = right[a] * direction[0] + up[a] * direction[1] + axis[a] * direction[2];
    return turned;
  };
}
