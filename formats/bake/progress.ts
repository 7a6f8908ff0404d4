/** Progress through a bake, as the stage's name and the share of the whole that is done. */

/** In order, with the share of a typical bake's time that each takes. */
const STAGES = {
  reading: 0.08,
  textures: 0.02,
  rooms: 0.25,
  geometry: 0.15,
  light: 0.3,
  clusters: 0.08,
  sightlines: 0.04,
  probes: 0.05,
  models: 0.03,
};

export type Stage = keyof typeof STAGES;
export type OnProgress = (stage: string, fraction: number) => void;

/** Progress is told in steps of at least this, since each report may cross to another thread. */
const LEAST_STEP = 0.005;

/** Reports that a stage begins, and returns a function for progress within it, from 0 to 1. */
export function begin(stage: Stage, onProgress: OnProgress | undefined): (fraction: number) => void {
  const earlier = Object.values(STAGES).slice(0, Object.keys(STAGES).indexOf(stage));
  const start = earlier.reduce((sum, share) => sum + share, 0);
  let told = start;
  onProgress?.(stage, start);
  return (fraction) => {
    const now = Math.min(1, start + fraction * STAGES[stage]);
    if (now - told < LEAST_STEP) return;
    told = now;
    onProgress?.(stage, now);
  };
}
