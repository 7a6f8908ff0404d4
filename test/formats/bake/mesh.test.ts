import { describe, expect, it } from 'vitest';
import { placePoint } from '../../../formats/geometry/transform.ts';
import { maze } from '../../support/maze.ts';
import { seeded } from '../../support/random.ts';
import { areaOf, bake, box, image, lamp, material, openEdges, placed, sheet, trianglesOf } from './scenes.ts';

const widthOf = (triangle) =>
  Math.max(
    ...[0, 1, 2].map((axis) => {
      const values = triangle.map(({ position }) => position[axis]);
      return Math.max(...values) - Math.min(...values);
    }),
  );
const totalArea = (triangles) => triangles.reduce((sum, triangle) => sum + areaOf(triangle), 0);

describe('subdivision', () => {
  it('cuts a 40 m floor into a plain grid, with its texture where it was', async () => {
    const triangles = trianglesOf((await bake({ surfaces: [sheet([-20, 0, -20], [20, 0, 20])] })).level);
    expect(triangles).toHaveLength(2 * 20 * 20);
    expect(Math.max(...triangles.map(widthOf))).toBe(2);
    expect(totalArea(triangles)).toBe(1600);
    expect(
      triangles.flat().every(({ uv, position }) => uv[0] === position[0] / 2 && uv[1] === -position[2] / 2),
    ).toBe(true);
  });

  it('keeps to the width that the settings ask for', async () => {
    const { level } = await bake({ surfaces: [sheet([0.3, 0, 0.1], [5.2, 0, 4.4])] }, { subdivision: 1 });
    expect(Math.max(...trianglesOf(level).map(widthOf))).toBeLessThanOrEqual(1.01);
  });

  it('cuts a 1 km ground finely only near the level', async () => {
    const surfaces = [sheet([-500, 0, -500], [500, 0, 500]), box([95, 0, 95], [105, 3, 105], 1, {}, ['-y'])];
    const triangles = trianglesOf((await bake({ surfaces, spawn: { position: [90, 0, 90], yaw: 0 } })).level);
    const near = triangles.filter(([{ position }]) => Math.hypot(position[0] - 100, position[2] - 100) < 15);
    expect(triangles.length).toBeLessThan(12_000);
    expect(Math.max(...near.map(widthOf))).toBeLessThanOrEqual(3);
  });

  it('does not make a swarm of a sliver that a stray vertex has drawn out', async () => {
    const { summary } = await bake({ surfaces: [sheet([0, 0, 0], [500_000, 0, 0.01])] });
    expect(summary.triangles).toBeLessThan(20_000);
  });

  it('cuts a wall more coarsely where it is out of reach', async () => {
    const wall = trianglesOf(
      (await bake({ surfaces: [sheet([0, 0, 0], [16, 0, 2]), sheet([0, 0, 0], [16, 16, 0])] })).level,
    );
    const widestAt = (test) =>
      Math.max(...wall.filter((corners) => corners.every(({ position }) => test(position[1]))).map(widthOf));
    expect([widestAt((y) => y <= 4), widestAt((y) => y >= 8)]).toEqual([2, 4]);
  });

  it('cuts the textured faces of a small level twice as finely', async () => {
    const parts = { images: [image('dot', 4, 4, () => [9, 9, 9, 255])], materials: [material({ image: 0 })] };
    expect((await bake({ ...parts, surfaces: [sheet([0, 0, 0], [4, 0, 4])] })).summary.triangles).toBe(32);
  });

  it('leaves small triangles alone, and shares their vertices', async () => {
    const { summary } = await bake({ surfaces: [box([0.7, 0.7, 0.7], [2.7, 2.7, 2.7])] });
    expect([summary.triangles, summary.vertices]).toEqual([12, 24]);
  });

  it('does not merge triangles whose textures do not line up', async () => {
    const surface = sheet([0, 0, 0], [8, 0, 8]);
    surface.uvs = surface.uvs.map((value, i) => (i < 6 ? value + 100 : value));
    const moved = trianglesOf((await bake({ surfaces: [surface] })).level).filter((corners) =>
      corners.every(({ uv }) => uv[0] >= 100),
    );
    expect(totalArea(moved)).toBe(32);
  });
});

describe('cracks', () => {
  it.each([1, 2, 3, 4, 5, 6])(
    'leaves none in a room at any angle, cut for its light (seed %i)',
    async (seed) => {
      const random = seeded(seed);
      const turn = [random(), random(), random(), random()].map((value) => value - 0.5);
      const place = placed([random() * 400, 0, random()], {
        rotation: turn.map((value) => value / Math.hypot(...turn)),
      });
      const room = box([-4, -2, -3], [5, 2, 4], -1, {}, ['-y']);
      // The floor is in three parts, whose corners lie along each other's edges and the walls'.
      const floors = [
        sheet([-4, -2, -3], [1.3, -2, 4]),
        sheet([1.3, -2, -3], [5, -2, 0.7]),
        sheet([1.3, -2, 0.7], [5, -2, 4]),
      ];
      const surfaces = [room, ...floors].map((surface) => ({
        ...surface,
        positions: surface.positions.map(
          (_, at, all) => placePoint(place, all.subarray(at - (at % 3)))[at % 3],
        ),
      }));
      const triangles = trianglesOf(
        (await bake({ surfaces, lights: [lamp(placePoint(place, [1, -1.5, 1]))] })).level,
      );
      expect(openEdges(triangles)).toEqual([]);
      expect(totalArea(triangles)).toBeCloseTo(254, 0);
    },
  );

  it.each([0, 30])('leaves none in a maze turned by %i°', async (turn) => {
    expect(openEdges(trianglesOf((await bake(maze({ rooms: 4, turn }))).level))).toEqual([]);
  });

  it('joins corners that would round to different units', async () => {
    const seam = 1 + 0.5 / 512;
    const surfaces = [sheet([0, 0, 0], [seam - 1e-6, 0, 1]), sheet([seam + 1e-6, 0, 0], [2, 0, 1])];
    expect(openEdges(trianglesOf((await bake({ surfaces })).level))).toHaveLength(6);
  });

  it('drops triangles that have no area', async () => {
    const floor = sheet([0, 0, 0], [1, 0, 1]);
    const flat = [0, 2, 0, 1, 2, 0, 2, 2, 0, 5, 5, 5, 5.0001, 5, 5, 5, 5.0001, 5];
    const surfaces = [{ ...floor, uvs: undefined, positions: Float32Array.of(...floor.positions, ...flat) }];
    const { summary, level } = await bake({ surfaces });
    expect([summary.triangles, level.collision.length / 9]).toEqual([2, 2]);
  });
});
