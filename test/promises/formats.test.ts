/**
 * Files that each released format version wrote, in `fixtures/VERSION`. They are never written again: every later
 * version must open them whole. A new version of a format adds a folder.
 */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { bakeLevel } from '../../formats/baker.ts';
import { diskFiles } from '../../formats/cli/sources.ts';
import { readSettings } from '../../formats/import/settings.ts';
import { mergePacks, readPack, writePack } from '../../formats/pack/index.ts';
import { openPage } from '../support/browser.ts';
import { contentsOf } from './contents.ts';

const fixtures = join(import.meta.dirname, 'fixtures');

const withPacks = readdirSync(fixtures).filter((version) =>
  existsSync(join(fixtures, version, 'contents.json')),
);

describe.each(withPacks)('files of version %s', (version) => {
  const read = (name: string) => readFileSync(join(fixtures, version, name));
  const json = (name: string) => JSON.parse(String(read(name)));
  const contents = json('contents.json');

  it.each(Object.keys(contents))('%s opens whole', (name) => {
    expect(contentsOf(readPack(read(name), name))).toMatchObject(contents[name]);
  });

  it('reads settings that use every key, and bakes the same layout from them', async () => {
    const name = 'source/level.bake.json';
    expect(readSettings(read(name), name)).toMatchObject(json(name));

    const { pack } = await bakeLevel(join(fixtures, version, name), diskFiles());
    const layout = ({ about, level, textures, models, sounds }) => ({
      about,
      spawn: level.spawn,
      rooms: level.rooms,
      portals: level.portals,
      sockets: level.sockets.map(({ name, corners }) => ({ name, corners })),
      textures: Object.entries(textures)
        .map(([name, { width, height, bits }]) => `${name} ${width}×${height} ${bits}`)
        .sort(),
      assets: [...Object.keys(models), ...Object.keys(sounds)].sort(),
    });
    expect(layout(contentsOf(pack))).toMatchObject(layout(contents['level.roompack']));
  });

  it.runIf(existsSync(join(fixtures, version, 'played.json')))(
    'plays the level with its mods, from the place in the save',
    async () => {
      const packs = ['level.roompack', 'wing.roompack'];
      const files = Object.fromEntries(packs.map((name) => [`/${name}`, read(name)]));
      const { page, errors, close } = await openPage('engine/index.ts', { files });
      try {
        await page.waitForFunction('window.lib');
        const seen = await page.evaluate(
          async ([sources, storage]) => {
            Object.assign(localStorage, storage);
            const slot = lib.saves({ id: 'fixture', version: 2 });
            const canvas = document.querySelector('canvas');
            const game = await lib.createGame({
              canvas,
              packs: sources,
              use: [slot, lib.mods({ id: 'fixture' })],
            });
            const data = slot.load();
            const stands = lib.restorePlace(game, data.place);
            game.draw();
            return { data, stands, pose: [...game.player.pose], rooms: game.stats.rooms.sort() };
          },
          [packs, json('local-storage.json')],
        );
        expect(seen).toEqual(json('played.json'));
        expect(errors).toEqual([]);
      } finally {
        await close();
      }
    },
  );
});

describe('packs of different versions', () => {
  const open = (version, name) => readPack(readFileSync(join(fixtures, version, `${name}.roompack`)), name);

  it.each(withPacks.flatMap((level) => withPacks.map((wing) => [level, wing])))(
    'join a level of version %s and a wing of version %s',
    (level, wing) => {
      const joined = mergePacks([open('2', 'cast'), open(level, 'level'), open(wing, 'wing')]);
      // Writing it checks that the joined tables agree with each other.
      const { rooms, portals } = readPack(writePack(joined)).level;
      expect(portals.at(-1).rooms.map((room) => rooms[room].name)).toEqual(['wing/annex', 'café']);
    },
  );

  it('play the cutscenes and the borrowed clips of version 2 beside a wing of version 1', async () => {
    const files = Object.fromEntries(
      ['2/cast', '2/level', '1/wing'].map((name) => [
        `/${name}`,
        readFileSync(join(fixtures, `${name}.roompack`)),
      ]),
    );
    const urls = Object.keys(files);
    const { page, errors, close } = await openPage('engine/index.ts', { files });
    try {
      await page.waitForFunction('window.lib');
      const seen = await page.evaluate(async (packs) => {
        const game = await lib.createGame({ canvas: document.querySelector('canvas'), packs });
        const heard = [];
        const double = game.addThing('double');
        lib.animate(game, double).play('walk', { loop: false });
        lib.playCutscene(game, 'Tour', { events: { thunder: () => heard.push('thunder') } });
        game.step(300);
        game.draw();
        const chest = game.things.find(({ entity }) => entity?.name === 'Chest');
        const depths = [chest.position[2], lib.findBone(game, double, 'root').position[2]];
        return { heard, depths, lamps: ['Candle', 'Torch'].map((name) => game.lamps.get(name)) };
      }, urls);
      expect(seen).toEqual({ heard: ['thunder'], depths: [-10.5, -2], lamps: [0, 1] });
      expect(errors).toEqual([]);
    } finally {
      await close();
    }
  });
});
