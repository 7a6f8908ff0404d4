/** Other people's levels, through the command as a maker would run it: no settings, no markers, no hole. */
import { beforeAll, describe, expect, it } from 'vitest';
import { ensureBuilt, runCommand, scratchFolder } from '../../support/built.ts';
import { SHARED_LEVELS } from '../../support/levels.ts';
import { hasShared, shared } from '../../support/shared.ts';

describe.skipIf(!hasShared)('a level with no markers', () => {
  const cwd = scratchFolder();
  beforeAll(ensureBuilt);

  it.each(SHARED_LEVELS)('$name bakes, and shows no hole in 500 poses', async ({ name, path }) => {
    const pack = `${name}.roompack`;
    expect(await runCommand(['bake', shared('data', path), '-o', pack], { cwd })).toMatchObject({ code: 0 });
    const { code, stdout } = await runCommand(['check', pack, '--poses', '500', '--json'], { cwd });
    expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 0, poses: 500, holes: [] });
  });
});
