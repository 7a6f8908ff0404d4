/** Progress through a bake, as a stage's name and the share of the whole that is done. Stages may overlap. */
import type { OnFraction } from './work.ts';

/** With the share of a typical bake's time that each takes. */
const STAGES = {
  reading: 0.1,
  textures: 0.02,
  rooms: 0.25,
  geometry: 0.15,
  light: 0.3,
  clusters: 0.06,
  sightlines: 0.04,
  probes: 0.04,
  models: 0.04,
};

export type Stage = keyof typeof STAGES;
export type OnProgress = (stage: string, fraction: number) => void;

/** Runs `compute` as a stage, or as one part of it. */
export type During = <Result>(
  stage: Stage,
  compute: (onProgress: OnFraction) => Result | Promise<Result>,
) => Promise<Result>;

/** Progress is told in steps of at least this, since each report may cross to another thread. */
const LEAST_STEP = 0.005;

/** For the stages after reading. Of those that are running, the one that began last is named. */
export function trackProgress(onProgress?: OnProgress): During {
  const done = new Map<Stage, number>([['reading', 1]]);
  const running: Stage[] = [];
  let told: [stage: Stage | undefined, fraction: number] = [undefined, 0];

  function advance(stage: Stage, fraction: number): void {
    done.set(stage, Math.max(fraction, done.get(stage) ?? 0));
    const whole = [...done].reduce((sum, [each, share]) => sum + STAGES[each] * share, 0);
    const name = running.at(-1);
    if (!name || (name === told[0] && whole - told[1] < LEAST_STEP)) return;
    told = [name, whole];
    onProgress?.(name, Math.min(1, whole));
  }

  return async (stage, compute) => {
    running.push(stage);
    advance(stage, 0);
    const result = await compute((fraction) => advance(stage, fraction));
    running.splice(running.indexOf(stage), 1);
    done.set(stage, 1);
    return result;
  };
}
