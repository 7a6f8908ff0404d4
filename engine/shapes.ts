/** The models that the engine makes for itself: sprites, the sky's dome, and covers for doorways. */
import { polygonPlane } from '../cull/graph.ts';
import type { RoomGraph, Vec3, VisibleRooms } from '../cull/index.ts';
import { UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from '../formats/pack/layout.ts';
import type { Material, Model } from '../formats/pack/types.ts';
import type { Sky, Sprite } from './api.ts';
import { toRgb } from './options.ts';

/** A position in metres, a UV, and a colour from 0 to 255. Its normal is +Z. */
type Corner = [position: Vec3, u: number, v: number, colour: number[]];

function toModel(corners: Corner[], indices: number[], material: Material): Model {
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

/** A square one metre across, facing +Z. */
export function spriteModel({ texture, frame = [0, 0, 1, 1], upright = true, blend, unlit }: Sprite): Model {
  const corners = [0, 1, 2, 3].map((i): Corner => {
    const [across, down] = [i & 1, i >> 1];
    const position: Vec3 = [across - 0.5, (upright ? 1 : 0.5) - down, 0];
    // Just inside the frame, so that the pixels on its edge do not show the next one.
    const [u, v] = [across * 0.998 + 0.001, down * 0.998 + 0.001];
    return [position, frame[0] + u * frame[2], frame[1] + v * frame[3], [128, 128, 128]];
  });
  return toModel(corners, [0, 2, 1, 1, 2, 3], {
    name: 'sprite',
    texture,
    masked: true,
    doubleSided: true,
    blend,
    unlit,
  });
}

const SKY_SLICES = 24;
const SKY_RINGS = 12;
/** Inside the reach of the console's view space, so that it snaps like the rest. Metres. */
const SKY_RADIUS = 50;

export function skyModel({ top = [1, 1, 1], horizon = top, texture, repeat = 1, scroll = 0 }: Sky): Model {
  const [high, low] = [toRgb(top, 'sky.top'), toRgb(horizon, 'sky.horizon')];
  const corners: Corner[] = [];
  const indices: number[] = [];
  for (let ring = 0; ring <= SKY_RINGS; ring++) {
    const rise = Math.cos((ring / SKY_RINGS) * Math.PI);
    const reach = Math.sqrt(1 - rise * rise) * SKY_RADIUS;
    const share = Math.sqrt(Math.max(0, rise));
    const colour = low.map((value, c) =>
      Math.round((value + (high[c] - value) * share) * (texture ? 128 : 255)),
    );
    for (let slice = 0; slice <= SKY_SLICES; slice++) {
      const angle = (slice / SKY_SLICES) * 2 * Math.PI;
      const position: Vec3 = [Math.sin(angle) * reach, rise * SKY_RADIUS, -Math.cos(angle) * reach];
      const here = corners.push([position, (slice / SKY_SLICES) * repeat, ring / SKY_RINGS, colour]) - 1;
      const above = here - SKY_SLICES - 1;
      if (ring && slice) indices.push(above - 1, here - 1, above, above, here - 1, here);
    }
  }
  return toModel(corners, indices, { name: 'sky', texture, unlit: true, scroll: [scroll, 0] });
}

/** White polygons over the open portals that lead from a visible room to a hidden one, facing the first. */
export function doorwayModel(graph: RoomGraph, { rooms, count, shown }: VisibleRooms): Model | undefined {
  const { exits, exitRooms, portals, portalPlanes, twoWay, shut } = graph;
  const corners: Corner[] = [];
  const indices: number[] = [];
  for (const room of rooms.subarray(0, count)) {
    for (const exit of exits.items.subarray(exits.offsets[room], exits.offsets[room + 1])) {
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
