/** The race as a page, for real GPUs. */
import { chunker } from '../race/chunks.ts';
import { createCanvas, SCREENS } from '../race/entrant.ts';
import { raceLoads } from '../race/figures.ts';
import { timeLoad } from '../race/load.ts';
import { close, rendererOf, runHeat } from '../race/race.ts';
import { describeHeat, describeLoad, TITLES } from '../race/tables.ts';
import { heatCard, loadCard } from './cards.ts';

const LEVELS = {
  manor: () => import('../../../games/manor/manor.map'),
  court: () => import('../../../games/court/court.glb'),
};
const ROUNDS = 3;

const [form, status, results, device, run, save] = ['form', 'output', 'main', '#device', '#run', '#save'].map(
  (selector) => document.querySelector<HTMLElement>(selector),
);
let report: string[] = [];
let stopping: AbortController | undefined;

function tell(text: string, failed = false): void {
  status.textContent = text;
  status.classList.toggle('failed', failed);
}

async function bytesOf(source: string | File): Promise<Uint8Array | undefined> {
  if (source instanceof File) return new Uint8Array(await source.arrayBuffer());
  if (!(source in LEVELS)) return undefined;
  const response = await fetch((await LEVELS[source]()).default);
  if (!response.ok) throw new Error(`${TITLES[source]} did not download (${response.status}). Try again.`);
  return new Uint8Array(await response.arrayBuffer());
}

function prepare(name: string, bytes: Uint8Array | undefined, signal: AbortSignal) {
  const worker = new Worker(new URL('./scene-worker.ts', import.meta.url), { type: 'module' });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
    worker.onerror = () =>
      reject(new Error(`${TITLES[name] ?? name} could not be made. Try a smaller scene.`));
    signal.onabort = () => reject(signal.reason);
    signal.throwIfAborted();
    worker.postMessage({ name, bytes });
  }).finally(() => worker.terminate());
}

async function raceScene(source: string | File, parts: string[], peers: string[], signal: AbortSignal) {
  const scene = source instanceof File ? source.name : source;
  const onProgress = (text: string) => {
    signal.throwIfAborted();
    tell(`${TITLES[scene] ?? scene}: ${text}…`);
  };
  onProgress('getting it ready');
  const bytes = await bytesOf(source);
  const { pack, route } = await prepare(scene, bytes, signal);
  const cuts = {};
  for (const screen of parts.filter((part) => part in SCREENS)) {
    const outcome = await runHeat({ scene, screen, pack, route, peers, rounds: ROUNDS, cuts, onProgress });
    for (const { engine, cut } of outcome.lanes) cuts[engine] = cut;
    results.append(heatCard(outcome));
    report.push(describeHeat(outcome));
  }
  if (!parts.includes('load')) return;
  onProgress('writing its files');
  const [{ writeGlb, WHOLE_LEVEL }, { writePack }] = await Promise.all([
    import('../race/glb.ts'),
    import('../../../formats/pack/index.ts'),
  ]);
  const glb = await writeGlb(chunker(pack)(WHOLE_LEVEL));
  const files = { enfilade: bytes ?? writePack(pack) };
  for (const peer of peers) files[peer] = glb;
  const loading = await raceLoads(scene, files, ROUNDS, (engine) => {
    onProgress('loading');
    return timeLoad(engine, files[engine].slice(), route[0][0]);
  });
  results.append(loadCard(loading));
  report.push(describeLoad(loading));
}

async function raceAll(signal: AbortSignal): Promise<void> {
  const chosen = new FormData(form as HTMLFormElement);
  const own = chosen.get('pack') as File;
  const [scenes, parts, peers] = ['scene', 'part', 'peer'].map((name) => chosen.getAll(name) as string[]);
  const sources = own.name ? [own, ...scenes] : scenes;
  if (!sources.length || !parts.length) throw new Error('Choose a scene, and something to measure.');
  results.replaceChildren();
  report = [];
  for (const source of sources) await raceScene(source, parts, peers, signal);
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  if (stopping) return stopping.abort();
  stopping = new AbortController();
  run.textContent = 'Stop';
  try {
    await raceAll(stopping.signal);
    tell('Done.');
  } catch (error) {
    if (stopping.signal.aborted) tell('Stopped.');
    else tell(error.message, true);
  }
  stopping = undefined;
  run.textContent = 'Run';
  save.hidden = !report.length;
});

save.addEventListener('click', () => {
  const text = [`${device.textContent}\n\n${navigator.userAgent}\n`, ...report].join('\n');
  const href = `data:text/markdown;charset=utf-8,${encodeURIComponent(text)}`;
  Object.assign(document.createElement('a'), { href, download: 'enfilade-benchmark.md' }).click();
});

const gl = createCanvas(SCREENS.flat).getContext('webgl2');
if (gl) {
  const coarse = crossOriginIsolated
    ? ''
    : ' The browser gives this page a coarse clock, so times under a millisecond are rough.';
  device.textContent = `Drawn by ${rendererOf(gl)}.${coarse}`;
  close({ gl, draw() {}, destroy() {} });
} else {
  run.hidden = true;
  tell('The benchmark needs WebGL2. Turn on hardware acceleration, or try a newer browser.', true);
}
