/** Remembers the results of a level's stages, by a hash of their inputs: in memory, and in a folder if one is given. */
import { createHash, type Hash } from 'node:crypto';
import type { Work } from '../bake/work.ts';
import { decode, encode, readEntry, writeEntry } from './cache-folder.ts';

/** How many bakes a result stays in memory unused. A canceled or failed bake does not count. */
const KEPT_FOR = 2;

/** Returns a function that gives equal plain data an equal hash. It hashes each object once, so none may change. */
export function createHasher(): (value: unknown) => string {
  const known = new WeakMap<object, string>();

  function add(hash: Hash, value: object): Hash {
    if (ArrayBuffer.isView(value)) return hash.update(value as Uint8Array);
    if (value instanceof Map || value instanceof Set) return hash.update(textOf([...value]));
    return hash.update(textOf(value));
  }

  const textOf = (value: object): string =>
    Array.isArray(value)
      ? value.map(wordOf).join()
      : Object.entries(value)
          .map(([key, member]) => `${JSON.stringify(key)}:${wordOf(member)}`)
          .join();

  function wordOf(value: unknown): string {
    if (typeof value === 'function') throw new Error(`The function ${value.name} is no input for a stage.`);
    if (typeof value === 'string') return JSON.stringify(value);
    if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
    // A vector is too short to be worth a hash of its own.
    if (Array.isArray(value) && value.length <= 16) return `[${textOf(value)}]`;
    let word = known.get(value);
    word ??= add(createHash('sha256').update(`${value.constructor?.name} `), value).digest('hex');
    known.set(value, word);
    return word;
  }

  return (value) => wordOf({ value });
}

export interface StageCache {
  /** For one bake. `scope` holds all else that results depend on, such as the baker's own code. */
  begin(scope: string, folder?: string): Work['cached'];
  /** Forgets what the last few bakes had no use for. */
  finish(): void;
}

export function createStageCache(): StageCache {
  // Results are kept encoded, so that each use gets a copy of its own.
  const memory = new Map<string, { bytes: Uint8Array; usedIn: number }>();
  let bake = 0;
  return {
    begin(scope, folder) {
      const hashOf = createHasher();
      return async <Result>(stage: string, inputs: unknown, compute: () => Result | Promise<Result>) => {
        const key = hashOf([scope, stage, inputs]);
        const kept = memory.get(key)?.bytes ?? (folder === undefined ? undefined : readEntry(folder, key));
        const result = kept ? (decode(kept) as Result) : await compute();
        const bytes = kept ?? encode(result);
        if (!kept && folder !== undefined) writeEntry(folder, key, bytes);
        memory.set(key, { bytes, usedIn: bake });
        return result;
      };
    },
    finish() {
      bake++;
      for (const [key, { usedIn }] of memory) if (bake - usedIn > KEPT_FOR) memory.delete(key);
    },
  };
}
