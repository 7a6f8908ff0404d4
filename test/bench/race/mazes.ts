/**
 * The benchmark's mazes as packs. They get the baker's clusters and sightlines, but skip its cutting and
 * lighting, which would take minutes: a page can then make one in seconds.
 */
import { createRoomGraph, findSightlines } from '../../../cull/index.ts';
import { buildClusters } from '../../../formats/bake/clusters.ts';
import { CORNER } from '../../../formats/bake/mesh/faces.ts';
import { emptyPack } from '../../../formats/pack/empty.ts';
import type { Pack } from '../../../formats/pack/index.ts';
import { EYE_HEIGHT, PASS, UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../../../formats/pack/layout.ts';
import { handTexture, rgb15 } from '../../support/hand-pack.ts';
import { MAZE, maze, mazeCentre, mazeColumns } from '../../support/maze.ts';

/** A pack holds 8 million triangles at most, so the largest has fewer to a room, and a small twin to compare with. */
export const MAZES = {
  'maze-100': { rooms: 100, triangles: 1000 },
  'maze-1024': { rooms: 1024, triangles: 1000 },
  'light-100': { rooms: 100, triangles: 200 },
  'light-10000': { rooms: 10_000, triangles: 200 },
};

/** Brightest under the middle of the ceiling. */
const lampLight = (x, y, z) => 170 - 24 * Math.hypot(x, y - 2.4, z);

/** Shares the corners of each room's triangles. Each vertex is x, y, z, u, v, its light and its material. */
function weld(surfaces, rooms: number) {
  const rows = [];
  const indices = [];
  surfaces.forEach(({ positions, uvs, material }, room) => {
    const [centreX, , centreZ] = mazeCentre(rooms, room);
    const known = new Map();
    for (let corner = 0; corner < uvs.length / 2; corner++) {
      const [x, y, z, u, v] = [
        ...positions.subarray(corner * 3, corner * 3 + 3),
        uvs[corner * 2],
        uvs[corner * 2 + 1],
      ];
      const point = [x, y, z].map((metres) => Math.round(metres * UNITS_PER_METRE));
      const key = `${point} ${Math.round(u * 1024)} ${Math.round(v * 1024)}`;
      if (!known.has(key))
        known.set(key, rows.push([...point, u, v, lampLight(x - centreX, y, z - centreZ), material]) - 1);
      indices.push(known.get(key));
    }
  });
  return { rows, indices: Uint32Array.from(indices) };
}

/** A triangle is listed in its own room, and the lining of a doorway in the next room too. */
function listTriangles(surfaces, rooms: number) {
  const groups = surfaces.flatMap((_, room) =>
    [[room], [room, room + 1], [room, room + mazeColumns(rooms)]].map((listed) => ({
      rooms: listed,
      pass: PASS.opaque,
    })),
  );
  const groupOf = surfaces.flatMap(({ positions }, room) => {
    const wall = mazeCentre(rooms, room).map((middle) => middle + MAZE.pitch / 2);
    const crosses = (at, axis) => [0, 3, 6].some((corner) => positions[at + corner + axis] > wall[axis]);
    return Array.from(
      { length: positions.length / 9 },
      (_, triangle) => room * 3 + (crosses(triangle * 9, 0) ? 1 : crosses(triangle * 9, 2) ? 2 : 0),
    );
  });
  return { groups, groupOf: Uint32Array.from(groupOf) };
}

export function mazePack(size: { rooms: number; triangles: number }): Pack {
  const scene = maze(size);
  const { rows, indices } = weld(scene.surfaces, size.rooms);
  const values = new Float32Array(rows.length * CORNER.width);
  const vertices = new Uint8Array(rows.length * VERTEX_BYTES);
  const [words, floats] = [Int32Array, Float32Array].map((Kind) => new Kind(vertices.buffer));
  rows.forEach(([x, y, z, u, v, light, material], vertex) => {
    const at = vertex * VERTEX_BYTES;
    values.set([x, y, z], vertex * CORNER.width);
    words.set([x, y, z], (at + VERTEX.position) / 4);
    floats.set([u, v], (at + VERTEX.uv) / 4);
    vertices.fill(light, at + VERTEX.front, at + VERTEX.front + 3);
    vertices[at + VERTEX.material] = material;
  });
  const mesh = { vertices: { values }, rows: rows.map((_, row) => row), indices };
  const { groups: _, ...clustered } = buildClusters(
    mesh,
    listTriangles(scene.surfaces, size.rooms),
    scene.rooms,
  );
  const portals = scene.portals.map((portal) => ({ ...portal, rooms: portal.name.split('to').map(Number) }));
  const textures = scene.images.map(({ name, width, height, rgba }) => {
    const colourAt = (x, y) => rgb15(...[0, 1, 2].map((channel) => rgba[(y * width + x) * 4 + channel] >> 3));
    return [name, handTexture(width, height, 4, colourAt)];
  });
  return {
    ...emptyPack('maze'),
    textures: new Map(textures),
    level: {
      ...clustered,
      vertices,
      materials: scene.images.map(({ name }) => ({ name, texture: name })),
      portals,
      sockets: [],
      spawn: [...mazeCentre(size.rooms, 0).with(1, EYE_HEIGHT), -135, 0],
      sightlines: findSightlines(createRoomGraph(clustered.rooms, portals)),
      collision: new Int32Array(),
      probes: new Int32Array(),
      probeOffsets: new Uint32Array(size.rooms + 1),
      props: [],
    },
  };
}
