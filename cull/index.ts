/** `enfilade/cull`: which rooms can be seen. It needs no GL and no DOM, and suits any renderer. */
export { cullAdjacent } from './adjacency.ts';
export { createRoomGraph, type RoomGraph } from './graph.ts';
export { locateRooms, roomsTouching } from './locate.ts';
export {
  createOpenings,
  cullOpenings,
  type OpeningLimits,
  type OpeningShape,
  type OpeningView,
  type OpeningViews,
  type PlacedOpening,
} from './openings.ts';
export type { Outline } from './outline.ts';
export { cullPortals } from './portals.ts';
export { findSightlines } from './sightlines.ts';
export type { Box, Lists, PortalShape, RoomShape, Vec3, View, VisibleRooms } from './types.ts';
export { createVisibleRooms, cullFrustum } from './visible.ts';
