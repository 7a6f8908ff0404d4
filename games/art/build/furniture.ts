/** Furniture, each piece a few brushes. What stands against a wall takes a spot at the wall's foot. */
import type { TextureName } from '../paint/catalogue.ts';
import type { Spot } from './spot.ts';

type Velvet = 'velvet_red' | 'velvet_green';

const TABLE_TOP = 0.78;

/** Returns a spot on its top. */
export function table(spot: Spot, width: number, depth: number, top: TextureName = 'mahogany'): Spot {
  spot.box(width - 0.125, [0, 0.72], depth - 0.125, { sides: '{legs' });
  return spot.box(width, [top === 'linen' ? 0.56 : 0.72, TABLE_TOP], depth, top).up(TABLE_TOP);
}

export function roundTable(spot: Spot, radius = 0.45): Spot {
  const rings: [number, number][] = [
    [radius * 0.6, 0],
    [0.06, 0.16],
    [0.06, 0.72],
    [radius, 0.72],
    [radius, TABLE_TOP],
  ];
  return spot.turned(rings, 'mahogany').up(TABLE_TOP);
}

export function chair(spot: Spot): void {
  spot
    .box(0.47, [0, 0.41], 0.47, { sides: '{legs' })
    .box(0.5, [0.41, 0.48], 0.5, { all: 'velvet_red', bottom: 'mahogany' });
  spot.at(0, -0.23).card(0.53, [0, 1.19], '{chair_back');
}

/** An armchair, or a sofa if it is wide. */
export function settee(spot: Spot, velvet: Velvet, width = 0.875): void {
  const inner = width / 2 - 0.16;
  spot
    .box(width - 0.06, [0, 0.16], 0.72, { sides: '{legs' })
    .box(inner * 2, [0.16, 0.44], [-0.25, 0.41], velvet);
  spot.moulding(
    width,
    [
      [0.16, -0.41],
      [0.16, -0.16],
      [0.97, -0.31],
      [1.06, -0.41],
      [0.97, -0.5],
    ],
    velvet,
  );
  for (const side of [-1, 1]) {
    spot.moulding(
      [side * inner, (side * width) / 2],
      [
        [0.16, -0.3],
        [0.16, 0.38],
        [0.56, 0.41],
        [0.66, 0.31],
        [0.69, -0.3],
      ],
      velvet,
    );
  }
}

export function bed(wall: Spot, curtain?: 'curtain_red' | 'curtain_blue', width = 1.75): void {
  wall
    .box(width, [0, 0.31], [0, 2.25], 'mahogany')
    .box(width, [0.31, 1.25], [0, 0.094], { all: 'mahogany', front: 'wainscot_dark' });
  wall.slab(
    [
      [-width / 2, 0.31],
      [width / 2, 0.31],
      [width / 2 - 0.09, 0.62],
      [0.09 - width / 2, 0.62],
    ],
    [0.7, 2.19],
    'quilt',
  );
  wall.moulding(
    width - 0.16,
    [
      [0.31, 0.09],
      [0.31, 0.7],
      [0.62, 0.7],
      [0.78, 0.45],
      [0.84, 0.09],
    ],
    'linen',
  );
  if (!curtain) return;
  for (const side of [-1, 1]) {
    wall.at(side * (width / 2), 2.2).box(0.11, [0, 2.4], 0.11, 'mahogany');
    wall
      .at(side * (width / 2), 0, -90)
      .slab(
        [
          [0, 0],
          [0.35, 0],
          [0.25, 1.2],
          [0, 1.2],
        ],
        0.09,
        curtain,
      )
      .slab(
        [
          [0, 1.2],
          [0.25, 1.2],
          [0.9, 2.4],
          [0, 2.4],
        ],
        0.09,
        curtain,
      );
  }
  wall.box(width + 0.19, [2.35, 2.69], [0, 2.31], curtain).box(width, [1.25, 2.35], [0, 0.06], curtain);
}

/** `bays` of 0.875 m. */
export function shelves(
  wall: Spot,
  bays: number,
  stock: 'books' | 'crockery' | 'bottles' = 'books',
  rows = 5,
  depth = 0.375,
): void {
  const [width, height] = [bays * 0.875, 0.22 + rows * 0.4375];
  wall
    .at(-width / 2, 0)
    .box([0, width], [0.22, height], [0, depth], { all: 'oak', front: stock, back: stock, base: 0.22 });
  wall.box(width + 0.06, [0, 0.22], [0, depth + 0.03], 'mahogany');
  wall.moulding(
    width + 0.125,
    [
      [height, 0],
      [height, depth],
      [height + 0.19, depth + 0.125],
      [height + 0.19, 0],
    ],
    'mahogany',
  );
}

