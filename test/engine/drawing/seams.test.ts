/** The seams by which a game adds to the picture: models, textures, layers and full-screen effects. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { usePage } from './use-page.ts';

const { run, page } = usePage();
const [RED, GREEN, BLUE] = [0, 1, 2].map((channel) => [0, 1, 2].map((c) => (c === channel ? 31 : 0)));
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test('a plugin of under 80 lines that imports only enfilade draws a trail, a monitor and scanlines', async () => {
  const source = readFileSync(new URL('surveillance.ts', import.meta.url), 'utf8');
  expect(source.split('\n').length).toBeLessThan(80);
  expect(source.match(/from '.*'/g)).toEqual(["from 'enfilade'"]);
  const seen = await run(async () => {
    await lib.house({}, { use: [lib.surveillance([0, 1, -3.5, 180, -20], [-1.2, 1.5, -4])] });
    game.input.feed('KeyW', 1);
    game.step(40);
    game.input.feed('KeyW', 0);
    const isGreen = ([red, green, blue]) => green > 28 && red + blue < 4;
    const trail = lib.shoot(game, [0, 1.5, -3.5, 180, -30]).count(isGreen);
    const atMonitor = () => lib.shoot(game, [-1.2, 1.5, -3.4, 0, 0]);
    const first = atMonitor();
    await lib.loseAndRestore(game);
    const changed = lib.compare(first, atMonitor()).pixels;
    await game.load([lib.housePack()]);
    const rows = [first.at(5, 10), first.at(5, 11)];
    return { trail, onMonitor: first.count(isGreen), changed, rows, afterLoad: atMonitor().count(isGreen) };
  });
  expect(seen.trail).toBeGreaterThan(100);
  expect(seen.onMonitor).toBeGreaterThan(100);
  expect(seen).toMatchObject({ changed: 0, afterLoad: 0 });
  expect(seen.rows[1]).toEqual(seen.rows[0].map((value) => expect.closeTo(value / 2, -0.4)));
});

describe('createModel', () => {
  test('draws what its arrays hold after each update, as they shrink and grow', async () => {
    const counts = await run(async () => {
      await lib.house();
      const colors = new Float32Array(12).map((_, i) => +(i % 3 === 0));
      const model = lib.createModel(lib.square(0.25, { colors, lit: true }));
      game.addThing(model, { position: [0, 1.5, -3] });
      const count = (changes, color = lib.RED) => {
        model.update(changes);
        return lib.shoot(game).colour(color);
      };
      const before = [count(), count({ triangles: 1 }), count({ triangles: 0 })];
      colors.reverse();
      return [...before, count({ ...lib.square(0.5), triangles: undefined }, lib.BLUE)];
    });
    expect(counts[0]).toBeGreaterThan(1000);
    expect(counts.map((count) => count / counts[0])).toEqual(
      [1, 0.5, 0, 4].map((n) => expect.closeTo(n, 0.3)),
    );
    expect(counts[2]).toBe(0);
  });

  test('stores normals as a pack does', async () => {
    const [made, packed] = await run(async () => {
      await lib.house();
      const faces = [-1, 1].flatMap((x) =>
        [-1, 1].map((z) => ({
          corners: [
            [0, 0, 0],
            [z, 0.25, x],
            [0.5, z * x, 0],
          ],
        })),
      );
      const positions = faces.flatMap(({ corners }) => corners.flat());
      const model = lib.createModel({ positions, indices: [...Array(12).keys()] });
      return [model, lib.handGeometry(faces)].map(({ vertices }) => [
        ...vertices.filter((_, i) => i % 32 >= 30),
      ]);
    });
    expect(made).toEqual(packed);
  });

  test('names each slip', async () => {
    const said = await run(() => {
      const make = (changes) => () => lib.createModel(lib.square(1, changes));
      return lib.refusals(
        () => lib.createModel(),
        make({ uv: [] }),
        make({ colors: [] }),
        make({ positions: Array(12).fill([0, 0, 0]) }),
        make({ indices: [0, 1, 4] }),
        make({ indices: [0, 1, 2, 3] }),
        make({ materials: [] }),
        make({ materialIndices: [0, 0, -1, 0] }),
        make({ materials: [{ blend: 'add' }] }),
        () => make({})().update({ offsets: Array(8).fill(0) }),
      );
    });
    expect(said).toEqual(
      matching(
        /needs arrays/,
        /no "uv"/,
        /colors has 0/,
        /position 0/,
        /index 2 is 4/,
        /indices has 4/,
        /material 0/,
        /material -1/,
        /blend mode/,
        /offsets/,
      ),
    );
  });
});

describe('setTexture', () => {
  test.each(['canvas', 'image', 'bitmap', 'data'])(
    'shows a source upright, through a load and a lost context: %s',
    async (kind) => {
      const seen = await run(async (wanted) => {
        await lib.house({ faces: [lib.POSTER] });
        const canvas = lib.painted('#f00', '#00f', 600, 50);
        const image = Object.assign(new Image(), { src: canvas.toDataURL() });
        await image.decode();
        const bitmap = await createImageBitmap(canvas);
        const data = canvas.getContext('2d').getImageData(0, 0, 600, 50);
        const halves = () => [80, 160].map((y) => lib.shoot(game, [-1.3, 1.5, -2.8, 0, 0]).at(160, y));
        const texture = lib.setTexture(game, 'poster', { canvas, image, bitmap, data }[wanted]);
        bitmap.close();
        const seen = [halves()];
        await game.load([lib.housePack({ faces: [lib.POSTER] })]);
        seen.push(halves());
        await lib.loseAndRestore(game);
        seen.push(halves(), lib.textureSize(game, 'poster'));
        texture.remove();
        return [...seen, halves(), lib.textureSize(game, 'poster')];
      }, kind);
      expect(seen).toEqual([...Array(3).fill([RED, BLUE]), [256, 50], [GREEN, GREEN], [4, 4]]);
    },
  );

  test('with the filter on, it shows in every mip, from near to far', async () => {
    const seen = await run(async () => {
      await lib.house({ faces: [lib.POSTER] });
      lib.setTexture(game, 'poster', lib.painted('#f00', '#00f', 256, 256));
      return [240, 120, 60, 30].map((height) => {
        game.setOptions({ resolution: [height, height], look: { filter: true } });
        const shot = lib.shoot(game, [-1.3, 1.5, -2.8, 0, 0]);
        return [1, 2].map((third) => shot.at(height / 2, (height * third) / 3));
      });
    });
    expect(seen).toEqual(Array(4).fill([RED, BLUE]));
  });

  test("the painter shows one, follows its updates, and then shows the pack's again", async () => {
    const seen = await run(async () => {
      await lib.house({ faces: [lib.POSTER] });
      let size;
      lib.ui({
        draw(paint) {
          paint.image('poster', 0, 0, 20, 20);
          size = paint.measureImage('poster');
        },
      })(game);
      let time = 0;
      const corner = () => {
        time += 20;
        game.tick(time);
        return [
          [...game.overlay.context.getImageData(10, 10, 1, 1).data.slice(0, 3)].map((part) => part > 127),
          size,
        ];
      };
      const canvas = lib.painted('#f00');
      const texture = lib.setTexture(game, 'poster', canvas, [8, 6]);
      const seen = [corner()];
      canvas.getContext('2d').drawImage(lib.painted('#00f'), 0, 0);
      seen.push(corner());
      texture.update();
      seen.push(corner());
      lib.setTexture(game, 'poster', new ImageData(Uint8ClampedArray.of(255, 255, 0, 255), 1));
      seen.push(corner());
      lib.setTexture(game, 'poster', new Image(), [2, 2]).remove();
      seen.push(corner());
      lib.setTexture(game, 'view', game.addCamera({}));
      return [
        ...seen,
        ...lib.refusals(
          () => lib.textureImage(game, 'view'),
          () => lib.textureImage(game, 'veiw'),
        ),
      ];
    });
    expect(seen).toEqual([
      [
        [true, false, false],
        [8, 6],
      ],
      [
        [true, false, false],
        [8, 6],
      ],
      [
        [false, false, true],
        [8, 6],
      ],
      [
        [true, true, false],
        [1, 1],
      ],
      [
        [false, true, false],
        [4, 4],
      ],
      ...matching(/addSprite/, /"view"/),
    ]);
  });

  test('reads a canvas again on update, and an image once it has loaded', async () => {
    const seen = await run(async () => {
      await lib.house({ faces: [lib.POSTER] });
      const middle = () => lib.shoot(game, [-1.3, 1.5, -2.8, 0, 0]).at(160, 80);
      const canvas = lib.painted('#f00');
      const first = lib.setTexture(game, 'poster', canvas);
      const seen = [middle()];
      canvas.getContext('2d').drawImage(lib.painted('#00f'), 0, 0);
      seen.push(middle());
      first.update();
      seen.push(middle());
      const image = new Image();
      lib.setTexture(game, 'poster', image, [8, 8]);
      // It no longer has the name, so it has none to give back.
      first.remove();
      seen.push(middle());
      await Object.assign(image, { src: lib.painted('#f00').toDataURL() }).decode();
      return [...seen, middle()];
    });
    expect(seen).toEqual([RED, RED, BLUE, [0, 0, 0], RED]);
  });

  test('follows a video while it is in sight', async () => {
    await run(async () => {
      await lib.house({ faces: [lib.POSTER] });
      const canvas = lib.painted('#f00');
      window.film = { color: '#f00', video: document.createElement('video') };
      film.timer = setInterval(() => canvas.getContext('2d').drawImage(lib.painted(film.color), 0, 0), 30);
      await Object.assign(film.video, { muted: true, srcObject: canvas.captureStream() }).play();
      lib.setTexture(game, 'poster', film.video);
    });
    const shows = (channel) => lib.shoot(game, [-1.3, 1.5, -2.8, 0, 0]).at(160, 80)[channel] > 25;
    await page().waitForFunction(shows, 0, { polling: 50 });
    await run(() => Object.assign(film, { color: '#00f' }) && 0);
    await page().waitForFunction(shows, 2, { polling: 50 });
    const readsUnseen = await run(async () => {
      lib.shoot(game, [0, 1.5, -2, 180, 0]);
      const [texture] = lib.internalsOf(game).frame.textures;
      const { revision } = texture;
      for (const time = film.video.currentTime; film.video.currentTime === time; )
        await new Promise((later) => setTimeout(later, 20));
      game.draw();
      clearInterval(film.timer);
      return texture.revision - revision;
    });
    expect(readsUnseen).toBe(0);
  });

  test('draws a camera only while its texture is in sight, and from the first frame that it is', async () => {
    const seen = await run(async () => {
      await lib.house({ faces: [lib.POSTER] });
      const camera = game.addCamera({ pose: [0, 1.5, -9, 0, 0] });
      const thing = game.addThing(lib.createModel(lib.square(0.3, { lit: true })), { tint: [1, 0, 0] });
      thing.position = [0, 1.8, -10];
      lib.setTexture(game, 'poster', camera);
      const look = (pose) => [
        lib.shoot(game, pose).count((pixel, _, y) => y < 121 && pixel[0] > 29 && !pixel[1]) > 500,
        game.stats.rooms.join(),
      ];
      const facing = [-1.3, 1.5, -2.8, 0, 0];
      const seen = [look([0, 1.5, -2, 180, 0]), look(facing), look([-1.3, 1.5, -5, 180, 0])];
      await lib.loseAndRestore(game);
      seen.push(look(facing));
      game.removeCamera(camera);
      return [...seen, look(facing)];
    });
    expect(seen).toEqual([
      [false, 'r0'],
      [true, 'r0,r2'],
      [false, 'r1'],
      [true, 'r0,r2'],
      [true, 'r0'],
    ]);
  });

  test('names each slip', async () => {
    const said = await run(async () => {
      await lib.house();
      const canvas = lib.painted('#f00');
      const set =
        (...rest) =>
        () =>
          lib.setTexture(game, ...rest);
      // An SVG that holds HTML taints a canvas, as another site's image does.
      const svg =
        '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><foreignObject width="4" height="4"/></svg>';
      const foreign = Object.assign(new Image(), {
        src: URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' })),
      });
      await foreign.decode();
      const said = lib.refusals(
        set(canvas),
        set('a', 'poster.png'),
        set('a', canvas.getContext('2d')),
        set('a', new Image()),
        set('a', canvas, [512, 512]),
        set('a', canvas, 64),
        set('a', game.camera),
        set('a', foreign),
        () => lib.textureSize(game, 'postr'),
      );
      game.draw();
      return said;
    });
    expect(said).toEqual(
      matching(
        /needs a name/,
        /needs a canvas/,
        /needs a canvas/,
        /Wait for/,
        /512×512/,
        /is 64/,
        /of its own/,
        /another site/,
        /"poster"/,
      ),
    );
  });
});

test('front and overlay things are drawn over the world and the overlay, from a camera that may roll', async () => {
  const seen = await run(async () => {
    await lib.house();
    const thing = game.addThing(lib.createModel(lib.square(1, { lit: true })), { tint: [1, 0, 0] });
    const middle = (layer, position = [0, 0, -9]) => {
      Object.assign(thing, { layer, position });
      return lib.shoot(game, [1.5, 1.5, -1, -90, 20]).at(160, 120).join() === '31,0,0';
    };
    const bare = [middle('world'), middle('front')];
    Object.assign(game.overlay.context, { fillStyle: '#00f' }).fillRect(0, 0, 320, 240);
    game.overlay.changed();
    game.camera.roll = 90;
    game.fade.amount = 1;
    const covered = [middle('front'), middle('overlay')];
    middle('overlay', [2, 2, -9]);
    const upperRight = lib.shoot(game).count((pixel, x, y) => pixel[0] > 30 && x > 160 && y < 120);
    return { bare, covered, placed: upperRight > 0 && upperRight === lib.shoot(game).colour(lib.RED) };
  });
  expect(seen).toEqual({ bare: [false, true], covered: [false, true], placed: true });
});

test('lightAt adds the moving lights to the baked light', async () => {
  const lights = await run(async () => {
    await lib.house({ probes: [{ room: 0, at: [0, 1, -2], light: [64, 32, 0] }] });
    game.draw();
    const at = (z) => lib.lightAt(game, [0, 1.5, z]);
    const baked = at(-2);
    game.flashlight = { color: [0, 0, 1], range: 4 };
    const beam = [at(-2), at(-0.5)];
    game.lights.push({ position: [0, 1.5, -0.5], color: [1, 0, 0], range: 1 });
    return [baked, ...beam, at(-1), at(-2)].map((light) => light.join());
  });
  expect(lights).toEqual(['0.5,0.25,0', '0.5,0.25,0.75', '0.5,0.25,0', '1,0.25,1', '0.5,0.25,0.75']);
});

describe('addEffect', () => {
  test('runs in order with live uniforms, through a load and a lost context, and leaves no trace', async () => {
    const seen = await run(async () => {
      await lib.house();
      const plain = lib.shoot(game);
      const glsl = 'uniform vec3 top; vec3 effect(vec2 uv) { return uv.y < 0.5 ? top : picture(uv); }';
      const first = lib.addEffect(game, { glsl, uniforms: { top: [1, 0, 0] } });
      const second = lib.addEffect(game, {
        glsl: 'vec3 effect(vec2 uv) { return picture(uv).brg; }',
        resolution: 'screen',
      });
      const look = () => [lib.shoot(game).at(9, 9), game.canvas.width];
      const seen = [look()];
      first.uniforms.top = [0, 1, 0];
      await game.load([lib.housePack()]);
      await lib.loseAndRestore(game);
      seen.push(look());
      second.enabled = false;
      seen.push(look());
      first.remove();
      first.remove();
      return [...seen, lib.compare(plain, lib.shoot(game)).pixels];
    });
    expect(seen).toEqual([[GREEN, 640], [BLUE, 640], [GREEN, 320], 0]);
  });

  test.each(['', 'width:480px'])('keeps the size of a canvas whose style is "%s"', async (style) => {
    const [before, after] = await run(async (cssText) => {
      const canvas = document.querySelector('canvas');
      const own = canvas.style.cssText;
      canvas.style.cssText = cssText;
      await lib.house();
      const sizes = [[canvas.clientWidth, canvas.clientHeight]];
      window.devicePixelRatio = 2;
      lib.addCrt(game);
      for (let frame = 0; frame < 2; frame++)
        await new Promise((drawn) => requestAnimationFrame(() => drawn(game.draw())));
      sizes.push([canvas.clientWidth, canvas.clientHeight, canvas.width]);
      window.devicePixelRatio = 1;
      canvas.style.cssText = own;
      return sizes;
    }, style);
    expect(after).toEqual([...before, before[0] * 2]);
  });

  test('names each slip, and draws on', async () => {
    const said = await run(async () => {
      await lib.house();
      const glsl = 'uniform vec3 tint;\nvec3 effect(vec2 uv) { return tint; }';
      const add = (settings) => () => lib.addEffect(game, settings);
      const said = lib.refusals(
        add(glsl),
        add({ glsl: 'void mainImage() {}' }),
        add({ glsl: glsl.replace('return tint', 'return tin') }),
        add({ glsl, uniforms: { tnit: [1, 1, 1] } }),
        add({ glsl, uniforms: { tint: 1 } }),
        add({ glsl, uniforms: { tint: '#ff' } }),
        add({ glsl, resolution: [640, 480] }),
      );
      game.draw();
      return said;
    });
    expect(said).toEqual(
      matching(/vec3 effect/, /vec3 effect/, /Line 2.*tin/, /"tint"\?/, /3 numbers/, /3 numbers/, /"screen"/),
    );
  });
});
