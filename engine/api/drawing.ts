/** The types of what a game may add to the picture: models, textures and effects of its own. */
import type { Material, Model } from '../../formats/pack/types.ts';

/** A mesh as plain arrays. The optional ones have their numbers for each vertex, in the order of `positions`. */
export interface Shape {
  /** x, y and z, in metres. They are rounded to 1/512. */
  positions: ArrayLike<number>;
  /** Three vertices to a triangle, anticlockwise from the front. */
  indices: ArrayLike<number>;
  /** In widths and heights of the texture, from its top left. */
  uvs?: ArrayLike<number>;
  /** Red, green and blue. 1 leaves a texture as it is and 2 doubles it; with no texture, 1 is white. */
  colors?: ArrayLike<number>;
  /** Worked out from the triangles when absent. */
  normals?: ArrayLike<number>;
  /** Metres to move each vertex right and up on the screen, which turns a point's quad to face every camera. */
  offsets?: ArrayLike<number>;
  /** One plain material when absent. */
  materials?: Partial<Material>[];
  /** Indices into `materials`, the same for a triangle's three vertices. */
  materialIndices?: ArrayLike<number>;
  /** Draws only this many, from the first. */
  triangles?: number;
  /** It lies on another surface, and is drawn over it. */
  decal?: boolean;
  /** Its colors already hold the baked light, so it takes none where it stands and casts no shadow. */
  lit?: boolean;
}

/** What `createModel` returns. */
export interface ShapeModel extends Model {
  /** Reads the arrays again, after any `changes`. While their lengths stay the same it makes no garbage. */
  update(changes?: Partial<Omit<Shape, 'materials' | 'lit'>>): void;
}

/** What `setTexture` returns. */
export interface GameTexture {
  /** Reads a canvas or an image again. A video and a camera need no call. */
  update(): void;
  /** Gives the name back to the pack's texture. */
  remove(): void;
}

/** What `addEffect` takes. */
export interface EffectSettings<Uniforms> {
  /** GLSL ES 3.00 that defines `vec3 effect(vec2 uv)`, and declares the uniforms. */
  glsl: string;
  /** Numbers, booleans and arrays, by their names in the GLSL. */
  uniforms?: Uniforms;
  /** `screen` draws a pixel for each of the display's, as scanlines need. The default is `game`. */
  resolution?: 'game' | 'screen';
}

/** What `addEffect` returns. */
export interface Effect<Uniforms> {
  /** Read for each frame. */
  readonly uniforms: Uniforms;
  /** False skips it. */
  enabled: boolean;
  remove(): void;
}
