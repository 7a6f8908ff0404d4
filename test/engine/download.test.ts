import { afterEach, expect, it, vi } from 'vitest';
import { download } from '../../engine/page/download.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Downloads from a server that answers each request after five minutes. */
async function slowly(url: string) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  vi.stubGlobal('location', { protocol: 'http:' });
  vi.stubGlobal(
    'fetch',
    (_, { signal }) =>
      new Promise((resolve, reject) => {
        signal.addEventListener('abort', reject);
        setTimeout(() => resolve(new Response('pack')), 300_000);
      }),
  );
  const result = download(url, new AbortController().signal, () => {}).catch((error) => error.message);
  await vi.advanceTimersByTimeAsync(300_000);
  return result;
}

it('waits as long as the dev server bakes, but not for any other silent server', async () => {
  expect(await slowly('/@enfilade/1234abcd/level.roompack')).toHaveLength(4);
  expect(await slowly('/level.roompack')).toMatch(/Check the connection/);
});
