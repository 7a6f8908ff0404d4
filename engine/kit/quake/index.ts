/**
 * Quake's entities, as a map has them. There is no combat: what Quake's player would shoot is used instead,
 * and a monster counts as killed once the player comes to where it stands.
 */
import type { Vec3 } from '../../../formats/pack/index.ts';
import type { Plugin } from '../../api.ts';
import { RADIANS } from '../../play/vector.ts';
import { grown, overlaps, volumeOf } from '../triggers.ts';
import { shapeDoor, wireButton, wireDoor, wirePlatform, wireSecretDoor } from './movers.ts';
import { keyOf, type Part, type QuakeSettings, Wiring } from './wiring.ts';

/** `trigger_once`, `trigger_multiple` and `trigger_secret`. */
function wireTrigger(wiring: Wiring, part: Part): void {
  const { player } = wiring.game;
  const { entity } = part;
  const wait = entity.class === 'trigger_multiple' ? keyOf(part, 'wait', 0.2) : -1;
  const shot = keyOf(part, 'health') > 0;
  const box = grown(volumeOf(entity), shot ? player.reach : 0);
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
  if (part.flags & 1 && !shot) return;
  part.step = () => {
    if (!overlaps(player, box) || (shot && !wiring.game.input.pressed('use'))) return;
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
    game.on('step', () => wiring?.step());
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
