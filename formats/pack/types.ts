/**
 * A room pack in memory. `docs/pack-format.md` gives the same things as files.
 * Plain numbers are metres; integer tables are in units of 1/512 m (see `layout.ts`).
 */
import type { Box, Lists, PortalShape, RoomShape, Vec3 } from '../../cull/index.ts';
import type { Quaternion } from '../geometry/transform.ts';

export type { Quaternion };

/** An eye and where it looks. Degrees: yaw 0 looks along −Z, positive yaw turns left, positive pitch looks up. */
export type Pose = [x: number, y: number, z: number, yaw: number, pitch: number];

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export interface Pack {
  about: About;
  /** Absent from a pack that only supplies or replaces textures, models, sounds and entities. */
  level?: Level;
  entities: Entity[];
  /** These four are keyed by name: lower case, with `/` between folders and no file ending. */
  textures: Map<string, Texture>;
  /** Textures that a modder saved as PNG and that are not decoded yet. They win over `textures`. */
  pngs: Map<string, Uint8Array>;
  models: Map<string, Model>;
  sounds: Map<string, SoundFile>;
}

export interface About {
  name: string;
  author?: string;
  version?: string;
  /** Names of the packs that must load before this one. */
  needs?: string[];
  /** Names of earlier packs' entities that this pack takes away. */
  removes?: string[];
  /** Makes this pack's level a wing: its `socket` attaches at the socket `to` of the level loaded so far. */
  attach?: { socket: string; to: string };
}

/** Triangles that wind anticlockwise from the front. */
export interface Geometry {
  /** `VERTEX_BYTES` to a vertex, as `layout.ts` sets out. It starts on a 4-byte boundary. */
  vertices: Uint8Array;
  indices: Uint32Array;
  materials: Material[];
  /** The colors that the level's lamps change, as `LAMP_COLOR` sets out. A target is 2 × vertex, plus 1 for its back. */
  lampColors?: Uint32Array;
}

/** The console's semi-transparency: 0 is (B+F)/2, 1 is B+F, 2 is B−F, 3 is B+F/4. */
export type BlendMode = 0 | 1 | 2 | 3;
export type Wrap = 'repeat' | 'clamp' | 'mirror';

export interface Material {
  name: string;
  /** With a texture a vertex colour of 128 leaves texels as they are. Without, it is the colour drawn. */
  texture?: string;
  wrap?: [u: Wrap, v: Wrap];
  /** Texels of 0x0000 are left undrawn. In a material neither masked nor blended they are black. */
  masked?: boolean;
  /** Blends texels with the STP bit (every pixel when untextured), and leaves 0x0000 undrawn. */
  blend?: BlendMode;
  doubleSided?: boolean;
  /** Takes no light from probes, moving lights or shadows. */
  unlit?: boolean;
  /** Mapped by the direction of view, not by UV, and never fogged. */
  sky?: boolean;
  /** Texture widths and heights a second. */
  scroll?: [u: number, v: number];
  /** Textures that are shown in turn in place of `texture`, `frameRate` of them a second. */
  frames?: string[];
  frameRate?: number;
}

export interface Level extends Geometry {
  rooms: Room[];
  portals: Portal[];
  sockets: Socket[];
  spawn: Pose;
  /** The way that the strongest directional light travels, as a unit vector. */
  sun?: Vec3;
  /** `CLUSTER_WORDS` to a cluster. Each triangle is in exactly one. */
  clusters: Int32Array;
  /** The clusters of each room, ascending; then one more list, the catch-all. */
  buckets: Lists;
  /** For each room, ascending, every room that might be seen from it, itself included. */
  sightlines: Lists;
  /** Solid triangles, solid from both sides: nine integers each. */
  collision: Int32Array;
  /** For each solid triangle, an index into `surfaces`. A version 1 pack has neither. */
  collisionSurfaces?: Uint32Array;
  /** The maker's names for what the solid triangles came from. */
  surfaces?: { object?: string; material?: string }[];
  /** The baked light at points in open space, `PROBE_WORDS` each, in order of room. */
  probes: Int32Array;
  /** The probes of room `i` run from `probeOffsets[i]` up to `probeOffsets[i + 1]`. */
  probeOffsets: Uint32Array;
  /** For each probe, the light on each of its `PROBE_SIDES`. Without it, light has no direction. */
  probeSides?: Uint32Array;
  props: PropSet[];
  /** All the other tables hold the light as it is with these at their starting brightness. */
  lamps?: Lamp[];
  /** As `lampColors`. A target is an index into `probeSides`, or counts props through all their sets. */
  probeLampColors?: Uint32Array;
  propLampColors?: Uint32Array;
}

