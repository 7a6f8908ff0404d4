/** A pack as files that anyone can edit, and back. Textures travel as PNG, and lose no colour either way. */
import { encode } from 'fast-png';
import { strToU8 } from 'fflate';
import { resize } from '../bake/textures/resize.ts';
import { rejectAccidents } from '../import/accidents.ts';
import { decodeImage } from '../import/image.ts';
import { parseEditedJson } from '../import/json.ts';
import { decodeText } from '../import/text.ts';
import { LIMITS } from '../pack/limits.ts';
import type { FileMap } from '../pack/mods/assets.ts';
import { type ModFiles, readModFiles } from '../pack/mods/read.ts';
import { tidyPaths } from '../pack/read.ts';
import { textureFromRgba, textureToRgba } from '../pack/rgba.ts';
import { isModelFile } from '../pack/tables.ts';
import type { Pack, Texture } from '../pack/types.ts';
import { packToFiles } from '../pack/write.ts';

export type { FileMap };

/** Full colour and not indexed, since editors would hold the modder to an indexed file's palette. */
const toPng = (texture: Texture): Uint8Array =>
  encode({ width: texture.width, height: texture.height, data: textureToRgba(texture), channels: 4 });

/** The pack's files, with `textures/NAME.png` in place of each TIM. No path leads out of the folder. */
export function unpackPack(pack: Pack): FileMap {
  const pngs = new Map([...pack.textures].map(([name, texture]) => [name, toPng(texture)]));
  return packToFiles({ ...pack, textures: new Map(), pngs: new Map([...pngs, ...pack.pngs]) });
}

/** The same picture at the least depth that holds all its colours and fits its width. */
function withPalette(direct: Texture): Texture {
  const colors = [...new Set(direct.texels)].sort((a, b) => a - b);
  const bits = ([4, 8] as const).find(
    (depth) => colors.length <= 2 ** depth && !((direct.width * depth) % 16),
  );
  if (!bits) return direct;
  const entries = new Map(colors.map((color, entry) => [color, entry]));
  const palette = new Uint16Array(2 ** bits);
  palette.set(colors);
  return {
    ...direct,
    bits,
    palette,
    texels: Uint8Array.from(direct.texels, (color) => entries.get(color) ?? 0),
  };
}

/** The same pack with its PNGs as textures. One over 256 pixels a side is scaled down. */
export function decodeTextures(pack: Pack, file: string): Pack {
  const textures = new Map(pack.textures);
  for (const [name, bytes] of pack.pngs) {
    const image = decodeImage(bytes, name, `${file}: textures/${name}.png`);
    const [width, height] = [image.width, image.height].map((side) => Math.min(side, LIMITS.textureSide));
    textures.set(name, withPalette(textureFromRgba(width, height, resize(image, width, height, true))));
  }
  return { ...pack, textures, pngs: new Map() };
}

/** The files of a folder that go into its pack as they are. PNGs are checked as they are decoded. */
const PACKED = /^(pack\.json|(level|sounds|textures)\/.+\.(json|bin|tim|wav|ogg|mp3))$/;

/** JSON in any encoding, with comments and trailing commas, as the plain JSON that a pack holds. */
function plainJson(bytes: Uint8Array, file: string): Uint8Array {
  // The pack's reader refuses these, and says why.
  if (bytes.length > LIMITS.jsonBytes) return bytes;
  const text = decodeText(bytes);
  try {
    JSON.parse(text);
    return strToU8(text);
  } catch {
    return strToU8(JSON.stringify(parseEditedJson(text, file)));
  }
}

/** The files that `unpackPack` gave, however they have been edited. `game` is the pack that they came from. */
export function readFolder(untidy: FileMap, folder: string, game?: Pack): ModFiles {
  const files = tidyPaths(untidy);
  for (const [path, bytes] of files) {
    // A pack may hold an empty table or sound, and whatever it holds must pack again.
    if (!(PACKED.test(path) || isModelFile(path)) || (bytes.length === 0 && !path.endsWith('.json')))
      continue;
    rejectAccidents(bytes, `${folder}: ${path}`);
    if (path.endsWith('.json')) files.set(path, plainJson(bytes, `${folder}: ${path}`));
  }
  const read = readModFiles(files, folder, game);
  return { ...read, pack: decodeTextures(read.pack, folder) };
}

export const packFolder = (files: FileMap, folder = 'folder'): Pack => readFolder(files, folder).pack;
