/** The state behind a `Game`. The engine's own modules reach it through `internalsOf`; games and the kit do not. */
import type { Camera, Game, GameEvents, Options } from '../api/game.ts';
import type { createPlay } from '../play/play.ts';
import type { CameraRig } from '../play/types.ts';
import type { Eye } from '../renderer/eye.ts';
import type { DrawnModel, Frame, LiveTexture } from '../renderer/frame.ts';
import type { PropList } from '../renderer/prop-list.ts';
import type { OptionalSteps, Renderer } from '../renderer/renderer.ts';
import type { CameraView } from './camera-view.ts';
import type { LiveOverlay } from './overlay.ts';
import type { PropScene } from './props/props.ts';
import type { RoomWatch } from './room-watch.ts';
import type { ThingState } from './thing-state.ts';

/** What the engine may change of something that a game may only read. */
export type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** A frame for a headset. Aim the eyes with `aimHeadsetEye` before each draw. */
export interface Headset {
  eyes: Eye[];
  framebuffer: WebGLFramebuffer | null;
  /** Takes the place of the game's own rig, and aims the eyes. */
  rig?: CameraRig;
  /** From 0 to 1: how dark the whole view is, and its edges. */
  fade: number;
  vignette: number;
  /** A second panel, for the frame time. */
  meter?: LiveOverlay;
}

/** What `lamp-light.ts` does for each frame, and for each view's props once they are chosen. */
export interface LampLight {
  beforeFrame(): void;
  lightProps(list: PropList): void;
}

/** What `mirrors` and `warps` add to a frame. */
export interface OpeningSteps {
  /** The cameras' views, and those beyond their openings. */
  readonly views: CameraView[];
  /** Takes the place of `describeView`. */
  describe(view: CameraView, seconds: number): void;
}

export interface Internals {
  game: Writable<Game>;
  gl: WebGL2RenderingContext;
  /** Absent while the context is lost, and a new one afterward. */
  renderer: Renderer | undefined;
  steps: OptionalSteps;
  /** Settles once the steps that the options need have been fetched. */
  fetching?: Promise<void>;
  /** The description of the last frame. */
  frame: Frame;
  /** One for each of `game.cameras`, in the same order. */
  views: CameraView[];
  /** The cameras that draw into a texture, and not into the picture. */
  cameraTextures: Map<Camera, LiveTexture & { inSight(): boolean }>;
  /** One for each of `game.things`, in the same order. */
  things: ThingState[];
  props: PropScene;
  /** The level's, by name. */
  lamps: Map<string, { brightness: number; start: number }>;
  lampLight?: LampLight;
  openings?: OpeningSteps;
  overlay: LiveOverlay;
  rooms: RoomWatch;
  /** The options in force: the game's, with `xr` laid over them while `headset` is set. */
  options: Options;
  headsetOptions: Options;
  /** While set, frames go to it and not to the canvas. */
  headset: Headset | null;
  /** The game's own models that have come since the renderer was last told what to get ready. */
  newModels: DrawnModel[];
  /** Of the last frame. */
  strategy: string;
  triangles: number;
  /** Keeps culling from where the main camera was, however it moves. */
  frozen: boolean;
  tintCatchAll: boolean;
  loop: ReturnType<typeof createPlay>;
  emit<Name extends keyof GameEvents>(name: Name, a?: GameEvents[Name][0], b?: GameEvents[Name][1]): void;
}

export const internals = new WeakMap<Game, Internals>();

export const internalsOf = (game: Game): Internals => internals.get(game) as Internals;
