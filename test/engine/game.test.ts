/** A game in a page: loading, faults and recovery, the canvas, and its lifetime. */
import { createServer } from 'node:http';
import { decode } from 'fast-png';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { writePack } from '../../formats/pack/write.ts';
import { openPage } from '../support/browser.ts';
import { corridor } from '../support/hand-pack.ts';

const bytes = writePack(corridor(3, { doors: [1] }));
let site = null;
const inPage = (work, data = undefined) => site.page.evaluate(work, data);

/** Counts the GL objects and audio contexts that are alive, and keeps every optional extension from the engine. */
function instrument() {
  const { prototype } = WebGL2RenderingContext;
  const { getExtension } = prototype;
  window.alive = new Set();
  window.loser = (canvas) => getExtension.call(canvas.getContext('webgl2'), 'WEBGL_lose_context');
  prototype.getExtension = () => null;
  prototype.getSupportedExtensions = () => [];
  for (const kind of [
    'Buffer',
    'Texture',
    'Framebuffer',
    'Renderbuffer',
    'VertexArray',
    'Program',
    'Shader',
    'Sync',
  ]) {
    const maker = kind === 'Sync' ? 'fenceSync' : `create${kind}`;
    const { [maker]: create, [`delete${kind}`]: remove } = prototype;
    prototype[maker] = function (...details) {
      const made = create.apply(this, details);
      alive.add(made);
      return made;
    };
    prototype[`delete${kind}`] = function (made) {
      alive.delete(made);
      remove.call(this, made);
    };
  }
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      alive.add(this);
    }
    close() {
      alive.delete(this);
      return super.close();
    }
  };
  window.message = () => document.querySelector('[role=alert]')?.firstChild.textContent;
  window.next = (game, name) => new Promise((resolve) => game.on(name, resolve));
  window.failure = (promise) =>
    promise.then(
      () => 'no error',
      (error) => error.message,
    );
}

beforeAll(async () => {
  const files = { '/level.roompack': bytes, '/page.roompack': '<!doctype html><title>Not found</title>' };
  site = await openPage('test/engine/kit/page.ts', { files, init: (page) => page.addInitScript(instrument) });
});
afterEach(async () => {
  expect(site.errors.splice(0).filter((error) => !error.startsWith('Failed to load resource'))).toEqual([]);
});
afterAll(() => site.close());

