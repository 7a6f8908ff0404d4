/** Shows and hides the meshes of one thing's model, by the names that their objects had in the modeler. */
import { fitsPattern } from '../../../formats/pack/pattern.ts';
import type { Game, Thing } from '../../core/index.ts';
import { needFigure } from './figure.ts';
import { lacks } from './names.ts';

function setHidden(
  caller: string,
  game: Game,
  thing: Thing,
  patterns: (string | string[])[],
  hidden: boolean,
): void {
  const figure = needFigure(caller, game, thing);
  const names = figure.follow()?.rig.meshes?.map(({ name }) => name) ?? [];
  const chosen = patterns.flat().flatMap((pattern) => {
    const fitting = names.filter((name) => fitsPattern(name, pattern));
    if (fitting.length === 0) throw lacks(caller, thing, 'mesh', pattern, names);
    return fitting;
  });
  for (const name of chosen) figure.setHidden(name, hidden);
}

/** Stops drawing, and hitting, some meshes of a thing. In a name, `*` stands for any letters. */
export function hideMeshes(game: Game, thing: Thing, ...names: string[]): void {
  setHidden('hideMeshes', game, thing, names, true);
}

/** Shows meshes that `hideMeshes` hid. */
export function showMeshes(game: Game, thing: Thing, ...names: string[]): void {
  setHidden('showMeshes', game, thing, names, false);
}
