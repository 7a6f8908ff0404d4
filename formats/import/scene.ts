/**
 * The neutral scene that every importer makes and the baker reads. All of it is in metres with +Y up,
 * after `scale`, with the settings file's markers merged in and suffixes taken off names.
 */
import type { Placement } from '../geometry/transform.ts';
import type { CutsceneProperties } from '../pack/cutscene.ts';
import type {
  BlendMode,
  Box,
  Json,
  Lamp,
  Model,
  Opening,
  Rig,
  RoomShape,
  SoundFile,
  Texture,
  Vec3,
  Wrap,
} from '../pack/index.ts';
import type { Settings } from './settings.ts';

export interface Scene {
  /** The level's file, as messages should name it. */
  file: string;
  /** The fixed geometry, in world space. */
  surfaces: Surface[];
  materials: SceneMaterial[];
  images: SceneImage[];
  lights: SceneLight[];
  lamps: Lamp[];
  lighting: SceneLighting;
  rooms: SceneRoom[];
  portals: ScenePortal[];
  sockets: SceneSocket[];
  models: SceneModel[];
  props: SceneProp[];
  entities: SceneEntity[];
  /** Each becomes an entity too, but has no place in the level. `model` is an index into the scene's models. */
  cutscenes: (Omit<CutsceneProperties, 'model'> & { model: number })[];
  sounds: Map<string, SoundFile>;
  /** The player's feet. */
  spawn?: { position: Vec3; yaw: number };
  /** Each says what, where and what to do, without the file's name. */
  warnings: string[];
}

/** Triangles of one object and material, unindexed, anticlockwise from the front. */
export interface Surface {
  /** The maker's name for it, for messages. */
  object: string;
  /** An index into the scene's materials. */
  material: number;
  /** Nine numbers a triangle. */
  positions: Float32Array;
  /** Nine numbers a triangle; flat shading when absent. */
  normals?: Float32Array;
  /** Six numbers a triangle, in texture widths and heights from the top left, transforms applied. */
  uvs?: Float32Array;
  /** Vertex paint: linear red, green and blue, nine numbers a triangle. */
  colors?: Float32Array;
  /** For a rigged model: 24 bytes a triangle, each corner as in `Rig.skin`. */
  skin?: Uint8Array;
  drawn: boolean;
  solid: boolean;
  /** False where light passes through it. */
  castsShadow?: boolean;
}

export interface SceneMaterial {
  name: string;
  /** Linear red, green, blue and alpha, which multiply the image. */
  color: [number, number, number, number];
  /** Linear light that the surface gives off, added to what it reflects. */
  emissive?: Vec3;
  /**
   * An emission image beside the base colour, and its linear factor. The importer lays it over the surface as an
   * additive material of its own. `mean` is the light that it gives off in all, which only bounced light uses.
   */
  glow?: { image: number; color: Vec3; mean: Vec3 };
  /** An index into the scene's images. */
  image?: number;
  wrap?: [Wrap, Wrap];
  /** As the file states it. The baker treats `mask` or `blend` with nothing transparent in it as opaque. */
  alpha: 'opaque' | 'mask' | 'blend';
  alphaCutoff?: number;
  /** A blend mode that the maker asked for. */
  blend?: BlendMode;
  doubleSided?: boolean;
  unlit?: boolean;
  /** Blocks sight, and lets sunlight and skylight in. */
  sky?: boolean;
  /** Blocks neither sight nor light, even when drawn opaque. */
  liquid?: boolean;
  scroll?: [number, number];
  /** Images that are shown in turn in place of `image`, and how many a second. */
  frames?: number[];
  frameRate?: number;
  /** An index into the scene's lamps: the one that the light it gives off belongs to. */
  lamp?: number;
}