describe('loading', () => {
  test('takes a URL, bytes or a pack, with progress, and runs plugins before the first level', async () => {
    const seen = await inPage(async () => {
      const log = [];
      const plugin = (game) => {
        log.push(`attach ${game.level.rooms.length}`);
        game.on('level', ({ rooms }) => log.push(`level ${rooms.length}`));
        game.on('unload', () => log.push('unload'));
        return () => log.push('clean up');
      };
      const progress = [];
      const game = await lib.stage(
        'level.roompack',
        {},
        { use: [plugin], onProgress: (part) => progress.push(part) },
      );
      await game.load([lib.writePack(lib.corridor(2)).slice().buffer]);
      await Promise.all([game.load(['level.roompack']), game.load([lib.corridor(4)])]);
      plugin.packs = () => [lib.corridor(5)];
      await game.load([]);
      game.destroy();
      game.destroy();
      return {
        log: log.join(', '),
        progress: [progress[0], progress.at(-1)],
        late: await failure(game.load([])),
      };
    });
    expect(seen).toEqual({
      log: 'attach 0, level 3, unload, level 2, unload, level 4, unload, level 5, clean up',
      progress: [0, 1],
      late: 'game: is destroyed. Make another with createGame.',
    });
  });

  test('the browser’s inflater reads a damaged zip as fflate does, or refuses it by name', async () => {
    const outcomes = await inPage(async () => {
      const whole = lib.writePack(lib.corridor(3));
      const random = lib.seeded(5);
      const outcomes = {};
      for (let i = 0; i < 300; i++) {
        const bytes = whole.slice();
        bytes[Math.floor(random() * bytes.length)] ^= i && 1 << (i % 8);
        const [slow, native] = await Promise.all(
          [lib.unzip, lib.unzipAsync].map(async (unzip) => {
            try {
              return [...(await unzip(bytes, 'z'))].join();
            } catch (error) {
              return error.name;
            }
          }),
        );
        const outcome = native === 'InputError' ? 'refused' : slow === native ? 'read' : 'differs';
        outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      }
      return outcomes;
    });
    expect(outcomes.differs).toBeUndefined();
    expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(30);
  });

  test('a level that is baked again swaps in, and the player stays put', async () => {
    await inPage(async () => {
      window.game = await lib.stage('level.roompack');
      game.player.pose = [1, 1.5, -6, 30, 0];
    });
    site.files['/level.roompack'] = writePack(corridor(5));
    const seen = await inPage(async () => {
      dispatchEvent(new CustomEvent('enfilade:pack', { detail: '/level.roompack' }));
      await next(game, 'level');
      return [game.level.rooms.length, [...game.camera.pose]];
    });
    site.files['/level.roompack'] = bytes;
    expect(seen).toEqual([5, [1, 1.5, -6, 30, 0]]);
  });

  test('a failure is thrown and shown as text, and the old level plays on', async () => {
    const seen = await inPage(async () => {
      const first = [await failure(lib.stage('<b>.roompack')), message()];
      const game = await lib.stage('level.roompack');
      const cleared = message();
      const before = lib.shoot(game);
      let heard = '';
      game.on('error', (error) => (heard = error.message));
      const thrown = await failure(game.load(['page.roompack']));
      const same = thrown === heard && thrown === message() && !lib.compare(before, lib.shoot(game)).pixels;
      return { first, cleared, thrown, same, notList: await failure(game.load('level.roompack')) };
    });
    const missing = '<b>.roompack: could not be downloaded: the server answered 404. Check the address.';
    expect(seen).toEqual({
      first: [missing, missing],
      cleared: undefined,
      thrown: expect.stringMatching(/^page\.roompack: .*(HTML|web page)/),
      same: true,
      notList: expect.stringContaining('must be a list'),
    });
  });

  test('an option beside `options`, not in it, is refused', async () => {
    expect(await inPage(() => failure(lib.stage('level.roompack', {}, { fov: 90 })))).toMatch(
      /^createGame: takes no "fov"\. Its keys are canvas, packs, options, /,
    );
  });

  test('a loaded pack with no models says how to get one', async () => {
    const said = await inPage(() =>
      failure(lib.stage({ ...lib.corridor(2), models: new Map() }).then((game) => game.addThing('crate'))),
    );
    expect(said).toContain('has no model "crate". It has none: bake one into it');
  });

  test('a cut-off download is tried again, then reported with a button that recovers', async () => {
    let cuts = 1;
    const server = createServer((_, response) => {
      response.writeHead(200, { 'content-length': bytes.length, 'access-control-allow-origin': '*' });
      if (cuts-- > 0) response.write(bytes.subarray(0, 100), () => response.socket.end());
      else response.end(bytes);
    });
    await new Promise((done) => server.listen(0, '127.0.0.1', done));
    const url = `http://127.0.0.1:${server.address().port}/far.roompack`;
    try {
      await inPage(async (url) => {
        window.game = await lib.stage(url);
      }, url);
      expect(await inPage(() => game.level.rooms.length)).toBe(3);
      cuts = 3;
      await inPage((url) => game.load([lib.corridor(1)]).then(() => failure(game.load([url]))), url);
      expect(await inPage(() => message())).toMatch(/far\.roompack: the download was cut off .* try again/);
      await site.page.getByRole('button', { name: 'Try again' }).click();
      await site.page.waitForFunction(() => game.level.rooms.length === 3 && !message());
    } finally {
      server.close().closeAllConnections();
    }
  });
});

test('a browser with no WebGL2 is told so on the page', async () => {
  const seen = await inPage(async () => {
    (await lib.stage(lib.corridor(1))).destroy();
    const canvas = document.body.appendChild(document.createElement('canvas'));
    canvas.getContext = () => null;
    const seen = [await failure(lib.createGame({ canvas, packs: [] })), message()];
    canvas.nextSibling.remove();
    canvas.remove();
    return seen;
  });
  expect(seen[0]).toContain('needs WebGL2');
  expect(seen[1]).toBe(seen[0]);
});

