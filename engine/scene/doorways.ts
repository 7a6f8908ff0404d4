/** At a fixed adjacency depth, the doorways to hidden rooms are covered, so that they do not show the void. */
import { polygonPlane } from '../../cull/graph.ts';
import type { RoomGraph, VisibleRooms } from '../../cull/index.ts';
import { listAt } from '../../cull/lists.ts';
import type { Model } from '../../formats/pack/types.ts';
import { grayModel } from './gray-model.ts';

/** White polygons over the open portals that lead from a visible room to a hidden one, facing the first. */
export function doorwayModel(graph: RoomGraph, { rooms, count, shown }: VisibleRooms): Model | undefined {
  const { exits, exitRooms, portals, portalPlanes, twoWay, shut } = graph;
  const positions: number[] = [];
  const indices: number[] = [];
  for (const room of rooms.subarray(0, count)) {
    for (const exit of listAt(exits, room)) {
      const portal = exit >> 1;
      if (shown[exitRooms[exit ^ 1]] || shut[portal]) continue;
      const polygon = portals[portal].corners;
      const { normal } = polygonPlane(polygon);
      const facesFirstRoom = normal.reduce((sum, n, a) => sum + n * portalPlanes[portal * 4 + a], 0) > 0;
      const facesUs = facesFirstRoom === !(exit & 1);
      const first = positions.length / 3;
      positions.push(...polygon.flat());
      for (let i = first + 2; i < first + polygon.length; i++) {
        if (facesUs || twoWay[portal]) indices.push(first, i - 1, i);
        if (!facesUs || twoWay[portal]) indices.push(first, i, i - 1);
      }
    }
  }
  return indices.length ? grayModel(positions, indices, {}) : undefined;
}
