/**
 * Seeded mazes: a grid of square rooms with thick walls, joined by doorways along a random spanning tree
 * and a few loops. Doorways sit at random places along their walls. The first room's corner is the origin.
 */
import { emptyScene, type Scene } from '../../formats/import/scene.ts';
import { seeded } from './random.ts';

export interface MazeOptions {
  rooms: number;
  /** About how many each room has; never fewer than about 40. */
  triangles?: number;
  seed?: number;
  /** Whether rooms and portals are marked. */
  markers?: boolean;
  /** Degrees about +Y. */
  turn?: number;
  /** The share of the remaining walls that get a doorway too. */
  loops?: number;
  roof?: boolean;
  doubleSided?: boolean;
  /** Puts a shut door in each doorway. */
  doors?: boolean;
  /** How far marked boxes stop short of the walls' centre lines, in metres. */
  inset?: number;
}

/** Metres. `pitch` runs from one wall's centre line to the next. */
export const MAZE = { pitch: 6, wall: 0.3, height: 3, doorWidth: 1.2, doorHeight: 2.2 };

export const mazeColumns = (rooms: number) => Math.ceil(Math.sqrt(rooms));

/** The middle of a room's floor, before the maze is turned. */
export function mazeCentre(rooms: number, room: number) {
  const columns = mazeColumns(rooms);
  return [((room % columns) + 0.5) * MAZE.pitch, 0, (Math.floor(room / columns) + 0.5) * MAZE.pitch];
}

export function turned([x, y, z], degrees = 0) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos + z * sin, y, z * cos - x * sin];
}

/** Each joins room `a` to the next room `b` along `axis` (0 or 2), `shift` metres from the wall's middle. */
export function mazeDoorways({ rooms, seed = 1, loops = 0.1 }: MazeOptions) {
  const random = seeded(seed);
  const columns = mazeColumns(rooms);
  const walls = [];
  for (let a = 0; a < rooms; a++) {
    if ((a + 1) % columns && a + 1 < rooms) walls.push({ a, b: a + 1, axis: 0, rank: random() });
    if (a + columns < rooms) walls.push({ a, b: a + columns, axis: 2, rank: random() });
  }
  const parent = Array.from({ length: rooms }, (_, room) => room);
  const root = (room) => {
    while (parent[room] !== room) room = parent[room] = parent[parent[room]];
    return room;
  };
  return walls
    .sort((p, q) => p.rank - q.rank)
    .flatMap(({ a, b, axis }) => {
      if (root(a) === root(b) && random() >= loops) return [];
      parent[root(a)] = root(b);
      return [{ a, b, axis, shift: (random() - 0.5) * 3.6 }];
    });
}

/** Collects rectangles that face along an axis, as grids of triangles with edges of about `step`. */
export function rectangles(step = Infinity, turn = 0) {
  const positions = [];
  const uvs = [];
  /** `min` and `max` agree on `axis`; it faces `sign` along it. */
  const add = (min, max, axis, sign) => {
    const [u, v] = sign > 0 ? [(axis + 1) % 3, (axis + 2) % 3] : [(axis + 2) % 3, (axis + 1) % 3];
    const [across, up] = [u, v].map((a) => Math.max(1, Math.round((max[a] - min[a]) / step)));
    const corner = (i, j) => {
      const point = [...min];
      point[u] += ((max[u] - min[u]) * i) / across;
      point[v] += ((max[v] - min[v]) * j) / up;
      positions.push(...turned(point, turn));
      uvs.push(point[axis === 0 ? 2 : 0] / 2, -point[axis === 1 ? 2 : 1] / 2);
    };
    for (let i = 0; i < across; i++) {
      for (let j = 0; j < up; j++) {
        for (const step of [0, 1, 3, 0, 3, 2]) corner(i + (step & 1), j + (step >> 1));
      }
    }
  };
  /** A box's faces, looking out (`sign` 1) or in (−1), less those named like `'+y'`. */
  const box = (min, max, sign = 1, skip = []) => {
    for (let axis = 0; axis < 3; axis++) {
      if (!skip.includes(`-${'xyz'[axis]}`)) add(min, max.with(axis, min[axis]), axis, -sign);
      if (!skip.includes(`+${'xyz'[axis]}`)) add(min.with(axis, max[axis]), max, axis, sign);
    }
  };
  const surface = (object, material = 0) => ({
    object,
    material,
    positions: Float32Array.from(positions),
    uvs: Float32Array.from(uvs),
    drawn: true,
    solid: true,
  });
  return { add, box, surface };
}

function checker(name, [red, green, blue]) {
  const rgba = new Uint8Array(16 * 16 * 4);
  for (let texel = 0; texel < 256; texel++) {
    const shade = ((texel >> 3) ^ (texel >> 7)) & 1 ? 1 : 0.7;
    rgba.set([red * shade, green * shade, blue * shade, 255], texel * 4);
  }
  return { name, width: 16, height: 16, rgba };
}

