/**
 * One camera's props for one frame, and its history. Chunks and then props pass the tests, cheapest first, and
 * what is left is sorted into runs that are one draw each. Their order is the table's, whatever was culled.
 *
 * The GPU tests every chunk that the camera or the sun could see. Its occlusion results, a word for each prop, land a
 * frame or more later, and are trusted for three frames unless the camera cuts.
 */
import { boxInPlanes, createPlanes, setRectPlanes, setViewPlanes, WHOLE_VIEW } from '../../../cull/planes.ts';
import { grow } from '../../../cull/portals.ts';
import type { PropOptions } from '../../api/options.ts';
import type { PropCounts } from '../../api/props.ts';
import {
  CASTING,
  CHUNK_PROPS,
  COUNTED,
  FADING,
  HIDDEN,
  LIGHT_MASK_SHIFT,
  LINE,
  MIRRORED,
  type Occlusion,
  PROTOTYPE_AT,
  RESULT_SHIFT,
  RETESTED,
  ROW_FLOATS,
  RUNS,
  SHADOW_HIDDEN,
  SPHERE_AT,
  SURELY_HIDDEN,
  WHOLE,
} from '../../renderer/prop-list.ts';
import type { CameraView } from '../camera-view.ts';
import { type Chunk, INVERTED_AT, type PropTable } from './table.ts';

/** How many props were drawn, and what became of the rest. */
export interface Tally {
  drawn: number;
  counts: PropCounts;
}

const TRUSTED_FRAMES = 3;
/** From one frame to the next, a cut is this many metres or this much change in an axis: about 20°. */
const CUT_METRES = 0.5;
const CUT_TURN = 0.35;
const FADE_SECONDS = 0.25;
/** A crossfade runs from `smallSize` up to this much more. */
const FADE_BAND = 0.5;

/** For each eye: its view, and the part of that in which a chunk's rooms are seen. */
const eyePlanes = [createPlanes(), createPlanes()];
const roomPlanes = [createPlanes(), createPlanes()];
const rect = new Int32Array(4);

/** How much of the view a chunk's rooms are seen in. */
const NOWHERE = 0;
const IN_PART = 1;
const ALL_OVER = 2;

/** Where it returns `IN_PART`, it has set `roomPlanes`. */
function roomsShow(
  { visible, ownRooms, sights, culledEyes: eyes }: CameraView,
  { rooms, roomCount, box }: Chunk,
): number {
  const own = visible === ownRooms;
  // The frustum strategy says nothing of a prop that reaches out of its room.
  if (!roomCount || (own && visible.strategy === 'frustum')) return ALL_OVER;
  let shows = NOWHERE;
  for (let e = 0; e < eyes.length; e++) {
    const { shown, rects } = own ? sights[e] : visible;
    let none = true;
    for (let i = 0; i < roomCount; i++) {
      if (!shown[rooms[i]]) continue;
      // What the whole view leaves out is for the frustum to count.
      if (!own || rects[rooms[i] * 4 + 2] === WHOLE_VIEW) return ALL_OVER;
      grow(rect, 0, none, rects, rooms[i] * 4);
      none = false;
    }
    // Nothing is inside a plane that is infinitely far off.
    if (none) roomPlanes[e][3] = -Infinity;
    else setRectPlanes(eyes[e], rect, 0, roomPlanes[e]);
    if (boxInPlanes(roomPlanes[e], box, 0)) shows = IN_PART;
  }
  return shows;
}

function sphereInPlanes(planes: Float64Array, rows: Float32Array, at: number): boolean {
  for (let p = 0; p < 20; p += 4) {
    const inside = planes[p] * rows[at] + planes[p + 1] * rows[at + 1] + planes[p + 2] * rows[at + 2];
    if (inside + planes[p + 3] < -rows[at + 3]) return false;
  }
  return true;
}

const eitherSees = (planes: Float64Array[], stereo: boolean, rows: Float32Array, at: number): boolean =>
  sphereInPlanes(planes[0], rows, at) || (stereo && sphereInPlanes(planes[1], rows, at));

const wholeLines = (texels: number): number => Math.ceil(texels / LINE) * LINE;

export type Selection = ReturnType<typeof createSelection>;

