/** From a mod's files to a pack that fits the game. It runs at each load, so all decoding is remembered. */
import { changesOver, same } from '../../../formats/pack/changes.ts';
import { InputError } from '../../../formats/pack/error.ts';
import { type FileMap, isJpeg } from '../../../formats/pack/mods/assets.ts';
import { readModFiles } from '../../../formats/pack/mods/read.ts';
import { decodePng } from '../../../formats/pack/pngs.ts';
import type { Pack, SoundFile, Texture } from '../../../formats/pack/types.ts';
import { unzipAsync } from '../../../formats/pack/unzip.ts';
import type { StoredMod } from './store.ts';

export interface ReadMod {
  pack: Pack;
  /** False if its maker gave it no name, so that another of the same name is no update of it. */
  isNamed: boolean;
  warnings: string[];
}

/** What the viewer calls a mod whose name was left empty. */
const PLACEHOLDER = /^my-mod(-|$)/;

function remembered<Result>(compute: (bytes: Uint8Array, file: string, path: string) => Promise<Result>) {
  const results = new WeakMap<Uint8Array, Promise<Result>>();
  return (bytes: Uint8Array, file: string, path = ''): Promise<Result> => {
    const result = results.get(bytes) ?? compute(bytes, file, path);
    results.set(bytes, result);
    return result;
  };
}

async function jpegToPng(bytes: Uint8Array): Promise<Uint8Array> {
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart]));
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

const filesOf = remembered<FileMap>(unzipAsync);

const textureOf = remembered<Texture>(async (bytes, file, name) => {
  const damaged = (): never => {
    throw new InputError(file, `textures/${name} is not a readable JPEG. Save it again as a PNG.`);
  };
  return decodePng(
    isJpeg(bytes) ? await jpegToPng(bytes).catch(damaged) : bytes,
    file,
    `textures/${name}.png`,
  );
});

/** Decoding takes the buffer away, so it gets a copy. The lowest rate takes the least memory. */
const canPlay = remembered((bytes) =>
  new OfflineAudioContext(1, 1, 8000).decodeAudioData(new Uint8Array(bytes).buffer).then(
    () => true,
    () => false,
  ),
);

/** Leaves out the sounds that this browser cannot play, so that the game's own are heard. */
async function playableSounds(mod: StoredMod, { sounds }: Pack, warnings: string[]) {
  if (mod.soundsPlay) return sounds;
  const playable = new Map<string, SoundFile>();
  for (const [name, sound] of sounds) {
    if (await canPlay(sound.bytes, mod.file)) playable.set(name, sound);
    else
      warnings.push(
        `This browser cannot play sounds/${name}.${sound.format}. Save it again as a WAV or an MP3.`,
      );
  }
  mod.soundsPlay = playable.size === sounds.size;
  return playable;
}

/** `game` is the game's own packs, merged. What is learned of the mod is noted in its record. */
export async function readMod(mod: StoredMod, game: Pack): Promise<ReadMod> {
  const { file } = mod;
  const { pack: read, isNamed, files, warnings } = readModFiles(await filesOf(mod.bytes, file), file, game);
  const textures = new Map(read.textures);
  // One at a time, since each may be large before it is scaled down.
  for (const [name, bytes] of read.pngs) textures.set(name, await textureOf(bytes, file, name));
  let pack: Pack = { ...read, textures, pngs: new Map() };

  const hasGamesName = read.about.name === game.about.name;
  // The game's whole folder, edited: only the edits count, or its level would replace every wing.
  if (read.level && !read.about.attach && (hasGamesName || same(read.level, game.level))) {
    mod.copyOf ??= game.about.name;
    pack = changesOver(game, pack);
  }
  if (mod.copyOf !== undefined) pack.about = { ...pack.about, needs: [mod.copyOf] };
  if ([...files.keys()].some((path) => path.endsWith('.map')))
    warnings.push('Its maps are left out. To make a wing of one, drop the folder on the viewer.');
  return {
    pack: { ...pack, sounds: await playableSounds(mod, pack, warnings) },
    isNamed: isNamed && !hasGamesName && !PLACEHOLDER.test(read.about.name),
    warnings,
  };
}
