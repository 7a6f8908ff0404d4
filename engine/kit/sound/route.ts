/**
 * The way that sound takes from a source to the ear: the shortest through portals, by A*. Each portal is
 * crossed where the straight line to the source meets it, or at the nearest point that the opening has.
 */
import { locateRooms, type RoomGraph, type Vec3 } from '../../../cull/index.ts';
import { listAt } from '../../../cull/lists.ts';
import { addScaled, distance, subtract, vector } from '../../../formats/geometry/in-place.ts';
import type { Game } from '../../core/index.ts';
import { nearestInDoorway } from '../doorway.ts';

/** The way that a sound takes. */
export interface SoundPath {
  /** Metres travelled. */
  length: number;
  /** How many shut doors it passes. */
  doors: number;
  /** Where it seems to come from: the first doorway that bends it, or the source itself. */
  from: Vec3;
  /** The ear, the point where it crosses each portal, both ends of each warp, and the source. */
  points: Vec3[];
}

interface Step extends Pick<SoundPath, 'length' | 'doors'> {
  before?: Step;
  room: number;
  point: Vec3;
  bend?: Vec3;
  estimate: number;
}

/** An open way round is preferred to a shut door unless it is this many metres longer. */
const DOOR_DETOUR = 8;
/** Metres by which a doorway must turn a line aside to count as bending it. */
const BEND = 0.01;

/** The most warps that a sound goes through. */
const MOST_WARPS = 2;
/** Metres from a warp's opening within which a shut door muffles it. */
const DOOR_REACH = 0.3;

const costOf = ({ length, doors }: SoundPath): number => length + doors * DOOR_DETOUR;

const hasShutDoor = ({ doors }: Game, point: Vec3): boolean =>
  doors.some(
    ({ shut, thing, built: { min, max } }) =>
      shut &&
      thing.visible &&
      point.every((part, a) => part > min[a] - DOOR_REACH && part < max[a] + DOOR_REACH),
  );

function throughWarps(
  game: Game,
  ear: Vec3,
  source: Vec3,
  range: number,
  warpsLeft: number,
): SoundPath | undefined {
  let best = throughPortals(game, ear, source, range);
  for (const warp of (warpsLeft > 0 && game.warps) || []) {
    if (!warp.exit) continue;
    const image = warp.carryBack([...source]);
    const share = warp.crossing(ear, image);
    const gate =
      share === undefined
        ? nearestInDoorway(warp.corners, ear)
        : addScaled(vector(), ear, subtract(image, image, ear), share);
    const reach = Math.min(range, best ? costOf(best) : Infinity);
    const near = throughPortals(game, ear, gate, reach);
    const exit = warp.carry([...gate]);
    const far = near && throughWarps(game, exit, source, reach - near.length, warpsLeft - 1);
    if (!near || !far) continue;
    const bend = share === undefined ? gate : warp.carryBack([...far.from]);
    const whole = {
      length: near.length + far.length,
      doors: near.doors + far.doors + Number(hasShutDoor(game, gate) || hasShutDoor(game, exit)),
      from: near.from === gate ? bend : near.from,
      points: [...near.points, ...far.points],
    };
    if (!best || costOf(whole) < costOf(best) - BEND) best = whole;
  }
  return best;
}

/**
 * The way that a sound takes through the portals and warps, or undefined if none is shorter than `range` metres. It needs
 * no audio, so a guard can listen with it. Outside all rooms, sound goes straight.
 */
export function findSoundPath(game: Game, ear: Vec3, source: Vec3, range = Infinity): SoundPath | undefined {
  return throughWarps(game, ear, source, range, MOST_WARPS);
}

function throughPortals(game: Game, ear: Vec3, source: Vec3, range: number): SoundPath | undefined {
  const { graph } = game.level;
  const straight = distance(ear, source);
  if (straight > range) return undefined;
  const found = new Int32Array(graph.rooms.length);
  const [starts, goals] = [ear, source].map((point) => [
    ...found.subarray(0, locateRooms(graph, point, found)),
  ]);
  if (!starts.length || !goals.length)
    return { length: straight, doors: 0, from: source, points: [ear, source] };

  const open = starts.map((room): Step => ({ room, point: ear, length: 0, doors: 0, estimate: straight }));
  const best = new Map<number, number>();
  while (open.length) {
    const step = open.sort((a, b) => b.estimate - a.estimate).pop() as Step;
    if (goals.includes(step.room)) {
      const points = [source];
      for (let at: Step | undefined = step; at; at = at.before) points.unshift(at.point);
      return {
        points,
        length: step.length + distance(step.point, source),
        doors: step.doors,
        from: step.bend ?? source,
      };
    }
    for (const exit of listAt(graph.exits, step.room)) {
      const point = crossing(graph, exit >> 1, step.point, source);
      const length = step.length + distance(step.point, point);
      const doors = step.doors + graph.shut[exit >> 1];
      const whole = length + distance(point, source);
      const estimate = whole + doors * DOOR_DETOUR;
      if (whole > range || estimate >= (best.get(exit) ?? Infinity) - BEND) continue;
      best.set(exit, estimate);
      const bend = step.bend ?? (whole > straight + BEND ? point : undefined);
      open.push({ room: graph.exitRooms[exit ^ 1], point, length, doors, bend, estimate, before: step });
    }
  }
  return undefined;
}

function crossing({ portals, portalPlanes }: RoomGraph, portal: number, from: Vec3, to: Vec3): Vec3 {
  const [x, y, z, offset] = portalPlanes.subarray(portal * 4, portal * 4 + 4);
  // With both ends on one side, this is where the line to the far end's mirror image meets the plane.
  const [near, far] = [from, to].map((point) =>
    Math.abs(x * point[0] + y * point[1] + z * point[2] + offset),
  );
  const share = near / (near + far || 1);
  const point = from.map((start, axis) => start + share * (to[axis] - start));
  return nearestInDoorway(portals[portal].corners, point);
}
