import { expect, it } from 'vitest';
import { clipPolygon, footprint, planeOfRow, roomFaces } from '../../../engine/debug/convex.ts';

const rounded = (points) => points.map((point) => point.map((value) => Math.round(value * 100) / 100 + 0));
const box = { min: [0, 0, 0], max: [4, 3, 2] };

it('gives a box six faces, and its corners as its footprint', () => {
  const faces = roomFaces(box);
  expect(faces.map((face) => face.length)).toEqual([4, 4, 4, 4, 4, 4]);
  expect(new Set(rounded(footprint(faces.flat())).map(String))).toEqual(
    new Set(['0,0', '4,0', '4,2', '0,2']),
  );
});

it('trims a room by its planes', () => {
  const faces = roomFaces({ ...box, planes: [[Math.SQRT1_2, 0, Math.SQRT1_2, Math.SQRT1_2 * 5]] });
  expect(faces).toHaveLength(7);
  expect(new Set(rounded(footprint(faces.flat())).map(String))).toEqual(
    new Set(['0,0', '4,0', '4,1', '3,2', '0,2']),
  );
});

it('gives no faces to a room with no volume', () => {
  expect(roomFaces({ min: [1, 1, 1], max: [1, 1, 1] })).toEqual([]);
});

it('clips a polygon to the kept side of each plane', () => {
  const triangle = [
    [0, 0, 0],
    [2, 0, 0],
    [0, 2, 0],
  ];
  expect(clipPolygon(triangle, [planeOfRow([1, 0, 0, -1])])).toEqual([
    [1, 0, 0],
    [2, 0, 0],
    [1, 1, 0],
  ]);
  expect(clipPolygon(triangle, [planeOfRow([1, 0, 0, -1]), planeOfRow([0, 1, 0, -1.5])])).toEqual([]);
});
