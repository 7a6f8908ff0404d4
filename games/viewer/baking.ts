/** The page's half of a bake: one worker for each, ended when it is done or cancelled, which frees its memory. */
import { readPack } from 'enfilade/pack';
import type { BakeReply, BakeRequest } from './bake-worker.ts';
import workerUrl from './bake-worker.ts?worker&url';
import type { Job, OpenPack } from './library.ts';

function startWorker(): Worker {
  const url = new URL(workerUrl, import.meta.url);
  if (url.origin === location.origin) return new Worker(url, { type: 'module' });
  // A worker must come from the page's own origin, but it may import from the one that served the viewer.
  const shim = new Blob([`import ${JSON.stringify(url)};`], { type: 'text/javascript' });
  return new Worker(URL.createObjectURL(shim), { type: 'module' });
}

export async function bakeInWorker(request: BakeRequest, { signal, progress }: Job): Promise<OpenPack> {
  const name = request.level.replace(/.*\//, '');
  const worker = startWorker();
  progress(`Baking ${name}`);
  try {
    const { bytes, report } = await new Promise<Extract<BakeReply, { report: unknown }>>(
      (resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason));
        worker.onerror = ({ message }) =>
          reject(new Error(`${name}: the baker stopped (${message ?? 'it did not load'}).`));
        worker.onmessage = ({ data }: MessageEvent<BakeReply>) => {
          if ('stage' in data) progress(`Baking ${name}: ${data.stage}`, data.fraction);
          else if ('error' in data) reject(new Error(data.error));
          else resolve(data);
        };
        worker.postMessage(request);
      },
    );
    return { name, report, pack: readPack(bytes, name) };
  } finally {
    worker.terminate();
  }
}
