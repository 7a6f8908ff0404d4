/** A level in any format, with the settings file beside it, into one scene. */
import { InputError } from '../pack/error.ts';
import { rejectAccidents } from './accidents.ts';
import { applyMarkers, applyMaterials, bakerSettings } from './apply-settings.ts';
import { addAssets, resolveModels } from './assets.ts';
import { castCutscenes } from './cutscenes/cast.ts';
import { addCutsceneFiles } from './cutscenes/files.ts';
import { recordCutscene } from './cutscenes/record.ts';
import type { Files } from './files.ts';
import { type FoundFile, findFile, findPath } from './files.ts';
import { applyFrames } from './frames.ts';
import { addGlowLayers } from './glow.ts';
import { applyLamps, markLamps } from './lamps.ts';
import { readMarkers } from './markers/read.ts';
import { markerOf } from './markers/suffix.ts';
import { addModel, readTree } from './model.ts';
import { checkWarps } from './openings.ts';
import { endingOf, folderOf, joinPath, normalPath, stemOf } from './paths.ts';
import { importMap } from './quake/map.ts';
import { addMapModel } from './quake/models.ts';
import { checkNumbers, nameModels, resolveRooms, warnOfBlenderDefaults, warnOfUnits } from './review.ts';
import { emptyScene, type Scene } from './scene.ts';
import {
  ownEntry,
  readSettings,
  SETTINGS_VERSION,
  type Settings,
  type SettingsFile,
  settingsPath,
} from './settings.ts';
import { completeSharedModels } from './shared-assets.ts';
import { type Reading, withDescendants } from './tree.ts';
import { unitsOf } from './units.ts';

/** Each overrides the settings file. */
export interface ImportOptions {
  /** Multiplies every length. */
  scale?: number;
  /** A folder to search for textures. */
  textures?: string;
  /** Quake's `palette.lmp`. */
  palette?: string;
}

/** What a level's own format gives, once the settings' assets are in it. */
interface Imported {
  scene: Scene;
  /** The models that the settings name. */
  models: Map<string, number>;
}

interface Job extends ImportOptions {
  path: string;
  bytes: Uint8Array;
  files: Files;
  scale: number;
  stated: SettingsFile;
  settingsFile: string;
  /** This level, and the maps that are using it as a model. */
  within: string[];
}

function readingOf({ path, files, textures }: Job, scene: Scene, file: string): Reading {
  const folders = [
    folderOf(path),
    ...(textures === undefined ? [] : [textures]),
    joinPath(folderOf(path), 'textures'),
  ];
  return { file, files, folders, scene, warn: (warning) => scene.warnings.push(warning) };
}

async function importTree(job: Job): Promise<Imported> {
  const scene = emptyScene(job.path);
  const reading = readingOf(job, scene, job.path);
  const tree = await readTree(job.bytes, reading);
  const models = await addAssets(readingOf(job, scene, job.settingsFile), job.stated);
  // On an object with no marker, `model` is some other program's property.
  const marked = withDescendants(tree.roots).filter((object) => {
    const marker = markerOf(object, job.path);
    return marker.kind ?? marker.class;
  });
  const cutscenes = castCutscenes(tree, reading.warn);
  markLamps(tree, scene);
  readMarkers(tree, scene, job.scale, await resolveModels(reading, models, marked));
  for (const cast of cutscenes) recordCutscene(cast, reading, job.scale);
  warnOfBlenderDefaults(tree, scene);
  if (job.scale === 1) warnOfUnits(scene);
  return { scene, models };
}

/** A model that a map names: another map, or any other kind of file with its animations. */
async function addNamedModel(job: Job, scene: Scene, found: FoundFile): Promise<number> {
  const { path } = found;
  if (endingOf(path) !== 'map') return addModel(readingOf(job, scene, path), found, { name: stemOf(path) });
  if (job.within.includes(path))
    throw new InputError(path, 'is used as a model inside itself. Remove that entity.');
  const { textures, palette } = job;
  return addMapModel(scene, (await importWithin(path, job.files, { textures, palette }, job.within)).scene);
}

