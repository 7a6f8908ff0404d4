/** Models made from a list of corners, and the one that the engine always needs: covers for doorways. */
import { polygonPlane } from '../../cull/graph.ts';
import type { RoomGraph, Vec3, VisibleRooms } from '../../cull/index.ts';
import { listAt } from '../../cull/lists.ts';
import { UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import type { Material, Model } from '../../formats/pack/types.ts';

/** A position in metres, a UV, and a colour from 0 to 255. Its normal is +Z. */
export type Corner = [position: Vec3, u: number, v: number, colour: number[]];

export function toModel(corners: Corner[], indices: number[], material: Material): Model {
  const vertices = new Uint8Array(corners.length * VERTEX_BYTES);
  const words = new Int32Array(vertices.buffer);
  const floats = new Float32Array(vertices.buffer);
  corners.forEach(([position, u, v, colour], i) => {
    const at = i * VERTEX_BYTES;
    words.set(
      position.map((metres) => Math.round(metres * UNITS_PER_METRE)),
      (at + VERTEX.position) / 4,
    );
    floats.set([u, v], (at + VERTEX.uv) / 4);
    vertices.set(colour, at + VERTEX.front);
    vertices.set(colour, at + VERTEX.back);
  });
  return { vertices, indices: Uint32Array.from(indices), materials: [material], lit: true };
}

/** White polygons over the open portals that lead from a visible room to a hidden one, facing the first. */
export function doorwayModel(graph: RoomGraph, { rooms, count, shown }: VisibleRooms): Model | undefined {
  const { exits, exitRooms, portals, portalPlanes, twoWay, shut } = graph;
  const corners: Corner[] = [];
  const indices: number[] = [];
  for (const room of rooms.subarray(0, count)) {
    for (const exit of listAt(exits, room)) {
      const portal = exit >> 1;
      if (shown[exitRooms[exit ^ 1]] || shut[portal]) continue;
      const polygon = portals[portal].corners;
      const { normal } = polygonPlane(polygon);
      const facesFirstRoom = normal.reduce((sum, n, a) => sum + n * portalPlanes[portal * 4 + a], 0) > 0;
      const facesUs = facesFirstRoom === !(exit & 1);
      const first = corners.length;
      for (const corner of polygon) corners.push([corner, 0, 0, [255, 255, 255]]);
      for (let i = first + 2; i < corners.length; i++) {
        if (facesUs || twoWay[portal]) indices.push(first, i - 1, i);
        if (!facesUs || twoWay[portal]) indices.push(first, i, i - 1);
      }
    }
  }
  return indices.length ? toModel(corners, indices, { name: 'doorway', unlit: true }) : undefined;
}
