/**
 * A file's objects as its maker arranged them, in its own units, before any name is read as a marker.
 * glTF and OBJ both read into this, so that markers mean the same in each.
 */

import type { Matrix } from '../geometry/transform.ts';
import type { Clip, Json, Rig } from '../pack/index.ts';
import type { Files } from './files.ts';
import type { Scene, SceneLight } from './scene.ts';

export interface Tree {
  file: string;
  roots: TreeObject[];
  clips: TreeClip[];
  /** Whether Blender's glTF exporter wrote it, whose defaults leave out lights and custom properties. */
  fromBlender?: boolean;
}

export interface TreeObject {
  name: string;
  properties: Record<string, Json>;
  parent?: TreeObject;
  children: TreeObject[];
  /** To the parent's space, and to the file's. */
  local: Matrix;
  world: Matrix;
  /** `local` in parts, where the file gave it so. */
  rest?: Pick<Rig['nodes'][number], 'translation' | 'rotation' | 'scale'>;
  mesh?: Mesh;
  skin?: Skin;
  light?: Pick<SceneLight, 'type' | 'color' | 'intensity' | 'range' | 'cone' | 'lamp'>;
  /** `fov` is vertical, in radians, and an orthographic camera has none. `aspect` is width over height. */
  camera?: { fov?: number; aspect?: number };
  /** The mesh is drawn at each of these places in the object's space, and not at the object's own. */
  instances?: Matrix[];
}

/** Objects that share a mesh hold the same array. */
export type Mesh = MeshPart[];

/** Unindexed triangles of one material, laid out as in `Surface`. */
export interface MeshPart {
  /** An index into the scene's materials. */
  material: number;
  /** Set when the maker gave it no material, so that `material` is a stand-in. */
  bare: boolean;
  positions: Float32Array;
  normals?: Float32Array;
  uvs?: Float32Array;
  colors?: Float32Array;
  /** Four to a corner: indices into the skin's joints, and weights that sum to 1. */
  joints?: Uint16Array;
  weights?: Float32Array;
}

export interface Skin {
  joints: TreeObject[];
  inverseBinds: Matrix[];
}

export interface TreeClip {
  name: string;
  tracks: (Omit<Clip['tracks'][number], 'node'> & { object: TreeObject })[];
  /** A camera's lens or a light's power over time. Each number is followed by two zeros, as if it were a translation. */
  curves?: (Omit<Clip['tracks'][number], 'node' | 'path'> & {
    object: TreeObject;
    property: 'fov' | 'intensity';
  })[];
}

/** What reading a file into a tree needs. Its materials, images and warnings go straight into `scene`. */
export interface Reading {
  file: string;
  files: Files;
  /** Where to look for what the file refers to, its own folder first. */
  folders: string[];
  scene: Scene;
  warn(warning: string): void;
}

/** The objects and all under them, parents first. */
export function withDescendants(objects: TreeObject[], into: TreeObject[] = []): TreeObject[] {
  for (const object of objects) {
    into.push(object);
    withDescendants(object.children, into);
  }
  return into;
}

export const triangleCount = (parts: { positions: Float32Array }[] = []) =>
  parts.reduce((sum, part) => sum + part.positions.length / 9, 0);
