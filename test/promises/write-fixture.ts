/**
 * `npx tsx test/promises/write-fixture.ts` bakes the packs of the present format version from the sources in its
 * folder, and records what they hold. Run it only until that version is released.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bakeLevel } from '../../formats/baker.ts';
import { diskFiles } from '../../formats/cli/sources.ts';
import { readPack, writePack } from '../../formats/pack/index.ts';
import { PACK_VERSION } from '../../formats/pack/layout.ts';
import { levelKeys } from '../../formats/pack/schema.ts';
import { LEVEL_TABLES, MODEL_TABLES } from '../../formats/pack/tables.ts';
import { contentsOf } from './contents.ts';

const folder = join(import.meta.dirname, 'fixtures', String(PACK_VERSION));
const contents = {};
for (const name of ['cast', 'level', 'wing']) {
  const { pack, summary } = await bakeLevel(join(folder, 'source', `${name}.bake.json`), diskFiles());
  for (const warning of summary.warnings) console.warn(`${name}: ${warning}`);
  const path = join(folder, `${name}.roompack`);
  writeFileSync(path, writePack(pack));
  contents[`${name}.roompack`] = contentsOf(readPack(readFileSync(path)));
}
writeFileSync(join(folder, 'contents.json'), `${JSON.stringify(contents)}\n`);

const { level, models } = contents['level.roompack'];
const unused = [
  ...Object.keys({ ...levelKeys, ...LEVEL_TABLES }).filter((key) => !(key in level)),
  ...Object.keys(MODEL_TABLES).filter((key) => !Object.values(models).some((model) => key in model)),
];
if (unused.length > 0) {
  console.error(`The level has no ${unused.join(', ')}. Add to ${folder}/source what makes them.`);
  process.exitCode = 1;
}
