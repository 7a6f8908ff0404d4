/** The state behind a `Game`. The viewer, XR and props reach it through `internalsOf`; games do not. */
import type { Vec3, VisibleRooms } from '../../cull/index.ts';
import type { Model } from '../../formats/pack/types.ts';
import type { Camera, Fog, Game, GameEvents, Options } from '../api/game.ts';
import type { CameraRig } from '../play/types.ts';
import type { ClusterList } from '../renderer/cluster-list.ts';
import type { Eye } from '../renderer/eye.ts';
import type { Renderer } from '../renderer/renderer.ts';
import type { Adjacency } from './adjacency.ts';
import type { LiveOverlay } from './overlay.ts';
import type { RoomWatch } from './room-watch.ts';
import type { LiveThing } from './things.ts';

/** What the engine may change of something that a game may only read. */
export type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** One camera's working state. A load makes all of these again. */
export interface CameraView {
  camera: Camera;
  /** Its place in `Internals.views`. */
  index: number;
  /** The camera's own eye. */
  eye: Eye;
  /** The eye that culling used: `eye`, unless culling is frozen. */
  culled: Eye;
  /** The eyes that this frame was culled for: `culled`, or a headset's two. */
  eyes: Eye[];
  /** The rooms that it draws: its own set, or the main camera's. */
  visible: VisibleRooms;
  ownRooms: VisibleRooms;
  /** For one eye of a pair. */
  spareRooms: VisibleRooms | undefined;
  adjacency: Adjacency | undefined;
  /** Absent while no level is loaded. */
  clusters: ClusterList | undefined;
  /** At a fixed adjacency depth, covers for the portals to hidden rooms. */
  doorways: Model | undefined;
  /** The first `thingCount` are drawn, nearest first. */
  things: LiveThing[];
  thingCount: number;
}

/** Something more to draw with the world, such as props. */
export interface Layer {
  /** Once a frame for each view that is drawn, after its rooms are culled and before anything is drawn. */
  cull?(renderer: Renderer, view: CameraView, seconds: number): void;
  /** For each eye and each of `renderer/passes.ts`, after the level's and the things' share of that pass. */
  draw(renderer: Renderer, view: CameraView, eye: Eye, pass: number): void;
}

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

export interface Internals {
  game: Writable<Game>;
  gl: WebGL2RenderingContext;
  /** Absent while the context is lost, and a new one afterward. */
  renderer: Renderer | undefined;
  /** One for each of `game.cameras`, in the same order. */
  views: CameraView[];
  /** The options in force: the game's, with `xr` laid over them while `headset` is set. */
  options: Options;
  flatOptions: Options;
  headsetOptions: Options;
  /** While set, frames go to it and not to the canvas, and only the main camera is drawn. */
  headset: Headset | null;
  layers: Layer[];
  things: LiveThing[];
  overlay: LiveOverlay;
  rooms: RoomWatch;
  /** The fog in force, and its colour, which is black when there is none. */
  fog: Fog | null;
  fogColour: Vec3;
  /** Seconds of steps so far, for scrolling. */
  time: number;
  /** The name of the strategy that last ran for the main camera. */
  strategy: string;
  /** How many props this frame drew. It is zeroed before the layers cull. */
  props: number;
  /** Keeps culling from where the main camera was, however it moves. */
  frozen: boolean;
  tintCatchAll: boolean;
  emit<Name extends keyof GameEvents>(name: Name, a?: GameEvents[Name][0], b?: GameEvents[Name][1]): void;
}

export const INTERNALS = Symbol('internals');

export const internalsOf = (game: Game): Internals => (game as Game & { [INTERNALS]: Internals })[INTERNALS];
