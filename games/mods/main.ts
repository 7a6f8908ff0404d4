/** The page that offers the example mods, each with a picture of the sample game drawn with it. */
import { createGame, type Pose } from 'enfilade';
import { mergePacks, type Pack, readPack, writePack } from 'enfilade/pack';
import manor from '../manor/manor.map';
import observatory from './observatory/observatory.map';
import manifest from './winter/pack.json';

const pictures = import.meta.glob<string>('./winter/textures/*.png', { eager: true, import: 'default' });

const download = async (url: string) => new Uint8Array(await (await fetch(url)).arrayBuffer());

/** What `enfilade pack games/mods/winter` makes, but that the textures stay PNGs. */
async function winter(): Promise<Pack> {
  const pngs = new Map<string, Uint8Array>();
  for (const [path, url] of Object.entries(pictures))
    pngs.set(path.replace(/^.*\/|\.png$/g, ''), await download(url));
  return {
    about: manifest.about,
    entities: [],
    pngs,
    textures: new Map(),
    models: new Map(),
    sounds: new Map(),
  };
}

const editor = document.querySelector('#editor') as HTMLAnchorElement;
editor.href = `../viewer/?show=&pack=${encodeURIComponent(manor)}#mod`;

const base = readPack(await download(manor), 'manor.roompack');
const game = await createGame({ canvas: document.createElement('canvas'), packs: [] });
const examples: [Pack, Pose][] = [
  [await winter(), [-4, 1.5, 22.5, -20, 10]],
  [readPack(await download(observatory), 'observatory.roompack'), [-30, 1.5, 4.6, 62, 10]],
];

for (const [mod, pose] of examples) {
  const section = document.getElementById(mod.about.name) as HTMLElement;
  const link = section.querySelector('a') as HTMLAnchorElement;
  link.href = URL.createObjectURL(new Blob([writePack(mod) as BlobPart]));
  link.inert = false;
  await game.load([mergePacks([base, mod])]);
  game.player.pose = pose;
  game.draw();
  section.querySelector('canvas')?.getContext('2d')?.putImageData(game.readPixels(), 0, 0);
}
game.destroy();
