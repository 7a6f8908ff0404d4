/**
 * The engine's public types. A game has one pack, some options, cameras and things. Time moves in fixed
 * steps, and each frame is drawn between the last two of them. `play/types.ts` has the part that moves.
 */
import type { Box, RoomGraph, Vec3, View } from '../../cull/index.ts';
import type { Entity, Model, Pack, Portal, Pose, Quaternion, Room } from '../../formats/pack/types.ts';
import type { Body, Play, PlayEvents } from '../play/types.ts';
import type { Options, PartialOptions } from './options.ts';
import type { Props } from './props.ts';

export type {
  Color,
  CullOptions,
  Fog,
  Look,
  Options,
  PartialOptions,
  PropOptions,
  XrOptions,
} from './options.ts';

/** A URL to download, the bytes of a `.roompack`, or a pack that is already read. */
export type PackSource = string | URL | Uint8Array | ArrayBuffer | Pack;

/** What `createGame` takes. A canvas and a pack are enough. */
export interface GameConfig {
  canvas: HTMLCanvasElement;
  /** Later packs are mods over earlier ones. */
  packs: PackSource[];
  options?: PartialOptions;
  /** The parts of the kit, and of your game, that run in it. They are set up in order. */
  use?: Plugin[];
  /** Called with 0 to 1 during this and every later load. */
  onProgress?: (fraction: number) => void;
  /** Called each time that a level is ready, the first one included. */
  onLevel?: (level: LoadedLevel) => void;
  /** False keeps faults of loading and drawing off the page. They are still thrown, or sent as events. */
  messages?: boolean;
}

/**
 * An optional part of a game. It is called once, before the first pack loads, so listen for `level`. The
 * function that it returns runs when the game is destroyed; listeners added with `game.on` go without it.
 */
export interface Plugin {
  // biome-ignore lint/suspicious/noConfusingVoidType: a plugin with nothing to clean up returns nothing
  (game: Game): void | (() => void);
  /** Changes the list of packs before each load merges them. */
  packs?(packs: Pack[]): Pack[] | Promise<Pack[]>;
  /**
   * Wraps each load, the first one included. `attempt` does the load, and may be called again after it has
   * failed. `sources` are what `game.load` was given.
   */
  aroundLoad?(attempt: () => Promise<void>, sources: readonly PackSource[]): Promise<void>;
}

/** What `createGame` returns. `Play` has the loop, input, collision, the player and doors. */
/** Named groups of baked lights. A name that the level lacks throws an `InputError`. */
export interface Lamps {
  /** Of the level's lamps. A wing's begin with its name and a slash. */
  readonly names: readonly string[];
  /** The brightness as it was last set. A lamp's pattern does not change this. */
  get(name: string | number): number;
  /** From 0 for off, through 1 for as baked, up to 2. Its shadows and bounced light, and what it lights, all follow. */
  set(name: string | number, brightness: number): void;
}

export interface Game extends Play<Thing> {
  readonly canvas: HTMLCanvasElement;
  /** All loaded packs, merged. It is empty until the first `level` event. */
  readonly pack: Pack;
  readonly level: LoadedLevel;
  /** Frozen, and replaced by each `setOptions`. */
  readonly options: Options;
  /** The size of the picture in pixels: `options.resolution`, unless `scaling` is `widen`. */
  readonly size: readonly [width: number, height: number];
  /** What the last frame drew. */
  readonly stats: Stats;

  /** Frees every GL object and listener, and cleans up the plugins. */
  destroy(): void;
  /**
   * Replaces all packs. If it fails, the old level stays. With `keepPlace` the player is not sent to the
   * spawn. A load that a later one overtakes resolves without effect.
   */
  load(packs: PackSource[], how?: { keepPlace?: boolean }): Promise<void>;
  /** Draws one frame now, with no step. `seconds` is the time since the last, 1/60 by default. */
  draw(seconds?: number): void;
  /** The last frame as RGBA, top row first. Waits for the GPU, so keep it for tests and screenshots. */
  readPixels(): ImageData;
  /** Merges the changes in. Throws an `InputError`, and changes nothing, if any of them is wrong. */
  setOptions(changes: PartialOptions): void;
  /** Returns a function that removes the listener. */
  on<Name extends keyof GameEvents>(name: Name, listener: (...details: GameEvents[Name]) => void): () => void;

