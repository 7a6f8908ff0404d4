import { describe, expect, it } from 'vitest';
import { bakeLevel, memoryFiles } from '../../../formats/baker.ts';
import { readPack, writePack } from '../../../formats/pack/index.ts';
import { gltf, png, QUAD } from './build.ts';
import { box, entity, load, room } from './quake/maps.ts';

const lampsOf = ({ lights, lamps }) => lights.map(({ lamp }) => lamps[lamp]?.name);

describe('lamps in glTF', () => {
  function level() {
    const file = gltf({
      materials: [{ name: 'paint' }, { name: 'glass', emissiveFactor: [1, 1, 1] }],
      extensions: {
        KHR_lights_punctual: { lights: [{ type: 'point' }, { type: 'point', extras: { lamp: 'data' } }] },
      },
    });
    file.node('floor', { mesh: file.mesh(QUAD) });
    const light = (name, more, index = 0) =>
      file.node(name, { extensions: { KHR_lights_punctual: { light: index } }, ...more });
    return { file, light };
  }

  it('are named on the light, on its data or on a parent', async () => {
    const { file, light } = level();
    light('own', { extras: { lamp: 'hall', brightness: 0, pattern: 'Candle' } });
    light('by data', {}, 1);
    file.node('chandelier', { extras: { lamp: 'hall' }, children: [light('child')] });
    light('ticked', { extras: { lamp: true } });
    light('plain');
    const scene = await file.read();
    expect(lampsOf(scene)).toEqual(['hall', 'data', 'hall', 'ticked', undefined]);
    expect(scene.lamps[0]).toEqual({
      name: 'hall',
      brightness: 0,
      pattern: expect.stringMatching(/^[j-o]{20,}$/),
    });
  });

  it('take the glow of one object, and not of others in the same material', async () => {
    const { file } = level();
    const bulb = file.mesh(QUAD, { material: 1 });
    file.node('on', { mesh: bulb, extras: { lamp: 'a' } });
    file.node('steady', { mesh: bulb });
    const { surfaces, materials } = await file.read();
    expect(surfaces.map(({ material }) => materials[material].lamp)).toEqual([undefined, 0, undefined]);
  });

  it('can be made in the settings', async () => {
    const { file, light } = level();
    light('Bulb');
    file.node('shade', { mesh: file.mesh(QUAD, { material: 1 }) });
    const scene = await file.read({
      materials: { glass: { lamp: 'desk' } },
      lamps: { desk: { lights: ['bulb', 'blub'], pattern: 'mmaz' }, dsek: { brightness: 0 } },
    });
    expect([scene.lamps, lampsOf(scene), scene.materials[1].lamp]).toEqual([
      [{ name: 'desk', pattern: 'mmaz' }],
      ['desk'],
      0,
    ]);
    expect(scene.warnings.join('\n')).toMatch(
      /light "blub".*Did you mean "Bulb"[\s\S]*lamp "dsek".*Did you mean "desk"/,
    );
  });

  it('warn of a name on what gives no light, and refuse a bad pattern or brightness', async () => {
    const { file, light } = level();
    file.node('shade', { mesh: file.mesh(QUAD), extras: { lamp: 'a' } });
    file.node('switch', { extras: { lamp: 'a', class: 'switch' } });
    expect((await file.read()).warnings.filter((text) => text.includes('"lamp"'))).toEqual([
      expect.stringMatching(/^"shade" has/),
    ]);
    await expect(file.read({ lamps: { a: { pattern: '0101' } } })).rejects.toThrow(
      /lamps.a.pattern is "0101", but must be letters/,
    );
    light('bulb', { extras: { lamp: 'a', brightness: 100 } });
    await expect(file.read()).rejects.toThrow(
      /"brightness" of "bulb" is 100, but must be a number from 0 to 2/,
    );
  });
});

it("names a map's lamps by targetname, or else by style", async () => {
  const lights = [
    { targetname: 't1' },
    { targetname: 't2', spawnflags: 1 },
    { style: 4 },
    { style: 4, spawnflags: 1 },
    { style: 0 },
    { targetname: 't3', style: 9 },
    { style: 40, spawnflags: 1, pattern: 'az' },
  ];
  const scene = await load(
    room([], lights.map((keys) => entity('light', { origin: '0 0 64', ...keys })).join('')),
  );
  expect(lampsOf(scene)).toEqual(['t1', 't2', '4', '4', undefined, 't3', '40']);
  expect(scene.lamps).toEqual([
    { name: 't1' },
    { name: 't2', brightness: 0 },
    { name: '4', pattern: 'mamamamamama' },
    { name: 't3', pattern: 'aaaaaaaazzzzzzzz' },
    { name: '40', brightness: 0, pattern: 'az' },
  ]);
});

it("puts a brush entity's faces in the lamp that its key names", async () => {
  const bulb = entity('func_illusionary', { lamp: 'desk' }, box([0, 0, 0], [8, 8, 8]));
  const scene = await load(room([], bulb + entity('light', { origin: '0 0 64', lamp: 'desk' })));
  expect([scene.lamps, lampsOf(scene)]).toEqual([[{ name: 'desk' }], ['desk']]);
  expect(scene.surfaces.map(({ material }) => scene.materials[material].lamp).sort()).toEqual([0, undefined]);
});

describe('moving textures', () => {
  const shade = (value) => png([value, 0, 0, 255], 16);
  async function packOf(paint, files) {
    const contents = {
      'a.map': room([box([0, 0, 0], [32, 32, 32], paint)]),
      'textures/wall.png': shade(9),
      ...files,
    };
    return readPack(writePack((await bakeLevel('a.map', memoryFiles(contents), { draft: true })).pack));
  }
  const moving = ({ level }) => level.materials.filter(({ frames }) => frames);

  it("follow Quake's sequence from any of its frames, and leave its alternates out", async () => {
    const names = ['plus_0fan', '+1FAN', 'plus_2fan', 'plus_afan'];
    const pack = await packOf(
      '+1fan',
      Object.fromEntries(names.map((name, at) => [`textures/${name}.png`, shade(at * 60)])),
    );
    expect(moving(pack)).toMatchObject([{ frames: ['plus_0fan', 'plus_1fan', 'plus_2fan'], frameRate: 5 }]);
    expect([...pack.textures.keys()].sort()).toEqual(['plus_0fan', 'plus_1fan', 'plus_2fan', 'wall']);
  });

  it('stand still with one frame', async () => {
    expect(moving(await packOf('+0fan', { 'textures/plus_0fan.png': shade(99) }))).toEqual([]);
  });

  it('take their frames from the settings, and have holes if any frame has', async () => {
    const settings = (frames) =>
      JSON.stringify({ version: 2, materials: { '{tv': { frames, frameRate: 12 } } });
    const files = { 'textures/{tv.png': shade(50), 'textures/snow.png': png([0, 0, 0, 0], 16) };
    const pack = await packOf('{tv', { ...files, 'a.bake.json': settings(['{tv', 'snow', '{tv.png']) });
    expect(moving(pack)).toMatchObject([{ frames: ['{tv', 'snow', '{tv'], frameRate: 12, masked: true }]);
    await expect(packOf('{tv', { ...files, 'a.bake.json': settings(['{tv', 'sow']) })).rejects.toThrow(
      /a.bake.json.*the frame "sow" of the material "\{tv" is missing/,
    );
  });
});
