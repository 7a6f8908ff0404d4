/** `enfilade/pack`: read, check, write and join room packs. It runs anywhere. */
export type { Box, Lists, RoomShape, Vec3 } from '../../cull/index.ts';
export { InputError } from './error.ts';
export { joinPacks } from './join/join.ts';
export type { Wing } from './join/plan.ts';
export { mergePacks } from './merge.ts';
export { type ListedOpening, listOpenings } from './openings.ts';
export { readPack } from './read.ts';
export type * from './types.ts';
export { writePack } from './write.ts';
