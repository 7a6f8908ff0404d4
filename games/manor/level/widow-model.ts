/** The widow as a glTF file: rigid parts on a tree of nodes, as the console's characters were, and two clips. */
import { Document, type Node, WebIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import type { Vec3 } from 'enfilade/pack';

const SIDES = 10;
type Ring = [y: number, width: number, depth: number];
/** A part of the texture, as left, top, width and height. */
type Patch = [number, number, number, number];

const FACE: Patch = [0, 0, 0.5, 0.5];
const BODICE: Patch = [0, 0.5, 0.5, 0.5];
const SKIN: Patch = [0.23, 0.15, 0.04, 0.04];
/** The room shows through whatever is cut from it. */
const GOWN: Patch = [0.5, 0, 0.5, 1];

/** Lofts rings from the top down. The middle of the patch faces −Z, which is her front. */
function loft(rings: Ring[], [left, top, across, down]: Patch) {
  const [positions, uvs, colors, indices]: number[][] = [[], [], [], []];
  const [high, low] = [rings[0][0], rings[rings.length - 1][0]];
  rings.forEach(([y, width, depth], ring) => {
    for (let side = 0; side <= SIDES; side++) {
      const angle = (side / SIDES) * 2 * Math.PI;
      positions.push(Math.sin(angle) * width, y, Math.cos(angle) * depth);
      uvs.push(left + (across * side) / SIDES, top + (down * (high - y)) / (high - low));
      // She gives her own light, so her roundness is painted on.
      const glow = 0.5 + 0.5 * Math.cos(angle) ** 2;
      colors.push(glow, glow, glow);
      const at = ring * (SIDES + 1) + side;
      if (ring > 0 && side > 0) indices.push(at - SIDES - 2, at - 1, at, at - SIDES - 2, at, at - SIDES - 1);
    }
  });
  return { positions, uvs, colors, indices };
}

/** A turn by `degrees` about X, then about Z, as a quaternion. */
function tilt(forward: number, sideways: number): number[] {
  const [x, z] = [forward, sideways].map((degrees) => (degrees * Math.PI) / 360);
  return [
    Math.sin(x) * Math.cos(z),
    Math.sin(x) * Math.sin(z),
    Math.cos(x) * Math.sin(z),
    Math.cos(x) * Math.cos(z),
  ];
}

export function widowModel(png: Uint8Array): Promise<Uint8Array> {
  const file = new Document();
  const buffer = file.createBuffer();
  const floats = (type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4', values: number[]) =>
    file.createAccessor('', buffer).setType(type).setArray(Float32Array.from(values));
  const texture = file.createTexture('widow').setImage(png).setMimeType('image/png');
  const unlit = file.createExtension(KHRMaterialsUnlit).createUnlit();
  const [flesh, gauze] = (['MASK', 'BLEND'] as const).map((alpha) =>
    file
      .createMaterial(alpha)
      .setBaseColorTexture(texture)
      .setBaseColorFactor([1, 1, 1, alpha === 'BLEND' ? 0.5 : 1])
      .setAlphaMode(alpha)
      .setDoubleSided(true)
      .setExtension('KHR_materials_unlit', unlit),
  );

  const part = (name: string, parent: Node | undefined, place: Vec3, rings: Ring[], patch: Patch) => {
    const { positions, uvs, colors, indices } = loft(rings, patch);
    const primitive = file
      .createPrimitive()
      .setMaterial(patch === GOWN ? gauze : flesh)
      .setAttribute('POSITION', floats('VEC3', positions))
      .setAttribute('TEXCOORD_0', floats('VEC2', uvs))
      .setAttribute('COLOR_0', floats('VEC3', colors))
      .setIndices(file.createAccessor('', buffer).setArray(Uint16Array.from(indices)));
    const node = file
      .createNode(name)
      .setTranslation(place)
      .setMesh(file.createMesh(name).addPrimitive(primitive));
    (parent ?? file.createScene()).addChild(node);
    return node;
  };
  const body = part(
    'body',
    undefined,
    [0, 1.2, 0],
    [
      [0.49, 0.04, 0.04],
      [0.41, 0.05, 0.05],
      [0.34, 0.185, 0.08],
      [0.21, 0.155, 0.125],
      [0, 0.095, 0.08],
    ],
    BODICE,
  );
  const skirt = part(
    'skirt',
    body,
    [0, 0, 0],
    [
      [0.02, 0.1, 0.09],
      [-0.2, 0.24, 0.22],
      [-0.65, 0.34, 0.32],
      [-1.12, 0.44, 0.44],
    ],
    GOWN,
  );
  const head = part(
    'head',
    body,
    [0, 0.45, -0.01],
    [
      [0.28, 0.01, 0.01],
      [0.255, 0.07, 0.075],
      [0.18, 0.103, 0.11],
      [0.09, 0.095, 0.105],
      [0.02, 0.06, 0.09],
      [-0.005, 0.02, 0.05],
    ],
    FACE,
  );
  const veil = part(
    'veil',
    head,
    [0, 0.28, 0.05],
    [
      [0.02, 0.03, 0.03],
      [-0.04, 0.12, 0.08],
      [-0.3, 0.19, 0.07],
      [-0.55, 0.29, 0.09],
      [-1.3, 0.38, 0.12],
    ],
    GOWN,
  );
  const arms = [-1, 1].map((side) => {
    const sleeve = part(
      `arm${side}`,
      body,
      [side * 0.17, 0.31, 0],
      [
        [0.03, 0.04, 0.04],
        [-0.28, 0.045, 0.05],
        [-0.56, 0.07, 0.11],
      ],
      GOWN,
    );
    part(
      `hand${side}`,
      sleeve,
      [0, -0.46, 0],
      [
        [0, 0.02, 0.02],
        [-0.12, 0.04, 0.015],
        [-0.24, 0.015, 0.005],
      ],
      SKIN,
    );
    return sleeve;
  });

  const clip = (name: string, seconds: number, lean: number, reach: number) => {
    const animation = file.createAnimation(name);
    const phases = Array.from({ length: 9 }, (_, key) => key / 8);
    const input = floats(
      'SCALAR',
      phases.map((phase) => phase * seconds),
    );
    const track = (
      node: Node,
      path: 'rotation' | 'translation',
      at: (wave: number, late: number) => number[],
    ) => {
      const values = phases.flatMap((phase) =>
        at(Math.sin(phase * 2 * Math.PI), -Math.cos(phase * 2 * Math.PI)),
      );
      const sampler = file
        .createAnimationSampler()
        .setInput(input)
        .setOutput(floats(path === 'rotation' ? 'VEC4' : 'VEC3', values));
      animation
        .addSampler(sampler)
        .addChannel(
          file.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler),
        );
    };
    track(body, 'translation', (wave) => [0, 1.22 + wave * 0.05, 0]);
    track(body, 'rotation', (wave) => tilt(-lean, wave * 2));
    track(skirt, 'rotation', (wave, late) => tilt(-5 + wave * 3, late * 4));
    track(head, 'rotation', (_, late) => tilt(lean * 2 - 18, 8 + late * 7));
    track(veil, 'rotation', (wave, late) => tilt(4 - lean * 2 + wave * 4, late * 5));
    arms.forEach((arm, i) => {
      track(arm, 'rotation', (wave, late) => tilt(reach + (i ? wave : late) * 6, i ? 12 : -12));
    });
  };
  clip('drift', 3.2, 3, 16);
  clip('reach', 1.1, 12, 92);
  return new WebIO().registerExtensions([KHRMaterialsUnlit]).writeBinary(file);
}
