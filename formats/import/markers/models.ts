/** Objects into models. Those made of the same meshes in the same arrangement share one. */

import {
  compose,
  decompose,
  invert,
  type Matrix,
  multiply,
  type Placement,
  scaling,
} from '../../geometry/transform.ts';
import { scaled } from '../../geometry/vector.ts';
import { LIMITS } from '../../pack/limits.ts';
import { checkCount } from '../counts.ts';
import { numbersProperty, wrongProperty } from '../properties.ts';
import { buildRig, hasMotion, type Member } from '../rig.ts';
import type { Scene, SceneModel } from '../scene.ts';
import { placeMesh } from '../surfaces.ts';
import { type Mesh, type Tree, type TreeObject, triangleCount } from '../tree.ts';

/** A marked object with all that goes with it, by level of detail. */
export interface Assembly {
  name: string;
  root: TreeObject;
  levels: Member[][];
}

/** The percentage of the screen's height below which the first coarser model is used. Each further one halves it. */
const FIRST_LOD_SIZE = 20;

/**
 * Vertices are whole units of 2 mm, so a mesh that is shown much larger than it was made would be coarse, and
 * one made in thousandths could overflow. Past this factor the prototype is resized, and its props make up for it.
 */
const LARGEST_PROP_SCALE = 4;

export interface ModelMaker {
  /** `frame` takes the file's space to the model's. One that `moves` is rigged if it is animated. Returns its index. */
  make(
    assembly: Assembly,
    frame: Matrix,
    options?: { moves?: boolean; rigged?: boolean; shared?: boolean },
  ): number;
  /** The prototype and placement of a prop that stands at `world`, in metres. Undefined when it has no size. */
  prop(assembly: Assembly, world: Matrix, scale: number): (Placement & { model: number }) | undefined;
  /** Counts triangles that go into the scene, before they are made. */
  count(members: Member[]): void;
}

const hasMesh = ({ object }: Member) => object.mesh !== undefined;

export function modelMaker(tree: Tree, scene: Scene): ModelMaker {
  const { file } = tree;
  const ids = new Map<Mesh | TreeObject, number>();
  const made = new Map<string, number>();
  const resized = new Map<Mesh | undefined, number>();
  let triangles = scene.models.reduce((sum, model) => sum + triangleCount(model.surfaces), 0);

  function count(members: Member[]): void {
    for (const { object } of members)
      triangles += triangleCount(object.mesh) * (object.instances?.length ?? 1);
    checkCount(file, 'triangles', triangles);
  }

  function keyOf({ object, use }: Member, frame: Matrix): string {
    const shape = object.skin || object.instances ? object : (object.mesh ?? object);
    if (!ids.has(shape)) ids.set(shape, ids.size);
    const place = multiply(frame, object.world).map((cell) =>
      Math.abs(cell) < 1e-7 ? 0 : cell.toPrecision(4),
    );
    return `${ids.get(shape)} ${use.drawn} ${use.solid} ${place}`;
  }

  function percentage(object: TreeObject, key: string): number | undefined {
    const [value] = numbersProperty(file, object, key, [1]) ?? [];
    if (value < 0 || value > LIMITS.metres)
      throw wrongProperty(file, object, key, "a percentage of the screen's height");
    return value;
  }

  function build(name: string, members: Member[], frame: Matrix, rigged: boolean): SceneModel {
    count(members);
    const meshes = members.filter((member) => hasMesh(member) && member.use.drawn).length;
    const shape = rigged
      ? buildRig(tree, members, frame)
      : { surfaces: members.flatMap(({ object, use }) => placeMesh(object, frame, use)) };
    return { name, ...shape, ...(meshes > 1 && { meshes }) };
  }

  const make: ModelMaker['make'] = (
    { name, root, levels: all },
    frame,
    { moves = false, rigged: asked, shared = true } = {},
  ) => {
    const [finest = [], ...coarser] = all.filter((members) => members.some(hasMesh));
    const rigged = asked ?? (moves && hasMotion(tree, finest));
    const smallSize = percentage(root, 'smallSize');
    let size = FIRST_LOD_SIZE * 2;
    const sizes = coarser.map(([{ object }]) => {
      const stated = percentage(object, 'size');
      if (stated !== undefined && (stated === 0 || (object !== coarser[0][0].object && stated >= size))) {
        throw wrongProperty(
          file,
          object,
          'size',
          'above 0, and smaller than that of the level of detail before it',
        );
      }
      size = stated ?? size / 2;
      return size;
    });
    const parts = [finest, ...coarser].map((members) =>
      members
        .filter(hasMesh)
        .map((member) => keyOf(member, frame))
        .sort(),
    );
    const key = JSON.stringify([parts, sizes, smallSize]);
    const known = shared && !rigged ? made.get(key) : undefined;
    if (known !== undefined) return known;

    const model = build(name, finest, frame, rigged);
    const index = scene.models.push(model) - 1;
    if (shared && !rigged) made.set(key, index);
    if (smallSize !== undefined) model.smallSize = smallSize;
    if (coarser.length > 0 && !rigged) {
      model.lods = coarser.map((members, at) => ({
        model: scene.models.push(build(`${name}-lod${at + 1}`, members, frame, false)) - 1,
        size: sizes[at],
      }));
    }
    return index;
  };

  const prop: ModelMaker['prop'] = (assembly, world, scale) => {
    const placement = decompose(world);
    const mesh = assembly.levels.flat().find(hasMesh)?.object.mesh;
    const largest = Math.max(...placement.scale.map(Math.abs)) / scale;
    if (largest === 0) return undefined;
    const usual = largest <= LARGEST_PROP_SCALE && largest >= 1 / LARGEST_PROP_SCALE;
    const factor = resized.get(mesh) ?? (usual ? 1 : largest);
    resized.set(mesh, factor);
    // A flattened axis goes into the prototype, since a prop's scale is divided by.
    placement.scale = scaled(placement.scale, 1 / (scale * factor)).map((part) =>
      Math.abs(part) < 1e-6 ? 1 : part,
    ) as Placement['scale'];
    const undo = invert(compose(placement));
    return undo && { ...placement, model: make(assembly, multiply(undo, scaling(scale))) };
  };

  return { make, prop, count };
}
