/** The public face of the loop, input, collision and doors. `createGame` supplies all of it, so these are types. */
export type {
  Bindings,
  Body,
  CameraRig,
  Character,
  Door,
  Filter,
  Hit,
  Holdable,
  Input,
  Play,
  PlayEvents,
  Player,
  Query,
  Warp,
} from './types.ts';
