/**
 * Light adds up until it is toned, so each lamp's part of it can be kept apart as a *term*. Term 0 is the light
 * that never changes, and term `i + 1` is that of lamp `i`. Few lamps reach any one point, so sums are sparse.
 */
import type { Triple } from '../../geometry/vector.ts';

export const STEADY = 0;

export const termOf = ({ lamp }: { lamp?: number }): number => (lamp === undefined ? STEADY : lamp + 1);

export class LightSum {
  /** The terms that it has, in the order that they came. The first is always `STEADY`. */
  readonly terms: Int32Array;
  count = 1;
  /** Red, green and blue for each term. Those that it lacks are 0. */
  readonly values: Float64Array;
  private readonly has: Uint8Array;

  constructor(lamps: number) {
    this.terms = new Int32Array(lamps + 1);
    this.values = new Float64Array((lamps + 1) * 3);
    this.has = new Uint8Array(lamps + 1).fill(1, STEADY, STEADY + 1);
  }

  clear(): this {
    const { terms, values, has } = this;
    for (let place = 0; place < this.count; place++) {
      const term = terms[place];
      values[term * 3] = values[term * 3 + 1] = values[term * 3 + 2] = 0;
      has[term] = place === 0 ? 1 : 0;
    }
    this.count = 1;
    return this;
  }

  add(term: number, red: number, green: number, blue: number): void {
    if (!this.has[term]) {
      this.has[term] = 1;
      this.terms[this.count++] = term;
    }
    this.values[term * 3] += red;
    this.values[term * 3 + 1] += green;
    this.values[term * 3 + 2] += blue;
  }

  addSum({ terms, count, values }: LightSum, factor: number): void {
    for (let place = 0; place < count; place++) {
      const at = terms[place] * 3;
      this.add(terms[place], values[at] * factor, values[at + 1] * factor, values[at + 2] * factor);
    }
  }

  /** Adds the sum that `store` left at `start` in a list. */
  addStored(list: Triple, start: number, factor: number): void {
    for (let at = start + 1, end = at + list[start] * 4; at < end; at += 4)
      this.add(list[at] | 0, list[at + 1] * factor, list[at + 2] * factor, list[at + 3] * factor);
  }

  /** Appends it to a list, as its count of terms and then each term with its color. Returns where it starts. */
  store(list: number[]): number {
    const { terms, count, values } = this;
    const start = list.push(count) - 1;
    for (let place = 0; place < count; place++) {
      const at = terms[place] * 3;
      list.push(terms[place], values[at], values[at + 1], values[at + 2]);
    }
    return start;
  }

  /** Its brightest channel, with every lamp on. */
  peak(): number {
    const { terms, count, values } = this;
    let red = 0;
    let green = 0;
    let blue = 0;
    for (let place = 0; place < count; place++) {
      red += values[terms[place] * 3];
      green += values[terms[place] * 3 + 1];
      blue += values[terms[place] * 3 + 2];
    }
    return Math.max(red, green, blue);
  }
}
