/** The game's own entities, as the level's script places them. */
import type { Room, Side } from '../../art/build/house.ts';
import type { Spot } from '../../art/build/spot.ts';
import type { Item } from '../items.ts';
import { notes } from './notes.ts';

/** Hangs over `spot`, turning, until it is taken. */
export function item(spot: Spot, name: Item): void {
  spot.entity('item', { name }).card(0.44, [0.1, 0.54], `{${name}`);
}

/** Lies on `spot`, or is pinned upright there. */
export function note(spot: Spot, name: keyof typeof notes, pinned = false): void {
  const [title, text] = notes[name];
  const paper = spot.entity('note', { name, title, text });
  if (pinned) paper.box(0.25, [0, 0.34], [0, 0.03], 'letter');
  else
    paper.moulding(
      0.31,
      [
        [0, 0.19],
        [0.11, -0.19],
        [0, -0.19],
      ],
      { all: 'linen', top: 'letter' },
    );
}

/** The visitors' book on its lectern: the save point. */
export function ledger(spot: Spot): void {
  spot.turned(
    [
      [0.28, 0],
      [0.06, 0.19],
      [0.08, 1],
    ],
    'mahogany',
  );
  spot.entity('ledger', { name: 'ledger' }).moulding(
    0.69,
    [
      [0.97, 0.22],
      [1, 0.22],
      [1.22, -0.22],
      [0.97, -0.22],
    ],
    { all: 'mahogany', top: 'ledger' },
  );
}

/** A brass plate with a toggle, for a room's electric light. */
export function wallSwitch(room: Room, side: Side, along: number): void {
  room
    .wall(side, along)
    .entity('wall_switch', { name: `${room.name} switch`, lamp: `${room.name} lamp` })
    .box(0.19, [1.19, 1.44], [0, 0.031], 'brass')
    .box(0.047, [1.28, 1.375], [0.031, 0.094], 'ivory');
}

/** The bells that called the servants. */
export function bellBoard(wall: Spot): void {
  wall.airy.box(1.5, [1.75, 2.25], [0, 0.094], { all: 'mahogany', front: 'bells' });
}

/** A place where the widow lingers on her rounds. */
export function haunt(spot: Spot): void {
  spot.point('haunt');
}
