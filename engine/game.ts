/** `createGame`: ties the loop, the renderer and the page together, and owns loading and the game's lifetime. */
import { createRoomGraph } from '../cull/index.ts';
import { emptyPack } from '../formats/pack/empty.ts';
import { InputError } from '../formats/pack/error.ts';
import type { Pack } from '../formats/pack/types.ts';
import type { Camera, Game, GameConfig, LoadedLevel, Options, PackSource, Placement, Stats } from './api.ts';
import { fitCanvas, openContext } from './canvas.ts';
import { createEvents } from './events.ts';
import { drawFrame, warmUp } from './frame.ts';
import { INTERNALS, type Internals, internalsOf } from './internals.ts';
import { isUrl, loadPacks } from './load.ts';
import { hideMessage, messageOf, showMessage } from './messages.ts';
import { checkOptions, inHeadset } from './options.ts';
import { LiveOverlay } from './overlay.ts';
import { createPlay } from './play/play.ts';
import type { Play } from './play/types.ts';
import { isDoor } from './properties.ts';
import { createProps } from './props/props.ts';
import { ShaderError } from './renderer/programs.ts';
import { Renderer } from './renderer/renderer.ts';
import { readCanvas } from './renderer/screen.ts';
import { RoomWatch } from './room-watch.ts';
import { LiveThing } from './things.ts';
import { createView } from './visibility.ts';
import { attachVr } from './xr/vr.ts';

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

const reloadPage = () => location.reload();

/** Makes a game on a canvas, and resolves once its packs are loaded. Call `start` to play it. */
export async function createGame(config: GameConfig): Promise<Game> {
  if (!config?.canvas?.getContext)
    throw new InputError('createGame', 'needs a canvas: createGame({ canvas, packs }).');
  let game: Game | undefined;
  try {
    hideMessage(config.canvas);
    game = assemble(config);
    const loading = game.load(config.packs);
    warmUp(internalsOf(game));
    await loading;
    return game;
  } catch (error) {
    game?.destroy();
    if (config.messages !== false) showMessage(config.canvas, messageOf(error), { 'Try again': reloadPage });
    throw error;
  }
}

function levelOf({ level, entities }: Pack): LoadedLevel {
  const { rooms = [], portals = [], sightlines } = level ?? {};
  const doors = entities.filter(isDoor);
  return { rooms, portals, doors, graph: createRoomGraph(rooms, portals, sightlines) };
}

const createCamera = (camera?: Partial<Camera>): Camera => ({
  pose: [0, 0, 0, 0, 0],
  fov: null,
  near: null,
  viewport: [0, 0, 1, 1],
  active: true,
  ...camera,
});

function createStats(state: () => Internals): Stats {
  return {
    get strategy() {
      return state().strategy;
    },
    get rooms() {
      const { rooms, game } = state();
      return [...rooms.shown.slice(0, rooms.count).sort()].map((room) => game.level.rooms[room].name);
    },
    get triangles() {
      return state().renderer?.triangles ?? 0;
    },
    get props() {
      return state().props;
    },
    get drawCalls() {
      return state().renderer?.drawCalls ?? 0;
    },
  };
}

