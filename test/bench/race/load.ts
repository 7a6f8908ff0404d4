/** From a level's bytes in memory to its first finished frame: our pack, against a GLB in each peer. */
import type { Pose } from '../../../formats/pack/index.ts';
import { finish } from './clock.ts';
import * as enfilade from './enfilade.ts';
import { CONTEXT, createCanvas, SCREENS } from './entrant.ts';
import { shoot } from './pictures.ts';
import { close, PEERS } from './race.ts';

/** Milliseconds for the browser to finish opening the page, which would otherwise compete with the load. */
const SETTLE = 1500;

/** The first context of a page is slow to make, whoever asks for it. */
function wakeGpu(): void {
  const gl = createCanvas(SCREENS.flat).getContext('webgl2', CONTEXT) as WebGL2RenderingContext;
  finish(gl);
  close({ gl, draw() {}, destroy() {} });
}

/** Milliseconds. The engine's script is fetched and run before the clock starts. */
export async function timeLoad(engine: string, bytes: Uint8Array, pose: Pose): Promise<number> {
  const open = engine === 'enfilade' ? enfilade.open : (await PEERS[engine]()).openGlb;
  wakeGpu();
  await new Promise((done) => setTimeout(done, SETTLE));
  const start = performance.now();
  const entrant = await open(bytes, SCREENS.flat);
  const { data } = shoot(entrant, pose);
  const time = performance.now() - start;
  close(entrant);
  if (!data.some((value, at) => at % 4 < 3 && value))
    throw new Error(`The first frame of ${engine} was blank.`);
  return time;
}
