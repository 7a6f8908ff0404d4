/** Which rooms each room may see: the level's PVS. */
import { createRoomGraph, findSightlines } from '../../cull/index.ts';
import type { Level } from '../pack/types.ts';

export const bakeSightlines = ({ rooms, portals }: Pick<Level, 'rooms' | 'portals'>): Level['sightlines'] =>
  findSightlines(createRoomGraph(rooms, portals));
