/**
 * A Quake .map to a scene. The text becomes brushes; a flood finds the inside; faces lose their hidden and
 * outside parts; what is left becomes triangles. Until that last step all is in the map's own units and axes, so
 * that messages give positions as the editor shows them.
 */
import type { Files } from '../files.ts';
import { fileName, folderOf, joinPath } from '../paths.ts';
import { emptyScene, type Scene } from '../scene.ts';
import { QUAKE_UNITS_PER_METRE } from '../units.ts';
import { type Brush, buildBrush, isMaterial, type Piece } from './brush.ts';
import { addEntities, type Built, isVolume } from './entities.ts';
import { withExternalMaps } from './external.ts';
import { findTextureLights } from './half-life.ts';
import { exposedPieces } from './hidden.ts';
import { findInside, type Occupant } from './inside.ts';
import { describeEntity, numberKey, originOf, textKey } from './keys.ts';
import { exportedEntities } from './layers.ts';
import { addLights, isLitAsHalfLife, isPlaceless } from './lights.ts';
import { alphaOf, assetName, createMaterials } from './materials.ts';
import { isOpening } from './mirrors.ts';
import { type ModelSources, modelFinder } from './models.ts';
import { isDrawn, painterOf, paintOf } from './paint.ts';
import { type MapEntity, readMap } from './parse.ts';
import { buildPatch, patchSurfaces } from './patch.ts';
import { sequenceNames } from './sequences.ts';
import { buildSurfaces } from './surfaces.ts';
import { type FoundTexture, findTextures } from './textures.ts';
import { unreadWarnings } from './unread.ts';

export interface MapOptions extends ModelSources {
  /** A scene to add to. */
  scene?: Scene;
  /** Multiplies the usual 32 units to a metre. */
  scale?: number;
  /** A folder of images and WADs, searched recursively, or one WAD. */
  textures?: string;
  /** The path of a palette.lmp. */
  palette?: string;
  /** Whether the settings give this texture a blend mode, so that what is behind it must stay. */
  isBlended?(texture: string): boolean;
  /** Asked for each model from glTF or OBJ: whether it stands as the editor shows it. True when absent. */
  turnsModels?(): boolean;
}

/** Whether its brushes are part of the level. A wall that a game can refer to stays an entity. */
export function isFixed(entity: MapEntity): boolean {
  if (/^(worldspawn$|func_group$|func_detail|$)/.test(entity.class)) return true;
  if (!/^func_(wall|illusionary(_visblocker)?)$/.test(entity.class)) return false;
  return !textKey(entity, 'name', 'targetname') && !numberKey(entity, 'spawnflags');
}

function loadTextures(
  entities: MapEntity[],
  path: string,
  files: Files,
  options: MapOptions,
  warn: (warning: string) => void,
) {
  const world = entities.find((entity) => entity.class === 'worldspawn');
  const faces = entities
    .filter((entity) => !isVolume(entity))
    .flatMap(({ brushes, patches }) => [...brushes.flatMap((brush) => brush.faces), ...patches]);
  // Most faces are alike, and one of each kind will do.
  const kinds = new Map(
    faces.map((face) => [`${face.texture} ${'flags' in face && `${face.contents} ${face.flags}`}`, face]),
  );
  const names = new Set(
    [...kinds.values()]
      .map((face) => paintOf(face))
      .filter(isDrawn)
      .map(({ texture }) => texture),
  );
  const ownFolder = world && textKey(world, '_textures');
  const frames = [...names].flatMap(sequenceNames).filter((name) => !names.has(name));
  return findTextures([...names].sort(), {
    frames: [...new Set(frames)],
    path,
    files,
    wads: (world && textKey(world, 'wad', '_wad')) ?? '',
    textures: options.textures ?? (ownFolder && joinPath(folderOf(path), ownFolder)),
    palette: options.palette,
    warn,
  });
}

function buildBrushes(entities: MapEntity[], clear: Set<string>, scene: Scene): Built[] {
  let order = 0;
  return entities.map((entity) => {
    const paintFace = painterOf(entity, clear);
    const brushes = entity.brushes.flatMap((source) => {
      const brush = buildBrush(source, entity, order++, paintFace);
      if (typeof brush !== 'string') return [brush];
      scene.warnings.push(`Skipped ${source.label}, which ${brush}. Delete it, or build it again.`);
      return [];
    });
    if (entity.class === '')
      scene.warnings.push(`Found ${describeEntity(entity)}. Give it a class, or delete it.`);
    if (entity.skipped.length > 0)
      scene.warnings.push(
        `Skipped ${entity.skipped[0]}${entity.skipped.length > 1 ? ', and others' : ''}. Rebuild it from brushes or patches.`,
      );
    return {
      entity,
      brushes,
      pieces: [],
      patches: entity.patches.map((patch) => buildPatch(patch, entity, clear)),
    };
  });
}

