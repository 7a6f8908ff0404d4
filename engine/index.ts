/** `enfilade`: `createGame`, and the parts that a game may add to it with `use`. */
export type { Vec3 } from '../cull/index.ts';
export { InputError } from '../formats/pack/error.ts';
export type { Entity, Model, Pack, Portal, Pose, Quaternion, Room } from '../formats/pack/types.ts';
export type * from './api.ts';
export { createGame } from './game.ts';
export * from './kit/index.ts';
export * from './play/index.ts';
export type * from './props/types.ts';
export { type Sky, setSky } from './sky.ts';
export { addSprite, type Sprite, type SpriteThing } from './sprites.ts';
