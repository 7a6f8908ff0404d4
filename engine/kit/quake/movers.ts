/** Quake's doors, buttons and platforms, each an engine door that is set up and driven by Quake's rules. */

import { RADIANS, subtract, vector } from '../../../formats/geometry/in-place.ts';
import type { Box, Vec3 } from '../../../formats/pack/index.ts';
import { slideAsInQuake } from '../../../formats/pack/properties.ts';
import type { Door } from '../../core/index.ts';
import { boundsAt } from '../lifts.ts';
import { grown, overlaps } from '../triggers.ts';
import { keyOf, type Part, type Wiring } from './wiring.ts';

const DOOR = { startOpen: 1, unlinked: 4, goldKey: 8, silverKey: 16, toggle: 32 };
const SECRET = { once: 1, left: 2, down: 4, noShoot: 8, shoot: 16 };
/** Map units around a door within which it opens. */
const DOOR_FIELD = 60;

function doorOf({ game }: Wiring, { thing }: Part): Door | undefined {
  return thing && (game.doors.find((door) => door.thing === thing) ?? game.addDoor(thing));
}

const sizeOf = ({ built }: Door): Vec3 => subtract(vector(), built.max, built.min);

function unlink(door: Door): void {
  const others = door.leaves.filter((leaf) => leaf !== door);
  for (const leaf of others) leaf.leaves = others;
  door.leaves = [door];
}

/** Calls `act` each time that a door leaves its resting place, whoever moved it. */
function onLeaving(door: Door, act: () => void): () => void {
  let away = false;
  return () => {
    if (away === (door.opening !== door.restsOpen)) return;
    away = !away;
    if (away) act();
  };
}

const waitOf = (part: Part, otherwise: number) =>
  keyOf(part, 'wait') < 0 ? Infinity : keyOf(part, 'wait', otherwise);

function anyoneIn({ game }: Wiring, box: Box): boolean {
  for (let index = 0; index < game.characters.length; index++)
    if (overlaps(game.characters[index], box)) return true;
  return false;
}

/** First for every door, since a door's behaviour depends on those that it is linked to. */
export function shapeDoor(wiring: Wiring, part: Part): void {
  const door = doorOf(wiring, part);
  const { swing, hinge, slide } = part.entity.properties;
  if (!door) return;
  if (part.flags & DOOR.unlinked || part.dead || part.entity.class === 'func_door_secret') unlink(door);
  if (part.entity.class !== 'func_door' || swing || hinge) return;
  if (!slide)
    Object.assign(door, slideAsInQuake(part.entity.properties, sizeOf(door), 8, 100, wiring.unitsPerMetre));
  door.wait = waitOf(part, 3);
  door.restsOpen = !!(part.flags & DOOR.startOpen);
  door.openness = +door.restsOpen;
}

export function wireDoor(wiring: Wiring, part: Part): void {
  const door = doorOf(wiring, part);
  if (!door) return;
  const { player } = wiring.game;
  const linked = wiring.parts.filter(({ thing }) => door.leaves.some((leaf) => leaf.thing === thing));
  const shared = (key: string) => linked.find(({ entity }) => entity.properties[key])?.entity.properties[key];
  const flags = linked.reduce((all, other) => all | other.flags, 0);
  const key = flags & DOOR.goldKey ? 'item_key2' : flags & DOOR.silverKey ? 'item_key1' : undefined;
  // There is no shooting, so a door that must be shot opens when it is used.
  const shot = linked.some((other) => keyOf(other, 'health'));
  const remote = !!shared('targetname') && !shot;
  const automatic = !remote && !shot && !key && !door.swing;
  const field = grown(boundsAt(door, 0), DOOR_FIELD / wiring.unitsPerMetre, 8 / wiring.unitsPerMetre);
  const send = (away: boolean) => {
    for (const leaf of door.leaves) {
      leaf.opening = away !== leaf.restsOpen;
      leaf.waited = 0;
    }
  };
  const resting = () => door.opening === door.restsOpen;
  door.locked ||= remote || !!key;
  if (key || flags & DOOR.toggle) door.wait = Infinity;

  // Linked leaves often share a name, and one firing must not toggle them twice.
  const speaker = linked.find(
    ({ entity }) => entity.properties.targetname === part.entity.properties.targetname,
  );
  if (speaker === part) part.activate = () => send(resting() || !(flags & DOOR.toggle));
  const knock = () => {
    if (key && door.locked && wiring.keys.delete(key)) for (const leaf of door.leaves) leaf.locked = false;
    if (!door.leaves.some((leaf) => leaf.locked)) {
      if (!door.swing) send(true);
      else if (door.opening) door.close();
      else door.open(player.position);
    } else if (resting()) {
      door.open();
      wiring.say(shared('message') ?? (key && `You need the ${key === 'item_key2' ? 'gold' : 'silver'} key`));
    }
  };
  door.thing.use = knock;
  const fire = onLeaving(door, () => wiring.fire(part));
  let knocked = -Infinity;
  part.step = () => {
    fire();
    if (automatic && !door.locked && anyoneIn(wiring, field)) send(true);
    if (player.touching !== door.thing || door.swing || shot || wiring.time < knocked + 2) return;
    knocked = wiring.time;
    knock();
  };
}

