/**
 * How a stage is remembered, and how it is shared among threads. Whatever crosses this interface is plain data
 * that nobody changes afterward, and every function is pure and is listed in `jobs.ts`. So the result is the
 * same with any number of threads, and with or without a cache.
 */

/** Hears the share that is done, from 0 to 1. */
export type OnFraction = (fraction: number) => void;

/** What a setup function makes of its input, such as a tree for rays. Each thread makes its own, on first use. */
export interface Shared<Value> {
  setup(input: never): Value;
  input: unknown;
  /** This thread's. */
  get(): Value;
}

export interface Work {
  /** What `compute` gave the last time that the stage of this name had equal `inputs`, or else what it gives now. */
  cached<Result>(stage: string, inputs: unknown, compute: () => Result | Promise<Result>): Promise<Result>;
  /** Runs one long job, on another thread if there is one. */
  run<Input, Result>(
    job: (input: Input, onProgress: OnFraction) => Result,
    input: Input,
    onProgress?: OnFraction,
  ): Promise<Result>;
  /** Runs one of many short jobs, on whichever thread comes to it first. */
  queue<Input, Result>(job: (input: Input) => Result, input: Input): Promise<Result>;
  share<Input, Value>(setup: (input: Input) => Value, input: Input): Shared<Value>;
  /** Runs a job for each item, on all threads, and keeps the results in order. An item should take 10 to 50 ms. */
  map<Value, Item, Result>(
    job: (value: Value, item: Item) => Result,
    shared: Shared<Value>,
    items: Item[],
    onProgress?: OnFraction,
  ): Promise<Result[]>;
}

/** Does everything on this thread, and remembers nothing. */
export const inline: Work = {
  cached: async (_stage, _inputs, compute) => compute(),
  run: async (job, input, onProgress = () => {}) => job(input, onProgress),
  queue: async (job, input) => job(input),
  share<Input, Value>(setup: (input: Input) => Value, input: Input) {
    let value: Value | undefined;
    return { setup, input, get: () => (value ??= setup(input)) };
  },
  map: async (job, shared, items, onProgress) =>
    items.map((item, index) => {
      onProgress?.(index / items.length);
      return job(shared.get(), item);
    }),
};
