/** `enfilade zip`: a built game as one zip with `index.html` at its top, which is the form that itch.io takes. */
import { join, resolve } from 'node:path';
import { zipSync } from 'fflate';
import { counted } from '../import/counts.ts';
import { InputError } from '../pack/index.ts';
import { filesUnder, readInput, writeZip } from './disk.ts';
import { kilobytes, print } from './terminal.ts';

export async function zip(folder: string, { output }: { output: string }): Promise<void> {
  const paths = filesUnder(folder).filter((path) => resolve(folder, path) !== resolve(output));
  if (!paths.includes('index.html')) {
    throw new InputError(
      folder,
      'it has no index.html. Run "npm run build", and name the folder that it makes.',
    );
  }
  const files: Record<string, Uint8Array> = {};
  for (const path of paths) files[path] = await readInput(join(folder, path));
  const bytes = zipSync(files);
  await writeZip(output, bytes);
  print(`Wrote ${output} (${counted(paths.length, 'file')}, ${kilobytes(bytes)})`);
}
