/** The installed mods: their order, their store, and loading the game with them. */
import { same } from '../../../formats/pack/changes.ts';
import { emptyPack } from '../../../formats/pack/empty.ts';
import { LIMITS } from '../../../formats/pack/limits.ts';
import { mergePacks } from '../../../formats/pack/merge.ts';
import { InputError, type Pack } from '../../core/index.ts';
import { storageFault } from '../refusals.ts';
import { readMod } from './read.ts';
import { type Mod, problemOf, stackMods } from './stack.ts';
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
  /** The game's own packs in that load. They are merged only when there is a mod. */
  #packs: Pack[] = [];

  constructor(id: string) {
    this.#store = createModStore(id);
  }

  /** Reads the store, once. A blocked one holds no mods, and the player hears of it on adding one. */
  open(): Promise<void> {
    this.#opened ??= (async () => {
      this.mods = await this.#store.all().catch(() => []);
    })();
    return this.#opened;
  }

  #game(): Pack {
    return this.#packs.length > 0 ? mergePacks(this.#packs) : emptyPack('');
  }

  async stack(packs: Pack[]): Promise<Pack[]> {
    await this.open();
    this.#packs = packs;
    if (packs.length === 0 || this.mods.length === 0) return packs;
    const game = this.#game();
    for (const mod of this.mods) {
      try {
        mod.read = await readMod(mod, game);
      } catch (error) {
        mod.read = mod.effects = undefined;
        mod.problem = problemOf(error, mod.file);
      }
    }
    const wanted = (mod: Mod) => mod.enabled && !this.#barred.has(mod);
    const names = packs.map(({ about }) => about.name);
    const merged = stackMods(game, names, this.mods, wanted);
    this.#stacked = this.mods.filter((mod) => wanted(mod) && mod.problem === undefined);
    return [merged];
  }

  /**
   * Runs a load. A mod can merge well and still break the game's code, such as with a property of the wrong
   * type. Then the level is loaded with no mods, and again with each one more, to find which to skip.
   */
  async guard(load: () => Promise<void>): Promise<void> {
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

  /**
   * Puts a file last or, if it is an update of an installed mod, in the place of that `old` one. Throws if it is
   * no mod.
   */
  async add(file: File): Promise<{ mod: Mod; old?: Mod }> {
    if (file.size > LIMITS.fileBytes) throw new InputError(file.name, 'is too large for a mod.');
    const buffer = await file.arrayBuffer().catch(() => {
      throw new InputError(file.name, 'cannot be read. If it is a folder, zip it first.');
    });
    const bytes = new Uint8Array(buffer);
    if (bytes[0] !== 0x50) throw new InputError(file.name, 'is not a mod. Choose a .roompack or a .zip.');
    const mod: Mod = { name: '', file: file.name, bytes, enabled: true, order: 0 };
    mod.read = await readMod(mod, this.#game());
    const { isNamed, pack } = mod.read;
    const old = this.mods.find((other) =>
      isNamed ? other.name === pack.about.name : same(other.bytes, bytes),
    );
    mod.name = old?.name ?? (isNamed ? pack.about.name : this.#freeName(file.name.replace(/\.\w+$/, '')));
    mod.order = old?.order ?? (this.mods.at(-1)?.order ?? 0) + 1;
    if (old) this.replace(old, mod);
    else this.mods = [...this.mods, mod];
    return { mod, old };
  }

  #freeName(stem: string): string {
    let name = stem;
    for (let number = 2; this.mods.some((mod) => mod.name === name); number++) name = `${stem} ${number}`;
    return name;
  }

  replace(old: Mod, mod: Mod): void {
    this.mods = this.mods.map((each) => (each === old ? mod : each));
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
  retryBarred(): void {
    this.#barred.clear();
  }

  /** Stores the changes. */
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
