/**
 * Smooth drawing. Things move in steps, and a frame shows them part of the way through the last one: their
 * places are blended just before the draw and put back just after.
 */
import type { Body } from './types.ts';

/** Farther than this in one step, in metres, is a teleport, and is not blended. */
export const LEAP = 2;

/** Position then rotation, seven numbers, twice: before the last step and after it. */
const AFTER = 7;
const BLENDED = 14;
const tracks = new WeakMap<Body, Float64Array>();

/** Records where each thing is, before a step or after it. */
export function markThings(things: readonly Body[], after: boolean): void {
  for (let index = 0; index < things.length; index++) {
    const thing = things[index];
    let track = tracks.get(thing);
    if (!track) {
      // Not a number until it is written, so a thing made during a step is not blended.
      track = new Float64Array(BLENDED + 1).fill(NaN);
      tracks.set(thing, track);
    }
    for (let word = 0; word < AFTER; word++) {
      track[after ? word + AFTER : word] = word < 3 ? thing.position[word] : thing.rotation[word - 3];
    }
  }
}

/** Moves things back by `clock.behind` of a step. With 0 it undoes the last call. */
export function blendThings(things: readonly Body[], clock: { behind: number }): void {
  for (let index = 0; index < things.length; index++) {
    const { position, rotation } = things[index];
    const track = tracks.get(things[index]);
    if (!track) continue;
    let travel = 0;
    let alike = 0;
    let untouched = true;
    for (let word = 0; word < AFTER; word++) {
      const after = track[word + AFTER];
      untouched &&= after === (word < 3 ? position[word] : rotation[word - 3]);
      if (word < 3) travel += Math.abs(after - track[word]);
      else alike += after * track[word];
    }
    // A thing that was placed since the step is drawn where it was put. So is one that turned right round:
    // a small turn keeps the blended quaternion near enough to unit length.
    const blend = clock.behind > 0 && untouched && travel < LEAP && Math.abs(alike) > 0.98;
    if (clock.behind ? blend : track[BLENDED] > 0) {
      for (let word = 0; word < AFTER; word++) {
        const after = track[word + AFTER];
        const value = after + ((word > 2 && alike < 0 ? -track[word] : track[word]) - after) * clock.behind;
        if (word < 3) position[word] = value;
        else rotation[word - 3] = value;
      }
    }
    track[BLENDED] = +blend;
  }
}
