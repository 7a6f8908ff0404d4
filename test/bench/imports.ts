/** `npm run bench -- imports`: the table of docs/sizes.md, of what each import adds to the smallest game. Build first. */
import { readFileSync } from 'node:fs';
import { measureScript, SMALLEST_GAME } from './size.ts';

/** The parts of the core that `createGame` leaves out. */
const SEAMS = [
  'addEffect',
  'createModel',
  'lightAt',
  'mirrors',
  'rumble',
  'setTexture',
  'shownRooms',
  'warps',
];

/** Imports that share nearly all their code, and so a row. */
const TOGETHER = [
  ['attach', 'findBone'],
  ['fadeIn', 'fadeOut', 'flash'],
  ['hideMeshes', 'showMeshes'],
  ['raycastFigures', 'overlapFigures'],
  ['rememberPlace', 'restorePlace'],
];

// Read as text, since Node cannot import the kit's shaders.
const index = readFileSync(new URL('../../engine/kit/index.ts', import.meta.url), 'utf8');
const kit = [...index.matchAll(/export \{([^}]+)\}/g)]
  .flatMap(([, names]) => names.split(',').map((name) => name.trim()))
  .filter((name) => /^\w+$/.test(name));

const all = [...kit, ...SEAMS];
const rows = [
  ...TOGETHER,
  ...all.filter((name) => !TOGETHER.flat().includes(name)).map((name) => [name]),
].sort();
const smallest = (await measureScript()).bytes;

async function added(names: string[]) {
  const { bytes } = await measureScript(
    `import { ${names} } from 'enfilade'; ${SMALLEST_GAME} window.kit = [${names}];`,
  );
  return ((bytes - smallest) / 1000).toFixed(1);
}

const cells = [];
for (const names of rows)
  cells.push(`${names.map((name) => `\`${name}\``).join(', ')} | ${await added(names)}`);
cells.push(`**All of them** | **${await added(all)}**`);

const half = Math.ceil(cells.length / 2);
console.log('| Import | kB | Import | kB |\n|---|--:|---|--:|');
for (let row = 0; row < half; row++) console.log(`| ${cells[row]} | ${cells[row + half] ?? '|'} |`);
