/**
 * Traces the light for a batch of vertices. A vertex becomes several *fans* where a wall parts the triangles
 * around it. Fans that lie close together, face one way and can see each other make a *site*, and share its rays.
 */
import { meanOf } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { Rows } from '../rows.ts';
import type { Batch } from './batches.ts';
import type { Lighting } from './index.ts';
import { areParted, findSpot, isBlocked, type Spot } from './spots.ts';
import { LightSum } from './sum.ts';

export interface LitBatch {
  /** For each of the batch's corners, its fan. */
  fans: Uint32Array;
  /** For each fan, its vertex in the batch. */
  vertices: Uint32Array;
  /** For the front and the back of each fan: where its light starts in `light`, or −1 when it takes none. */
  starts: Int32Array;
  /** For the same: whether it is inside something. */
  buried: Uint8Array;
  light: Float32Array;
}

/** One side of a fan. */
interface Sample {
  /** Twice the fan's number, and one more for its back. */
  slot: number;
  point: Vec3;
  normal: Vec3;
}

interface Site {
  facing: Vec3;
  /** Of its widest triangle. */
  width: number;
  spots: Spot[];
  samples: Sample[];
  /** The one before it in the same cell. */
  earlier: Site | undefined;
}

/** In metres: the widths of the triangles that count as fine, and as large. */
const FINE_WIDTH = 0.12;
const LARGE_WIDTH = 0.6;
/** Into how many steps each axis of a facing is rounded, from 0 to 1. */
const FACING_STEPS = { ordinary: 3, fine: 1 };
/** How many of a cell's sites a fan tries to join. */
const MOST_TRIES = 3;

function normalized(x: number, y: number, z: number): Vec3 {
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
  return [x * scale, y * scale, z * scale];
}

/** Rays around a smoothed normal could dip into the surface, so they go around the triangles' own. */
function facingOf(spots: Spot[]): Vec3 {
  let [x, y, z] = [0, 0, 0];
  for (const { normal } of spots) {
    x += normal[0];
    y += normal[1];
    z += normal[2];
  }
  return x * x + y * y + z * z > 1e-6 ? normalized(x, y, z) : spots[0].normal;
}

function gatherSites({ occluders: { opaque }, quality }: Lighting, batch: Batch) {
  const { positions, normals, sides, starts, others } = batch;
  const { tracer } = opaque;
  const { siteCell, slightArea } = quality;
  const fans = new Uint32Array(others.length / 6);
  const vertices: number[] = [];
  const sites: Site[] = [];
  const cells = new Rows(7);
  const latest: Site[] = [];
  const key = [0, 0, 0, 0, 0, 0, 0];

  function addSample(slot: number, position: Vec3, normal: Vec3, spots: Spot[]): void {
    let width = 0;
    let moved = true;
    for (const spot of spots) {
      width = Math.max(width, spot.width);
      moved &&= spot.moved;
    }
    const point = moved ? meanOf(spots.map((spot) => spot.position)) : position;
    const facing = facingOf(spots);
    const size = width > FINE_WIDTH ? 'ordinary' : 'fine';
    for (let axis = 0; axis < 3; axis++) {
      key[axis] = Math.floor(point[axis] / siteCell[size]) | 0;
      key[axis + 3] = Math.round(facing[axis] * FACING_STEPS[size]) | 0;
    }
    key[6] = Number(size === 'fine');
    const cell = cells.add(key);
    let site: Site | undefined = latest[cell];
    for (let tries = 1; site && isBlocked(tracer, site.spots[0], spots[0]); tries++)
      site = tries < MOST_TRIES ? site.earlier : undefined;
    if (!site) {
      site = { facing, width, spots: [], samples: [], earlier: latest[cell] };
      latest[cell] = site;
      sites.push(site);
    }
    site.width = Math.max(site.width, width);
    for (const spot of spots) site.spots.push(spot);
    site.samples.push({ slot, point, normal });
  }

  for (let vertex = 0; vertex < sides.length; vertex++) {
    const at = vertex * 3;
    const position: Vec3 = [positions[at], positions[at + 1], positions[at + 2]];
    /** The spots of each of the vertex's fans. */
    const fronts: Spot[][] = [];
    const backs: Spot[][] = [];
    for (let corner = starts[vertex]; corner < starts[vertex + 1]; corner++) {
      const front = findSpot(opaque, position, others, corner * 6, 1, slightArea);
      const back = sides[vertex] > 1 && findSpot(opaque, position, others, corner * 6, -1, slightArea);
      let fan = 0;
      while (
        sides[vertex] > 0 &&
        fan < fronts.length &&
        (areParted(tracer, front, fronts[fan][0], slightArea) ||
          (back && areParted(tracer, back, backs[fan][0], slightArea)))
      )
        fan++;
      if (fan === fronts.length) {
        fronts.push([]);
        backs.push([]);
      }
      fronts[fan].push(front);
      if (back) backs[fan].push(back);
      fans[corner] = vertices.length + fan;
    }
    for (let fan = 0; fan < fronts.length; fan++) {
      const slot = (vertices.push(vertex) - 1) * 2;
      for (let side = 0; side < sides[vertex]; side++) {
        const sign = 1 - 2 * side;
        const normal = normalized(normals[at] * sign, normals[at + 1] * sign, normals[at + 2] * sign);
        addSample(slot + side, position, normal, (side ? backs : fronts)[fan]);
      }
    }
  }
  return { fans, vertices: Uint32Array.from(vertices), sites };
}

export function lightBatch(lighting: Lighting, batch: Batch): LitBatch {
  const { direct, quality } = lighting;
  const { fans, vertices, sites } = gatherSites(lighting, batch);
  const starts = new Int32Array(vertices.length * 2).fill(-1);
  const buried = new Uint8Array(vertices.length * 2);
  const light: number[] = [];
  const sum = new LightSum(lighting.lamps.length);

  for (const { facing, width, spots, samples } of sites) {
    const origins: Vec3[] = [];
    const stride = Math.ceil(spots.length / quality.shadowRays);
    for (let place = 0; place < spots.length; place += stride) origins.push(spots[place].position);
    const size = width > LARGE_WIDTH ? 'large' : width > FINE_WIDTH ? 'ordinary' : 'fine';
    const around = lighting.survey(origins, facing, quality.rays[size]);
    direct.standAt(samples[0].point, origins);
    for (const { slot, point, normal } of samples) {
      const open = lighting.addIndirect(sum.clear(), around, normal);
      const isLit = direct.addTo(sum, point, normal, open);
      buried[slot] = Number(around.buried && !isLit);
      starts[slot] = sum.store(light);
    }
  }
  return { fans, vertices, starts, buried, light: new Float32Array(light) };
}
