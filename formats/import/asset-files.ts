/** The files that the settings' `models`, `sounds` and `images` name. */
import { InputError } from '../pack/error.ts';
import { packName } from '../pack/names.ts';
import { type FoundFile, findPath, findReferenced, listTree } from './files.ts';
import { joinPath } from './paths.ts';
import type { Reading } from './tree.ts';

/** A TGA or WebP beside a PNG, JPEG or TIM of the same name is the same picture, and only the other is used. */
function withoutWorkingCopies(paths: string[]): string[] {
  const stem = (path: string) => path.replace(/\.[^.]*$/, '').toLowerCase();
  const usual = new Set(paths.filter((path) => /\.(png|jpe?g|tim)$/i.test(path)).map(stem));
  return paths.filter((path) => !(/\.(tga|webp)$/i.test(path) && usual.has(stem(path))));
}

/** The files that one settings key names. A folder gives each file in it, named by its path there after the key's name. */
export async function* namedFiles<T extends string | { file: string }>(
  { files, folders, file }: Reading,
  key: string,
  stated: string | Record<string, T> | undefined,
  endings: string[],
): AsyncGenerator<FoundFile & { name: string; entry: T | string }> {
  const seen = new Set<string>();
  const claim = (wanted: string) => {
    const name = packName(wanted);
    if (seen.has(name)) throw new InputError(file, `two of the ${key} are named "${name}". Rename one.`);
    seen.add(name);
    return name;
  };
  for (const [name, entry] of typeof stated === 'string'
    ? [['', stated] as const]
    : Object.entries(stated ?? {})) {
    const path = typeof entry === 'string' ? entry : entry.file;
    const folder = await findPath(files, joinPath(folders[0], path), 'folder');
    const found = folder === undefined && name ? await findReferenced(files, folders, path) : undefined;
    if (found) yield { ...found, name: claim(name), entry };
    else if (folder === undefined) {
      const what = name
        ? `${key}.${name} names "${path}", which`
        : `${key} names the folder "${path}", which`;
      throw new InputError(file, `${what} is missing. Paths start from the level's folder.`);
    } else {
      for (const inner of withoutWorkingCopies(await listTree(files, folder, endings))) {
        const bytes = !/(^|\/)\.[^./][^/]*$/.test(inner) && (await files.read(inner));
        const within = inner.slice(folder.length).replace(/^\/|\.[^.]*$/g, '');
        if (bytes) yield { path: inner, bytes, name: claim(joinPath(name, within)), entry };
      }
    }
  }
}
