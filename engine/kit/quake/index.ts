/**
 * Quake's entities, as a map has them. There is no combat: what Quake's player would shoot is used, from afar,
 * and a monster counts as killed once the player comes to where it stands.
 */

import { lookAlong, RADIANS, vector } from '../../../formats/geometry/in-place.ts';
import type { Vec3 } from '../../../formats/pack/index.ts';
import type { Plugin } from '../../core/index.ts';
import { grown, overlaps, volumeOf } from '../triggers.ts';
import { shapeDoor, wireButton, wireDoor, wirePlatform, wireSecretDoor } from './movers.ts';
import { keyOf, type Part, type QuakeSettings, Wiring } from './wiring.ts';

/** Metres: the 2,048 units that Quake's shotgun reaches. */
const RANGE = 64;

/** `trigger_once`, `trigger_multiple` and `trigger_secret`. */
function wireTrigger(wiring: Wiring, part: Part): void {
  const { player } = wiring.game;
  const { entity } = part;
  const wait = entity.class === 'trigger_multiple' ? keyOf(part, 'wait', 0.2) : -1;
  const shot = keyOf(part, 'health') > 0;
  const box = volumeOf(entity);
  const angle = keyOf(part, 'angle');
  let ready = 0;
  part.activate = () => {
    if (wiring.time < ready) return;
    ready = wiring.time + wait;
    part.dead = wait < 0;
    if (entity.class === 'trigger_secret' && !entity.properties.message)
      wiring.say('You found a secret area!');
    wiring.fire(part);
  };
  // Flag 1 makes it deaf to touch. With an angle, the player must face that way.
  if (part.flags & 1 || shot) return;
  part.step = () => {
    if (!overlaps(player, box)) return;
    if (angle <= 0 || Math.cos((player.yaw + 90 - angle) * RADIANS) >= 0) part.activate?.();
  };
}

function wireCounter(wiring: Wiring, part: Part): void {
  let left = keyOf(part, 'count', 2);
  part.activate = () => {
    left--;
    if (!(part.flags & 1)) wiring.say(left > 0 ? `${left} more to go...` : 'Sequence completed!');
    part.dead = left <= 0;
    if (part.dead) wiring.fire(part);
  };
}

/** One with a name works only for a moment after it is fired at. */
function wireTeleporter(wiring: Wiring, part: Part): void {
  const { player, characters } = wiring.game;
  const { target, targetname } = part.entity.properties;
  // Quake's player is wider than ours, and reaches a trigger that is sunk into the wall.
  const box = grown(volumeOf(part.entity), 0.2, 0);
  let until = targetname ? -1 : Infinity;
  part.activate = () => {
    until = wiring.time + 0.2;
  };
  part.step = () => {
    for (let index = 0; wiring.time < until && index < (part.flags & 1 ? 1 : characters.length); index++) {
      const character = characters[index];
      const destination = overlaps(character, box) && wiring.named(target)[0];
      if (!destination) continue;
      const [x, y, z] = destination.entity.position;
      // Quake puts the player's origin 27 units above the destination, and the feet are 24 below that.
      const feet: Vec3 = [x, y + 3 / wiring.unitsPerMetre, z];
      const yaw = keyOf(destination, 'angle') - 90;
      if (character === player) player.teleport(feet, yaw);
      else Object.assign(character, { position: feet, yaw, riding: undefined, grounded: false });
      wiring.fire(part);
    }
  };
}

/** Items, weapons, monsters and exits: each acts once, when the player comes within `reach` metres. */
function wireOnce(wiring: Wiring, part: Part, reach: number): void {
  const { entity } = part;
  const box = grown(volumeOf(entity), reach);
  const isKey = /^item_key[12]$/.test(entity.class);
  const isExit = entity.class === 'trigger_changelevel';
  if (!isKey && !isExit && !entity.properties.target && !entity.properties.killtarget) return;
  const act = () => {
    wiring.remove(part);
    wiring.fire(part);
    if (isExit) wiring.settings.onExit?.(String(entity.properties.map ?? ''));
    if (!isKey) return;
    wiring.keys.add(entity.class);
    wiring.say(`You got the ${entity.class === 'item_key2' ? 'gold' : 'silver'} key`);
  };
  // A monster that a trigger wakes may be in a closet that the player never reaches, so waking it is enough.
  if (entity.class.startsWith('monster_')) part.activate = act;
  part.step = () => overlaps(wiring.game.player, box) && act();
}

function wireRelay(wiring: Wiring, part: Part): void {
  part.activate = () => wiring.fire(part);
}

/** Using nothing within reach is a shot along the gaze, which sets off whatever has `health`. */
function shoot({ game, parts }: Wiring): void {
  const { player } = game;
  const [x, y, z] = player.pose;
  const { from, direction } = player.ray ?? { from: [x, y, z], direction: lookAlong(vector(), player) };
  const { distance = RANGE, thing } = game.raycast(from, direction, RANGE) ?? {};
  for (const part of parts) {
    const { bounds, class: name } = part.entity;
    if (part.dead || !bounds || !(keyOf(part, 'health') > 0 || name === 'func_door_secret')) continue;
    if (part.thing) {
      if (part.thing === thing) game.use(thing);
      continue;
    }
    const crossings = from.map((start, axis) =>
      [bounds.min, bounds.max].map((side) => (side[axis] - start) / direction[axis]),
    );
    const enter = Math.max(0, ...crossings.map((pair) => Math.min(...pair)));
    // A trigger is often flush with the wall behind it.
    if (enter <= Math.min(distance + 0.05, ...crossings.map((pair) => Math.max(...pair)))) part.activate?.();
  }
}

const RULES: [RegExp, (wiring: Wiring, part: Part) => void][] = [
  [/^func_door$/, wireDoor],
  [/^func_door_secret$/, wireSecretDoor],
  [/^func_button$/, wireButton],
  [/^func_plat$/, wirePlatform],
  [/^trigger_(once|multiple|secret)$/, wireTrigger],
  [/^trigger_relay$/, wireRelay],
  [/^trigger_counter$/, wireCounter],
  [/^trigger_teleport$/, wireTeleporter],
  [/^trigger_changelevel$/, (wiring, part) => wireOnce(wiring, part, 0.2)],
  [/^(item|weapon)_/, (wiring, part) => wireOnce(wiring, part, 0.5)],
  [/^monster_/, (wiring, part) => wireOnce(wiring, part, 3)],
];

/** A plugin that runs a Quake map's doors, buttons, platforms, teleporters, triggers and keys. */
export function quakeEntities(settings: QuakeSettings = {}): Plugin {
  return (game) => {
    let wiring: Wiring | undefined;
    game.on('step', (seconds) => {
      const { player, input } = game;
      if (wiring && player.controlled && !player.target && input.pressed('use')) shoot(wiring);
      wiring?.step(seconds);
    });
    game.on('level', () => {
      wiring = new Wiring(game, settings);
      for (const part of wiring.parts) {
        if (part.entity.class.startsWith('func_door')) shapeDoor(wiring, part);
      }
      for (const part of wiring.parts) {
        if (!part.dead) RULES.find(([pattern]) => pattern.test(part.entity.class))?.[1](wiring, part);
      }
    });
  };
}
