/** The widow's model, with her two clips. */
import type { Node } from '@gltf-transform/core';
import type { Vec3 } from 'enfilade/pack';
import { Figure, type Patch, type Ring, type Track, tilt } from '../../art/build/figure.ts';

const FACE: Patch = [0, 0, 0.5, 0.5];
const BODICE: Patch = [0, 0.5, 0.5, 0.5];
const SKIN: Patch = [0.23, 0.15, 0.04, 0.04];
/** The room shows through whatever is cut from it. */
const GOWN: Patch = [0.5, 0, 0.5, 1];

export function widowModel(png: Uint8Array): Promise<Uint8Array> {
  const figure = new Figure('widow', png);
  const flesh = figure.material('MASK', { glows: true });
  const gauze = figure.material('BLEND', { glows: true, opacity: 0.5 });
  const part = (name: string, parent: Node | undefined, place: Vec3, rings: Ring[], patch: Patch) =>
    figure.part(name, parent, place, rings, [patch, patch === GOWN ? gauze : flesh]);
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

  const floating = (lean: number, reach: number): Track[] => [
    [body, 'translation', (wave) => [0, 1.22 + wave * 0.05, 0]],
    [body, 'rotation', (wave) => tilt(-lean, wave * 2)],
    [skirt, 'rotation', (wave, late) => tilt(-5 + wave * 3, late * 4)],
    [head, 'rotation', (_, late) => tilt(lean * 2 - 18, 8 + late * 7)],
    [veil, 'rotation', (wave, late) => tilt(4 - lean * 2 + wave * 4, late * 5)],
    ...arms.map(
      (arm, i): Track => [arm, 'rotation', (wave, late) => tilt(reach + (i ? wave : late) * 6, i ? 12 : -12)],
    ),
  ];
  figure.clip('drift', 3.2, floating(3, 16));
  figure.clip('reach', 1.1, floating(12, 92));
  return figure.write();
}
