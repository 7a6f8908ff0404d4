/**
 * Lights a mesh. A vertex becomes several where a wall parts the triangles around it. One that is inside
 * something borrows its light from its neighbours, or its darkness would spread out from under the object.
 */
import { type Placement, placeNormal, placePoint } from '../../geometry/transform.ts';
import { dot, meanOf, scaled, tripleAt, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { UNITS_PER_METRE } from '../../pack/layout.ts';
import type { Finish } from '../materials.ts';
import { CORNER } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/index.ts';
import { pointOf } from '../mesh/weld.ts';
import { Rows } from '../rows.ts';
import type { Lighting } from './index.ts';
import { areParted, findSpot, type Spot } from './spots.ts';
import type { Surroundings } from './surroundings.ts';

export interface ShadedMesh extends Mesh {
  /** For each shaded vertex, which `indices` now refer to, its row in `vertices`. */
  rows: number[];
  /** Six numbers for each shaded vertex: the shade of its front, then of its back. Empty when unlit. */
  shades: number[];
}

/** The triangle corners that share one vertex's light, and their spots on each side. */
interface Fan {
  corners: number[];
  spots: Spot[][];
}

const SHADOW_SPOTS = 3;
/** Vertices of triangles smaller than this, in square metres, share a survey with those in the same cell. */
const FINE_AREA = 0.01;
const FINE_CELL = 0.1;
/** How many rings of buried vertices borrow light. */
const BORROWING_ROUNDS = 2;

/** A mesh as it is, for a model that is lit where it stands. */
export function leaveUnlit(mesh: Mesh): ShadedMesh {
  const rows = Array.from({ length: mesh.vertices.count }, (_, row) => row);
  return { ...mesh, rows, shades: [] };
}

/** Linked lists of the corners that use each vertex. */
function chainCorners({ indices, vertices }: Mesh): { first: Int32Array; next: Int32Array } {
  const first = new Int32Array(vertices.count).fill(-1);
  const next = new Int32Array(indices.length);
  for (let corner = indices.length - 1; corner >= 0; corner--) {
    next[corner] = first[indices[corner]];
    first[indices[corner]] = corner;
  }
  return { first, next };
}

/** `buried` has two entries a vertex, as `shades` has two colours. */
function borrowLight(indices: Uint32Array, shades: number[], buried: boolean[]): void {
  for (let round = 0; round < BORROWING_ROUNDS; round++) {
    const lenders = new Map<number, Vec3[]>();
    for (let corner = 0; corner < indices.length; corner++) {
      for (let side = 0; side < 2; side++) {
        const own = indices[corner] * 2 + side;
        if (!buried[own]) continue;
        for (let other = corner - (corner % 3), end = other + 3; other < end; other++) {
          const lender = indices[other] * 2 + side;
          if (buried[lender]) continue;
          if (!lenders.has(own)) lenders.set(own, []);
          lenders.get(own)?.push(tripleAt(shades, lender * 3));
        }
      }
    }
    for (const [own, offers] of lenders) {
      const mean = meanOf(offers);
      for (let channel = 0; channel < 3; channel++) {
        shades[own * 3 + channel] = Math.max(shades[own * 3 + channel], mean[channel]);
      }
      buried[own] = false;
    }
  }
}

export interface LightOptions {
  /** Where a model's mesh stands. */
  placement?: Placement;
  onProgress?(fraction: number): void;
}

export function lightMesh(
  mesh: Mesh,
  finishes: Finish[],
  lighting: Lighting,
  options: LightOptions,
): ShadedMesh {
  const { vertices } = mesh;
  const { placement, onProgress } = options;
  const { opaque } = lighting.occluders;
  const { first, next } = chainCorners(mesh);
  const mirror = placement && placement.scale.reduce((product, factor) => product * factor) < 0 ? -1 : 1;

  function positionOf(row: number): Vec3 {
    const position = scaled(pointOf(vertices, row), 1 / UNITS_PER_METRE);
    return placement ? placePoint(placement, position) : position;
  }

  function fansOf(row: number, sides: number[]): Fan[] {
    const fans: Fan[] = [];
    for (let corner = first[row]; corner >= 0; corner = next[corner]) {
      const start = corner - (corner % 3);
      const triangle = tripleAt(mesh.indices, start).map(positionOf);
      const spots = sides.map((side) => findSpot(opaque, triangle, corner % 3, side * mirror));
      const fan = fans.find(
        (other) => !spots.some((spot, i) => areParted(opaque.tracer, spot, other.spots[i][0])),
      );
      if (!fan) fans.push({ corners: [corner], spots: spots.map((spot) => [spot]) });
      fan?.corners.push(corner);
      for (const [i, spot] of spots.entries()) fan?.spots[i].push(spot);
    }
    return fans;
  }

  const cells = new Rows(6);
  const surveys: Surroundings[] = [];

  function survey(position: Vec3, spots: Spot[], origins: Vec3[]): Surroundings {
    // Rays around a smoothed normal could dip into the surface, so they go around the triangles' own.
    const mean = meanOf(spots.map(({ normal }) => normal));
    const facing = dot(mean, mean) > 1e-6 ? unit(mean) : spots[0].normal;
    if (spots.some(({ area }) => area > FINE_AREA)) return lighting.survey(origins, facing);
    const cell = cells.add([...scaled(position, 1 / FINE_CELL), ...facing].map(Math.round));
    surveys[cell] ??= lighting.survey(origins, facing, true);
    return surveys[cell];
  }

  function shadeSide(position: Vec3, normal: Vec3, spots: Spot[]): { shade: Vec3; buried: boolean } {
    const stride = Math.ceil(spots.length / SHADOW_SPOTS);
    const origins = spots.filter((_, i) => i % stride === 0).map((spot) => spot.position);
    const direct = lighting.direct(
      spots.every(({ moved }) => moved) ? meanOf(origins) : position,
      normal,
      origins,
    );
    const around = survey(position, spots, origins);
    return {
      shade: lighting.shade(direct, around, normal),
      buried: around.buried && Math.max(...direct) <= 0,
    };
  }

  const indices = new Uint32Array(mesh.indices.length);
  const rows: number[] = [];
  const shades: number[] = [];
  const buried: boolean[] = [];
  for (let row = 0; row < vertices.count; row++) {
    if (row % 4096 === 0) onProgress?.(row / vertices.count);
    const at = row * CORNER.width;
    const { color, material } = finishes[vertices.values[at + CORNER.material]];
    const own = unit(tripleAt(vertices.values, at + CORNER.normal));
    const normal = placement ? placeNormal(placement, own) : own;
    const reflects = Math.max(...color) > 0;
    const sides = reflects ? [1, -1].slice(0, material.doubleSided ? 2 : 1) : [];
    for (const { corners, spots } of fansOf(row, sides)) {
      for (const corner of corners) indices[corner] = rows.length;
      rows.push(row);
      const lit = sides.map((side, i) => shadeSide(positionOf(row), scaled(normal, side), spots[i]));
      for (const side of [lit[0], lit.at(-1)]) {
        shades.push(...(side?.shade ?? [1, 1, 1]));
        buried.push(side?.buried ?? false);
      }
    }
  }
  borrowLight(indices, shades, buried);
  return { ...mesh, indices, rows, shades };
}
