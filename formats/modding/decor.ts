/** The textures that cover most of a room's floor, walls and ceiling, so that a stub can carry them on. */
import { listAt } from '../../cull/lists.ts';
import { along, areaNormal, lengthOf, minus, scaled } from '../geometry/vector.ts';
import {
  CLUSTER,
  CLUSTER_WORDS,
  PASS,
  passOf,
  UNITS_PER_METRE,
  VERTEX,
  VERTEX_BYTES,
} from '../pack/layout.ts';
import type { Level, Pack } from '../pack/types.ts';

export interface Covering {
  texture: string;
  /** Metres to a texel, across and down. */
  texel: [number, number];
}

export type Decor = Record<'floor' | 'wall' | 'ceiling', Covering>;

/** For a game with no textures. The modding folder supplies it. */
export const PLAIN: Covering = { texture: 'tools/plain', texel: [1 / 32, 1 / 32] };

/** A .map gives these names meanings of their own, or cannot spell them. */
const UNUSABLE = /(^|\/)(sky|[*#{])|[^\w./+-]/;

function trianglesIn({ buckets, clusters, indices, vertices }: Level, room: number) {
  const data = new DataView(vertices.buffer, vertices.byteOffset, vertices.length);
  const cornerAt = (at: number) => ({
    point: [0, 4, 8].map((axis) => data.getInt32(at + axis, true) / UNITS_PER_METRE),
    uv: [0, 4].map((axis) => data.getFloat32(at + VERTEX.uv + axis, true)),
    material: data.getUint16(at + VERTEX.material, true),
  });
  return [...listAt(buckets, room)].flatMap((cluster) => {
    const [first, count] = clusters.subarray(cluster * CLUSTER_WORDS + CLUSTER.firstIndex);
    return Array.from({ length: count / 3 }, (_, triangle) =>
      [0, 1, 2].map((corner) => cornerAt(indices[first + triangle * 3 + corner] * VERTEX_BYTES)),
    );
  });
}

export function decorOf({ textures }: Pack, level: Level, room: number): Decor {
  const tallies = new Map<string, Covering & { part: string; area: number }>();
  for (const [a, b, c] of trianglesIn(level, room)) {
    const material = level.materials[a.material];
    const { texture: name = '', sky, unlit } = material;
    const texture = textures.get(name);
    const isOpaque = (passOf(material) & ~PASS.doubleSided) === PASS.opaque;
    if (!texture || sky || unlit || !isOpaque || UNUSABLE.test(name)) continue;
    const normal = areaNormal(a.point, b.point, c.point);
    const area = lengthOf(normal);
    const [toB, toC] = [minus(b.point, a.point), minus(c.point, a.point)];
    const [across, down] = [texture.width, texture.height].map((texels, i) => {
      const slope = lengthOf(along(scaled(toC, b.uv[i] - a.uv[i]), toB, a.uv[i] - c.uv[i])) / area;
      return 1 / (slope * texels);
    });
    if (!(across + down < 1 && across * down > 1e-8)) continue;
    const part = Math.abs(normal[1]) < area * 0.7 ? 'wall' : normal[1] > 0 ? 'floor' : 'ceiling';
    const tally = tallies.get(part + name) ?? { part, texture: name, texel: [across, down], area: 0 };
    tally.area += area;
    tallies.set(part + name, tally);
  }
  const ranked = [...tallies.values()].sort((a, b) => b.area - a.area);
  const most = (part: string) => ranked.find((tally) => tally.part === part);
  const wall = most('wall') ?? ranked[0] ?? PLAIN;
  return { wall, floor: most('floor') ?? wall, ceiling: most('ceiling') ?? wall };
}
