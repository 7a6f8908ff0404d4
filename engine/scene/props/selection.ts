/**
 * One camera's props for one frame, and its history. Chunks and then props pass the tests, cheapest first, and
 * what is left is sorted into runs that are one draw each. Their order is the table's, whatever was culled.
 *
 * The GPU tests every chunk that the camera or the sun could see. Its verdicts, a word for each prop, land a
 * frame or more later, and are trusted for three frames unless the camera cuts.
 */
import { boxInPlanes, createPlanes, setRectPlanes, setViewPlanes, WHOLE_VIEW } from '../../../cull/planes.ts';
import type { PropOptions } from '../../api/options.ts';
import type { PropCounts } from '../../api/props.ts';
import type { CameraView, Internals } from '../internals.ts';
import {
  CHUNK_PROPS,
  type Chunk,
  INVERTED_AT,
  PROTOTYPE_AT,
  type PropTable,
  ROW_FLOATS,
  SPHERE_AT,
} from './table.ts';

/** Texels to a line of the list and of the verdicts. The shaders rely on it. */
export const LINE = 1024;

/** Each batch has a run for each of these, twice over: the second is of mirrored props. */
export const WHOLE = 0;
export const FADING = 1;
/** Hidden last time, and drawn only if this frame's depth shows it. */
export const RETESTED = 2;
export const CASTING = 3;
export const RUNS = 8;

/** The bits of a verdict: by `tightness`; by the retest, which is never aggressive; and for its shadow. */
const HIDDEN = 1;
export const SURELY_HIDDEN = 1 << 8;
const SHADOW_HIDDEN = 1 << 16;

/** An entry of the list is a prop's row, and a word: sixteenths drawn, this bit, then where its verdict is. */
export const COUNTED = 32;
export const VERDICT_SHIFT = 6;

const TRUSTED_FRAMES = 3;
/** From one frame to the next, a cut is this many metres or this much change in an axis: about 20°. */
const CUT_METRES = 0.5;
const CUT_TURN = 0.35;
const FADE_SECONDS = 0.25;
/** A crossfade runs from `smallSize` up to this much more. */
const FADE_BAND = 0.5;

const roomPlanes = createPlanes();
const eyePlanes = [createPlanes(), createPlanes()];

function roomsShow({ visible, ownRooms, eyes }: CameraView, { rooms, roomCount, box }: Chunk): boolean {
  // The frustum strategy says nothing of a prop that reaches out of its room.
  if (!roomCount || (visible === ownRooms && visible.strategy === 'frustum')) return true;
  for (let i = 0; i < roomCount; i++) {
    if (!visible.shown[rooms[i]]) continue;
    if (visible !== ownRooms || eyes.length > 1 || visible.strategy !== 'portal') return true;
    // What the whole view leaves out is for the frustum to count.
    if (visible.rects[rooms[i] * 4 + 2] === WHOLE_VIEW) return true;
    setRectPlanes(eyes[0], visible.rects, rooms[i] * 4, roomPlanes);
    if (boxInPlanes(roomPlanes, box, 0)) return true;
  }
  return false;
}

/** The planes' normals must be of length 1. */
function sphereInPlanes(planes: Float64Array, rows: Float32Array, at: number): boolean {
  for (let p = 0; p < 20; p += 4) {
    const inside = planes[p] * rows[at] + planes[p + 1] * rows[at + 1] + planes[p + 2] * rows[at + 2];
    if (inside + planes[p + 3] < -rows[at + 3]) return false;
  }
  return true;
}

const wholeLines = (texels: number): number => Math.ceil(texels / LINE) * LINE;

export type Selection = ReturnType<typeof createSelection>;

