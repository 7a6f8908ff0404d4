/** Each limit is refused by name. `test/bench/limits.ts` measures how soon, and in how much memory. */
import { expect, test } from 'vitest';
import { bakeLevel, memoryFiles } from '../../formats/baker.ts';
import { InputError, readPack } from '../../formats/pack/index.ts';
import { OVERSIZE } from './oversize.ts';
import { OBJ } from './seeds.ts';
import { TARGETS } from './targets.ts';

async function open(files) {
  // Zeros that are never touched take no memory.
  const entries = Object.entries(files).map(([name, it]) => [
    name,
    typeof it === 'number' ? new Uint8Array(it) : it,
  ]);
  const [[path, bytes]] = entries;
  return path.endsWith('.roompack') ? readPack(bytes, path) : bakeLevel(path, memoryFiles(new Map(entries)));
}

test.each(Object.entries(OVERSIZE))('%s', async (_, [make, message]) => {
  const error = await open(make()).then(
    () => 'accepted',
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/^a\.[\w.]+: /);
  expect(error.message).toMatch(message);
});

test('a level that reaches as far as one may still bakes to a pack', async () => {
  const { read, further } = TARGETS.OBJ;
  await expect(read({ 'level.obj': OBJ.replace('v 0 2', 'v 0 -500001') })).rejects.toThrow(
    'limit is 500000 m',
  );
  await further(await read({ 'level.obj': OBJ.replace('v 0 2', 'v 0 -500000') }));
});
