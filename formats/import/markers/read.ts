/** Walks a level's objects, and puts each into the scene as what its marker says: fixed geometry when it has none. */

import { boxOfSurfaces } from '../../geometry/box.ts';
import {
  axesOf,
  column,
  compose,
  decompose,
  invert,
  type Matrix,
  multiply,
  scaling,
  yawOf,
} from '../../geometry/transform.ts';
import { scaled } from '../../geometry/vector.ts';
import { InputError } from '../../pack/error.ts';
import type { Vec3 } from '../../pack/index.ts';
import { checkCount } from '../counts.ts';
import { someNames, uniqueNamer } from '../names.ts';
import { addOpening, type MarkedOpening } from '../openings.ts';
import { flagProperty, textProperty } from '../properties.ts';
import type { Member } from '../rig.ts';
import { animatedObjects } from '../rig.ts';
import type { Scene, SceneEntity } from '../scene.ts';
import { ORDINARY, placeMesh, reversed, type Use } from '../surfaces.ts';
import { type Tree, type TreeObject, withDescendants } from '../tree.ts';
import { assemble } from './assembly.ts';
import { readOpening } from './mirrors.ts';
import { type ModelMaker, modelMaker } from './models.ts';
import { type Marker, markerOf } from './suffix.ts';
import { blockOf, type MarkerContext, openingOf, volumeOf, worldOf } from './volume.ts';

interface Walk extends MarkerContext {
  tree: Tree;
  scene: Scene;
  models: ModelMaker;
  /** The model that each `model` property stands for. */
  named: Map<string, number>;
  /** Objects whose meshes have gone into a model. */
  taken: Set<TreeObject>;
  /** What will be given a unique name, by the list that it is in. */
  naming: Record<
    'rooms' | 'portals' | 'sockets' | 'entities' | 'openings',
    { item: { name: string }; marker: Marker }[]
  >;
  /** Placed last, once it is known that their triangles are within the limit. */
  fixed: Marked[];
  /** Mirrors and warps, which are placed after those. */
  openings: MarkedOpening[];
  /** The entity that each object became. */
  entities: Map<TreeObject, SceneEntity>;
  spawns: TreeObject[];
  /** Rooms that are closed boxes, and drawn because they have a material. */
  boxed: string[];
  /** Fixed objects that have an animation. */
  stilled: string[];
}

interface Marked {
  object: TreeObject;
  marker: Marker;
  use: Use;
}

function enlist<K extends Exclude<keyof Walk['naming'], 'openings'>>(
  walk: Walk,
  list: K,
  item: Scene[K][number],
  marker: Marker,
): void {
  checkCount(walk.file, list === 'sockets' ? 'rooms' : list, (walk.scene[list] as unknown[]).push(item));
  walk.naming[list].push({ item, marker });
}

function addFixed(walk: Walk, marked: Marked): void {
  walk.models.count([marked]);
  walk.fixed.push(marked);
}

function addLight(walk: Walk, object: TreeObject): void {
  if (!object.light) return;
  const world = worldOf(object, walk);
  const { type, intensity, range } = object.light;
  walk.scene.lights.push({
    ...object.light,
    // Blender 3 hangs each lamp under an empty that has the maker's name for it.
    name: object.name.replace(/_Orientation$/, ''),
    position: column(world, 3),
    direction: scaled(axesOf(world)[2], -1),
    // Light falls with the square of distance, so this keeps lamps and sun in balance at any scale.
    intensity: type === 'directional' ? intensity : intensity * walk.scale ** 2,
    ...(range && { range: range * walk.scale }),
  });
}

function addRoom(walk: Walk, marked: Marked): void {
  const { object, marker } = marked;
  const unseen = ['portal', 'trigger', 'socket', 'spawn'];
  const contents = withDescendants(object.children).filter(
    (child) => !unseen.includes(markerOf(child, walk.file).kind ?? ''),
  );
  const { flat, ...shape } = volumeOf(object, contents, walk);
  if (flat) {
    const remedy = 'Parent its walls to it, give it a "size" property, or take "-room" off its name.';
    throw new InputError(walk.file, `the room "${object.name}" is flat, so nothing can be in it. ${remedy}`);
  }
  const nests = flagProperty(walk.file, object, 'nests');
  enlist(walk, 'rooms', { name: marker.name, ...shape, ...(nests !== undefined && { nests }) }, marker);
  const isBox = blockOf(object, walk) !== undefined;
  if (isBox && object.mesh?.every((part) => part.bare)) return;
  if (isBox) walk.boxed.push(object.name);
  addFixed(walk, marked);
}

function addPortal(walk: Walk, { object, marker }: Marked): void {
  const [roomA, roomB] = ['roomA', 'roomB'].map((key) => textProperty(walk.file, object, key));
  const corners = openingOf(object, 'portal', walk);
  enlist(
    walk,
    'portals',
    { name: marker.name, corners, ...(roomA && { roomA }), ...(roomB && { roomB }) },
    marker,
  );
}

