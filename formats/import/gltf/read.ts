/** A glTF file's default scene, as a tree of objects. */

import { compose, IDENTITY, type Matrix, multiply } from '../../geometry/transform.ts';
import { InputError } from '../../pack/error.ts';
import type { Quaternion, Vec3 } from '../../pack/index.ts';
import { LIMITS } from '../../pack/limits.ts';
import { fraction } from '../color.ts';
import { checkCount } from '../counts.ts';
import { markerOf, parseName } from '../markers/suffix.ts';
import { someNames } from '../names.ts';
import { propertiesOf } from '../properties.ts';
import type { Scene, SceneMaterial } from '../scene.ts';
import { type Mesh, type Reading, type Skin, type Tree, type TreeObject, withDescendants } from '../tree.ts';
import { readFinite } from './accessors.ts';
import { readClips, readSkin } from './animations.ts';
import { blenderVersion, damaged, entry, type Gltf, openGltf } from './container.ts';
import { type MaterialUse, materialReader } from './materials.ts';
import { hasTriangles, readPrimitive, statedTriangles } from './meshes.ts';
import type { GltfNode } from './schema.ts';
import { warnOfUnread } from './unread.ts';

/** An object for every node, in the same order, with nothing attached yet. */
function linkObjects(gltf: Gltf): TreeObject[] {
  const { nodes, meshes } = gltf.json;
  const objects = nodes.map((node, index): TreeObject => {
    const mesh = node.mesh === undefined ? undefined : entry(gltf, meshes, node.mesh, 'mesh');
    const name = node.name || mesh?.name || `node-${index}`;
    const lights = gltf.json.extensions?.KHR_lights_punctual?.lights ?? [];
    const properties = {
      ...propertiesOf(mesh?.extras, name, gltf.file),
      ...propertiesOf(lights[node.extensions?.KHR_lights_punctual?.light ?? -1]?.extras, name, gltf.file),
      ...propertiesOf(node.extras, name, gltf.file),
    };
    const { matrix, translation, rotation, scale } = node;
    const local = matrix ?? compose({ position: translation, rotation, scale });
    const rest = matrix ? undefined : { translation, rotation, scale };
    return { name, properties, children: [], local, world: IDENTITY, rest };
  });
  for (const [index, parent] of objects.entries()) {
    for (const node of nodes[index].children) {
      const child = entry(gltf, objects, node, 'node');
      if (child.parent) throw damaged(gltf.file, `"${child.name}" has two parents`);
      child.parent = parent;
      parent.children.push(child);
    }
  }
  const unreached = new Set(objects);
  let level = objects.filter((object) => !object.parent);
  for (let depth = 0; level.length > 0; depth++, level = level.flatMap((object) => object.children)) {
    if (depth >= LIMITS.nesting) {
      throw new InputError(
        gltf.file,
        `"${level[0].name}" is nested over ${LIMITS.nesting} deep. Flatten its parents.`,
      );
    }
    for (const object of level) {
      object.world = multiply(object.parent?.world ?? IDENTITY, object.local);
      unreached.delete(object);
      if (!object.world.every(Number.isFinite))
        throw damaged(gltf.file, `the place of "${object.name}" is not finite`);
    }
  }
  const [looped] = unreached;
  if (looped) throw damaged(gltf.file, `the parents of "${looped.name}" form a loop`);
  return objects;
}

function rootsOf(gltf: Gltf, objects: TreeObject[]): TreeObject[] {
  const { scenes, scene } = gltf.json;
  if (scenes.length === 0) return objects.filter((object) => !object.parent);
  const chosen = entry(gltf, scenes, scene, 'scene');
  if (scenes.some((other) => other !== chosen && other.nodes.length > 0)) {
    gltf.warn(
      `It has ${scenes.length} scenes. Only the one that was active, "${chosen.name || scene}", is baked.`,
    );
  }
  const listed = new Set(chosen.nodes.map((node) => entry(gltf, objects, node, 'node')));
  const isUnder = ({ parent }: TreeObject): boolean =>
    parent !== undefined && (listed.has(parent) || isUnder(parent));
  return [...listed].filter((object) => !isUnder(object));
}

