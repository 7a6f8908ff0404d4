/**
 * A house of rectangular rooms that meet along the middles of their walls. Each room builds its own half
 * of every wall, around the openings that were cut in it, so neighbours can be decorated differently.
 * North is −Z and east is +X.
 */
import type { TextureName } from '../paint/catalogue.ts';
import { emptyMap, type Keys, type MapFile, mapText, type Span, Spot } from './spot.ts';

/** A room's half of a wall, in metres. */
export const WALL = 0.25;
const DADO = 1;
const CORNICE = 0.5;

export type Side = 'north' | 'south' | 'east' | 'west';
const FACING: Record<Side, number> = { north: 0, west: 90, south: 180, east: 270 };

export interface Decor {
  wall: TextureName;
  floor: TextureName;
  ceiling: TextureName;
  wainscot?: TextureName;
  cornice?: TextureName;
}

export interface Plan {
  x: Span;
  z: Span;
  /** The height of the floor. */
  y?: number;
  height?: number;
}

export class Room {
  readonly x: Span;
  readonly z: Span;
  readonly y: number;
  readonly height: number;
  private readonly openings: { side: Side; along: Span; up: Span }[] = [];

  constructor(
    private readonly map: MapFile,
    readonly name: string,
    { x, z, y = 0, height = 4.25 }: Plan,
    private readonly decor: Decor,
  ) {
    [this.x, this.z, this.y, this.height] = [x, z, y, height];
  }

  /** A spot on the floor, by the house's own X and Z. */
  at(x: number, z: number, yaw = 0): Spot {
    return new Spot(this.map, [x, this.y, z], yaw);
  }

  get middle(): Spot {
    return this.at((this.x[0] + this.x[1]) / 2, (this.z[0] + this.z[1]) / 2);
  }

  /** A spot at the foot of a wall, facing into the room. `along` is the house's X or Z, whichever the wall runs along. */
  wall(side: Side, along: number): Spot {
    const [x, z] = {
      north: [along, this.z[0] + WALL],
      south: [along, this.z[1] - WALL],
      west: [this.x[0] + WALL, along],
      east: [this.x[1] - WALL, along],
    }[side];
    return this.at(x, z, FACING[side]);
  }

  /** Leaves a hole in a wall, and returns the spot under its middle. */
  cut(side: Side, along: number, width: number, up: Span): Spot {
    this.openings.push({ side, along: [along - width / 2, along + width / 2], up });
    return this.wall(side, along);
  }

  private buildWall(side: Side): void {
    const { wall, wainscot, cornice } = this.decor;
    const run = side === 'north' || side === 'south' ? this.x : this.z;
    const middle = (run[0] + run[1]) / 2;
    const spot = this.wall(side, middle).structure;
    const local = (span: Span) =>
      span.map((at) => (side === 'north' || side === 'east' ? at - middle : middle - at)) as Span;
    const piece = (along: Span, [low, high]: Span) => {
      const split = wainscot ? Math.min(high, Math.max(low, DADO)) : low;
      if (split > low) spot.box(local(along), [low, split], [-WALL, 0], { front: wainscot });
      if (high > split)
        spot.box(local(along), [split, high], [-WALL, 0], { front: wall, base: wainscot ? DADO : 0 });
    };
    const holes = this.openings.filter((opening) => opening.side === side);
    const edges = [...new Set([...run, ...holes.flatMap((hole) => hole.along)])].sort((a, b) => a - b);
    edges.slice(1).forEach((to, i) => {
      const here = holes
        .filter(({ along }) => along[0] < to && along[1] > edges[i])
        .sort((a, b) => a.up[0] - b.up[0]);
      const levels = [0, ...here.flatMap((hole) => hole.up), this.height];
      for (let k = 0; k < levels.length; k += 2) piece([edges[i], to], [levels[k], levels[k + 1]]);
    });
    if (!cornice) return;
    const top = this.height;
    const inside = local([run[0] + WALL, run[1] - WALL]);
    // It casts no shadow, which would darken the wall's vertices behind it and show as wedges below.
    spot.airy.moulding(
      inside,
      [
        [top, 0],
        [top, 0.3125],
        [top - CORNICE, 0],
      ],
      { front: cornice, base: top },
    );
  }

  build(): void {
    const [width, depth] = [this.x[1] - this.x[0], this.z[1] - this.z[0]];
    const { structure } = this.middle;
    structure.box(width, [-0.125, 0], depth, { top: this.decor.floor });

    structure.box(width, [this.height, this.height + 0.125], depth, { bottom: this.decor.ceiling });
    for (const side of Object.keys(FACING) as Side[]) this.buildWall(side);
    this.middle
      .entity('func_room', { name: this.name })
      .box(width, [0, this.height], depth, { tool: 'trigger' });
  }
}

