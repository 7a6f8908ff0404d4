import { createGame, entityClass } from 'enfilade';
import level from './level.glb';

/** Keeps this game's saves apart from other games' on the same site. Never change it. */
export const id = 'enfilade-starter';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const say = (text: string) => document.querySelector('#message')?.replaceChildren(text);

// Each object in the level whose custom property "class" is "key" runs this.
const keys = entityClass('key', { opens: '' }, (key, game) => ({
  use() {
    for (const door of game.doors) if (door.name === key.properties.opens) door.locked = false;
    key.remove();
    say(`You take the key to the ${key.properties.opens}.`);
  },
}));

const game = await createGame({
  canvas,
  packs: [level],
  options: { look: { fog: { color: '#06060e', near: 6, far: 30 } } },
  use: [keys],
});

game.on('door', (_door, what) => say(what === 'locked' ? 'Locked. The key must be near.' : ''));
say('Click to look around. W A S D walks, and E uses.');
game.start();
