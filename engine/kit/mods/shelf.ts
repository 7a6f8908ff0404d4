/** The installed mods: their order, their store, and loading the game with them. */
import { InputError } from '../../../formats/pack/error.ts';
import { LIMITS } from '../../../formats/pack/limits.ts';
import type { Pack } from '../../../formats/pack/types.ts';
import type { Game } from '../../api/game.ts';
import { storageFault } from '../refusals.ts';
import { type Mod, problemOf, readMod, stackMods } from './stack.ts';
import { createModStore, type ModStore } from './store.ts';

export class Shelf {
  /** In load order. */
  mods: Mod[] = [];
  readonly #store: ModStore;
  #opened: Promise<void> | undefined;
  /** Mods that merged but that the game's own code refused. They sit out until the list next changes. */
  readonly #barred = new Set<Mod>();
  /** The mods in the last load that got as far as merging. */
  #stacked: Mod[] = [];
  #loads = 0;

  constructor(id: string) {
    this.#store = createModStore(id);
  }

  /** Reads the store, once. A blocked one holds no mods, and the player hears of it on adding one. */
  open(): Promise<void> {
    this.#opened ??= (async () => {
      this.mods = await this.#store.all().catch(() => []);
      for (const mod of this.mods) {
        try {
          mod.pack = await readMod(mod.bytes, mod.file);
        } catch (error) {
          mod.problem = problemOf(error, mod.file);
        }
      }
    })();
    return this.#opened;
  }

  async stack(packs: Pack[]): Promise<Pack[]> {
    await this.open();
    const wanted = this.mods.filter((mod) => mod.enabled && !this.#barred.has(mod));
    const hasWing = packs.some(({ about }) => about.attach);
    if (!packs.length || !(wanted.length || hasWing)) return packs;
    const merged = stackMods(packs, wanted);
    this.#stacked = wanted.filter(({ problem }) => problem === undefined);
    return [merged];
  }

  /**
   * Runs a load. A mod can merge well and still break the game's code, such as with a property of the wrong
   * type. Then the level is loaded with no mods, and again with each one more, to find which to skip.
   */
  async guard(load: () => ReturnType<Game['load']>): Promise<void> {
    const mine = ++this.#loads;
    this.#stacked = [];
    try {
      return await load();
    } catch (error) {
      if (!this.#stacked.length) throw error;
    }
    const suspects = this.#stacked;
    for (const mod of suspects) this.#barred.add(mod);
    await load();
    for (const mod of suspects) {
      this.#barred.delete(mod);
      // A later load has taken over, and must not be replaced by this one's level.
      if (mine !== this.#loads) continue;
      try {
        await load();
      } catch (error) {
        mod.problem = problemOf(error, mod.file);
        this.#barred.add(mod);
        await load();
      }
    }
  }

  /** Puts a file last or, if a mod of its name is installed, in that one's place. Throws if it is no pack. */
  async add(file: File): Promise<Mod> {
    if (file.size > LIMITS.fileBytes) throw new InputError(file.name, 'is too large for a mod.');
    const buffer = await file.arrayBuffer().catch(() => {
      throw new InputError(file.name, 'cannot be read. If it is a folder, zip it first.');
    });
    const bytes = new Uint8Array(buffer);
    if (bytes[0] !== 0x50) throw new InputError(file.name, 'is not a mod. Choose a .roompack or a .zip.');
    const pack = await readMod(bytes, file.name);
    const { name } = pack.about;
    const old = this.mods.find((mod) => mod.name === name);
    const order = old?.order ?? (this.mods.at(-1)?.order ?? 0) + 1;
    const mod = { name, file: file.name, bytes, enabled: true, order, pack };
    this.mods = old ? this.mods.with(this.mods.indexOf(old), mod) : [...this.mods, mod];
    return mod;
  }

  /** Swaps a mod with the one before (−1) or after (1), and returns those whose places changed. */
  move(mod: Mod, way: number): Mod[] {
    const from = this.mods.indexOf(mod);
    const other = this.mods[from + way];
    if (from < 0 || !other) return [];
    this.mods = this.mods.with(from, other).with(from + way, mod);
    const moved = this.mods.filter(({ order }, at) => order !== at);
    for (const each of moved) each.order = this.mods.indexOf(each);
    return moved;
  }

  /** Gives mods that the game refused another try, in their new company. */
  pardon(): void {
    this.#barred.clear();
  }

  async keep(changed: Mod[], removed: Mod[]): Promise<void> {
    try {
      await this.#store.change(
        changed,
        removed.map(({ name }) => name),
      );
    } catch (error) {
      throw new InputError(
        'Not kept',
        `this lasts only until the page closes. The browser's storage ${storageFault(error)}.`,
      );
    }
  }
}
