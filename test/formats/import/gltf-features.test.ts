/** What glTF's extensions and Blender's current exporter say about the picture. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { prepareMaterials } from '../../../formats/bake/materials.ts';
import { diskFiles } from '../../../formats/cli/sources.ts';
import { importLevel } from '../../../formats/import/level.ts';
import { CUBE, dataUri, extent, gltf, QUAD, readLevel, rounded, TRIANGLE } from './build.ts';
import { png } from './quake/maps.ts';

const folder = join(import.meta.dirname, '../../fixtures/imports');
const open = async (name) => (await importLevel(join(folder, name), diskFiles())).scene;
const textOf = (name) => readFileSync(join(folder, name), 'utf8');
const BLENDER = { asset: { version: '2.0', generator: 'Khronos glTF Blender I/O v5.1.1' } };
const UVS = [0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1];

/** A quad with a material, whose textures are these images in order. */
function quad(material, images = [], more = {}) {
  const file = gltf({
    materials: [{ name: 'm', ...material }],
    images: images.map((bytes) => ({ uri: dataUri(bytes) })),
    textures: images.map((_, source) => ({ source })),
    ...more,
  });
  file.node('quad', { mesh: file.mesh(QUAD, { attributes: { TEXCOORD_0: file.accessor(UVS, 2) } }) });
  return file;
}
const textured = { pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } };

describe('from Blender 4.2 and later', () => {
  it('paint behind a white set is used, but not in a file from elsewhere', async () => {
    const paintIn = async (text) => [...(await readLevel({ 'a.gltf': text })).surfaces[0].colors.slice(0, 3)];
    expect(await paintIn(textOf('paint-4.2.gltf'))).toEqual([1, 0, 0]);
    expect(await paintIn(textOf('paint-4.2.gltf').replace('Blender', 'Other'))).toEqual([1, 1, 1]);
  });

  it('a leaf that says BLEND is cut out', async () => {
    const [{ material }] = prepareMaterials(await open('leaf-4.2.gltf'));
    expect([material.masked, material.blend]).toEqual([true, undefined]);
  });

  it.each([
    ['a pane in a frame', (x, y) => (Math.min(x, y) < 4 ? 0 : Math.min(x, y) < 20 ? 255 : 128)],
    ['a puff of smoke', (x, y) => Math.max(0, 255 - Math.hypot(x - 16, y - 16) * 16)],
  ])('%s stays blended', async (_, alphaAt) => {
    const image = png(32, 32, (x, y) => [9, 9, 9, alphaAt(x, y)]);
    expect(
      (await quad({ ...textured, alphaMode: 'BLEND' }, [image], BLENDER).read()).materials[0].alpha,
    ).toBe('blend');
  });

  it.each([
    ['Area.001', /No light comes from "Area.001". glTF drops area lights/],
    ['ceiling', /Punctual Lights.*glTF drops area lights/],
  ])('an area light called %s is explained', async (name, warning) => {
    const file = quad({}, [], BLENDER);
    file.node(name, { extras: { any: 1 } });
    expect((await file.read()).warnings).toEqual([expect.stringMatching(warning)]);
  });
});

describe('an emission image', () => {
  it('is added over a lit base, on both sides, and still lights the room', async () => {
    const scene = await open('panel.glb');
    const bakeMaterials = prepareMaterials(scene);
    const [base, ...layers] = scene.surfaces.filter(({ object }) => object === 'panel');
    const panel = bakeMaterials[base.material];
    expect([panel.material.unlit, panel.emissive, scene.images[panel.image].name]).toEqual([
      undefined,
      [0, 0, 0],
      'panel',
    ]);
    expect(panel.glow[1]).toBeGreaterThan(panel.glow[0]);
    expect(layers.map((layer) => extent([layer]).min[2])).toEqual([-3.895, -3.905]);
    for (const { material, solid } of layers) {
      const glow = bakeMaterials[material];
      expect([glow.material.unlit, glow.material.blend, scene.images[glow.image].name, solid]).toEqual([
        true,
        1,
        'panel_glow',
        false,
      ]);
    }
  });

  const glowing = { emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } };
  const spot = png(64, 64, (x, y) => [0, x > 48 && y > 48 ? 255 : 0, 0, 255]);

  it('leaves a plain base colour lit, and covers only triangles that glow', async () => {
    const file = quad({ ...glowing, pbrMetallicRoughness: { baseColorFactor: [0.5, 0.5, 0.5, 1] } }, [spot]);
    file.node('dark', {
      mesh: file.mesh(TRIANGLE, { attributes: { TEXCOORD_0: file.accessor([0, 0, 0.5, 0, 0, 0.5], 2) } }),
    });
    const { surfaces, materials } = await file.read();
    expect(
      surfaces.map(({ object, material }) => [object, materials[material].name, materials[material].unlit]),
    ).toEqual([
      ['quad', 'm', false],
      ['dark', 'm', false],
      ['quad', 'm-glow', true],
    ]);
  });

  it('glows evenly, with a warning, when it has other UVs than the base', async () => {
    const scene = await quad({ ...textured, ...glowing, emissiveTexture: { index: 1, texCoord: 1 } }, [
      png(2, 2),
      spot,
    ]).read();
    expect([scene.surfaces.length, scene.warnings]).toEqual([1, [expect.stringContaining('other UVs')]]);
  });

  it('comes from an MTL too', async () => {
    const { materials } = await readLevel({
      'a.obj': 'mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3',
      'a.mtl': 'newmtl m\nKd .5 .5 .5\nmap_Ke spot.png',
      'spot.png': spot,
    });
    expect(materials.map(({ name }) => name)).toEqual(['m', 'm-glow']);
  });
});

