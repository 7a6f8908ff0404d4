/**
 * Merges pieces into rooms. A portal test has a price in triangles. Round by round, two neighbours become one
 * where trial views show that the tests saved are worth more than the triangles added, and the price rises
 * until the mean frame is within its budget of tests.
 */
import { ROOM_TOLERANCE } from '../../../../cull/locate.ts';
import { halton } from '../sampling.ts';
import { viewOf } from '../views.ts';
import type { Frame } from './frame.ts';
import { type Crowd, type Hull, hullBox, hullDirections, hullOfBoth, shapeOf } from './hulls.ts';
import { alike, joinOpenings, type Opening } from './openings.ts';
import { longestRoom } from './pieces.ts';
import { type Pair, runTrial } from './trial.ts';

export interface Group {
  pieces: number[];
  hull: Hull;
  /** As in `TrialRoom`. */
  clumps: number[];
  triangles: number;
  volume: number;
}

interface Partition {
  groups: Group[];
  openings: Opening[];
}

/** Portal tests in the mean frame. */
const TEST_BUDGET = 190;
/** In triangles: the first price of a test, the least that it ends at, and its rise from round to round. */
const FIRST_PRICE = 0.03;
const FAIR_PRICE = 0.13;
const DEAREST_PRICE = 8;
const RISE = 1.35;
/**
 * In a small level, a portal must hide this share of the two rooms that it parts. A few plain rooms are worth
 * more to its maker than a few triangles. Past that many triangles, the share falls.
 */
const WORTHWHILE = 0.25;
const SMALL_LEVEL = 3000;
/** A doorway need not: it is one where this share of the wall is closed, between rooms of this many cubic metres. */
const DOORWAY = 0.7;
const ROOM_VOLUME = 20;
const MOST_ROUNDS = 40;
/** A round's trial ends at whichever comes first. */
const TRIAL_VIEWS = 1500;
const TRIAL_TESTS = 400_000;
/** The share of a room's triangles that an eye inside it draws, with those of the rooms next to it. */
const SHARE_SEEN = 0.8;
/** How many views the guess from shape alone counts for. It decides for the pairs that few views saw. */
const GUESS_VIEWS = 2;

function pairsOf({ groups, openings }: Partition, frame: Frame): Pair[] {
  const pairs = new Map<number, Pair>();
  const keyOf = (a: number, b: number) => Math.min(a, b) * groups.length + Math.max(a, b);
  const around = groups.map((): number[] => []);
  openings.forEach(({ front: a, back: b }, index) => {
    const pair = pairs.get(keyOf(a, b)) ?? { a, b, between: [], twins: [], drawn: 0, triangles: 0, tests: 0 };
    pairs.set(keyOf(a, b), pair);
    pair.between.push(index);
    for (const room of [a, b]) around[room].push(index);
  });
  around.forEach((indices, room) => {
    for (let i = 0; i < indices.length; i++) {
      for (let j = 0; j < i; j++) {
        const [first, second] = [openings[indices[i]], openings[indices[j]]];
        const side = first.front === room ? 'back' : 'front';
        if (second[side] === room || first[side] === second[side]) continue;
        const pair = pairs.get(keyOf(first[side], second[side]));
        if (pair && alike(first, second, frame)) pair.twins.push(indices[i], indices[j]);
      }
    }
  });
  const longest = longestRoom(frame);
  return [...pairs.values()].filter(({ a, b, between }) => {
    const { min, max } = hullBox(hullOfBoth(groups[a].hull, groups[b].hull));
    return (
      max.every((high, axis) => high - min[axis] <= longest) &&
      !between.some((index) => openings[index].fence)
    );
  });
}

/** Merges each group with the one that `heirs` gives for it, which must be its own heir. */
function regroup({ groups, openings }: Partition, heirs: number[], frame: Frame): Partition {
  const merged: Group[] = [];
  const places = new Map<number, number>();
  const placeOf = groups.map((group, index) => {
    const place = places.get(heirs[index]) ?? merged.length;
    places.set(heirs[index], place);
    const other = merged[place];
    merged[place] = other
      ? {
          pieces: [...other.pieces, ...group.pieces],
          hull: hullOfBoth(other.hull, group.hull),
          clumps: [...other.clumps, ...group.clumps],
          triangles: other.triangles + group.triangles,
          volume: other.volume + group.volume,
        }
      : group;
    return place;
  });
  const left = openings
    .map((opening) => ({ ...opening, front: placeOf[opening.front], back: placeOf[opening.back] }))
    .filter(({ front, back }) => front !== back);
  return { groups: merged, openings: joinOpenings(left, frame, alike) };
}