export interface Doorway {
  width?: number;
  height?: number;
  /** What the frame is made of. Stone and marble make an arch. */
  frame?: 'oak' | 'ivory' | 'stone' | 'marble';
  /** The face of a hinged door, if there is one, and any more keys for it. */
  door?: TextureName;
  keys?: Keys;
}

const JAMB = 0.25;

/** Lines an opening from `depth[0]` to `depth[1]`, standing a little proud of the walls. */
function frameOpening(
  spot: Spot,
  width: number,
  height: number,
  depth: Span,
  frame: NonNullable<Doorway['frame']>,
  sill = 1 / 64,
): void {
  const half = width / 2;
  const face = ({ oak: 'architrave', ivory: 'architrave_white', stone: 'stone', marble: 'fluting' } as const)[
    frame
  ];
  const { structure } = spot;
  const proud = (by: number): Span => [depth[0] - by, depth[1] + by];
  structure.box(width, [-0.125, sill], depth, { top: frame === 'ivory' ? 'marble' : frame });
  structure.box(width + 2 * JAMB, [height, height + JAMB], proud(0.0625), frame);
  for (const side of [-1, 1]) {
    structure.box([side * half, side * (half + JAMB)], [0, height], proud(0.0625), {
      sides: frame,
      front: face,
      back: face,
    });
  }
  if (frame === 'oak' || frame === 'ivory') {
    const crown = (y: number, by: number) =>
      [-1, 1].flatMap((side) =>
        proud(by).map((z): [number, number, number] => [side * (half + JAMB + by - 0.0625), y, z]),
      );
    spot.airy.hull([...crown(height + JAMB, 0.0625), ...crown(height + JAMB + 0.125, 0.1875)], frame);
    return;
  }
  const arc = (step: number, side: number): [number, number] => {
    const angle = (step * Math.PI) / 6;
    return [side * half * Math.cos(angle), height - half * (1 - Math.sin(angle))];
  };
  for (const side of [-1, 1]) {
    for (const step of [0, 1, 2])
      spot.slab([[side * half, height], arc(step, side), arc(step + 1, side)], proud(0.0625), frame);
  }
}

export class House {
  readonly map: MapFile;
  private readonly rooms: Room[] = [];

  constructor(world: Keys) {
    this.map = emptyMap(world);
  }

  room(name: string, plan: Plan, decor: Decor): Room {
    this.rooms.push(new Room(this.map, name, plan, decor));
    return this.rooms[this.rooms.length - 1];
  }

  /** Joins two rooms through the wall that they share, at the height of the higher floor. */
  join(
    a: Room,
    b: Room,
    along: number,
    { width = 1.25, height = 2.5, frame = 'oak', door, keys }: Doorway = {},
  ): void {
    const meetings: [boolean, Side, Side][] = [
      [a.x[1] === b.x[0], 'east', 'west'],
      [a.x[0] === b.x[1], 'west', 'east'],
      [a.z[1] === b.z[0], 'south', 'north'],
      [a.z[0] === b.z[1], 'north', 'south'],
    ];
    const [, near, far] = meetings.find(([meet]) => meet) ?? [];
    if (!near || !far) throw new Error(`${a.name} and ${b.name} share no wall.`);
    const sill = Math.max(a.y, b.y);
    const cut = (room: Room, side: Side) =>
      room.cut(side, along, width + 2 * JAMB, [sill - room.y, sill - room.y + height + JAMB]);
    cut(b, far);
    const spot = cut(a, near)
      .up(sill - a.y)
      .at(0, -WALL);
    frameOpening(spot, width, height, [-WALL, WALL], frame);
    const name = `${a.name}/${b.name}`;
    spot
      .entity('func_portal', { name, roomA: a.name, roomB: b.name })
      .box(width, [0, height], 1 / 16, { tool: 'trigger' });
    if (!door) return;
    const leaf = spot.entity('func_door', { name: `${name} door`, swing: 92, wait: -1, ...keys });
    leaf.box(width, [0, height], 1 / 16, { all: 'mahogany', front: door, back: door });
    leaf.at(-width / 2, 0).box(0.25, [1, 1.25], 0.25, { tool: 'origin' });
  }

  /** A doorway in an outer wall, bricked up until another pack attaches there. */
  socket(room: Room, side: Side, along: number, name: string): void {
    const [width, height] = [1.25, 2.5];
    const spot = room.cut(side, along, width + 2 * JAMB, [0, height + JAMB]);
    // The sill is flush and the bricks end where the floor does, so that a wing's floor meets ours.
    frameOpening(spot, width, height, [0.0625 - WALL, 0], 'oak', 0);
    spot.structure.box(width, [-0.125, 0], [-WALL, 0], { top: 'oak' });
    spot
      .at(0, -WALL)
      .entity('func_socket', { name })
      .box(width, [0, height], [0, 1 / 16], { front: 'brick' });
  }

  /** Builds the rooms, and returns the whole map. Call it once. */
  finish(): string {
    for (const room of this.rooms) room.build();
    return mapText(this.map);
  }
}
