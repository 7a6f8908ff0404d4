/**
 * How soon the built command refuses a file past each limit: `npx tsx test/bench/limits.ts [PATTERN]`. Build
 * first. Time is the CPU time of all its processes, start-up included. Memory is the largest one's peak.
 */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { OVERSIZE } from '../fuzz/oversize.ts';

const HEAP_MEGABYTES = 256;
const TARGET = { seconds: 1, megabytes: 512 };

/** What the command costs before it reads anything. */
const START_UP = {
  'pack: start-up alone': [() => ({ 'a.roompack': '' }), /is empty/],
  'level: start-up alone': [() => ({ 'a.glb': '' }), /is empty/],
};

const bin = resolve(import.meta.dirname, '../../dist/formats/cli/main.js');
const REPORTER = `import { appendFileSync } from 'node:fs';
  process.on('exit', () => appendFileSync('usage.jsonl', JSON.stringify(process.resourceUsage()) + '\\n'));`;

function refuse(files, cwd) {
  for (const [name, content] of Object.entries({ ...files, 'reporter.mjs': REPORTER })) {
    writeFileSync(join(cwd, name), typeof content === 'number' ? '' : content);
    if (typeof content === 'number') truncateSync(join(cwd, name), content);
  }
  const [first] = Object.keys(files);
  const NODE_OPTIONS = `--max-old-space-size=${HEAP_MEGABYTES} --import=${pathToFileURL(join(cwd, 'reporter.mjs'))}`;
  const { stderr } = spawnSync(
    process.execPath,
    [bin, first.endsWith('.roompack') ? 'info' : 'bake', first],
    {
      cwd,
      env: { ...process.env, NODE_OPTIONS },
      encoding: 'utf8',
    },
  );
  const usages = readFileSync(join(cwd, 'usage.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
  return {
    stderr,
    seconds: usages.reduce((sum, usage) => sum + usage.userCPUTime + usage.systemCPUTime, 0) / 1e6,
    megabytes: Math.max(...usages.map((usage) => usage.maxRSS)) / 1024,
  };
}

for (const [name, [make, message]] of Object.entries({ ...START_UP, ...OVERSIZE })) {
  if (!new RegExp(process.argv[2] ?? '').test(name)) continue;
  const folder = mkdtempSync(join(tmpdir(), 'enfilade-limits-'));
  const { stderr, seconds, megabytes } = refuse(make(), folder);
  rmSync(folder, { recursive: true });
  const within = seconds <= TARGET.seconds && megabytes <= TARGET.megabytes;
  const verdict = message.test(stderr)
    ? within
      ? ''
      : 'MISSED'
    : `WRONG: ${stderr.trim().split('\n').at(-1)}`;
  console.log(
    `${name.padEnd(34)}${seconds.toFixed(2).padStart(6)} s${megabytes.toFixed(0).padStart(6)} MB  ${verdict}`,
  );
  if (verdict) process.exitCode = 1;
}
