/** The built package, for tests of the command. Whichever test file asks first rebuilds it, if it is stale. */
import { execSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll } from 'vitest';

export const root = resolve(import.meta.dirname, '../..');
export const bin = join(root, 'dist/formats/cli/main.js');

const changedAt = (path: string) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function isStale() {
  const folders = ['cull', 'formats', 'engine', 'games/viewer'];
  const sources = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path)),
  );
  const outputs = ['engine/index.js', 'engine/index.d.ts', 'stage/stage.js', 'viewer/viewer.js'];
  const builtAt = Math.min(...outputs.map((path) => changedAt(`dist/${path}`)));
  return [...folders, ...sources, 'vite.config.ts', 'package.json'].some((path) => changedAt(path) > builtAt);
}

/** Takes the lock, unless a process that is still alive holds it. */
function takeLock(lock: string) {
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch {
    try {
      process.kill(Number(readFileSync(lock, 'utf8')), 0);
    } catch (error) {
      if (error.code === 'ESRCH') rmSync(lock, { force: true });
    }
    return false;
  }
}

export async function ensureBuilt() {
  const lock = join(root, '.cache/build.lock');
  mkdirSync(join(root, '.cache'), { recursive: true });
  while (!takeLock(lock)) await setTimeout(200);
  try {
    if (isStale()) execSync('npm run build', { cwd: root, env: userEnvironment() });
  } finally {
    rmSync(lock);
  }
}

/** The environment without what Vitest and npm add for themselves. */
export const userEnvironment = (extra = {}) => ({
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|VITEST|npm_(?!config))/.test(name)),
  ),
  // The command's cache is not to gather in the user's own folder.
  XDG_CACHE_HOME: join(root, '.cache/home'),
  ...extra,
});

/** A new folder outside the project, with a space and an accent in its name. It goes when the file's tests end. */
export function scratchFolder(prefix = 'enfilade café ') {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Starts a program. `until` waits for its output to match, and `ended` for its exit. With `group`, `stop` ends its children too. */
export function startProgram(command: string, args: string[], { cwd = root, env = {}, group = false } = {}) {
  const child = spawn(command, args, {
    cwd,
    env: userEnvironment(env),
    detached: group,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '', code: undefined };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const ended = new Promise((done) => child.on('close', (code) => done(Object.assign(output, { code }))));
  async function until(pattern: RegExp, stream = 'stdout') {
    while (!pattern.test(output[stream])) {
      if (output.code !== undefined)
        throw new Error(`It ended before printing ${pattern}:\n${output.stderr}`);
      await setTimeout(25);
    }
    return output[stream].match(pattern);
  }
  const stop = (signal = 'SIGTERM') => {
    if (group && output.code === undefined) process.kill(-child.pid, signal);
    else child.kill(signal);
    return ended;
  };
  return { pid: child.pid, output, ended, until, stop };
}

export const startCommand = (args: string[], options = {}) =>
  startProgram(process.execPath, [bin, ...args], options);

/** Runs `enfilade`, and resolves to its exit code and output. */
export const runCommand = (args: string[], options = {}) => startCommand(args, options).ended;