/** Returns a spot on its top. */
export function chest(wall: Spot, width = 1.125): Spot {
  wall.box(width, [0, 0.875], [0, 0.5], { sides: 'mahogany', front: 'drawers' });
  return wall
    .box(width + 0.06, [0.875, 0.94], [0, 0.55], 'marble')
    .at(0, 0.3)
    .up(0.94);
}

export function wardrobe(wall: Spot): void {
  wall.box(1.25, [0, 2.25], [0, 0.56], { sides: 'mahogany', front: 'cupboard' });
  wall.slab(
    [
      [-0.7, 2.25],
      [0.7, 2.25],
      [0.7, 2.34],
      [0, 2.56],
      [-0.7, 2.34],
    ],
    [0, 0.625],
    'mahogany',
  );
}

export function clock(wall: Spot): void {
  wall.box(0.56, [0, 2.25], [0, 0.375], { sides: 'mahogany', front: 'clock' });
  wall.slab(
    [
      [-0.34, 2.25],
      [0.34, 2.25],
      [0, 2.5],
    ],
    [0, 0.44],
    'mahogany',
  );
  wall.at(0, 0.5).up(1.5).point('ambient_sound', { sound: 'clock', range: 12, volume: 0.35 });
}

export function desk(spot: Spot): Spot {
  for (const side of [-1, 1])
    spot.box([side * 0.34, side * 0.84], [0, 0.72], 0.75, {
      sides: 'mahogany',
      front: 'drawers',
      back: 'drawers',
    });
  return spot.box(1.75, [0.72, TABLE_TOP], 0.875, { all: 'mahogany', top: 'baize' }).up(TABLE_TOP);
}

export function piano(spot: Spot): Spot {
  const outline = [
    [-0.75, 0.3],
    [0.75, 0.3],
    [0.75, -0.4],
    [0, -1.7],
    [-0.5, -1.8],
    [-0.75, -1.55],
  ];
  const layer = (height: (x: number) => number) =>
    outline.map(([x, z]): [number, number, number] => [x, height(x), z]);
  spot.hull([...layer(() => 0.62), ...layer(() => 0.94)], { all: 'ebony', top: 'brass' });
  spot.hull([...layer((x) => 1.3125 + x / 2), ...layer((x) => 1.34375 + x / 2)], 'ebony');
  spot.at(0, 0.3).box(1.5, [0.62, 0.75], [0, 0.25], { all: 'ebony', top: 'keyboard' });
  for (const [x, z] of [
    [-0.62, 0.2],
    [0.62, 0.2],
    [-0.3, -1.5],
  ])
    spot.at(x, z).box(0.11, [0, 0.62], 0.11, 'ebony');
  spot.at(0.66, -0.2).box(0.03, [0.94, 1.64], 0.03, 'ebony');
  spot.at(0, 1).box(0.84, [0, 0.41], 0.34, { sides: '{legs' }).box(0.875, [0.41, 0.5], 0.375, 'velvet_red');
  return spot.at(0, 0.4).up(0.75);
}

export function billiards(spot: Spot): Spot {
  spot
    .box(2.75, [0.56, 0.81], 1.5, { all: 'mahogany', top: 'baize' })
    .box(2.6, [0, 0.56], 1.35, { sides: '{legs' });
  for (const side of [-1, 1]) {
    spot
      .box(3, [0.66, 0.875], [side * 0.75, side * 0.875], 'mahogany')
      .box([side * 1.375, side * 1.5], [0.66, 0.875], 1.5, 'mahogany');
  }
  spot
    .at(-0.6, 0.2)
    .box(0.07, [0.81, 0.88], 0.07, 'linen')
    .at(1.2, -0.4)
    .box(0.07, [0.81, 0.88], 0.07, 'velvet_red');
  return spot.up(0.81);
}

export function pew(spot: Spot, width: number): void {
  spot
    .box(width, [0.38, 0.45], [-0.2, 0.22], 'oak')
    .box(width, [0, 1], [-0.26, -0.2], { all: 'oak', back: 'wainscot_oak' });
  for (const side of [-1, 1])
    spot.at((side * width) / 2, 0).moulding(
      0.08,
      [
        [0, -0.28],
        [0, 0.25],
        [0.62, 0.25],
        [1.1, -0.1],
        [1.1, -0.28],
      ],
      'mahogany',
    );
}

export function crate(spot: Spot, size = 0.875): Spot {
  return spot.box(size, [0, size], size, 'crate').up(size);
}

export function trunk(spot: Spot, width = 1): Spot {
  const height = width * 0.6;
  return spot.box(width, [0, height], width * 0.56, 'trunk').up(height);
}

export function barrel(spot: Spot): Spot {
  return spot
    .turned(
      [
        [0.33, 0],
        [0.41, 0.5],
        [0.33, 1],
      ],
      { sides: 'staves', top: 'planks' },
    )
    .up(1);
}
