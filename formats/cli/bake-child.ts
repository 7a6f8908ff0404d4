/** The far end of `BakeProcess`, and each of its workers. It is started with the number of threads to use. */
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { workerUrl } from './home.ts';
import type { BakeOrder, ChildMessage, ParentMessage } from './outcome.ts';

function startWorker(): { worker: Worker; port: MessagePort } {
  const { port1, port2 } = new MessageChannel();
  const transferList = [port2] as never[];
  return { worker: new Worker(workerUrl(import.meta.url), { workerData: port2, transferList }), port: port1 };
}

async function serveParent(threads: number): Promise<void> {
  // The workers load their code while this thread loads its own.
  let workers = Array.from({ length: threads - 1 }, startWorker);
  const [{ threadedWork }, { bakeFile }, { createStageCache }] = await Promise.all([
    import('../bake/threads.ts'),
    import('./level-file.ts'),
    import('./stage-cache.ts'),
  ]);
  const cache = createStageCache();
  const parent = process.ppid;
  const send = (message: ChildMessage) => new Promise((sent) => process.send?.(message, sent));

  async function bake({ level, flags, draftFirst, scope, cacheFolder }: BakeOrder, signal: AbortSignal) {
    const ports = workers.map(({ port }) => port);
    const work = { ...threadedWork(ports, signal), cached: cache.begin(scope, cacheFolder) };
    const outcome = await bakeFile(level, flags, work, {
      onProgress(stage, fraction) {
        // A long job never yields to events, so this is the only way to notice that nobody waits for it.
        if (process.ppid !== parent) process.exit(1);
        if (!signal.aborted) send({ kind: 'progress', stage, fraction });
      },
      onSources: (sources) => send({ kind: 'sources', sources }),
      onWarning: (warning) => send({ kind: 'warning', warning }),
      onDraft: draftFirst ? (draft) => send({ kind: 'draft', draft }) : undefined,
    });
    if (signal.aborted) {
      // A worker may be deep in a job that nobody wants now.
      for (const { worker } of workers) worker.terminate();
      workers = workers.map(startWorker);
    } else if (!('error' in outcome)) cache.finish();
    await send({ kind: 'end', outcome: signal.aborted ? undefined : outcome });
  }

  let canceling = new AbortController();
  process.on('disconnect', () => process.exit());
  process.on('message', (message: ParentMessage) => {
    // A new order also ends whatever a failed bake left running.
    canceling.abort();
    if (message === 'cancel') return;
    canceling = new AbortController();
    bake(message, canceling.signal);
  });
}

if (isMainThread) await serveParent(Number(process.argv[2]));
else (await import('../bake/threads.ts')).serveBakeJobs(workerData);
