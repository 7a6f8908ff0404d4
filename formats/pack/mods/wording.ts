/** A mod's changes as lines for a player. */
import type { Change } from './effects.ts';

type Localize = (english: string, values: Record<string, string | number>) => string;

/** The most names in one line. */
const NAMED = 4;

/** `localize` is the engine's. Each phrase is whole, so that it can be translated. */
export function wordChange({ what, names: all }: Change, localize: Localize): string {
  const listed = all.slice(0, NAMED).join(', ');
  const count = all.length - NAMED;
  const names = count > 0 ? localize('{names} and {count} more', { names: listed, count }) : listed;
  return {
    'adds wing': localize('Adds a wing at “{names}”', { names }),
    'replaces level': localize('Replaces the level', {}),
    'adds texture': localize('Adds textures: {names}', { names }),
    'replaces texture': localize('Replaces textures: {names}', { names }),
    'adds model': localize('Adds models: {names}', { names }),
    'replaces model': localize('Replaces models: {names}', { names }),
    'adds sound': localize('Adds sounds: {names}', { names }),
    'replaces sound': localize('Replaces sounds: {names}', { names }),
    'adds object': localize('Adds objects: {names}', { names }),
    'replaces object': localize('Replaces objects: {names}', { names }),
    'removes object': localize('Removes objects: {names}', { names }),
  }[what];
}
