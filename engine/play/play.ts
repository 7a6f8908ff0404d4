/**
 * The loop. Time passes in steps of 1/60 s: input, the game's own logic, doors, characters. A frame runs the
 * steps that are due and then draws the world part of the way through the last one.
 */
import type { RoomGraph } from '../../cull/index.ts';
import { addScaled, dot, subtract, vector } from '../../formats/geometry/in-place.ts';
import type { Pack, Pose, Vec3 } from '../../formats/pack/index.ts';
import { EYE_HEIGHT, UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import { isDoor } from '../../formats/pack/properties.ts';
import { createCharacter, footingOf, placeThing, STEP_SECONDS } from './character.ts';
import { watchCovers } from './covers.ts';
import { attachDevices, type FetchTouch } from './devices.ts';
import { Leaf } from './doors.ts';
import { createHolds } from './holds.ts';
import { type Controls, createControls } from './input.ts';
import { Obstacles } from './obstacles.ts';
import {
  createAvatar,
  findTarget,
  placeEye,
  settleEye,
  steerPlayer,
  turnPlayer,
  unpinPlayer,
} from './player.ts';
import { AFTER, BEFORE, blendThings, markThings, restoreThings, TELEPORT_DISTANCE } from './smooth.ts';
import type { Body, Character, Filter, Play, PlayHost } from './types.ts';
import { World } from './world.ts';

/** A longer frame is cut to this, so a slow machine runs slowly and never falls ever further behind. */
const LONGEST_FRAME = 0.1;
/** Metres below the lowest triangle at which the player has fallen out of the level. */
const ABYSS = 20;
const NO_FILTER: Filter = {};

/** What a headset's session needs of the loop, beyond what a game may do. */
export interface Driver {
  controls: Controls;
  /** From a call of `stop` until the next of `start` or `tick`. */
  stopped: boolean;
  /** Moves the player between steps, with no jump in the smoothed view. */
  shift(by: Vec3): void;
}

export function createPlay(host: PlayHost, fetchTouch?: FetchTouch) {
  const { things, emit, canvas } = host;
  const controls = createControls();
  const { input } = controls;
  const avatar = createAvatar();
  const { player } = avatar;
  const characters: Character[] = [player];
  const doors: Leaf[] = [];
  const world = new World(things, player);
  const obstacles = new Obstacles();
  /** For `game.moveCharacter`, which a listener may call in the middle of a step. */
  const trialObstacles = new Obstacles();
  const holds = createHolds();
  const ended = new AbortController();
  const poll = canvas && fetchTouch && attachDevices(controls, canvas, ended.signal, fetchTouch);
  /** `accumulator` is the time that no step has covered yet, and `behind` the part of a step that drawing trails by. */
  const clock = { last: NaN, seconds: 0, accumulator: 0, behind: 0 };
  const eye = vector();
  let shutPortals = () => {};
  let spawn: Pose = [0, 0, 0, 0, 0];
  /** Whether the level is yet to be stepped in, and whether it had no floor under the spawn. */
  let fresh = true;
  let floorless = false;
  let wasControlled = true;
  let request = 0;

  function respawn() {
    player.teleport([spawn[0], spawn[1] - EYE_HEIGHT, spawn[2]], spawn[3]);
    player.pitch = spawn[4];
  }

  function steer() {
    if (fresh) {
      fresh = false;
      const below = [spawn[0], spawn[1] - 1000, spawn[2]];
      floorless = !player.flying && !world.sweep(spawn, below, { radius: player.radius, height: 0 });
      player.flying ||= floorless;
    }
    const wasPinned = avatar.pinned;
    // The walk that the actions last asked for must not outlive their control.
    if (wasControlled && !player.controlled) player.walk.fill(0);
    wasControlled = player.controlled;
    if (player.controlled && steerPlayer(avatar, input)) emit('jump');
    if (wasPinned && (!avatar.pinned || dot(player.walk, player.walk))) unpinPlayer(world, avatar);
  }

  function moveCharacters() {
    const speed = -player.velocity[1];
    const falling = !player.grounded;
    obstacles.gather(world, NO_FILTER);
    if (!avatar.pinned) {
      recoil(world.move(obstacles, player));
      if (player.heading !== undefined) player.heading += footingOf(player).turned;
    }
    for (let index = 0; index < characters.length; index++) {
      if (characters[index] !== player) recoil(world.move(obstacles, characters[index]));
    }
    if (avatar.pinned) return;
    if (falling && player.grounded && speed > 1) emit('land', speed);
    if (
      !player.flying &&
      world.tree &&
      !(player.position[1] > world.tree.nodes[1] / UNITS_PER_METRE - ABYSS)
    ) {
      respawn();
      emit('fall');
    }
  }

  function recoil(crusher: Body | undefined) {
    for (let index = 0; crusher && index < doors.length; index++) {
      if (doors[index].thing === crusher) Leaf.recoil(doors[index]);
    }
  }

  function step() {
    controls.advance();
    markThings(things, BEFORE);
    placeEye(avatar.eyeBefore, player)[1] += avatar.lag;
    emit('step', STEP_SECONDS);
    for (let index = 0; index < doors.length; index++) Leaf.step(doors[index]);
    steer();
    moveCharacters();
    settleEye(avatar);
    markThings(things, AFTER);
    player.target = findTarget(world, player, !!play.rig);
    if (player.controlled && input.pressed('use')) play.use(player.target);
  }

  /** Brings the camera up to date. */
  function aim() {
    const { pose } = host;
    const { eyeBefore, eyeAfter } = avatar;
    // A player who was put somewhere since the step is seen from there.
    subtract(eye, placeEye(eye, player), eyeAfter);
    let behind = dot(eye, eye) ? 0 : clock.behind;
    subtract(eye, eyeAfter, eyeBefore);
    if (dot(eye, eye) > TELEPORT_DISTANCE ** 2) behind = 0;
    placeEye(eye, player)[1] += avatar.lag;
    for (let axis = 0; axis < 3; axis++) pose[axis] = eye[axis] + (eyeBefore[axis] - eye[axis]) * behind;
    pose[3] = player.yaw - footingOf(player).turned * behind;
    pose[4] = player.pitch;
    (host.rig ?? play.rig)?.(pose, clock.seconds);
  }

  function animate(milliseconds: number) {
    request = requestAnimationFrame(animate);
    if (!document.hidden && !host.rig) play.tick(milliseconds);
  }

  const driver: Driver = {
    controls,
    stopped: false,
    shift(by) {
      addScaled(player.position, player.position, by);
      addScaled(avatar.eyeBefore, avatar.eyeBefore, by);
      addScaled(avatar.eyeAfter, avatar.eyeAfter, by);
    },
  };

  const play: Play = {
    input,
    player,
    characters,
    doors,
    rig: undefined,
    paused: false,
    hold: holds.hold,
    start() {
      play.stop();
      driver.stopped = ended.signal.aborted;
      if (!driver.stopped) request = requestAnimationFrame(animate);
    },
    stop() {
      if (request) cancelAnimationFrame(request);
      request = 0;
      driver.stopped = true;
      clock.last = NaN;
    },
    tick(milliseconds) {
      driver.stopped = false;
      clock.seconds = Math.max(0, Math.min((milliseconds - clock.last) / 1000, LONGEST_FRAME)) || 0;
      clock.last = milliseconds;
      poll?.();
      if (play.paused) {
        controls.advance();
        controls.lookX = controls.lookY = 0;
      } else {
        turnPlayer(player, controls, clock);
        for (
          clock.accumulator += clock.seconds;
          clock.accumulator >= STEP_SECONDS;
          clock.accumulator -= STEP_SECONDS
        ) {
          if (!play.paused) step();
        }
      }
      emit('frame', clock.seconds);
      clock.behind = 1 - clock.accumulator / STEP_SECONDS;
      blendThings(things, clock);
      try {
        aim();
        host.draw(clock.seconds);
      } finally {
        clock.behind = 0;
        restoreThings(things);
      }
    },
    step(count = 1) {
      if (avatar.pinned) unpinPlayer(world, avatar);
      clock.seconds = STEP_SECONDS;
      for (let done = 0; done < count; done++) {
        poll?.();
        step();
        turnPlayer(player, controls, clock);
      }
      shutPortals();
    },
    addCharacter(settings) {
      const character = createCharacter(settings);
      placeThing(character);
      characters.push(character);
      return character;
    },
    moveCharacter(character, filter = NO_FILTER) {
      trialObstacles.gather(world, filter);
      world.move(trialObstacles, character);
    },
    addDoor(thing) {
      const door = new Leaf(thing, emit);
      doors.push(door);
      Leaf.hang([door]);
      return door;
    },
    raycast: world.raycast.bind(world),
    sweep: world.sweep.bind(world),
    overlap: world.overlap.bind(world),
    use(thing) {
      if (!thing?.use) return;
      // Listeners hear first, so that one can unlock the door that is about to be tried.
      emit('use', thing);
      thing.use?.();
    },
  };
  holds.addFlag(play, 'paused', 'time', true);
  holds.addFlag(player, 'controlled', 'control', false);
  holds.addFlag(input, 'looking', 'pointer', false);

  function load(pack: Pack, graph: RoomGraph, keepPlace?: boolean) {
    world.load(pack.level);
    player.riding = player.target = undefined;
    spawn = pack.level?.spawn ?? [0, EYE_HEIGHT, 4, 0, 0];
    if (floorless) player.flying = floorless = false;
    fresh = true;
    characters.splice(0, Infinity, player);
    doors.length = 0;
    for (const thing of things) {
      if (!isDoor(thing.entity)) continue;
      const door = new Leaf(thing, emit);
      doors.push(door);
      thing.use = () => (door.opening ? door.close() : door.open(player.position));
    }
    Leaf.hang(doors);
    shutPortals = watchCovers(host, pack, graph, doors);
    shutPortals();
    if (!keepPlace) respawn();
  }

  function destroy() {
    play.stop();
    ended.abort();
  }

  return { play, world, avatar, driver, load, aim, shutPortals: () => shutPortals(), destroy };
}
