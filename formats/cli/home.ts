/** Where this package lies, whether it runs built or from source. */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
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

/** A script of this folder that Node runs by path, and the flags that it needs: Enfilade's own checkout runs from source. */
export function siblingScript(name: string): { path: string; execArgv: string[] } {
  const here = fileURLToPath(import.meta.url);
  const loader = here.endsWith('.ts') && pathToFileURL(createRequire(here).resolve('tsx')).href;
  return { path: join(dirname(here), name + extname(here)), execArgv: loader ? ['--import', loader] : [] };
}

/** What starts a module in a worker. Node does not pass the loader of TypeScript on to those. */
export function workerUrl(module: string): URL {
  if (!module.endsWith('.ts')) return new URL(module);
  const loader = import.meta.resolve('tsx/esm/api');
  const code = `(await import(${JSON.stringify(loader)})).register(); await import(${JSON.stringify(module)});`;
  return new URL(`data:text/javascript,${encodeURIComponent(code)}`);
}
