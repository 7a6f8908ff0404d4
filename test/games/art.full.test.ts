import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { outputs } from '../../games/art/outputs.ts';

const binaries = [...outputs].filter(([path]) => /\.(png|wav|glb)$/.test(path));

it.each(binaries)('makes the committed %s again, byte for byte', async (path, make) => {
  expect(readFileSync(`games/${path}`).equals(await make())).toBe(true);
});
