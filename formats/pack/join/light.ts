/** Joins what lamps change, and the sides of probes. Each placement of a wing gets lamps of its own. */
import { dot } from '../../geometry/vector.ts';
import { concatenate } from '../concatenate.ts';
import {
  KEY_LIGHT,
  LAMP_COLOR,
  LAMP_COLOR_WORDS,
  PROBE_SIDES,
  PROBE_WORDS,
  PROP_FLOATS,
  VERTEX_BYTES,
} from '../layout.ts';
import type { Level } from '../types.ts';
import { turn } from './motion.ts';
import type { Piece } from './plan.ts';

type JoinedLight = Pick<Level, 'lamps' | 'lampColors' | 'probeSides' | 'probeLampColors' | 'propLampColors'>;

/** A copy of a table of records, for lamps that now start at `firstLamp` and targets that have moved. */
export function renumberLampColors(
  records: Uint32Array | undefined,
  firstLamp: number,
  moveTarget = (target: number) => target,
): Uint32Array {
  const moved = new Uint32Array(records ?? []);
  const numbers = new Uint16Array(moved.buffer);
  for (let at = 0; at < moved.length; at += LAMP_COLOR_WORDS) {
    moved[at + LAMP_COLOR.target] = moveTarget(moved[at + LAMP_COLOR.target]);
    const first = (at + LAMP_COLOR.numbers) * 2;
    for (let place = first; place < first + LAMP_COLOR.lamps; place++)
      if (numbers[place]) numbers[place] += firstLamp;
  }
  return moved;
}

/** Returns where an index into `probeSides` goes when its level is turned. */
function sideTurner(turns: number): (index: number) => number {
  const turned = PROBE_SIDES.map((side) =>
    PROBE_SIDES.findIndex((other) => dot(turn(side, turns), other) > 0),
  );
  return (index) => index - (index % turned.length) + turned[index % turned.length];
}

/** A piece's sides, as it has been turned. Probes that have none get those that the renderer would show. */
function sidesOf({ level: { probes, probeSides }, motion }: Piece): Uint32Array {
  const sides = new Uint32Array((probes.length / PROBE_WORDS) * PROBE_SIDES.length);
  const turned = sideTurner(motion.turns);
  for (let index = 0; index < sides.length; index++) {
    if (probeSides) {
      sides[turned(index)] = probeSides[index];
      continue;
    }
    const color = probes[(Math.floor(index / PROBE_SIDES.length) + 1) * PROBE_WORDS - 1];
    const factor = 1 + dot(KEY_LIGHT, PROBE_SIDES[index % PROBE_SIDES.length]);
    for (const shift of [0, 8, 16])
      sides[index] |= Math.min(255, Math.round(((color >> shift) & 255) * factor)) << shift;
  }
  return sides;
}

const joinTables = (tables: Uint32Array[]) => new Uint32Array(concatenate(tables).buffer);

/** `props` are the joined level's sets, each as the instances of the pieces that went into it. */
export function joinLight(pieces: Piece[], props: Float32Array[][]): JoinedLight {
  const joined: JoinedLight = {};
  if (pieces.some(({ level }) => level.probeSides)) joined.probeSides = joinTables(pieces.map(sidesOf));
  if (!pieces.some(({ level }) => level.lamps)) return joined;

  const firstProps = new Map<Float32Array, number>();
  let propCount = 0;
  for (const instances of props.flat()) {
    firstProps.set(instances, propCount);
    propCount += instances.length / PROP_FLOATS;
  }

  const first = { lamp: 0, vertex: 0, side: 0 };
  const tables = pieces.map(({ level, motion }) => {
    const turned = sideTurner(motion.turns);
    const places = level.props.flatMap(({ instances }) =>
      Array.from(
        { length: instances.length / PROP_FLOATS },
        (_, prop) => (firstProps.get(instances) ?? 0) + prop,
      ),
    );
    const own = {
      vertices: renumberLampColors(level.lampColors, first.lamp, (target) => first.vertex * 2 + target),
      probes: renumberLampColors(level.probeLampColors, first.lamp, (target) => first.side + turned(target)),
      props: renumberLampColors(level.propLampColors, first.lamp, (target) => places[target]),
    };
    first.lamp += level.lamps?.length ?? 0;
    first.vertex += level.vertices.length / VERTEX_BYTES;
    first.side += (level.probes.length / PROBE_WORDS) * PROBE_SIDES.length;
    return own;
  });
  return {
    ...joined,
    lamps: pieces.flatMap(({ level, prefix }) =>
      (level.lamps ?? []).map((lamp) => ({ ...lamp, name: prefix + lamp.name })),
    ),
    lampColors: joinTables(tables.map((own) => own.vertices)),
    probeLampColors: joinTables(tables.map((own) => own.probes)),
    propLampColors: joinTables(tables.map((own) => own.props)),
  };
}
