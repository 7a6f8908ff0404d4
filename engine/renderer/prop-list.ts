/** The props that a view draws, laid out as `world.vert.glsl` and `occlusion.frag.glsl` read them. */
import type { Model } from '../../formats/pack/types.ts';

/** A prop's row is four texels: position and light; rotation; scale and prototype; bounding sphere. */
export const ROW_FLOATS = 16;
export const PROTOTYPE_AT = 11;
export const SPHERE_AT = 12;

/** Rows to a line of the table's texture. 2048 lines, which every WebGL2 has, hold all that a pack may. */
export const LINE_PROPS = 512;

/** The most props in a chunk. */
export const CHUNK_PROPS = 64;

/** Texels to a line of the list, and of the occlusion results. */
export const LINE = 1024;

/** Each batch has a run of the list for each of these kinds, twice over: the second four are of mirrored props. */
export const WHOLE = 0;
export const FADING = 1;
/** Hidden last time, and drawn only if this frame's depth shows it. */
export const RETESTED = 2;
export const CASTING = 3;
export const MIRRORED = 4;
export const RUNS = 8;

/** An entry's first word is a prop's row, and above that its light mask. */
export const LIGHT_MASK_SHIFT = 20;
/** Its second is the sixteenths drawn, this bit if it is in the counts, and then where its occlusion result is. */
export const COUNTED = 32;
export const RESULT_SHIFT = 6;

/** The bits of an occlusion result: by `tightness`; by the retest, which is never aggressive; and for its shadow. */
export const HIDDEN = 1;
export const SURELY_HIDDEN = 1 << 8;
export const SHADOW_HIDDEN = 1 << 16;

/** Many copies of a model as one mesh, since some drivers pay for each instance nearly as for a draw call. */
export interface Batch extends Model {
  copies: number;
  copyVertices: number;
  copyTriangles: number;
}

/** All props, for every view. */
export interface PropRows {
  rows: Float32Array;
  count: number;
  batches: Batch[];
  /** The rows from `firstMover` up to `endMover` may change, and `revision` then goes up. */
  firstMover: number;
  endMover: number;
  revision: number;
}

export interface PropList {
  table: PropRows;
  /** Two words an entry. Those before `starts[0]` are the first and end rows of each chunk to test for occlusion. */
  entries: Int32Array;
  /** Run `r` is the entries from `starts[r]` up to `starts[r + 1]`. */
  starts: Int32Array;
  /** Whether a moving light may reach any of them. */
  lit: boolean;
  occlusion: Occlusion;
}

/** A test of the listed chunks against the frame's depth, and its results, which land a frame or more later. */
export interface Occlusion {
  /** Whether to test in this frame. */
  wanted: boolean;
  tightness: 'loose' | 'tight' | 'aggressive';
  /** Pixels added around a prop. */
  expansion: number;
  /** The most pieces to cut a shadow into; 0 leaves shadows untested. */
  shadowSegments: number;
  /** The lowest height that a shadow can fall on, in metres. */
  ground: number;
  /** For each chunk, its place among those tested. */
  slots: Int32Array;
  /** The last results to land, a word for each prop of each slot; the slots that they are for; and their frame. */
  results: Uint32Array;
  resultSlots: Int32Array;
  resultFrame: number;
}
