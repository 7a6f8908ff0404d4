/**
 * Sorts triangles by the set of rooms that list them and the pass that draws them. Doorways leave many
 * groups of a few triangles; those are folded into a neighbour where that lists little more in each room.
 */
import { triangleAt } from '../geometry/vector.ts';
import { passOf, UNITS_PER_METRE } from '../pack/layout.ts';
import type { ShadedMesh } from './light/vertices.ts';
import type { BakeMaterial } from './materials.ts';
import { CORNER } from './mesh/faces.ts';
import type { Lister } from './rooms/listing.ts';

export interface Group {
  /** Ascending. None means the catch-all. */
  rooms: number[];
  pass: number;
  /** Set on a socket's wall, which must stay apart so that a join can take it away. */
  socket?: number;
  triangles: number;
}

export interface Grouping {
  groups: Group[];
  /** For each triangle. */
  groupOf: Uint32Array;
}

/** A cluster's test and its draw range cost about as much as drawing this many triangles. */
const CLUSTER_COST = 8;

const without = (rooms: number[], others: number[]) => rooms.filter((room) => !others.includes(room));

function foldSmallGroups({ groups, groupOf }: Grouping): Grouping {
  const byRoom = new Map<number, number[]>();
  const foldable = groups.flatMap(({ socket }, index) => (socket === undefined ? index : []));
  for (const index of foldable) {
    for (const room of groups[index].rooms) {
      if (!byRoom.has(room)) byRoom.set(room, []);
      byRoom.get(room)?.push(index);
    }
  }

  const hosts = groups.map((_, index) => index);
  for (const index of foldable.sort((a, b) => groups[a].triangles - groups[b].triangles)) {
    const guest = groups[index];
    if (guest.triangles > 2 * CLUSTER_COST) continue;
    let least = CLUSTER_COST + 1;
    for (const other of guest.rooms.slice(0, 2).flatMap((room) => byRoom.get(room) ?? [])) {
      const host = groups[other];
      if (other === index || hosts[other] !== other || host.pass !== guest.pass) continue;
      const listings =
        guest.triangles * without(host.rooms, guest.rooms).length +
        host.triangles * without(guest.rooms, host.rooms).length;
      if (listings >= least) continue;
      least = listings;
      hosts[index] = other;
    }
    if (hosts[index] === index) continue;
    const host = groups[hosts[index]];
    host.rooms = [...host.rooms, ...without(guest.rooms, host.rooms)].sort((a, b) => a - b);
    host.triangles += guest.triangles;
    guest.triangles = 0;
  }
  const finalHost = (index: number): number => (hosts[index] === index ? index : finalHost(hosts[index]));
  return { groups, groupOf: groupOf.map(finalHost) };
}

/** `socketOf` gives, for each of the mesh's surfaces, the socket that it walls up. */
export function groupTriangles(
  mesh: ShadedMesh,
  bakeMaterials: BakeMaterial[],
  lister: Lister,
  socketOf: (number | undefined)[],
): Grouping {
  const { values } = mesh.vertices;
  const groups: Group[] = [];
  const known = new Map<string, number>();
  const positions = new Float64Array(9);
  const groupOf = mesh.surfaces.map((surface, triangle) => {
    const startOf = (corner: number) => mesh.rows[mesh.indices[triangle * 3 + corner]] * CORNER.width;
    for (let i = 0; i < 9; i++) positions[i] = values[startOf(Math.floor(i / 3)) + (i % 3)] / UNITS_PER_METRE;
    const { material } = bakeMaterials[values[startOf(0) + CORNER.material]];
    const rooms = lister.roomsOf(triangleAt(positions, 0), material.doubleSided ?? false);
    const [pass, socket] = [passOf(material), socketOf[surface]];
    const key = `${pass} ${socket} ${rooms}`;
    const index = known.get(key) ?? groups.push({ rooms, pass, socket, triangles: 0 }) - 1;
    known.set(key, index);
    groups[index].triangles++;
    return index;
  });
  return foldSmallGroups({ groups, groupOf });
}
