/**
 * The bake, stage by stage: a scene and its settings in, a pack and its summary out. It touches no disk, clock
 * or random number, so the same input gives the same bytes, in Node or in a worker. Each stage is cached by the
 * inputs that are listed with it, so those must hold all that it reads, and as little else as they can.
 */
import { tripleAt } from '../geometry/vector.ts';
import { stemOf } from '../import/paths.ts';
import type { Scene, SceneLight, Surface } from '../import/scene.ts';
import type { Settings } from '../import/settings.ts';
import { recordCovers } from '../pack/covers.ts';
import { emptyPack } from '../pack/empty.ts';
import type { Entity, Level, Pack, Pose } from '../pack/types.ts';
import { arrangeMesh, type Drawn, openingOf } from './arrange.ts';
import { buildCollision } from './collision.ts';
import { bakeEntities } from './entities.ts';
import { findInsideOutWalls } from './inside-out.ts';
import { hideInsides } from './insides.ts';
import { DEFAULT_DETAIL } from './light/detail.ts';
import { createLighting, type Lighting } from './light/index.ts';
import { lightInput } from './light/input.ts';
import { placeProbes } from './light/probes.ts';
import { lightMesh } from './light/vertices.ts';
import { type BakeMaterial, drawnOf, partOf, prepareMaterials } from './materials.ts';
import { buildLevelMesh, type LevelMeshInput } from './mesh/level.ts';
import { chooseWidths } from './mesh/widths.ts';
import { bakeModels } from './models.ts';
import { findLayers, LEAST_OVERLAY, trianglesOf, withLayers } from './overlays.ts';
import { type During, type OnProgress, type Stage, trackProgress } from './progress.ts';
import { bakeProps } from './props.ts';
import { layOutRooms } from './rooms/index.ts';
import { roomInput } from './rooms/input.ts';
import { bakeSightlines } from './sightlines.ts';
import { readySockets, shadowOfSocket } from './sockets.ts';
import { chooseSpawn } from './spawn.ts';
import { warnOfBlackSpawn } from './spawn-view.ts';
import { type BakeSummary, summarise } from './summary.ts';
import { bakeTextures } from './textures/index.ts';
import { boxOfThings } from './things.ts';
import { inline, type OnFraction, type Shared, type Work } from './work.ts';

export interface Baked {
  pack: Pack;
  summary: BakeSummary;
}

export interface SceneOptions {
  /** Spend less on rooms and light. */
  draft?: boolean;
  work?: Work;
  onProgress?: OnProgress;
}

/** What every stage of one bake has at hand. */
interface Bake {
  scene: Scene;
  bakeMaterials: BakeMaterial[];
  settings: Settings;
  draft: boolean;
  work: Work;
  during: During;
}

const runStage = <Result>(
  { work, during }: Bake,
  stage: Stage,
  inputs: unknown,
  compute: (onProgress: OnFraction) => Result | Promise<Result>,
) => work.cached(stage, inputs, () => during(stage, compute));

function drawnSurfaces({ scene, bakeMaterials }: Bake): Drawn {
  const parts = [scene, ...scene.sockets].map(({ surfaces }) => drawnOf(surfaces, bakeMaterials));
  const socketOf = parts.flatMap((part, index) => part.map(() => (index > 0 ? index - 1 : undefined)));
  return { ...partOf(parts.flat(), bakeMaterials), socketOf };
}

const shadowCasters = ({ surfaces, sockets }: Scene, bakeMaterials: BakeMaterial[]): Surface[] => [
  ...drawnOf(surfaces, bakeMaterials),
  ...sockets.flatMap((socket) => shadowOfSocket(socket, drawnOf(socket.surfaces, bakeMaterials))),
];

function sunOf(lights: SceneLight[]): Pick<Level, 'sun'> {
  const power = ({ intensity, color }: SceneLight) => intensity * Math.max(...color);
  const [sun] = lights
    .filter((light) => light.type === 'directional' && power(light) > 0)
    .sort((a, b) => power(b) - power(a));
  return sun ? { sun: sun.direction } : {};
}

async function bakeRooms(bake: Bake) {
  const { scene, bakeMaterials, settings, draft, work } = bake;
  const blocksSight = (material: number) => !bakeMaterials[material].passes;
  const input = roomInput(scene, { blocksSight, smallestGap: settings.smallestGap, draft });
  const layout = await runStage(bake, 'rooms', input, (onProgress) =>
    work.run(layOutRooms, input, onProgress),
  );
  const graph = { rooms: layout.rooms, portals: layout.portals };
  const sightlines = runStage(bake, 'sightlines', graph, () => work.run(bakeSightlines, graph));
  return { layout, sightlines: await sightlines };
}

async function bakeSpawn({ scene, bakeMaterials, work }: Bake): Promise<Pose> {
  const choose = () => chooseSpawn(scene, bakeMaterials);
  if (scene.spawn) return choose();
  return work.cached(
    'spawn',
    [partOf(scene.surfaces, bakeMaterials), scene.rooms, boxOfThings(scene)],
    choose,
  );
}

