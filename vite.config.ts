/**
 * `vite` serves the site from source, and `vite build --mode site` makes it static in `site/`.
 * Plain `vite build` makes the package in `dist/`: the library with a module for each source file, so that a
 * game's bundler can drop what it does not use, and the two pages that the command serves.
 * `--mode library`, `stage` or `viewer` builds that part alone.
 */
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import { enfilade } from './formats/cli/vite.ts';

const root = import.meta.dirname;

const LIBRARY = [
  'engine/index.ts',
  'cull/index.ts',
  'formats/pack/index.ts',
  'formats/baker.ts',
  'formats/cli/vite.ts',
  'formats/cli/main.ts',
  // Started by path, so no import leads to it.
  'formats/cli/vite-page.ts',
];

/** Drops comments and spare whitespace. A directive keeps its own line, and `a - -b` keeps its space. */
export function stripGlsl(source: string): string {
  const squeeze = (line: string) =>
    line.replace(/ ?([^\w. ]) ?/g, (whole, mark, at) => {
      const fuses = /[-+]/.test(mark) && whole.endsWith(' ') && line[at + whole.length] === mark;
      return fuses ? `${mark} ` : mark;
    });
  return source
    .replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, ' ')
    .replace(/\\\r?\n/g, '')
    .split(/^[ \t]*(#.*)/m)
    .map((part) => part.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .map((part) => (part.startsWith('#') ? part : squeeze(part)))
    .join('\n')
    .concat('\n');
}

const glsl: Plugin = {
  name: 'strip-glsl',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith('.glsl?raw')) return;
    const path = id.slice(0, -'?raw'.length);
    this.addWatchFile(path);
    return `export default ${JSON.stringify(stripGlsl(readFileSync(path, 'utf8')))};`;
  },
};

/** Draco names `node:fs`, which Vite warns of, but uses it only in Node. */
const dracoWithoutFs: Plugin = {
  name: 'draco-without-fs',
  enforce: 'pre',
  resolveId: (id, importer) => (id === 'node:fs' && importer?.includes('draco3dgltf') ? '\0no-fs' : null),
  load: (id) => (id === '\0no-fs' ? 'export {};' : null),
};

/** An isolated page gets a clock fine enough to time a frame's script. */
const fineClock: Plugin = {
  name: 'fine-clock',
  configureServer(server) {
    server.middlewares.use('/test/bench/', (_request, response, next) => {
      response.setHeader('cross-origin-opener-policy', 'same-origin');
      response.setHeader('cross-origin-embedder-policy', 'require-corp');
      next();
    });
  },
};

const common: UserConfig = {
  root,
  base: './',
  cacheDir: '.cache/vite',
  resolve: { tsconfigPaths: true },
  worker: { format: 'es', plugins: () => [dracoWithoutFs] },
};

function site(): UserConfig {
  const games = readdirSync(join(root, 'games'));
  const pages = [
    'index.html',
    'test/bench/index.html',
    ...games.map((name) => `games/${name}/index.html`),
  ].filter((path) => existsSync(join(root, path)));
  return {
    ...common,
    appType: 'mpa',
    plugins: [glsl, fineClock, dracoWithoutFs, enfilade()],
    // Packages that only the worker imports would otherwise be found at the first drop, and reload the page.
    optimizeDeps: { entries: [...pages, 'games/viewer/bake-worker.ts'] },
    server: { watch: { ignored: ['**/dist/**', '**/site/**', '**/.cache/**'] } },
    // The benchmark's peers are megabytes each.
    build: { outDir: 'site', chunkSizeWarningLimit: 8000, rolldownOptions: { input: pages } },
  };
}

/** A script with a fixed name, and all that it loads beside it, in one flat folder. */
const flat = {
  entryFileNames: '[name].js',
  chunkFileNames: '[name]-[hash].js',
  assetFileNames: '[name]-[hash][extname]',
};

function script(name: string, entry: string) {
  return {
    consumer: 'client' as const,
    build: {
      outDir: `dist/${name}`,
      assetsDir: '',
      license: { fileName: 'LICENSES.md' },
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: { input: { [name]: entry }, output: flat },
    },
  };
}

/** Files that go into the package as they are, but for the name of the viewer's script. */
const copies: Plugin = {
  name: 'copies',
  generateBundle() {
    const copy = (fileName: string, path: string) =>
      this.emitFile({
        type: 'asset',
        fileName,
        source: readFileSync(join(root, path), 'utf8').replace('main.ts', 'viewer.js'),
      });
    if (this.environment.name === 'viewer') copy('index.html', 'games/viewer/index.html');
    if (this.environment.name === 'library') copy('client.d.ts', 'formats/cli/client.d.ts');
  },
  writeBundle() {
    if (this.environment.name === 'library') chmodSync(join(root, 'dist/formats/cli/main.js'), 0o755);
  },
};

function thePackage(mode: string): UserConfig {
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const isExternal = (id: string) =>
    id.startsWith('node:') || Object.keys(dependencies).some((name) => `${id}/`.startsWith(`${name}/`));
  const environments = {
    library: {
      consumer: 'server' as const,
      build: {
        outDir: 'dist',
        emitAssets: true,
        target: 'es2022',
        rolldownOptions: {
          input: LIBRARY.map((path) => join(root, path)),
          external: isExternal,
          preserveEntrySignatures: 'strict' as const,
          // The kit and the baker import directly what the smallest game loads lazily.
          checks: { ineffectiveDynamicImport: false },
          output: { preserveModules: true, preserveModulesRoot: root, entryFileNames: '[name].js' },
        },
      },
    },
    // Every thread of every bake loads this, and Node takes far longer over 150 modules than over a few.
    baker: {
      consumer: 'server' as const,
      build: {
        outDir: 'dist/formats/cli',
        emptyOutDir: false,
        target: 'es2022',
        rolldownOptions: {
          input: join(root, 'formats/cli/bake-child.ts'),
          external: isExternal,
          output: { entryFileNames: '[name].js', chunkFileNames: 'bake-child-[name].js' },
        },
      },
    },
    stage: script('stage', 'games/viewer/stage.ts'),
    viewer: script('viewer', 'games/viewer/main.ts'),
  };
  return {
    ...common,
    logLevel: 'warn',
    plugins: [glsl, copies, dracoWithoutFs],
    environments,
    builder: {
      async buildApp(builder) {
        const part = mode === 'library' ? [mode, 'baker'] : [mode];
        for (const name of mode in environments ? part : Object.keys(environments))
          await builder.build(builder.environments[name]);
      },
    },
  };
}

export default defineConfig(({ command, mode }) =>
  command === 'build' && mode !== 'site' ? thePackage(mode) : site(),
);
