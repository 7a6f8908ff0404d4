/**
 * Divides the space into pieces, more of them than there will be rooms. Each cut is a plane along one of the
 * piece's own wall directions, where the open area is least for the volume on the smaller side, so doorways
 * come first. The open area at every offset follows from the piece's surface, by the divergence theorem.
 */
import { cross, dot, unit } from '../../../geometry/vector.ts';
import type { Vec3 } from '../../../pack/index.ts';
import { ABOVE, ACROSS, type Plane, type Polygon, spanOf } from '../polygon.ts';
import { across, type Cell, cellSide, connected, outward, splitCell } from './cells.ts';
import type { Frame } from './frame.ts';

const BINS = 96;
/** A piece with less volume than this, in cubic metres, is left whole. */
const SMALL_VOLUME = 8;
/** The longest that a room may be, in metres, or as a share of the level if that is more. */
const LONGEST = 32;
const LONGEST_SHARE = 1 / 8;
/** A piece is as good as convex when no cut is narrower than this share of its widest section. */
const NOTCH = 0.85;
const WALL_DIRECTIONS = 3;

/** Part of a piece's surface. `flux` is its area, negative where the plane's normal points in. */
interface Skin {
  polygon: Polygon;
  plane: Plane;
  flux: number;
}

interface Cut {
  plane: Plane;
  score: number;
  /** Whether the piece has a narrow place, or is too long, in this direction. */
  wanted: boolean;
  volume: number;
}

export const longestRoom = ({ bounds: { min, max }, metre }: Frame): number =>
  Math.max(LONGEST * metre, LONGEST_SHARE * Math.max(...max.map((high, axis) => high - min[axis])));

function skinOf(piece: Cell[]): Skin[] {
  const skin: Skin[] = [];
  for (const cell of piece) {
    for (const facet of cell.facets) {
      const area = facet.area - (across(facet, cell)?.region === cell.region ? facet.gapArea : 0);
      if (area > 1e-9)
        skin.push({ polygon: facet.polygon, plane: facet.plane, flux: area * outward(facet, cell) });
    }
  }
  return skin;
}

/** Up, the level's axes, and the piece's own commonest walls with the directions square to them. */
function directionsOf(skin: Skin[], { axes }: Frame): Vec3[] {
  const tally = new Map<number, { area: number; largest: Skin }>();
  let total = 0;
  for (const part of skin) {
    const { plane, flux } = part;
    if (Math.abs(plane[1]) > 0.5) continue;
    const key = Math.round((Math.atan2(plane[2], plane[0]) / Math.PI + 1) * 32) % 16;
    const entry = tally.get(key) ?? { area: 0, largest: part };
    tally.set(key, entry);
    entry.area += Math.abs(flux);
    total += Math.abs(flux);
    if (Math.abs(flux) > Math.abs(entry.largest.flux)) entry.largest = part;
  }
  const directions = [...axes];
  for (const { area, largest } of [...tally.values()]
    .sort((a, b) => b.area - a.area)
    .slice(0, WALL_DIRECTIONS)) {
    const level = unit([largest.plane[0], 0, largest.plane[2]]);
    const known = directions.some((direction) => Math.abs(dot(direction, level)) > 0.9995);
    if (!known && area > 0.08 * total) directions.push(level, cross(level, axes[1]));
  }
  return directions;
}

