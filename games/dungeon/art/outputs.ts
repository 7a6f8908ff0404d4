/** The files of the asset pack that every floor shares, by path from `games/`. */
import { gearModels } from './gear.ts';
import { hexerModel } from './hexer.ts';
import { skeletonModel } from './skeleton.ts';
import { fightSounds } from './sounds.ts';

const models = { skeleton: skeletonModel, hexer: hexerModel, ...gearModels };

export const castOutputs = [
  ...Object.entries(models).map(([name, make]) => [`dungeon/cast/${name}.glb`, make] as const),
  ...Object.entries(fightSounds).map(
    ([name, record]) => [`dungeon/cast/${name}.wav`, () => record().wav()] as const,
  ),
];