function assemble(config: GameConfig): Game {
  const { canvas, use: plugins = [] } = config;
  const firstOptions = checkOptions(config.options ?? {});
  const gl = openContext(canvas);
  const { on, emit, clear } = createEvents();
  const lifetime = new AbortController();
  const cleanups: (() => void)[] = [];
  const camera = createCamera();
  const cameras = [camera];
  const things: LiveThing[] = [];
  const overlay = new LiveOverlay();
  const tell: typeof showMessage = config.messages === false ? () => {} : showMessage;
  let loading: AbortController | undefined;
  let loaded: PackSource[] | undefined;
  let pausedBeforeLoss = false;

  function draw(seconds: number): void {
    try {
      drawFrame(state, seconds);
    } catch (error) {
      if (error instanceof ShaderError) {
        game.stop();
        game.xr.leave();
        tell(canvas, error.message);
      }
      throw error;
    }
  }

  const loop = createPlay({
    canvas,
    things,
    // A game may replace the pose, so the loop must ask for it each time.
    get pose() {
      return camera.pose;
    },
    get rig() {
      return state.headset?.rig;
    },
    emit: emit as never,
    draw,
  });

  function addThing(what: Parameters<LiveThing['show']>[0], placement?: Partial<Placement>): LiveThing {
    const thing = new LiveThing(state);
    if (what !== '') thing.show(what);
    return thing.enter(placement);
  }

  function resize(options: Options): void {
    const size = fitCanvas(gl, options);
    if (size[0] === game.size[0] && size[1] === game.size[1]) return;
    game.size = size;
    overlay.resize(size);
    emit('resize');
  }

  function takeOptions(options: Options): void {
    const headsetOptions = inHeadset(options);
    resize(options);
    game.options = state.flatOptions = options;
    state.headsetOptions = headsetOptions;
  }

  function install(pack: Pack, keepPlace: boolean): void {
    const level = levelOf(pack);
    if (loaded) {
      state.rooms.close(state);
      emit('unload');
    }
    game.pack = pack;
    game.level = level;
    state.rooms = new RoomWatch(level.graph);
    state.views = cameras.map((each, index) => createView(game, each, index));
    state.renderer?.setPack(pack);
    const own = things.filter((thing) => !thing.entity);
    things.length = 0;
    for (const thing of own) things.push(thing.forgetLevel());
    for (const entity of pack.entities) {
      const { model, position, rotation, scale, solid } = entity;
      if (model !== undefined) addThing(model, { position, rotation, scale, solid }).entity = entity;
    }
    loop.load(pack, level.graph, keepPlace);
    loop.aim();
  }

  async function load(sources: PackSource[], { keepPlace = false } = {}): Promise<void> {
    if (lifetime.signal.aborted) throw new InputError('game', 'is destroyed. Make another with createGame.');
    loading?.abort();
    const mine = new AbortController();
    loading = mine;
    const { signal } = mine;
    const report = (fraction: number) => {
      if (signal.aborted) return;
      config.onProgress?.(fraction);
      emit('progress', fraction);
    };
    let pack: Pack;
    try {
      report(0);
      pack = await loadPacks(sources, plugins, signal, report);
    } catch (error) {
      if (signal.aborted) return;
      mine.abort();
      const again = () => void load(sources, { keepPlace }).catch(() => {});
      tell(canvas, messageOf(error), { 'Try again': again, Close: () => {} });
      emit('error', error as Error);
      throw error;
    }
    report(1);
    if (signal.aborted) return;
    if (state.renderer) hideMessage(canvas);
    // With no level before, there is no place to keep.
    const how = { keepPlace: keepPlace && game.pack.level !== undefined };
    install(pack, how.keepPlace);
    loaded = [...sources];
    config.onLevel?.(game.level);
    emit('level', game.level, how);
  }

  function loseContext(event?: Event): void {
    // Without this the browser never restores it.
    event?.preventDefault();
    state.renderer = undefined;
    pausedBeforeLoss = game.paused;
    game.paused = true;
    const text = 'The browser reset its graphics. The game is paused, and will go on when they are back.';
    tell(canvas, text, { 'Reload the page': reloadPage });
    emit('contextLost');
  }

  function restoreContext(): void {
    state.renderer = new Renderer(gl, game.pack);
    game.paused = pausedBeforeLoss;
    hideMessage(canvas);
    emit('contextRestored');
    if (!state.headset) game.draw(0);
  }

  /** The dev server sends this when it has baked a level again. */
  function swapPack(event: Event): void {
    const address = (url: string | URL) => new URL(url, document.baseURI).href;
    const changed = address((event as CustomEvent<string>).detail);
    if (loaded?.some((source) => isUrl(source) && address(source) === changed)) {
      // A failure is already on the page.
      load(loaded, { keepPlace: true }).catch(() => {});
    }
  }

  const empty = emptyPack('');
  const own: Writable<Omit<Game, keyof Play | 'xr' | 'props'>> = {
    canvas,
    pack: empty,
    level: levelOf(empty),
    options: firstOptions,
    size: [0, 0],
    stats: createStats(() => state),
    camera,
    cameras,
    center: null,
    strategy: null,
    things,
    lights: [],
    flashlight: null,
    overlay,
    on,
    load,
    addThing,
    draw(seconds = 1 / 60) {
      loop.aim();
      draw(seconds);
    },
    readPixels() {
      const { renderer } = state;
      return renderer
        ? readCanvas(renderer, renderer.target(game.size), overlay)
        : new ImageData(...game.size);
    },
    setOptions(changes) {
      takeOptions(checkOptions(changes, game.options));
      emit('options', game.options);
    },
    addCamera(settings) {
      const added = createCamera(settings);
      state.views.push(createView(game, added, cameras.push(added) - 1));
      return added;
    },
    removeCamera(removed) {
      const index = cameras.indexOf(removed);
      if (index === 0)
        throw new InputError('game', 'the main camera cannot be removed. Set its "active" to false.');
      if (index < 0) return;
      cameras.splice(index, 1);
      state.views.splice(index, 1);
      for (const view of state.views.slice(index)) view.index--;
    },
    roomAt: (point) => game.level.rooms[point ? state.rooms.roomAt(point) : state.rooms.current],
    destroy() {
      if (lifetime.signal.aborted) return;
      lifetime.abort();
      loading?.abort();
      loop.destroy();
      observer.disconnect();
      hideMessage(canvas);
      try {
        emit('destroy');
        for (const cleanup of cleanups.reverse()) cleanup();
      } finally {
        clear();
        state.renderer?.destroy();
        state.renderer = undefined;
      }
    },
  };
  const game = Object.assign(loop.play, own) as Writable<Game>;
  const state: Internals = {
    game,
    gl,
    renderer: undefined,
    views: [createView(game, camera, 0)],
    options: firstOptions,
    flatOptions: firstOptions,
    headsetOptions: firstOptions,
    headset: null,
    layers: [],
    things,
    overlay,
    rooms: new RoomWatch(game.level.graph),
    fog: null,
    fogColour: [0, 0, 0],
    time: 0,
    strategy: firstOptions.cull.strategy,
    props: 0,
    frozen: false,
    tintCatchAll: false,
    emit,
  };
  Object.defineProperty(game, INTERNALS, { value: state });
  game.props = createProps(state);

  const observer = new ResizeObserver(() => {
    if (game.options.scaling === 'widen' && !state.headset) resize(game.options);
  });
  try {
    const { signal } = lifetime;
    takeOptions(firstOptions);
    [canvas.width, canvas.height] = game.size;
    observer.observe(canvas);
    game.xr = attachVr(state, signal);
    canvas.addEventListener('webglcontextlost', loseContext, { signal });
    canvas.addEventListener('webglcontextrestored', restoreContext, { signal });
    window.addEventListener('enfilade:pack', swapPack, { signal });
    on('step', (seconds) => {
      state.time += seconds;
    });
    if (gl.isContextLost()) loseContext();
    else state.renderer = new Renderer(gl, empty);
    for (const plugin of plugins) {
      if (typeof plugin !== 'function')
        throw new InputError('createGame', 'each entry of "use" must be a plugin.');
      const cleanup = plugin(game);
      if (typeof cleanup === 'function') cleanups.push(cleanup);
    }
  } catch (error) {
    game.destroy();
    throw error;
  }
  return game;
}
