/**
 * A thing with a rig, and the pose that it is in. The pose is worked out only when something asks: the renderer,
 * for a thing that it is about to draw, or the game, for a bone. The GPU does the skinning.
 */
import { copy } from '../../../formats/geometry/in-place.ts';
import { InputError } from '../../../formats/pack/error.ts';
import type { Box } from '../../../formats/pack/index.ts';
import type { Body, Game, Model, Thing } from '../../core/index.ts';
import { MATRIX_FLOATS, multiply, placeNodes } from './matrices.ts';
import { lacks } from './names.ts';
import { boundPose, emptyBox, type Skeleton, skeletonOf } from './skeleton.ts';

/** What moves a figure. */
export interface PoseSource {
  /** Overwrites `pose`, unless it would be as it was last time and `afresh` is false. Returns whether it did. */
  write(pose: Float64Array, afresh: boolean): boolean;
  /** A box around the present pose, if one is known without posing. */
  bounds(): Box | undefined;
}

const figures = new WeakMap<Body, Figure>();
const product = new Float64Array(MATRIX_FLOATS);

export class Figure {
  readonly thing: Thing;
  /** Undefined while the thing shows a model with no rig. */
  skeleton: Skeleton | undefined;
  /** As of the last `update`: each node's place in its parent, and its matrix to the model's space. */
  pose = new Float64Array();
  matrices = new Float64Array();
  /** In the model's space. */
  readonly bounds = emptyBox();
  /** Which of the joints belong to a hidden mesh. */
  hiddenJoints = new Uint8Array();
  /** Each is called once the thing has left the game. */
  readonly onRemoved = new Set<() => void>();

  readonly #hiddenMeshes = new Set<string>();
  #source?: PoseSource;
  #model?: Model;
  #posed = false;
  #bounded = false;
  #skinned = false;

  constructor(game: Game, thing: Thing) {
    this.thing = thing;
    const { beforeDraw } = thing;
    thing.beforeDraw = (camera) => {
      beforeDraw?.call(thing, camera);
      this.#writeJoints();
    };
    this.onRemoved.add(
      game.on('frame', () => {
        if (game.things.includes(thing)) this.updateBounds();
        else for (const end of this.onRemoved) end();
      }),
    );
    this.onRemoved.add(() => figures.delete(thing));
    this.updateBounds();
  }

  /** Returns what moved it until now. */
  moveBy(source: PoseSource | undefined): PoseSource | undefined {
    const earlier = this.#source;
    this.#source = source;
    this.#posed = false;
    return earlier;
  }

  /** Takes up the thing's model, which a load, a mod or the game may have replaced. */
  follow(): Skeleton | undefined {
    const { thing } = this;
    const { geometry } = thing;
    if (geometry === this.#model) return this.skeleton;
    this.#model = geometry;
    const skeleton = skeletonOf(geometry);
    this.skeleton = skeleton;
    this.pose = skeleton?.rest.slice() ?? new Float64Array();
    this.matrices = new Float64Array((skeleton?.rig.nodes.length ?? 0) * MATRIX_FLOATS);
    this.#posed = false;
    this.#markHidden();
    thing.joints = skeleton?.joints.length
      ? new Float32Array(skeleton.joints.length * MATRIX_FLOATS)
      : undefined;
    thing.bounds = skeleton && this.bounds;
    return skeleton;
  }

  /** Brings `pose` and `matrices` up to date. */
  update(): Skeleton | undefined {
    const skeleton = this.follow();
    if (skeleton && (this.#source?.write(this.pose, !this.#posed) || !this.#posed)) {
      placeNodes(skeleton.rig.nodes, this.pose, this.matrices);
      this.#posed = true;
      this.#bounded = this.#skinned = false;
    }
    return skeleton;
  }

  updateBounds(): void {
    const skeleton = this.follow();
    if (!skeleton) return;
    const known = this.#source?.bounds();
    if (known) {
      copy(this.bounds.min, known.min);
      copy(this.bounds.max, known.max);
    } else {
      this.update();
      if (!this.#bounded) boundPose(skeleton, this.matrices, this.bounds);
    }
    this.#bounded = !known;
  }

  setHidden(mesh: string, hidden: boolean): void {
    this.#hiddenMeshes[hidden ? 'add' : 'delete'](mesh);
    this.#markHidden();
  }

  /** The index of a node, for a name that the game passed to `caller`. */
  needBone(caller: string, name: string): number {
    const bones = this.follow()?.bones;
    const node = bones?.get(name);
    if (node === undefined) throw lacks(caller, this.thing, 'bone', name, bones?.keys() ?? []);
    return node;
  }

  #markHidden(): void {
    this.hiddenJoints = new Uint8Array(this.skeleton?.joints.length ?? 0);
    for (const { name, joints } of this.skeleton?.rig.meshes ?? [])
      if (this.#hiddenMeshes.has(name)) for (const joint of joints) this.hiddenJoints[joint] = 1;
    this.#skinned = false;
  }

  #writeJoints(): void {
    const skeleton = this.update();
    const out = this.thing.joints;
    if (!skeleton || !out || this.#skinned) return;
    this.#skinned = true;
    for (let joint = 0; joint < skeleton.joints.length; joint++) {
      const { node, inverseBind } = skeleton.joints[joint];
      // A matrix of zeros collapses the joint's triangles.
      if (this.hiddenJoints[joint]) product.fill(0);
      else multiply(this.matrices, node * MATRIX_FLOATS, inverseBind, product, 0);
      for (let cell = 0; cell < MATRIX_FLOATS; cell++) out[joint * MATRIX_FLOATS + cell] = product[cell];
    }
  }
}

/** The thing's figure, if anything has made it one. */
export const figureOf = (thing: Body): Figure | undefined => figures.get(thing);

export function needThing(caller: string, thing: Thing): void {
  if (!thing?.rotation)
    throw new InputError(
      caller,
      "needs the game, and then a thing: one from game.addThing, or a character's or an entity's .thing.",
    );
}

/** Makes a figure of a thing that the game passed to `caller`. */
export function needFigure(caller: string, game: Game, thing: Thing): Figure {
  const known = figures.get(thing);
  if (known) return known;
  if (!thing?.geometry?.rig) {
    needThing(caller, thing);
    const remedy = 'Export it with its armature and actions, or give it "rig": true in the settings.';
    throw new InputError(caller, `model "${thing.model ?? ''}" has no animation. ${remedy}`);
  }
  const figure = new Figure(game, thing);
  figures.set(thing, figure);
  return figure;
}