it('draws a shape key at its value, and says so', async () => {
  const { surfaces, warnings } = await open('shape.glb');
  expect(extent(surfaces.filter(({ object }) => object === 'cloth')).max[1]).toBe(2.5);
  expect(warnings).toContainEqual(expect.stringMatching(/"cloth" do not move: each stays at the value/));
});

it('hides what KHR_node_visibility hides, and keeps markers and colliders', async () => {
  const light = { KHR_lights_punctual: { light: 0 } };
  const file = gltf({ extensions: { KHR_lights_punctual: { lights: [{ type: 'point' }] } } });
  const mesh = file.mesh(CUBE);
  const children = [
    file.node('lamp', { extensions: light }),
    ...['box', 'wall-col', 'zone-trigger'].map((name) => file.node(name, { mesh })),
  ];
  file.node('hidden', { children, extensions: { KHR_node_visibility: { visible: false } } });
  file.node('shown', { mesh, extensions: { KHR_node_visibility: {} } });
  const { surfaces, lights, entities } = await file.read();
  expect(surfaces.map(({ object, drawn }) => [object, drawn])).toEqual([
    ['wall-col', false],
    ['shown', true],
  ]);
  expect([lights, entities.map(({ name }) => name)]).toEqual([[], ['zone']]);
});

describe('transparency', () => {
  it('follows a transmission image', async () => {
    const extensions = {
      KHR_materials_transmission: { transmissionFactor: 1, transmissionTexture: { index: 1 } },
    };
    const scene = await quad({ ...textured, extensions }, [
      png(1, 1),
      png(2, 1, (x) => [x * 255, 0, 0, 255]),
    ]).read();
    expect([scene.materials[0].alpha, ...scene.images.map(({ rgba }) => [...rgba])]).toEqual([
      'blend',
      [200, 100, 50, 255, 200, 100, 50, 77],
    ]);
  });

  it.each([
    ['BLEND', [0.5, 0.5, 0.5], 0.5, 0],
    ['BLEND', [0, 0.75, 0], 0.25, 1],
    ['OPAQUE', [0, 0, 0], 1, 0],
  ])('of %s follows the vertex alphas %j', async (alphaMode, alphas, opacity, warnings) => {
    const file = gltf({ materials: [{ alphaMode }] });
    const COLOR_0 = file.accessor(
      alphas.flatMap((alpha) => [1, 1, 1, alpha]),
      4,
    );
    file.node('a', { mesh: file.mesh(TRIANGLE, { attributes: { COLOR_0 } }) });
    const scene = await file.read();
    expect([scene.materials[scene.surfaces[0].material].color[3], scene.warnings.length]).toEqual([
      opacity,
      warnings,
    ]);
  });
});

it("shades a morphed mesh by its target's normals", async () => {
  const file = gltf();
  const each = (vector) => file.accessor([...vector, ...vector, ...vector], 3);
  const mesh = file.mesh(TRIANGLE, {
    attributes: { NORMAL: each([0, 0, 1]) },
    targets: [{ NORMAL: each([0.6, 0, -0.2]) }],
  });
  file.node('a', { mesh, weights: [1] });
  expect(rounded((await file.read()).surfaces[0].normals.slice(0, 3))).toEqual([0.6, 0, 0.8]);
});

describe('what cannot be shown is named in one warning, and costs nothing else', () => {
  it.each([
    ...[
      'anisotropy',
      'clearcoat',
      'dispersion',
      'iridescence',
      'sheen',
      'specular',
      'volume',
      'variants',
    ].map((name) => `KHR_materials_${name}`),
    ...['KHR_interactivity', 'KHR_gaussian_splatting', 'EXT_lights_image_based', 'ACME_new_thing'],
  ])('%s', async (name) => {
    const scene = await quad({ extensions: { [name]: {} } }, [], {
      extensionsUsed: [name],
      extensionsRequired: [name],
    }).read();
    expect([scene.surfaces.length, scene.warnings]).toEqual([1, [expect.stringContaining(name)]]);
  });

  it('a normal map and metal, but not a highlight that is turned off', async () => {
    const shiny = { normalTexture: { index: 0 }, pbrMetallicRoughness: { metallicFactor: 1 } };
    expect((await quad(shiny).read()).warnings).toEqual([
      expect.stringContaining('"m": a normal map, metal.'),
    ]);
    expect(
      (await quad({ extensions: { KHR_materials_specular: { specularFactor: 0 } } }).read()).warnings,
    ).toEqual([]);
  });

  it('a KTX2 image', async () => {
    const textures = [{ extensions: { KHR_texture_basisu: { source: 0 } } }];
    const scene = await quad(textured, [Buffer.from('\xabKTX 20\xbb\r\n', 'latin1')], { textures }).read();
    expect([scene.images.length, scene.warnings]).toEqual([
      1,
      [expect.stringMatching(/KTX.*Save it as PNG/)],
    ]);
  });
});

it('reads a WebP texture', async () => {
  const { images, warnings } = await open('webp.gltf');
  expect(warnings.join()).not.toMatch(/poster|webp/i);
  expect([
    images[0].name,
    images[0].width,
    images[0].height,
    ...images[0].rgba.slice(0, 4),
  ]).toMatchInlineSnapshot(`
    [
      "poster",
      16,
      16,
      255,
      0,
      2,
      255,
    ]
  `);
});
