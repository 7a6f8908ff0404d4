/** `enfilade`: `createGame`, and the parts that a game may add to it. */
export * from './core/index.ts';
export * from './kit/index.ts';
