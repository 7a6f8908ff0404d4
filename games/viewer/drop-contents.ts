/** Looks inside a drop, so that deciding what it means needs no more reading. */
import { readPack } from 'enfilade/pack';
import { unzip } from '../../formats/pack/unzip.ts';
import { type Drop, LEVEL, MANIFEST, type MapHeading } from './drop-plan.ts';
import { bytesOf, type DroppedFiles, withoutClutter } from './dropped-files.ts';
import type { OpenPack } from './library.ts';

/** A zip that was dropped by itself, or beside a level, stands for the files in it. */
async function withZipOpened(files: DroppedFiles): Promise<DroppedFiles> {
  const [path = '', ...others] = [...files.keys()].filter((each) => /\.(roompack|zip)$/i.test(each));
  const zip = files.get(path);
  if (!zip || others.length > 0 || !/^[^/]*\.zip$/i.test(path)) return files;
  const inner = [...unzip(await bytesOf(zip), path)]
    .map(([name, bytes]) => [name.replaceAll('\\', '/').replace(/^\.?\//, ''), bytes] as const)
    .filter(([name]) => !name.endsWith('/'))
    .map(([name, bytes]) => [name, new File([bytes as BlobPart], name.replace(/.*\//, ''))] as const);
  return withoutClutter([...inner, ...[...files].filter(([each]) => each !== path)]);
}

async function headingOf(map: File, settings?: File): Promise<MapHeading> {
  const text = await map.text();
  // An entity's keys come before the brace of its first brush.
  const sockets = text.split('{').filter((keys) => keys.includes('"func_socket"'));
  return {
    game: /^\/\/ Game: (.*)/m.exec(text)?.[1].trim(),
    sockets: sockets.flatMap((keys) => /"name"\s+"([^"]*)"/.exec(keys)?.[1] ?? []),
    attaches: (await settings?.text())?.includes('"attach"') ?? false,
  };
}

export async function readDrop(dropped: DroppedFiles): Promise<Drop> {
  const [first = 'drop'] = dropped.keys();
  const files = await withZipOpened(dropped);
  const levels = [...files].filter(([path]) => LEVEL.test(path));
  const packs: OpenPack[] = [];
  // A folder of sources often holds packs that were made from them.
  if (levels.length === 0 && ![...files.keys()].some((path) => MANIFEST.test(path))) {
    for (const [path, file] of files) {
      if (/\.(roompack|zip)$/i.test(path))
        packs.push({ name: file.name, pack: readPack(await bytesOf(file), file.name) });
    }
  }
  const [path = '', level] = levels.length === 1 ? levels[0] : [];
  const settings = files.get(path.replace(/\.map$/i, '.bake.json'));
  const map = level && /\.map$/i.test(path) ? await headingOf(level, settings) : undefined;
  return { name: first.split('/')[0], files, packs, map };
}
