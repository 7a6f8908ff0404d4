/**
 * The loop. Time passes in steps of 1/60 s: input, the game's own logic, doors, characters. A frame runs the
 * steps that are due and then draws the world part of the way through the last one.
 */
import type { RoomGraph } from '../../cull/index.ts';
import { copy, dot, subtract, vector } from '../../formats/geometry/in-place.ts';
import type { Pack, Pose } from '../../formats/pack/index.ts';
import { EYE_HEIGHT, UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import { isDoor } from '../../formats/pack/properties.ts';
import { createCharacter, moveCharacter, STEP_SECONDS, startBody, type Walker } from './character.ts';
import { attachDevices } from './devices.ts';
import { hangDoors, Leaf } from './doors.ts';
import { createInput } from './input.ts';
import {
  createPlayer,
  findTarget,
  placeEye,
  releasePlayer,
  settleEye,
  steerPlayer,
  turnPlayer,
} from './player.ts';
import { blendThings, LEAP, markThings } from './smooth.ts';
import { probe, RAY_RADIUS, startRay, sweep, type World } from './sweep.ts';
import type { Body, Hit, Play, PlayHost } from './types.ts';

/** A longer frame is cut to this, so a slow machine runs slowly and never falls ever further behind. */
const LONGEST_FRAME = 0.1;
/** Metres below the lowest triangle at which the player has fallen out of the level. */
const ABYSS = 20;
const FAR = 1000;

export function createPlay(host: PlayHost) {
  const { things, emit, canvas } = host;
  const input = createInput();
  const player = createPlayer();
  const characters: Walker[] = [player];
  const doors: Leaf[] = [];
  const world: World = { triangles: new Int32Array(), tree: undefined, things };
  const hit: Hit = { distance: 0, point: vector(), normal: vector(), thing: undefined };
  const ended = new AbortController();
  const poll = canvas && attachDevices(input, canvas, ended.signal);
  /** `owed` is the time that no step has covered yet, and `behind` the part of a step that drawing trails by. */
  const clock = { last: NaN, seconds: 0, owed: 0, behind: 0 };
  const eye = vector();
  let graph: RoomGraph | undefined;
  let spawn: Pose = [0, 0, 0, 0, 0];
  /** Whether the level is yet to be stepped in, and whether it had no floor under the spawn. */
  let fresh = true;
  let floorless = false;
  let steered = true;
  let request = 0;

  function respawn() {
    player.teleport([spawn[0], spawn[1] - EYE_HEIGHT, spawn[2]], spawn[3]);
    player.pitch = spawn[4];
  }

  function movePlayer() {
    if (fresh) {
      fresh = false;
      startBody(player);
      copy(probe.from, spawn);
      probe.halfHeight = RAY_RADIUS;
      probe.move.fill(0)[1] = -FAR;
      floorless = !sweep(world) && !player.flying;
      player.flying ||= floorless;
    }
    const wasHeld = player.held;
    // The walk that the actions last asked for must not outlive their control.
    if (steered && !player.controlled) player.walk.fill(0);
    steered = player.controlled;
    if (player.controlled && steerPlayer(player, input)) emit('jump');
    if (wasHeld && (!player.held || dot(player.walk, player.walk))) releasePlayer(world, player);
    if (player.held) return;
    const speed = -player.velocity[1];
    const falling = !player.grounded;
    recoil(moveCharacter(world, player));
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
      if (doors[index].thing === crusher) doors[index].recoil();
    }
  }

  function step() {
    input.advance();
    markThings(things, false);
    placeEye(player.eyeBefore, player)[1] += player.lag;
    emit('step', STEP_SECONDS);
    for (let index = 0; index < doors.length; index++) doors[index].step();
    movePlayer();
    for (let index = 0; index < characters.length; index++) {
      if (characters[index] !== player) recoil(moveCharacter(world, characters[index]));
    }
    settleEye(player);
    markThings(things, true);
    player.target = findTarget(world, player, !!play.rig);
    if (player.controlled && input.pressed('use')) play.use(player.target);
  }

  function shutPortals() {
    // Shut by any door that lists it, then opened by any that is not shut, or is gone.
    for (let pass = 0; graph && pass < 2; pass++) {
      for (let index = 0; index < doors.length; index++) {
        const { thing, shut } = doors[index];
        const portals = thing.entity?.portals;
        if (!portals || (pass && shut && thing.visible)) continue;
        for (let entry = 0; entry < portals.length; entry++) graph.shut[portals[entry]] = 1 - pass;
      }
    }
  }

  /** Brings the portals and the camera up to date. */
  function aim() {
    shutPortals();
    const { pose } = host;
    // A player who was put somewhere since the step is seen from there.
    subtract(eye, placeEye(eye, player), player.eyeAfter);
    let behind = dot(eye, eye) ? 0 : clock.behind;
    subtract(eye, player.eyeAfter, player.eyeBefore);
    if (dot(eye, eye) > LEAP * LEAP) behind = 0;
    placeEye(eye, player)[1] += player.lag;
    for (let axis = 0; axis < 3; axis++)
      pose[axis] = eye[axis] + (player.eyeBefore[axis] - eye[axis]) * behind;
    pose[3] = player.yaw;
    pose[4] = player.pitch;
    (host.rig ?? play.rig)?.(pose, clock.seconds);
  }

  function animate(milliseconds: number) {
    request = requestAnimationFrame(animate);
    if (!document.hidden && !host.rig) play.tick(milliseconds);
  }

  const play: Play = {
    input,
    player,
    characters,
    doors,
    world,
    rig: undefined,
    paused: false,
    start() {
      play.stop();
      if (!ended.signal.aborted) request = requestAnimationFrame(animate);
    },
    stop() {
      if (request) cancelAnimationFrame(request);
      request = 0;
      clock.last = NaN;
    },
    tick(milliseconds) {
      clock.seconds = Math.max(0, Math.min((milliseconds - clock.last) / 1000, LONGEST_FRAME)) || 0;
      clock.last = milliseconds;
      poll?.();
      if (play.paused) {
        input.advance();
        input.lookX = input.lookY = 0;
      } else {
        turnPlayer(player, input, clock);
        for (clock.owed += clock.seconds; clock.owed >= STEP_SECONDS; clock.owed -= STEP_SECONDS) {
          if (!play.paused) step();
        }
      }
      emit('frame', clock.seconds);
      clock.behind = 1 - clock.owed / STEP_SECONDS;
      blendThings(things, clock);
      try {
        aim();
        host.draw(clock.seconds);
      } finally {
        clock.behind = 0;
        blendThings(things, clock);
      }
    },
    step(count = 1) {
      if (player.held) releasePlayer(world, player);
      clock.seconds = STEP_SECONDS;
      for (let done = 0; done < count; done++) {
        poll?.();
        step();
        turnPlayer(player, input, clock);
      }
      shutPortals();
    },
    addCharacter(settings) {
      const character = createCharacter(settings);
      characters.push(character);
      return character;
    },
    addDoor(thing) {
      const door = new Leaf(thing, emit);
      doors.push(door);
      hangDoors([door]);
      return door;
    },
    raycast(from, direction, distance = FAR, radius = 0) {
      const length = Math.min(distance, FAR);
      startRay(from, player.thing);
      probe.radius = probe.halfHeight = radius + RAY_RADIUS;
      for (let axis = 0; axis < 3; axis++) probe.move[axis] = direction[axis] * length;
      if (!sweep(world)) return undefined;
      hit.distance = length * probe.fraction;
      for (let axis = 0; axis < 3; axis++)
        hit.point[axis] = probe.from[axis] + probe.move[axis] * probe.fraction;
      copy(hit.normal, probe.normal);
      hit.thing = probe.thing;
      return hit;
    },
    use(thing) {
      if (!thing?.use) return;
      // Listeners hear first, so that one can unlock the door that is about to be tried.
      emit('use', thing);
      thing.use?.();
    },
  };

  function load(pack: Pack, roomGraph: RoomGraph, keepPlace?: boolean) {
    graph = roomGraph;
    world.triangles = pack.level?.collision ?? new Int32Array();
    world.tree = player.riding = player.target = undefined;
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
    hangDoors(doors);
    shutPortals();
    if (!keepPlace) respawn();
  }

  function destroy() {
    play.stop();
    ended.abort();
  }

  return { play, load, aim, destroy };
}
