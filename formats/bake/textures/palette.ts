/**
 * Chooses a palette among the console's own 15-bit colours, so that no entry is wasted on a difference that
 * it cannot show. The group of colours with the most error is halved until there are enough, and then
 * a few rounds of k-means settle them. Bit 15 marks a colour that blends, which never mixes with the rest.
 */

/** What an error in red, green, blue and the blend bit costs the eye. */
const WEIGHTS = [3, 4, 2, 1e9];
const SETTLING_ROUNDS = 3;

const channelOf = (color: number, channel: number): number => (color >> (5 * channel)) & 31;

interface Group {
  colors: number[];
  mean: number[];
  /** The channel in which it spreads most, and its whole squared error. */
  widest: number;
  error: number;
}

function measure(colors: number[], counts: Map<number, number>): Group {
  const sums = [0, 0, 0, 0];
  const squares = [0, 0, 0, 0];
  let total = 0;
  for (const color of colors) {
    // Rare colours count for more than their share, or a small bright detail would be lost.
    const weight = (counts.get(color) ?? 0) ** 0.75;
    total += weight;
    for (let channel = 0; channel < 4; channel++) {
      sums[channel] += weight * channelOf(color, channel);
      squares[channel] += weight * channelOf(color, channel) ** 2;
    }
  }
  const errors = WEIGHTS.map((weight, channel) => weight * (squares[channel] - sums[channel] ** 2 / total));
  const mixed = colors.some((color) => color >> 15 !== colors[0] >> 15);
  if (!mixed) errors[3] = 0;
  return {
    colors,
    mean: sums.map((sum) => sum / total),
    widest: errors.indexOf(Math.max(...errors)),
    error: colors.length > 1 ? errors.reduce((sum, error) => sum + error) : -1,
  };
}

const colorOf = ({ mean }: Group): number =>
  mean.reduce((color, value, channel) => color | (Math.round(value) << (5 * channel)), 0);

export function nearestEntry(palette: readonly number[], color: number): number {
  let best = 0;
  let least = Infinity;
  for (let entry = 0; entry < palette.length && least > 0; entry++) {
    let error = 0;
    for (let channel = 0; channel < 4 && error < least; channel++) {
      const difference = channelOf(color, channel) - channelOf(palette[entry], channel);
      error += WEIGHTS[channel] * difference * difference;
    }
    if (error < least) {
      least = error;
      best = entry;
    }
  }
  return best;
}

/** At most `size` colours for an image that has `counts` texels of each colour. Exact where they all fit. */
export function choosePalette(counts: Map<number, number>, size: number): number[] {
  const colors = [...counts.keys()].sort((a, b) => a - b);
  if (colors.length <= size) return colors;

  const groups = [measure(colors, counts)];
  while (groups.length < size) {
    const worst = groups.reduce((most, group) => (group.error > most.error ? group : most));
    const isLow = (color: number) => channelOf(color, worst.widest) <= worst.mean[worst.widest];
    const halves = [worst.colors.filter(isLow), worst.colors.filter((color) => !isLow(color))];
    groups.splice(groups.indexOf(worst), 1, ...halves.map((half) => measure(half, counts)));
  }

  let palette = groups.map(colorOf);
  for (let round = 0; round < SETTLING_ROUNDS; round++) {
    const members = palette.map((): number[] => []);
    for (const color of colors) members[nearestEntry(palette, color)].push(color);
    palette = members.map((own, entry) => (own.length ? colorOf(measure(own, counts)) : palette[entry]));
  }
  return palette;
}
