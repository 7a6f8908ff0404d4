import { expect, it } from 'vitest';
import { minCut } from '../../../../formats/bake/rooms/space/min-cut.ts';
import { areaOf } from '../../../../formats/geometry/polygon.ts';
import { uncovered } from '../../../../formats/geometry/tiles.ts';
import { pointsOf } from '../../../../formats/geometry/vector.ts';
import { seeded } from '../../../support/random.ts';

it('the minimum cut costs what the best of all cuts does', () => {
  const random = seeded(5);
  for (let graph = 0; graph < 200; graph++) {
    const node = () => Math.floor(random() * 8);
    const pull = Float64Array.from({ length: 8 }, () => 4 * random() - 2);
    const links = Array.from({ length: 14 }, () => ({ from: node(), to: node(), capacity: random() }));
    const cost = (sunk) =>
      pull.reduce((sum, amount, at) => sum + Math.max(0, sunk[at] ? amount : -amount), 0) +
      links.reduce((sum, { from, to, capacity }) => sum + (sunk[from] === sunk[to] ? 0 : capacity), 0);
    const all = Array.from({ length: 256 }, (_, bits) => cost([...pull].map((_, at) => (bits >> at) & 1)));
    expect(cost(minCut(pull, links, 1e-12))).toBeCloseTo(Math.min(...all), 9);
  }
});

it('what covers leave of a polygon has the area of the tiles that are missing', () => {
  const random = seeded(6);
  const square = (x, y, side) => pointsOf([x, y, 0, x + side, y, 0, x + side, y + side, 0, x, y + side, 0]);
  for (let wall = 0; wall < 30; wall++) {
    const tiles = Array.from({ length: 36 }, (_, at) => square(at % 6, Math.floor(at / 6), 1));
    const kept = tiles.filter(() => random() < 0.8);
    const left = uncovered(square(0, 0, 6), [...kept, ...kept.slice(0, 5)], [0, 0, 1], 1e-5);
    expect(left.reduce((sum, part) => sum + areaOf(part), 0)).toBeCloseTo(36 - kept.length, 2);
  }
});
