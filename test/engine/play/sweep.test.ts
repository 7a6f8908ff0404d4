import { Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { box, ground, modelOf, packOf, playOn, quad } from '../../support/play.ts';
import { seeded } from '../../support/random.ts';

test('rays agree with testing every triangle by another library', () => {
  const random = seeded(1);
  const point = (size) =>
    new Vector3(...[0, 1, 2].map(() => Math.round((random() - 0.5) * size * 512) / 512));
  const triangles = Array.from({ length: 1500 }, () => {
    const middle = point(30);
    const size = random() < 0.02 ? 20 : 2;
    return [0, 1, 2].map(() => point(size).add(middle));
  });
  const game = playOn(packOf(triangles.flat().flatMap((corner) => corner.toArray())));
  let hits = 0;
  for (let count = 0; count < 500; count++) {
    const ray = new Ray(point(30), count % 5 ? point(2).normalize() : new Vector3(0, -1, 0));
    const distances = triangles.map((corners) =>
      ray.intersectTriangle(...corners, false, new Vector3())?.distanceTo(ray.origin),
    );
    const nearest = Math.min(...distances.filter((distance) => distance <= 25));
    const hit = game.raycast(ray.origin.toArray(), ray.direction.toArray(), 25);
    expect(hit?.distance ?? Infinity).toBeCloseTo(nearest, 2);
    if (hit) expect(ray.direction.dot(new Vector3(...hit.normal))).toBeLessThan(0);
    if (hit) hits++;
  }
  expect(hits).toBeGreaterThan(100);
});

test('no ray slips through the edge or the corner that triangles share', () => {
  const game = playOn(packOf([...ground(1), ...quad([1, 0, -1], [3, 0, -1], [3, 0, 1], [1, 0, 1])]));
  for (const [x, z] of [
    [0, 0],
    [1, 0],
    [1, 1],
    [0.25, 0.25],
  ]) {
    expect(game.raycast([x, 2, z], [0, -1, 0])).toMatchObject({
      distance: expect.closeTo(2),
      normal: [expect.closeTo(0), 1, expect.closeTo(0)],
    });
  }
});

test('a ray names the thing that it meets, skips those that are neither solid nor usable, and may be thick', () => {
  const game = playOn(packOf(ground()));
  const cube = modelOf(box([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]));
  game.addThing(cube, { position: [0, 1, -2] });
  const solid = game.addThing(cube, { position: [0, 1, -5], solid: true });
  expect(game.raycast([0, 1, 0], [0, 0, -1]).thing).toBe(solid);
  expect(game.raycast([0, 1, 0], [0, 0, -1], 4)).toBeUndefined();
  expect(game.raycast([0.6, 1, 0], [0, 0, -1], Infinity)).toBeUndefined();
  expect(game.raycast([0.6, 1, 0], [0, 0, -1], 9, 0.2).thing).toBe(solid);
  expect(game.raycast([0, 1, 0], [NaN, 0, 0])).toBeUndefined();
});

test('standing in a large level sorts only the part of it that is near', () => {
  const tiles = Array.from({ length: 40_000 }, (_, index) => {
    const [x, z] = [(index % 200) - 100, Math.floor(index / 200) - 100];
    return quad([x, 0, z], [x + 1, 0, z], [x + 1, 0, z + 1], [x, 0, z + 1]);
  });
  const game = playOn(packOf(tiles.flat()));
  game.step(5);
  expect(game.player.grounded).toBe(true);
  expect(game.world.tree.used / 9).toBeLessThan(200);
});

test('thousands of triangles in one place, and flat ones, neither hang nor stop the player', () => {
  const heap = Array.from({ length: 3000 }, () => [0, 0, 0, 0, 0, 0, 1, 0, 0]).flat();
  const game = playOn(packOf([...heap, ...ground()]));
  game.input.feed('KeyW', 1);
  game.step(30);
  expect(game.player.position[2]).toBeLessThan(-1);
});
