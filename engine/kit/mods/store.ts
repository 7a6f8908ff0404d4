/**
 * Installed mods in IndexedDB, one record each, so that two tabs never overwrite each other's. As with saves,
 * the game's id names the store and its address does not.
 */

/** The database's version. A browser refuses to open one that a newer game has upgraded. */
const STORE_FORMAT = 1;
const TABLE = 'mods';

export interface StoredMod {
  /** The key. It is the pack's own name, so a later file of that name is an update, or else the file's. */
  name: string;
  file: string;
  bytes: Uint8Array;
  enabled: boolean;
  /** Mods load in ascending order. */
  order: number;
  /** For a game's whole folder, edited: the pack that it is a copy of. It must not replace another level. */
  copyOf?: string;
  /** Set once every sound in it has been decoded, which is too slow to do at each start. */
  soundsPlay?: boolean;
}

export interface ModStore {
  all(): Promise<StoredMod[]>;
  /** Writes and deletes together, or not at all. */
  change(kept: StoredMod[], removed?: string[]): Promise<void>;
}

export function createModStore(id: string): ModStore {
  const open = () =>
    new Promise<IDBDatabase>((resolve, reject) => {
      const request = indexedDB.open(`enfilade:${encodeURIComponent(id)}:mods`, STORE_FORMAT);
      request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: 'name' });
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  async function transact<Result>(mode: IDBTransactionMode, work: (table: IDBObjectStore) => Result) {
    const database = await open();
    try {
      const transaction = database.transaction(TABLE, mode);
      const result = work(transaction.objectStore(TABLE));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return result;
    } finally {
      database.close();
    }
  }

  return {
    async all() {
      const { result } = await transact('readonly', (table) => table.getAll());
      return (result as StoredMod[]).sort((a, b) => a.order - b.order);
    },
    change: (kept, removed = []) =>
      transact('readwrite', (table) => {
        for (const { name, file, bytes, enabled, order, copyOf, soundsPlay } of kept)
          table.put({ name, file, bytes, enabled, order, copyOf, soundsPlay });
        for (const name of removed) table.delete(name);
      }),
  };
}
