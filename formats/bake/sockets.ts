/**
 * Readies each socket: turns it to face out, and walls it up where the maker left it open. A made wall takes
 * the material beside it, and carries on that wall's texture.
 */
import { polygonPlane } from '../../cull/graph.ts';
import { boxOfSurfaces, growBox } from '../geometry/box.ts';
import { fanOf } from '../geometry/polygon.ts';
import {
  along,
  areaNormal,
  cross,
  dot,
  lengthOf,
  meanOf,
  minus,
  scaled,
  triangleAt,
  tripleAt,
  unit,
} from '../geometry/vector.ts';
import type { Scene, SceneSocket, Surface } from '../import/scene.ts';
import { InputError } from '../pack/error.ts';
import type { Vec3 } from '../pack/index.ts';
import { hitUndrawnSide, type Layer, layerOf } from './layer.ts';
import { cosineDirections, turnTo } from './light/directions.ts';
import type { BakeMaterial } from './materials.ts';
import type { Lister } from './rooms/listing.ts';

const VIEW = cosineDirections(48);
/** In metres: how far inside we stand to look for the wall, and how far past the rim we look. */
const STANDOFF = 0.5;
const PAST_RIM = 0.1;
/** A wall this near the plane of its opening, in metres, lies in it. */
const FLUSH = 0.01;
/** How far inside to look for the socket's room, in metres, nearest first. A thick wall hides it a while. */
const ROOM_DEPTHS = [0.1, 0.3, 0.6, 1, 2];

/** The share of the view from one side of an opening that the level fills. */
function filled(fixed: Layer, centre: Vec3, facing: Vec3): number {
  const turn = turnTo(facing);
  const origin = along(centre, facing, 0.01);
  const seen = VIEW.filter((direction) => {
    const triangle = fixed.tracer.nearest(origin, turn(direction), Infinity);
    return triangle >= 0 && !hitUndrawnSide(fixed, triangle);
  });
  return seen.length / VIEW.length;
}

/** The triangle beside the opening that lies most nearly as its wall will, or −1. */
function wallBeside(fixed: Layer, corners: Vec3[]): number {
  const { normal, centre } = polygonPlane(corners);
  const eye = along(centre, normal, -STANDOFF);
  const likeness = (triangle: number) => {
    const own = fixed.normalOf(triangle);
    return Math.abs(dot(own, normal)) - Math.abs(Math.abs(own[1]) - Math.abs(normal[1]));
  };
  const hits = corners.flatMap((corner, i) => {
    const rim = meanOf([corner, corners[(i + 1) % corners.length]]);
    const target = along(rim, unit(minus(rim, centre)), PAST_RIM);
    const triangle = fixed.tracer.nearest(eye, minus(target, eye), Infinity);
    return triangle < 0 ? [] : triangle;
  });
  return hits.sort((a, b) => likeness(b) - likeness(a))[0] ?? -1;
}

/** Gives any point in the opening the UV that it would have if the triangle were swung into that plane. */
function carryTexture(source: Surface, triangle: number, facing: Vec3): (point: Vec3) => number[] {
  const [a, b, c] = triangleAt(source.positions, triangle * 9);
  const across = areaNormal(a, b, c);
  const own = scaled(unit(across), dot(across, facing) < -0.5 * lengthOf(across) ? -1 : 1);
  const hinge = cross(facing, own);
  const uvs = source.uvs?.subarray(triangle * 6, triangle * 6 + 6) ?? new Float32Array(6);
  return (point) => {
    const offset = minus(point, a);
    const turned = cross(hinge, offset);
    const swung = along(along(point, turned, 1), cross(hinge, turned), 1 / (1 + dot(facing, own)));
    const shareB = dot(areaNormal(a, swung, c), across) / dot(across, across);
    const shareC = dot(areaNormal(a, b, swung), across) / dot(across, across);
    return [0, 1].map((i) => uvs[i] + (uvs[2 + i] - uvs[i]) * shareB + (uvs[4 + i] - uvs[i]) * shareC);
  };
}

