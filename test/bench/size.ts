/** `npm run size`: the gzipped script of the smallest game, and what each module adds to it. Build first. */
import { relative, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

const root = resolve(import.meta.dirname, '../..');

export const SMALLEST_GAME = `import { createGame } from 'enfilade';
  const game = await createGame({ canvas: document.querySelector('canvas'), packs: ['level.roompack'] });
  game.start();`;

const gzipped = (code: string) => gzipSync(code).length;

/** Bundles a game against the built package, as a maker's Vite would. `first` leaves out its lazy chunks. */
export async function measureScript(source = SMALLEST_GAME) {
  const entry = resolve(root, 'smallest-game.js');
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [
      {
        name: 'game',
        resolveId: (id) => (id === entry ? id : null),
        load: (id) => (id === entry ? source : null),
      },
    ],
    build: { write: false, rolldownOptions: { input: entry } },
  });
  const scripts = output.filter(({ fileName }) => fileName.endsWith('.js'));
  const eager = new Set(scripts.filter(({ isEntry }) => isEntry));
  for (const { imports } of eager)
    for (const chunk of scripts) if (imports.includes(chunk.fileName)) eager.add(chunk);
  const modules = scripts.flatMap((chunk) =>
    Object.entries(chunk.modules ?? {})
      .filter(([, { code }]) => code)
      .map(([id, { code }]) => ({
        name: relative(root, id)
          .replaceAll('\\', '/')
          .replace(/^\0|^dist\/|.*node_modules\//, ''),
        code,
        first: eager.has(chunk),
      })),
  );
  const sum = (chunks) => [...chunks].reduce((total, { code, source }) => total + gzipped(code ?? source), 0);
  return { first: sum(eager), bytes: sum(scripts), modules };
}

if (resolve(process.argv[1]) === import.meta.filename) {
  const { minify } = await import('vite');
  const { first, bytes, modules } = await measureScript();
  // A module has no size of its own once all are compressed together, so each gets a share of the total.
  const alone = await Promise.all(
    modules.map(async ({ name, code, first }) => ({
      name: first ? name : `lazy: ${name}`,
      size: gzipped((await minify('module.js', code, { module: false })).code),
    })),
  );
  const scale = bytes / alone.reduce((sum, { size }) => sum + size, 0);
  const row = (size: number, name: string) =>
    console.log(`${(size / 1000).toFixed(2).padStart(7)} kB  ${name}`);
  const folders = new Map();
  for (const { name, size } of alone.sort((a, b) => b.size - a.size)) {
    row(size * scale, name);
    const folder = name.replace(/\/[^/]*$/, '/');
    folders.set(folder, (folders.get(folder) ?? 0) + size * scale);
  }
  console.log();
  for (const [folder, size] of [...folders].sort((a, b) => b[1] - a[1])) row(size, folder);
  row(first, 'before the first frame, gzipped');
  row(bytes, 'in all, gzipped');
}