  /** The main camera. Its pose comes from `player.pose`, through `rig` if there is one. */
  readonly camera: Camera;
  /** Drawn in order, starting with the main camera. */
  readonly cameras: readonly Camera[];
  /** Set `cull.perCamera` too, unless the new camera should show only the rooms that the main one sees. */
  addCamera(camera?: Partial<Camera>): Camera;
  removeCamera(camera: Camera): void;
  /** Where adjacency culling starts and whose room is "entered", such as a character. Null for the camera. */
  center: { position: Vec3 } | null;
  /** A strategy of your own, which replaces `cull.strategy` while it is set. */
  strategy: Strategy | null;
  /** The innermost room that holds a point; by default, the centre's room in the last frame. */
  roomAt(point?: Vec3): Room | undefined;

  /** One for each entity with a model, and those that you add. Yours outlive a load. */
  readonly things: readonly Thing[];
  /** `model` is a name in the pack, or a model of your own whose textures are in the pack, or '' for none. */
  addThing(model: string | Model, placement?: Partial<Placement>): Thing;
  /** Instances in their thousands, from the pack and from code, and the shadows that they cast. */
  readonly props: Props;
  /** Moving lights. Change it freely; the nearest eight shine, each on the rooms that can be seen from it. */
  readonly lights: Light[];
  /** The level's baked lights and glowing surfaces that a game may dim. */
  readonly lamps: Lamps;
  /** A cone of light from the main camera. */
  flashlight: Flashlight | null;
  /** Covers the world with a color, under the overlay, in a headset too. `amount` is from 0 to 1. */
  fade: { color: Vec3; amount: number };
  readonly overlay: Overlay;
  readonly xr: Xr;
}

/** `game.xr`: the way into VR, for a game with a button of its own. Every game gets the built-in one, unless `xr.button` is false. */
export interface Xr {
  readonly active: boolean;
  /** Call it from a click. If VR cannot start, the player is told why and it resolves to false. */
  enter(): Promise<boolean>;
  leave(): void;
  /** `main` is whichever of the two `options.xr.hand` names. */
  readonly hands: { readonly left: Hand; readonly right: Hand; readonly main: Hand };
}

/** A hand or a controller, in the level. Its arrays change in place, before each frame's steps and again before its draw. */
export interface Hand {
  /** False outside VR, and while it is out of the headset's sight. It then keeps its last pose. */
  tracked: boolean;
  /** The middle of the fist. */
  readonly position: Vec3;
  /** The way that it points, as a unit vector and as a rotation of −Z. */
  readonly direction: Vec3;
  readonly rotation: Quaternion;
  /** Turns −Z along a rod in the fist, toward the thumb: for a sword. */
  readonly gripRotation: Quaternion;
  /** What it holds. That takes its `position` and `rotation`, and is visible just while it is tracked. */
  thing?: Body;
  /** The controller's own buttons and motors. */
  gamepad?: Gamepad;
}

/** The events of `game.on`, with their arguments. */
export interface GameEvents extends PlayEvents {
  /** The old level is about to go. It does not come before the first load. */
  unload: [];
  /** A level is ready, and not yet drawn. */
  level: [level: LoadedLevel, how: { keepPlace: boolean }];
  /** 0 to 1, while packs download. */
  progress: [fraction: number];
  /** The main camera is placed and things are where they will be drawn. Nothing is culled yet, so both may be moved. */
  beforeDraw: [];
  /** The frame is on the canvas and `stats` is up to date. */
  drawn: [];
  /** `setOptions` took a change. */
  options: [options: Options];
  /** `size` changed, and the overlay is blank. */
  resize: [];
  /** A room is shown while any camera draws it. */
  roomShown: [room: Room];
  roomHidden: [room: Room];
  /** The centre moved into or out of a room. */
  roomEntered: [room: Room];
  roomLeft: [room: Room];
  /** The GL context was lost, and time stands still until it is restored. */
  contextLost: [];
  contextRestored: [];
  /** The player entered or left VR. */
  xr: [active: boolean];
  /** A load failed. */
  error: [error: Error];
  /** The game is about to be destroyed, and its plugins have not yet cleaned up. */
  destroy: [];
}

/** The layout of the loaded level. All of it is empty when the pack has no level. */
export interface LoadedLevel {
  rooms: readonly Room[];
  portals: readonly Portal[];
  /** The entities that are doors. Each lists the `portals` that it covers. */
  doors: readonly Entity[];
  /** For the functions of `enfilade/cull`. */
  graph: RoomGraph;
}

