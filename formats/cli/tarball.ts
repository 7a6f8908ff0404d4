/**
 * A copy of this package that npm can install, for games made where the registry does not have it.
 * `npm pack` cannot make one: it runs `prepare`, and an installed package has no source to build.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { filesUnder } from './disk.ts';
import { builtPath, packagePath, readManifest } from './home.ts';

const BLOCK = 512;

/** Going by the record that npm keeps in `node_modules`. Without one, the answer is no. */
export function cameFromRegistry(): boolean {
  try {
    const { packages } = JSON.parse(readFileSync(packagePath('..', '.package-lock.json'), 'utf8'));
    return /^https?:.*\/enfilade\/-\/enfilade-/.test(packages['node_modules/enfilade'].resolved);
  } catch {
    return false;
  }
}

/** One file as POSIX ustar has it: a header block, then the content, padded to whole blocks. */
function tarEntry(path: string, content: Uint8Array): Buffer {
  const entry = Buffer.alloc(BLOCK + Math.ceil(content.length / BLOCK) * BLOCK);
  const octal = (value: number, at: number, digits: number) =>
    entry.write(value.toString(8).padStart(digits, '0'), at);
  const slash = path.lastIndexOf('/');
  entry.write(path.slice(slash + 1), 0);
  entry.write(path.slice(0, slash), 345);
  octal(0o644, 100, 7);
  octal(content.length, 124, 11);
  // The checksum's own field counts as spaces, and type 0 is a plain file.
  entry.write('        0', 148);
  entry.write('ustar\x0000', 257);
  const checksum = entry.subarray(0, BLOCK).reduce((sum, byte) => sum + byte, 0);
  octal(checksum, 148, 7);
  entry.set(content, BLOCK);
  return entry;
}

export function ownTarball(): Uint8Array {
  builtPath('engine', 'index.js');
  const manifest = readManifest();
  const leftOut = manifest.files.filter((name) => name.startsWith('!')).map((name) => `${name.slice(1)}/`);
  const paths = [
    ...readdirSync(packagePath()).filter((name) => /^(LICENSE|README\.md)$/.test(name)),
    ...manifest.files
      .filter((name) => !name.startsWith('!'))
      .flatMap((folder) => filesUnder(packagePath(folder)).map((path) => `${folder}/${path}`))
      .filter((path) => !leftOut.some((folder) => path.startsWith(folder))),
  ];
  return gzipSync(
    Buffer.concat([
      tarEntry(
        'package/package.json',
        Buffer.from(JSON.stringify({ ...manifest, scripts: undefined }, null, 2)),
      ),
      ...paths.map((path) => tarEntry(`package/${path}`, readFileSync(packagePath(path)))),
      Buffer.alloc(BLOCK * 2),
    ]),
  );
}
