/** The long passage, which has no end while the torch is lit, and the mirror in the room before it. */
import * as f from '../../art/build/furniture.ts';
import { type Room, WALL } from '../../art/build/house.ts';
import { candelabra, sconce } from '../../art/build/lamps.ts';
import { picture } from '../../art/build/ornaments.ts';
import type { Spot } from '../../art/build/spot.ts';
import { note } from './pieces.ts';

/** The passage repeats between these, in X. Its lamps and pictures are spaced to match. */
const LOOP = { start: -11, end: -19 };

export function lookingGlass(wall: Spot, name: string): void {
  wall.box(1.375, [0.375, 2.5], [0, 0.0625], 'brass');
  wall.entity('func_mirror', { name }).box(1.125, [0.5, 2.375], [0.0625, 0.09375], { tool: 'clip' });
}

export function longPassage(room: Room): void {
  const z = (room.z[0] + room.z[1]) / 2;
  const width = room.z[1] - room.z[0] - 2 * WALL;
  // Two warps stand back to back at each end. While they lead to each other, the passage is an ordinary one.
  for (const [name, x] of Object.entries(LOOP)) {
    for (const [side, other, yaw] of [
      ['east', 'west', 90],
      ['west', 'east', 270],
    ] as const) {
      room
        .at(x, z, yaw)
        .entity('func_warp', { name: `${name} ${side}`, to: `${name} ${other}` })
        .box(width, [0, room.height], [-1 / 32, 0], { front: 'brick' });
    }
  }
  for (const x of [-9, -13, -17, -21]) sconce(room.wall('south', x), 0.9, 4);
  for (const x of [-13, -17])
    picture(room.wall('north', x), x === -13 ? 'portrait_widow' : 'view_ship', 0.875, 1.25);
  note(room.wall('north', -15).up(1.3), 'passage', true);
  const desk = f.table(room.wall('west', z).at(0, 0.35), 1.25, 0.6);
  candelabra(desk.at(0.4, 0), 0.5, 2.5);
  note(desk.at(-0.2, 0), 'captain');
}
