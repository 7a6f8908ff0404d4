import { expect, it } from 'vitest';
import { createTracer } from '../../../formats/bake/rays.ts';
import { seeded } from '../../support/random.ts';
import { box, sheet } from './scenes.ts';

it('finds the same nearest triangle as testing them all', () => {
  const random = seeded(1);
  const positions = Array.from({ length: 400 }, () => {
    const centre = [random(), random(), random()];
    return Array.from({ length: 9 }, (_, i) => centre[i % 3] * 10 + random() * 2);
  }).flat();
  const tracer = createTracer(positions);
  let hits = 0;
  for (let ray = 0; ray < 500; ray++) {
    const origin = [random() * 10, random() * 10, random() * 10];
    const direction = [random() - 0.5, ray % 5 ? random() - 0.5 : 0, random() - 0.5];
    let [expected, far] = [-1, 12];
    for (let triangle = 0; triangle < 400; triangle++) {
      if (tracer.hits(triangle, origin, direction, far)) [expected, far] = [triangle, tracer.distance];
    }
    expect(tracer.nearest(origin, direction, 12)).toBe(expected);
    expect(tracer.any(origin, direction, 12) >= 0).toBe(expected >= 0);
    hits += Number(expected >= 0);
  }
  expect(hits).toBeGreaterThan(100);
});

it('lets no ray out through the edges and corners of a box', () => {
  const tracer = createTracer(box([-1, -1, -1], [1, 1, 1]).positions);
  for (let i = 0; i < 27; i++) {
    const direction = [(i % 3) - 1, (Math.floor(i / 3) % 3) - 1, Math.floor(i / 9) - 1];
    if (i !== 13) expect(tracer.any([0, 0, 0], direction, 2)).toBeGreaterThanOrEqual(0);
  }
});

it('tells the distance, and the back from the front', () => {
  const tracer = createTracer(sheet([0, 0, 0], [1, 0, 1]).positions);
  tracer.nearest([0.3, 2, 0.4], [0, -1, 0], 9);
  expect([tracer.distance, tracer.back]).toEqual([2, false]);
  tracer.nearest([0.3, -3, 0.4], [0, 1, 0], 9);
  expect([tracer.distance, tracer.back]).toEqual([3, true]);
});

it('hits nothing when there is nothing', () => {
  expect(createTracer([]).nearest([0, 0, 0], [0, 1, 0], Infinity)).toBe(-1);
});
