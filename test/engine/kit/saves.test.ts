import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { serve } from '../../support/browser.ts';
import { usePage } from './use-page.ts';

const { page, run } = usePage();

describe('saves', () => {
  test('a save is keyed by the id, and climbs through each version', async () => {
    const seen = await run(() => {
      lib.saves({ id: 'one' }).save({ steps: [] });
      const upgrade = (data, from) => ({ steps: [...data.steps, from] });
      return [lib.saves({ id: 'two' }).load(), lib.saves({ id: 'one', version: 3, upgrade }).load()];
    });
    expect(seen).toEqual([undefined, { steps: [1, 2] }]);
  });

  test('a place keeps the lamps, and one from before a lamp was set puts it back', async () => {
    const seen = await run(async () => {
      const pack = lib.corridor(1);
      pack.level.lamps = [{ name: 'on' }, { name: 'off', brightness: 0 }];
      const game = await lib.stage(pack);
      const states = () => game.lamps.names.map((name) => game.lamps.get(name));
      const before = lib.rememberPlace(game);
      game.lamps.set('on', 0);
      game.lamps.set('off', 0.5);
      const after = JSON.parse(JSON.stringify(lib.rememberPlace(game)));
      lib.restorePlace(game, before);
      const first = states();
      lib.restorePlace(game, { ...after, lamps: { ...after.lamps, gone: 1 } });
      return [first, states()];
    });
    expect(seen).toEqual([
      [1, 0],
      [0, 0.5],
    ]);
  });

  test('a full or blocked store gives a message and keeps the old save', async () => {
    const seen = await run(async () => {
      const slot = lib.saves({ id: 'full' });
      await lib.stage(lib.corridor(1), {}, { use: [slot] });
      const message = () => document.querySelector('[role=alert]')?.textContent;
      const results = [slot.save('old'), slot.save('x'.repeat(6e6)), message()];
      const own = Object.getOwnPropertyDescriptor(window, 'localStorage');
      const blocked = () => {
        throw new DOMException('no', 'SecurityError');
      };
      Object.defineProperty(window, 'localStorage', { get: blocked, configurable: true });
      results.push(slot.load(), slot.save('new'), message());
      Object.defineProperty(window, 'localStorage', own);
      return [...results, slot.load()];
    });
    expect(seen).toEqual([
      true,
      false,
      expect.stringMatching(/is full/),
      undefined,
      false,
      expect.stringMatching(/is blocked/),
      'old',
    ]);
  });

  test('a damaged or newer save is reported, and a copy outlives the next save', async () => {
    const seen = await run(() =>
      ['{"format":1,"ver', '{"format":1,"version":2,"data":1}'].map((text) => {
        const told = [];
        localStorage.setItem('enfilade:odd:game', text);
        const slot = lib.saves({ id: 'odd', onProblem: (message) => told.push(message) });
        return [
          slot.load(),
          told[0],
          slot.save(5),
          localStorage.getItem('enfilade:odd:game:unread') === text,
        ];
      }),
    );
    expect(seen).toEqual([
      [undefined, expect.stringMatching(/damaged/), true, true],
      [undefined, expect.stringMatching(/newer version/), true, true],
    ]);
  });

  test('a place comes back, and one in a wing that is gone leads to the spawn', async () => {
    const seen = await run(async () => {
      const floored = (count, doors) => {
        const pack = lib.corridor(count, { doors });
        pack.level.collision = Int32Array.of(-9999, 0, 0, 9999, 0, 0, 0, 0, -2048 * count);
        return pack;
      };
      const house = await lib.stage(floored(3, [0, 1]));
      house.player.pose = [1, 1.5, -10, 30, -5];
      Object.assign(house.doors[0], { openness: 1, opening: true });
      house.doors[1].locked = true;
      const place = JSON.parse(JSON.stringify(lib.rememberPlace(house)));
      const visit = async (pack) => {
        await house.load([pack]);
        return [
          lib.restorePlace(house, place),
          [...house.player.pose],
          house.doors.map((door) => [door.shut, door.locked]),
        ];
      };
      const small = floored(2, [0]);
      return [await visit(floored(3, [0, 1])), await visit(small), small.level.spawn];
    });
    expect(seen[0]).toEqual([
      true,
      [1, 1.5, -10, 30, -5],
      [
        [false, false],
        [true, true],
      ],
    ]);
    expect(seen[1]).toEqual([false, seen[2], [[false, false]]]);
  });

  test("a game's own rows write a file and read it back, as the save", async () => {
    await run(() => Object.assign(window, { slot: lib.saves({ id: 'rows' }) }) && undefined);
    const [download] = await Promise.all([
      page().waitForEvent('download'),
      run(() => slot.saveToFile([1, 2])),
    ]);
    await page().keyboard.press('KeyX');
    const [chooser, loaded] = [page().waitForEvent('filechooser'), run(() => slot.loadFromFile())];
    await (await chooser).setFiles(await download.path());
    expect([await loaded, await run(() => slot.load())]).toEqual([
      [1, 2],
      [1, 2],
    ]);
  });

  test('damaged settings are named as the settings, and another slot by its name', async () => {
    const told = await run(() =>
      ['settings', 'second'].map((slot) => {
        let told;
        localStorage.setItem(`enfilade:odd:${slot}`, '{"form');
        lib.saves({ id: 'odd', slot, onProblem: (message) => (told = message) }).load();
        return told;
      }),
    );
    expect(told).toEqual([
      'The saved settings: they are damaged, so the usual ones are back. Saved games are not affected.',
      expect.stringMatching(/^The save "second": it is damaged/),
    ]);
  });

  test('a door comes back swung the way that it was, and the flashlight as it was', async () => {
    const [before, after] = await run(async () => {
      const game = await lib.stage(lib.corridor(3, { doors: [0, 1] }));
      const look = () => structuredClone([game.doors.map(({ thing }) => thing.rotation), game.flashlight]);
      game.doors[0].open([0, 0, 0]);
      game.doors[1].open([0, 0, -20]);
      game.flashlight = { color: [1, 0.5, 0.25], range: 9, angle: 20 };
      game.step(60);
      const [before, place] = [look(), JSON.stringify(lib.rememberPlace(game))];
      game.flashlight = null;
      await game.load([lib.corridor(3, { doors: [0, 1] })]);
      lib.restorePlace(game, JSON.parse(place));
      return [before, look()];
    });
    expect(before[0][0][1]).toBeCloseTo(-before[0][1][1]);
    expect(after).toEqual(before);
  });
});

