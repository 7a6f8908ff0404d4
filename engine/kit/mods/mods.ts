/** Mods in a game, with one import: a screen to add, order and switch them, and a store that keeps them. */
import type { About } from '../../../formats/pack/types.ts';
import { type Game, localize, type PackSource, type Plugin, showMessage } from '../../core/index.ts';
import { needGame, needId } from '../refusals.ts';
import { rememberFooting } from './footing.ts';
import { createScreen, type Screen } from './screen.ts';
import type { ModSettings } from './settings.ts';
import { Shelf } from './shelf.ts';
import { type Mod, problemOf } from './stack.ts';

/** A mod that the player has installed, with what its pack says of itself. */
export interface InstalledMod extends About {
  file: string;
  enabled: boolean;
  /** Why it is skipped, if it is. */
  problem?: string;
}

/** What `mods` returns. */
export interface Mods extends Plugin {
  /** In load order. */
  readonly installed: InstalledMod[];
  /** Shows the screen, and pauses the game until it is closed. */
  open(): void;
  /** Installs files as a drop does, and loads the level again. What goes wrong is shown on the screen. */
  add(...files: File[]): Promise<void>;
}

interface Live {
  game: Game;
  screen: Screen;
  /** Those of the level that is loaded. */
  sources: readonly PackSource[];
}

/** A plugin that loads the player's mods over the game's packs, and has a screen to manage them. */
export function mods(settings: ModSettings): Mods {
  needId('mods', settings?.id);
  const shelf = new Shelf(settings.id);
  /** Each is announced once, however many levels the game goes on to load. */
  const announced = new Set<string>();
  let live: Live | undefined;
  let queue = Promise.resolve();
  const attached = () => needGame('mods', live);

  function offerScreen({ game, screen }: Live, text: string): void {
    showMessage(game.canvas, text, { [localize('Show mods')]: screen.open, [localize('Close')]: () => {} });
  }

  function announce(to: Live): void {
    const problems = shelf.mods.flatMap(({ enabled, problem }) => (enabled && problem) || []);
    const news = problems.filter((problem) => !announced.has(problem));
    for (const problem of news) announced.add(problem);
    if (!news.length || to.screen.isOpen) return;
    const heading = news.length > 1 ? localize('Mods were skipped.') : localize('A mod was skipped.');
    offerScreen(to, `${heading} ${news.join(' ').slice(0, 600)}`);
  }

  /**
   * A mod may load well and break the game's code later, such as with a model that lacks an animation. A menu of
   * the game's own may then be out of reach, and the mod is back at each reload.
   */
  function offerWayOut({ message }: ErrorEvent): void {
    const files = shelf.mods.flatMap(({ enabled, problem, file }) => (enabled && !problem ? file : []));
    if (!files.length || !live || live.screen.isOpen) return;
    removeEventListener('error', offerWayOut);
    const text = localize('The game met an error, and a mod may be the cause. Try turning off {files}.', {
      files: files.join(', ').slice(0, 300),
    });
    offerScreen(live, `${text} (${message.slice(0, 300)})`);
  }

  async function reload(): Promise<void> {
    if (!live) return;
    const { game, sources } = live;
    const keepFooting = rememberFooting(game);
    shelf.retryBarred();
    await game.load([...sources], { keepPlace: true });
    keepFooting();
  }

  /**
   * Changes run in turn. `edit` alters the list, loads the game with it, and returns the mods to store. So each is
   * kept only after the game has loaded with it, and none can stop it starting.
   */
  function change(edit: (faults: string[]) => Promise<Mod[]>): Promise<void> {
    const { screen } = attached();
    queue = queue.then(async () => {
      const faults: string[] = [];
      screen.tell(localize('Loading…'));
      try {
        await shelf.open();
        const before = shelf.mods;
        const changed = await edit(faults);
        const removed = before.filter((old) => shelf.mods.every(({ name }) => name !== old.name));
        if (changed.length + removed.length > 0) await shelf.keep(changed, removed);
      } catch (error) {
        faults.push((error as Error).message);
      }
      screen.show(shelf.mods);
      screen.tell(faults.join('\n'), true);
    });
    return queue;
  }

  const rearrange = (edit: () => Mod[]) =>
    change(async () => {
      const changed = edit();
      await reload();
      return changed;
    });

  async function install(files: File[], faults: string[]): Promise<Mod[]> {
    const added: { mod: Mod; old?: Mod }[] = [];
    for (const file of files) {
      try {
        added.push(await shelf.add(file));
      } catch (error) {
        faults.push(problemOf(error, file.name));
      }
    }
    if (added.length > 0) await reload();
    // An update that cannot load must not cost the player the version that could.
    const failed = added.flatMap(({ mod, old }) => (mod.problem && old && !old.problem ? { mod, old } : []));
    for (const { mod, old } of failed) {
      shelf.replace(mod, old);
      faults.push(`${mod.problem} ${localize('The version that was installed is kept.')}`);
    }
    if (failed.length > 0) await reload();
    const touched = added.flatMap(({ mod, old }) => [mod, old]);
    return shelf.mods.filter((mod) => touched.includes(mod));
  }

  function add(...files: File[]): Promise<void> {
    attached().screen.open();
    return change((faults) => install(files, faults));
  }

  const plugin: Plugin = (game) => {
    const screen = createScreen(game, settings, {
      add,
      move: (mod, way) => rearrange(() => shelf.move(mod, way)),
      enable: (mod, enabled) => rearrange(() => [Object.assign(mod, { enabled })]),
      remove: (mod) =>
        rearrange(() => {
          shelf.mods = shelf.mods.filter((other) => other !== mod);
          return [];
        }),
    });
    live = { game, screen, sources: [] };
    return () => {
      removeEventListener('error', offerWayOut);
      screen.destroy();
      live = undefined;
    };
  };
  plugin.packs = (packs) => shelf.stack(packs);
  plugin.aroundLoad = async (attempt, sources) => {
    await shelf.guard(attempt);
    if (!live) return;
    live.sources = sources;
    live.screen.offerEditor(sources.filter((source) => typeof source === 'string' || source instanceof URL));
    live.screen.show(shelf.mods);
    announce(live);
    addEventListener('error', offerWayOut);
  };

  const methods = Object.assign(plugin, { add, open: () => attached().screen.open(), installed: [] });
  return Object.defineProperty(methods, 'installed', {
    get: (): InstalledMod[] =>
      shelf.mods.map(({ read, name, file, enabled, problem }) => ({
        ...read?.pack.about,
        name,
        file,
        enabled,
        problem: enabled ? problem : undefined,
      })),
  });
}
