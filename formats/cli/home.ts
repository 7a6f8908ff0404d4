/** Where this package lies, whether it runs built or from source. */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { InputError } from '../pack/error.ts';

export interface Manifest {
  version: string;
  files: string[];
  devDependencies: Record<string, string>;
}

/** A path inside the package, which finds itself by its own name. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('enfilade/package.json')), ...parts);
}

/** A path inside `dist`, which a fresh checkout lacks. */
export function builtPath(...parts: string[]): string {
  const path = packagePath('dist', ...parts);
  if (!existsSync(path)) throw new InputError(path, 'Enfilade is not built. Run "npm run build".');
  return path;
}

export const readManifest = (): Manifest => JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
