/** What a bake made, as data and as lines to print. */
import { listAt } from '../../cull/lists.ts';
import { counted } from '../import/counts.ts';
import { CLUSTER, CLUSTER_WORDS, PROP_FLOATS, VERTEX_BYTES } from '../pack/layout.ts';
import type { Level, Pack } from '../pack/types.ts';

export interface BakeSummary {
  /** Of the fixed geometry, after subdivision. */
  triangles: number;
  vertices: number;
  clusters: number;
  rooms: number;
  /** True when the level marked no rooms, so that they came from its geometry. */
  roomsFound: boolean;
  portals: number;
  sockets: number;
  textures: number;
  models: number;
  props: number;
  entities: number;
  sounds: number;
  lights: number;
  /** What the light was multiplied by. Absent from a level with no light. */
  exposure?: number;
  /** The objects that have triangles in no room, most first. These are drawn in every frame. */
  catchAll: { object: string; triangles: number }[];
  /** The room from which adjacency culling at depth `'auto'` draws most. */
  costliestRoom?: { name: string; rooms: number; triangles: number };
  /** Each says what, where and what to do. */
  warnings: string[];
}

/** What a standalone headset draws with ease, for two eyes. */
const TRIANGLE_BUDGET = 100_000;
/** The most objects that one line names. */
const NAMED = 8;

function findCostliestRoom({ rooms, sightlines, buckets, clusters }: Level): BakeSummary['costliestRoom'] {
  const countedFor = new Int32Array(clusters.length / CLUSTER_WORDS).fill(-1);
  let costliest: BakeSummary['costliestRoom'];
  rooms.forEach(({ name }, room) => {
    const seen = listAt(sightlines, room);
    let triangles = 0;
    for (const bucket of [...seen, rooms.length]) {
      for (const cluster of listAt(buckets, bucket)) {
        if (countedFor[cluster] !== room)
          triangles += clusters[cluster * CLUSTER_WORDS + CLUSTER.indexCount] / 3;
        countedFor[cluster] = room;
      }
    }
    if (triangles > (costliest?.triangles ?? 0)) costliest = { name, rooms: seen.length, triangles };
  });
  return costliest;
}

type Findings = Pick<BakeSummary, 'roomsFound' | 'lights' | 'exposure' | 'catchAll' | 'warnings'>;

const number = (value: number) => value.toLocaleString('en-US');

export function summarise(pack: Pack, findings: Findings, budget = TRIANGLE_BUDGET): BakeSummary {
  const { level } = pack;
  const costliestRoom = level && findCostliestRoom(level);
  const warnings = [...findings.warnings];
  if (costliestRoom && costliestRoom.triangles > budget) {
    warnings.push(
      `adjacency culling draws ${counted(costliestRoom.triangles, 'triangle')} from room "${costliestRoom.name}", over the budget of ${number(budget)}. Break up its lines of sight, or raise triangleBudget.`,
    );
  }
  return {
    ...findings,
    triangles: (level?.indices.length ?? 0) / 3,
    vertices: (level?.vertices.length ?? 0) / VERTEX_BYTES,
    clusters: (level?.clusters.length ?? 0) / CLUSTER_WORDS,
    rooms: level?.rooms.length ?? 0,
    portals: level?.portals.length ?? 0,
    sockets: level?.sockets.length ?? 0,
    textures: pack.textures.size,
    models: pack.models.size,
    props: level?.props.reduce((sum, { instances }) => sum + instances.length / PROP_FLOATS, 0) ?? 0,
    entities: pack.entities.length,
    sounds: pack.sounds.size,
    costliestRoom,
    warnings,
  };
}

function describeLight({ lights, exposure }: BakeSummary): string {
  if (lights === 0) return 'no lights';
  return (
    counted(lights, 'light') + (exposure === undefined ? '' : `, exposure ${Number(exposure.toPrecision(3))}`)
  );
}

function describeCatchAll({ catchAll }: BakeSummary): string {
  if (catchAll.length === 0) return 'empty';
  const triangles = catchAll.reduce((sum, entry) => sum + entry.triangles, 0);
  const names = catchAll.slice(0, NAMED).map((entry) => `"${entry.object}" (${number(entry.triangles)})`);
  const rest = catchAll.length > NAMED ? ` and ${catchAll.length - NAMED} more` : '';
  return `${counted(triangles, 'triangle')}, always drawn: ${names.join(', ')}${rest}`;
}

/** The summary as text, without its warnings. */
export function summaryLines(summary: BakeSummary): string[] {
  const { costliestRoom: costliest } = summary;
  const some = (value: number, one: string, many?: string) => (value > 0 ? [counted(value, one, many)] : []);
  const rows: Record<string, string[]> = {
    geometry: [
      counted(summary.triangles, 'triangle'),
      counted(summary.vertices, 'vertex', 'vertices'),
      counted(summary.clusters, 'cluster'),
    ],
    rooms: [
      `${counted(summary.rooms, 'room')} (${summary.roomsFound ? 'found' : 'marked'})`,
      counted(summary.portals, 'portal'),
      ...some(summary.sockets, 'socket'),
    ],
    contents: [
      ...some(summary.textures, 'texture'),
      ...some(summary.models, 'model'),
      ...some(summary.props, 'prop'),
      ...some(summary.entities, 'entity', 'entities'),
      ...some(summary.sounds, 'sound'),
    ],
    light: [describeLight(summary)],
    'catch-all': [describeCatchAll(summary)],
    costliest:
      costliest && summary.rooms > 1
        ? [
            `room "${costliest.name}" may see ${counted(costliest.rooms, 'room')}`,
            counted(costliest.triangles, 'triangle'),
          ]
        : [],
  };
  const hasLevel = summary.rooms > 0 || summary.triangles > 0;
  return Object.entries(rows)
    .filter(([label, parts]) => parts.length > 0 && (hasLevel || label === 'contents'))
    .map(([label, parts]) => `${label.padEnd(11)}${parts.join(', ')}`);
}