function addSocket(walk: Walk, { object, marker, use }: Marked): void {
  const mesh = object.mesh?.filter((part) => !part.bare);
  walk.models.count([{ object, use }]);
  // It faces out, and its wall is seen from inside.
  const surfaces = placeMesh({ ...object, mesh }, scaling(walk.scale), use).flatMap((surface) =>
    walk.scene.materials[surface.material].doubleSided || blockOf(object, walk)
      ? surface
      : [surface, reversed(surface)],
  );
  enlist(
    walk,
    'sockets',
    { name: marker.name, corners: openingOf(object, 'socket', walk), surfaces },
    marker,
  );
}

/** Takes the object and its unmarked children out of the fixed geometry. Undefined when none has a mesh. */
function take(walk: Walk, { object, marker, use }: Marked) {
  const levels = assemble([object], use, walk.file);
  const members = levels.flat();
  for (const member of members) walk.taken.add(member.object);
  if (!members.some((member) => member.object.mesh)) return undefined;
  return { name: marker.name.replace(/(?<=.)\.\d+$/, ''), root: object, levels };
}

const namedModel = (walk: Walk, { properties: { model } }: TreeObject) =>
  typeof model === 'string' ? walk.named.get(model) : undefined;

/** A `-col` child keeps a model solid, though its parent is `-nocol`. */
function isSolid(walk: Walk, { object, use }: Marked): boolean {
  const members = assemble([object], use, walk.file).flat();
  return flagProperty(walk.file, object, 'solid') ?? members.some((member) => member.use.solid);
}

function addProps(walk: Walk, marked: Marked): void {
  const { object, marker, use } = marked;
  const solid = isSolid(walk, marked);
  const world = worldOf(object, walk);
  const placed = (prop: Omit<Scene['props'][number], 'solid'> | undefined) => {
    if (prop) checkCount(walk.file, 'props', walk.scene.props.push({ ...prop, solid }));
  };
  if (object.instances) {
    // Other children are not instanced, but a level of detail goes wherever its parent does.
    const lods = object.children.filter((child) => markerOf(child, walk.file).lod && !child.instances);
    const coarser = assemble(lods, use, walk.file);
    const undo = invert(object.world) ?? object.world;
    for (const member of coarser.flat()) walk.taken.add(member.object);
    for (const instance of object.instances) {
      const one = { ...object, instances: undefined, world: multiply(object.world, instance) };
      const moved = ({ object: part, use }: Member) => ({
        object: { ...part, world: multiply(one.world, multiply(undo, part.world)) },
        use,
      });
      const levels = [[{ object: one, use }], ...coarser.map((members) => members.map(moved))];
      placed(walk.models.prop({ name: marker.name, root: object, levels }, worldOf(one, walk), walk.scale));
    }
    return;
  }
  const assembly = take(walk, marked);
  const model = namedModel(walk, object);
  if (model !== undefined) placed({ ...decompose(object.world), position: column(world, 3), model });
  else if (assembly) placed(walk.models.prop(assembly, world, walk.scale));
  else
    walk.warn(
      `The prop "${object.name}" has no mesh, so it is left out. Give it one, or a "model" property.`,
    );
}

function addEntity(walk: Walk, marked: Marked): void {
  const { object, marker } = marked;
  const { kind } = marker;
  const entity: SceneEntity = {
    name: marker.name,
    class: marker.class ?? String(kind),
    properties: object.properties,
    ...decompose(object.world),
    position: column(worldOf(object, walk), 3),
  };
  enlist(walk, 'entities', entity, marker);
  walk.entities.set(object, entity);
  if (kind === 'trigger' || kind === 'room') {
    const { min, max } = volumeOf(object, kind === 'room' ? withDescendants(object.children) : [], walk);
    entity.bounds = { min, max };
  }
  if (kind !== undefined && kind !== 'door' && kind !== 'prop') return;

  const assembly = take(walk, marked);
  entity.model = namedModel(walk, object);
  if (entity.model === undefined && assembly) {
    // The scale goes into the model, so that a hinge or a slide is in plain metres.
    entity.scale = [1, 1, 1];
    const frame = multiply(invert(compose(entity)) as Matrix, scaling(walk.scale));
    entity.model = walk.models.make(assembly, frame, { moves: true, shared: kind !== 'door' });
  }
  if (entity.model !== undefined) entity.solid = isSolid(walk, marked);
  if (kind !== 'door') return;
  entity.door = true;
  if (entity.model === undefined) {
    throw new InputError(
      walk.file,
      `the door "${object.name}" has no mesh. Parent one to it, or take "-door" off its name.`,
    );
  }
}

