/** The engine's public core. The kit is built on this module alone, as any other plugin is. */
export type { Box, Vec3 } from '../../cull/index.ts';
export {
  addScaled,
  cross,
  distance,
  dot,
  lookAlong,
  normalize,
  rotate,
  subtract,
  toLocal,
  toWorld,
  turnToFace,
} from '../../formats/geometry/in-place.ts';
export { lookAt, multiplyRotations, slerp, turnByAngles } from '../../formats/geometry/rotation.ts';
export { InputError } from '../../formats/pack/error.ts';
export type {
  Entity,
  Material,
  Model,
  Pack,
  Portal,
  Pose,
  Quaternion,
  Room,
} from '../../formats/pack/types.ts';
export type * from '../api/drawing.ts';
export type * from '../api/game.ts';
export type * from '../api/props.ts';
export { localize, setTranslations } from '../page/localize.ts';
export { hideMessage, showMessage } from '../page/messages.ts';
export * from '../play/index.ts';
export { createModel } from '../scene/shape-model.ts';
export { type Rumble, rumble } from '../xr/rumble.ts';
export { addEffect } from './effects.ts';
export { createGame } from './game.ts';
export { lightAt } from './light.ts';
export { findWarp, mirrors, type OpeningPlugin, type OpeningSettings, warps } from './openings.ts';
export { shownRooms } from './shown-rooms.ts';
export { setTexture, textureImage, textureSize } from './textures.ts';
