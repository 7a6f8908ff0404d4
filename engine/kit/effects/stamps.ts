/** The small gray pictures that effects use where a game names no texture. Each is painted when first wanted. */
import { type Game, setTexture } from '../../core/index.ts';
import { perGame } from './settings.ts';

/** Its brightness at a distance from the middle, where the edge is 1, or −1 where it is clear. */
type Paint = (radius: number, angle: number, checker: boolean) => number;

const SIDE = 32;

const ripple = (angle: number, ...counts: number[]): number =>
  counts.reduce((sum, count) => sum + Math.sin(angle * count + count * count), 0) / counts.length;

const STAMPS = {
  /** For light that is added or subtracted. */
  glow: (radius, angle) => Math.max(0, 1 - radius * (1.1 + 0.1 * ripple(angle, 3, 5))) ** 0.8,
  /** For smoke: stippled all over, and thinner toward a lumpy edge. */
  puff(radius, angle, checker) {
    const grain = Math.abs(Math.sin(radius * 91 + angle * 57));
    return checker && radius < 0.55 + 0.15 * ripple(angle, 3, 4) + 0.3 * grain ? 1 - 0.3 * radius : -1;
  },
  /** With a stippled edge, which is as soft as half-and-half blending gets. */
  disc: (radius, _, checker) => (radius < (checker ? 0.98 : 0.82) ? 1 : -1),
  hole(radius, angle, checker) {
    const rim = 0.68 + 0.3 * ripple(angle, 3, 5, 8);
    return radius < 0.4 ? 0.08 : radius < rim * (checker ? 1 : 0.8) ? 0.3 + radius : -1;
  },
  splat(radius, angle) {
    const rim = 0.52 + 0.3 * ripple(angle, 2, 5, 7, 11);
    const drop = Math.abs(radius - 0.84 - 0.06 * Math.sin(angle * 2)) < 0.08 && ripple(angle, 7, 10) > 0.6;
    return radius < rim || drop ? Math.min(1, 0.65 + radius * 0.6) : -1;
  },
} satisfies Record<string, Paint>;

export type Stamp = keyof typeof STAMPS;

const paintedIn = perGame(() => new Set<Stamp>());

/** Returns the name of a stamp's texture. */
export function stampTexture(game: Game, stamp: Stamp): string {
  const name = `enfilade/${stamp}`;
  const painted = paintedIn(game);
  if (painted.has(stamp)) return name;
  const image = new ImageData(SIDE, SIDE);
  for (let i = 0; i < SIDE * SIDE; i++) {
    const [column, row] = [i % SIDE, Math.floor(i / SIDE)];
    const [x, y] = [column, row].map((texel) => (texel * 2 + 1) / SIDE - 1);
    const gray = STAMPS[stamp](Math.hypot(x, y), Math.atan2(y, x), (column + row) % 2 === 0);
    if (gray >= 0) image.data.fill(gray * 255, i * 4, i * 4 + 3)[i * 4 + 3] = 255;
  }
  setTexture(game, name, image);
  painted.add(stamp);
  return name;
}
