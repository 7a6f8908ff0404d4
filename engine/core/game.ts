/** `createGame`: ties the loop, the renderer and the page together, and owns the game's lifetime. */
import { emptyPack } from '../../formats/pack/empty.ts';
import { InputError } from '../../formats/pack/error.ts';
import type { Camera, Game, GameConfig, Options, Thing } from '../api/game.ts';
import { hideMessage, messageOf, reloadPage, showMessage } from '../page/messages.ts';
import { createPlay } from '../play/play.ts';
import type { Play } from '../play/types.ts';
import { fitCanvas, openContext } from '../renderer/canvas.ts';
import { ShaderError } from '../renderer/programs.ts';
import { createView } from '../scene/camera-view.ts';
import { createFrame, drawFrame, warmUp } from '../scene/frame.ts';
import { type Internals, internals, internalsOf, type Writable } from '../scene/internals.ts';
import { LiveOverlay, publicOverlay } from '../scene/overlay.ts';
import { PropScene } from '../scene/props/props.ts';
import { RoomWatch } from '../scene/room-watch.ts';
import { addThing, isDrawnWhole } from '../scene/things.ts';
import { attachVr } from '../xr/vr.ts';
import { keepRenderer } from './context-loss.ts';
import { createEvents } from './events.ts';
import { createLamps } from './lamps.ts';
import { createLoader, levelOf } from './levels.ts';
import { checkOptions, inHeadset } from './options.ts';
import { createStats } from './stats.ts';

const CONFIG_KEYS = ['canvas', 'packs', 'options', 'use', 'onProgress', 'onLevel', 'messages'];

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

const fetchControllers = () => import('./controllers.ts');

const createCamera = (camera?: Partial<Camera>): Camera => ({
  pose: [0, 0, 0, 0, 0],
  roll: 0,
  fov: null,
  near: null,
  viewport: [0, 0, 1, 1],
  active: true,
  ...camera,
});

function assemble(config: GameConfig): Game {
  const stray = Object.keys(config).find((key) => !CONFIG_KEYS.includes(key));
  if (stray)
    throw new InputError('createGame', `takes no "${stray}". Its keys are ${CONFIG_KEYS.join(', ')}.`);
  const { canvas, use: plugins = [] } = config;
  const firstOptions = checkOptions(config.options ?? {});
  const gl = openContext(canvas);
  const { on, emit, clear } = createEvents();
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const cleanups: (() => void)[] = [];
  const camera = createCamera();
  const cameras = [camera];
  const things: Thing[] = [];
  const overlay = new LiveOverlay();
  const tell: typeof showMessage = config.messages === false ? () => {} : showMessage;

  function draw(seconds: number, playing = true): void {
    try {
      drawFrame(state, seconds, playing);
    } catch (error) {
      if (error instanceof ShaderError) {
        game.stop();
        game.xr.leave();
        tell(canvas, error.message);
      }
      throw error;
    }
  }

  const loop = createPlay(
    {
      canvas,
      things,
      // A game may replace the pose, so the loop must ask for it each time.
      get pose() {
        return camera.pose;
      },
      get rig() {
        return state.headset?.rig;
      },
      emit,
      draw,
      drawnWhole: isDrawnWhole,
    },
    fetchControllers,
  );

  function resize(options: Options): void {
    const size = fitCanvas(gl, options);
    if (size[0] === game.size[0] && size[1] === game.size[1]) return;
    game.size = size;
    overlay.resize(size);
    emit('resize');
  }

  /** Until it has come every prop is drawn, which is the same picture. */
  async function fetchOcclusion(): Promise<void> {
    const extras = await import('./extras.ts').catch(() => console.warn('props.hzb could not be loaded.'));
    if (extras) state.steps.occlusion = extras.occlusion;
  }

  function takeOptions(options: Options): void {
    const headsetOptions = inHeadset(options);
    resize(options);
    game.options = options;
    state.headsetOptions = headsetOptions;
    if (options.props.hzb && !state.steps.occlusion) state.fetching = fetchOcclusion();
  }

  const empty = emptyPack('');
  const own: Writable<Omit<Game, keyof Play | 'xr' | 'props' | 'lamps' | 'stats' | 'load'>> = {
    canvas,
    pack: empty,
    level: levelOf(empty),
    options: firstOptions,
    size: [0, 0],
    camera,
    cameras,
    center: null,
    strategy: null,
    things,
    lights: [],
    flashlight: null,
    fade: { color: [0, 0, 0], amount: 0 },
    overlay: publicOverlay(overlay),
    on,
    addThing: (model, placement) => addThing(state, model, placement),
    draw(seconds = 1 / 60) {
      loop.aim();
      draw(seconds, false);
    },
    readPixels: () => state.renderer?.readPixels(state.frame) ?? new ImageData(...game.size),
    setOptions(changes) {
      takeOptions(checkOptions(changes, game.options));
      emit('options', game.options);
    },
    addCamera(settings) {
      const added = createCamera(settings);
      cameras.push(added);
      state.views.push(createView(game, added));
      return added;
    },
    removeCamera(removed) {
      const index = cameras.indexOf(removed);
      if (index === 0)
        throw new InputError('game', 'the main camera cannot be removed. Set its "active" to false.');
      if (index < 0) return;
      cameras.splice(index, 1);
      state.views.splice(index, 1);
    },
    roomAt: (point) => game.level.rooms[point ? state.rooms.roomAt(point) : state.rooms.current],
    destroy() {
      if (signal.aborted) return;
      lifetime.abort();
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
    steps: {},
    frame: createFrame(firstOptions.look, game.fade),
    views: [createView(game, camera)],
    cameraTextures: new Map(),
    things: [],
    props: new PropScene(game),
    lamps: new Map(),
    overlay,
    rooms: new RoomWatch(game.level.graph),
    options: firstOptions,
    headsetOptions: firstOptions,
    headset: null,
    newModels: [],
    strategy: firstOptions.cull.strategy,
    triangles: 0,
    frozen: false,
    tintCatchAll: false,
    loop,
    emit,
  };
  internals.set(game, state);
  game.props = state.props.api;
  game.lamps = createLamps(state);
  game.stats = createStats(state);
  game.load = createLoader(state, loop, config, tell, signal);

  const observer = new ResizeObserver(() => {
    if (game.options.scaling === 'widen' && !state.headset) resize(game.options);
  });
  try {
    takeOptions(firstOptions);
    [canvas.width, canvas.height] = game.size;
    observer.observe(canvas);
    game.xr = attachVr(state, loop.driver, signal, fetchControllers);
    on('step', (seconds) => {
      state.frame.time += seconds;
    });
    keepRenderer(state, tell, signal);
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
