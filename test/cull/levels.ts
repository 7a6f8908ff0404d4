import { Euler, Matrix4, PerspectiveCamera } from 'three';
import { seeded } from '../support/random.ts';

/** A rectangle across `axis` at `place`, spanning `low` to `high` on the other two axes. */
export function doorway(axis, place, low, high) {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  return [
    [low, low],
    [high, low],
    [high, high],
    [low, high],
  ].map(([forU, forV]) => Object.assign([0, 0, 0], { [axis]: place, [u]: forU[u], [v]: forV[v] }));
}

/** Box rooms of uneven sizes on a grid, joined as a maze with loops: doors, windows, pairs and hatches. */
export function generateLevel(seed, counts, { loops = 0.25, uneven = 1 } = {}) {
  const random = seeded(seed);
  const cuts = counts.map((count, axis) => {
    const places = [0];
    for (let i = 0; i < count; i++)
      places.push(places[i] + (axis === 1 ? 3 : 5 + uneven * (random() * 5 - 2)));
    return places;
  });
  const steps = [1, counts[0], counts[0] * counts[1]];
  const cellOf = (room) => steps.map((step, axis) => Math.floor(room / step) % counts[axis]);
  const rooms = Array.from({ length: steps[2] * counts[2] }, (_, room) => ({
    min: cellOf(room).map((i, axis) => cuts[axis][i]),
    max: cellOf(room).map((i, axis) => cuts[axis][i + 1]),
  }));
  const walls = rooms
    .flatMap((_, room) => [0, 1, 2].map((axis) => ({ room, axis, order: random() + (axis === 1 ? 0.5 : 0) })))
    .filter(({ room, axis }) => cellOf(room)[axis] < counts[axis] - 1)
    .sort((a, b) => a.order - b.order);

  const groups = rooms.map((_, room) => room);
  const groupOf = (room) => {
    let group = room;
    while (groups[group] !== group) group = groups[group] = groups[groups[group]];
    return group;
  };
  const portals = [];
  for (const { room, axis } of walls) {
    const other = room + steps[axis];
    if (groupOf(room) === groupOf(other) && random() > loops) continue;
    groups[groupOf(room)] = groupOf(other);
    const { min, max } = rooms[room];
    const shares = random() < 0.1 ? [0, 0.5, 1] : [0, 1];
    for (let i = 1; i < shares.length; i++) {
      const size = [1.2, random() < 0.2 ? 1 : 2.1, 1.2];
      const low = min.map((start, a) => {
        if (a === 1) return start + (size[1] < 2 ? 1 : 0);
        const span = max[a] - start;
        return start + span * shares[i - 1] + random() * (span * (shares[i] - shares[i - 1]) - size[a]);
      });
      const high = low.map((value, a) => value + size[a]);
      const corners = doorway(axis, max[axis], low, high);
      portals.push({ rooms: random() < 0.5 ? [room, other] : [other, room], corners });
    }
  }
  return { rooms, portals };
}

/** A view with the margins that the engine uses for snapping. */
export function viewFrom(
  [x, y, z, yaw, pitch],
  projection = new PerspectiveCamera(60, 4 / 3, 0.02).projectionMatrix,
) {
  const radians = Math.PI / 180;
  const world = new Matrix4().makeRotationFromEuler(new Euler(pitch * radians, yaw * radians, 0, 'YXZ'));
  const matrix = projection.clone().multiply(world.setPosition(x, y, z).invert()).elements;
  return { eye: [x, y, z], matrix, width: 320, height: 240, margin: 1, slack: 2 / 512 };
}

/** A pose anywhere in a room, or within 0.3 m of a portal and often far nearer. */
export function randomPose({ rooms, portals }, random, nearPortal) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const { corners } = pick(portals);
  const { min, max } = nearPortal ? { min: corners[0], max: corners[2] } : pick(rooms);
  const eye = min.map((low, a) =>
    low === max[a]
      ? low + pick([0.3, 0.3, 0.3, 0.001]) * (random() * 2 - 1)
      : low + (max[a] - low) * (0.02 + 0.96 * random()),
  );
  return [...eye, random() * 360, (random() * 2 - 1) * pick([20, 20, 90])];
}

export const shownRooms = (visible) => [...visible.rooms.subarray(0, visible.count)].sort((a, b) => a - b);
