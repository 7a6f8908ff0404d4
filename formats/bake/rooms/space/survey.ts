/** A level's space, carved into cells and told from the void. */
import { along } from '../../../geometry/vector.ts';
import type { Face, RoomInput } from '../input.ts';
import { carve } from './carve.ts';
import { type Space, VOID } from './cells.ts';
import type { Frame } from './frame.ts';
import { findOutdoors, type Outdoors } from './outdoors.ts';
import { findVoid, voidCramped } from './void.ts';

export interface Survey {
  space: Space;
  outdoors: Outdoors;
}

export function survey({ spawn }: RoomInput, faces: Face[], frame: Frame): Survey {
  const space = carve(faces, frame);
  const start = spawn && along(spawn, [0, 1, 0], 0.5 * frame.metre);
  findVoid(space, frame, start);
  const outdoors = findOutdoors(space, frame, start);
  // Rooms for the air round a building would overlap the rooms in it, and cull nothing.
  if (outdoors.deserted) {
    for (const cell of outdoors.cells) cell.region = VOID;
    voidCramped(space, frame, start);
  }
  return { space, outdoors };
}
