/**
 * `enfilade unpack`: a pack to a folder. The pack may be a stranger's and the folder may hold a day's edits,
 * so every target is checked first, and all is written aside before any of it is moved into place.
 */
import { lstatSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { counted } from '../import/counts.ts';
import { unnamedWarning } from '../modding/classes.ts';
import { moddingFiles } from '../modding/folder.ts';
import { type FileMap, unpackPack } from '../modding/unpack.ts';
import { InputError } from '../pack/index.ts';
import { refusal } from './disk.ts';
import { readEachPack } from './packs.ts';
import { print, warn } from './terminal.ts';

interface UnpackFlags {
  output: string;
  force?: boolean;
  editor?: boolean;
}

/** Whether a file that is there already holds something else. It refuses links, which may lead anywhere. */
function differs(folder: string, path: string, bytes: Uint8Array): boolean {
  let place = folder;
  for (const part of path.split('/')) {
    place = join(place, part);
    const found = lstatSync(place, { throwIfNoEntry: false });
    if (!found) return false;
    if (found.isSymbolicLink())
      throw new InputError(place, 'is a link, and unpack writes only inside its folder. Remove it.');
  }
  if (!lstatSync(place).isFile()) throw new InputError(place, 'is not a file. Move it out of the way.');
  return !readFileSync(place).equals(bytes);
}

function writeFolder(folder: string, files: FileMap): void {
  const made = mkdirSync(folder, { recursive: true });
  const aside = mkdtempSync(join(folder, '.unpacking-'));
  try {
    for (const [path, bytes] of files) {
      mkdirSync(dirname(join(aside, path)), { recursive: true });
      writeFileSync(join(aside, path), bytes);
    }
    // pack.json goes last, so that a folder which has one is whole.
    for (const path of [...files.keys()].sort(
      (a, b) => Number(a === 'pack.json') - Number(b === 'pack.json'),
    )) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      renameSync(join(aside, path), join(folder, path));
    }
  } catch (error) {
    if (made) rmSync(made, { recursive: true, force: true });
    throw error;
  } finally {
    rmSync(aside, { recursive: true, force: true });
  }
}

export async function unpack(file: string, { output, force, editor }: UnpackFlags): Promise<void> {
  const [pack] = await readEachPack([file]);
  const files = editor ? moddingFiles(pack) : unpackPack(pack);
  try {
    const edited = [...files].filter(([path, bytes]) => differs(output, path, bytes));
    if (edited.length > 0 && !force) {
      throw new InputError(
        output,
        `unpacking would overwrite ${counted(edited.length, 'changed file')}, such as ${edited[0][0]}. Choose another folder, or add --force.`,
      );
    }
    writeFolder(output, files);
  } catch (error) {
    throw refusal(output, error);
  }
  const unnamed = editor && unnamedWarning(pack);
  if (unnamed) warn(`${file}: ${unnamed}`);
  print(`Wrote ${counted(files.size, 'file')} to ${output}`);
}
