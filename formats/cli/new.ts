/** `enfilade new`: a game project, copied from the starter, with a name and an id of its own. */
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InputError } from '../pack/index.ts';
import { refusal, writeWhole } from './disk.ts';
import { packagePath, readManifest } from './home.ts';
import { cameFromRegistry, ownTarball } from './tarball.ts';
import { print } from './terminal.ts';

/** What a folder may hold and still count as empty. */
const HARMLESS = /^\.(git|DS_Store)$|^(Thumbs\.db|desktop\.ini)$/;

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2022',
    module: 'ESNext',
    moduleResolution: 'Bundler',
    types: ['vite/client', 'enfilade/client'],
    strict: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
  exclude: ['node_modules', 'dist', 'vite.config.ts'],
};

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** A name that npm accepts. */
function slugOf(title: string): string {
  const words = title
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const slug = words?.join('-').slice(0, 60) ?? 'game';
  // A package cannot depend on one of its own name.
  return ['enfilade', 'vite', 'typescript'].includes(slug) ? `${slug}-game` : slug;
}

function projectFiles(title: string): Map<string, string | Uint8Array> {
  const name = slugOf(title);
  const { version, devDependencies } = readManifest();
  const starter = packagePath('games', 'starter');
  const files = new Map<string, string | Uint8Array>(
    readdirSync(starter).map((file) => [file, readFileSync(join(starter, file))]),
  );
  const fill = (file: string, blank: string, text: string) =>
    files.set(
      file,
      String(files.get(file)).replaceAll(blank, () => text),
    );
  fill('main.ts', 'enfilade-starter', `${name}-${randomBytes(4).toString('hex')}`);
  fill(
    'index.html',
    'My game',
    title.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`),
  );
  fill('README.md', 'My game', title);

  // A tarball or a checkout may move or go, so the game keeps a copy of its own.
  const tarball = cameFromRegistry() ? undefined : `vendor/enfilade-${version}.tgz`;
  if (tarball) files.set(tarball, ownTarball());
  const manifest = {
    name,
    private: true,
    type: 'module',
    scripts: {
      start: 'vite',
      dev: 'vite',
      headset: 'vite --host',
      types: 'tsc',
      build: 'vite build',
      zip: `vite build && enfilade zip dist -o ${name}.zip`,
    },
    dependencies: { enfilade: tarball ? `file:${tarball}` : `^${version}` },
    devDependencies: { typescript: devDependencies.typescript, vite: devDependencies.vite },
  };
  return files
    .set('package.json', asJson(manifest))
    .set('tsconfig.json', asJson(TSCONFIG))
    .set('.gitignore', `node_modules\ndist\n${name}.zip\n*.blend1\n`);
}

function expectEmpty(folder: string): void {
  try {
    if (!existsSync(folder) || readdirSync(folder).every((name) => HARMLESS.test(name))) return;
  } catch (error) {
    throw refusal(folder, error);
  }
  throw new InputError(folder, 'this folder is not empty. Name a new one.');
}

export async function newProject(folder: string): Promise<void> {
  expectEmpty(folder || '.');
  const files = projectFiles(basename(resolve(folder)));
  try {
    for (const [file, content] of files) await writeWhole(join(folder, file), content);
  } catch (error) {
    // Half a project would make the next try refuse the folder.
    for (const file of files.keys()) {
      const made = join(folder, file.split('/')[0]);
      if (existsSync(made)) rmSync(made, { recursive: true });
    }
    throw error;
  }
  const path = /^[\w./\\:-]+$/.test(folder) ? folder : `"${folder}"`;
  print(`Made a game in ${folder}. To play it:\n\n  cd ${path}\n  npm install\n  npm start\n`);
}
