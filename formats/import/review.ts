/** The last look at a scene, whatever format it came from: names that must resolve, numbers that must fit, and likely slips. */

import { boxOfSurfaces } from '../geometry/box.ts';
import { minus } from '../geometry/vector.ts';
import { InputError } from '../pack/error.ts';
import { LIMITS } from '../pack/limits.ts';
import { packName } from '../pack/names.ts';
import { checkCount } from './counts.ts';
import { parseName } from './markers/suffix.ts';
import { didYouMean, someNames, uniqueNamer } from './names.ts';
import { foldName } from './paths.ts';
import type { Scene, ScenePortal, Surface } from './scene.ts';
import { type Tree, triangleCount, withDescendants } from './tree.ts';

/** Spells each portal's rooms as the rooms do. A maker may give an object's whole name, in any letter case. */
export function resolveRooms(scene: Scene, fileOf: (portal: ScenePortal) => string): void {
  const names = new Map(scene.rooms.map(({ name }) => [foldName(name), name]));
  for (const portal of scene.portals) {
    for (const side of ['roomA', 'roomB'] as const) {
      const stated = portal[side];
      if (stated === undefined) continue;
      const { name, numbered } = parseName(stated);
      portal[side] = [stated, numbered, name].map((spelling) => names.get(foldName(spelling))).find(Boolean);
      if (portal[side] !== undefined) continue;
      const hint =
        didYouMean(stated, [...names.values()]) ||
        ' The level has no marked rooms: mark them, or leave the name out.';
      throw new InputError(
        fileOf(portal),
        `portal "${portal.name}" names the room "${stated}", which does not exist.${hint}`,
      );
    }
  }
}

/** Game code asks for the models in `first` by name, so those keep theirs. */
export function nameModels(scene: Scene, first: Iterable<number>): void {
  const unique = uniqueNamer();
  for (const index of new Set([...first, ...scene.models.keys()]))
    scene.models[index].name = unique(packName(scene.models[index].name));
}

/** Half of what a pack holds, since the baker's room boxes and planes reach further than the level does. */
const FARTHEST = LIMITS.metres / 2;

export function checkNumbers(scene: Scene, markerFile: (name: string) => string): void {
  function check(numbers: Iterable<number>, what: string, file = scene.file): void {
    for (const number of numbers) {
      if (Math.abs(number) <= FARTHEST) continue;
      const problem = Number.isFinite(number)
        ? `reaches ${number.toPrecision(3)} m from the origin; the limit is ${FARTHEST} m. Move it nearer, or set a smaller scale.`
        : 'has a coordinate that is not finite. Check its position and scale.';
      throw new InputError(file, `${what} ${problem}`);
    }
  }
  const surfaces: Surface[] = [scene, ...scene.models, ...scene.sockets].flatMap((owner) => owner.surfaces);
  checkCount(scene.file, 'triangles', triangleCount(surfaces));
  for (const kind of ['rooms', 'portals', 'materials', 'props', 'entities'] as const)
    checkCount(scene.file, kind, scene[kind].length);
  for (const { positions, object } of surfaces) check(positions, `"${object}"`);
  for (const { name, min, max, planes = [] } of scene.rooms)
    check([...min, ...max, ...planes.flat()], `room "${name}"`, markerFile(name));
  for (const { name, corners } of [...scene.portals, ...scene.sockets])
    check(corners.flat(), `the opening "${name}"`, markerFile(name));
  for (const { name, rig } of scene.models) {
    for (const { translation, rotation, scale } of rig?.nodes ?? [])
      check([...translation, ...rotation, ...scale], `a part of "${name}"`);
    for (const { inverseBind } of rig?.joints ?? []) check(inverseBind, `a bone of "${name}"`);
    for (const clip of rig?.clips ?? []) {
      for (const { values } of clip.tracks) check(values, `the animation "${clip.name}" of "${name}"`);
    }
  }
  for (const { name, position } of scene.lights) check(position, `light "${name}"`);
  for (const { name, position, scale, bounds } of scene.entities) {
    check([...position, ...scale, ...(bounds?.min ?? []), ...(bounds?.max ?? [])], `"${name}"`);
  }
  for (const { model, position, scale } of scene.props)
    check([...position, ...scale], `a prop of "${scene.models[model].name}"`);
  check(scene.spawn?.position ?? [], 'the spawn', markerFile('spawn'));
}

/** Few real interiors measure this many metres every way. A storey does, in the unit beside it. */
const MISTAKEN_UNITS = [
  { least: 2000, hint: 'millimetres, bake it with --scale 0.001' },
  { least: 200, hint: 'centimetres, bake it with --scale 0.01' },
  { least: 80, hint: 'centimetres, bake it with --scale 0.01; if in inches, with --scale 0.0254' },
];

export function warnOfUnits(scene: Scene): void {
  const { min, max } = boxOfSurfaces(scene.surfaces);
  const size = minus(max, min);
  const measures = `The level measures ${size.map((side) => Number(side.toPrecision(3))).join(' × ')} m`;
  const unit = MISTAKEN_UNITS.find(({ least }) => Math.min(...size) >= least);
  if (unit) {
    scene.warnings.push(`${measures}. If it was made in ${unit.hint}.`);
  } else if (scene.surfaces.length > 0 && Math.max(...size) < 0.5) {
    scene.warnings.push(`${measures}, too small to walk in. One unit is a metre: enlarge it with --scale.`);
  }
}

/** Blender's exporter leaves these out unless it is told otherwise. */
export function warnOfBlenderDefaults(tree: Tree, scene: Scene): void {
  if (!tree.fromBlender) return;
  const tick = (box: string) => `in Blender's glTF export tick Include > Data > ${box}.`;
  const objects = withDescendants(tree.roots);
  // An area light is exported as an empty, so only its usual name gives it away.
  const areas = objects.filter(
    ({ name, mesh, light, children }) =>
      /^area( ?light)?(\.\d+)?$/i.test(name) && !mesh && !light && children.length === 0,
  );
  const dropped = 'glTF drops area lights: use spot or point lights, or a material with Emission.';
  if (areas.length > 0)
    scene.warnings.push(`No light comes from ${someNames(areas.map(({ name }) => name))}. ${dropped}`);
  else if (scene.lights.length === 0)
    scene.warnings.push(
      `The file has no lights. If the level has lamps, ${tick('Punctual Lights')} Even then, ${dropped}`,
    );
  if (objects.every(({ properties }) => Object.keys(properties).length === 0)) {
    scene.warnings.push(
      `The file has no custom properties. If you set any (class, roomA, size), ${tick('Custom Properties')}`,
    );
  }
}
