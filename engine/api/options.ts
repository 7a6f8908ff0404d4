/** The shape of a game's options. `docs/options.md` explains each, and `options.ts` has the defaults. */

/** `#rrggbb`, or red, green and blue from 0 to 1. */
export type Color = string | [red: number, green: number, blue: number];

/** Fog that is clear at `near` metres and solid at `far`. */
export interface Fog {
  color: Color;
  near: number;
  far: number;
}

/** Each part of the console's look. */
export interface Look {
  /** Vertices land on whole pixels, by the console's integer arithmetic. */
  snap: boolean;
  /** From 0, correct perspective, to 1, the console's warp. */
  affine: number;
  dither: boolean;
  fog: Fog | null;
  shadows: boolean;
  /** Smooths distant textures. Near ones keep their square texels. */
  filter: boolean;
}

/** How the rooms that are drawn are chosen. */
export interface CullOptions {
  strategy: 'portal' | 'adjacency' | 'frustum' | 'none';
  /** How many portals deep adjacency goes. Only `auto` never loses a room. */
  depth: number | 'auto';
  closedDoors: boolean;
  perCamera: boolean;
}

/** The tests that cull props and their shadows. */
export interface PropOptions {
  bakedOcclusion: boolean;
  fitBounds: boolean;
  hzb: boolean;
  tightness: 'loose' | 'tight' | 'aggressive';
  retest: boolean;
  /** Pixels. */
  expansion: number;
  shadowOcclusion: boolean;
  shadowSegments: number;
  /** Percent of the screen's height; 0 turns it off. */
  smallSize: number;
  fade: 'none' | 'crossfade' | 'animated';
}

/** What differs in a headset. `cull`, `look` and `props` are laid over the game's own. */
export interface XrOptions {
  cull: Partial<CullOptions>;
  look: Partial<Look>;
  props: Partial<PropOptions>;
  /** False leaves out the button over the canvas. */
  button: boolean;
  /** The main hand: it points at first, and its stick turns and teleports. */
  hand: 'right' | 'left';
  /** The other hand's stick walks, and the main one pushed forward teleports. */
  move: 'both' | 'stick' | 'teleport';
  /** Degrees in a snap turn. */
  turn: number;
  /** Degrees a second, to turn smoothly. 0 turns in snaps. */
  turnSpeed: number;
  /** False keeps the controllers still. */
  haptics: boolean;
  /** The picture's width and height, as a share of what the headset recommends. */
  scale: number;
  /** Darkens the edges of the view while the player moves. */
  vignette: boolean;
  /** Puts the eyes at standing height, wherever they really are. */
  seated: boolean;
  /** Hertz; the headset takes the nearest that it has. 0 leaves it to the headset. */
  frameRate: number;
  /** From 0 to 1: how much coarser the edges of the view may be drawn. */
  foveation: number;
  /** Shows the frame time in the headset. */
  frameTime: boolean;
}

/** Every option, with its value. All of them can change while the game runs. */
export interface Options {
  resolution: [width: number, height: number];
  /** How the picture fills a canvas of another shape. `widen` keeps the height and chooses the width. */
  scaling: 'letterbox' | 'stretch' | 'widen';
  /** Vertical, in degrees. */
  fov: number;
  look: Look;
  cull: CullOptions;
  props: PropOptions;
  /** What differs in a headset. */
  xr: XrOptions;
}

type Changes<T> = T extends unknown[] ? T : T extends object ? { [Key in keyof T]?: Changes<T[Key]> } : T;

/** Any part of the options. */
export type PartialOptions = Changes<Options>;
