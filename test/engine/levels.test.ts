import { test } from 'vitest';
import { expectNoHoles } from './holes.ts';

test('the demo shows no hole under any strategy', () =>
  expectNoHoles('the demo', 'games/demo/demo.map', {}, 16));
