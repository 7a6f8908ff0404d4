/**
 * Where a piece of space is best cut in two, and whether a portal there would pay for itself. Cuts run along the
 * piece's own wall directions. The open area at every offset follows from the piece's surface, by the
 * divergence theorem, so no plane has to be tried.
 */
import { axisPlane, type Plane } from '../../../geometry/plane.ts';
import { ON, spanOf } from '../../../geometry/polygon.ts';
import { cross, dot, unit } from '../../../geometry/vector.ts';
import type { Vec3 } from '../../../pack/index.ts';
import { EYE_HEIGHT } from '../../../pack/layout.ts';
import { type Cell, type Facet, neighbor, outward } from '../space/cells.ts';
import type { Frame } from '../space/frame.ts';

const BINS = 384;
/** Cubic metres. A smaller space is a recess of the room beside it. */
export const SMALLEST_ROOM = 10;
/** The longest that a room may be, in metres, or as a share of the level if that is more. */
const LONGEST = 32;
const LONGEST_SHARE = 1 / 8;
/** A portal pays when it hides this share of the two rooms from an eye in them, and this many triangles. */
const LEAST_SHARE = 0.08;
export const PORTAL_PRICE = 8;
/** In a piece under this many cubic metres, its wall must close this share of the way. A row of pillars closes less. */
const HALL_VOLUME = 300;
const LEAST_CLOSED = 0.28;
const WALL_DIRECTIONS = 3;
/** A roofless piece is walled in when its walls have this share of the area of its floors. */
const WALLED = 0.3;

/** The facets that bound a piece. Their numbers are copied side by side, since each is read many times. */
export interface Surface {
  facets: Facet[];
  /** Three numbers a facet: its normal, pointing into the piece, times its area. */
  fluxes: Float64Array;
  /** Three numbers a corner, and where each facet's end. */
  corners: Float64Array;
  ends: Uint32Array;
}

export interface Cut {
  plane: Plane;
  /** The open area, for the volume on the smaller side. The least is the best: a doorway. */
  cost: number;
  pays: boolean;
}

/** The cells must have one region, which no others have. */
export function surfaceOf(cells: Cell[]): Surface {
  const facets: Facet[] = [];
  const signs: number[] = [];
  let cornerCount = 0;
  for (const cell of cells) {
    for (const facet of cell.facets) {
      if (facet.open && facet.divider < 0 && neighbor(facet, cell)?.region === cell.region) continue;
      facets.push(facet);
      signs.push(-outward(facet, cell));
      cornerCount += facet.polygon.length;
    }
  }
  const fluxes = new Float64Array(facets.length * 3);
  const corners = new Float64Array(cornerCount * 3);
  const ends = new Uint32Array(facets.length);
  for (let at = 0, end = 0; at < facets.length; at++) {
    const { plane, area, polygon } = facets[at];
    for (let axis = 0; axis < 3; axis++) fluxes[at * 3 + axis] = plane.normal[axis] * area * signs[at];
    for (const corner of polygon) for (let axis = 0; axis < 3; axis++) corners[end++] = corner[axis];
    ends[at] = end;
  }
  return { facets, fluxes, corners, ends };
}

/** Up, the level's axes, and the piece's own commonest walls with the directions square to them. */
export function directionsOf({ facets }: Surface, { axes }: Frame): Vec3[] {
  const tally = new Map<number, { area: number; largest: Facet }>();
  let total = 0;
  for (const facet of facets) {
    const { normal } = facet.plane;
    if (Math.abs(normal[1]) > 0.5) continue;
    const key = Math.round((Math.atan2(normal[2], normal[0]) / Math.PI + 1) * 32) % 16;
    const entry = tally.get(key) ?? { area: 0, largest: facet };
    tally.set(key, entry);
    entry.area += facet.area;
    total += facet.area;
    if (facet.area > entry.largest.area) entry.largest = facet;
  }
  const directions = [...axes];
  const commonest = [...tally.values()].sort((a, b) => b.area - a.area).slice(0, WALL_DIRECTIONS);
  for (const { area, largest } of commonest) {
    const level = unit(largest.plane.normal.with(1, 0));
    const known = directions.some((direction) => Math.abs(dot(direction, level)) > 0.9995);
    if (!known && area > 0.08 * total) directions.push(level, cross(level, axes[1]));
  }
  return directions;
}

/** A piece's cross-sections along one direction, in bins of equal width. */
interface Profile {
  width: number;
  /** The open area just past each bin, and at its narrowest within it. */
  after: Float64Array;
  within: Float64Array;
  /** Where to cut in each bin, and the area of the wall that lies there, if one does. */
  offsets: Float64Array;
  walls: Float64Array;
}

