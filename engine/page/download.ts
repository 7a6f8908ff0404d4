/** Downloads a pack, with progress. A network fault is tried again twice before it is reported. */
import { InputError } from '../../formats/pack/error.ts';
import { LIMITS } from '../../formats/pack/limits.ts';

/** Milliseconds before each further try. */
const RETRY_DELAYS = [250, 1000];

/** Milliseconds with no new bytes, after which a download counts as cut off. */
const STALL = 30_000;

export async function download(
  url: string,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Uint8Array> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await tryDownload(url, signal, onProgress);
    } catch (error) {
      if (error instanceof InputError || signal.aborted) throw error;
      if (attempt === RETRY_DELAYS.length) {
        throw new InputError(url, `${(error as Error).message}. Check the connection, and try again.`);
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS[attempt]));
    }
  }
}

/** Throws an `InputError` where trying again cannot help, and a plain one where it may. */
async function tryDownload(
  url: string,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Uint8Array> {
  const controller = new AbortController();
  const abort = () => controller.abort();
  signal.throwIfAborted();
  // The dev server answers only when the level is baked, and shows its progress meanwhile.
  let timer = url.includes('/@enfilade/') ? undefined : setTimeout(abort, STALL);
  signal.addEventListener('abort', abort);
  try {
    // Checked with the server each time, so that a level that was just baked again is never stale.
    const response = await fetch(url, { signal: controller.signal, cache: 'no-cache' }).catch(() => {
      if (location.protocol !== 'file:') throw new Error('could not be downloaded');
      throw new InputError(url, 'cannot be loaded by a page opened from disk. Serve the folder over HTTP.');
    });
    const answer = `could not be downloaded: the server answered ${response.status}`;
    if (response.status >= 500) throw new Error(answer);
    if (!response.ok || !response.body) throw new InputError(url, `${answer}. Check the address.`);

    const expected = Number(response.headers.get('content-length'));
    const reader = response.body.getReader();
    const chunks: Uint8Array[] = [];
    let received = 0;
    for (;;) {
      if (Math.max(expected, received) > LIMITS.fileBytes) {
        throw new InputError(
          url,
          `is over ${LIMITS.fileBytes >> 20} MB. Split the level into several packs.`,
        );
      }
      const { value } = await reader.read().catch(() => {
        throw new Error(`the download was cut off after ${received} bytes`);
      });
      if (!value) break;
      chunks.push(value);
      received += value.length;
      clearTimeout(timer);
      timer = setTimeout(abort, STALL);
      // A compressed response's length is not that of its bytes.
      if (expected) onProgress(Math.min(1, received / expected));
    }
    const bytes = new Uint8Array(received);
    let at = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    return bytes;
  } catch (error) {
    abort();
    throw error;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}