/** What the last frame drew. `enfilade shot` prints the same fields. */
export interface Stats {
  /** The strategy that ran for the main camera: `frustum` when it is outside all rooms. */
  strategy: string;
  /** The names of the rooms drawn, by any camera. */
  rooms: string[];
  /** Of the level, things and props, summed over the cameras. */
  triangles: number;
  /** The instances that passed every test. */
  props: number;
  drawCalls: number;
}

/** A view of the level, drawn into a part of the picture. */
export interface Camera {
  /** Change it in place or replace it. It is drawn as it stands, with no smoothing. */
  pose: Pose;
  /** Degrees that its top is tipped to the left. With the pose's yaw and pitch, it makes any rotation. */
  roll?: number;
  /** Vertical, in degrees. Null follows `options.fov`. */
  fov: number | null;
  /** Metres within which it draws nothing, to slice the ceilings off a view from above. Null is about 3 cm. */
  near: number | null;
  /** The part of the picture that it fills, in fractions from the top left. */
  viewport: [x: number, y: number, width: number, height: number];
  /** False leaves it undrawn. */
  active: boolean;
}

/** A way of your own to choose the rooms that are drawn, for `game.strategy`. */
export interface Strategy {
  /** Shown as `stats.strategy`. */
  name: string;
  /** Calls `show` with the index of each room to draw for this view. */
  cull(level: LoadedLevel, view: View, show: (room: number) => void): void;
}

/** Where a thing is, and how it shows. Change these in place or replace them. */
export interface Placement {
  position: Vec3;
  rotation: Quaternion;
  scale: Vec3;
  visible: boolean;
  /** Multiplies its colours. */
  tint: Vec3;
  /** A camera that does not draw it, such as the one inside its head. Mirrors still show it. */
  hiddenFrom: Camera | null;
  /** Whether the model blocks characters and rays. */
  solid?: boolean;
  /**
   * `world` when absent. `sky` is placed from the eye, behind all else. `front` is drawn over the world, and
   * `overlay` over the overlay too; each has its own depth, and is placed from the main camera, with −Z ahead.
   */
  layer?: 'world' | 'sky' | 'front' | 'overlay';
  /** Turns its +Z toward each camera that draws it, in place of `rotation`. `upright` turns it only about Y. */
  facing?: 'camera' | 'upright';
  /** Shows it `only` in mirrors, or `never` in them. */
  mirrors?: 'only' | 'never';
}

/** Something that moves. It is lit by the baked light where it stands, and drawn when a room that it touches is. */
export interface Thing extends Placement, Body {
  /** What is drawn: the model that `model` names in the loaded pack, or the one that you supplied. */
  readonly geometry: Model | undefined;
  /** Whether the last frame drew it. */
  readonly drawn: boolean;
  /** A box in its own space to cull it by, in place of its vertices' bounds. A thing with `joints` needs one. */
  bounds?: Box;
  /** Poses a rigged model: for each joint of its rig, the three rows of a 3×4 matrix over its vertices, in metres. */
  joints?: Float32Array;
  /** Called for each camera that is about to draw it or its shadow, so that a thing out of sight need do no work. */
  beforeDraw?(camera: Camera): void;
  /** Swaps the model. */
  show(model: string | Model): void;
  /** Draws these in place of the model's own vertices, as many and in the same layout. Call it after each change. */
  setVertices(vertices: Uint8Array): void;
  remove(): void;
}

/** A moving light, for `game.lights`. It casts no shadows. */
export interface Light {
  position: Vec3;
  /** 1 adds a texture's full brightness. */
  color: Vec3;
  /** Metres at which it has faded to nothing. */
  range: number;
  /** Makes it a spot light. */
  direction?: Vec3;
  /** Degrees from a spot light's axis to its edge; 30 by default. */
  angle?: number;
}

/** A spot light that is worked out for each pixel. Without a position or a direction, it has the main camera's. */
export type Flashlight = Omit<Light, 'position'> & { position?: Vec3 };

/** A 2D picture over the game, at its resolution. It costs nothing until `context` is first used. */
export interface Overlay {
  readonly context: CanvasRenderingContext2D;
  /** Call after drawing on the context. A change of `game.size` clears it. */
  changed(): void;
  /** False skips it, which saves a pass over the screen. */
  visible: boolean;
  /** Shows it on a panel in the world, facing its own +Z, in front of everything. `width` is in metres. */
  panel: { position: Vec3; rotation: Quaternion; width: number } | null;
}
