import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { codeBlocks } from '../support/docs.ts';

test("the docs' example culls a three.js scene", async () => {
  const folder = resolve(import.meta.dirname, '../../.cache/docs');
  const source = codeBlocks('docs/culling-library.md', 'ts')[0].replace(
    'enfilade/cull',
    '../../cull/index.ts',
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/three.ts`, source);
  const { camera, cull, graph, groups } = await import(`${folder}/three.ts`);
  const shown = () => {
    cull(640, 480);
    return groups.map((group) => group.visible);
  };

  camera.position.set(0, 1.5, 3);
  expect(shown()).toEqual([true, true]);
  graph.shut[0] = 1;
  expect(shown()).toEqual([true, false]);
  graph.shut[0] = 0;
  camera.rotation.y = Math.PI / 2;
  expect(shown()).toEqual([true, false]);
});
