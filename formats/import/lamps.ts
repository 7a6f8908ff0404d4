/** Lamps: named groups of lights and glowing surfaces, whose brightness a game sets. Each format marks them its own way. */
import { InputError } from '../pack/error.ts';
import type { Lamp } from '../pack/index.ts';
import { LIMITS } from '../pack/limits.ts';
import { didYouMean } from './names.ts';
import { foldName } from './paths.ts';
import { PATTERN_HINT, patternOf } from './patterns.ts';
import { numbersProperty, textProperty, wrongProperty } from './properties.ts';
import type { Scene, SceneMaterial } from './scene.ts';
import type { SettingsFile } from './settings.ts';
import type { Mesh, Tree, TreeObject } from './tree.ts';

const indexes = new WeakMap<Lamp[], Map<string, number>>();

/** Returns the index of the lamp of that name, which is added if it is new. What `lamp` states replaces what it had. */
export function addLamp(scene: Scene, { name, brightness, pattern }: Lamp): number {
  const known = indexes.get(scene.lamps) ?? new Map<string, number>();
  indexes.set(scene.lamps, known);
  const normal = name.normalize();
  const index = known.get(normal) ?? scene.lamps.push({ name: normal }) - 1;
  known.set(normal, index);
  if (index >= LIMITS.lamps)
    throw new InputError(
      scene.file,
      `has more than ${LIMITS.lamps} lamps. Give lights that switch together one name.`,
    );
  Object.assign(
    scene.lamps[index],
    brightness !== undefined && { brightness },
    pattern !== undefined && { pattern },
  );
  return index;
}

const glows = ({ emissive = [0, 0, 0], glow, unlit, sky }: SceneMaterial): boolean =>
  Boolean(glow || unlit || sky || Math.max(...emissive) > 0);

export function statedLamp(file: string, owner: TreeObject): Lamp {
  const [brightness] = numbersProperty(file, owner, 'brightness', [1]) ?? [];
  if (brightness < 0 || brightness > 2)
    throw wrongProperty(file, owner, 'brightness', 'a number from 0 to 2');
  const text = textProperty(file, owner, 'pattern');
  const pattern = text === undefined ? undefined : patternOf(text);
  if (text !== undefined && !pattern) throw wrongProperty(file, owner, 'pattern', PATTERN_HINT);
  // A ticked box names the lamp for its object.
  const name = owner.properties.lamp === true ? owner.name : textProperty(file, owner, 'lamp');
  return { name: name ?? owner.name, brightness, pattern };
}

export const namesLamp = ({ properties: { lamp } }: TreeObject): boolean =>
  lamp === true || typeof lamp === 'number' || (typeof lamp === 'string' && lamp.trim() !== '');

/** Puts each light and glowing part in the lamp that its object's `lamp` property names, or its nearest parent's. */
export function markLamps({ roots, file }: Tree, scene: Scene): void {
  const materials = new Map<string, number>();
  const meshes = new Map<Mesh, Mesh[]>();

  /** Objects that shared a mesh go on sharing it, as long as they share a lamp. */
  function meshIn(mesh: Mesh, lamp: number): Mesh {
    const versions = meshes.get(mesh) ?? [];
    meshes.set(mesh, versions);
    versions[lamp] ??= mesh.map((part) => {
      const own = scene.materials[part.material];
      if (!glows(own)) return part;
      const key = `${part.material} ${lamp}`;
      materials.set(key, materials.get(key) ?? scene.materials.push({ ...own, lamp }) - 1);
      return { ...part, material: materials.get(key) ?? part.material };
    });
    return versions[lamp];
  }

  /** Returns whether the object, or anything under it, gives light. */
  function visit(object: TreeObject, inherited: TreeObject | undefined): boolean {
    const owner = namesLamp(object) ? object : inherited;
    const glowing = object.mesh?.some((part) => glows(scene.materials[part.material])) ?? false;
    if (owner && (object.light || glowing)) {
      const lamp = addLamp(scene, statedLamp(file, owner));
      if (object.light) object.light = { ...object.light, lamp };
      if (object.mesh && glowing) object.mesh = meshIn(object.mesh, lamp);
    }
    const below = object.children.filter((child) => visit(child, owner));
    const shines = object.light !== undefined || glowing || below.length > 0;
    // On an entity, such as a switch, the property only refers to a lamp.
    if (owner === object && !shines && object.properties.class === undefined) {
      scene.warnings.push(
        `"${object.name}" has a "lamp" property, but neither a light nor a glowing material, so no lamp changes it. Put the property on the light.`,
      );
    }
    return shines;
  }

  for (const root of roots) visit(root, undefined);
}

/** The settings' `lamps`, which may also gather lights by name. */
export function applyLamps(scene: Scene, { lamps = {} }: SettingsFile): void {
  for (const [name, { lights = [], brightness, pattern }] of Object.entries(lamps)) {
    const names = scene.lamps.map((lamp) => lamp.name);
    if (lights.length === 0 && !names.includes(name.normalize())) {
      const hint = didYouMean(name, names) || ' List its "lights".';
      scene.warnings.push(`The settings name the lamp "${name}", which the level does not have.${hint}`);
      continue;
    }
    const lamp = addLamp(scene, { name, brightness, pattern: pattern && patternOf(pattern) });
    for (const wanted of lights) {
      const found = scene.lights.filter((light) => foldName(light.name) === foldName(wanted));
      for (const light of found) light.lamp = lamp;
      if (found.length > 0) continue;
      const hint = didYouMean(
        wanted,
        scene.lights.map((light) => light.name),
      );
      scene.warnings.push(
        `The lamp "${name}" lists the light "${wanted}", which the level does not have.${hint}`,
      );
    }
  }
}
