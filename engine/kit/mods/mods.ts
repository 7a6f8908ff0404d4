/** Mods in a game, with one import: a screen to add, order and switch them, and a store that keeps them. */
import type { About } from '../../../formats/pack/types.ts';
import type { Game, PackSource, Plugin } from '../../api/game.ts';
import { isUrl } from '../../core/load.ts';
import { showMessage } from '../../page/messages.ts';
import { needGame, needId } from '../refusals.ts';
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

/** A plugin that loads the player's mods over the game's packs, and has a screen to manage them. */
export function mods(settings: ModSettings): Mods {
  needId('mods', settings?.id);
  const shelf = new Shelf(settings.id);
  /** Each is announced once, however many levels the game goes on to load. */
  const announced = new Set<string>();
  let live: { game: Game; screen: Screen; sources: PackSource[] } | undefined;
  let queue = Promise.resolve();
  const attached = () => needGame('mods', live);

  function announce({ game, screen }: NonNullable<typeof live>): void {
    const problems = shelf.mods.flatMap(({ enabled, problem }) => (enabled && problem) || []);
    const news = problems.filter((problem) => !announced.has(problem));
    for (const problem of news) announced.add(problem);
    screen.show(shelf.mods);
    if (!news.length || screen.isOpen) return;
    const text = `${news.length > 1 ? 'Mods were' : 'A mod was'} skipped. ${news.join(' ').slice(0, 600)}`;
    showMessage(game.canvas, text, { 'Show mods': screen.open, Close: () => {} });
  }

  /** Changes run in turn. Each is kept only after the game has loaded with it, so that none can stop it starting. */
  function change(edit: (faults: string[]) => Mod[] | Promise<Mod[]>): Promise<void> {
    const { game, screen } = attached();
    queue = queue.then(async () => {
      const faults: string[] = [];
      screen.tell('Loading…');
      try {
        await shelf.open();
        const before = shelf.mods;
        const changed = await edit(faults);
        const removed = before.filter((old) => shelf.mods.every(({ name }) => name !== old.name));
        if (live && changed.length + removed.length > 0) {
          shelf.pardon();
          await game.load(live.sources, { keepPlace: true });
          keepFooting(game);
          await shelf.keep(changed, removed);
        }
      } catch (error) {
        faults.push((error as Error).message);
      }
      screen.show(shelf.mods);
      screen.tell(faults.join('\n'), true);
    });
    return queue;
  }

  function add(...files: File[]): Promise<void> {
    attached().screen.open();
    return change(async (faults) => {
      const added: Mod[] = [];
      for (const file of files) {
        try {
          added.push(await shelf.add(file));
        } catch (error) {
          faults.push(problemOf(error, file.name));
        }
      }
      return added;
    });
  }

  const plugin: Plugin = (game) => {
    const screen = createScreen(game, settings, {
      add,
      move: (mod, way) => change(() => shelf.move(mod, way)),
      enable: (mod, enabled) => change(() => [Object.assign(mod, { enabled })]),
      remove: (mod) =>
        change(() => {
          shelf.mods = shelf.mods.filter((other) => other !== mod);
          return [];
        }),
    });
    const own = { game, screen, sources: [] as PackSource[] };
    live = own;
    // A mod may load well and break the game's code later, such as with a model that lacks an animation. A
    // menu of the game's own may then be out of reach, and the mod is back at each reload.
    function offerWayOut({ message }: ErrorEvent): void {
      const files = shelf.mods.flatMap(({ enabled, problem, file }) => (enabled && !problem ? file : []));
      if (!files.length || screen.isOpen) return;
      removeEventListener('error', offerWayOut);
      const text = `The game met an error, and a mod may be the cause. Try turning off ${files.join(' or ').slice(0, 300)}.`;
      showMessage(game.canvas, `${text} (${message.slice(0, 300)})`, {
        'Show mods': screen.open,
        Close: () => {},
      });
    }
    // Standing in for `load` shows which packs to load again, and lets a failure be tried without the mods.
    const { load } = game;
    game.load = async (sources, how) => {
      await shelf.guard(() => load(sources, how));
      own.sources = sources;
      screen.offerEditor(sources.filter(isUrl));
      announce(own);
      if (live === own) addEventListener('error', offerWayOut);
    };
    return () => {
      removeEventListener('error', offerWayOut);
      screen.destroy();
      live = undefined;
    };
  };
  plugin.packs = (packs) => shelf.stack(packs);

  return Object.defineProperty(
    Object.assign(plugin, { add, open: () => attached().screen.open() }),
    'installed',
    {
      get: (): InstalledMod[] =>
        shelf.mods.map(({ pack, name, file, enabled, problem }) => ({
          ...pack?.about,
          name,
          file,
          enabled,
          problem: enabled ? problem : undefined,
        })),
    },
  ) as Mods;
}

/** A player who stood in a wing that has just gone would fall for ever. */
function keepFooting(game: Game): void {
  const spawn = game.pack.level?.spawn;
  if (spawn && !game.raycast(game.player.pose, [0, -1, 0])) game.player.pose = [...spawn];
}