export interface SceneImage {
  name: string;
  width: number;
  height: number;
  /** sRGB with straight alpha, top row first. */
  rgba: Uint8Array;
  /** Set when the file was a TIM, whose palette and STP bits are kept unless the settings ask otherwise. */
  texture?: Texture;
  /** The settings' `images` name it, so game code asks for it by this name. */
  asked?: boolean;
}

export interface SceneLight {
  name: string;
  type: 'directional' | 'point' | 'spot';
  position: Vec3;
  /** The way the light travels, as a unit vector. */
  direction: Vec3;
  /** Linear for physical lights; as displayed for Quake's. */
  color: Vec3;
  /** Candela or lux in any consistent unit; for Quake's lights, the `light` key, which may be negative. */
  intensity: number;
  range?: number;
  /** An index into the scene's lamps. */
  lamp?: number;
  /** Half-angles in radians. */
  cone?: [inner: number, outer: number];
  /** Quake's falloff in place of the inverse square: the `delay` and `wait` keys, and map units to a metre. */
  quake?: { delay: number; wait: number; unitsPerMetre: number };
  /** Quake: how much the angle of incidence matters, from 0 to 1 (`_anglescale`). Half when absent. */
  angleScale?: number;
}

export interface SceneLighting {
  /** Physical light adds up linearly and needs an exposure. Quake's adds up as displayed, 128 being 1.0. */
  model: 'physical' | 'quake';
  /** Quake: the least light anywhere (`light` or `_minlight`), by channel. */
  minimum?: Vec3;
  /** Light from the whole sky, by channel, in the lights' own unit (Quake's `_sunlight2`). */
  skylight?: Vec3;
  /** Quake: whether the author asked for bounced light (`_bounce`) and darkened corners (`_dirt`). */
  bounce?: boolean;
  dirt?: boolean;
  /** What the level's own format asks of the baker. The importer merges these under the settings file's. */
  settings?: Pick<Settings, 'exposure' | 'ambient' | 'ambientOcclusion' | 'occlusionDistance' | 'bounce'>;
}

export interface SceneRoom extends Omit<RoomShape, 'contents'> {
  name: string;
}

export interface ScenePortal {
  name: string;
  /** A flat convex polygon. */
  corners: Vec3[];
  /** Room names, where the maker gave them. The baker finds the others. */
  roomA?: string;
  roomB?: string;
  /** True when the corners run anticlockwise as seen from `roomA`. */
  oriented?: boolean;
}

export interface SceneSocket {
  name: string;
  /** A flat convex polygon, anticlockwise from outside. The baker turns it round if it faces in. */
  corners: Vec3[];
  /** Its wall, in world space. When empty, the baker makes one in the material next to it. */
  surfaces: Surface[];
}

/** Geometry in its own space, for props and entities. */
export interface SceneModel extends Pick<Model, 'meshes' | 'smallSize'> {
  name: string;
  surfaces: Surface[];
  /** `model` is an index into the scene's models. */
  lods?: { model: number; size: number }[];
  rig?: Omit<Rig, 'skin'>;
  /** An asset pack supplies it, so it is not baked. It has surfaces only if a prop or a door uses it. */
  shared?: boolean;
}

export interface SceneProp extends Placement {
  /** An index into the scene's models. */
  model: number;
  solid: boolean;
}

export interface SceneEntity extends Placement {
  name: string;
  class: string;
  properties: Record<string, Json>;
  /** An index into the scene's models. One that no other entity or prop uses gets baked light. */
  model?: number;
  solid?: boolean;
  /** World bounds, for a trigger or anything else that has a volume. */
  bounds?: Box;
  door?: boolean;
  openings?: Opening[];
}

export function emptyScene(file: string): Scene {
  return {
    file,
    surfaces: [],
    materials: [],
    images: [],
    lights: [],
    lamps: [],
    lighting: { model: 'physical' },
    rooms: [],
    portals: [],
    sockets: [],
    models: [],
    props: [],
    entities: [],
    cutscenes: [],
    sounds: new Map(),
    warnings: [],
  };
}
