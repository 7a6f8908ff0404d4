/** `game.load`: puts a new level in the old one's place, once all of it has arrived. */
import { createRoomGraph } from '../../cull/index.ts';
import { InputError } from '../../formats/pack/error.ts';
import { isDoor } from '../../formats/pack/properties.ts';
import type { Pack } from '../../formats/pack/types.ts';
import type { Game, GameConfig, LoadedLevel, PackSource } from '../api/game.ts';
import { hideMessage, messageOf, type showMessage } from '../page/messages.ts';
import type { createPlay } from '../play/play.ts';
import { createView } from '../scene/camera-view.ts';
import type { Internals } from '../scene/internals.ts';
import { RoomWatch } from '../scene/room-watch.ts';
import { removeLevelThings } from '../scene/things.ts';
import { isUrl, loadPacks } from './load.ts';

export function levelOf({ level, entities }: Pack): LoadedLevel {
  const { rooms = [], portals = [], sightlines } = level ?? {};
  const doors = entities.filter(isDoor);
  return { rooms, portals, doors, graph: createRoomGraph(rooms, portals, sightlines) };
}

export function createLoader(
  state: Internals,
  loop: ReturnType<typeof createPlay>,
  config: GameConfig,
  tell: typeof showMessage,
  lifetime: AbortSignal,
): Game['load'] {
  const { game, emit } = state;
  const { canvas, use: plugins = [] } = config;
  let loading: AbortController | undefined;
  let loaded: PackSource[] | undefined;
  let extras: typeof import('./extras.ts') | undefined;
  let latestLoad: Promise<void> | undefined;

  function install(pack: Pack, keepPlace: boolean): void {
    const level = levelOf(pack);
    if (loaded) {
      state.rooms.close(game.level.rooms, emit);
      emit('unload');
    }
    game.pack = pack;
    game.level = level;
    state.rooms = new RoomWatch(level.graph);
    state.views = game.cameras.map((camera) => createView(game, camera));
    state.lampLight = state.steps.lamps = undefined;
    if (pack.level?.lamps) state.lampLight = extras?.lightLamps(state, pack.level, keepPlace);
    else state.lamps.clear();
    state.renderer?.setPack(pack);
    removeLevelThings(state);
    for (const entity of pack.entities) {
      const { model, position, rotation, scale, solid } = entity;
      if (model !== undefined) game.addThing(model, { position, rotation, scale, solid }).entity = entity;
    }
    loop.load(pack, level.graph, keepPlace);
    loop.aim();
    config.onLevel?.(level);
    emit('level', level, { keepPlace });
  }

  /** If the game's own code throws on the new level, the old one is put back, with the player where they stood. */
  function swapIn(pack: Pack, keepPlace: boolean): void {
    const old = game.pack;
    const { pose } = game.player;
    try {
      // With no level before, there is no place to keep.
      install(pack, keepPlace && old.level !== undefined);
    } catch (error) {
      if (game.pack === old || !loaded) throw error;
      game.player.pose = pose;
      install(old, true);
      throw error;
    }
  }

  /** A failure is already on the page. */
  const loadAgain = (sources: PackSource[], keepPlace: boolean) =>
    game.load(sources, { keepPlace }).catch(() => {});

  /** The dev server sends this when it has baked a level again. */
  async function swapPack(event: Event): Promise<void> {
    // A load that is under way may have fetched the older pack.
    await latestLoad?.catch(() => {});
    const address = (url: string | URL) => new URL(url, document.baseURI).href;
    const changed = address((event as CustomEvent<string>).detail);
    if (loaded?.some((source) => isUrl(source) && address(source) === changed)) loadAgain(loaded, true);
  }

  window.addEventListener('enfilade:pack', swapPack, { signal: lifetime });
  lifetime.addEventListener('abort', () => loading?.abort());

  async function attempt(sources: PackSource[], keepPlace: boolean): Promise<void> {
    if (lifetime.aborted) throw new InputError('game', 'is destroyed. Make another with createGame.');
    loading?.abort();
    const mine = new AbortController();
    loading = mine;
    const { signal } = mine;
    const report = (fraction: number) => {
      if (signal.aborted) return;
      config.onProgress?.(fraction);
      emit('progress', fraction);
    };
    try {
      report(0);
      const pack = await loadPacks(sources, plugins, signal, report);
      if (pack.level?.lamps) extras = await import('./extras.ts');
      await state.fetching;
      report(1);
      if (signal.aborted) return;
      if (state.renderer) hideMessage(canvas);
      swapIn(pack, keepPlace);
      loaded = [...sources];
    } catch (error) {
      if (signal.aborted) return;
      mine.abort();
      tell(canvas, messageOf(error), { 'Try again': () => loadAgain(sources, keepPlace), Close: () => {} });
      emit('error', error as Error);
      throw error;
    }
  }

  return (sources, { keepPlace = false } = {}) =>
    plugins.reduceRight(
      (inner, plugin) => () => plugin.aroundLoad?.(inner, sources) ?? inner(),
      () => (latestLoad = attempt(sources, keepPlace)),
    )();
}
