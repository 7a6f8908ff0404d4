import { expect, test } from 'vitest';
import { createRoomGraph } from '../../../cull/index.ts';
import { findSoundPath } from '../../../engine/kit/sound/route.ts';
import { doorway } from '../../cull/levels.ts';

const findRoute = (graph, ...rest) => findSoundPath({ level: { graph } }, ...rest);

// Rooms 0 and 1 share a wall with a door at its far end. Room 2 runs behind both, and room 3 is sealed.
const graph = () =>
  createRoomGraph(
    [
      { min: [0, 0, 0], max: [4, 3, 8] },
      { min: [4, 0, 0], max: [8, 3, 8] },
      { min: [0, 0, 8], max: [8, 3, 10] },
      { min: [8, 0, 0], max: [12, 3, 8] },
    ],
    [
      { rooms: [0, 1], corners: doorway(0, 4, [0, 0, 5], [0, 2, 6]) },
      { rooms: [0, 2], corners: doorway(2, 8, [2, 0, 0], [3, 2, 0]) },
      { rooms: [2, 1], corners: doorway(2, 8, [5, 0, 0], [6, 2, 0]) },
    ],
  );

test('in plain view, sound comes straight from its source', () => {
  expect(findRoute(graph(), [1, 1, 5.5], [7, 1, 5.5], 20)).toEqual({
    length: 6,
    doors: 0,
    from: [7, 1, 5.5],
    points: [
      [1, 1, 5.5],
      [4, 1, 5.5],
      [7, 1, 5.5],
    ],
  });
});

test('from behind a wall it comes from the doorway, by the longer way', () => {
  expect(findRoute(graph(), [1, 1, 1], [7, 1, 1], 20)).toEqual({
    length: 10,
    doors: 0,
    from: [4, 1, 5],
    points: [
      [1, 1, 1],
      [4, 1, 5],
      [7, 1, 1],
    ],
  });
  expect(findRoute(graph(), [1, 1, 1], [7, 1, 1], 9)).toBeUndefined();
});

test('it goes round a shut door if it can, and else through it', () => {
  const house = graph();
  house.shut[0] = 1;
  expect(findRoute(house, [1, 1, 4], [7, 1, 4], 20)).toMatchObject({ doors: 0, from: [3, 1, 8] });
  house.shut[1] = 1;
  expect(findRoute(house, [1, 1, 4], [7, 1, 4], 20)).toMatchObject({ doors: 1, from: [4, 1, 5] });
});

test('a sealed room is silent', () => {
  expect(findRoute(graph(), [7, 1, 1], [9, 1, 1], 50)).toBeUndefined();
});