const COLOURS = [
  [220, 190, 150],
  [150, 200, 220],
  [170, 220, 150],
  [230, 150, 150],
  [200, 170, 230],
];

/** The space that a doorway takes out of its wall. */
function doorwayBox(rooms, { a, axis, shift }) {
  const centre = mazeCentre(rooms, a);
  centre[axis] += MAZE.pitch / 2;
  centre[2 - axis] += shift;
  const half = [0, 0, 0].with(axis, MAZE.wall / 2).with(2 - axis, MAZE.doorWidth / 2);
  const max = centre.map((value, k) => value + half[k]).with(1, MAZE.doorHeight);
  return { centre, min: centre.map((value, k) => value - half[k]), max };
}

function markRoom(name, centre, turn, inset) {
  const half = MAZE.pitch / 2 - inset;
  const corners = [-half, half].flatMap((x) =>
    [-half, half].map((z) => turned([centre[0] + x, 0, centre[2] + z], turn)),
  );
  const bound = (pick, y) => [pick(...corners.map((c) => c[0])), y, pick(...corners.map((c) => c[2]))];
  const room = { name, min: bound(Math.min, 0), max: bound(Math.max, MAZE.height) };
  if (turn % 90 === 0) return room;
  const planes = [0, 2].flatMap((axis) =>
    [1, -1].map((sign) => [...turned([0, 0, 0].with(axis, sign), turn), sign * centre[axis] + half]),
  );
  return { ...room, planes };
}

export function maze(options: MazeOptions): Scene {
  const {
    rooms,
    triangles = 100,
    markers = true,
    turn = 0,
    roof = true,
    doubleSided = false,
    inset = 0,
  } = options;
  const scene = emptyScene('maze.glb');
  scene.images = COLOURS.map((colour, index) => checker(`check${index}`, colour));
  scene.materials = scene.images.map(({ name }, image) => ({
    name,
    image,
    color: [1, 1, 1, 1],
    alpha: 'opaque',
    doubleSided,
  }));
  const half = (MAZE.pitch - MAZE.wall) / 2;
  const step = Math.sqrt((2 * (8 * half * half + 8 * half * MAZE.height)) / triangles);
  const doorways = mazeDoorways(options).map((doorway) => ({ ...doorway, ...doorwayBox(rooms, doorway) }));
  const doorwayIn = new Map();
  for (const doorway of doorways) {
    doorwayIn.set(`${doorway.a} ${doorway.axis} 1`, doorway).set(`${doorway.b} ${doorway.axis} -1`, doorway);
  }

  for (let room = 0; room < rooms; room++) {
    const centre = mazeCentre(rooms, room);
    const min = [centre[0] - half, 0, centre[2] - half];
    const max = [centre[0] + half, MAZE.height, centre[2] + half];
    const mesh = rectangles(step, turn);
    mesh.box(min, max, -1, ['-x', '+x', '-z', '+z', roof ? '' : '+y']);
    for (const axis of [0, 2]) {
      for (const sign of [-1, 1]) {
        const side = 2 - axis;
        const [low, high] = [min, max].map((corner) => corner.with(axis, centre[axis] + sign * half));
        const gap = doorwayIn.get(`${room} ${axis} ${sign}`);
        mesh.add(low, high.with(side, (gap?.min ?? high)[side]), axis, -sign);
        if (!gap) continue;
        mesh.add(low.with(side, gap.max[side]), high, axis, -sign);
        mesh.add(
          low.with(side, gap.min[side]).with(1, MAZE.doorHeight),
          high.with(side, gap.max[side]),
          axis,
          -sign,
        );
        if (sign > 0) mesh.box(gap.min, gap.max, -1, axis ? ['-z', '+z'] : ['-x', '+x']);
      }
    }
    scene.surfaces.push(mesh.surface(`room${room}`, room % COLOURS.length));
    if (markers) scene.rooms.push(markRoom(`room${room}`, centre, turn, inset));
  }

  for (const { a, b, axis, centre, min, max } of doorways) {
    const [low, high] = [min, max].map((corner) => corner.with(axis, centre[axis]));
    const corners = [low, high.with(1, 0), high, low.with(1, high[1])].map((corner) => turned(corner, turn));
    if (markers) scene.portals.push({ name: `${a}to${b}`, corners });
    if (!options.doors) continue;
    const leaf = rectangles();
    leaf.box(
      ...[low, high].map((corner, end) => corner.map((c, k) => c - centre[k]).with(axis, end * 0.08 - 0.04)),
    );
    const angle = (turn * Math.PI) / 360;
    scene.entities.push({
      name: `door${a}to${b}`,
      class: 'door',
      properties: {},
      position: turned(centre, turn),
      rotation: [0, Math.sin(angle), 0, Math.cos(angle)],
      scale: [1, 1, 1],
      model: scene.models.push({ name: `door${a}to${b}`, surfaces: [leaf.surface('leaf')] }) - 1,
      solid: true,
      door: true,
    });
  }
  scene.spawn = { position: turned(mazeCentre(rooms, 0), turn), yaw: turn - 135 };
  return scene;
}
