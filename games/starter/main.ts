import { createGame, entityClass, mods, saves, ui, type WorldState, worldMemory } from 'enfilade';
import level from './level.glb';

// The id keeps this game's saves and mods apart from other games' on the same site. Never change it.
const id = 'enfilade-starter';
const store = saves<WorldState>({ id });
const world = worldMemory(); // Remembers the player's place, the doors, and what has been removed.
world.restore(store.load());

const hud = ui({
  pauseMenu: () => ({
    title: 'Paused',
    items: [
      { label: 'Resume', select: () => hud.close() },
      { label: 'Save', select: () => store.save(world.snapshot()) && hud.say('Saved.') },
      { label: 'Erase the save', select: () => store.erase() },
    ],
  }),
});

// This runs for each object in the level whose custom property "class" is "key".
const keys = entityClass('key', { opens: '' }, (key, { doors }) => ({
  use() {
    for (const door of doors) if (door.name === key.properties.opens) door.locked = false;
    key.remove();
    hud.say(`You take the key to the ${key.properties.opens}.`);
  },
}));

const game = await createGame({
  canvas: document.querySelector('canvas') as HTMLCanvasElement,
  packs: [level],
  use: [hud, store, world, keys, mods({ id })],
});
game.on('door', (_door, what) => what === 'locked' && hud.say('Locked. The key must be near.'));

hud.say('Click to look. WASD walks, E uses.', 6);
game.start();
