import type { Lists } from './types.ts';

export function packLists(lists: readonly ArrayLike<number>[]): Lists {
  const offsets = new Uint32Array(lists.length + 1);
  for (let i = 0; i < lists.length; i++) offsets[i + 1] = offsets[i] + lists[i].length;
  const items = new Uint32Array(offsets[lists.length]);
  for (let i = 0; i < lists.length; i++) items.set(lists[i], offsets[i]);
  return { offsets, items };
}

/** A view of one list. It allocates, so per-frame code reads `offsets` itself. */
export function listAt({ offsets, items }: Lists, index: number): Uint32Array {
  return items.subarray(offsets[index], offsets[index + 1]);
}
