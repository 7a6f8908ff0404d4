/** Evenly spread numbers, the same on every run, to place trial eyes by. */

const PRIMES = [2, 3, 5, 7, 11, 13, 17, 19];

/** Halton's sequence, from 0 up to 1. Each of its eight dimensions is independent of the others. */
export function halton(index: number, dimension: number): number {
  const base = PRIMES[dimension];
  let value = 0;
  for (let rest = index + 1, weight = 1 / base; rest > 0; rest = Math.floor(rest / base), weight /= base) {
    value += (rest % base) * weight;
  }
  return value;
}

/** Returns a function from a number in [0, 1) to an index, each as likely as its weight. */
export function weighted(weights: number[]): (share: number) => number {
  let total = 0;
  const ends = weights.map((weight) => {
    total += weight;
    return total;
  });
  return (share) => {
    let [low, high] = [0, ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle] > share * total) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}
