/**
 * A copy of this package that npm can install, for games made where the registry does not have it.
 * `npm pack` cannot make one: it runs `prepare`, and an installed package has no source to build.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import { filesUnder } from './disk.ts';
import { builtPath, packagePath, readManifest } from './home.ts';

/** Going by the record that npm keeps in `node_modules`. Without one, the answer is no. */
export function cameFromRegistry(): boolean {
  try {
    const { packages } = JSON.parse(readFileSync(packagePath('..', '.package-lock.json'), 'utf8'));
    return /^https?:.*\/enfilade\/-\/enfilade-/.test(packages['node_modules/enfilade'].resolved);
  } catch {
    return false;
  }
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
  const files = [
    { name: 'package/package.json', data: JSON.stringify({ ...manifest, scripts: undefined }, null, 2) },
    ...paths.map((path) => ({ name: `package/${path}`, data: readFileSync(packagePath(path)) })),
  ];
  return gzipSync(createTar(files, { attrs: { mode: '644', mtime: 0 } }));
}
