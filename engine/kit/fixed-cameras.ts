/** Fixed cameras, room by room. A shot holds until the player leaves its room or goes out of its sight. */

import { addScaled, copy, dot, rotate, subtract, vector } from '../../formats/geometry/in-place.ts';
import { lookAt } from '../../formats/geometry/rotation.ts';
import { numberOf } from '../../formats/pack/properties.ts';
import type { Entity, Game, Plugin, Pose, Room, Vec3 } from '../core/index.ts';
import { createBoom, takeOver } from './cameras.ts';

/** Settings for `fixedCameras`. */
export interface FixedCameraSettings {
  /** As for `thirdPerson`. */
  model?: string;
  /** Makes `left` and `right` turn the player, and `forward` walk the way that they face. */
  tank?: boolean;
}

interface Shot {
  position: Vec3;
  /** The way that it looks, if it does not follow the player. */
  direction?: Vec3;
  fov: number | null;
  room?: Room;
}

function shotOf(game: Game, { position, rotation, properties }: Entity): Shot {
  const direction: Vec3 = [0, 0, -1];
  rotate(direction, rotation);
  return {
    position,
    direction: numberOf(properties.follow, 1) ? undefined : direction,
    fov: numberOf(properties.fov, 0) || null,
    room: game.level.rooms.find(({ name }) => name === properties.room) ?? game.roomAt(position),
  };
}

/** For a room with no camera: as far from the player as one can get toward an upper corner. */
function improvise(game: Game, eye: Vec3, room: Room | undefined): Shot {
  const freeShare = createBoom(game);
  const move = vector();
  let farthest = -1;
  let position = eye;
  for (const x of [0, 1]) {
    for (const z of [0, 1]) {
      for (let axis = 0; axis < 3; axis++) {
        const high = [x, 1, z][axis];
        const reach = axis === 1 ? 1.5 : 5;
        const wall = room ? (high ? room.max : room.min)[axis] - eye[axis] : high ? reach : -reach;
        move[axis] = Math.max(-reach, Math.min(wall, reach));
      }
      const share = freeShare(eye, move);
      const length = Math.hypot(...move) * share;
      if (length <= farthest) continue;
      farthest = length;
      position = addScaled(vector(), eye, move, share);
    }
  }
  return { position, fov: null, room };
}

/**
 * A plugin that cuts between the level's entities of class `camera`: the nearest one of the player's room that
 * sees them. Where none does, it finds a place of its own.
 */
export function fixedCameras({ model, tank }: FixedCameraSettings = {}): Plugin {
  return (game) => {
    const { player, input } = game;
    const eye = vector();
    const toward = vector();
    /** Where the player last was in the shot's room. */
    const doorway = vector();
    let shots: Shot[] = [];
    let shot: Shot | undefined;
    let room: Room | undefined;
    /** `hidden` is how long the player has been out of sight. */
    const state = { hidden: 0, heading: 0 };

    const sees = ({ position }: Shot) => !game.sweep(eye, position);
    const distanceTo = ({ position }: Shot) => dot(subtract(toward, position, eye), toward);
    const choose = () => {
      const seeing = shots.filter((other) => other.room === room && sees(other));
      shot = seeing.sort((a, b) => distanceTo(a) - distanceTo(b))[0] ?? improvise(game, eye, room);
      state.hidden = 0;
      return shot;
    };
    const read = () => {
      shots = game.pack.entities
        .filter((entity) => entity.class === 'camera')
        .map((entity) => shotOf(game, entity));
      shot = undefined;
    };
    read();
    const stopReading = game.on('level', read);

    const { bindings } = input;
    if (tank) {
      const [turnLeft, turnRight] = [
        bindings.left.concat(bindings.turnLeft),
        bindings.right.concat(bindings.turnRight),
      ];
      input.bindings = { ...bindings, left: [], right: [], turnLeft, turnRight };
    }
    const giveBack = takeOver(game, model, (pose: Pose, seconds) => {
      copy(eye, pose);
      const now = game.roomAt(eye) ?? room;
      // Half a metre past the doorway, so that standing in it does not flick between two shots.
      if (now === room) copy(doorway, eye);
      state.hidden = shot && sees(shot) ? 0 : state.hidden + seconds;
      const stale = !shot || dot(subtract(toward, eye, doorway), toward) > 0.25 || state.hidden > 0.25;
      if (stale) {
        room = now;
        copy(doorway, eye);
      }
      const { position, direction, fov } = shot && !stale ? shot : choose();

      if (direction) addScaled(toward, position, direction);
      else copy(toward, eye)[1] -= player.eyeHeight / 3;
      for (let axis = 0; axis < 3; axis++) pose[axis] = position[axis];
      lookAt(pose, toward);
      game.camera.fov = fov;
      player.pitch = 0;
      // A direction that is held keeps its meaning, through pans and cuts, until it is let go.
      if (!player.walk[0] && !player.walk[2]) state.heading = pose[3];
      if (!tank) player.heading = state.heading;
    });
    return () => {
      giveBack();
      stopReading();
      input.bindings = bindings;
      game.camera.fov = null;
    };
  };
}
