/**
 * A set of rows of numbers, all of one width, in typed arrays. It numbers each new row in turn. A `Map` with
 * text keys would cost ten times the memory, for the millions of rows in a large level.
 */

/** Rows that differ by less than one part in this many may share a hash, which only costs time. */
const HASH_GRAIN = 4096;

/** Rows as plain data. Row `i` starts at `i * width`. */
export interface Table {
  values: Float64Array;
  width: number;
  count: number;
}

export class Rows implements Table {
  count = 0;
  /** Row `i` starts at `i * width`. Adding a row may replace this array. */
  values: Float64Array;
  readonly width: number;
  private slots = new Int32Array(64).fill(-1);

  constructor(width: number) {
    this.width = width;
    this.values = new Float64Array(32 * width);
  }

  /** The index of the row that starts at `numbers[at]`, or −1. */
  find(numbers: ArrayLike<number>, at = 0): number {
    return this.slots[this.slotOf(numbers, at)];
  }

  /** A row's index, after adding it if it is new. */
  add(row: ArrayLike<number>): number {
    const slot = this.slotOf(row, 0);
    if (this.slots[slot] >= 0) return this.slots[slot];
    for (let i = 0; i < this.width; i++) this.values[this.count * this.width + i] = row[i];
    this.slots[slot] = this.count++;
    if (this.count * 2 === this.slots.length) this.grow();
    return this.count - 1;
  }

  toTable(): Table {
    const { width, count } = this;
    return { values: this.values.slice(0, count * width), width, count };
  }

  private slotOf(row: ArrayLike<number>, at: number): number {
    const { slots, values, width } = this;
    let hash = 0;
    for (let i = 0; i < width; i++) {
      hash = Math.imul(hash ^ (row[at + i] * HASH_GRAIN), 0x9e3779b1) + (row[at + i] | 0);
      hash ^= hash >>> 15;
    }
    hash = Math.imul(hash, 0x85ebca6b);
    const mask = slots.length - 1;
    for (let slot = (hash ^ (hash >>> 16)) & mask; ; slot = (slot + 1) & mask) {
      if (slots[slot] < 0) return slot;
      const start = slots[slot] * width;
      let same = 0;
      while (same < width && values[start + same] === row[at + same]) same++;
      if (same === width) return slot;
    }
  }

  private grow(): void {
    const values = new Float64Array(this.values.length * 2);
    values.set(this.values);
    this.values = values;
    this.slots = new Int32Array(this.slots.length * 2).fill(-1);
    for (let row = 0; row < this.count; row++) this.slots[this.slotOf(values, row * this.width)] = row;
  }
}
