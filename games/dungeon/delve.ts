/** The state of one descent, which every part of the game shares. */
import type { Saves, Sound, Ui } from 'enfilade';
import type { Floor } from './floor.ts';

export interface Delve {
  /** While `falling`, the picture fades and the next floor is joined. */
  phase: 'title' | 'playing' | 'falling' | 'over';
  /** Seconds since the phase began. */
  since: number;
  seed: number;
  /** The first floor is 1. */
  depth: number;
  floor: Floor;
  /** From 0 to 1. */
  oil: number;
  /** Of this floor: the names of what has been picked up, and the cells that have been entered. */
  taken: Set<string>;
  visited: Set<number>;
  /** From 0 to 1: how lately a wraith touched the player. */
  chill: number;
  readonly audio: Sound;
  readonly screen: Ui;
  readonly record: Saves<{ deepest: number }>;
}

export function enter(delve: Delve, phase: Delve['phase']): void {
  delve.phase = phase;
  delve.since = 0;
}
