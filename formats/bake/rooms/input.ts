/**
 * All that rooms are worked out from, as plain data. It leaves out lamps, sounds and whatever stands within the
 * level, so that changing those does not find the rooms again.
 */
import { boxOf, boxOfSurfaces } from '../../geometry/box.ts';
import { areaOf, fanOf, type Polygon } from '../../geometry/polygon.ts';
import { placePoint } from '../../geometry/transform.ts';
import { meanOf, plus, triangleAt } from '../../geometry/vector.ts';
import { fixedOpenings } from '../../import/openings.ts';
import type { Scene, Surface } from '../../import/scene.ts';
import type { Box, Vec3 } from '../../pack/index.ts';
import { boxOfThings } from '../things.ts';

/** Drawn triangles, nine numbers each. */
export interface FaceRun {
  positions: Float32Array;
  doubleSided: boolean;
  /** Nothing can be seen through it, from the sides that are drawn. */
  opaque: boolean;
}

export interface Face extends Omit<FaceRun, 'positions'> {
  polygon: Polygon;
}

export interface Door {
  name: string;
  /** The triangles that block sight, where they are while it is shut. */
  polygons: Polygon[];
  bounds: Box;
}

export interface RoomInput extends Pick<Scene, 'file' | 'rooms' | 'portals'> {
  runs: FaceRun[];
  /** One for each entity that is a door. */
  doors: Door[];
  /** The opening of each socket, anticlockwise from outside. */
  sockets: Polygon[];
  /** The middle of each warp. */
  warps: Vec3[];
  /** Around all that is drawn. */
  bounds: Box;
  /** The player's feet, if the maker placed them. */
  spawn?: Vec3;
  /** The narrowest opening that counts as open, in metres. */
  gap: number;
  /** Skips the survey of the level's space. */
  draft: boolean;
}

export interface RoomOptions {
  blocksSight(material: number): boolean;
  smallestGap?: number;
  draft?: boolean;
}

const SMALLEST_GAP = 0.02;
/** Where things stand beyond the fixed geometry, the bounds grow to hold them in steps of this many metres. */
const BOUNDS_STEP = 4;
/** Metres. A thing that pokes out by less, as a prop sunk in the floor does, is within the rooms' own margin. */
const SLIGHT = 0.1;

export function facesOf(runs: FaceRun[]): Face[] {
  const faces: Face[] = [];
  for (const { positions, doubleSided, opaque } of runs) {
    for (let at = 0; at < positions.length; at += 9) {
      const polygon = triangleAt(positions, at);
      if (areaOf(polygon) > 0) faces.push({ polygon, doubleSided, opaque });
    }
  }
  return faces;
}

/** Props and entities are drawn with the rooms that they touch, so rooms must reach as far as they do. */
function boundsOf(scene: Scene, runs: FaceRun[]): Box {
  const things = boxOfThings(scene);
  const fixed = boxOfSurfaces(runs);
  if (fixed.min[0] > fixed.max[0]) {
    const placed = things.min[0] <= things.max[0] ? [things.min, things.max] : [];
    return boxOf([[-1, 0, -1], [1, 1, 1], ...placed]);
  }
  const steps = (excess: number) => Math.max(0, Math.ceil((excess - SLIGHT) / BOUNDS_STEP)) * BOUNDS_STEP;
  const below = fixed.min.map((low, axis) => -steps(low - things.min[axis]));
  const above = fixed.max.map((high, axis) => steps(things.max[axis] - high));
  return { min: plus(fixed.min, below), max: plus(fixed.max, above) };
}

export function roomInput(scene: Scene, options: RoomOptions): RoomInput {
  const runsOf = (surfaces: Surface[]): FaceRun[] =>
    surfaces
      .filter(({ drawn }) => drawn)
      .map(({ positions, material }) => ({
        positions,
        doubleSided: Boolean(scene.materials[material].doubleSided),
        opaque: options.blocksSight(material),
      }));
  const doors = scene.entities
    .filter(({ door }) => door)
    .map((door): Door => {
      const faces = door.model === undefined ? [] : facesOf(runsOf(scene.models[door.model].surfaces));
      const polygons = faces.flatMap(({ polygon, doubleSided, opaque }) => {
        const placed = polygon.map((corner) => placePoint(door, corner));
        if (!opaque) return [];
        // A single sheet that is drawn from one side only can be seen through from the other.
        return doubleSided ? [placed, placed.toReversed()] : [placed];
      });
      return { name: door.name, polygons, bounds: boxOf(polygons.flat()) };
    });
  const runs = runsOf([scene, ...scene.sockets].flatMap((part) => part.surfaces));
  // No room is seen through a mirror or a warp in the ordinary way.
  for (const { corners } of fixedOpenings(scene))
    runs.push({ positions: Float32Array.from(fanOf(corners).flat()), doubleSided: false, opaque: true });
  return {
    file: scene.file,
    rooms: scene.rooms,
    portals: scene.portals,
    runs,
    doors,
    sockets: scene.sockets.map(({ corners }) => corners),
    warps: fixedOpenings(scene).flatMap(({ to, corners }) => (to === undefined ? [] : [meanOf(corners)])),
    bounds: boundsOf(scene, runs),
    spawn: scene.spawn?.position,
    gap: options.smallestGap ?? SMALLEST_GAP,
    draft: options.draft ?? false,
  };
}