export function createSelection(table: PropTable, view: CameraView, tally: Tally) {
  const { counts } = tally;
  const { rows, chunks, prototypes, batches, count } = table;
  /** Slot 0 of the chunks tested is empty, so its results say that nothing is hidden. */
  const slotCount = Math.min(chunks.length + 1, (2048 * LINE) / CHUNK_PROPS);
  const entries = new Int32Array(wholeLines(slotCount + count * 2) * 2);
  const starts = new Int32Array(batches.length * RUNS + 2);
  const results = new Uint32Array(wholeLines(slotCount * CHUNK_PROPS));
  const slots = new Int32Array(chunks.length);
  /** Entries before they are sorted: a run, a row and a word. */
  const found = new Int32Array(count * 6);
  /** How much of each prop shows, or −1 where it was out of view; and the frame that last set each chunk's. */
  const fades = new Float32Array(count);
  const faded = slots.slice().fill(-2);
  /** The eye and its axes in the last frame, and then a sum that changes when anything else in view does. */
  const last = new Float64Array(13);
  const occlusion: Occlusion = {
    wanted: false,
    tightness: 'tight',
    expansion: 0,
    shadowSegments: 0,
    ground: 0,
    slots,
    results,
    resultSlots: slots,
    resultFrame: -1,
  };
  let cutFrame = 0;
  let moveFrame = 0;
  let foundWords = 0;

  function add(run: number, id: number, word: number): void {
    starts[run + 2]++;
    found[foundWords++] = run;
    found[foundWords++] = id;
    found[foundWords++] = word;
  }

  /** Returns the bits of the results that can be trusted. */
  function trust(frame: number, options: PropOptions, sun: Float64Array | null): number {
    const { eye, axes, lens } = view.culledEyes[0];
    let scene = table.revision + lens[0] + (sun ? sun[0] + sun[9] + sun[19] : 0);
    for (let i = 0; i < view.thingCount; i++) scene += view.things[i].moves + view.things[i].distance;
    for (let i = 0; i < 13; i++) {
      const now = i < 3 ? eye[i] : i < 12 ? axes[i - 3] : scene;
      if (now !== last[i]) moveFrame = frame;
      if (i < 12 && Math.abs(now - last[i]) > (i < 3 ? CUT_METRES : CUT_TURN)) cutFrame = frame;
      last[i] = now;
    }
    const { resultFrame } = occlusion;
    // While culling is frozen there is no new depth to test against, so the last results stand.
    if (resultFrame < cutFrame || (frame - resultFrame > TRUSTED_FRAMES && view.eyes === view.culledEyes))
      return 0;
    // Shadows are drawn before the retest could bring them back, so with it they are culled only while all is still.
    const shadows = options.shadowOcclusion && !(options.retest && resultFrame < moveFrame);
    return HIDDEN | SURELY_HIDDEN | (shadows ? SHADOW_HIDDEN : 0);
  }

  /** Adds to the counts of props, and returns the triangles to draw, those of casters included. */
  function select(frame: number, seconds: number, options: PropOptions, sun: Float64Array | null): number {
    const { culledEyes: eyes, lightMasks } = view;
    const { eye, lens } = eyes[0];
    const { resultSlots } = occlusion;
    // While culling is frozen, the picture's depth is not that of the eye that culls.
    occlusion.wanted = selection.occludes && view.eyes === eyes;
    const retest = occlusion.wanted && options.retest;
    const trusted = trust(frame, options, sun) & (selection.occludes ? -1 : 0);
    const fadeStep = options.fade === 'animated' ? seconds / FADE_SECONDS : 1;
    const crossfades = options.fade === 'crossfade';
    const stereo = eyes.length > 1;
    for (let e = 0; e < eyes.length; e++) setViewPlanes(eyes[e], eyePlanes[e]);
    let tested = 1;
    let props = 0;
    let triangles = 0;
    foundWords = 0;
    starts.fill(0);
    slots.fill(0);

    for (let c = 0; c < chunks.length; c++) {
      const { first, end, box } = chunks[c];
      const shows = options.bakedOcclusion ? roomsShow(view, chunks[c]) : ALL_OVER;
      const inView =
        shows !== NOWHERE &&
        (boxInPlanes(eyePlanes[0], box, 0) || (stereo && boxInPlanes(eyePlanes[1], box, 0)));
      const casts = sun !== null && boxInPlanes(sun, box, 0);
      if (shows === NOWHERE) counts.baked += end - first;
      else if (!inView) counts.frustum += end - first;
      if (!inView && !casts) continue;
      if (tested < slotCount) {
        entries[tested * 2] = first;
        entries[tested * 2 + 1] = end;
        slots[c] = tested++;
      }

      const past = resultSlots[c] * CHUNK_PROPS - first;
      let shared = trusted;
      for (let id = first; shared && id < end; id++) shared &= results[past + id];
      if (!casts && !retest && shared & HIDDEN) {
        counts.occluded += end - first;
        continue;
      }

      const remembered = faded[c] === frame - 1;
      if (inView) faded[c] = frame;
      const lightBits = lightMasks.ofRooms(chunks[c].rooms, chunks[c].roomCount) << LIGHT_MASK_SHIFT;
      const allSeen = boxInPlanes(eyePlanes[0], box, INVERTED_AT);
      for (let id = first; id < end; id++) {
        const at = id * ROW_FLOATS + SPHERE_AT;
        const seen = allSeen || eitherSees(eyePlanes, stereo, rows, at);
        const shown = inView && seen && (shows === ALL_OVER || eitherSees(roomPlanes, stereo, rows, at));
        const before = remembered ? fades[id] : -1;
        fades[id] = -1;
        if (inView && !seen) counts.frustum++;
        else if (inView && !shown) counts.baked++;
        if (!casts && !shown) continue;

        const kind = rows[id * ROW_FLOATS + PROTOTYPE_AT];
        const prototype = prototypes[kind >> 1];
        const result = results[past + id] & trusted;
        const x = rows[at] - eye[0];
        const y = rows[at + 1] - eye[1];
        const z = rows[at + 2] - eye[2];
        // By distance and not depth, so that turning the head changes nothing.
        const distance = Math.sqrt(x * x + y * y + z * z);
        const size = (rows[at + 3] * lens[1] * 100) / (distance + 1e-9);
        let level = 0;
        while (size < prototype.sizes[level]) level++;
        const batch = prototype.firstBatch + level;
        const run = batch * RUNS + (kind & 1) * MIRRORED;

        if (casts && sphereInPlanes(sun, rows, at)) {
          if (distance > prototype.castsWithin || !(seen || prototype.castsOutside)) counts.castersLimited++;
          else if (result & SHADOW_HIDDEN) counts.castersOccluded++;
          else {
            counts.casters++;
            triangles += batches[batch].copyTriangles;
            add(run + CASTING, id, 16);
          }
        }
        if (!shown) continue;

        const least = prototype.smallSize < 0 ? options.smallSize : prototype.smallSize;
        let fade = size < least ? 0 : crossfades && least ? Math.min(1, (size / least - 1) / FADE_BAND) : 1;
        if (before >= 0) fade = Math.max(before - fadeStep, Math.min(before + fadeStep, fade));
        fades[id] = fade;
        const sixteenths = Math.ceil(fade * 16);
        if (!sixteenths) {
          counts.small++;
          continue;
        }
        // Those that blend are all retested, so that they stay in one run and keep their order.
        const deferred = retest && (result & HIDDEN || prototype.blends);
        const hidden = result & (retest ? SURELY_HIDDEN : HIDDEN) && result & HIDDEN;
        if (hidden) counts.occluded++;
        else {
          props++;
          triangles += batches[batch].copyTriangles;
        }
        const place = (slots[c] * CHUNK_PROPS + id - first) << RESULT_SHIFT;
        if (deferred) add(run + RETESTED, id | lightBits, sixteenths | (hidden ? 0 : COUNTED) | place);
        else if (!hidden) add(run + (sixteenths < 16 ? FADING : WHOLE), id | lightBits, sixteenths);
      }
    }

    // A counting sort. Filling a run moves its start up to the next one's, which is where it belongs.
    starts[0] = starts[1] = tested;
    for (let run = 2; run < starts.length; run++) starts[run] += starts[run - 1];
    for (let at = 0; at < foundWords; at += 3) {
      const to = starts[found[at] + 1]++ * 2;
      entries[to] = found[at + 1];
      entries[to + 1] = found[at + 2];
    }
    selection.lit = lightMasks.all !== 0;
    occlusion.tightness = options.tightness;
    occlusion.expansion = options.expansion;
    occlusion.shadowSegments = sun && options.shadowOcclusion ? options.shadowSegments : 0;
    // A shadow may fall on anything that is drawn.
    occlusion.ground = table.floor;
    for (let i = 0; sun && i < view.thingCount; i++)
      occlusion.ground = Math.min(occlusion.ground, view.things[i].box[1]);
    tally.drawn += props;
    return triangles;
  }

  const selection = {
    table,
    entries,
    starts,
    lit: false,
    occlusion,
    /** Whether occlusion results apply to this frame. */
    occludes: false,
    select,
  };
  return selection;
}
