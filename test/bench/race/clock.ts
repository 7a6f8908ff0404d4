/** Timing frames, counting what they draw, and the figures made from the samples. */
import type { Pose } from '../../../formats/pack/index.ts';
import type { Entrant } from './entrant.ts';

const pixel = new Uint8Array(4);

/** Browsers return from `gl.finish()` at once. Reading a pixel really waits for the GPU. */
export function finish(gl: WebGL2RenderingContext): void {
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
}

/** Ends the task, as a game's frame does, without the 4 ms that nested timers are held for. */
export const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

/** Milliseconds for each frame: until its last pixel is drawn, and until the engine returns. */
export interface Times {
  frame: number[];
  main: number[];
}

export async function timeLeg({ gl, draw }: Entrant, leg: Pose[], times: Times): Promise<void> {
  for (const pose of leg) {
    await nextTask();
    const start = performance.now();
    draw(pose);
    const sent = performance.now();
    finish(gl);
    times.frame.push(performance.now() - start);
    times.main.push(sent - start);
  }
}

/** What an engine sends to GL for one frame, seen from outside it. */
export function countDraws({ gl, draw }: Entrant, pose: Pose) {
  const counts = { drawCalls: 0, triangles: 0 };
  const corners = {
    drawElements: (_, count) => count,
    drawElementsInstanced: (_, count, _type, _offset, instances) => count * instances,
    drawArrays: (_, _first, count) => count,
    drawArraysInstanced: (_, _first, count, instances) => count * instances,
  };
  for (const [name, cornersOf] of Object.entries(corners)) {
    gl[name] = (...call) => {
      counts.drawCalls++;
      if (call[0] === gl.TRIANGLES) counts.triangles += cornersOf(...call) / 3;
      WebGL2RenderingContext.prototype[name].apply(gl, call);
    };
  }
  draw(pose);
  for (const name of Object.keys(corners)) delete gl[name];
  finish(gl);
  return counts;
}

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
