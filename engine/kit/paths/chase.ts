/** Walks a character to a target that may move. Searches are spread over steps, so that no frame waits for one. */

import { copy, distance, distanceAcross, vector } from '../../../formats/geometry/in-place.ts';
import type { Vec3 } from '../../../formats/pack/index.ts';
import type { Character, Game } from '../../core/index.ts';
import { faceWalk } from '../cameras.ts';
import { canOpen, type PathSettings, search, type Waypoint } from './search.ts';

/** Settings for `chase`. */
export interface ChaseSettings extends Pick<PathSettings, 'opensDoors' | 'limit'> {
  /** Metres a second; 2 by default. */
  speed?: number;
  /** It has arrived when this many metres of the way are left; 0.8 by default. */
  within?: number;
}

/** What `chase` returns. Its settings and its target can be changed as it goes. */
export interface Chase extends ChaseSettings {
  speed: number;
  within: number;
  /** Feet, such as the player's. With none, it stands still. */
  target: { position: Vec3 } | undefined;
  /** While `blocked` there is no way, and it looks again every second or so. */
  state: 'idle' | 'searching' | 'walking' | 'arrived' | 'blocked';
  stop(): void;
}

/** Pieces of a search done in each step. One costs about as much as moving 25 characters. */
const WORK_A_STEP = 4;
/** Metres that a near target, and a far one, may move before the way to it is sought again. */
const SLACK = { near: 0.3, far: 1.5 };
/** Metres ahead at which it opens a door. */
const DOOR_REACH = 1.3;

const image = vector();

/** Where a waypoint is, or if it is beyond a warp that a point has yet to go through, where it seems to be. */
function seenFrom({ position, warp }: Waypoint, point: Vec3): Vec3 {
  if (!warp) return position;
  warp.carryBack(copy(image, position));
  return distance(image, point) < distance(position, point) ? image : position;
}

/** The index of the end of the stretch that passes nearest a point. */
function rejoin(path: Waypoint[], point: Vec3): number {
  const detours = path.slice(1).map((waypoint, index) => {
    const position = seenFrom(waypoint, point);
    const crossed = position === waypoint.position && waypoint.warp;
    const before = crossed ? crossed.carry([...path[index].position]) : path[index].position;
    return distance(before, point) + distance(point, position) - distance(before, position);
  });
  return detours.indexOf(Math.min(...detours)) + 1;
}

/**
 * Steers a character from room to room after a target that may move. It goes on until `stop` is called, the
 * character is removed, or the level goes.
 */
export function chase(
  game: Game,
  character: Character,
  target: Chase['target'],
  settings: ChaseSettings = {},
): Chase {
  let path: Waypoint[] = [];
  let next = 0;
  let searching: ReturnType<typeof search> | undefined;
  let state: Chase['state'] = 'idle';
  /** Where the target was: when the latest search began, when the one that found `path` did, and a step ago. */
  const sought = vector();
  const found = vector();
  const seen = vector();
  /** Seconds since the last search, and since it last got nearer its waypoint; and how near it has got. */
  const watch = { age: Infinity, stalled: 0, nearest: Infinity };

  /** `arrived` and `blocked` are about where the target was, so they end the moment that it is elsewhere. */
  function presentState(): Chase['state'] {
    const goal = self.target?.position;
    if (!goal) return state;
    const left = distance(goal, found) > SLACK.near && distance(goal, character.position) > self.within;
    const outdated = state === 'arrived' ? left : state === 'blocked' && distance(goal, seen) > SLACK.far;
    return outdated ? 'searching' : state;
  }

  function plan(goal: Vec3, seconds: number) {
    state = presentState();
    copy(seen, goal);
    const slack = distance(goal, character.position) < 4 ? SLACK.near : SLACK.far;
    const moved = distance(goal, sought) > slack && watch.age > 0.25;
    const overdue = watch.age > 1 && (state === 'blocked' || watch.stalled > 0.75);
    watch.age += seconds;
    if (!searching && (moved || overdue || state === 'idle' || state === 'searching')) {
      const { radius, height, stepHeight } = character;
      copy(sought, goal);
      searching = search(game, character.position, sought, { ...self, radius, height, stepHeight });
      if (state !== 'blocked' && next >= path.length) state = 'searching';
    }
    for (let work = 0; searching && work < WORK_A_STEP; work++) {
      const { done, value } = searching.next();
      if (!done) continue;
      searching = undefined;
      copy(found, sought);
      path = value ?? [];
      next = rejoin(path, character.position);
      state = value ? 'walking' : 'blocked';
      watch.age = watch.stalled = 0;
      watch.nearest = Infinity;
    }
  }

  /** Opens the doors just ahead, and returns whether it must wait for one. */
  function openDoors(): boolean {
    let waiting = false;
    for (let index = next; index < path.length; index++) {
      if (distance(path[index - 1].position, character.position) > DOOR_REACH && index > next) break;
      for (const door of path[index].doors) {
        if (!door.opening && self.opensDoors !== false && canOpen(door)) door.open(character.position);
        waiting ||= door.opening && door.openness < 1;
      }
    }
    return waiting;
  }

  function follow(seconds: number) {
    const { position, walk } = character;
    // Near enough to turn: a fast walker needs more room, since it cannot turn on the spot.
    const turning = 0.05 + self.speed * 0.04;
    while (next < path.length && distanceAcross(position, seenFrom(path[next], position)) < turning) {
      next++;
      watch.nearest = Infinity;
    }
    let left = 0;
    for (let index = next; index < path.length && left <= self.within; index++) {
      const from = index === next ? position : path[index - 1].position;
      left += distance(from, seenFrom(path[index], from));
      if (path[index].doors.length && path[index].doors[0].shut) left = Infinity;
    }
    if (left <= self.within) {
      if (!searching) state = 'arrived';
      return;
    }
    state = 'walking';
    if (openDoors()) return;
    const goal = seenFrom(path[next], position);
    const gap = distanceAcross(position, goal);
    watch.stalled = gap < watch.nearest - 0.05 ? 0 : watch.stalled + seconds;
    if (!watch.stalled) watch.nearest = gap;
    walk[0] = ((goal[0] - position[0]) / gap) * self.speed;
    walk[2] = ((goal[2] - position[2]) / gap) * self.speed;
    faceWalk(character);
  }

  const stops = [
    game.on('unload', () => self.stop()),
    game.on('step', (seconds) => {
      character.walk.fill(0);
      if (!game.characters.includes(character)) return self.stop();
      if (self.target) plan(self.target.position, seconds);
      else {
        state = 'idle';
        searching = undefined;
        path.length = 0;
      }
      if (path.length) follow(seconds);
    }),
  ];
  const self: Chase = {
    speed: 2,
    within: 0.8,
    ...settings,
    target,
    get state() {
      return presentState();
    },
    set state(value) {
      state = value;
    },
    stop() {
      for (const stop of stops) stop();
      character.walk.fill(0);
      state = 'idle';
    },
  };
  return self;
}
