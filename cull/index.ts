export type { Box, Lists, PortalShape, RoomShape, Vec3, View, VisibleRooms } from './types.ts';
