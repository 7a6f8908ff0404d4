/**
 * Entities to the scene: markers, props, the spawn, and everything else with its keys as written. Places are
 * converted; the keys are not, so `speed` and `lip` stay in map units and `angle` in Quake's degrees.
 */

import { boxOf, centerOfBox } from '../../geometry/box.ts';
import { type Placement, RADIANS_PER_DEGREE } from '../../geometry/transform.ts';
import type { Box, Quaternion, Vec3 } from '../../pack/index.ts';
import { uniqueNamer } from '../names.ts';
import { addOpening } from '../openings.ts';
import { endingOf, stemOf } from '../paths.ts';
import type { Scene, SceneEntity, Surface } from '../scene.ts';
import { type Brush, boundsOfBrushes, type Piece } from './brush.ts';
import type { Inside } from './inside.ts';
import { anglesOf, describeEntity, numberKey, numbersKey, originOf, textKey, toScene } from './keys.ts';
import { markedPortal, markedRoom, sceneBox, socketOpening } from './markers.ts';
import type { Materials } from './materials.ts';
import { isOpening, readSlab } from './mirrors.ts';
import { isModelFile } from './models.ts';
import type { MapEntity } from './parse.ts';
import { type Patch, patchSurfaces } from './patch.ts';
import { buildSurfaces } from './surfaces.ts';

/** An entity with its sound brushes, and what is left of their faces. */
export interface Built {
  entity: MapEntity;
  brushes: Brush[];
  pieces: Piece[];
  patches: Patch[];
}

export interface Context {
  scene: Scene;
  metresPerUnit: number;
  materials: Materials;
  inside: Inside;
  /** The model that a `model` key names, other than a `func_prop`. */
  modelFor(reference: string): Promise<number | undefined>;
  /** Whether a model from glTF or OBJ stands as the editor shows it, or in the scene's axes as it was built. */
  turnsModels(): boolean;
}

/** In order of preference. */
const SPAWN_CLASSES = [
  'info_player_start',
  'info_player_coop',
  'info_player_deathmatch',
  'info_player_start2',
];
/** A player's origin is this many units above the feet. */
const ORIGIN_HEIGHT = 24;
const DOOR_CLASSES = new Set(['func_door', 'func_door_secret', 'func_door_rotating']);
/** Our own markers, and what Quake 2's and Half-Life's games never draw. */
const VOLUME_CLASSES =
  /^(func_(room|portal|areaportal|ladder|monsterclip|friction|mortar_field|(tank|train|vehicle)controls|buyzone|bomb_target|hostage_rescue)|env_bubbles|game_zone_player)$/;
/** Half-Life's `spawnflags` for a rotating door. */
const ROTATING = { reversed: 2, oneWay: 16 };
const PROP_CLASSES = new Set(['misc_prop', 'func_prop']);

/** Whether its brushes only mark out a volume, whatever their textures. */
export const isVolume = ({ class: name }: MapEntity) =>
  name.startsWith('trigger') || VOLUME_CLASSES.test(name);

/** Turns about the scene's X, then Z, then Y, by degrees. */
function rotation(aboutY: number, aboutZ: number, aboutX: number): Quaternion {
  const [[sy, cy], [sz, cz], [sx, cx]] = [aboutY, aboutZ, aboutX].map((degrees) => [
    Math.sin((degrees * RADIANS_PER_DEGREE) / 2),
    Math.cos((degrees * RADIANS_PER_DEGREE) / 2),
  ]);
  return [
    cy * cz * sx + sy * sz * cx,
    sy * cz * cx + cy * sz * sx,
    cy * sz * cx - sy * cz * sx,
    cy * cz * cx - sy * sz * sx,
  ];
}

/** The axis of an entity's own that points along its `angle`. */
type Forward = '+x' | '+z' | '-z';

function rotationOf(entity: MapEntity, forward: Forward): Quaternion {
  const [pitch, yaw, roll] = anglesOf(entity);
  const [x, y, z, w] = rotation(yaw, -pitch, roll);
  if (forward === '+x') return [x + 0, y + 0, z + 0, w];
  // A quarter turn comes first, which takes that axis to +X.
  const turned = forward === '-z' ? [x + z, y - w, z - x, w + y] : [x - z, y + w, z + x, w - y];
  return turned.map((part) => part * Math.SQRT1_2 + 0) as Quaternion;
}

/** Three factors run along the map's axes, with the entity at angle 0. */
function scaleOf(entity: MapEntity, forward: Forward): Vec3 {
  const numbers = numbersKey(entity, 'scale', 'modelscale_vec', 'modelscale').map((value) => value || 1);
  const [x = 1, y = x, z = x] = numbers;
  return forward === '+x' ? [x, z, y] : [y, z, x];
}

const isOrigin = (brush: Brush) => brush.matter === 'origin';