test('a context lost before or during loading, or in play, pauses the game, which then shows the same frame', async () => {
  const seen = await inPage(async () => {
    const canvas = document.querySelector('canvas');
    const extension = loser(canvas);
    const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
    const dress = (game) => {
      lib.setSky(game, {});
      game.overlay.context.fillRect(5, 5, 50, 50);
      game.addThing('leaf', { position: [1, 0, -3] });
      return game;
    };
    const options = { look: { filter: true } };
    const wanted = lib.shoot(dress(await lib.stage('level.roompack', options)));
    const recover = async (game) => {
      await pause();
      const whileLost = [game.paused, message()?.includes('paused')];
      game.draw();
      extension.restoreContext();
      await next(game, 'contextRestored');
      return [...whileLost, game.paused, message(), lib.compare(wanted, lib.shoot(game)).pixels];
    };
    const loading = lib.stage('level.roompack', options);
    extension.loseContext();
    const game = dress(await loading);
    const duringLoading = await recover(game);
    game.start();
    extension.loseContext();
    // Before the event arrives, and with a shader still to compile.
    game.flashlight = { color: [0, 0, 0], range: 1 };
    game.draw();
    await next(game, 'contextLost');
    game.stop();
    const duringPlay = await recover(game);
    // The new game finds it lost, and then gets the event too.
    extension.loseContext();
    return [duringLoading, duringPlay, await recover(dress(await lib.stage('level.roompack', options)))];
  });
  expect(seen).toEqual(Array(3).fill([true, true, false, undefined, 0]));
});

describe('the canvas', () => {
  test.each([
    [1, 640, 480],
    [1.5, 701, 333],
    [2.625, 200, 400],
  ])(
    'shows square, unblurred pixels at ratio %d in a %d×%d window',
    async (deviceScaleFactor, width, height) => {
      const page = await site.browser.newPage({ deviceScaleFactor });
      await page.goto(site.url);
      await page.evaluate(async () => {
        const faces = [{ corners: lib.wall(-4, -4, 4, 4, -2), material: { texture: 'check' } }];
        const textures = { check: lib.handTexture(256, 256, 4, (x, y) => ((x ^ y) & 1 ? 31 : 0x03e0)) };
        lib.shoot(await lib.stage(lib.handPack({ faces, textures }), { xr: { button: false } }));
      });
      await page.setViewportSize({ width, height });
      const shot = decode(await page.screenshot());
      await page.close();
      const scale = Math.min(shot.width / 320, shot.height / 240);
      const [inside, outside] = [new Set(), new Set()];
      for (let i = 0; i < shot.width * shot.height; i++) {
        const [red, green, blue] = [0, 1, 2].map((c) => shot.data[i * shot.channels + c]);
        const x = Math.abs((i % shot.width) - shot.width / 2) - 160 * scale;
        const y = Math.abs(i / shot.width - shot.height / 2) - 120 * scale;
        // The picture's own border may fall between device pixels.
        if (Math.abs(Math.max(x, y)) > 3)
          (Math.max(x, y) < 0 ? inside : outside).add((red << 16) | (green << 8) | blue);
      }
      expect(inside).toEqual(new Set([0xff0000, 0x00ff00]));
      expect([...outside].filter((colour) => inside.has(colour))).toEqual([]);
    },
  );

  test('the resolution changes live, "widen" follows the window, and a wrong change is not taken', async () => {
    const seen = await inPage(async () => {
      const game = await lib.stage(lib.corridor(1));
      const size = () => `${lib.shoot(game).width}×${game.canvas.height}`;
      game.setOptions({ resolution: [321, 100] });
      const seen = [size()];
      await failure(Promise.resolve().then(() => game.setOptions({ resolution: [8, 8], fov: 0 })));
      seen.push(size());
      game.setOptions({ scaling: 'widen' });
      seen.push(size());
      game.canvas.style.height = '50vh';
      await next(game, 'resize');
      seen.push(size());
      game.canvas.style.height = '100vh';
      return seen;
    });
    expect(seen).toEqual(['321×100', '321×100', '133×100', '267×100']);
  });

  test('two games on a page leave each other alone', async () => {
    const changed = await inPage(async () => {
      const first = await lib.stage(lib.corridor(3, { doors: [1] }));
      const alone = lib.shoot(first);
      const canvas = document.createElement('canvas');
      const options = { fov: 90, resolution: [64, 64], look: { fog: {} } };
      const second = await lib.createGame({ canvas, packs: [lib.corridor(9, { doors: [0] })], options });
      const other = lib.shoot(second);
      const changed = [
        lib.compare(alone, lib.shoot(first)).pixels,
        lib.compare(other, lib.shoot(second)).pixels,
      ];
      second.destroy();
      return [...changed, lib.compare(alone, lib.shoot(first)).pixels];
    });
    expect(changed).toEqual([0, 0, 0]);
  });
});

