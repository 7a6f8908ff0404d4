/** What the command calls inside its page. Scenes come from its server, by name. */
import { readPack } from '../../../formats/pack/index.ts';
import { createCanvas, SCREENS } from './entrant.ts';
import { timeGrowth } from './growth.ts';
import { timeLoad } from './load.ts';
import { rendererOf, runHeat } from './race.ts';

const bytesOf = async (file: string) => new Uint8Array(await (await fetch(file)).arrayBuffer());
const packOf = async (scene: string) => readPack(await bytesOf(`${scene}.roompack`));

export const renderer = () => rendererOf(createCanvas(SCREENS.flat).getContext('webgl2'));

export const heat = async (settings) => runHeat({ ...settings, pack: await packOf(settings.scene) });

export const load = async ({ engine, file, pose }) => timeLoad(engine, await bytesOf(file), pose);

export async function growth({ scenes, rounds }) {
  const levels = await Promise.all(
    scenes.map(async ({ name, route }) => ({ pack: await packOf(name), route })),
  );
  return timeGrowth(levels, rounds);
}
