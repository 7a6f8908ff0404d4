/** Triggers: boxes that report which characters enter and leave them. */
import type { Box, Entity, Vec3 } from '../../formats/pack/index.ts';
import type { Character, Game, Plugin } from '../core/index.ts';

/** Metres around an entity that has no bounds. */
const POINT_REACH = 0.5;

export function overlaps({ position, radius, height }: Character, { min, max }: Box): boolean {
  return (
    position[0] + radius > min[0] &&
    position[0] - radius < max[0] &&
    position[2] + radius > min[2] &&
    position[2] - radius < max[2] &&
    position[1] + height > min[1] &&
    position[1] < max[1]
  );
}

export function grown({ min, max }: Box, across: number, up = across): Box {
  const by = (corner: Vec3, way: number) =>
    corner.map((part, axis) => part + way * (axis === 1 ? up : across)) as Vec3;
  return { min: by(min, -1), max: by(max, 1) };
}

export const volumeOf = ({ bounds, position }: Entity): Box =>
  bounds ?? grown({ min: position, max: position }, POINT_REACH);

/** Tells of each character that crosses into or out of an entity's volume, until the returned function is called. */
export function watchVolume(
  game: Game,
  entity: Entity,
  tell: (character: Character, inside: boolean) => void,
): () => void {
  const box = volumeOf(entity);
  const inside: Character[] = [];
  let watching = true;
  const stop = game.on('step', () => {
    for (let index = inside.length - 1; watching && index >= 0; index--) {
      const character = inside[index];
      if (overlaps(character, box) && game.characters.includes(character)) continue;
      inside.splice(index, 1);
      tell(character, false);
    }
    for (let index = 0; watching && index < game.characters.length; index++) {
      const character = game.characters[index];
      if (!overlaps(character, box) || inside.includes(character)) continue;
      inside.push(character);
      tell(character, true);
    }
  });
  return () => {
    watching = false;
    stop();
  };
}

/** A plugin that reports on every entity whose class starts with `trigger`. */
export function triggers(
  listener: (trigger: Entity, what: 'enter' | 'leave', character: Character) => void,
): Plugin {
  return (game) => {
    let stops: (() => void)[] = [];
    game.on('unload', () => {
      for (const stop of stops) stop();
    });
    game.on('level', () => {
      stops = game.pack.entities
        .filter((entity) => entity.bounds && entity.class.startsWith('trigger'))
        .map((entity) =>
          watchVolume(game, entity, (who, inside) => listener(entity, inside ? 'enter' : 'leave', who)),
        );
    });
  };
}