test('a hundred loads and a hundred games, with props and the kit, leave nothing behind', async () => {
  const session = await site.page.context().newCDPSession(site.page);
  const measure = async () => {
    // What a closed audio context holds goes only in a later task, and a second collection.
    for (let pass = 0; pass < 3; pass++) await session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    const { jsEventListeners, nodes } = await session.send('Memory.getDOMCounters');
    return { heap: usedSize + backingStorageSize, listeners: jsEventListeners, nodes };
  };
  const cycle = (count) =>
    inPage(async (count) => {
      (await lib.stage(lib.corridor(1))).destroy();
      alive.clear();
      const pack = lib.corridor(40, { doors: [0], models: { crate: lib.crate() } });
      pack.sounds.set('chord', lib.chord());
      const hum = { name: 'hum', class: 'ambient_sound', properties: { sound: 'chord' }, portals: undefined };
      pack.entities.push({ ...pack.entities[0], ...hum, model: undefined });
      const bytes = lib.writePack(pack);
      const crates = lib.scatter(20, (roll) => [roll(-1, 1), 0.3, roll(-12, -2)]);
      const options = { resolution: [32, 24], look: { shadows: true }, props: { hzb: true, retest: true } };
      const make = async () => {
        const use = [
          lib.ui({ draw: (paint) => paint.text('Hello', 0, 0) }),
          lib.sound(),
          lib.mods({ id: 'leaks' }),
          lib.thirdPerson({ model: 'crate' }),
          lib.entityClass('ambient_sound', {}, () => ({ step() {} })),
          lib.triggers(() => {}),
          lib.lifts(),
          lib.quakeEntities(),
        ];
        const game = await lib.stage(bytes, options, { use });
        game.props.add('crate', crates);
        lib.setSky(game, {});
        return game;
      };
      let game = await make();
      const counts = new Set();
      for (let i = 0; i < count; i++) {
        await game.load([bytes]);
        lib.frames(game, 1);
        // In its first frames a game warms one more program in each.
        if (i >= count / 2) counts.add(alive.size);
      }
      const drewProps = game.stats.props > 0;
      // Compiling is slow on a software GPU, so only some of these draw.
      for (let i = 0; i < count; i++) {
        game = await make();
        if (i % 50 === 1) lib.frames(game, 1);
      }
      game.start();
      game.destroy();
      return { drewProps, steady: counts.size === 1, left: alive.size };
    }, count);

  await cycle(3);
  const before = await measure();
  expect(await cycle(100)).toEqual({ drewProps: true, steady: true, left: 0 });
  const after = await measure();
  if (process.env.ENFILADE_FIGURES) console.log(before, after);
  expect(after.listeners).toBeLessThanOrEqual(before.listeners);
  expect(after.nodes).toBeLessThanOrEqual(before.nodes);
  // A level's vertices alone are 50 kB, so keeping each would be 10 MB. Compiled code grows a little.
  expect(after.heap - before.heap).toBeLessThan(1_500_000);
});
