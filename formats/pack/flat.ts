/**
 * Marks the vertices whose normal is that of every triangle round them. Snapping moves a vertex across the
 * screen, and the renderer slides a marked one along its plane to match, so that a floor stays under its rug.
 */
import { FLAT_BIT, VERTEX, VERTEX_BYTES } from './layout.ts';

/** How far a corner may be off the plane: units of rounding, and the tangent of a stored normal's error. */
const ROUNDING = 1.8;
const TILT = 0.02;
/** In units. Among shorter edges a curve cannot be told from rounding. */
const LEAST_EDGE = 24;

const LONG = 1;
const CURVED = 2;
let found = new Uint8Array(0);

/** Looks at the first `indexCount` indices. */
export function markFlatVertices(
  vertices: DataView,
  indices: Uint32Array,
  indexCount = indices.length,
): void {
  const count = vertices.byteLength / VERTEX_BYTES;
  if (found.length < count) found = new Uint8Array(count);
  found.fill(0, 0, count);
  for (let i = 0; i < indexCount; i++) {
    const at = indices[i] * VERTEX_BYTES;
    let x = vertices.getInt8(at + VERTEX.normal);
    let y = vertices.getInt8(at + VERTEX.normal + 1);
    const z = 127 - Math.abs(x) - Math.abs(y);
    if (z < 0) {
      x += x < 0 ? -z : z;
      y += y < 0 ? -z : z;
    }
    for (let step = 1; step < 3; step++) {
      const other = indices[i - (i % 3) + ((i + step) % 3)] * VERTEX_BYTES;
      const dx = vertices.getInt32(other, true) - vertices.getInt32(at, true);
      const dy = vertices.getInt32(other + 4, true) - vertices.getInt32(at + 4, true);
      const dz = vertices.getInt32(other + 8, true) - vertices.getInt32(at + 8, true);
      const edge = Math.sqrt(dx * dx + dy * dy + dz * dz);
      const rise = Math.abs(dx * x + dy * y + dz * z) / Math.sqrt(x * x + y * y + z * z);
      found[indices[i]] |= (edge >= LEAST_EDGE ? LONG : 0) | (rise > ROUNDING + TILT * edge ? CURVED : 0);
    }
  }
  for (let vertex = 0, at = VERTEX.layer; vertex < count; vertex++, at += VERTEX_BYTES)
    vertices.setUint8(at, (vertices.getUint8(at) & ~FLAT_BIT) | (found[vertex] === LONG ? FLAT_BIT : 0));
}
