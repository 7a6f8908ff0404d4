/** A level's space, carved into cells, told from the void, and indoors from outdoors. */
import { along } from '../../../geometry/vector.ts';
import type { Vec3 } from '../../../pack/index.ts';
import type { Face, RoomInput } from '../input.ts';
import { carve } from './carve.ts';
import type { Space } from './cells.ts';
import type { Frame } from './frame.ts';
import { findOutdoors, type Outdoors } from './outdoors.ts';
import { findVoid } from './void.ts';

export interface Survey {
  space: Space;
  outdoors: Outdoors;
  /** A point just above the spawn. */
  start?: Vec3;
}

export function survey({ spawn }: RoomInput, faces: Face[], frame: Frame): Survey {
  const space = carve(faces, frame);
  const start = spawn && along(spawn, [0, 1, 0], 0.5 * frame.metre);
  findVoid(space, frame, start);
  return { space, outdoors: findOutdoors(space, frame, start), start };
}
