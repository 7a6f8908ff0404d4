/** What dresses a room: pictures, rugs, plants and the like. */
import type { TextureName } from '../paint/catalogue.ts';
import type { Spot } from './spot.ts';

export function flowers(spot: Spot): void {
  spot.star(2, 0.75, [0, 0.75], '{flowers');
}

/** `height` is that of its tip. */
export function banner(wall: Spot, height: number): void {
  wall.at(0, 0.09).card(1, [height, height + 2], '{banner');
}

/** Something flat that hangs on a wall, `size` metres square. `height` is that of its lower edge. */
export function hanging(wall: Spot, texture: TextureName, size: number, height: number): void {
  wall.at(0, 0.09).card(size, [height, height + size], texture);
}

/** A creeper that climbs `height` metres from the foot of a wall. */
export function ivy(wall: Spot, height: number, width = height * 0.75): void {
  wall.at(0, 0.16).card(width, [0, height], '{ivy');
}

export function fern(spot: Spot, size = 1.25): void {
  spot
    .turned(
      [
        [0.19, 0],
        [0.31, 0.5],
      ],
      { sides: 'marble', top: 'iron' },
    )
    .star(3, size, [0.45, 0.45 + size], '{fern');
}

export function urn(spot: Spot): void {
  spot
    .box(0.5, [0, 0.12], 0.5, 'marble')
    .box(0.375, [0.12, 1], 0.375, 'fluting')
    .box(0.5, [1, 1.09], 0.5, 'marble');
  spot.turned(
    [
      [0.08, 1.09],
      [0.22, 1.44],
      [0.08, 1.62],
      [0.14, 1.72],
    ],
    'tile_white',
  );
}

export function armour(wall: Spot): void {
  wall.box(0.875, [0, 0.25], [0, 0.5], 'mahogany').box(0.875, [0.25, 2.2], [0, 0.4], { tool: 'clip' });
  wall.at(0, 0.28).card(1, [0.25, 2.25], '{armour');
}

/** `height` is that of its lower edge. */
export function picture(wall: Spot, texture: TextureName, width = 0.875, height = 1.5): void {
  const tall = texture.startsWith('view') ? width * 0.625 : width * 1.5;
  wall.airy.box(width, [height, height + tall], [0, 0.0625], { all: 'brass', front: texture });
}

export function rug(spot: Spot, texture: TextureName, width: number, depth: number): void {
  spot.at(-width / 2, 0).box([0, width], [0, 1 / 32], depth, { top: texture, sides: 'velvet_red' });
}

/** `wall` is in a corner, with the other wall to its left. */
export function cobweb(wall: Spot, top: number): void {
  wall.at(0, 0, -45).card([0, 1.2], [top - 1.2, top], '{cobweb');
}
