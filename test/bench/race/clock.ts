/** Timing frames, and counting what they draw. */
import type { Pose } from '../../../formats/pack/index.ts';
import type { Entrant } from './entrant.ts';
import { tap } from './tap.ts';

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
  tap.drawCalls = tap.triangles = 0;
  draw(pose);
  finish(gl);
  return { drawCalls: tap.drawCalls, triangles: tap.triangles };
}

/** A minute of play, or as much of it as this many milliseconds allow. */
const WARM_FRAMES = 3600;
const WARM_TIME = 2500;

/** Runs an engine's script with nothing drawn, until the browser has compiled it as it would in play. */
export async function warmScript({ gl, draw }: Entrant, poses: Pose[]): Promise<void> {
  const end = performance.now() + WARM_TIME;
  for (let frame = 0; frame < WARM_FRAMES && performance.now() < end; frame++) {
    tap.dropping = true;
    try {
      draw(poses[frame % poses.length]);
    } finally {
      tap.dropping = false;
    }
    if (frame % 4) continue;
    finish(gl);
    await nextTask();
  }
}