describe('the memory of a world', () => {
  beforeAll(() =>
    run(() => {
      const entity = (name, kind, more) => ({
        name,
        class: kind,
        position: [1, 0, -2],
        rotation: [0, 0, 0, 1],
        scale: [1, 1, 1],
        properties: {},
        ...more,
      });
      // Both levels use the same names.
      window.level = (name, { without = '', health = '3' } = {}) => {
        const pack = lib.corridor(3, { doors: [0, 1] });
        pack.about.name = name;
        pack.level.collision = Int32Array.of(-9999, 0, 0, 9999, 0, 0, 0, 0, -9999);
        pack.entities.push(
          entity('coin', 'coin', { model: 'leaf' }),
          entity('vase', 'scenery', { model: 'leaf' }),
          ...['rat', 'bat', 'cat'].map((name) =>
            entity(name, 'enemy', { model: 'leaf', properties: { health } }),
          ),
        );
        pack.entities = pack.entities.filter(({ name }) => name !== without);
        return pack;
      };
      /** `order` is 1 or −1. The game's own plugins swap an enemy's thing for another, and lock a door. */
      window.begin = async (pack, state, order = 1) => {
        window.live = {};
        const spawn = (entity) => {
          live[entity.name] = entity;
          if (entity.class === 'enemy') entity.thing.remove();
          const destroy = () => {
            entity.thing.remove();
            delete live[entity.name];
          };
          return { destroy };
        };
        const lock = (game) => void game.on('level', () => Object.assign(game.doors[1], { locked: true }));
        window.world = lib.worldMemory();
        world.restore(state);
        const use = [
          world,
          lib.entityClass('coin', {}, spawn),
          lib.entityClass('enemy', { health: 1 }, spawn),
          lock,
        ];
        window.game = await lib.stage(pack, {}, { use: order > 0 ? use : use.reverse() });
      };
      window.play = () => {
        live.coin.remove();
        live.rat.remove();
        live.bat.properties.health -= 2;
        game.things.find(({ entity }) => entity.name === 'vase').remove();
        game.doors[1].locked = false;
        game.doors[1].openness = 1;
      };
      window.look = () => ({
        live: Object.values(live).map(({ name, properties }) => name + (properties.health ?? '')),
        things: game.things.map(({ entity }) => entity.name).filter((name) => !name.startsWith('door')),
        door: [game.doors[1].locked, game.doors[1].shut],
      });
    }),
  );
  const FRESH = {
    live: expect.arrayContaining(['coin', 'rat3', 'bat3', 'cat3']),
    things: ['coin', 'vase'],
    door: [true, true],
  };
  const PLAYED = { live: ['bat1', 'cat3'], things: [], door: [false, false] };

  test.each([1, -1])(
    'keeps each level as it was left, through a save, with plugins in order %i',
    async (order) => {
      const seen = await run(async (order) => {
        const visit = (name) => game.load([level(name)]).then(look);
        await begin(level('hall'), undefined, order);
        play();
        const seen = [await visit('cellar'), await visit('hall'), await visit('cellar')];
        game.player.pose = [1, 1.5, -2, 30, -5];
        const saved = JSON.parse(JSON.stringify(world.snapshot()));
        await begin(level(saved.level), saved, order);
        seen.push([...game.player.pose], look(), await visit('hall'));
        world.restore();
        return [...seen, await visit('hall')];
      }, order);
      expect(seen).toEqual([FRESH, PLAYED, FRESH, [1, 1.5, -2, 30, -5], FRESH, PLAYED, FRESH]);
    },
  );

  // The text of a released save. It must go on opening as it is.
  const SAVED = `{"level":"hall","pose":[0,1.5,-1,0,0],"flashlight":null,"levels":{"hall":{
    "doors":{"door1":{"open":true,"locked":false}},
    "entities":{"coin":{"removed":true},"rat":{"removed":true},"bat":{"properties":{"health":1}},"vase":{"removed":true}}}}}`;

  test('holds only what changed, and outlasts a level that is edited or loses an entity for a while', async () => {
    const seen = await run(async (text) => {
      await begin(level('hall'));
      play();
      const snapshot = world.snapshot();
      await begin(level('hall', { without: 'coin' }), JSON.parse(text));
      await game.load([level('hall', { health: '8' })]);
      return [snapshot, look()];
    }, SAVED);
    expect(seen[0]).toMatchObject(JSON.parse(SAVED));
    expect(Object.values(seen[0].levels.hall).flatMap(Object.keys)).toHaveLength(5);
    expect(seen[1]).toEqual({ ...PLAYED, live: ['bat1', 'cat8'] });
  });

  test('keeps a lamp as it was left: dimmed, set back, or as the game set it up', async () => {
    const seen = await run(async () => {
      const lit = (name) => {
        const pack = level(name);
        pack.level.lamps = ['porch', 'hearth', 'candle'].map((lamp) => ({ name: lamp }));
        return pack;
      };
      const snuff = (game) => void game.on('level', () => game.lamps.set('candle', 0));
      const game = await lib.stage(lit('hall'), {}, { use: [lib.worldMemory(), snuff] });
      const visit = (name) => game.load([lit(name)]).then(() => game.lamps.names.map(game.lamps.get));
      for (const name of ['porch', 'hearth']) game.lamps.set(name, 0.5);
      const seen = [await visit('cellar'), await visit('hall')];
      game.lamps.set('porch', 1);
      return [...seen, await visit('hall')];
    });
    expect(seen).toEqual([
      [1, 1, 0],
      [0.5, 0.5, 0],
      [1, 0.5, 0],
    ]);
  });

  test('a snapshot taken as a level arrives loses nothing', async () => {
    const seen = await run(async (text) => {
      const world = lib.worldMemory();
      let early;
      world.restore(JSON.parse(text));
      await lib.stage(level('hall'), {}, { use: [world], onLevel: () => (early = world.snapshot()) });
      return early;
    }, SAVED);
    expect(seen).toEqual(JSON.parse(SAVED));
  });

  test('opens a plain place, and passes over whatever is of the wrong shape', async () => {
    const seen = await run(async () => {
      await begin(level('hall'), {
        pose: [1, 1.5, -3, 5, 0],
        doors: { door1: { open: true, locked: false } },
      });
      const fromPlace = [game.player.pose[2], look().door];
      const hall = {
        doors: 4,
        entities: { coin: null, bat: { properties: { health: 'x' } }, cat: { properties: 7 } },
      };
      await begin(level('hall'), { level: 'hall', pose: 'here', levels: { hall, cellar: null } });
      world.snapshot();
      return [fromPlace, look()];
    });
    expect(seen).toEqual([[-3, [false, false]], FRESH]);
  });
});

