import type { Pack } from './types.ts';

export function emptyPack(name: string): Pack {
  return {
    about: { name },
    entities: [],
    textures: new Map(),
    pngs: new Map(),
    models: new Map(),
    sounds: new Map(),
  };
}
