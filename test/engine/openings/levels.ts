/** Unlit levels of flat colors with mirrors and warps, and the same places built plainly, as glTF. */
import { bakeScene } from '../../../formats/bake/scene.ts';
import { writePack } from '../../../formats/pack/write.ts';
import { gltf, turn } from '../../formats/import/build.ts';
import { rectangles } from '../../support/maze.ts';
import { seeded } from '../../support/random.ts';

const sheet = (min, max, sign) => {
  const mesh = rectangles();
  mesh.add(
    min,
    max,
    min.findIndex((value, axis) => value === max[axis]),
    sign,
  );
  return [...mesh.surface('').positions];
};

/** Each side of a box as a shape of its own. `open` lists those left out, as `+z`. */
export const sides = (min, max, sign = 1, open = []) =>
  [0, 1, 2].flatMap((axis) =>
    [-1, 1]
      .filter((way) => !open.includes(`${way < 0 ? '-' : '+'}${'xyz'[axis]}`))
      .map((way) => {
        const at = (way < 0 ? min : max)[axis];
        return sheet(min.with(axis, at), max.with(axis, at), way * sign);
      }),
  );

/** At z = 0, facing +Z. */
export const PANE = sheet([-1, 0, 0], [1, 2.5, 0], 1);

/** A passage from `PANE` out to z = 2, and then a hall with a pillar and a step. */
export const wing = (pillar = 1) => [
  ...sides([-1, 0, 0], [1, 2.5, 2], -1, ['-z', '+z']),
  ...sides([-3, 0, 2], [3, 3, 8], -1, ['-z']),
  sheet([-3, 0, 2], [-1, 3, 2], 1),
  sheet([1, 0, 2], [3, 3, 2], 1),
  sheet([-1, 2.5, 2], [1, 3, 2], 1),
  ...sides([pillar, 0, 4], [pillar + 0.5, 3, 4.5], 1, ['-y', '+y']),
  ...sides([-pillar - 0.5, 0, 6], [-pillar + 0.5, 0.25, 7], 1, ['-y']),
];

export const placeAt = (translation, degrees = 0) => ({ translation, rotation: turn(degrees) });

export function builder() {
  const file = gltf({ extensionsUsed: ['KHR_materials_unlit'] });
  /** The colors come from `seed`, so a part looks the same wherever it is put. */
  function add(shapes, seed, place = {}, name = 'wall', more = {}) {
    const random = seeded(seed);
    return shapes.map((positions) => {
      const baseColorFactor = [0.05 + random(), 0.05 + random(), 0.05 + random(), 1].map((part) =>
        Math.min(1, part),
      );
      const extensions = { KHR_materials_unlit: {} };
      const material =
        file.json.materials.push({ pbrMetallicRoughness: { baseColorFactor }, extensions, ...more }) - 1;
      return file.node(name, { mesh: file.mesh(positions, { material }), ...place });
    });
  }
  const pane = (name, place = {}, to = undefined, shape = PANE) =>
    file.node(name, { mesh: file.mesh(shape, { material: undefined }), ...place, extras: to && { to } });
  async function bake(settings = {}) {
    file.node('spawn', { translation: [0, 0, 3] });
    return (await bakeScene(await file.read(), settings)).pack;
  }
  return { file, add, pane, bake };
}

/** Two wings, back to back. With `far`, the second stands there, and a warp joins them. `more` adds to the level. */
export function twoWings(far = undefined, more = (_) => {}) {
  const level = builder();
  level.add(wing(1), 1);
  level.add(wing(-2), 2, far ?? placeAt([0, 0, 0], 180));
  if (far) {
    level.pane('near-warp', {}, 'far');
    level.pane('far-warp', far, 'near');
  }
  more(level);
  return level.bake();
}

/** One wing, which ends in a mirror or else in its own reflection. */
export function mirrored(built = false, more = (_) => {}) {
  const level = builder();
  level.add(wing(1), 1);
  if (built) level.add(wing(1), 1, { scale: [1, 1, -1] });
  else level.pane('glass-mirror');
  more(level);
  return level.bake();
}

/** A passage 6 m long, whose ends are two warps that lead to each other, or two mirrors. */
export function endless(kind) {
  const level = builder();
  level.add(sides([-1, 0, 0], [1, 2.5, 6], -1, ['-z', '+z']), 3);
  level.pane(`a-${kind}`, {}, kind === 'warp' && 'b');
  level.pane(`b-${kind}`, placeAt([0, 0, 6], 180), kind === 'warp' && 'a');
  return level.bake();
}

/** Half are within 0.3 m of the opening, and one in ten is on its plane. With `behind`, some of those are past it. */
export function posesAround(count, behind) {
  const random = seeded(18);
  const spread = (reach) => (random() * 2 - 1) * reach;
  return Array.from({ length: count }, (_, index) => {
    const near = index % 10 === 0 ? 0 : random() ** 2 * 0.3 * (behind && index % 4 === 0 ? -1 : 1);
    const z = index % 2 ? 0.3 + random() * 7 : near;
    return [spread(0.6), 1.3 + spread(0.7), z, spread(index % 2 ? 50 : 180), spread(50)];
  });
}

export const encode = (pack) => Buffer.from(writePack(pack)).toString('base64');