/** The mesh is cut for the light, so neither can be kept without the other. */
function bakeLitMesh({ draft, work, during }: Bake, lighting: Shared<Lighting>, input: LevelMeshInput) {
  return work.cached('light', [lighting.input, input], async () => {
    const mesh = await during('geometry', (onProgress) => buildLevelMesh(work, lighting, input, onProgress));
    const [layers, lit] = await Promise.all([
      draft ? undefined : work.run(findLayers, trianglesOf(mesh, input.bakeMaterials, LEAST_OVERLAY)),
      during('light', (onProgress) => lightMesh(mesh, input.bakeMaterials, lighting, work, onProgress)),
    ]);
    return { lit: layers ? withLayers(lit, layers) : lit, exposure: lighting.get().exposure };
  });
}

/** Only the first that applies, since walls that are inside out make a view black too. */
async function warnOfFirstView(bake: Bake, lighting: Shared<Lighting>, level: Level, entities: Entity[]) {
  const { scene, bakeMaterials, draft, work } = bake;
  if (draft) return [];
  const { spawn, rooms, lights } = scene;
  const insideOut = await work.cached('inside out', [lighting.input, spawn, rooms, lights], () =>
    findInsideOutWalls(scene, lighting.get().occluders.opaque),
  );
  return insideOut.length > 0 ? insideOut : warnOfBlackSpawn(work, level, entities, bakeMaterials);
}

async function bakeLevelParts(bake: Bake) {
  const { scene, bakeMaterials, settings, draft, work } = bake;
  const spawn = await bakeSpawn(bake);
  const lighting = work.share(
    createLighting,
    lightInput(scene, shadowCasters(scene, bakeMaterials), bakeMaterials, settings, draft),
  );
  const drawn = drawnSurfaces(bake);
  const widths = chooseWidths(drawn.surfaces, drawn.bakeMaterials, settings.subdivision, tripleAt(spawn, 0));
  const detail = ((settings.lightDetail ?? DEFAULT_DETAIL) * widths.ordinary) / widths.asked;
  const meshInput = {
    ...drawn,
    widths,
    detail: draft ? undefined : detail,
    pins: scene.sockets.flatMap(({ corners }) => openingOf(corners)),
  };

  const [{ layout, sightlines }, { lit, exposure }] = await Promise.all([
    bakeRooms(bake),
    bakeLitMesh(bake, lighting, meshInput),
  ]);

  // Of a socket's wall, only the shape matters here.
  const sockets = scene.sockets.map((socket) => ({ ...socket, ...partOf(socket.surfaces, bakeMaterials) }));
  const outline = { file: scene.file, sockets };
  // The workers are given their jobs before this thread starts on the clusters.
  const [probes, props, models, arranged] = await Promise.all([
    runStage(bake, 'probes', [lighting.input, layout.rooms], () => placeProbes(layout.rooms, lighting, work)),
    bakeProps(scene, bakeMaterials, lighting, work),
    bake.during('models', () => bakeModels(work, scene, bakeMaterials, { lighting, width: widths.ordinary })),
    runStage(bake, 'clusters', [outline, lighting.input, meshInput, layout], () =>
      arrangeMesh(outline, drawn, lit, layout, draft),
    ),
  ]);

  const { solids, runs } = buildCollision(scene);
  const level: Level = {
    ...arranged.tables,
    ...probes,
    ...sunOf(scene.lights),
    ...solids,
    portals: layout.portals,
    sockets: arranged.sockets.map((socket, index) => ({ ...socket, collision: runs[index] })),
    spawn,
    sightlines,
    ...props,
    ...(scene.lamps.length > 0 && { lamps: scene.lamps }),
  };
  const entities = bakeEntities(scene, layout.doorPortals);
  const findings = {
    roomsFound: layout.found,
    lights: scene.lights.length,
    exposure,
    catchAll: arranged.catchAll,
    warnings: [
      ...layout.warnings,
      ...widths.warnings,
      ...lit.warnings,
      ...(await warnOfFirstView(bake, lighting, level, entities)),
    ],
  };
  return { level, models, entities, findings };
}

/** The scene is an importer's, which has checked its numbers and made its names unique. */
export async function bakeScene(
  imported: Scene,
  settings: Settings = {},
  options: SceneOptions = {},
): Promise<Baked> {
  const { draft = false, work = inline, onProgress } = options;
  const during = trackProgress(onProgress);
  const source = hideInsides(imported);
  const textured = await during('textures', () =>
    bakeTextures(source, prepareMaterials(source), settings, work),
  );
  const { bakeMaterials } = textured;
  const scene = { ...source, sockets: readySockets(source, bakeMaterials) };
  const [{ findings, ...parts }, textures] = await Promise.all([
    bakeLevelParts({ scene, bakeMaterials, settings, draft, work, during }),
    textured.convert(),
  ]);

  const name = stemOf(scene.file);
  const about = { ...settings.about, name: settings.about?.name ?? name };
  const pack: Pack = recordCovers({ ...emptyPack(name), about, ...parts, textures, sounds: scene.sounds });
  const warnings = [...scene.warnings, ...textured.warnings, ...findings.warnings];
  return { pack, summary: summarise(pack, { ...findings, warnings }, settings.triangleBudget) };
}
