/** Lamps, moving textures and the sides of probes, as they are drawn. */
import { beforeAll, expect, test } from 'vitest';
import { bake, box, image, lamp, material, placed, sheet } from '../formats/bake/scenes.ts';
import { useStage } from './use-stage.ts';

const inPage = useStage();

const cube = (half, more) => box([-half, 0, -half], [half, 2 * half, half], 1, more);
const house = {
  // The partition is seen from its back.
  surfaces: [
    box([-3, 0, -3], [3, 3, 3], -1),
    cube(0.3),
    sheet([-3, 0, -2], [-2, 2, -2], -1, { material: 1 }),
  ],
  rooms: [{ name: 'all', min: [-3, 0, -3], max: [3, 3, 3] }],
  spawn: { position: [0, 0, 2.8], yaw: 0 },
  images: [image('white', 4, 4, () => [220, 220, 220, 255])],
  materials: [material({ color: [1, 1, 1, 1], image: 0 }), material({ doubleSided: true })],
  models: [
    { name: 'crate', surfaces: [cube(0.4)] },
    { name: 'door', surfaces: [box([-0.5, 0, -0.03], [0.5, 2, 0.03])] },
  ],
  props: [placed([-1.5, 0, -1], { model: 0, solid: false })],
  entities: [placed([1, 0, -2], { name: 'door', class: 'door', properties: {}, model: 1 })],
};
const FINE = { exposure: 0.03, subdivision: 0.5, lightDetail: 0.5 };
const warm = (more) => lamp([2, 2, 0.5], { color: [1, 0.6, 0.3], ...more });
const cold = (more) => lamp([-2, 2, 0.5], { color: [0.3, 0.5, 1], intensity: 30, ...more });

async function send(name, parts, settings = FINE) {
  const { bytes } = await bake({ ...house, ...parts }, settings);
  await inPage(
    ([key, text]) => {
      window.packs = {
        ...window.packs,
        [key]: Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)),
      };
    },
    [name, Buffer.from(bytes).toString('base64')],
  );
}

beforeAll(async () => {
  await send('both', { lights: [warm(), cold()] });
  await send('cold', { lights: [cold()] });
  await send('switched', {
    lights: [warm({ lamp: 0 }), cold({ lamp: 1 })],
    lamps: [{ name: 'warm' }, { name: 'cold' }],
  });
  await inPage(() => {
    /** With a thing and a prop from code, which take their light from the probes. */
    window.furnished = async (pack) => {
      const game = await lib.stage(pack);
      game.addThing('crate', { position: [1.5, 0, 0] });
      game.props.add('crate', [{ position: [-0.5, 1.5, -1] }]);
      return game;
    };
    window.shareApart = (a, b, steps) =>
      a.count((pixel, x, y) => pixel.some((value, c) => Math.abs(value - b.at(x, y)[c]) > steps)) /
      (a.width * a.height);
  });
});

test('a lamp at 0 shows the level as if baked without it, and at 1 as with an ordinary light', async () => {
  const shares = await inPage(async () => {
    const [both, cold] = [lib.shoot(await furnished(packs.both)), lib.shoot(await furnished(packs.cold))];
    const game = await furnished(packs.switched);
    return [
      [1, both],
      [0, cold],
      [1, both],
      [0, both],
    ].map(([brightness, wanted]) => {
      game.lamps.set('warm', brightness);
      return shareApart(lib.shoot(game), wanted, 1);
    });
  });
  // The door, the props and the thing each cover more than this.
  for (const share of shares.slice(0, 3)) expect(share).toBeLessThan(0.002);
  expect(shares[3]).toBeGreaterThan(0.8);
});

test('changing every lamp in every frame sends no vertices', async () => {
  const { sent, means } = await inPage(async () => {
    const game = await furnished(packs.switched);
    const gl = game.canvas.getContext('webgl2');
    lib.shoot(game);
    let sent = 0;
    for (const name of ['bufferData', 'bufferSubData']) {
      gl[name] = (...args) => {
        sent += Number(args[0] === gl.ARRAY_BUFFER);
        WebGL2RenderingContext.prototype[name].apply(gl, args);
      };
    }
    const means = [0, 0.5, 1, 2].map((brightness) => {
      for (const name of game.lamps.names) game.lamps.set(name, brightness);
      return lib.shoot(game).data.reduce((sum, value) => sum + value);
    });
    for (const name of ['bufferData', 'bufferSubData']) delete gl[name];
    return { sent, means };
  });
  expect(sent).toBe(0);
  expect(new Set(means).size).toBe(4);
  expect(means).toEqual(means.toSorted((a, b) => a - b));
});

