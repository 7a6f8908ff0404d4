/** Lights a mesh: in batches, which any thread can trace, and then as a whole. */
import type { Placement } from '../../geometry/transform.ts';
import { LAMP_COLOR, LAMP_COLOR_WORDS, UNITS_PER_METRE } from '../../pack/layout.ts';
import type { BakeMaterial } from '../materials.ts';
import { CORNER } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/index.ts';
import type { OnFraction, Shared, Work } from '../work.ts';
import { type BatchPlan, planBatches } from './batches.ts';
import { borrowLight, type VertexLight } from './borrow.ts';
import type { Lighting } from './index.ts';
import type { LightInput } from './input.ts';
import { LampColors } from './lamp-colors.ts';
import { type LitBatch, lightBatch } from './sites.ts';
import { LightSum, termOf } from './sum.ts';
import type { Tone } from './tone.ts';
import { vertexColorers } from './vertex-colors.ts';

export const SHADE_WORDS = 4;

export interface ShadedMesh extends Mesh {
  /** For each shaded vertex, which `indices` now refer to, its row in `vertices`. */
  rows: Uint32Array;
  /**
   * `SHADE_WORDS` for each shaded vertex: the color of its front and of its back, and then where the record of
   * each starts in `lampColors`, or −1.
   */
  shades: Int32Array;
  /** Records whose targets are yet to be filled in. */
  lampColors: Uint32Array;
  warnings: string[];
}

function joinBatches(mesh: Mesh, plans: BatchPlan[], batches: LitBatch[]): VertexLight {
  const count = batches.reduce((sum, { vertices }) => sum + vertices.length, 0);
  const joined: VertexLight = {
    indices: new Uint32Array(mesh.indices.length),
    rows: new Uint32Array(count),
    starts: new Int32Array(count * 2),
    buried: new Uint8Array(count * 2),
    stored: [],
  };
  let first = 0;
  batches.forEach(({ fans, vertices, starts, buried, light }, index) => {
    const { rows, corners } = plans[index];
    for (let at = 0; at < fans.length; at++) joined.indices[corners[at]] = first + fans[at];
    for (let fan = 0; fan < vertices.length; fan++) joined.rows[first + fan] = rows[vertices[fan]];
    for (let slot = 0; slot < starts.length; slot++)
      joined.starts[first * 2 + slot] = starts[slot] < 0 ? -1 : joined.stored.length + starts[slot];
    joined.buried.set(buried, first * 2);
    for (let at = 0; at < light.length; at++) joined.stored.push(light[at]);
    first += vertices.length;
  });
  return joined;
}

function crowdingWarning(
  { vertices: { values } }: Mesh,
  rows: Uint32Array,
  { crowded }: LampColors,
): string[] {
  if (!crowded) return [];
  const at = rows[crowded.target >> 1] * CORNER.width;
  const place = [0, 1, 2].map((axis) => Number((values[at + axis] / UNITS_PER_METRE).toFixed(1)));
  const names = crowded.lamps.slice(0, 8).map((name) => `"${name}"`);
  return [
    `more than ${LAMP_COLOR.lamps} lamps shine on ${crowded.count === 1 ? 'one vertex' : `${crowded.count} vertices`}, such as ${names.join(', ')} at (${place.join(', ')}). Each vertex keeps its ${LAMP_COLOR.lamps} strongest, and the others' light follows those. Give lights that switch together one lamp.`,
  ];
}

function colorMesh(
  mesh: Mesh,
  bakeMaterials: BakeMaterial[],
  { indices, rows, starts, stored }: Omit<VertexLight, 'buried'>,
  lamps: LightInput['lamps'],
  tone?: Tone,
): ShadedMesh {
  const { values } = mesh.vertices;
  const colorerOf = vertexColorers(values, bakeMaterials, tone);
  const colors = new LampColors(lamps);
  const sum = new LightSum(lamps.length);
  const shades = new Int32Array(rows.length * SHADE_WORDS).fill(-1);
  for (let vertex = 0; vertex < rows.length; vertex++) {
    const bakeMaterial = bakeMaterials[values[rows[vertex] * CORNER.width + CORNER.material]];
    const colorer = colorerOf(rows[vertex]);
    const at = vertex * SHADE_WORDS;
    for (let side = 0; side < (bakeMaterial.material.doubleSided ? 2 : 1); side++) {
      const slot = vertex * 2 + side;
      const record = colors.words.length;
      sum.clear();
      if (starts[slot] >= 0) sum.addStored(stored, starts[slot], 1);
      // A back that is never drawn keeps the front's color.
      shades[at + side] = shades[at + 1] = colors.colorOf(slot, sum, colorer, termOf(bakeMaterial));
      if (colors.words.length === record + LAMP_COLOR_WORDS) shades[at + 2 + side] = record;
    }
  }
  const lampColors = new Uint32Array(colors.words);
  return { ...mesh, indices, rows, shades, lampColors, warnings: crowdingWarning(mesh, rows, colors) };
}

function finishMesh(
  mesh: Mesh,
  bakeMaterials: BakeMaterial[],
  { lamps, tone }: Lighting,
  light: VertexLight,
): ShadedMesh {
  borrowLight(light, mesh.vertices.values, new LightSum(lamps.length));
  return colorMesh(mesh, bakeMaterials, light, lamps, tone);
}

/** A mesh in its own colors, for a model that is lit as it is drawn. Parts of it may glow with a lamp. */
export function leaveUnlit(
  mesh: Mesh,
  bakeMaterials: BakeMaterial[],
  lamps: LightInput['lamps'],
): ShadedMesh {
  const rows = new Uint32Array(mesh.vertices.count).map((_, row) => row);
  const starts = new Int32Array(rows.length * 2).fill(-1);
  return colorMesh(mesh, bakeMaterials, { indices: mesh.indices, rows, starts, stored: [] }, lamps);
}

/** Lights a model's mesh where it stands, on this thread. */
export function lightModel(
  mesh: Mesh,
  bakeMaterials: BakeMaterial[],
  lighting: Lighting,
  placement: Placement,
): ShadedMesh {
  const plans = planBatches(mesh, bakeMaterials, placement);
  const batches = plans.map(({ batch }) => lightBatch(lighting, batch));
  return finishMesh(mesh, bakeMaterials, lighting, joinBatches(mesh, plans, batches));
}

/** Lights the level's mesh, on every thread. */
export async function lightMesh(
  mesh: Mesh,
  bakeMaterials: BakeMaterial[],
  lighting: Shared<Lighting>,
  work: Work,
  onProgress?: OnFraction,
): Promise<ShadedMesh> {
  const plans = planBatches(mesh, bakeMaterials);
  const items = plans.map(({ batch }) => batch);
  const batches = await work.map(lightBatch, lighting, items, onProgress);
  return finishMesh(mesh, bakeMaterials, lighting.get(), joinBatches(mesh, plans, batches));
}
