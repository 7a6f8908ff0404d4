import { test } from 'vitest';
import { hasShared, shared } from '../support/shared.ts';
import { expectNoHoles } from './holes.ts';

const POSES = Number(process.env.ENFILADE_POSES ?? 100);

const LEVELS = [['the demo', 'games/demo/demo.map', {}]];
if (hasShared) {
  LEVELS.push(
    ['the Panda3D building', shared('data/panda3d-portals/level.glb'), {}],
    ['e0m1', shared('data/librequake/maps/e0m1.map'), { textures: shared('data/librequake') }],
  );
}

test.each(LEVELS)('%s shows no hole under any strategy', (name, path, flags) =>
  expectNoHoles(name, path, flags, POSES),
);
