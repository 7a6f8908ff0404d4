/**
 * How Quake's entities talk. One *fires* its targets: after its `delay` it shows its `message`, removes the
 * entities named by `killtarget`, and sets off those whose `targetname` is its `target`.
 */
import type { Entity } from '../../../formats/pack/index.ts';
import { numberOf } from '../../../formats/pack/properties.ts';
import type { Game, Thing } from '../../core/index.ts';

/** Settings and callbacks for `quakeEntities`. */
export interface QuakeSettings {
  /** Gets the text that Quake would print in the middle of the screen. */
  onMessage?(text: string): void;
  /** The player walked into a `trigger_changelevel`. */
  onExit?(map: string): void;
  /** Hears of each entity that fires its targets. */
  onFire?(entity: Entity): void;
  /** 0 to 2: which entities are in the level. 1 by default. */
  skill?: number;
}

export interface Part {
  entity: Entity;
  thing?: Thing;
  flags: number;
  /** Removed, or used up. */
  dead: boolean;
  /** Another entity fired at it. */
  activate?(): void;
  step?(): void;
}

/** A map may wire relays into a ring, which would never end. */
const MOST_FIRINGS_A_STEP = 4096;

export const keyOf = ({ entity }: Part, key: string, otherwise = 0): number =>
  numberOf(entity.properties[key], 0) || otherwise;

export class Wiring {
  parts: Part[];
  unitsPerMetre: number;
  /** The classes of the keys that the player holds. */
  keys = new Set<string>();
  time = 0;
  private byName = new Map<unknown, Part[]>();
  private due: { time: number; part: Part }[] = [];

  constructor(
    public game: Game,
    public settings: QuakeSettings,
  ) {
    const things = new Map(game.things.map((thing) => [thing.entity, thing]));
    const { entities } = game.pack;
    this.unitsPerMetre = numberOf(
      entities.find((entity) => entity.class === 'worldspawn')?.properties.unitsPerMetre,
      32,
    );
    this.parts = entities.map((entity) => {
      const part = {
        entity,
        thing: things.get(entity),
        flags: numberOf(entity.properties.spawnflags, 0),
        dead: false,
      };
      const { targetname } = entity.properties;
      if (targetname) this.byName.set(targetname, [...(this.byName.get(targetname) ?? []), part]);
      // Flags 256, 512 and 1024 leave an entity out of the easy, normal and hard game.
      if (part.flags & (256 << (settings.skill ?? 1))) this.remove(part);
      return part;
    });
  }

  named(name: unknown): Part[] {
    return (this.byName.get(name) ?? []).filter((part) => !part.dead);
  }

  remove(part: Part): void {
    if (!part.dead) part.thing?.remove();
    part.dead = true;
  }

  say(text: unknown): void {
    if (text) this.settings.onMessage?.(String(text).replaceAll('\\n', '\n'));
  }

  fire(part: Part): void {
    this.due.push({ time: this.time + keyOf(part, 'delay'), part });
  }

  step(seconds: number): void {
    this.time += seconds;
    for (let index = 0; index < this.parts.length; index++) {
      if (!this.parts[index].dead) this.parts[index].step?.();
    }
    for (let index = 0, fired = 0; index < this.due.length; ) {
      if (this.due[index].time > this.time) index++;
      else if (fired++ < MOST_FIRINGS_A_STEP) this.deliver(this.due.splice(index, 1)[0].part);
      else this.due.length = 0;
    }
  }

  private deliver({ entity }: Part): void {
    const { message, killtarget, target } = entity.properties;
    this.settings.onFire?.(entity);
    // A door's message is for the player who finds it shut.
    if (!entity.class.startsWith('func_door')) this.say(message);
    for (const victim of this.named(killtarget)) this.remove(victim);
    for (const other of this.named(target)) other.activate?.();
    // However many lights share the name, they are one lamp, and it is toggled once.
    const { lamps } = this.game;
    const name = String(target);
    if (target !== undefined && lamps.names.includes(name)) lamps.set(name, lamps.get(name) > 0 ? 0 : 1);
  }
}
