/** Packs written out by hand, with no baker, so that a test knows every vertex. It runs in a page too. */
import { createRoomGraph, findSightlines } from '../../cull/index.ts';
import { packLists } from '../../cull/lists.ts';
import { emptyPack } from '../../formats/pack/empty.ts';
import { encodeNormal, passOf, UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../../formats/pack/layout.ts';

const QUAD_UV = [
  [0, 1],
  [1, 1],
  [1, 0],
  [0, 0],
];

/**
 * A face is `{corners, color | colors, back, uv, material, rooms}`: a convex polygon, anticlockwise from the
 * front, in metres. `material` is the material itself. With no `rooms` it is in the catch-all.
 */
export function handGeometry(faces) {
  const materials = [];
  const indices = [];
  const vertices = new Uint8Array(faces.reduce((sum, face) => sum + face.corners.length, 0) * VERTEX_BYTES);
  const data = new DataView(vertices.buffer);
  const numbers = new Map();
  let first = 0;
  for (const { corners, color, colors, back, uv = QUAD_UV, material = {} } of faces) {
    const key = JSON.stringify(material);
    if (!numbers.has(key))
      numbers.set(key, materials.push({ name: `m${materials.length}`, ...material }) - 1);
    const [u, v] = [1, 2].map((i) => corners[i].map((value, a) => value - corners[0][a]));
    const normal = encodeNormal(
      u[1] * v[2] - u[2] * v[1],
      u[2] * v[0] - u[0] * v[2],
      u[0] * v[1] - u[1] * v[0],
    );
    corners.forEach((corner, i) => {
      const at = (first + i) * VERTEX_BYTES;
      const front = colors?.[i] ?? color ?? [128, 128, 128];
      for (let a = 0; a < 3; a++) data.setInt32(at + a * 4, Math.round(corner[a] * UNITS_PER_METRE), true);
      for (let a = 0; a < 2; a++) data.setFloat32(at + VERTEX.uv + a * 4, uv[i % uv.length][a], true);
      vertices.set(front, at + VERTEX.front);
      vertices.set(back ?? front, at + VERTEX.back);
      vertices.set(normal, at + VERTEX.normal);
      data.setUint16(at + VERTEX.material, numbers.get(key), true);
      if (i > 1) indices.push(first, first + i - 1, first + i);
    });
    first += corners.length;
  }
  return { vertices, indices: Uint32Array.from(indices), materials };
}

/** Each face is a cluster of its own, unless `oneCluster` keeps them, and so their order, together. */
export function handPack({ faces = [], rooms = [], portals = [], textures = {}, models = {}, ...rest }) {
  const { entities = [], spawn = [0, 0, 0, 0, 0], probes = [], oneCluster = false } = rest;
  const clusters = [];
  const buckets = [...rooms, null].map(() => []);
  let firstIndex = 0;
  for (const group of oneCluster ? Object.values(groupByPass(faces)) : faces.map((face) => [face])) {
    const corners = group.flatMap((face) => face.corners);
    const side = (pick) =>
      [0, 1, 2].map((a) => Math.round(pick(...corners.map((c) => c[a])) * UNITS_PER_METRE));
    const count = (corners.length - 2 * group.length) * 3;
    for (const room of group[0].rooms ?? [rooms.length]) buckets[room].push(clusters.length);
    clusters.push([...side(Math.min), ...side(Math.max), firstIndex, count, passOf(group[0].material ?? {})]);
    firstIndex += count;
  }
  const byRoom = rooms.map((_, room) => probes.filter((probe) => probe.room === room));
  const level = {
    ...handGeometry(oneCluster ? Object.values(groupByPass(faces)).flat() : faces),
    rooms,
    portals,
    sockets: [],
    spawn,
    clusters: Int32Array.from(clusters.flat()),
    buckets: packLists(buckets),
    sightlines: findSightlines(createRoomGraph(rooms, portals)),
    collision: new Int32Array(),
    probes: Int32Array.from(
      byRoom
        .flat()
        .flatMap(({ at, light: [r, g, b] }) => [
          ...at.map((m) => m * UNITS_PER_METRE),
          r | (g << 8) | (b << 16),
        ]),
    ),
    probeOffsets: packLists(byRoom.map((list) => list.map(() => 0))).offsets,
    props: [],
  };
  const named = (things) => new Map(Object.entries(things));
  return { ...emptyPack('hand'), level, entities, textures: named(textures), models: named(models) };
}

function groupByPass(faces) {
  const groups = {};
  for (const face of faces) {
    const pass = passOf(face.material ?? {});
    groups[pass] ??= [];
    groups[pass].push(face);
  }
  return groups;
}

/** A console colour from five-bit channels. */
export const rgb15 = (red, green, blue, stp = 0) => red | (green << 5) | (blue << 10) | (stp << 15);

/** A texture from a function of x and y that gives console colours. */
export function handTexture(width, height, bits, colourAt) {
  const colours = Array.from({ length: width * height }, (_, i) =>
    colourAt(i % width, Math.floor(i / width)),
  );
  if (bits === 16)
    return { width, height, bits, palette: new Uint16Array(), texels: Uint16Array.from(colours) };
  const used = [...new Set(colours)];
  const palette = new Uint16Array(1 << bits);
  palette.set(used);
  return { width, height, bits, palette, texels: Uint8Array.from(colours, (colour) => used.indexOf(colour)) };
}

/** An upright rectangle at depth `z` that faces +Z. */
export const wall = (left, bottom, right, top, z) => [
  [left, bottom, z],
  [right, bottom, z],
  [right, top, z],
  [left, top, z],
];

/** The six faces of a box, facing out. */
export function boxFaces(min, max, face = {}) {
  return [0, 1, 2].flatMap((a) =>
    [min, max].map((side) => {
      const corners = [0, 1, 3, 2].map((bits) => {
        const corner = [...side];
        corner[(a + 1) % 3] = (bits & 1 ? max : min)[(a + 1) % 3];
        corner[(a + 2) % 3] = (bits & 2 ? max : min)[(a + 2) % 3];
        return corner;
      });
      return { ...face, corners: side === max ? corners : corners.reverse() };
    }),
  );
}

/**
 * A row of rooms along −Z, 4 m square and 3 m high, named r0, r1 … Room `i` runs from z = −4i to −4i − 4, and
 * portal `i` is a 1 m by 2 m doorway in the middle of its far wall. `doors` lists the portals that get one.
 */
export function corridor(count, { doors = [], ...rest } = {}) {
  const faces = [];
  const rooms = [];
  const portals = [];
  for (let i = 0; i < count; i++) {
    const [near, far] = [-4 * i, -4 * i - 4];
    const add = (corners) => {
      const color = [60 + ((i * 70) % 190), 60 + ((faces.length * 37) % 190), 200 - ((i * 45) % 140)];
      faces.push({ corners, color, rooms: [i] });
    };
    rooms.push({ name: `r${i}`, min: [-2, 0, far], max: [2, 3, near] });
    for (const { corners } of boxFaces([-2, 0, far], [2, 3, near]).slice(0, 4)) add(corners.reverse());
    for (const z of [far, near]) {
      const open = z === far ? i < count - 1 : i > 0;
      // The pieces overlap, since a T-junction would crack.
      const pieces = open
        ? [
            [-2, 0, -0.5, 3],
            [0.5, 0, 2, 3],
            [-2, 2, 2, 3],
          ]
        : [[-2, 0, 2, 3]];
      for (const piece of pieces) add(z === far ? wall(...piece, z) : wall(...piece, z).reverse());
    }
    if (i < count - 1)
      portals.push({ name: `p${i}`, rooms: [i, i + 1], corners: wall(-0.5, 0, 0.5, 2, far) });
  }
  const leaf = {
    ...handGeometry(boxFaces([-0.6, 0, -0.02], [0.6, 2.1, 0.02], { color: [255, 255, 0] })),
    lit: true,
  };
  const entities = doors.map((portal) => ({
    name: `door${portal}`,
    class: 'door',
    // Wholly on the near side of its portal.
    position: [0, 0, -4 * portal - 3.9],
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
    properties: {},
    model: 'leaf',
    portals: [portal],
  }));
  return handPack({
    rooms,
    portals,
    entities,
    spawn: [0, 1.5, -1, 0, 0],
    ...rest,
    faces: [...faces, ...(rest.faces ?? [])],
    models: { leaf, ...rest.models },
  });
}