async function readInstances(
  gltf: Gltf,
  attributes: Record<string, number>,
  object: string,
): Promise<Matrix[]> {
  const counts = Object.values(attributes).map(
    (index) => entry(gltf, gltf.json.accessors, index, 'accessor').count,
  );
  const [count = 0] = counts;
  checkCount(gltf.file, 'props', count);
  if (counts.some((other) => other !== count))
    throw damaged(gltf.file, `the instances of "${object}" differ in number`);
  const reader = async <T extends number[]>(semantic: string, usual: T) => {
    if (!(semantic in attributes)) return () => usual;
    const { numbers, width } = await readFinite(
      gltf,
      attributes[semantic],
      usual.length,
      `an instance of "${object}"`,
    );
    return (at: number) => [...numbers.subarray(at * width, (at + 1) * width)] as T;
  };
  const position = await reader<Vec3>('TRANSLATION', [0, 0, 0]);
  const rotation = await reader<Quaternion>('ROTATION', [0, 0, 0, 1]);
  const scale = await reader<Vec3>('SCALE', [1, 1, 1]);
  return Array.from({ length: count }, (_, at) =>
    compose({ position: position(at), rotation: rotation(at), scale: scale(at) }),
  );
}

function cameraOf(gltf: Gltf, { camera }: GltfNode): TreeObject['camera'] {
  if (camera === undefined) return undefined;
  const { yfov = 0, aspectRatio = 0 } = gltf.json.cameras[camera]?.perspective ?? {};
  return { ...(yfov > 0 && { fov: yfov }), ...(aspectRatio > 0 && { aspect: aspectRatio }) };
}

function lightOf(gltf: Gltf, node: GltfNode): TreeObject['light'] {
  const index = node.extensions?.KHR_lights_punctual?.light;
  if (index === undefined) return undefined;
  const lights = gltf.json.extensions?.KHR_lights_punctual?.lights ?? [];
  const { type, color, intensity, range = 0, spot } = entry(gltf, lights, index, 'light');
  const outer = Math.min(Math.max(spot.outerConeAngle, 0), Math.PI / 2);
  return {
    type,
    color: color.map((channel) => Math.max(channel, 0)) as Vec3,
    intensity: Math.max(intensity, 0),
    ...(range > 0 && type !== 'directional' && { range }),
    ...(type === 'spot' && { cone: [Math.min(Math.max(spot.innerConeAngle, 0), outer), outer] }),
  };
}

/** A mesh that is drawn, with the morph weights that it is drawn at and the name of an object that has it. */
interface Use {
  mesh: number;
  morphs?: number[];
  object: string;
}

/** A node's own morph weights override its mesh's, and so make another shape of it. */
const shapeOf = ({ mesh, weights }: GltfNode): string => `${mesh} ${weights}`;

const FADE_STEPS = 16;

/** Returns a function that gives a copy of a material, faded by the mean of some vertices' alphas. */
function fader({ materials }: Scene): (use: MaterialUse, alphas: Float32Array) => number {
  const copies = new Map<string, number>();
  return ({ material, alphaMode = 'blend' }, alphas) => {
    const mean = fraction(alphas.reduce((sum, alpha) => sum + alpha) / alphas.length);
    const steps = Math.max(Math.round(mean * FADE_STEPS), 1);
    if (steps === FADE_STEPS) return material;
    const { color } = materials[material];
    const copy: SceneMaterial = {
      ...materials[material],
      alpha: alphaMode,
      color: [color[0], color[1], color[2], (color[3] * steps) / FADE_STEPS],
    };
    const index = copies.get(`${material} ${steps}`) ?? materials.push(copy) - 1;
    copies.set(`${material} ${steps}`, index);
    return index;
  };
}

