/** Bakes in a process of its own, so that a server keeps answering, and outlives a bake that runs out of memory. */
import { fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ChildMessage } from './bake-child.ts';
import type { LevelFlags, Outcome, Progress } from './level-file.ts';
import { diskFiles } from './sources.ts';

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
    execArgv: loader ? ['--import', loader] : [],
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
      const cause = /^.*error\b.*:.*$/im.exec(complaint)?.[0] ?? 'It may have run out of memory.';
      resolve({ sources: files.sources(), error: `${level}: the baker stopped early. ${cause}` });
    });
  });
}
