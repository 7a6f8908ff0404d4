/**
 * Interpolation. Things move in steps, and a frame shows them part of the way through the last one: their
 * places are blended just before the draw and put back just after.
 */
import type { Body } from './types.ts';

/** Farther than this in one step, in metres, is a teleport, and is not blended. */
export const TELEPORT_DISTANCE = 2;

/** A track holds three places, each a position and a rotation: before the last step, after it, and as drawn. */
const WORDS = 7;
export const BEFORE = 0;
export const AFTER = WORDS;
const DRAWN = 2 * WORDS;
const tracks = new WeakMap<Body, Float64Array>();

/** Records where each thing is, `BEFORE` a step or `AFTER` it. */
export function markThings(things: readonly Body[], when: number): void {
  for (let index = 0; index < things.length; index++) {
    const thing = things[index];
    let track = tracks.get(thing);
    if (!track) {
      // Not a number until it is written, so a thing made during a step is not blended.
      track = new Float64Array(3 * WORDS).fill(NaN);
      tracks.set(thing, track);
    }
    for (let word = 0; word < WORDS; word++)
      track[when + word] = word < 3 ? thing.position[word] : thing.rotation[word - 3];
  }
}

/** Moves things back by `clock.behind` of a step. */
export function blendThings(things: readonly Body[], clock: { behind: number }): void {
  for (let index = 0; index < things.length; index++) {
    const { position, rotation } = things[index];
    const track = tracks.get(things[index]);
    if (!track) continue;
    let travel = 0;
    let cosine = 0;
    let untouched = true;
    for (let word = 0; word < WORDS; word++) {
      const after = track[AFTER + word];
      untouched &&= after === (word < 3 ? position[word] : rotation[word - 3]);
      if (word < 3) travel += Math.abs(after - track[BEFORE + word]);
      else cosine += after * track[BEFORE + word];
    }
    // A thing that was placed since the step is drawn where it was put. So is one that turned right round:
    // a small turn keeps the blended quaternion near enough to unit length.
    if (!(untouched && travel < TELEPORT_DISTANCE && Math.abs(cosine) > 0.98)) continue;
    for (let word = 0; word < WORDS; word++) {
      const before = word > 2 && cosine < 0 ? -track[BEFORE + word] : track[BEFORE + word];
      const drawn = track[AFTER + word] + (before - track[AFTER + word]) * clock.behind;
      track[DRAWN + word] = drawn;
      if (word < 3) position[word] = drawn;
      else rotation[word - 3] = drawn;
    }
  }
}

/** Undoes `blendThings`, except for the numbers that a listener changed during the draw. */
export function restoreThings(things: readonly Body[]): void {
  for (let index = 0; index < things.length; index++) {
    const { position, rotation } = things[index];
    const track = tracks.get(things[index]);
    for (let word = 0; track && word < WORDS; word++) {
      const numbers: number[] = word < 3 ? position : rotation;
      const at = word < 3 ? word : word - 3;
      if (numbers[at] === track[DRAWN + word]) numbers[at] = track[AFTER + word];
      track[DRAWN + word] = NaN;
    }
  }
}
