/** `enfilade pack`: an edited folder back to a pack or, with `--over`, to a mod that holds only what differs. */
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, extname, join, sep } from 'node:path';
import { bakeLevel, memoryFiles } from '../baker.ts';
import { counted } from '../import/counts.ts';
import { type Draft, readDraft } from '../modding/draft.ts';
import { type FileMap, readFolder } from '../modding/unpack.ts';
import { InputError, mergePacks, type Pack, writePack } from '../pack/index.ts';
import { LIMITS } from '../pack/limits.ts';
import { tidyPaths } from '../pack/read.ts';
import { unzip } from '../pack/unzip.ts';
import { readInput, refusal, writeZip } from './disk.ts';
import { readEachPack } from './packs.ts';
import { kilobytes, note, print, showProgress, warn } from './terminal.ts';

interface PackFlags {
  output: string;
  over?: string[];
  wing?: string;
  name?: string;
  author?: string;
  modVersion?: string;
}

/** A link that leads out of the folder is skipped, so that a stranger's folder cannot pack a private file. */
function listFolder(folder: string): string[] {
  const root = realpathSync(folder) + sep;
  const paths: string[] = [];
  const folders = [''];
  let bytes = 0;
  for (const inner of folders) {
    for (const entry of readdirSync(join(folder, inner), { withFileTypes: true })) {
      const path = inner + entry.name;
      const place = join(folder, path);
      if (/^\.|\.(roompack|zip)$/i.test(entry.name)) continue;
      if (entry.isDirectory()) folders.push(`${path}/`);
      else if (existsSync(place) && realpathSync(place).startsWith(root) && statSync(place).isFile()) {
        paths.push(path);
        bytes += statSync(place).size;
      } else warn(`${place} is left out, since it is not a file inside the folder.`);
      if (paths.length > LIMITS.files || bytes > LIMITS.inflatedBytes)
        throw new InputError(folder, 'holds more than a pack can. Name the folder that has pack.json.');
    }
  }
  return paths.sort();
}

async function readSource(source: string, { output, over = [] }: PackFlags): Promise<FileMap> {
  try {
    const paths = statSync(source).isDirectory() ? listFolder(source) : undefined;
    const inputs = [...over, source, ...(paths ?? []).map((path) => join(source, path))];
    const target = existsSync(output) && realpathSync(output);
    if (target && inputs.some((path) => existsSync(path) && realpathSync(path) === target))
      throw new InputError(output, 'the pack is made from this file. Give -o another name.');
    if (!paths) return unzip(await readInput(source), source);
    const files: FileMap = new Map();
    for (const path of paths) files.set(path, await readInput(join(source, path)));
    return files;
  } catch (error) {
    throw refusal(source, error);
  }
}

async function bakeWing(draft: Draft, source: string, wanted: string): Promise<Pack> {
  const path = `maps/${basename(wanted.toLowerCase(), '.map')}.map`;
  if (!draft.maps.some((map) => map.path === path)) {
    const names = draft.maps.map((map) => basename(map.path, '.map')).join(', ') || 'none';
    throw new InputError(source, `has no ${path}. Its maps are: ${names}.`);
  }
  const { pack, summary } = await bakeLevel(path, memoryFiles(draft.sources(path)), {
    onProgress: showProgress(),
  });
  summary.warnings.forEach(warn);
  return draft.wing(path, pack);
}

async function makeMod(
  files: FileMap,
  source: string,
  { over = [], wing, output }: PackFlags,
): Promise<Pack> {
  const bases = await readEachPack(over);
  const base = mergePacks(bases, over);
  const draft = readDraft(files, base, source);
  draft.warnings.forEach(warn);
  const made = wing ? { pack: await bakeWing(draft, source, wing), warnings: [] } : draft.changes();
  for (const { path, edited } of wing ? [] : draft.maps)
    if (edited) note(`${path} is not in this mod. Add --wing ${basename(path, '.map')} to make a mod of it.`);
  if (!made) throw new InputError(source, `nothing in it differs from ${over.join(' and ')}. Edit it first.`);
  made.warnings.forEach(warn);
  const { about } = made.pack;
  const isUnnamed = wing || about.name === `${base.about.name}-mod` || !tidyPaths(files).has('pack.json');
  const mod = {
    ...made.pack,
    about: {
      ...about,
      name: isUnnamed ? basename(output, extname(output)) : about.name,
      needs: [...new Set([...bases.map((each) => each.about.name), ...(about.needs ?? [])])],
    },
  };
  // A mod that would not load is refused now, while its maker can mend it.
  mergePacks([...bases, { ...mod, about: { ...mod.about, needs: [] } }], [...over, source]);
  return mod;
}

function makeWhole(files: FileMap, source: string): Pack {
  const { pack, warnings } = readFolder(files, source);
  warnings.forEach(warn);
  return pack;
}

export async function pack(source: string, flags: PackFlags): Promise<void> {
  const files = await readSource(source, flags);
  const made = flags.over ? await makeMod(files, source, flags) : makeWhole(files, source);
  const { name = made.about.name, author = made.about.author, modVersion = made.about.version } = flags;
  const bytes = writePack({ ...made, about: { ...made.about, name, author, version: modVersion } });
  await writeZip(flags.output, bytes);
  const contents = [
    made.level && (made.about.attach ? `a wing at "${made.about.attach.to}"` : 'a level'),
    made.textures.size && counted(made.textures.size, 'texture'),
    made.models.size && counted(made.models.size, 'model'),
    made.sounds.size && counted(made.sounds.size, 'sound'),
    made.entities.length && counted(made.entities.length, 'entity', 'entities'),
    made.about.removes?.length && counted(made.about.removes.length, 'removal'),
  ];
  print(`Wrote ${flags.output} (${[kilobytes(bytes), ...contents].filter(Boolean).join(', ')})`);
}