/** Lights and glowing surfaces whose brightness a game sets together. */
export interface Lamp {
  name: string;
  /** At the start: from 0 for off, through 1 for as baked, up to 2. It is 1 when absent. */
  brightness?: number;
  /** Letters that multiply its brightness in turn, ten a second: `a` is 0, `m` is 1, and `y` is 2. */
  pattern?: string;
}

export interface Room extends RoomShape {
  name: string;
}

export interface Portal extends PortalShape {
  name: string;
  /** A checksum of the doors that were baked over it. It is never shut while they give another. */
  cover?: number;
}

/** An opening in an outer wall, walled up until another pack attaches there. */
export interface Socket {
  name: string;
  room: number;
  /** A convex polygon, anticlockwise as seen from outside. */
  corners: Vec3[];
  /** The wall, which a join removes: clusters that hold nothing else, and a run of collision triangles. */
  clusters: number[];
  collision: [first: number, count: number];
}

/** The fixed instances of one model. */
export interface PropSet {
  model: string;
  /** `PROP_FLOATS` to an instance. */
  instances: Float32Array;
}

export interface Entity {
  /** Unique in its pack. A later pack's entity of the same name replaces it. */
  name: string;
  /** `door` and `trigger` for those markers, unless they have a class of their own. */
  class: string;
  position: Vec3;
  /** It faces along its own −Z. */
  rotation: Quaternion;
  scale: Vec3;
  properties: Record<string, Json>;
  /** Drawn at the entity's position, rotation and scale. */
  model?: string;
  /** Whether the model blocks movement. */
  solid?: boolean;
  /** World bounds, for a trigger or anything else that has a volume. */
  bounds?: Box;
  /** Present on a door: the portals that it covers. A portal is shut while every door that lists it is. */
  portals?: number[];
  /** The mirrors that move with it, or the one mirror or warp that it is. */
  openings?: Opening[];
}

/** A mirror, or with `to` a warp. */
export interface Opening {
  name: string;
  /** A convex polygon in its entity's space, anticlockwise from the front. */
  corners: Vec3[];
  /** The name of the warp that it leads to. */
  to?: string;
  /** Multiplies what a mirror shows. */
  tint?: Vec3;
  /** The entity's model is its plain wall, which is left out wherever the opening is drawn. */
  wall?: boolean;
}

/** A mesh in its own space: a door, a prop's prototype, a character. */
export interface Model extends Geometry {
  /** Whether its vertex colours already hold baked light. If not, it is lit where it stands. */
  lit?: boolean;
  /** How many meshes were merged into it; 1 when absent. */
  meshes?: number;
  /** As a prop, it is dropped below this percentage of the screen's height, in place of `smallSize`. */
  smallSize?: number;
  /** Coarser models, each used below `size` percent of the screen's height. Sizes descend. */
  lods?: { model: string; size: number }[];
  rig?: Rig;
}

/** Node and skinned animation alike: a rigid part is a vertex with all its weight on one joint. */
export interface Rig {
  /** At rest. A parent comes before its children; a root's is −1. */
  nodes: { name: string; parent: number; translation: Vec3; rotation: Quaternion; scale: Vec3 }[];
  /** `inverseBind` takes the model's vertices, in metres, to the node's space: 16 numbers, column-major. */
  joints: { node: number; inverseBind: number[] }[];
  /** The meshes that can be hidden, each with the joints that move it and no other. */
  meshes?: { name: string; joints: number[] }[];
  /** Eight bytes a vertex: four joints, then their four weights, which sum to 255. */
  skin: Uint8Array;
  clips: Clip[];
  /** Models whose clips it plays too, on its nodes of the same names. */
  clipsFrom?: string[];
}

export interface Clip {
  name: string;
  /** As glTF's channels and samplers, with times in seconds. */
  tracks: {
    node: number;
    path: 'translation' | 'rotation' | 'scale';
    interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
    times: number[];
    values: number[];
  }[];
}

/** At most 256×256. As in a TIM, the width is a multiple of 4 at 4 bits and of 2 at 8 bits. */
export interface Texture {
  width: number;
  height: number;
  bits: 4 | 8 | 16;
  /** 16 or 256 colours; empty at 16 bits. Red is bits 0–4, green 5–9, blue 10–14, and bit 15 is STP. */
  palette: Uint16Array;
  /** One entry a texel, top row first: a palette index, or a colour at 16 bits. UV (0, 0) is the top left. */
  texels: Uint8Array | Uint16Array;
}

/** An audio file, which the browser decodes. */
export interface SoundFile {
  format: 'wav' | 'ogg' | 'mp3';
  bytes: Uint8Array;
}