test('a thing is lit from the side that each lamp is on, and in its color', async () => {
  const [east, west, unlit] = await inPage(async () => {
    const game = await lib.stage(packs.switched);
    game.addThing('crate', { position: [0, 1.3, 0.5] });
    const from = (side) => lib.shoot(game, [side, 1.7, 0.5, side * 90, 0]).at(160, 120);
    const seen = [from(1), from(-1)];
    game.lamps.set('warm', 0);
    return [...seen, from(1)];
  });
  expect(east[0]).toBeGreaterThan(west[0] * 1.4);
  expect(west[2] / west[0]).toBeGreaterThan((east[2] / east[0]) * 1.3);
  expect(unlit[0]).toBeLessThan(east[0] / 2);
});

test('a lamp starts as the level says, flickers by its pattern, and is kept through a reload in place', async () => {
  const lamps = [
    { name: 'warm', pattern: 'ma' },
    { name: 'cold', brightness: 0 },
  ];
  await send(
    'flicker',
    { lights: [warm({ lamp: 0 }), cold({ lamp: 1 })], lamps },
    { exposure: 0.03, ambient: 0 },
  );
  const seen = await inPage(async () => {
    const game = await lib.stage(packs.flicker);
    const dark = [];
    for (let tenth = 0; tenth < 4; tenth++) {
      dark.push(lib.shoot(game).colour([0, 0, 0]) === 320 * 240);
      game.step(6);
    }
    const states = () => game.lamps.names.map((name) => game.lamps.get(name));
    game.lamps.set('cold', 7);
    await game.load([packs.flicker], { keepPlace: true });
    const kept = states();
    await game.load([packs.flicker]);
    const fresh = states();
    const errors = [() => game.lamps.set('wram', 0), () => game.lamps.set('warm')].map((slip) => {
      try {
        return slip();
      } catch (error) {
        return error.message;
      }
    });
    await game.load([packs.both]);
    return { dark, kept, fresh, errors, after: [game.lamps.names, lib.shoot(game).colour([0, 0, 0])] };
  });
  expect(seen).toEqual({
    dark: [false, true, false, true],
    kept: [1, 2],
    fresh: [1, 0],
    errors: [
      expect.stringMatching(/no lamp "wram". Did you mean "warm"/),
      expect.stringMatching(/a number from 0 to 2/),
    ],
    after: [[], 0],
  });
});

test('lamps come back with a lost context', async () => {
  const pixels = await inPage(async () => {
    const game = await furnished(packs.switched);
    game.lamps.set('warm', 0.3);
    const before = lib.shoot(game);
    const loser = game.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const event = (name) =>
      new Promise((resolve) => game.canvas.addEventListener(name, () => setTimeout(resolve), { once: true }));
    loser.loseContext();
    await event('webglcontextlost');
    loser.restoreContext();
    await event('webglcontextrestored');
    game.canvas.getContext('webgl2').getError();
    return lib.compare(before, lib.shoot(game)).pixels;
  });
  expect(pixels).toBe(0);
});

test('glowing props follow their lamp, and textures move on the level and on props alike', async () => {
  const colors = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
  ];
  await send('moving', {
    surfaces: [box([-3, 0, -3], [3, 3, 3], -1)],
    images: colors.map((color, at) => image(`frame${at}`, 4 + at * 4, 4, () => color)),
    materials: [0, 1].map((at) =>
      material({
        color: [1, 1, 1, 1],
        unlit: true,
        image: 0,
        frames: [at, 1 - at],
        frameRate: 2,
        lamp: at ? 0 : undefined,
      }),
    ),
    lamps: [{ name: 'screens' }],
    models: [{ name: 'screen', surfaces: [cube(0.3, { material: 1 })] }],
    props: [-1, 1].map((x) => placed([x, 1.2, 0], { model: 0, solid: false })),
    entities: [],
  });
  const seen = await inPage(async () => {
    const game = await lib.stage(packs.moving);
    const look = () => {
      const { at } = lib.shoot(game);
      return [160, 80, 240].map((x) => at(x, 120).join());
    };
    const first = look();
    game.step(30);
    const second = look();
    game.lamps.set('screens', 0);
    return [first, second, look()];
  });
  const [red, green, black] = ['31,0,0', '0,31,0', '0,0,0'];
  expect(seen).toEqual([
    [red, green, green],
    [green, red, red],
    [green, black, black],
  ]);
});