function bestCutAlong(skin: Skin[], direction: Vec3, frame: Frame): Cut | undefined {
  const spans = skin.map((part) => spanOf(part.polygon, direction));
  const start = spans.reduce((least, span) => Math.min(least, span[0]), Infinity);
  const length = spans.reduce((most, span) => Math.max(most, span[1]), -Infinity) - start;
  if (!(length > 20 * frame.flat)) return undefined;
  const width = length / (BINS - 1);
  // By bin: the area that starts and that ends there, at once; the change in what ramps; its largest wall.
  const [opens, closes, ramps, slopes, largest, offsets] = Array.from(
    { length: 6 },
    () => new Float64Array(BINS + 1),
  );
  const binOf = (offset: number) => Math.round((offset - start) / width);
  skin.forEach(({ plane, flux }, index) => {
    const change = -flux * dot(plane, direction);
    const [low, high] = spans[index];
    const [first, last] = [binOf(low), binOf(high)];
    if (high - low > 4 * frame.flat) {
      slopes[first] += change / (last - first + 1);
      slopes[last + 1] -= change / (last - first + 1);
      return;
    }
    (change > 0 ? opens : closes)[first] += Math.abs(change);
    if (Math.abs(change) <= largest[first]) return;
    largest[first] = Math.abs(change);
    offsets[first] = (low + high) / 2;
  });

  const after = new Float64Array(BINS);
  let volume = 0;
  for (let bin = 0, slope = 0, area = 0; bin < BINS; bin++) {
    slope += slopes[bin];
    ramps[bin] = slope;
    area += slope + opens[bin] - closes[bin];
    after[bin] = Math.max(0, area);
    volume += after[bin] * width;
  }
  const widest = Math.max(...after);
  let best: Cut | undefined;
  for (let bin = 1, below = 0; bin < BINS - 1; bin++) {
    below += after[bin - 1] * width;
    const area = Math.max(0, after[bin - 1] + ramps[bin] / 2 - closes[bin]);
    const smaller = (below * (volume - below)) / volume;
    if (!(smaller > 0.01 * volume)) continue;
    // A cut along a wall leaves no sliver beside it.
    const score = ((area + 0.1 * frame.metre ** 2) * (largest[bin] > 0 ? 1 : 1.15)) / smaller ** 0.7;
    if (best && score >= best.score) continue;
    const offset = largest[bin] > 0 ? offsets[bin] : start + bin * width;
    const wanted = area < NOTCH * widest || length > longestRoom(frame) * 0.75;
    best = { plane: [...direction, offset], score, wanted, volume };
  }
  return best;
}

/** The connected parts of a piece on each side of a plane. */
export function cutPiece(piece: Cell[], plane: Plane, frame: Frame): Cell[][] {
  const sides: Cell[][] = [[], []];
  for (const cell of piece) {
    const side = cellSide(cell, plane, 2 * frame.flat);
    if (side === ACROSS) {
      const { front, back } = splitCell(cell, plane);
      sides[0].push(front);
      sides[1].push(back);
    } else sides[side === ABOVE ? 0 : 1].push(cell);
  }
  return sides.flatMap((side) => connected(side, (facet) => facet.gapArea > 0));
}

/**
 * Cuts round by round, so that a level which runs out of pieces is evenly coarse. `trespasses` says whether a
 * piece's hull takes in places that are not its own.
 */
export function cutIntoPieces(
  spaces: Cell[][],
  frame: Frame,
  most: number,
  trespasses: (piece: Cell[]) => boolean,
): Cell[][] {
  const done: Cell[][] = [];
  let region = 0;
  let pending = spaces;
  while (pending.length > 0 && done.length + pending.length < most) {
    for (const piece of pending) {
      region++;
      for (const cell of piece) cell.region = region;
    }
    pending = pending.flatMap((piece) => {
      const skin = skinOf(piece);
      const cuts = directionsOf(skin, frame).flatMap(
        (direction) => bestCutAlong(skin, direction, frame) ?? [],
      );
      cuts.sort((a, b) => a.score - b.score);
      const worthCutting = cuts.length > 0 && cuts[0].volume > SMALL_VOLUME * frame.metre ** 3;
      const cut = worthCutting && (cuts.find(({ wanted }) => wanted) ?? (trespasses(piece) && cuts[0]));
      const parts = cut ? cutPiece(piece, cut.plane, frame) : [piece];
      if (parts.length > 1) return parts;
      done.push(...parts);
      return [];
    });
  }
  return [...done, ...pending];
}
