/** The page's half of a bake: a worker for each core, ended when it is done or canceled, which frees their memory. */
import { readPack } from 'enfilade/pack';
import type { BakeOrder, BakeReply, BakeRequest } from './bake-worker.ts';
import workerUrl from './bake-worker.ts?worker&url';
import type { Job, OpenPack } from './library.ts';

type PackReply = Extract<BakeReply, { report: unknown }>;

function startWorker(): Worker {
  const url = new URL(workerUrl, import.meta.url);
  if (url.origin === location.origin) return new Worker(url, { type: 'module' });
  // A worker must come from the page's own origin, but it may import from the one that served the viewer.
  const shim = new Blob([`import ${JSON.stringify(url)};`], { type: 'text/javascript' });
  return new Worker(URL.createObjectURL(shim), { type: 'module' });
}

/** Gives the full bake. `onDraft` hears a draft first, and `signal` cancels both. */
export async function bakeInWorker(
  request: BakeRequest,
  { signal, progress }: Job,
  onDraft?: (draft: OpenPack) => void,
): Promise<OpenPack> {
  signal.throwIfAborted();
  const name = request.level.replace(/.*\//, '');
  const workers = Array.from({ length: navigator.hardwareConcurrency || 1 }, startWorker);
  const [baker, ...others] = workers;
  const ports = others.map((worker) => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(undefined satisfies BakeOrder, [port2]);
    return port1;
  });
  const open = ({ bytes, report }: PackReply): OpenPack => ({ name, report, pack: readPack(bytes, name) });
  progress(`Baking ${name}`);
  try {
    return open(
      await new Promise<PackReply>((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason));
        for (const worker of workers) {
          worker.onerror = ({ message }) =>
            reject(new Error(`${name}: the baker stopped (${message ?? 'it did not load'}).`));
        }
        baker.onmessage = ({ data }: MessageEvent<BakeReply>) => {
          if ('stage' in data) progress(`Baking ${name}: ${data.stage}`, data.fraction);
          else if ('error' in data) reject(new Error(data.error));
          else if (data.report.draft) onDraft?.(open(data));
          else resolve(data);
        };
        baker.postMessage({ ...request, draftFirst: onDraft !== undefined } satisfies BakeOrder, ports);
      }),
    );
  } finally {
    for (const worker of workers) worker.terminate();
  }
}
