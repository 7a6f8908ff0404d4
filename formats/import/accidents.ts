/** Files that are not what their name says, known by their first bytes, each with what to do about it. */
import { InputError } from '../pack/error.ts';
import { LIMITS } from '../pack/limits.ts';
import { endingOf } from './paths.ts';

const EXPORT_GLTF = 'choose File > Export > glTF 2.0, and bake the .glb that it writes.';
const BLEND = `is Blender's own file, which only Blender can read. In Blender, ${EXPORT_GLTF}`;
const FBX = `is an FBX file, which Enfilade does not read. Import it in Blender, then ${EXPORT_GLTF}`;

const BY_START: [RegExp, string][] = [
  [
    /^version https:\/\/git-lfs/,
    'is a Git LFS pointer, not the file itself. Run "git lfs install" and "git lfs pull" in its repository.',
  ],
  [
    /^(<!doctype html|<html|<head|<body|<!--|404:? not found)/i,
    'is a web page, not the file itself. The download probably failed: fetch it again by its "raw" or download link.',
  ],
  [/^BLENDER/, BLEND],
  [/^(Kaydara FBX|; FBX \d)/, FBX],
];

/** Blender compresses its files, and they then start as any other zstd or gzip file does. */
const BY_ENDING = new Map([
  ['blend', BLEND],
  ['blend1', BLEND],
  ['fbx', FBX],
]);

/** The first bytes of a file, one to a character. */
export const startOf = (bytes: Uint8Array, length: number) =>
  String.fromCharCode(...bytes.subarray(0, length));

/** Throws when a file is empty, too large, or one of the usual accidents. */
export function rejectAccidents(bytes: Uint8Array, file: string): void {
  if (bytes.length === 0) throw new InputError(file, 'is empty. Save or export it again.');
  if (bytes.length > LIMITS.fileBytes) {
    throw new InputError(
      file,
      `is ${bytes.length} bytes long; the limit is ${LIMITS.fileBytes}. Split it up.`,
    );
  }
  const start = new TextDecoder().decode(bytes.subarray(0, 256)).trimStart();
  const problem = BY_START.find(([pattern]) => pattern.test(start))?.[1] ?? BY_ENDING.get(endingOf(file));
  if (problem) throw new InputError(file, problem);
}
