/** From a draft to the mods that it makes. It loads only when wanted, since it brings part of the baker. */
import { localize } from 'enfilade';
import { type Draft, moddingZip, readDraft } from 'enfilade/bake';
import type { Pack } from 'enfilade/pack';
import { packFolder } from '../../formats/modding/unpack.ts';
import { effectsOf } from '../../formats/pack/mods/effects.ts';
import { wordChange } from '../../formats/pack/mods/wording.ts';
import { bakeInWorker } from './baking.ts';
import type { Job, OpenPack } from './library.ts';
import { reworded } from './report.ts';

export { moddingZip, packFolder, readDraft };

/** One file to save: a wing, or all the other changes. */
export interface Part extends OpenPack {
  /** The path of a wing's map. */
  map?: string;
  summary: string;
  /** What it adds, replaces and removes, as a player will be told. */
  changes: string[];
  warnings: string[];
}

const counted = (count: number, one: string, many = `${one}s`): string[] =>
  count ? [`${count} ${count === 1 ? one : many}`] : [];

function summaryOf({ level, about, textures, models, sounds, entities }: Pack): string {
  if (level) return about.attach ? `A wing at “${about.attach.to}”` : 'A new level';
  return [
    ...counted(textures.size, 'texture'),
    ...counted(models.size, 'model'),
    ...counted(sounds.size, 'sound'),
    ...counted(entities.length + (about.removes?.length ?? 0), 'entity', 'entities'),
  ].join(', ');
}

/** `maps` are those to bake as wings. The other changes come first, in the order that they must load. */
export async function partsOf(
  { draft, name, maps }: { draft: Draft; name: string; maps: string[] },
  game: Pack,
  job: Job,
): Promise<Part[]> {
  const describe = (pack: Pack) => ({
    summary: summaryOf(pack),
    changes: effectsOf(pack, game).changes.map((change) => wordChange(change, localize)),
  });
  const wings: Part[] = [];
  for (const map of maps) {
    const sources = [...draft.sources(map)];
    const files = new Map(sources.map(([path, bytes]) => [path, new File([bytes as BlobPart], path)]));
    const baked = await bakeInWorker({ level: map, files }, job);
    const pack = draft.wing(map, baked.pack);
    const warnings = baked.report?.warnings.map((warning) => `${map}: ${reworded(warning)}`) ?? [];
    wings.push({ ...baked, pack, map, ...describe(pack), warnings });
  }
  const changes = draft.changes(wings.map(({ pack }) => pack));
  return changes ? [{ ...changes, name, ...describe(changes.pack) }, ...wings] : wings;
}
