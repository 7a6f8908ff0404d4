/**
 * Makes a level's lamps show. Vertices follow them on the GPU. Probes and props follow here, and only those that
 * something in view needs, so a lamp that flickers far away costs nearly nothing.
 */
import { mixLampColor } from '../../formats/pack/lamp-color.ts';
import { LAMP_COLOR, LAMP_COLOR_WORDS, PROBE_SIDES, PROP_FLOATS } from '../../formats/pack/layout.ts';
import type { Level } from '../../formats/pack/types.ts';
import { addLampSteps, createLampLevels } from '../renderer/lamps.ts';
import { LIGHT_MASK_SHIFT, type PropList, ROW_FLOATS } from '../renderer/prop-list.ts';
import type { Internals, LampLight } from './internals.ts';
import { type LiveProbes, liveProbes } from './probes.ts';
import type { PropSource, PropTable } from './props/table.ts';

/** Letters of a pattern in a second, and the letter that leaves a lamp as it is: `m`, counting from `a`. */
const PATTERN_RATE = 10;
const FULL_LETTER = 12;
const FIRST_LETTER = 97;
const BRIGHTEST = 2;

/** For each target, where its record starts, or −1. */
function indexRecords(records: Uint32Array | undefined, targets: number): Int32Array {
  const starts = new Int32Array(targets).fill(-1);
  for (let at = 0; records && at < records.length; at += LAMP_COLOR_WORDS)
    starts[records[at + LAMP_COLOR.target]] = at;
  return starts;
}

function followProbes(
  { probeSides, probeLampColors: records }: Level,
  levels: Float32Array,
): LiveProbes | undefined {
  if (!probeSides || !records) return undefined;
  const sides = probeSides.slice();
  const starts = indexRecords(records, sides.length);
  const revisions = new Int32Array(sides.length / PROBE_SIDES.length).fill(-1);
  return {
    revision: 0,
    sidesOf(probe) {
      if (revisions[probe] === this.revision) return sides;
      revisions[probe] = this.revision;
      for (let side = probe * PROBE_SIDES.length; side < (probe + 1) * PROBE_SIDES.length; side++)
        if (starts[side] >= 0) sides[side] = mixLampColor(records, starts[side], levels);
      return sides;
    },
  };
}

/** Returns a function that brings the light of the props in a list up to a revision of the lamps. */
function followProps(table: PropTable, { props, propLampColors: records }: Level, levels: Float32Array) {
  const countOf = ({ instances }: PropSource) => instances.length / PROP_FLOATS;
  const starts = indexRecords(
    records,
    props.reduce((sum, set) => sum + countOf(set), 0),
  );
  /** By row: how to light it again. The pack's props have a record, and a game's own take the probes' light. */
  const recordOf = new Int32Array(table.count).fill(-1);
  const added: [PropSource, number][] = [];
  const revisions = new Int32Array(table.count).fill(-1);
  let target = 0;
  for (const set of props) {
    for (let index = 0; index < countOf(set); index++) recordOf[table.rowOf(set, index)] = starts[target++];
  }
  for (const source of table.sources.filter(({ tinted }) => tinted)) {
    for (let index = 0; index < countOf(source); index++) added[table.rowOf(source, index)] = [source, index];
  }

  return ({ entries, starts: runs }: PropList, revision: number) => {
    for (let entry = runs[0]; entry < runs[runs.length - 1]; entry++) {
      const row = entries[entry * 2] & ((1 << LIGHT_MASK_SHIFT) - 1);
      if (revisions[row] === revision) continue;
      revisions[row] = revision;
      const at = row * ROW_FLOATS + 3;
      const before = table.rows[at];
      if (added[row]) table.move(added[row][0], added[row][1]);
      else if (records && recordOf[row] >= 0) table.rows[at] = mixLampColor(records, recordOf[row], levels);
      if (table.rows[at] === before) continue;
      table.firstMover = table.endMover ? Math.min(table.firstMover, row) : row;
      table.endMover = Math.max(table.endMover, row + 1);
      table.revision++;
    }
  };
}

/** With `keep`, a lamp that the game has set stays as it is. */
export function lightLamps(scene: Internals, level: Level, keep: boolean): LampLight {
  const { frame, game, steps, lamps: old } = scene;
  scene.lamps = new Map(
    level.lamps?.map(({ name, brightness: start = 1 }) => {
      const kept = keep ? old.get(name) : undefined;
      return [name, { start, brightness: kept && kept.brightness !== kept.start ? kept.brightness : start }];
    }),
  );
  const lamps = (level.lamps ?? []).map(({ name, pattern }) => ({ pattern, state: scene.lamps.get(name) }));
  const shown = createLampLevels(lamps.length);
  const { levels } = shown;
  const probes = followProbes(level, levels);
  let props: { table: PropTable; follow: ReturnType<typeof followProps> } | undefined;
  if (probes) liveProbes.set(game.level, probes);
  addLampSteps(steps, shown);

  return {
    beforeFrame() {
      // A little is added, since a sum of sixtieths may fall just short of a tenth.
      const letter = Math.floor(frame.time * PATTERN_RATE + 1e-6);
      let changed = false;
      for (let lamp = 0; lamp < lamps.length; lamp++) {
        const { pattern, state } = lamps[lamp];
        const factor = pattern
          ? (pattern.charCodeAt(letter % pattern.length) - FIRST_LETTER) / FULL_LETTER
          : 1;
        const now = Math.fround(Math.min(BRIGHTEST, (state?.brightness ?? 1) * factor));
        changed ||= now !== levels[lamp];
        levels[lamp] = now;
      }
      if (changed) shown.revision++;
      if (probes) probes.revision = shown.revision;
    },
    lightProps(list) {
      const { table } = scene.props;
      if (!table) return;
      if (props?.table !== table) props = { table, follow: followProps(table, level, levels) };
      props.follow(list, shown.revision);
    },
  };
}
