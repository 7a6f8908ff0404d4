/** Times the command as a user runs it, from outside. Memory is the sum of its processes' peaks. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

/** `scratch` gets a new cache for each command, so that each starts from nothing. */
function start(root: string, args: string[], scratch: string) {
  const usage = mkdtempSync(join(scratch, 'usage-'));
  const child = spawn(process.execPath, [join(root, 'dist/formats/cli/main.js'), 'bake', ...args], {
    env: {
      ...process.env,
      NODE_OPTIONS: `--import ${new URL('usage.js', import.meta.url)}`,
      ENFILADE_USAGE: usage,
      XDG_CACHE_HOME: mkdtempSync(join(scratch, 'cache-')),
    },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output += text;
    });
  }
  const total = (of) =>
    readdirSync(usage)
      .filter((name) => name.endsWith('.json'))
      .reduce((sum, name) => sum + of(JSON.parse(readFileSync(join(usage, name), 'utf8'))), 0);
  return {
    child,
    output: () => output,
    cpu: () => total(({ userCPUTime, systemCPUTime }) => userCPUTime + systemCPUTime) / 1e6,
    megabytes: () => total(({ maxRSS }) => maxRSS) / 1024,
  };
}

export async function timeBake(root: string, args: string[], scratch: string) {
  const started = performance.now();
  const { child, output, cpu, megabytes } = start(root, args, scratch);
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(output());
  return { seconds: (performance.now() - started) / 1000, cpu: cpu(), megabytes: megabytes() };
}

/** For each edit in turn, the time from saving it to the new pack, under one `--watch`. */
export async function timeSaves(root: string, level: string, edits, scratch: string) {
  const { child, output, cpu, megabytes } = start(root, [level, '--watch'], scratch);
  const count = (pattern: RegExp) => output().match(pattern)?.length ?? 0;
  async function untilBakes(wanted: number) {
    while (count(/^Watching/gm) < wanted && child.exitCode === null) await setTimeout(5);
    if (count(/^Wrote /gm) < wanted) throw new Error(output());
  }
  try {
    await untilBakes(1);
    const times = [];
    for (const edit of edits) {
      // A maker does not save the moment that a bake ends.
      await setTimeout(330);
      const bytes = edit(readFileSync(level));
      const [started, cpuBefore] = [performance.now(), cpu()];
      writeFileSync(level, bytes);
      await untilBakes(times.length + 2);
      times.push({ seconds: (performance.now() - started) / 1000, cpu: cpu() - cpuBefore });
    }
    child.kill('SIGINT');
    await once(child, 'close');
    return times.map((time) => ({ ...time, megabytes: megabytes() }));
  } finally {
    child.kill();
  }
}