function profileOf(
  { facets, fluxes, corners, ends }: Surface,
  direction: Vec3,
  frame: Frame,
): Profile | undefined {
  const [x, y, z] = direction;
  const lows = new Float64Array(facets.length).fill(Infinity);
  const highs = new Float64Array(facets.length).fill(-Infinity);
  let start = Infinity;
  let end = -Infinity;
  for (let at = 0, corner = 0; at < facets.length; at++) {
    for (; corner < ends[at]; corner += 3) {
      const offset = x * corners[corner] + y * corners[corner + 1] + z * corners[corner + 2];
      if (offset < lows[at]) lows[at] = offset;
      if (offset > highs[at]) highs[at] = offset;
    }
    start = Math.min(start, lows[at]);
    end = Math.max(end, highs[at]);
  }
  if (!(end - start > 10 * frame.seam)) return undefined;

  const width = (end - start) / (BINS - 1);
  // By bin: the area that starts and that ends there at once, and the change in how fast slanted walls add to it.
  const [opens, closes, slopes, after, within, offsets, walls] = Array.from(
    { length: 7 },
    () => new Float64Array(BINS + 1),
  );
  for (let at = 0; at < facets.length; at++) {
    const change = x * fluxes[at * 3] + y * fluxes[at * 3 + 1] + z * fluxes[at * 3 + 2];
    const first = Math.round((lows[at] - start) / width);
    if (highs[at] - lows[at] > 2 * frame.seam) {
      const last = Math.round((highs[at] - start) / width);
      slopes[first] += change / (last - first + 1);
      slopes[last + 1] -= change / (last - first + 1);
      continue;
    }
    (change > 0 ? opens : closes)[first] += Math.abs(change);
    if (Math.abs(change) <= walls[first]) continue;
    walls[first] = Math.abs(change);
    offsets[first] = (lows[at] + highs[at]) / 2;
  }
  for (let bin = 0, slope = 0, area = 0; bin < BINS; bin++) {
    slope += slopes[bin];
    within[bin] = Math.max(0, area + slope / 2 - closes[bin]);
    area += slope + opens[bin] - closes[bin];
    after[bin] = Math.max(0, area);
    if (walls[bin] === 0) offsets[bin] = start + bin * width;
  }
  return { width, after, within, offsets, walls };
}

const longestRoom = ({ bounds: { min, max }, metre }: Frame): number =>
  Math.max(LONGEST * metre, LONGEST_SHARE * Math.max(...max.map((high, axis) => high - min[axis])));

/** The best cut that pays, or else the best. */
export const byMerit = (a: Cut, b: Cut): number => Number(b.pays) - Number(a.pays) || a.cost - b.cost;

export function bestCutAlong(
  surface: Surface,
  direction: Vec3,
  triangles: number,
  frame: Frame,
): Cut | undefined {
  const profile = profileOf(surface, direction, frame);
  if (!profile) return undefined;
  const { width, after, within, offsets, walls } = profile;
  const widestAhead = after.slice();
  let volume = 0;
  for (let bin = BINS - 1; bin >= 0; bin--) {
    widestAhead[bin] = Math.max(after[bin], widestAhead[bin + 1]);
    volume += after[bin] * width;
  }
  const isHall = volume > HALL_VOLUME * frame.metre ** 3;
  const tooLong = width * BINS > longestRoom(frame);
  let best: Cut | undefined;
  for (let bin = 1, behind = 0, widestBehind = 0; bin < BINS - 1; bin++) {
    behind += after[bin - 1] * width;
    widestBehind = Math.max(widestBehind, after[bin - 1]);
    if (Math.min(behind, volume - behind) < SMALLEST_ROOM * frame.metre ** 3) continue;
    // An eye is on one side and a triangle on the other, and the walls round the portal hide that much of it.
    const apart = (behind * (volume - behind)) / volume ** 2;
    const closed = 1 - (within[bin] / widestBehind + within[bin] / widestAhead[bin]) / 2;
    const hidden = isHall || closed > LEAST_CLOSED ? 2 * apart * closed : 0;
    const pays = tooLong || (hidden > LEAST_SHARE && hidden * triangles > PORTAL_PRICE);
    // A cut along a wall leaves no sliver beside it.
    const cost =
      ((within[bin] + 0.1 * frame.metre ** 2) * (walls[bin] > 0 ? 1 : 1.15)) / (apart * volume) ** 0.7;
    if (!best || (pays === best.pays ? cost < best.cost : pays))
      best = { plane: { normal: direction, distance: offsets[bin] }, cost, pays };
  }
  return best;
}

/**
 * The height at which the walls of a roofless piece end. A cut there is wide open, and pays all the same: an eye
 * below it cannot look down into the next room.
 */
export function cutAtWallTops({ facets }: Surface, { metre }: Frame): Cut | undefined {
  if (!facets.some(({ front, plane }) => !front && plane.normal[1] > 0.5)) return undefined;
  /** By height in centimetres, the length of the walls that end there, less those that start. */
  const tops = new Map<number, { height: number; length: number }>();
  let [floors, lowest] = [0, Infinity];
  const note = (height: number, length: number) => {
    const key = Math.round((100 * height) / metre);
    tops.set(key, { height, length: length + (tops.get(key)?.length ?? 0) });
  };
  for (const { polygon, plane, area, hidden } of facets) {
    const [low, high] = spanOf(polygon, [0, 1, 0]);
    lowest = Math.min(lowest, low);
    if (hidden === ON) continue;
    if (Math.abs(plane.normal[1]) > 0.5) floors += area;
    else if (high > low) {
      note(high, area / (high - low));
      note(low, -area / (high - low));
    }
  }
  const [top] = [...tops.values()].sort((a, b) => b.length - a.length);
  const tall = top ? top.height - lowest : 0;
  if (tall < EYE_HEIGHT * metre || top.length * tall < WALLED * floors) return undefined;
  return { plane: axisPlane(1, top.height), cost: 0, pays: true };
}
