/**
 * Meshes that move, as one rigged model. Its vertices are stored as they stand at rest, so that it looks
 * right with no animation playing, and each inverse bind matrix starts by undoing that.
 */

import { decompose, IDENTITY, invert, type Matrix, multiply } from '../geometry/transform.ts';
import { InputError } from '../pack/error.ts';
import type { Rig } from '../pack/index.ts';
import { LIMITS } from '../pack/limits.ts';
import type { SceneModel } from './scene.ts';
import { placeMesh, placePart, restingJoints, type Use } from './surfaces.ts';
import type { MeshPart, Tree, TreeObject } from './tree.ts';

/** An object whose mesh belongs to a model. */
export interface Member {
  object: TreeObject;
  use: Use;
}

/** A vertex names its joints in one byte each. */
const MOST_JOINTS = 256;

const animatedByTree = new WeakMap<Tree, Set<TreeObject>>();

export function animatedObjects(tree: Tree): Set<TreeObject> {
  const known =
    animatedByTree.get(tree) ??
    new Set(tree.clips.flatMap((clip) => clip.tracks.map((track) => track.object)));
  animatedByTree.set(tree, known);
  return known;
}

export const hasMotion = (tree: Tree, members: Member[]) =>
  members.some(({ object }) => object.skin || animatedObjects(tree).has(object));

/** Undefined for a transform that flattens, or so nearly that a pack could not hold its inverse. */
function undoing(matrix: Matrix): Matrix | undefined {
  const inverse = invert(matrix);
  return inverse?.every((cell) => Math.abs(cell) <= LIMITS.metres) ? inverse : undefined;
}

/** Four weights as bytes that sum to 255. */
function weightBytes(weights: Float32Array): number[] {
  const bytes = Array.from(weights, (weight) => Math.round(weight * 255));
  bytes[bytes.indexOf(Math.max(...bytes))] += 255 - bytes.reduce((sum, byte) => sum + byte);
  return bytes;
}

/** `jointOf` turns the skin's joints into the rig's. A part with no weights follows joint 0 alone. */
function skinBytes({ positions, joints, weights }: MeshPart, jointOf: (joint: number) => number): Uint8Array {
  const skin = new Uint8Array((positions.length / 3) * 8);
  for (let corner = 0; corner < positions.length / 3; corner++) {
    const bytes = weights ? weightBytes(weights.subarray(corner * 4, corner * 4 + 4)) : [255];
    bytes.forEach((weight, slot) => {
      if (weight === 0) return;
      skin[corner * 8 + slot] = jointOf(joints?.[corner * 4 + slot] ?? 0);
      skin[corner * 8 + 4 + slot] = weight;
    });
  }
  return skin;
}

type Rigged = Required<Pick<SceneModel, 'surfaces' | 'rig'>>;

/** `frame` takes the file's space to the model's, with no shear. */
export function buildRig(tree: Tree, members: Member[], frame: Matrix): Rigged {
  for (const apart of [true, false]) {
    const rigged = bindMeshes(tree, members, frame, apart);
    if (rigged.rig.joints.length <= MOST_JOINTS) return rigged;
  }
  throw new InputError(
    tree.file,
    `"${members[0].object.name}" has over ${MOST_JOINTS} bones and moving parts. Join some.`,
  );
}

/** With `apart`, no two meshes share a joint, so that each can be hidden. */
function bindMeshes(tree: Tree, members: Member[], frame: Matrix, apart: boolean): Rigged {
  const nodes: Rig['nodes'] = [];
  const indices = new Map<TreeObject, number>();
  const addNode = (name: string, parent: number, local: Matrix) => {
    const { position, rotation, scale } = decompose(local);
    return nodes.push({ name, parent, translation: position, rotation, scale }) - 1;
  };
  const top = frame.every((cell, at) => cell === IDENTITY[at]) ? -1 : addNode('', -1, frame);

  function nodeOf(object: TreeObject): number {
    let index = indices.get(object);
    if (index === undefined) {
      index = addNode(object.name, object.parent ? nodeOf(object.parent) : top, object.local);
      // A track may replace just one of the three, so the others must be the file's own and not equivalents.
      Object.assign(nodes[index], object.rest);
      indices.set(object, index);
    }
    return index;
  }

  const joints: Rig['joints'] = [];
  const jointsByKey = new Map<string, number>();
  function addJoint(object: TreeObject, inverseBind: Matrix): number {
    const node = nodeOf(object);
    const key = `${node} ${inverseBind}`;
    const index = jointsByKey.get(key) ?? joints.push({ node, inverseBind }) - 1;
    jointsByKey.set(key, index);
    return index;
  }

  /** A rest pose of no size cannot be undone, so such a mesh is stored unposed. */
  function storage(rest: Matrix): { stored: Matrix; undo: Matrix } {
    const stored = multiply(frame, rest);
    const undo = undoing(stored);
    return undo ? { stored, undo } : { stored: IDENTITY, undo: IDENTITY };
  }

  const meshes: Rig['meshes'] = [];
  const surfaces = members.flatMap(({ object, use }) => {
    nodeOf(object);
    if (apart) jointsByKey.clear();
    const own = (object.mesh ?? []).flatMap((part) => {
      const { skin } = object;
      if (skin && part.joints && part.weights) {
        const { stored, undo } = storage(
          restingJoints(skin)[part.joints[part.weights.findIndex((weight) => weight > 0)]],
        );
        const known: number[] = [];
        const jointOf = (at: number) =>
          (known[at] ??= addJoint(skin.joints[at], multiply(skin.inverseBinds[at], undo)));
        return placePart({ ...part, skin: skinBytes(part, jointOf) }, stored, object.name, use);
      }
      // Unless kept apart, parts that never move against each other share a joint.
      let carrier = object;
      while (!apart && carrier.parent && !animatedObjects(tree).has(carrier)) carrier = carrier.parent;
      const flat = !undoing(object.world);
      const { stored, undo } = storage((flat ? object : carrier).world);
      const joint = addJoint(flat ? object : carrier, undo);
      const rigid = {
        ...part,
        weights: undefined,
        skin: skinBytes({ ...part, weights: undefined }, () => joint),
      };
      return flat
        ? placePart(rigid, stored, object.name, use)
        : placeMesh({ ...object, mesh: [rigid] }, frame, use);
    });
    if (own.length > 0 && use.drawn) meshes.push({ name: object.name, joints: [...jointsByKey.values()] });
    return own;
  });
  for (const skin of new Set(members.map(({ object }) => object.skin))) skin?.joints.forEach(nodeOf);

  const clips = tree.clips.map(({ name, tracks }) => ({
    name,
    tracks: tracks
      .filter(({ object }) => indices.has(object))
      .map(({ object, ...track }) => ({ node: nodeOf(object), ...track })),
  }));
  return {
    surfaces,
    rig: {
      nodes,
      joints,
      ...(apart && meshes.length > 0 && { meshes }),
      clips: clips.filter((clip) => clip.tracks.length > 0),
    },
  };
}
