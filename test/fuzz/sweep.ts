/** Runs many cases in a worker, which is replaced when a case hangs or takes too much memory. */
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'vite';

/** Of CPU time, which a busy machine does not stretch. An ordinary case takes a thousandth of this or less. */
const HANG_SECONDS = 20;
const HEAP_MEGABYTES = 1024;
/** Nearly all that a case makes dies with it, so a large nursery saves most of the collector's time. */
const NURSERY_MEGABYTES = 192;

const root = resolve(import.meta.dirname, '../..');

const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

/** One file starts in a moment, and runs as the package does, without a loader's additions. */
async function bundleWorker(outDir: string) {
  await build({
    root,
    configFile: false,
    logLevel: 'error',
    resolve: { tsconfigPaths: true },
    build: { ssr: join(import.meta.dirname, 'worker.ts'), outDir, target: 'node20' },
  });
  return join(outDir, 'worker.js');
}

/** Resolves when the cases are done, or to what stopped the worker. */
function watch(worker, current, job, onTally) {
  let timer: NodeJS.Timeout;
  return new Promise((done) => {
    let [last, since] = [-1, 0];
    timer = setInterval(() => {
      if (current[0] !== last) [last, since] = [current[0], cpuSeconds()];
      else if (cpuSeconds() - since > HANG_SECONDS) done('a hang');
    }, 250);
    worker.on('error', (error) => done(error.message));
    worker.on('message', ({ tally, next }) => {
      onTally(tally, next);
      if (next === job.to) done(undefined);
    });
    worker.postMessage(job);
  }).finally(() => {
    clearInterval(timer);
    worker.removeAllListeners('message').removeAllListeners('error');
  });
}

/**
 * Yields a tally for each target whose name matches `only`. Of all targets' cases in order, it runs those
 * from `first` up to `first + cases`, each target taking its share.
 */
export async function* sweep(cases: number, { first = 0, only = /./ } = {}) {
  mkdirSync(join(root, '.cache'), { recursive: true });
  const folder = mkdtempSync(join(root, '.cache/fuzz-'));
  const current = new Int32Array(new SharedArrayBuffer(4));
  let worker: Worker;
  try {
    const script = await bundleWorker(folder);
    const start = async () => {
      const resourceLimits = {
        maxOldGenerationSizeMb: HEAP_MEGABYTES,
        maxYoungGenerationSizeMb: NURSERY_MEGABYTES,
        stackSizeMb: 1,
      };
      worker = new Worker(script, { workerData: { current }, resourceLimits, execArgv: [] });
      return (await once(worker, 'message'))[0];
    };
    for (const [target, share] of (await start()).filter(([name]) => only.test(name))) {
      const [from, end] = [first, first + cases].map((count) => Math.ceil((count * share) / 1000));
      const total = { target, cases: end - from, accepted: 0, refused: 0, carried: 0, faults: [] };
      const began = cpuSeconds();
      let next = from;
      const add = ({ accepted, refused, carried, faults }, reached) => {
        total.accepted += accepted;
        total.refused += refused;
        total.carried += carried;
        total.faults.push(...faults);
        next = reached;
      };
      // Cases since the last tally die with a worker, so the next one runs them again, up to the fatal one.
      for (let fatal: number | undefined; next < end; ) {
        if (next === fatal) {
          [next, fatal] = [next + 1, undefined];
          continue;
        }
        const what = await watch(worker, current, { target, from: next, to: fatal ?? end }, add);
        if (!what) continue;
        fatal = current[0];
        total.faults.push({ number: fatal, what });
        await worker.terminate();
        await start();
      }
      yield { ...total, seconds: cpuSeconds() - began };
    }
  } finally {
    await worker?.terminate();
    rmSync(folder, { recursive: true, force: true });
  }
}