function makeWall(scene: Scene, { name, corners }: SceneSocket, fixed: Layer): Surface {
  const beside = wallBeside(fixed, corners);
  if (beside < 0) {
    throw new InputError(
      scene.file,
      `socket "${name}" has no wall or floor beside it. Move it into an opening.`,
    );
  }
  const [source, triangle] = fixed.sourceOf(beside);
  const outward = fanOf(corners);
  const points = outward.toReversed();
  if (!scene.materials[source.material].doubleSided) points.push(...outward);
  const paint = source.colors && tripleAt(source.colors, triangle * 9);
  return {
    object: name,
    material: source.material,
    positions: Float32Array.from(points.flat()),
    uvs: Float32Array.from(
      points.flatMap(carryTexture(source, triangle, scaled(polygonPlane(corners).normal, -1))),
    ),
    colors: paint && Float32Array.from(points.flatMap(() => paint)),
    drawn: true,
    solid: true,
  };
}

/** Every socket that comes back faces out and has a wall. */
export function readySockets(scene: Scene, bakeMaterials: BakeMaterial[]): SceneSocket[] {
  if (scene.sockets.length === 0) return [];
  const walls = scene.surfaces.filter(({ drawn, material }) => drawn && !bakeMaterials[material].passes);
  const fixed = layerOf(walls, bakeMaterials);
  return scene.sockets.map((given) => {
    const { normal, centre } = polygonPlane(given.corners);
    const facesIn = filled(fixed, centre, normal) > filled(fixed, centre, scaled(normal, -1)) + 0.1;
    const socket = facesIn ? { ...given, corners: given.corners.toReversed() } : given;
    return socket.surfaces.length > 0 ? socket : { ...socket, surfaces: [makeWall(scene, socket, fixed)] };
  });
}

/**
 * A socket's wall as light meets it. A thick plug would leave the sill and jambs that it covers black, which shows
 * once a join takes it away. So it casts its shadow from the opening itself, at the far end of the doorway.
 */
export function shadowOfSocket({ corners }: SceneSocket, walls: Surface[]): Surface[] {
  const { normal, centre } = polygonPlane(corners);
  const depths = walls.flatMap(({ positions }) =>
    Array.from({ length: positions.length / 3 }, (_, at) =>
      dot(minus(centre, tripleAt(positions, at * 3)), normal),
    ),
  );
  if (depths.some((depth) => depth < -FLUSH) || depths.every((depth) => depth < FLUSH)) return walls;
  const outward = fanOf(corners);
  const { object, material, drawn, solid, castsShadow } = walls[0];
  return [
    {
      object,
      material,
      drawn,
      solid,
      castsShadow,
      positions: Float32Array.from(outward.toReversed().flat()),
    },
  ];
}

export function roomOfSocket(
  scene: Pick<Scene, 'file'>,
  { name, corners }: SceneSocket,
  lister: Lister,
): number {
  const { normal, centre } = polygonPlane(corners);
  const room = ROOM_DEPTHS.map((depth) => lister.roomAt(along(centre, normal, -depth))).find(
    (index) => index >= 0,
  );
  if (room !== undefined) return room;
  throw new InputError(
    scene.file,
    `socket "${name}" has no room behind it. Move it into a room's outer wall.`,
  );
}

/**
 * Lists the sill and jambs that a socket's wall covers in that socket's room. They face into the wall, so by
 * themselves they would count as outside, and be missing once a join takes the wall away.
 */
export function withDoorways(scene: Pick<Scene, 'file' | 'sockets'>, lister: Lister): Lister {
  if (scene.sockets.length === 0) return lister;
  const doorways = scene.sockets.map((socket) => {
    const box = boxOfSurfaces(socket.surfaces);
    for (const corner of socket.corners) growBox(box, corner);
    return { ...box, room: roomOfSocket(scene, socket, lister) };
  });
  const roomsOf: Lister['roomsOf'] = (triangle, doubleSided) => {
    const rooms = lister.roomsOf(triangle, doubleSided);
    const touched = doorways.filter(({ min, max }) =>
      min.every((low, axis) => {
        const places = triangle.map((corner) => corner[axis]);
        return Math.max(...places) > low - FLUSH && Math.min(...places) < max[axis] + FLUSH;
      }),
    );
    // The catch-all is always drawn already.
    if (rooms.length === 0 || touched.length === 0) return rooms;
    return [...new Set([...rooms, ...touched.map(({ room }) => room)])].sort((a, b) => a - b);
  };
  return { ...lister, roomsOf };
}
