/** The render and hole tests again, on a second rasteriser and in a second browser. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FIREFOX } from './open-stage.ts';

const FILES = [
  'renderer/console',
  'renderer/picture',
  'renderer/textures',
  'renderer/hardware',
  'visibility',
  'things',
  'props/props',
].map((name) => `test/engine/${name}.test.ts`);
const VITEST = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--maxWorkers=1', ...FILES];

function rerun(gl, [command, ...rest]) {
  const env = { ...process.env, ENFILADE_GL: gl, NO_COLOR: '1' };
  const { status, stdout, stderr } = spawnSync(command, rest, { env, encoding: 'utf8' });
  if (process.env.ENFILADE_FIGURES) console.log(stdout);
  expect(status, stdout + stderr).toBe(0);
}

test.skipIf(process.platform !== 'linux')('they pass on llvmpipe', () => rerun('llvmpipe', VITEST));

test.skipIf(!existsSync(FIREFOX))('they pass in Firefox', () =>
  rerun('firefox', process.platform === 'linux' ? ['xvfb-run', '-a', ...VITEST] : VITEST),
);
