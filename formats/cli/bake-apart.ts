/** Bakes in a process of its own, so that a server keeps answering, and running out of memory is a message. */
import { fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ChildMessage } from './bake-child.ts';
import type { LevelFlags, Outcome, Progress } from './level-file.ts';
import { diskFiles } from './sources.ts';

const OUT_OF_MEMORY =
  'It probably ran out of memory. Split the level, or allow more with NODE_OPTIONS=--max-old-space-size=8192.';

export function bakeApart(
  level: string,
  flags: LevelFlags,
  onProgress?: Progress,
  signal?: AbortSignal,
): Promise<Outcome> {
  const here = fileURLToPath(import.meta.url);
  // In Enfilade's own checkout, Vite loads the plugin from source.
  const loader = here.endsWith('.ts') && pathToFileURL(createRequire(here).resolve('tsx')).href;
  const child = fork(join(dirname(here), `bake-child${extname(here)}`), [JSON.stringify([level, flags])], {
    execArgv: [
      ...process.execArgv.filter((flag) => /^--max.old.space.size=/.test(flag)),
      ...(loader ? ['--import', loader] : []),
    ],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    signal,
  });
  return new Promise((resolve) => {
    let outcome: Outcome | undefined;
    let complaint = '';
    child.on('message', (message: ChildMessage) => {
      if ('stage' in message) onProgress?.(message.stage, message.fraction);
      else outcome = message;
    });
    child.stderr?.on('data', (text) => {
      complaint += text;
    });
    child.on('error', (error) => {
      complaint += `Error: ${error.message}`;
    });
    child.on('close', async () => {
      if (outcome) return resolve(outcome);
      const files = diskFiles();
      await files.read(level).catch(() => {});
      // The system ends a process that takes too much memory without a word.
      const starved = !complaint || /out of memory|allocation failed/i.test(complaint);
      const cause = starved ? OUT_OF_MEMORY : (/^.*error\b.*:.*$/im.exec(complaint)?.[0] ?? '');
      resolve({ sources: files.sources(), error: `${level}: the baker stopped early. ${cause}` });
    });
  });
}
