/** What a floor holds beside its enemies: loot, the door that the key opens, and fires. */
import {
  addParticles,
  distance,
  entityClass,
  type Game,
  type Plugin,
  turnByAngles,
  type Vec3,
} from 'enfilade';
import type { Delve, Hero } from './delve.ts';

type Item = keyof Hero['bag'];

const LOOT: Record<Item, { count: number; sound: string; found: string }> = {
  bolts: { count: 4, sound: 'rattle', found: 'Four bolts.' },
  potion: { count: 1, sound: 'take', found: 'A healing potion.' },
  oil: { count: 1, sound: 'take', found: 'A jar of lamp oil.' },
  gold: { count: 10, sound: 'coins', found: 'Ten gold.' },
  key: { count: 1, sound: 'take', found: 'The jade key. Now find its door.' },
};

/** Metres, as seen from above. */
const PICK_UP = 1.3;
/** Seconds for which it leaps, and cannot be taken. */
const LEAP = 0.6;

/** It turns and bobs until the hero comes near, or the floor goes. */
export function dropLoot(game: Game, delve: Delve, item: Item, [x, y, z]: Vec3): void {
  const thing = game.addThing(item, { position: [x, y, z] });
  const listeners = [game.on('step', step), game.on('unload', remove)];
  let age = 0;

  function remove(): void {
    for (const stop of listeners) stop();
    thing.remove();
  }

  function step(seconds: number): void {
    age += seconds;
    thing.position[1] =
      y + 0.12 + (age < LEAP ? Math.sin((age / LEAP) * Math.PI) * 0.9 : Math.sin(age * 2.5) * 0.04);
    turnByAngles(thing.rotation, age * 90);
    const [heroX, , heroZ] = game.player.position;
    if (delve.phase !== 'playing' || age < LEAP || Math.hypot(heroX - x, heroZ - z) > PICK_UP) return;
    const { count, sound, found } = LOOT[item];
    delve.hero.bag[item] += count;
    delve.audio.play(sound, { volume: 0.6, rate: item === 'key' ? 0.8 : 1.1 });
    delve.screen.say(found, 2);
    remove();
  }
}

export const loot = (delve: Delve): Plugin =>
  entityClass('loot', { item: 'gold' }, ({ position, properties }, game) =>
    dropLoot(game, delve, properties.item as Item, position),
  );

/** The jade lamp over the way down smoulders until the key is found. */
export const descent = (delve: Delve, onDescend: () => void): Plugin =>
  entityClass('descent', {}, (_, game) => ({
    step() {
      // The one lamp of a floor, under the name that joining gave it.
      const [lamp] = game.lamps.names;
      const brightness = delve.hero.bag.key ? 1.1 : 0.25;
      if (game.lamps.get(lamp) !== brightness) game.lamps.set(lamp, brightness);
    },
    use() {
      if (delve.phase !== 'playing') return;
      delve.audio.play(delve.hero.bag.key ? 'unlock' : 'rattle');
      if (delve.hero.bag.key) onDescend();
      else delve.screen.say('Locked. The jade key is somewhere on this floor.');
    },
  }));

/** Flames over each brazier. */
export const braziers: Plugin = (game) => {
  const fire = addParticles(game, { preset: 'fire', radius: 0.13 });
  return entityClass('brazier', {}, ({ position }) => {
    const flames = fire.stream(position, 0);
    return { step: () => (flames.rate = distance(position, game.player.position) < 18 ? 22 : 0) };
  })(game);
};