/** Both maps are keyed by `shapeOf`. */
async function readMeshes(gltf: Gltf, uses: Map<string, Use>): Promise<Map<string, Mesh>> {
  const primitives = [...uses.values()].flatMap(({ mesh }) => gltf.json.meshes[mesh].primitives);
  checkCount(
    gltf.file,
    'triangles',
    primitives.reduce((sum, primitive) => sum + statedTriangles(gltf, primitive), 0),
  );
  const useOf = materialReader(gltf);
  const faded = fader(gltf.scene);
  const meshes = new Map<string, Mesh>();
  const skipped = {
    points: [] as string[],
    lines: [] as string[],
    morphs: [] as string[],
    uvs: [] as string[],
    alphas: [] as string[],
  };
  for (const [shape, use] of uses) {
    const { primitives, weights } = gltf.json.meshes[use.mesh];
    const { object, morphs = weights } = use;
    const mesh: Mesh = [];
    for (const primitive of primitives) {
      if (primitive.mode < 4) skipped[primitive.mode === 0 ? 'points' : 'lines'].push(object);
      if (!hasTriangles(primitive)) continue;
      if (primitive.targets.length > 0) skipped.morphs.push(object);
      const use = await useOf(primitive.material);
      const { alphas, ...part } = await readPrimitive(gltf, primitive, { object, use, morphs });
      const { image, glow } = gltf.scene.materials[part.material];
      if (!part.uvs && (image !== undefined || glow)) skipped.uvs.push(object);
      if (alphas?.some((alpha) => alpha < 1)) part.material = faded(use, alphas);
      if (alphas?.some((alpha) => Math.abs(alpha - alphas[0]) > 1 / FADE_STEPS)) skipped.alphas.push(object);
      if (part.positions.length > 0) mesh.push(part);
    }
    if (mesh.length > 0) meshes.set(shape, mesh);
  }
  const warn = (names: string[], warning: string) => names.length > 0 && gltf.warn(warning);
  warn(skipped.points, `The points in ${someNames(skipped.points)} are skipped. Only faces are drawn.`);
  warn(skipped.lines, `The lines in ${someNames(skipped.lines)} are skipped. Only faces are drawn.`);
  warn(
    skipped.morphs,
    `The morph targets (shape keys) of ${someNames(skipped.morphs)} do not move: each stays at the value that it was exported with. Animate with bones instead.`,
  );
  warn(skipped.uvs, `There is a texture but no UV map on ${someNames(skipped.uvs)}. Unwrap the mesh.`);
  warn(
    skipped.alphas,
    `The alpha of the vertex paint on ${someNames(skipped.alphas)} varies, but only its mean is used. Paint it into the image's alpha.`,
  );
  warnOfUnread(gltf, new Set(primitives.map(({ material }) => material)));
  return meshes;
}

/** `KHR_node_visibility` hides a node and all under it. A marker or a collider keeps its mesh, drawn as nothing. */
function hide({ scene, file }: Gltf, roots: TreeObject[]): void {
  const isCollider = (object?: TreeObject): boolean =>
    object !== undefined && (parseName(object.name).use?.drawn === false || isCollider(object.parent));
  let unseen: number | undefined;
  for (const object of new Set(withDescendants(roots))) {
    const marker = markerOf(object, file);
    object.light = undefined;
    if (!(marker.kind ?? marker.class) && !isCollider(object)) object.mesh = undefined;
    object.mesh = object.mesh?.map((part) => {
      unseen ??= scene.materials.push({ name: 'hidden', color: [1, 1, 1, 0], alpha: 'mask' }) - 1;
      return { ...part, material: unseen };
    });
  }
}

export async function readGltf(bytes: Uint8Array, reading: Reading): Promise<Tree> {
  const gltf = openGltf(bytes, reading);
  const fromBlender = blenderVersion(gltf) !== undefined;
  const objects = linkObjects(gltf);
  const roots = rootsOf(gltf, objects);
  const inScene = new Set(withDescendants(roots));
  const shown = objects
    .map((object, at) => ({ object, node: gltf.json.nodes[at] }))
    .filter(({ object }) => inScene.has(object));

  const uses = new Map<string, Use>();
  for (const { object, node } of shown) {
    if (node.mesh !== undefined && !uses.has(shapeOf(node)))
      uses.set(shapeOf(node), { mesh: node.mesh, morphs: node.weights, object: object.name });
  }
  const meshes = await readMeshes(gltf, uses);
  const skins = new Map<number, Skin>();
  let instances = 0;
  for (const { object, node } of shown) {
    object.light = lightOf(gltf, node);
    object.camera = cameraOf(gltf, node);
    object.mesh = meshes.get(shapeOf(node));
    if (!object.mesh) continue;
    const instancing = node.extensions?.EXT_mesh_gpu_instancing;
    if (instancing) {
      object.instances = await readInstances(gltf, instancing.attributes, object.name);
      instances += object.instances.length;
      checkCount(gltf.file, 'props', instances);
    } else if (node.skin !== undefined) {
      const skin = skins.get(node.skin) ?? (await readSkin(gltf, node.skin, objects));
      skins.set(node.skin, skin);
      object.skin = skin;
      if (
        object.mesh.some(({ joints, weights }) =>
          joints?.some((joint, at) => weights?.[at] && joint >= skin.joints.length),
        )
      ) {
        throw damaged(gltf.file, `"${object.name}" is bound to a joint that its skin lacks`);
      }
    }
  }
  hide(
    gltf,
    shown
      .filter(({ node }) => node.extensions?.KHR_node_visibility?.visible === false)
      .map(({ object }) => object),
  );
  return { file: gltf.file, roots, clips: await readClips(gltf, objects), fromBlender };
}
