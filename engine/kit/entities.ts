/**
 * Binds the level's entities to game code by class. A class's defaults give its properties their types, so
 * the same code serves Blender, which saves numbers, and TrenchBroom, which saves strings.
 */
import { RADIANS, rotate } from '../../formats/geometry/in-place.ts';
import { type Entity, InputError, type Json, type Vec3 } from '../../formats/pack/index.ts';
import { numberOf } from '../../formats/pack/properties.ts';
import type { Character, Door, Game, Plugin, Thing } from '../core/index.ts';
import { entityMemories } from './saves/entity-memory.ts';
import { watchVolume } from './triggers.ts';

type Property = string | number | boolean | Vec3;

/** `true` and `'iron'` as defaults mean any boolean and any string. */
type Widened<Defaults> = {
  -readonly [Key in keyof Defaults]: Defaults[Key] extends boolean
    ? boolean
    : Defaults[Key] extends number
      ? number
      : Defaults[Key] extends string
        ? string
        : Vec3;
};

/** An entity as `entityClass` hands it to your code, with typed properties. */
export interface BoundEntity<Properties> extends Omit<Entity, 'properties'> {
  /** With `worldMemory`, what you assign to these is remembered. */
  properties: Properties;
  /** The way that it faces, in degrees, as a character's or a pose's. */
  yaw: number;
  /** Present if the entity has a model. */
  thing?: Thing;
  /** Present if the entity is a door. */
  door?: Door;
  /** Takes away its thing and ends its behaviour. */
  remove(): void;
}

/** What an entity does. Every part may be left out. */
export interface Behavior {
  step?(seconds: number): void;
  /** The player used it. On a door this replaces opening and closing. */
  use?(): void;
  /** A character came into its bounds or, if it has none, within half a metre of it. */
  enter?(character: Character): void;
  leave?(character: Character): void;
  /** It was removed, or its level is about to go. */
  destroy?(): void;
}

function convert(value: Json, like: Property): Property | undefined {
  if (typeof like === 'string') return typeof value === 'object' ? undefined : String(value);
  const parts = Array.isArray(like) ? String(value).trim().split(/[ ,]+/) : [value];
  const numbers = parts.map((part) => numberOf(part, NaN));
  if (numbers.some(Number.isNaN)) return undefined;
  if (Array.isArray(like)) return numbers.length === 3 ? (numbers as Vec3) : undefined;
  return typeof like === 'boolean' ? numbers[0] !== 0 : numbers[0];
}

const WANTED: Record<string, string> = {
  string: 'text',
  number: 'a number',
  boolean: 'true, false, 1 or 0',
  object: 'three numbers',
};

function readProperties(game: Game, entity: Entity, defaults: Record<string, Property>) {
  const entries = Object.entries(defaults).map(([key, like]) => {
    const given = entity.properties[key] ?? '';
    const value = given === '' ? structuredClone(like) : convert(given, like);
    if (value !== undefined) return [key, value];
    const problem = `${entity.class} "${entity.name}" has ${key} = ${JSON.stringify(given)}.`;
    throw new InputError(game.pack.about.name, `${problem} Set it to ${WANTED[typeof like]}.`);
  });
  return Object.fromEntries(entries);
}

/** Lays what was remembered over the level's properties. Returns a function that lists those that now differ from it. */
function recallProperties(properties: Record<string, Property>, remembered: Record<string, Json> = {}) {
  const built = structuredClone(properties);
  for (const [key, like] of Object.entries(built))
    properties[key] = convert(remembered?.[key] ?? like, like) ?? like;
  return () => Object.entries(properties).filter(([key, value]) => String(value) !== String(built[key]));
}

function yawOf({ rotation }: Entity): number {
  const [x, , z] = rotate([0, 0, 1], rotation);
  return Math.atan2(x, z) / RADIANS;
}

/** Runs a behaviour, and returns a function that ends it. */
function run(game: Game, entity: Entity, thing: Thing | undefined, behavior: Behavior): () => void {
  const { step, use, enter, leave, destroy } = behavior;
  const stops: (() => void)[] = [];
  if (step) stops.push(game.on('step', step.bind(behavior)));
  if (use) {
    const usable = thing ?? game.addThing('', { position: [...entity.position] });
    usable.use = use.bind(behavior);
    usable.entity = entity;
    if (!thing) stops.push(() => usable.remove());
  }
  if (enter || leave) {
    const tell = (character: Character, inside: boolean) =>
      (inside ? enter : leave)?.call(behavior, character);
    stops.push(watchVolume(game, entity, tell));
  }
  return () => {
    for (const stop of stops) stop();
    destroy?.call(behavior);
  };
}

/** A plugin that calls `spawn` for each entity of a class, each time that a level loads. */
export function entityClass<const Defaults extends Record<string, Property>>(
  name: string,
  defaults: Defaults,
  // biome-ignore lint/suspicious/noConfusingVoidType: an entity that only needs setting up returns nothing
  spawn: (entity: BoundEntity<Widened<Defaults>>, game: Game) => Behavior | void,
): Plugin {
  return (game) => {
    const running = new Map<Entity, () => void>();
    const end = (entity: Entity) => {
      const stop = running.get(entity);
      running.delete(entity);
      stop?.();
    };
    const endAll = () => [...running.keys()].forEach(end);
    game.on('unload', () => {
      entityMemories.get(game)?.leave();
      endAll();
    });
    game.on('level', () => {
      const things = new Map(game.things.map((thing) => [thing.entity, thing]));
      for (const entity of game.pack.entities) {
        if (entity.class.toLowerCase() !== name.toLowerCase()) continue;
        const memory = entityMemories.get(game);
        const remembered = memory?.recall(entity);
        if (remembered?.removed) continue;
        const thing = things.get(entity);
        let removed = false;
        const remove = () => {
          if (!removed) thing?.remove();
          removed = true;
          end(entity);
        };
        const door = game.doors.find((other) => other.thing === thing);
        const properties = readProperties(game, entity, defaults);
        if (memory) {
          const changes = recallProperties(properties, remembered?.properties);
          memory.watch(entity, () => {
            if (removed) return { removed };
            return changes().length ? { properties: Object.fromEntries(changes()) } : {};
          });
        }
        const behavior = spawn({ ...entity, yaw: yawOf(entity), properties, thing, door, remove }, game);
        if (behavior && !removed) running.set(entity, run(game, entity, thing, behavior));
      }
    });
    return endAll;
  };
}
