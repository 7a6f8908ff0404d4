/** Two things that cannot be: a widow who is only in the cloakroom's mirror, and a passage that loops. */
import { animate, entityClass, type Game, type Plugin, turnByAngles, type Warp } from 'enfilade';
import type { Night } from './night.ts';

/** She stands at her mark, and turns to watch the player. */
const reflection = entityClass('reflection', {}, ({ position }, game) => {
  const thing = game.addThing('widow', { position, scale: [0.9, 0.9, 0.9], mirrors: 'only' });
  animate(game, thing).play('drift');
  return {
    step() {
      const [x, , z] = game.player.position;
      turnByAngles(thing.rotation, (Math.atan2(position[0] - x, position[2] - z) * 180) / Math.PI);
    },
    destroy: () => thing.remove(),
  };
});

/** While the torch is lit, the passage's far end leads back to its start. The way out is always open. */
const loopingPassage = (night: Night) => (game: Game) => {
  let rounds = 0;
  let end: Warp | undefined;
  // A mod may have put another house in this one's place.
  game.on('level', () => {
    end = game.warps?.find(({ name }) => name === 'end east');
  });
  game.on('step', () => {
    const wanted = game.flashlight ? 'start west' : 'end west';
    if (end && end.to !== wanted) end.to = wanted;
  });
  game.on('warp', (character, { name, to }) => {
    if (character !== game.player || name !== 'end east' || to !== 'start west') return;
    if (++rounds % 2 === 0) night.screen.say('You have passed that picture before.');
  });
};

export const hauntings = (night: Night): Plugin[] => [reflection, loopingPassage(night)];