/** Returns whether the object is a mirror or a warp. One that is part of a model leaves its plain wall there. */
function addMirrorOrWarp(walk: Walk, { object, marker, use }: Marked): boolean {
  const found = readOpening({ object, name: marker.name, use }, walk);
  if (!found) return false;
  const { numbered, ...opening } = found;
  if (walk.taken.has(object)) {
    if (opening.to !== undefined) {
      walk.warn(
        `The warp "${object.name}" is part of a model, so it is ordinary geometry. Clear its parent.`,
      );
      return false;
    }
    opening.surfaces = [];
    for (let above = object.parent; above && walk.taken.has(above) && !opening.host; above = above.parent)
      opening.host = walk.entities.get(above);
  }
  walk.openings.push(opening);
  walk.naming.openings.push({ item: opening, marker: { name: opening.name, numbered } });
  return true;
}

/** Among fixed geometry there is only one level of detail: the finest. */
function hasFinerSibling(walk: Walk, siblings: TreeObject[]): (marker: Marker) => boolean {
  const finest = new Map<string, number>();
  for (const { name, lod = 0 } of siblings.map((sibling) => markerOf(sibling, walk.file))) {
    finest.set(name, Math.min(finest.get(name) ?? lod, lod));
  }
  return ({ name, lod = 0 }) => lod > (finest.get(name) ?? lod);
}

function visit(walk: Walk, objects: TreeObject[], inherited: Use, moving: boolean): void {
  const isCoarse = hasFinerSibling(walk, objects.concat(objects[0]?.parent ?? []));
  for (const object of objects) {
    const marker = markerOf(object, walk.file);
    const { kind } = marker;
    const marked = { object, marker, use: marker.use ?? inherited };
    const moves = moving || animatedObjects(walk.tree).has(object);
    addLight(walk, object);
    if (kind === 'room') addRoom(walk, marked);
    else if (kind === 'portal') addPortal(walk, marked);
    else if (kind === 'socket') addSocket(walk, marked);
    else if (kind === 'spawn') walk.spawns.push(object);
    const opens = !kind && !marker.class && object.mesh && addMirrorOrWarp(walk, marked);
    if (marker.class || kind === 'door' || kind === 'trigger') addEntity(walk, marked);
    else if (kind === 'prop' || (!kind && object.instances)) addProps(walk, marked);
    else if (!kind && object.mesh && !opens && !walk.taken.has(object) && !isCoarse(marker)) {
      addFixed(walk, marked);
      if (moves || object.skin?.joints.some((joint) => animatedObjects(walk.tree).has(joint)))
        walk.stilled.push(object.name);
    }
    visit(walk, object.children, marked.use, moves);
  }
}

function setSpawn(walk: Walk): void {
  const [object, ...others] = walk.spawns.sort((a, b) => a.name.length - b.name.length);
  if (!object) return;
  if (others.length > 0)
    walk.warn(`There are ${others.length + 1} spawns. The player starts at "${object.name}".`);
  const world = worldOf(object, walk);
  const position = column(world, 3);
  // A mesh is a stand-in for the player, whose feet are at its lowest point.
  if (object.mesh) position[1] = boxOfSurfaces(placeMesh(object, scaling(walk.scale), ORDINARY)).min[1];
  const [, up, back] = axesOf(world);
  const heading: Vec3 = Math.abs(back[1]) > 0.999 ? scaled(up, -back[1]) : back;
  walk.scene.spawn = { position, yaw: yawOf(heading) };
}

/** Objects that Blender did not number keep their names; the others keep theirs where those are free. */
function nameUniquely(claims: Walk['naming']['rooms']): void {
  const unique = uniqueNamer();
  const isNumbered = ({ marker }: (typeof claims)[number]) => Number(marker.numbered !== marker.name);
  for (const { item, marker } of claims.toSorted((a, b) => isNumbered(a) - isNumbered(b))) {
    item.name = unique(marker.name, marker.numbered);
  }
}

export function readMarkers(tree: Tree, scene: Scene, scale: number, named: Map<string, number>): void {
  const walk: Walk = {
    file: tree.file,
    scale,
    warn: (warning) => scene.warnings.push(warning),
    tree,
    scene,
    models: modelMaker(tree, scene),
    named,
    taken: new Set(),
    naming: { rooms: [], portals: [], sockets: [], entities: [], openings: [] },
    openings: [],
    entities: new Map(),
    fixed: [],
    spawns: [],
    boxed: [],
    stilled: [],
  };
  visit(walk, tree.roots, ORDINARY, false);
  scene.surfaces = walk.fixed.flatMap(({ object, use }) => placeMesh(object, scaling(scale), use));
  setSpawn(walk);
  if (walk.boxed.length > 0 && scene.portals.length > 0) {
    walk.warn(
      `${someNames(walk.boxed)}: a room box with a material is drawn, and walls up its doorways. If it is only a marker, remove the material.`,
    );
  }
  for (const claims of Object.values(walk.naming)) nameUniquely(claims);
  for (const opening of walk.openings) addOpening(scene, opening);
  if (walk.stilled.length > 0) {
    walk.warn(
      `The animation of ${someNames(walk.stilled)} is left out of the fixed level. To keep it, give the object a "class" property.`,
    );
  }
}
