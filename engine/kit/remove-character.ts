import { type Character, type Game, InputError } from '../core/index.ts';

/**
 * Takes a character out of the game, with its thing. Its chase, shadow and footsteps end, and what it holds goes too.
 * To leave a body behind, first set its `thing` to undefined. A second call does nothing.
 */
export function removeCharacter(game: Game, character: Character): void {
  if (character === game.player)
    throw new InputError(
      'removeCharacter',
      'cannot remove the player. To stop them, use game.hold("control").',
    );
  const index = game.characters.indexOf(character);
  if (index >= 0) game.characters.splice(index, 1);
  game.things.find((thing) => thing === character.thing)?.remove();
}
