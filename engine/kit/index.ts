/** Optional parts of a game, most of them for `use: [...]`. What a game does not import, it does not ship. */
export { type ThirdPersonSettings, thirdPerson } from './cameras.ts';
export { type Behaviour, type BoundEntity, entityClass } from './entities.ts';
export { type FixedCameraSettings, fixedCameras } from './fixed-cameras.ts';
export { lifts } from './lifts.ts';
export { type Chase, type ChaseSettings, chase } from './paths/chase.ts';
export { findPath, type PathSettings } from './paths/search.ts';
export { quakeEntities } from './quake/index.ts';
export type { QuakeSettings } from './quake/wiring.ts';
export { triggers } from './triggers.ts';
