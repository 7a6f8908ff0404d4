/** The state of one descent, which every part of the game shares. */
import type { Body, Sound, Ui, Vec3 } from 'enfilade';
import type { Floor } from './floor.ts';

export const FULL_HEALTH = 100;

export const newHero = () => ({
  health: FULL_HEALTH,
  /** What is left in the lamp, from 0 to 1. */
  oil: 1,
  weapon: 'sword' as 'sword' | 'crossbow',
  /** The damage of a cut. */
  edge: 10,
  kills: 0,
  /** By the names of their models. */
  bag: { bolts: 8, potion: 1, oil: 0, gold: 0, key: 0 },
});

export type Hero = ReturnType<typeof newHero>;

/** An enemy, as a weapon and the HUD know it. */
export interface Foe {
  name: string;
  health: number;
  fullHealth: number;
  /** `direction` is the way that the blow travels. */
  wound(damage: number, point: Vec3, direction: Vec3): void;
}

export interface Delve {
  /** While `falling`, the picture fades and the next floor is joined. */
  phase: 'title' | 'playing' | 'falling' | 'over';
  /** Seconds since the phase began. */
  since: number;
  seed: number;
  /** The first floor is 1. */
  depth: number;
  floor: Floor;
  hero: Hero;
  /** The cells of this floor that have been entered. */
  readonly visited: Set<number>;
  /** The living, by their things. */
  readonly foes: Map<Body, Foe>;
  /** The last foe that the hero wounded, and when, by `since`. */
  struck?: { foe: Foe; at: number };
  readonly audio: Sound;
  readonly screen: Ui;
}

export function enter(delve: Delve, phase: Delve['phase']): void {
  Object.assign(delve, { phase, since: 0, struck: undefined });
}
