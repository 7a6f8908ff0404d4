/** Counts in messages, and the refusal of a level that has more of something than a pack can hold. */
import { InputError } from '../pack/error.ts';
import { LIMITS } from '../pack/limits.ts';

type Counted = 'triangles' | 'rooms' | 'portals' | 'textures' | 'materials' | 'props' | 'entities';

export function checkCount(file: string, kind: Counted, count: number): void {
  if (count <= LIMITS[kind]) return;
  throw new InputError(
    file,
    `has at least ${count} ${kind}; the limit is ${LIMITS[kind]}. Simplify it, or split it up.`,
  );
}

/** "1 room", "1,200 rooms". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
