import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';

const root = resolve(import.meta.dirname, '..');

// The import checker passes in silence when it cannot parse TypeScript, so this proves that it bites.
test('the import rules refuse each forbidden direction, and allow the others', () => {
  const folder = mkdtempSync(join(tmpdir(), 'enfilade-imports-'));
  const files = {
    'formats/pack/a.ts': '',
    'formats/bake/a.ts': '',
    'engine/index.ts': '',
    'engine/inner.ts': '',
    'engine/debug/a.ts': '',
    'games/viewer/allowed.ts': "import 'enfilade'; import '../../engine/debug/a.ts';",
    'cull/bad.ts': "import '../formats/pack/a.ts';",
    'formats/geometry/bad.ts': "import '../pack/a.ts';",
    'formats/pack/bad.ts': "import 'node:fs';",
    'formats/import/bad.ts': "import '../bake/a.ts';",
    'formats/bake/bad.ts': "import '../cli/bad.ts';",
    'formats/bake/bad-modding.ts': "import '../modding/bad.ts';",
    'formats/modding/bad.ts': "import '../cli/bad.ts';",
    'formats/cli/bad.ts': "import '../../engine/index.ts';",
    'engine/bad.ts': "import type {} from '../formats/bake/bad.ts';",
    'engine/core/index.ts': '',
    'engine/kit/allowed.ts': "import '../core/index.ts'; import '../../formats/pack/a.ts';",
    'engine/kit/bad.ts': "import type {} from '../inner.ts';",
    'engine/renderer/bad.ts': "import type {} from '../core/index.ts';",
    'engine/circle/a.ts': "import type {} from './b.ts';",
    'engine/circle/b.ts': "import type {} from './a.ts';",
    'engine/scene/a.ts': "import '../xr/b.ts';",
    'engine/scene/b.ts': '',
    'engine/xr/a.ts': "import '../scene/b.ts';",
    'engine/xr/b.ts': '',
    'games/viewer/bad.ts': "import '../../formats/pack/a.ts';",
    'games/demo/bad.ts': "import '../../engine/inner.ts';",
    'games/demo/bad-debug.ts': "import '../../engine/debug/a.ts';",
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  for (const name of ['.dependency-cruiser.json', 'tsconfig.json'])
    cpSync(join(root, name), join(folder, name));
  const checker = join(root, 'node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
  const { stdout } = spawnSync(
    process.execPath,
    [checker, '-T', 'json', 'cull', 'formats', 'engine', 'games'],
    {
      cwd: folder,
      encoding: 'utf8',
    },
  );
  rmSync(folder, { recursive: true });
  const { violations } = JSON.parse(stdout).summary;
  const isCircle = ({ rule }) => rule.name.startsWith('no-cycles');
  const refused = violations.filter((each) => !isCircle(each)).map(({ from }) => from);
  expect(violations.filter(isCircle).map(({ from }) => from)).toEqual(
    expect.arrayContaining([expect.stringContaining('engine/circle/'), 'engine/scene']),
  );
  expect(refused.sort()).toEqual(
    Object.keys(files)
      .filter((path) => path.includes('bad'))
      .sort(),
  );
});

test('only the renderer calls GL', () => {
  const callers = ['engine', 'games'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((path) => path.endsWith('.ts'))
      .map((path) => join(folder, path))
      .filter((path) => /\bgl\.\w|'webgl2'|new XRWebGLLayer/.test(readFileSync(join(root, path), 'utf8'))),
  );
  expect([...new Set(callers.map(dirname))]).toEqual([join('engine', 'renderer')]);
});