async function importQuake(job: Job): Promise<Imported> {
  const { path, bytes, files, scale, textures, palette, stated } = job;
  const scene = emptyScene(path);
  const models = await addAssets(readingOf(job, scene, job.settingsFile), stated);
  await importMap(path, bytes, files, {
    scene,
    scale,
    textures,
    palette,
    models,
    addModel: (found) => addNamedModel(job, scene, found),
    turnsModels() {
      if (stated.version === undefined) {
        scene.warnings.push(
          `${job.settingsFile} has no "version", so models stand a quarter turn from how TrenchBroom shows them. Add "version": 2 to match the editor, or "version": 1 to keep them so.`,
        );
      }
      return (stated.version ?? 1) > 1;
    },
    isBlended: (name) =>
      (ownEntry(stated.materials, name)?.blend ?? ownEntry(stated.textures, name)?.blend) !== undefined,
  });
  return { scene, models };
}

/** The real spelling of a folder of textures, or of a map's one WAD. `file` is blamed when there is none. */
async function findTextureFolder(files: Files, path: string, file: string): Promise<string> {
  if ((await files.list(path, [])).length > 0) return path;
  const real = (await findPath(files, path, 'folder')) ?? (await findPath(files, path, 'file'));
  if (real === undefined)
    throw new InputError(file, `the folder of textures "${path}" is missing. Check the path.`);
  return real;
}

export const importLevel = (path: string, files: Files, options: ImportOptions = {}) =>
  importWithin(path, files, options, []);

async function importWithin(
  path: string,
  files: Files,
  options: ImportOptions,
  outer: string[],
): Promise<{ scene: Scene; settings: Settings }> {
  const bytes = await files.read(normalPath(path));
  if (!bytes) throw new InputError(path, 'there is no such file.');
  rejectAccidents(bytes, path);
  const found = await findFile(files, settingsPath(path));
  const settingsFile = found?.path ?? settingsPath(path);
  if (found?.bytes.length) rejectAccidents(found.bytes, settingsFile);
  const stated: SettingsFile = found?.bytes.length
    ? readSettings(found.bytes, settingsFile)
    : { version: SETTINGS_VERSION };

  const scale = options.scale ?? stated.scale ?? 1;
  if (!(scale > 0 && Number.isFinite(scale)))
    throw new InputError(path, `the scale is ${scale}, but must be above 0.`);
  const beside = (other?: string) => other && joinPath(folderOf(path), other);
  const { textures: folder = beside(stated.textureFolder), palette = beside(stated.palette) } = options;
  const textures = folder && (await findTextureFolder(files, folder, options.textures ? path : settingsFile));
  const job = {
    path,
    bytes,
    files,
    scale,
    textures,
    palette,
    stated,
    settingsFile,
    within: [...outer, normalPath(path)],
  };
  const { scene, models } = await (endingOf(path) === 'map' ? importQuake(job) : importTree(job));
  await addCutsceneFiles(readingOf(job, scene, settingsFile), stated, scale, models);

  const units = unitsOf(path, scale);
  const statedPortals = new Set(applyMarkers(scene, stated, units, settingsFile));
  applyMaterials(scene, stated);
  applyLamps(scene, stated);
  await applyFrames(readingOf(job, scene, settingsFile), stated);
  const completed = await completeSharedModels(readingOf(job, scene, settingsFile), stated);
  addGlowLayers(scene);
  resolveRooms(scene, (portal) => (statedPortals.has(portal) ? settingsFile : path));
  nameModels(scene, models.values());
  const markers = [stated.rooms, stated.portals, stated.sockets, stated.spawn && [{ name: 'spawn' }]];
  const statedNames = new Set(markers.flatMap((list) => list?.map(({ name }) => name)));
  checkNumbers(scene, (name) => (statedNames.has(name) ? settingsFile : path));
  checkWarps(scene);
  if (found?.bytes.length === 0)
    scene.warnings.push(`${settingsFile} is empty, so no settings apply. Save it again, or delete it.`);
  scene.warnings = [...new Set(scene.warnings)];
  return { scene, settings: { ...scene.lighting.settings, ...bakerSettings(completed, units) } };
}
