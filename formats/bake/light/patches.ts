/**
 * The light that surfaces give back. Each triangle is divided into patches, and a patch's light is worked out at
 * its own middle when a ray first meets it. So it is the same whichever ray that is, and on whichever thread.
 */
import { along, areaNormal, distance, minus, scaled, triangleAt, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import type { Layer } from '../layer.ts';
import { Rows } from '../rows.ts';
import type { DirectLight } from './direct.ts';
import { LightSum, termOf } from './sum.ts';

/** Adds the light that comes back from the tracer's last hit, which was on `triangle`. */
export type AddBounce = (sum: LightSum, triangle: number, share: number) => void;

/** One ray that finds a hot spot must not make a blotch. */
export const BRIGHTEST_BOUNCE = 2;
/** In metres, off the surface. */
const LIFT = 0.02;
/** Only one bounce is traced. This share of it is taken to meet the same color again, and so on. */
const REBOUND = 0.6;

export interface PatchOptions {
  /** In metres. */
  width: number;
  /** In Quake every surface bounces light as a mid grey does, and none glows. */
  quake: boolean;
  lamps: number;
}

export function createPatches(
  { tracer, positions, materialOf }: Layer,
  direct: DirectLight,
  { width, quake, lamps }: PatchOptions,
): AddBounce {
  /** For each triangle, into how many parts its first and its last edge are divided. */
  const divisions = new Int32Array((positions.length / 9) * 2);
  const patches = new Rows(3);
  const starts: number[] = [];
  const stored: number[] = [];
  const key: Vec3 = [0, 0, 0];
  const light = new LightSum(lamps);

  function divide(triangle: number): void {
    const [a, b, c] = triangleAt(positions, triangle * 9);
    divisions[triangle * 2] = Math.max(1, Math.round(distance(a, b) / width));
    divisions[triangle * 2 + 1] = Math.max(1, Math.round(distance(a, c) / width));
  }

  function lightPatch(triangle: number, back: boolean, column: number, row: number): void {
    const [a, b, c] = triangleAt(positions, triangle * 9);
    const [columns, rows] = [divisions[triangle * 2], divisions[triangle * 2 + 1]];
    // A patch that the third edge cuts off has its middle nearer its first corner.
    const inward = Math.min(0.5, ((1 - column / columns - row / rows) / (1 / columns + 1 / rows)) * (2 / 3));
    const normal = scaled(unit(areaNormal(a, b, c)), back ? -1 : 1);
    const onEdge = along(a, minus(b, a), (column + inward) / columns);
    const point = along(along(onEdge, minus(c, a), (row + inward) / rows), normal, LIFT);
    direct.standAt(point, [point]);
    direct.addTo(light.clear(), point, normal, quake ? 0.5 : 1);
    if (quake) return;

    const bakeMaterial = materialOf(triangle);
    const { tint, color, emissive, glow } = bakeMaterial;
    const given: Vec3 = [0, 0, 0];
    for (let channel = 0; channel < 3; channel++) {
      const albedo = Math.min(1, tint[channel] * color[channel]);
      for (let place = 0; place < light.count; place++)
        light.values[light.terms[place] * 3 + channel] *= albedo / (1 - REBOUND * albedo);
      given[channel] =
        tint[channel] * Math.min(BRIGHTEST_BOUNCE, emissive[channel]) +
        Math.min(BRIGHTEST_BOUNCE, glow?.[channel] ?? 0);
    }
    light.add(termOf(bakeMaterial), ...given);
  }

  return (sum, triangle, share) => {
    const { back, u, v } = tracer;
    if (divisions[triangle * 2] === 0) divide(triangle);
    key[0] = back ? ~triangle : triangle;
    key[1] = Math.min(divisions[triangle * 2] - 1, (u * divisions[triangle * 2]) | 0);
    key[2] = Math.min(divisions[triangle * 2 + 1] - 1, (v * divisions[triangle * 2 + 1]) | 0);
    const patch = patches.add(key);
    if (patch === starts.length) {
      lightPatch(triangle, back, key[1], key[2]);
      starts.push(light.store(stored));
    }
    sum.addStored(stored, starts[patch], share);
  };
}