/** Merges the pieces on each side of a fence, so that it stands between exactly two, and those of each of `sets`. */
export function closeRanks(grouping: Partition, sets: number[][], frame: Frame): Partition {
  const heirs = grouping.groups.map((_, index) => index);
  const heirOf = (group: number): number => (heirs[group] === group ? group : heirOf(heirs[group]));
  const fenced = grouping.openings.filter((opening) => opening.fence);
  const unite = (a: number, b: number) => {
    const ends = [heirOf(a), heirOf(b)];
    if (ends[0] === ends[1]) return;
    const parted = fenced.some(
      ({ front, back }) => ends.includes(heirOf(front)) && ends.includes(heirOf(back)),
    );
    if (!parted) heirs[ends[1]] = ends[0];
  };
  for (const set of sets) for (const piece of set) unite(set[0], piece);
  const firsts = new Map<Opening['fence'], Opening>();
  for (const opening of fenced) {
    const first = firsts.get(opening.fence) ?? opening;
    firsts.set(opening.fence, first);
    unite(first.front, opening.front);
    unite(first.back, opening.back);
  }
  return regroup(grouping, heirs.map(heirOf), frame);
}

export function mergePieces(
  pieces: Partition,
  { eyes, bystanders }: Record<'eyes' | 'bystanders', Crowd>,
  frame: Frame,
  onProgress: (fraction: number) => void,
): Partition {
  const directions = hullDirections(frame);
  const places = eyes.points;
  let tried = 0;
  function* views(count: number) {
    for (const end = tried + count; tried < end && places.length > 0; tried++) {
      const lap = Math.floor(tried / places.length);
      const eye = tried % places.length;
      yield viewOf([...places[eye], 360 * (halton(eye, 3) + halton(lap, 0)), 40 * halton(tried, 4) - 20]);
    }
  }

  const total = pieces.groups.reduce((sum, group) => sum + group.triangles, 0);
  const worthwhile = WORTHWHILE * Math.min(1, SMALL_LEVEL / total) ** 2;
  let grouping = pieces;
  let price = FIRST_PRICE;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { groups, openings } = grouping;
    const pairs = pairsOf(grouping, frame);
    if (pairs.length === 0) break;
    const rooms = groups.map(({ hull, clumps }) => ({
      shape: shapeOf(hull, directions, ROOM_TOLERANCE),
      clumps,
    }));
    const trial = runTrial(
      rooms,
      openings,
      pairs,
      views(Math.min(TRIAL_VIEWS, 60 + 10 * groups.length)),
      TRIAL_TESTS,
    );
    const meanTests = trial.tests / (trial.views || 1);

    if (price > 1.5 * FAIR_PRICE && meanTests <= TEST_BUDGET) break;

    /** What merging a pair would add, in triangles over the whole trial. */
    const costOf = ({ a, b, between, drawn, triangles, tests }: Pair): number => {
      const [first, second] = [groups[a], groups[b]];
      const open = between.reduce((sum, index) => sum + openings[index].area, 0);
      const volume = Math.min(first.volume, second.volume);
      const closed = Math.max(0, 1 - open / volume ** (2 / 3));
      const isDoorway = closed > DOORWAY && volume > ROOM_VOLUME * frame.metre ** 3;
      const guess = closed * Math.min(first.triangles, second.triangles) - 4 * price;
      const cost = triangles - (isDoorway ? 0 : worthwhile * drawn) + price * tests + GUESS_VIEWS * guess;
      if (cost >= 0) return cost;
      // An eye that the new hull takes in from another room starts from this one too.
      const hull = hullOfBoth(first.hull, second.hull);
      if (bystanders.within(hull, first.hull, second.hull).length > 0) return Infinity;
      const taken = eyes.within(hull, first.hull, second.hull);
      const each = SHARE_SEEN * (first.triangles + second.triangles) + (price * meanTests) / 4;
      return cost + (each * taken.length * trial.views) / (places.length || 1);
    };
    const offers = pairs.map((pair) => ({ pair, cost: costOf(pair) })).filter(({ cost }) => cost < 0);
    const heirs = groups.map((_, index) => index);
    const taken = new Set<number>();
    for (const { pair } of offers.sort((p, q) => p.cost - q.cost)) {
      if (taken.has(pair.a) || taken.has(pair.b)) continue;
      taken.add(pair.a).add(pair.b);
      heirs[pair.b] = pair.a;
    }
    grouping = regroup(grouping, heirs, frame);
    onProgress(1 - 0.85 ** round);

    const share = taken.size / groups.length;
    const enough = price >= DEAREST_PRICE || (price >= FAIR_PRICE && meanTests <= TEST_BUDGET);
    if (enough && share < 0.08) break;
    if (!enough && share < 0.4) price *= share < 0.1 || meanTests > 2 * TEST_BUDGET ? RISE ** 2 : RISE;
  }
  return grouping;
}
