/**
 * The bake, stage by stage: a scene and its settings in, a pack and its summary out. It touches no disk, clock
 * or random number, so the same input gives the same bytes, in Node or in a worker.
 */
import { createRoomGraph, findSightlines } from '../../cull/index.ts';
import { scaled, tripleAt } from '../geometry/vector.ts';
import { stemOf } from '../import/paths.ts';
import type { Scene, SceneLight, Surface } from '../import/scene.ts';
import type { Settings } from '../import/settings.ts';
import { recordCovers } from '../pack/covers.ts';
import { emptyPack } from '../pack/empty.ts';
import { UNITS_PER_METRE } from '../pack/layout.ts';
import type { Level, Pack, Pose, Socket } from '../pack/types.ts';
import { buildClusters } from './clusters.ts';
import { buildCollision } from './collision.ts';
import { bakeEntities } from './entities.ts';
import { writeGeometry } from './geometry.ts';
import { type Grouping, groupTriangles } from './groups.ts';
import { findInsideOutWalls } from './inside-out.ts';
import { DEFAULT_DETAIL, refineForLight } from './light/detail.ts';
import { createLighting } from './light/index.ts';
import { placeProbes } from './light/probes.ts';
import { lightMesh } from './light/vertices.ts';
import { drawnOf, type Finish, finishMaterials } from './materials.ts';
import { buildMesh, type Mesh } from './mesh/index.ts';
import { chooseWidths } from './mesh/widths.ts';
import { bakeModels } from './models.ts';
import { begin, type OnProgress } from './progress.ts';
import { bakeProps } from './props.ts';
import { layOutRooms } from './rooms/index.ts';
import { readySockets, roomOfSocket, shadowOfSocket, withDoorways } from './sockets.ts';
import { chooseSpawn } from './spawn.ts';
import { rimOf, stitchRims } from './stitches.ts';
import { type BakeSummary, summarise } from './summary.ts';
import { bakeTextures } from './textures/index.ts';
import type { Work } from './work.ts';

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

/** The fixed surfaces with the sockets' walls after them, and for each, the socket that it walls up. */
function drawnSurfaces(scene: Scene, finishes: Finish[]): [Surface[], (number | undefined)[]] {
  const parts = [scene, ...scene.sockets].map(({ surfaces }) => drawnOf(surfaces, finishes));
  return [parts.flat(), parts.flatMap((part, index) => part.map(() => (index > 0 ? index - 1 : undefined)))];
}

const shadowCasters = ({ surfaces, sockets }: Scene, finishes: Finish[]): Surface[] => [
  ...drawnOf(surfaces, finishes),
  ...sockets.flatMap((socket) => shadowOfSocket(socket, drawnOf(socket.surfaces, finishes))),
];

function catchAllObjects(
  mesh: Mesh,
  drawn: Surface[],
  { groups, groupOf }: Grouping,
): BakeSummary['catchAll'] {
  const counts = new Map<string, number>();
  mesh.surfaces.forEach((surface, triangle) => {
    const { object } = drawn[surface];
    if (groups[groupOf[triangle]].rooms.length === 0) counts.set(object, (counts.get(object) ?? 0) + 1);
  });
  return [...counts]
    .map(([object, triangles]) => ({ object, triangles }))
    .sort((a, b) => b.triangles - a.triangles);
}

function sunOf(lights: SceneLight[]): Pick<Level, 'sun'> {
  const power = ({ intensity, color }: SceneLight) => intensity * Math.max(...color);
  const [sun] = lights
    .filter((light) => light.type === 'directional' && power(light) > 0)
    .sort((a, b) => power(b) - power(a));
  return sun ? { sun: sun.direction } : {};
}

/** The scene is an importer's, which has checked its numbers and made its names unique. */
export async function bakeScene(
  source: Scene,
  settings: Settings = {},
  options: SceneOptions = {},
): Promise<Baked> {
  const { onProgress } = options;
  begin('textures', onProgress);
  const { textures, finishes, ...textured } = bakeTextures(source, finishMaterials(source), settings);

  const roomProgress = begin('rooms', onProgress);
  const scene = { ...source, sockets: readySockets(source, finishes) };
  const { solids, runs } = buildCollision(scene);
  const spawn: Pose = chooseSpawn(scene, finishes);
  const layout = layOutRooms(scene, {
    blocksSight: (material) => !finishes[material].passes,
    smallestGap: settings.smallestGap,
    onProgress: roomProgress,
  });

  const meshProgress = begin('geometry', onProgress);
  const [drawn, socketOf] = drawnSurfaces(scene, finishes);
  const lighting = createLighting(scene, shadowCasters(scene, finishes), finishes, settings);
  const widths = chooseWidths(drawn, scene.materials, settings.subdivision, {
    spawn: tripleAt(spawn, 0),
    ground: lighting.occluders.opaque.tracer,
  });
  const detail = (settings.lightDetail ?? DEFAULT_DETAIL) * widths.coarsening;
  const rims = scene.sockets.map(({ corners }) => rimOf(corners));
  const openings = rims.map((rim) => rim.map((corner) => scaled(corner, 1 / UNITS_PER_METRE)));
  const mesh = buildMesh(drawn, {
    cutting: { ...widths, refine: refineForLight(lighting, finishes, detail) },
    pins: openings.flat(),
    onProgress: meshProgress,
  });

  const lit = lightMesh(mesh, finishes, lighting, { onProgress: begin('light', onProgress) });

  begin('clusters', onProgress);
  const grouping = groupTriangles(lit, finishes, withDoorways(scene, layout), socketOf);
  const [stitched, regrouping] = stitchRims(lit, grouping, rims);
  const { indices, clusters, buckets, groups, rooms } = buildClusters(stitched, regrouping, layout.rooms);
  const sockets = scene.sockets.map(
    (socket, index): Socket => ({
      name: socket.name,
      room: roomOfSocket(scene, socket, layout),
      corners: openings[index],
      clusters: groups.flatMap((group, cluster) => (group.socket === index ? cluster : [])),
      collision: runs[index],
    }),
  );

  begin('sightlines', onProgress);
  const sightlines = findSightlines(createRoomGraph(rooms, layout.portals));

  begin('probes', onProgress);
  const level: Level = {
    ...writeGeometry(stitched, indices, finishes).geometry,
    ...placeProbes(rooms, lighting),
    ...sunOf(scene.lights),
    rooms,
    portals: layout.portals,
    sockets,
    spawn,
    clusters,
    buckets,
    sightlines,
    ...solids,
    props: bakeProps(scene, finishes, lighting),
  };

  const modelProgress = begin('models', onProgress);
  const name = stemOf(scene.file);
  const pack: Pack = recordCovers({
    ...emptyPack(name),
    about: { ...settings.about, name: settings.about?.name ?? name },
    level,
    entities: bakeEntities(scene, layout.doorPortals),
    textures,
    models: bakeModels(scene, finishes, lighting, widths.ordinary),
    sounds: scene.sounds,
  });

  modelProgress(1);

  const warnings = [
    ...scene.warnings,
    ...textured.warnings,
    ...layout.warnings,
    ...widths.warnings,
    ...findInsideOutWalls(scene, lighting.occluders.opaque),
  ];
  const findings = {
    roomsFound: layout.found,
    lights: scene.lights.length,
    exposure: lighting.exposure,
    catchAll: catchAllObjects(mesh, drawn, grouping),
    warnings,
  };
  return { pack, summary: summarise(pack, findings, settings.triangleBudget) };
}