/** Of all but its origin brush. Undefined when it has nothing else. */
function boundsOf({ brushes, patches }: Built): Box | undefined {
  const points = [
    ...brushes.filter((brush) => !isOrigin(brush)).flatMap(({ min, max }) => [min, max]),
    ...patches.flatMap((patch) => patch.corners),
  ];
  return points.length > 0 ? boxOf(points) : undefined;
}

/** The middle of its origin brush; else of its bounds, or of their floor for a prop. Undefined for a point entity. */
function pivotOf(built: Built): Vec3 | undefined {
  const marks = built.brushes.filter(isOrigin);
  if (marks.length > 0) return centerOfBox(boundsOfBrushes(marks));
  const bounds = boundsOf(built);
  if (!bounds) return undefined;
  const [x, y, z] = centerOfBox(bounds);
  return [x, y, PROP_CLASSES.has(built.entity.class) ? bounds.min[2] : z];
}

/** What the engine's doors read, from Half-Life's keys and from an origin brush. The maker's own keys win. */
function swingProperties({ entity, brushes }: Built): Record<string, string> {
  const isRotating = entity.class === 'func_door_rotating';
  const added: Record<string, string> = {};
  if ((isRotating || textKey(entity, 'swing')) && brushes.some(isOrigin)) added.hinge = 'origin';
  if (!isRotating) return added;
  const flags = numberKey(entity, 'spawnflags') ?? 0;
  const [degrees, speed] = [numberKey(entity, 'distance') || 90, numberKey(entity, 'speed')];
  added.swing = String(flags & ROTATING.reversed ? -degrees : degrees);
  if (speed) added.seconds = String(Math.abs(degrees / speed));
  if (flags & ROTATING.oneWay) added.oneWay = '1';
  return added;
}

/** Names are unique. One that we make up starts with the map's, so that a mod's entities replace no others. */
function namer(file: string): (entity: MapEntity, ...keys: string[]) => string {
  const unique = uniqueNamer();
  return (entity, ...keys) => unique(textKey(entity, ...keys) ?? `${stemOf(file)}-${entity.class}`);
}

function addSpawn({ scene, metresPerUnit }: Context, entities: MapEntity[]): Vec3 | undefined {
  const starts = SPAWN_CLASSES.flatMap((name) => entities.filter((entity) => entity.class === name));
  if (starts.length === 0) return undefined;
  const [x, y, z] = originOf(starts[0], scene.file) ?? [0, 0, 0];
  const yaw = ((((anglesOf(starts[0])[1] + 90) % 360) + 360) % 360) - 180;
  scene.spawn = { position: toScene([x, y, z - ORIGIN_HEIGHT], metresPerUnit), yaw };
  return [x, y, z];
}

function addMarkers(context: Context, all: Built[], within: Vec3): void {
  const { scene, metresPerUnit, materials, inside } = context;
  const [roomName, portalName, socketName] = [0, 1, 2].map(() => namer(scene.file));
  for (const { entity, brushes, pieces } of all) {
    if (brushes.length === 0) {
      scene.warnings.push(`${describeEntity(entity)} has no brush, and is left out. Make it from a brush.`);
    } else if (entity.class === 'func_room') {
      scene.rooms.push(markedRoom(roomName(entity, 'name', 'targetname'), brushes, metresPerUnit));
    } else if (entity.class === 'func_portal') {
      for (const brush of brushes)
        scene.portals.push(markedPortal(portalName(entity, 'name', 'targetname'), brush, metresPerUnit));
    } else {
      scene.sockets.push({
        name: socketName(entity, 'name', 'targetname'),
        corners: socketOpening({ entity, brushes, pieces }, inside, within).map((corner) =>
          toScene(corner, metresPerUnit),
        ),
        surfaces: buildSurfaces(pieces, materials, metresPerUnit),
      });
    }
  }
}

/** Reads the mirrors and warps. A mirror that names a `door` gives its faces to that, and the others' stay fixed. */
function readOpenings(context: Context, all: Built[]) {
  const { scene, materials, metresPerUnit } = context;
  const nameOf = namer(scene.file);
  return all
    .filter(({ entity }) => isOpening(entity))
    .flatMap((slab) => {
      const { entity } = slab;
      const { opening, rest } = readSlab(slab, nameOf(entity, 'name', 'targetname'), context);
      const wanted = entity.class === 'func_mirror' ? textKey(entity, 'door') : undefined;
      const isDoor = (other: Built) =>
        !isOpening(other.entity) &&
        other.brushes.length > 0 &&
        ['name', 'targetname'].some((key) => textKey(other.entity, key) === wanted);
      const door = wanted === undefined ? undefined : all.find(isDoor);
      if (door) door.pieces = [...door.pieces, ...slab.pieces];
      else scene.surfaces.push(...buildSurfaces(rest, materials, metresPerUnit));
      if (wanted !== undefined && !door)
        scene.warnings.push(
          `${describeEntity(entity)} names the door "${wanted}", which was not found, so it stays still. Correct its "door".`,
        );
      return opening ? [{ opening, door }] : [];
    });
}

