/** The dungeon's page as it ships, with packs baked in this process: the plugin would start one for each. */
import { basename } from 'node:path';
import { openSite } from '../site.ts';

const packs = {
  name: 'packs',
  enforce: 'pre',
  load: (id) =>
    /\.map$|\?pack$/.test(id) ? `export default '/${basename(id).split('.')[0]}.roompack';` : null,
};

/** A test's player finds its way as the enemies do. */
const paths = {
  name: 'paths',
  transform: (code, id) =>
    id.endsWith('dungeon/main.ts')
      ? `${code}\nimport { findPath } from 'enfilade';\nwindow.findPath = findPath;`
      : null,
};

/** `files` has the packs' bytes by URL path. */
export async function openDungeon(files) {
  const site = await openSite('games/dungeon/index.html', { levels: [packs, paths] });
  Object.assign(site.files, files);
  return site;
}
