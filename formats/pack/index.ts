export type { Box, Lists, RoomShape, Vec3 } from '../../cull/index.ts';
export { InputError } from './error.ts';
export type * from './types.ts';
