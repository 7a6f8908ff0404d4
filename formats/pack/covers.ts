/**
 * A checksum of the doors that cover each portal. It changes when one of them is moved, reshaped, removed or
 * made see-through, and does not when a whole level is moved or turned, as a wing is. The engine shuts only a
 * portal whose doors still give the checksum that they were baked with.
 */
import { distance, toWorld, vector } from '../geometry/in-place.ts';
import { PASS, passOf, UNITS_PER_METRE, VERTEX, VERTEX_BYTES } from './layout.ts';
import type { Pack } from './types.ts';

/** By portal: a sum of the distances from the corners of its doors' opaque triangles to its own corners. */
export function coverChecksums({ level, entities, models }: Pack): number[] {
  const portals = level?.portals ?? [];
  const sums = portals.map(() => 0);
  const point = vector();
  for (const door of entities) {
    const model = door.portals?.length && models.get(door.model ?? '');
    if (!model) continue;
    const { vertices, indices, materials } = model;
    const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
    indices.forEach((vertex, index) => {
      const at = (vertex * VERTEX_BYTES) / 4;
      const pass = passOf(materials[words[at + VERTEX.material / 4] & 0xffff]);
      if (pass !== PASS.opaque && pass !== PASS.doubleSided) return;
      for (let axis = 0; axis < 3; axis++) point[axis] = words[at + axis] / UNITS_PER_METRE;
      toWorld(point, door);
      for (const portal of door.portals ?? []) {
        const corners = portals[portal]?.corners;
        if (corners) sums[portal] += distance(point, corners[index % corners.length]) * (1 + pass);
      }
    });
  }
  return sums;
}

/** Records the checksum on each covered portal that has none: as a pack is baked, or as an older one is loaded. */
export function recordCovers(pack: Pack): Pack {
  const { level, entities } = pack;
  const lacking = entities.some((door) => door.portals?.some((portal) => !level?.portals[portal]?.cover));
  if (!level || !lacking) return pack;
  const sums = coverChecksums(pack);
  const portals = level.portals.map((portal, index) =>
    sums[index] ? { cover: sums[index], ...portal } : portal,
  );
  return { ...pack, level: { ...level, portals } };
}
