/** The figures made from samples. */

/** By nearest rank, so with under 100 samples the 99th percentile is the largest. */
export const percentile = (samples: number[], share: number): number =>
  samples.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * samples.length) - 1)];

export const median = (samples: number[]): number => percentile(samples, 0.5);

export interface Figure {
  median: number;
  p99: number;
  /** From the lowest round's median to the highest, as a share of the median. */
  spread: number;
}

export function figureOf(rounds: number[][]): Figure {
  const [all, medians] = [rounds.flat(), rounds.map(median)];
  const spread = (Math.max(...medians) - Math.min(...medians)) / median(all) || 0;
  return { median: median(all), p99: percentile(all, 0.99), spread };
}

/** The engines load their files by turns. `time` does one load. */
export async function raceLoads(
  scene: string,
  files: Record<string, Uint8Array>,
  rounds: number,
  time: (engine: string) => Promise<number>,
) {
  const engines = Object.keys(files);
  const times = engines.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, engine] of engines.entries()) times[at].push([await time(engine)]);
  }
  return {
    scene,
    lanes: engines.map((engine, at) => ({ engine, bytes: files[engine].length, load: figureOf(times[at]) })),
  };
}
