/** A game's entity classes, as far as its pack shows them: for the editor, since a modder has no source. */
import { groupBy } from '../import/group.ts';
import { someNames } from '../import/names.ts';
import { type EntityClass, type EntityKey, isFgdName } from '../import/quake/trenchbroom/fgd.ts';
import type { Entity, Json, Pack } from '../pack/types.ts';

/** The editor keeps these itself, or the importer made them. */
const OWN_KEYS = /^(classname|class|origin|_tb_.*)$/i;
const EXAMPLE_LENGTH = 40;
/** A class of a thousand keys is no help in a property sheet. */
const MOST_KEYS = 64;

const isNumber = (value: Json): boolean => value !== '' && Number.isFinite(Number(String(value)));

function keyOf(name: string, values: Json[], sounds: string[]): EntityKey {
  if (name === 'sound' && sounds.length > 0)
    return { name, description: "One of the game's sounds", choices: sounds.map((sound) => [sound, sound]) };
  if (values.every((value) => typeof value === 'boolean'))
    return { name, choices: ['No', 'Yes'].map((label, value) => [value, label]) };
  const example = Array.isArray(values[0]) ? values[0].join(' ') : String(values[0]);
  const shown = example.length > EXAMPLE_LENGTH ? `${example.slice(0, EXAMPLE_LENGTH)}...` : example;
  return { name, description: `Such as: ${shown}`, type: values.every(isNumber) ? 'float' : 'string' };
}

function keysOf(members: Entity[], sounds: string[]): EntityKey[] {
  const all = members.map(({ properties }) => properties);
  const valuesOf = (key: string) => all.filter((own) => Object.hasOwn(own, key)).map((own) => own[key]);
  return [...new Set(all.flatMap(Object.keys))]
    .filter((key) => !OWN_KEYS.test(key))
    .sort()
    .slice(0, MOST_KEYS)
    .map((key) => keyOf(key, valuesOf(key), sounds));
}

export function classesOf({ about, entities, sounds }: Pack): EntityClass[] {
  const placed = entities.filter((entity) => entity.class && entity.class !== 'worldspawn');
  return groupBy(placed, (entity) => entity.class)
    .sort(([a], [b]) => (a.class < b.class ? -1 : 1))
    .map((members) => ({
      name: members[0].class,
      kind: members.some(({ bounds, portals }) => bounds ?? portals) ? 'brush' : 'point',
      description: `From ${about.name}, which has ${members.length}`,
      color: [255, 165, 60],
      keys: keysOf(members, [...sounds.keys()]),
    }));
}

/** A warning of the classes and keys that the editor's entity definitions cannot name, if there are any. */
export function unnamedWarning(pack: Pack): string | undefined {
  const names = classesOf(pack).flatMap(({ name, keys = [] }) => [name, ...keys.map((key) => key.name)]);
  const unnamed = names.filter((name) => !isFgdName(name));
  if (unnamed.length === 0) return undefined;
  return `TrenchBroom cannot list ${someNames(unnamed)}, since it takes a name to be one word. Type these into an entity's properties by hand.`;
}