function occupantsOf(entities: MapEntity[], file: string): Occupant[] {
  return entities.flatMap((entity) => {
    const origin = originOf(entity, file);
    return origin &&
      entity.brushes.length + entity.patches.length === 0 &&
      !isFixed(entity) &&
      !isPlaceless(entity)
      ? [{ entity, origin }]
      : [];
  });
}

/** The faces of something that moves hide only each other. */
function modelPieces(brushes: Brush[]): Piece[] {
  for (const brush of brushes) {
    if (brush.matter === 'opaque' && !brush.faces.every((face) => isDrawn(face.paint)))
      brush.matter = 'window';
  }
  return exposedPieces(
    brushes.flatMap((brush) => brush.faces),
    brushes,
  );
}

export async function importMap(
  path: string,
  bytes: Uint8Array,
  files: Files,
  options: MapOptions = {},
): Promise<Scene> {
  const scene = options.scene ?? emptyScene(path);
  const metresPerUnit = (options.scale ?? 1) / QUAKE_UNITS_PER_METRE;
  const warn = (warning: string) => scene.warnings.push(warning);
  const entities = await withExternalMaps(exportedEntities(readMap(bytes, path)), path, files, warn);
  const world = entities.find((entity) => entity.class === 'worldspawn');
  const textures = await loadTextures(entities, path, files, options, warn);
  const textureLights = await findTextureLights(entities, path, files);
  const halfLife = isLitAsHalfLife(entities, textureLights) ? textureLights : undefined;
  for (const [name, texture] of textures.found) texture.glows ||= halfLife?.has(fileName(name)) ?? false;
  const isClear = ([name, { image }]: [string, FoundTexture]) =>
    alphaOf(image) !== 'opaque' || options.isBlended?.(assetName(name));
  const clear = new Set([...textures.found].filter(isClear).map(([name]) => name));
  const all = buildBrushes(entities, clear, scene);

  const isWall = ({ entity }: Built) =>
    isFixed(entity) || entity.class === 'func_socket' || (isOpening(entity) && !textKey(entity, 'door'));
  const walls = all.filter(isWall).flatMap(({ brushes }) => brushes.filter(isMaterial));
  const occupants = world && numberKey(world, '_nofill') ? [] : occupantsOf(entities, path);
  const inside = findInside(walls, occupants, warn);
  const faces = walls.flatMap((brush) => brush.faces).filter((face) => inside.faces(face, face.polygon));
  const exposed = exposedPieces(faces, walls).filter(({ face, polygon }) => inside.faces(face, polygon));
  const level = exposed.filter(({ face }) => isFixed(face.brush.entity));

  const loose = all.filter(({ entity }) => !isFixed(entity));
  for (const built of loose) {
    if (isWall(built)) built.pieces = exposed.filter(({ face }) => face.brush.entity === built.entity);
    else if (!isVolume(built.entity)) built.pieces = modelPieces(built.brushes.filter(isMaterial));
  }

  const drawn = [...level, ...loose.flatMap(({ pieces }) => pieces)].filter((piece) => piece.drawn);
  const patches = all.filter(({ entity }) => !isVolume(entity)).flatMap((built) => built.patches);
  const materials = createMaterials(
    scene,
    [...drawn.map(({ face }) => face), ...patches.filter(({ paint }) => isDrawn(paint))],
    world,
    textures,
  );
  scene.surfaces = [
    ...buildSurfaces(level, materials, metresPerUnit),
    ...patchSurfaces(
      patches.filter(({ entity }) => isFixed(entity)),
      materials,
      metresPerUnit,
    ),
  ];
  addLights(scene, { entities, pieces: drawn, textures: textures.found, halfLife, metresPerUnit });
  const context = {
    scene,
    metresPerUnit,
    materials,
    inside,
    modelFor: modelFinder(path, files, options),
    turnsModels: options.turnsModels ?? (() => true),
  };
  await addEntities(
    context,
    world ? [{ entity: world, brushes: [], pieces: [], patches: [] }, ...loose] : loose,
  );
  scene.warnings.push(...unreadWarnings(entities));
  return scene;
}