export function createSelection(state: Internals, table: PropTable, view: CameraView, counts: PropCounts) {
  const { rows, chunks, prototypes, batches, count } = table;
  /** Slot 0 of the chunks tested is empty, so its verdicts say that nothing is hidden. */
  const slotCount = Math.min(chunks.length + 1, (2048 * LINE) / CHUNK_PROPS);
  const list = new Int32Array(wholeLines(slotCount + count * 2) * 2);
  const starts = new Int32Array(batches.length * RUNS + 2);
  const verdicts = new Uint32Array(wholeLines(slotCount * CHUNK_PROPS));
  const slots = new Int32Array(chunks.length);
  /** Entries before they are sorted: a run, a row and a word. */
  const found = new Int32Array(count * 6);
  /** How much of each prop shows, or −1 where it was out of view; and the frame that last set each chunk's. */
  const fades = new Float32Array(count);
  const faded = slots.slice().fill(-2);
  /** The eye and its axes in the last frame, and then a sum that changes when anything else in view does. */
  const last = new Float64Array(13);
  let cutFrame = 0;
  let moveFrame = 0;
  let entries = 0;

  function add(run: number, id: number, word: number): void {
    starts[run + 2]++;
    found[entries++] = run;
    found[entries++] = id;
    found[entries++] = word;
  }

  /** Returns the bits of the verdicts that can be trusted. */
  function trust(frame: number, options: PropOptions, sun: Float64Array | null): number {
    const { eye, axes, lens } = view.eyes[0];
    let scene = table.version + lens[0] + (sun ? sun[0] + sun[9] + sun[19] : 0);
    for (let i = 0; i < view.thingCount; i++) scene += view.things[i].moves + view.things[i].distance;
    for (let i = 0; i < 13; i++) {
      const now = i < 3 ? eye[i] : i < 12 ? axes[i - 3] : scene;
      if (now !== last[i]) moveFrame = frame;
      if (i < 12 && Math.abs(now - last[i]) > (i < 3 ? CUT_METRES : CUT_TURN)) cutFrame = frame;
      last[i] = now;
    }
    const { judged } = selection;
    // While culling is frozen there is no new depth to test against, so the last verdicts stand.
    if (judged < cutFrame || (frame - judged > TRUSTED_FRAMES && view.eye === view.culled)) return 0;
    // Shadows are drawn before the retest could bring them back, so with it they are culled only while all is still.
    const shadows = options.shadowOcclusion && !(options.retest && judged < moveFrame);
    return HIDDEN | SURELY_HIDDEN | (shadows ? SHADOW_HIDDEN : 0);
  }

  /** Adds to the counts of props, and returns the triangles to draw, those of casters included. */
  function select(frame: number, seconds: number, sun: Float64Array | null): number {
    const options = state.options.props;
    const { eyes } = view;
    const { eye, lens } = eyes[0];
    const { retest, judgedSlots } = selection;
    const trusted = trust(frame, options, sun) & (selection.occludes ? -1 : 0);
    const fadeStep = options.fade === 'animated' ? seconds / FADE_SECONDS : 1;
    const crossfades = options.fade === 'crossfade';
    const left = eyePlanes[0];
    const right = eyePlanes[eyes.length - 1];
    for (let e = 0; e < eyes.length; e++) {
      const planes = eyePlanes[e];
      setViewPlanes(eyes[e], planes);
      for (let p = 0; p < 20; p += 4) {
        const length = Math.sqrt(planes[p] ** 2 + planes[p + 1] ** 2 + planes[p + 2] ** 2);
        for (let a = 0; a < 4; a++) planes[p + a] /= length;
      }
    }
    let tested = 1;
    let props = 0;
    let triangles = 0;
    entries = 0;
    starts.fill(0);
    slots.fill(0);

    for (let c = 0; c < chunks.length; c++) {
      const { first, end, box } = chunks[c];
      const housed = !options.bakedOcclusion || roomsShow(view, chunks[c]);
      const inView = housed && (boxInPlanes(left, box, 0) || (right !== left && boxInPlanes(right, box, 0)));
      const casts = sun !== null && boxInPlanes(sun, box, 0);
      if (!housed) counts.baked += end - first;
      else if (!inView) counts.frustum += end - first;
      if (!inView && !casts) continue;
      if (tested < slotCount) {
        list[tested * 2] = first;
        list[tested * 2 + 1] = end;
        slots[c] = tested++;
      }

      const past = judgedSlots[c] * CHUNK_PROPS - first;
      let shared = trusted;
      for (let id = first; shared && id < end; id++) shared &= verdicts[past + id];
      if (!casts && !retest && shared & HIDDEN) {
        counts.occluded += end - first;
        continue;
      }

      const remembered = faded[c] === frame - 1;
      if (inView) faded[c] = frame;
      const allSeen = boxInPlanes(left, box, INVERTED_AT);
      for (let id = first; id < end; id++) {
        const at = id * ROW_FLOATS + SPHERE_AT;
        const seen =
          allSeen || sphereInPlanes(left, rows, at) || (right !== left && sphereInPlanes(right, rows, at));
        const before = remembered ? fades[id] : -1;
        fades[id] = -1;
        if (inView && !seen) counts.frustum++;
        if (!casts && !seen) continue;

        const kind = rows[id * ROW_FLOATS + PROTOTYPE_AT];
        const prototype = prototypes[kind >> 1];
        const verdict = verdicts[past + id] & trusted;
        const x = rows[at] - eye[0];
        const y = rows[at + 1] - eye[1];
        const z = rows[at + 2] - eye[2];
        // By distance and not depth, so that turning the head changes nothing.
        const distance = Math.sqrt(x * x + y * y + z * z);
        const size = (rows[at + 3] * lens[1] * 100) / (distance + 1e-9);
        let level = 0;
        while (size < prototype.sizes[level]) level++;
        const batch = prototype.firstBatch + level;
        const run = batch * RUNS + (kind & 1) * 4;

        if (casts && sphereInPlanes(sun, rows, at)) {
          if (distance > prototype.castsWithin || !(seen || prototype.castsOutside)) counts.castersLimited++;
          else if (verdict & SHADOW_HIDDEN) counts.castersOccluded++;
          else {
            counts.casters++;
            triangles += batches[batch].triangles;
            add(run + CASTING, id, 16);
          }
        }
        if (!inView || !seen) continue;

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
        const deferred = retest && (verdict & HIDDEN || prototype.blends);
        const hidden = verdict & (retest ? SURELY_HIDDEN : HIDDEN) && verdict & HIDDEN;
        if (hidden) counts.occluded++;
        else {
          props++;
          triangles += batches[batch].triangles;
        }
        const place = (slots[c] * CHUNK_PROPS + id - first) << VERDICT_SHIFT;
        if (deferred) add(run + RETESTED, id, sixteenths | (hidden ? 0 : COUNTED) | place);
        else if (!hidden) add(run + (sixteenths < 16 ? FADING : WHOLE), id, sixteenths);
      }
    }

    // A counting sort. Filling a run moves its start up to the next one's, which is where it belongs.
    starts[0] = starts[1] = tested;
    for (let run = 2; run < starts.length; run++) starts[run] += starts[run - 1];
    for (let at = 0; at < entries; at += 3) {
      const to = starts[found[at] + 1]++ * 2;
      list[to] = found[at + 1];
      list[to + 1] = found[at + 2];
    }
    state.props += props;
    return triangles;
  }

  const selection = {
    table,
    view,
    /** The first and end rows of each chunk to test, then the entries: run `r` is from `starts[r]` to the next. */
    list,
    starts,
    /** For each chunk, its place among those tested. */
    slots,
    /** The last verdicts to land, the `slots` that they were made for, and their frame. */
    verdicts,
    judgedSlots: slots,
    judged: -1,
    /** Whether the pyramid and the retest apply to this frame. */
    occludes: false,
    retest: false,
    select,
  };
  return selection;
}
