/** A model's settings choose which of its file's clips and meshes it keeps, and whose clips it borrows. */
import { InputError } from '../pack/error.ts';
import { packName } from '../pack/names.ts';
import { fitsPattern } from '../pack/pattern.ts';
import { didYouMean } from './names.ts';
import type { ModelSettings } from './settings.ts';
import { type Reading, type Tree, withDescendants } from './tree.ts';

/** Takes from the tree the clips and meshes that the settings in `file` do not list. */
export function keepListedParts(
  tree: Tree,
  model: string,
  { clips, meshes }: Omit<ModelSettings, 'file'>,
  file: string,
): void {
  function listed<Part extends { name: string }>(parts: Part[], key: string, patterns?: string[]): Part[] {
    if (!patterns) return parts;
    const names = parts.map(({ name }) => name);
    const stray = patterns.find((pattern) => !names.some((name) => fitsPattern(name, pattern)));
    if (stray !== undefined) {
      const remedy = didYouMean(stray, names) || ` It has no ${key}.`;
      throw new InputError(
        file,
        `models.${model}.${key} lists "${stray}", which ${tree.file} lacks.${remedy}`,
      );
    }
    return parts.filter(({ name }) => patterns.some((pattern) => fitsPattern(name, pattern)));
  }

  tree.clips = listed(tree.clips, 'clips', clips);
  const objects = withDescendants(tree.roots).filter(({ mesh }) => mesh);
  const kept = new Set(listed(objects, 'meshes', meshes));
  for (const object of objects) if (!kept.has(object)) object.mesh = undefined;
}

export const lendersOf = ({ clipsFrom }: Omit<ModelSettings, 'file'>): string[] | undefined =>
  clipsFrom === undefined ? undefined : [clipsFrom].flat().map(packName);

/** Checks that each model whose clips are borrowed is among `models`, and has the borrower's skeleton. */
export function checkLenders({ scene, file, warn }: Reading, models: Map<string, number>): void {
  for (const [name, index] of models) {
    const { nodes = [], clipsFrom = [] } = scene.models[index].rig ?? {};
    const bones = new Set(nodes.map((node) => node.name));
    for (const lender of clipsFrom) {
      const where = `models.${name}.clipsFrom names "${lender}"`;
      const model = scene.models[models.get(lender) ?? -1];
      if (!model)
        throw new InputError(
          file,
          `${where}, which is not among the models.${didYouMean(lender, [...models.keys()])}`,
        );
      if (model.shared) continue;
      const { rig } = model;
      if (!rig?.clips.length)
        throw new InputError(file, `${where}, which has no clips of its own. Name one that has.`);
      if (!rig.clips.some(({ tracks }) => tracks.some(({ node }) => bones.has(rig.nodes[node].name))))
        warn(`${where}, whose clips move none of its bones. Give the bones of both the same names.`);
    }
  }
}