/** Quake's moves back and then aside. This one goes straight to where that one ends. */
export function wireSecretDoor(wiring: Wiring, part: Part): void {
  const door = doorOf(wiring, part);
  if (!door) return;
  const angle = keyOf(part, 'angle') * RADIANS;
  const ahead = [Math.cos(angle), 0, -Math.sin(angle)];
  const side = part.flags & SECRET.left ? -1 : 1;
  const aside = part.flags & SECRET.down ? [0, -1, 0] : [Math.sin(angle) * side, 0, Math.cos(angle) * side];
  const travel = (way: number[], key: string) =>
    keyOf(part, key) / wiring.unitsPerMetre ||
    way.reduce((sum, share, axis) => sum + Math.abs(share) * sizeOf(door)[axis], 0);
  const [width, length] = [travel(aside, 't_width'), travel(ahead, 't_length')];
  door.slide = ahead.map((share, axis) => share * length + aside[axis] * width) as Vec3;
  door.swing = 0;
  door.seconds = ((width + length) * wiring.unitsPerMetre) / 50;
  door.wait = part.flags & SECRET.once ? Infinity : waitOf(part, 5);
  door.locked =
    !(part.flags & SECRET.shoot) && !!(part.entity.properties.targetname || part.flags & SECRET.noShoot);
  door.thing.use = () => door.open() || wiring.say(part.entity.properties.message);
  part.activate = () => {
    door.opening = true;
  };
  part.step = onLeaving(door, () => wiring.fire(part));
}

export function wireButton(wiring: Wiring, part: Part): void {
  const button = doorOf(wiring, part);
  if (!button) return;
  const { player } = wiring.game;
  button.swing = 0;
  Object.assign(button, slideAsInQuake(part.entity.properties, sizeOf(button), 4, 40, wiring.unitsPerMetre));
  button.wait = waitOf(part, 1);
  const press = () => {
    button.opening = true;
  };
  part.activate = button.thing.use = press;
  // Quake's player is wider than ours, and reaches a button that is sunk into the wall.
  const reach = grown(boundsAt(button, 0), 0.2, 0.02);
  const shot = keyOf(part, 'health') > 0;
  let down = false;
  part.step = () => {
    if (!shot && button.shut && overlaps(player, reach)) press();
    if (down === (button.openness === 1)) return;
    down = !down;
    if (down) wiring.fire(part);
  };
}

/** Built at the top, it rests at the bottom. One with a name waits at the top until it is first fired at. */
export function wirePlatform(wiring: Wiring, part: Part): void {
  const platform = doorOf(wiring, part);
  if (!platform) return;
  const { unitsPerMetre, game } = wiring;
  const size = sizeOf(platform);
  const height = keyOf(part, 'height', size[1] * unitsPerMetre - 8);
  platform.swing = 0;
  platform.slide = [0, -height / unitsPerMetre, 0];
  platform.seconds = Math.abs(height / keyOf(part, 'speed', 150));
  platform.wait = 3;
  platform.restsOpen = !part.entity.properties.targetname;
  platform.openness = +platform.restsOpen;
  part.activate = () => {
    if (!platform.restsOpen) platform.opening = platform.restsOpen = true;
  };
  // It leaves once the rider is well aboard, and with flag 1 only the bottom of the shaft holds it.
  const field = grown(
    boundsAt(platform, 0),
    -Math.min(16 / unitsPerMetre + game.player.radius, size[0] / 2, size[2] / 2),
    0,
  );
  const top = field.max[1];
  field.min[1] = top - height / unitsPerMetre;
  field.max[1] = (part.flags & 1 ? field.min[1] : top) + 8 / unitsPerMetre;
  part.step = () => {
    if (!platform.restsOpen || !anyoneIn(wiring, field)) return;
    if (platform.openness === 1) platform.opening = false;
    platform.waited = Math.min(platform.waited, platform.wait - 1);
  };
}
