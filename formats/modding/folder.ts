/**
 * The modding folder: a game's pack, unpacked, that is also a game folder for TrenchBroom. It has the
 * editor's configuration, the game's entities as an FGD, and a map to start from for each socket.
 */
import { encode } from 'fast-png';
import { strToU8 } from 'fflate';
import { uniqueNamer } from '../import/names.ts';
import { trenchBroomFiles } from '../import/quake/trenchbroom/folder.ts';
import { packName } from '../pack/names.ts';
import type { Pack } from '../pack/types.ts';
import { zipFiles } from '../pack/write.ts';
import { classesOf } from './classes.ts';
import { PLAIN } from './decor.ts';
import { mapText, stubMap } from './stub.ts';
import { type FileMap, unpackPack } from './unpack.ts';

const README = `This folder is the game, taken apart so that you can change it.

To repaint    Edit the pictures in "textures". Keep their names. Any size will do.
To add a wing Copy this folder into TrenchBroom's "games" folder, and make the copy that game's path in
              the editor's preferences. Open a map in its "maps" folder: there is one for each place
              where a wing can attach. Build on, but leave the func_socket as it is.
To change     Replace a file in "sounds", or edit the "entities" of pack.json in a text editor.

Then open the game in the viewer, drop this folder on it, and save the mod from its Mod panel.
`;

/** A name as one part of a path. */
const flatName = (name: string): string => packName(name).replaceAll('/', '-');

/** Each socket's stub, by its path in the folder. */
export function stubMaps(pack: Pack): Map<string, string> {
  const { level } = pack;
  const unique = uniqueNamer();
  const game = mapText(flatName(pack.about.name));
  return new Map(
    level?.sockets.map((socket) => [
      `maps/${unique(flatName(socket.name))}.map`,
      stubMap(pack, level, socket, game),
    ]),
  );
}

/** The texture of a stub in a game that has none, with its path. */
export function plainFile(): [string, Uint8Array] {
  const data = new Uint8Array(32 * 32).map((_, i) => (i % 32 && i >> 5 ? 176 : 152));
  return [`textures/${PLAIN.texture}.png`, encode({ width: 32, height: 32, data, channels: 1 })];
}

export function moddingFiles(pack: Pack): FileMap {
  return new Map([
    ['README.txt', strToU8(README.replaceAll('\n', '\r\n'))],
    ...trenchBroomFiles({ name: mapText(flatName(pack.about.name)), classes: classesOf(pack) }),
    plainFile(),
    ...unpackPack(pack),
    ...[...stubMaps(pack)].map(([path, text]) => [path, strToU8(text)] as const),
  ]);
}

/** The modding folder of a game's pack as a zip, inside one folder that has the pack's name. */
export function moddingZip(pack: Pack): Uint8Array {
  const folder = flatName(pack.about.name);
  return zipFiles(new Map([...moddingFiles(pack)].map(([path, bytes]) => [`${folder}/${path}`, bytes])));
}