/** Equal for copies of one shape, wherever they stand. */
const shapeKey = (surfaces: Surface[]) =>
  JSON.stringify(
    surfaces.map(({ material, solid, positions, uvs = [] }) => [
      material,
      solid,
      [...positions, ...uvs].map((value) => Math.round(value * 4096)),
    ]),
  );

/** Makes a model of each entity's brushes. Props of one shape share theirs. */
function addBrushModels({ scene, metresPerUnit, materials }: Context, all: Built[]) {
  const modelName = namer(scene.file);
  const models = new Map<MapEntity, number>();
  const prototypes = new Map<string, number>();
  const shapes = new Map<string, number>();
  for (const built of all) {
    const { entity } = built;
    const pivot = pivotOf(built);
    const surfaces = [
      ...buildSurfaces(built.pieces, materials, metresPerUnit, pivot),
      ...patchSurfaces(isVolume(entity) ? [] : built.patches, materials, metresPerUnit, pivot),
    ];
    if (surfaces.length === 0) continue;
    const shape = PROP_CLASSES.has(entity.class) ? shapeKey(surfaces) : undefined;
    const model =
      shapes.get(shape ?? '') ?? scene.models.push({ name: modelName(entity, 'name'), surfaces }) - 1;
    models.set(entity, model);
    if (shape === undefined) continue;
    shapes.set(shape, model);
    const name = textKey(entity, 'name')?.toLowerCase();
    if (name && !prototypes.has(name)) prototypes.set(name, model);
  }
  return { models, prototypes };
}

/** `all` leaves out the entities whose brushes became part of the level, except the worldspawn. */
export async function addEntities(context: Context, all: Built[]): Promise<void> {
  const { scene, metresPerUnit } = context;
  const start = addSpawn(
    context,
    all.map(({ entity }) => entity),
  );
  const isMarker = ({ entity }: Built) => /^func_(room|portal|socket)$/.test(entity.class);
  addMarkers(context, all.filter(isMarker), start ?? [0, 0, 0]);
  const openings = readOpenings(context, all);
  const rest = all.filter((built) => !isMarker(built) && !isOpening(built.entity));
  const { models, prototypes } = addBrushModels(context, rest);
  const entityName = namer(scene.file);
  const reported = new Set<string | undefined>();

  for (const built of rest) {
    const { entity } = built;
    // A plain light has done its work once it is baked.
    if (entity.class === 'light' && !textKey(entity, 'name', 'targetname')) continue;
    const isProp = PROP_CLASSES.has(entity.class);
    let model = models.get(entity);
    let placement: Placement = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
    const pivot = pivotOf(built);
    if (pivot) placement.position = toScene(pivot, metresPerUnit);
    else if (entity.class !== 'worldspawn') {
      const reference = textKey(entity, 'model');
      const isFile = reference !== undefined && isModelFile(reference);
      if (reference) model = prototypes.get(reference.toLowerCase()) ?? (await context.modelFor(reference));
      if (model === undefined && (isProp || isFile) && !reported.has(reference)) {
        reported.add(reference);
        const problem = reference ? `names the model "${reference}", which was not found` : 'names no model';
        scene.warnings.push(
          `${describeEntity(entity)} ${problem}. Set "model" to a .glb, .gltf, .obj or .map file, or to the name of a func_prop or of a model in the settings.`,
        );
      }
      const position = toScene(originOf(entity, scene.file) ?? [0, 0, 0], metresPerUnit);
      const isOfBrushes =
        prototypes.has(reference?.toLowerCase() ?? '') || endingOf(reference ?? '') === 'map';
      let forward: Forward = '-z';
      if (model !== undefined) forward = !isOfBrushes && context.turnsModels() ? '+z' : '+x';
      placement = {
        position,
        rotation: rotationOf(entity, forward),
        scale: model === undefined ? [1, 1, 1] : scaleOf(entity, forward),
      };
    }
    const solid =
      model !== undefined &&
      numberKey(entity, 'solid') !== 0 &&
      scene.models[model].surfaces.some((surface) => surface.solid);
    if (isProp) {
      if (model !== undefined && !numberKey(entity, 'hidden'))
        scene.props.push({ ...placement, model, solid });
      continue;
    }

    const pairs = [...entity.pairs].filter(([key]) => !/^(classname$|wad$|mapversion$|_tb_)/i.test(key));
    const added: SceneEntity = {
      name: entityName(entity, 'name'),
      class: entity.class,
      properties: { ...swingProperties(built), ...Object.fromEntries(pairs) },
      ...placement,
    };
    if (entity.class === 'worldspawn') added.properties.unitsPerMetre = 1 / metresPerUnit;
    if (model !== undefined) Object.assign(added, { model, solid });
    const bounds = boundsOf(built);
    if (bounds) added.bounds = sceneBox(bounds, metresPerUnit);
    if (model !== undefined && DOOR_CLASSES.has(entity.class)) added.door = true;
    scene.entities.push(added);
    for (const { opening, door } of openings) if (door === built) opening.host = added;
  }
  for (const { opening } of openings) addOpening(scene, opening);
}
