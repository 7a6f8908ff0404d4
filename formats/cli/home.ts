/** Where this package lies, whether it runs built or from source. */
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A path inside the package, which finds itself by its own name. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('enfilade/package.json')), ...parts);
}
