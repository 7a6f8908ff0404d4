/**
 * What the renderer is asked to draw, as plain data. The scene keeps one of each of these and rewrites it for
 * every frame, so lists are read up to their `count`, and a `revision` goes up when data must be sent again.
 */
import type { Vec3 } from '../../cull/index.ts';
import type { Model, Quaternion } from '../../formats/pack/types.ts';
import type { Eye } from './eye.ts';
import type { PropList } from './prop-list.ts';

export interface Frame {
  /** Counts up from 1. */
  number: number;
  /** Seconds of game time. */
  time: number;
  /** Of the picture, in pixels. */
  size: readonly number[];
  look: {
    snap: boolean;
    affine: number;
    dither: boolean;
    filter: boolean;
    shadows: boolean;
    fog: FogRange | null;
  };
  /** Also the color of what is left empty. */
  fogColor: Vec3;
  /** Drawn in order. */
  views: FrameView[];
  /** While set, the one view's eyes are drawn straight into this layer, and not to the canvas. */
  headset: { framebuffer: WebGLFramebuffer | null; fade: number; vignette: number } | null;
  /** Covers the world, and not the overlays. */
  fade: { color: Vec3; amount: number };
  overlays: OverlayPicture[];
  textures: LiveTexture[];
  effects: ScreenEffect[];
}

/** How a framebuffer holds a picture. */
export interface Encoding {
  upsideDown: boolean;
  /** What one of the console's 31 steps is in it. */
  colorStep: number;
}

/** Metres. */
interface FogRange {
  near: number;
  far: number;
}

/** What one camera draws. */
export interface FrameView {
  /** One, or a headset's two. */
  eyes: Eye[];
  level: LevelBatch | undefined;
  /** Each list is nearest first. */
  draws: Record<DrawLayer, DrawList>;
  props: PropList | undefined;
  shadows: ShadowView | undefined;
  /** A light mask has a bit for each of these, and then `FLASHLIGHT_BIT`. */
  lights: PlacedLight[];
  lightCount: number;
  flashlight: PlacedLight | undefined;
  /** The mirrors and warps that each eye sees. */
  openings?: OpeningList[];
}

export interface OpeningList {
  items: DrawnOpening[];
  count: number;
}

/** A mirror or a warp, as one eye sees it. */
export interface DrawnOpening {
  /** Two triangle strips of x, y and depth, each from −1 to 1: the part beyond the near plane, then the rest. */
  corners: Float32Array;
  farCount: number;
  nearCount: number;
  /** Pixels of the viewport that hold it: left, bottom, right and top. */
  rect: Int32Array;
  /** What is drawn in it. With none, it is the fog's color. */
  view: FrameView | undefined;
  tint: Float32Array;
  /** From 0 to 1, toward the fog's color. */
  fade: number;
}

export const MAX_LIGHTS = 8;
export const FLASHLIGHT_BIT = 1 << MAX_LIGHTS;

export interface PlacedLight {
  position: Vec3;
  color: Vec3;
  range: number;
  direction?: Vec3;
  angle?: number;
}

/** The level's visible triangles, as one list of indices cut into runs that are drawn alike. */
export interface LevelBatch {
  indices: Uint32Array;
  indexCount: number;
  revision: number;
  /** In order of pass. */
  runs: LevelRun[];
  runCount: number;
}

export interface LevelRun {
  pass: number;
  /** The run's indices are from `first` up to `end`. */
  first: number;
  end: number;
  lightMask: number;
  /** Tinted, to show what belongs to no room. */
  highlighted: boolean;
}

/** The sky is centred on each eye, behind all else. The last two each start with a clear depth buffer. */
export type DrawLayer = 'world' | 'sky' | 'front' | 'overlay';

export interface DrawList {
  items: Draw[];
  count: number;
}

/** A model that may change after it is first drawn. */
export interface DrawnModel extends Model {
  vertexRevision?: number;
  indexRevision?: number;
  /** How many of each are in use, where that is not all. */
  vertexCount?: number;
  indexCount?: number;
  /** Each vertex has two int16 in place of its back color: units to move it right and up on the screen. */
  billboards?: boolean;
  /** It lies on another surface, and so casts no shadow. */
  decal?: boolean;
}

/** One model, placed and lit. */
export interface Draw {
  model: DrawnModel;
  /** Metres. */
  position: Float32Array;
  rotation: Float32Array;
  scale: Float32Array;
  tint: Float32Array;
  /** Multiplies the colors of its lit materials. */
  ambient: Float32Array;
  /** A 3×3 matrix by columns, which takes a face's normal to the share by which each channel is brighter. */
  keyLight: Float32Array;
  lightMask: number;
  fogged: boolean;
  /** Twelve floats a joint of the model's rig: the three rows of a matrix, in metres. */
  joints: Float32Array | null;
}

export const createDraw = (model: DrawnModel): Draw => ({
  model,
  position: new Float32Array(3),
  rotation: Float32Array.of(0, 0, 0, 1),
  scale: Float32Array.of(1, 1, 1),
  tint: Float32Array.of(1, 1, 1),
  ambient: Float32Array.of(1, 1, 1),
  keyLight: new Float32Array(9),
  lightMask: 0,
  fogged: true,
  joints: null,
});

/** Texels across the shadow map. `occlusion.frag.glsl` relies on it. */
export const SHADOW_SIZE = 1024;

/** The cube within which shadows fall, and the things that cast them. */
export interface ShadowView {
  /** In units. */
  center: Int32Array;
  /** Three rows of four, which take units from the center to −1 … 1. The last is along the light. */
  toCube: Float32Array;
  casters: DrawList;
}

/** A 2D canvas over the picture, or on a panel in the world. */
export interface OverlayPicture {
  canvas: HTMLCanvasElement | undefined;
  revision: number;
  visible: boolean;
  panel: { position: Vec3; rotation: Quaternion; width: number } | null;
}

/** A texture that a game paints while it runs. */
export interface LiveTexture {
  name: string;
  size: number[];
  /** Null leaves it as it is in this frame. */
  source: TexImageSource | FrameView | null;
  revision: number;
}

/** A fragment shader over the finished picture. */
export interface ScreenEffect {
  glsl: string;
  uniforms: Record<string, unknown>;
  /** Of what it draws, in pixels. */
  size: number[];
}
