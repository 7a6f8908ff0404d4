/**
 * What the schema cannot say: that tables agree with each other. After these checks no index in a pack
 * points outside its table, on the CPU or the GPU.
 */
import type { Lists } from '../../cull/index.ts';
import { InputError } from './error.ts';
import {
  CLUSTER,
  CLUSTER_WORDS,
  LAMP_COLOR_WORDS,
  PROBE_SIDES,
  PROBE_WORDS,
  PROP_FLOATS,
  UNITS_PER_METRE,
  VERTEX,
  VERTEX_BYTES,
} from './layout.ts';
import { LIMITS } from './limits.ts';
import { valuesPerKey } from './tracks.ts';
import type { Geometry, Level, Model, Pack } from './types.ts';

/** Throws, naming the part, unless the condition holds. */
export type Ensure = (condition: unknown, part: string) => asserts condition;

export const ensureIn =
  (file: string): Ensure =>
  (condition, part) => {
    if (!condition) throw new InputError(file, `${part} is out of range or missing. Bake the pack again.`);
  };

const FARTHEST = LIMITS.metres * UNITS_PER_METRE;

function allBelow(values: ArrayLike<number>, limit: number): boolean {
  for (let i = 0; i < values.length; i++) if (!(Math.abs(values[i]) < limit)) return false;
  return true;
}

const spans = (offsets: Uint32Array, lists: number, items: number): boolean =>
  offsets.length === lists + 1 &&
  offsets[lists] === items &&
  offsets.every((offset, i) => (i ? offset >= offsets[i - 1] : !offset));

const isLists = ({ offsets, items }: Lists, lists: number, limit: number): boolean =>
  spans(offsets, lists, items.length) && allBelow(items, limit);

/** A lamp that the level lacks counts as on, since a model may outlive the level that it was lit for. */
const isLampColors = (records: Uint32Array | undefined, targets: number): boolean =>
  !records ||
  (!(records.length % LAMP_COLOR_WORDS) &&
    records.every((word, at) => at % LAMP_COLOR_WORDS || word < targets));

function validateGeometry(
  { vertices, indices, materials, lampColors }: Geometry,
  part: string,
  ensure: Ensure,
): void {
  const count = vertices.length / VERTEX_BYTES;
  ensure(!(indices.length % 3) && indices.length <= LIMITS.triangles * 3, `the triangle count of ${part}`);
  ensure(allBelow(indices, count), `an index of ${part}`);
  const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  let sound = true;
  for (let at = 0; at < words.length && sound; at += VERTEX_BYTES / 4) {
    const reach = Math.max(Math.abs(words[at]), Math.abs(words[at + 1]), Math.abs(words[at + 2]));
    sound = reach <= FARTHEST && (words[at + VERTEX.material / 4] & 0xffff) < materials.length;
  }
  ensure(sound && isLampColors(lampColors, count * 2), `a vertex of ${part}`);
}

export function validateLevel(level: Level, ensure: Ensure): void {
  const { rooms, clusters, collision, probes } = level;
  const clusterCount = clusters.length / CLUSTER_WORDS;
  validateGeometry(level, 'the level', ensure);

  let next = 0;
  for (let at = 0; at < clusters.length; at += CLUSTER_WORDS) {
    const count = clusters[at + CLUSTER.indexCount];
    const follows = clusters[at + CLUSTER.firstIndex] === next;
    ensure(follows && count >= 0 && !(count % 3) && !(clusters[at + CLUSTER.pass] >> 3), 'a cluster');
    next += count;
  }
  ensure(next === level.indices.length, 'a cluster');
  ensure(isLists(level.buckets, rooms.length + 1, clusterCount), 'a bucket');
  ensure(isLists(level.sightlines, rooms.length, rooms.length), 'a sightline');
  ensure(spans(level.probeOffsets, rooms.length, probes.length / PROBE_WORDS), 'a probe');
  const sides = (probes.length / PROBE_WORDS) * PROBE_SIDES.length;
  ensure((level.probeSides?.length ?? sides) === sides, 'a side of a probe');
  const props = level.props.reduce((sum, { instances }) => sum + instances.length / PROP_FLOATS, 0);
  ensure(
    isLampColors(level.probeLampColors, level.probeSides ? sides : 0) &&
      isLampColors(level.propLampColors, props),
    'the light of a lamp',
  );
  ensure(
    collision.length <= LIMITS.triangles * 9 && allBelow(collision, FARTHEST + 1),
    'a collision triangle',
  );
  const { collisionSurfaces: named, surfaces = [] } = level;
  ensure(
    !named || (named.length * 9 === collision.length && allBelow(named, surfaces.length)),
    'the surface of a collision triangle',
  );

  for (const { name, min, max } of rooms) {
    ensure(
      min.every((low, a) => low <= max[a]),
      `the box of room "${name}"`,
    );
  }
  for (const { name, rooms: joined } of level.portals) {
    ensure(allBelow(joined, rooms.length) && joined[0] !== joined[1], `a room of portal "${name}"`);
  }
  for (const { name, room, clusters: wall, collision: run } of level.sockets) {
    const fits = allBelow(wall, clusterCount) && (run[0] + run[1]) * 9 <= collision.length;
    ensure(room < rooms.length && fits, `the room or wall of socket "${name}"`);
  }
  for (const { model, instances } of level.props) {
    ensure(allBelow(instances, LIMITS.metres), `a prop of model "${model}"`);
  }
}

export function validateModel(model: Model, name: string, ensure: Ensure): void {
  const part = `model "${name}"`;
  validateGeometry(model, part, ensure);
  if (!model.rig) return;
  const { nodes, joints, skin, clips } = model.rig;
  const ordered = nodes.every(({ parent }, node) => parent < node);
  const bound = skin.every((joint, i) => i & 4 || joint < joints.length);
  ensure(ordered && bound && joints.every(({ node }) => node < nodes.length), `a joint of ${part}`);
  for (const clip of clips) {
    for (const track of clip.tracks) {
      const { node, times, values } = track;
      const keyed = times.length && values.length === times.length * valuesPerKey(track);
      const finite = allBelow(times, Infinity) && allBelow(values, Infinity);
      ensure(node < nodes.length && keyed && finite, `a track of clip "${clip.name}" in ${part}`);
    }
  }
}

/** Checks that all that a pack names is there. A mod may lean on earlier packs, so this follows layering. */
export function validateReferences({ level, entities, textures, pngs, models }: Pack, file: string): void {
  const need = (found: boolean, user: string, wanted: string): void => {
    if (!found)
      throw new InputError(file, `${user} needs ${wanted}, which no pack has. Add it, or correct the name.`);
  };
  const needModel = (user: string, model?: string): void =>
    need(!model || models.has(model), user, `model "${model}"`);

  for (const geometry of [level, ...models.values()]) {
    for (const { name, texture: still, frames = [] } of geometry?.materials ?? []) {
      for (const texture of [still, ...frames])
        need(
          !texture || textures.has(texture) || pngs.has(texture),
          `material "${name}"`,
          `texture "${texture}"`,
        );
    }
  }
  for (const [name, { lods = [], rig }] of models)
    for (const model of [...lods.map((lod) => lod.model), ...(rig?.clipsFrom ?? [])])
      needModel(`model "${name}"`, model);
  for (const { model } of level?.props ?? []) needModel('a prop', model);
  for (const { name, model, portals = [] } of entities) {
    needModel(`entity "${name}"`, model);
    need(allBelow(portals, level?.portals.length ?? 0), `door "${name}"`, `portal ${portals}`);
  }
}