/**
 * The stand-in for Safari in itch.io's frame. By webkit.org/tracking-prevention, a third party's `localStorage`
 * is partitioned and kept only in memory: it works, and outlasts a reload, until the browser quits. By the HTML
 * standard, a WebKit has this `navigator.vendor`. A browser context stands for one run of the browser.
 */
describe('a browser that forgets its store when it quits', () => {
  let host;
  beforeAll(async () => {
    host = await serve({ '/index.html': `<iframe src="${page().url()}" width="600" height="400"></iframe>` });
    return host.close;
  });

  async function launch({ vendor = 'Apple Computer, Inc.', framed = true } = {}) {
    const tab = await (await page().context().browser().newContext()).newPage();
    await tab.addInitScript((value) => Object.defineProperty(navigator, 'vendor', { value }), vendor);
    await tab.goto(framed ? host.url : page().url());
    const frame = tab.frames().at(-1);
    async function start() {
      await frame.waitForFunction('window.lib && !window.slot');
      await frame.evaluate(async () => {
        window.slot = lib.saves({ id: 'tide', check: ({ coins }) => coins > 0 });
        window.settings = lib.saves({ id: 'tide', slot: 'settings' });
        await lib.stage(lib.corridor(1), {}, { use: [slot, settings] });
      });
    }
    const button = (name) => frame.getByRole('button', { name });
    async function pick(name, buffer) {
      const [chooser] = await Promise.all([
        tab.waitForEvent('filechooser'),
        button('Load from a file').click(),
      ]);
      await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(buffer) });
    }
    const message = () => frame.evaluate(() => document.querySelector('[role=alert]')?.textContent);
    await start();
    return { tab, frame, start, button, pick, message, quit: () => tab.context().close() };
  }

  test('the player is told, saves to a file, and loads it on the next run; a wrong file changes nothing', async () => {
    const first = await launch();
    expect(await first.message()).toMatch(/forgets saved games when it quits/);
    await first.button('Close').click();
    await first.frame.evaluate(() => settings.save({ volume: 1 }));
    expect(await first.message()).toBeUndefined();
    await first.frame.evaluate(() => slot.save({ coins: 7, name: 'Żaneta' }));
    const [download] = await Promise.all([
      first.tab.waitForEvent('download'),
      first.button('Save to a file').click(),
    ]);
    const text = readFileSync(await download.path(), 'utf8');
    expect(download.suggestedFilename()).toBe('tide-game.json');
    await first.quit();

    const second = await launch();
    const wrong = {
      'photo.png': '\x89PNG',
      'other.json': text.replace('tide', 'other'),
      'cut.json': text.slice(0, 40),
    };
    for (const [name, contents] of Object.entries(wrong)) {
      await second.pick(name, contents);
      await second.frame.getByText(`${name}: it is not a save of this game`).waitFor();
    }
    expect(await second.frame.evaluate(() => [slot.load(), localStorage.length])).toEqual([undefined, 0]);
    // As Notepad would save it again.
    await second.pick('tide-game (1).json', `\ufeff${text}\r\n`);
    await second.start();
    expect(await second.frame.evaluate(() => slot.load())).toEqual({ coins: 7, name: 'Żaneta' });
    expect(await second.message()).toBeUndefined();
    await second.quit();
  });

  test.each([{ framed: false }, { vendor: 'Google Inc.' }])(
    'with %o, the store lasts and nothing is said',
    async (how) => {
      const { frame, message, quit } = await launch(how);
      expect(await frame.evaluate(() => [slot.save({ coins: 1 }), slot.temporary])).toEqual([true, false]);
      expect(await message()).toBeUndefined();
      await quit();
    },
  );
});
