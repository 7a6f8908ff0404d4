/**
 * A spot is a place in a map to build from. Its own X runs to the right, Y up, and Z toward whoever looks
 * at what is built, so a thing that stands against a wall has its back at Z = 0.
 */
import type { Vec3 } from 'enfilade/pack';
import type { TextureName } from '../paint/catalogue.ts';
import { brushText, type Frame, quakePoint, type Skin, toWorld, UNITS } from './brush.ts';

export type Span = [from: number, to: number];
export type Keys = Record<string, string | number>;

export interface MapEntity {
  keys: Keys;
  brushes: string[];
}

/** A map's entities. The first three hold the structure, the furniture, and what one can walk through. */
export type MapFile = MapEntity[] & {
  /** While set, what `wired` builds belongs to the lamps of the room of this name. */
  circuit?: string;
};

/** Gentle, since a whole room follows it. Each room starts at a different `m`. */
const FLICKER = ['mmlm', 'mnmlmm', 'mlnm', 'mlmmk', 'mlmmn'];

export function emptyMap(world: Keys): MapFile {
  const first: Keys[] = [
    { classname: 'worldspawn', mapversion: 220, ...world },
    { classname: 'func_detail' },
    { classname: 'func_illusionary' },
  ];
  return first.map((keys) => ({ keys, brushes: [] }));
}

export function mapText(map: MapFile): string {
  const entities = map.map(({ keys, brushes }) => {
    const lines = Object.entries(keys).map(([key, value]) => `"${key}" "${value}"\n`);
    return `{\n${lines.join('')}${brushes.join('')}}\n`;
  });
  return `// Game: Enfilade\n// Format: Valve\n${entities.join('')}`;
}

/** A number is a width centred on the spot. */
const spanOf = (size: number | Span): Span => (typeof size === 'number' ? [-size / 2, size / 2] : size);
const skinOf = (skin: Skin | TextureName): Skin => (typeof skin === 'string' ? { all: skin } : skin);

export class Spot {
  private readonly frame: Frame;

  /** `yaw` turns the spot to the left, in degrees. At 0 what is built faces south, along +Z. */
  constructor(
    private readonly map: MapFile,
    origin: Vec3 = [0, 0, 0],
    private readonly yaw = 0,
    private readonly owner = map[1],
  ) {
    const [sin, cos] = [Math.sin, Math.cos].map((of) => Number(of((yaw * Math.PI) / 180).toFixed(12)));
    this.frame = { origin, right: [cos, 0, -sin], front: [sin, 0, cos] };
  }

  at(x: number, z: number, turn = 0): Spot {
    return new Spot(this.map, toWorld(this.frame, [x, 0, z]), this.yaw + turn, this.owner);
  }

  up(y: number): Spot {
    return new Spot(this.map, toWorld(this.frame, [0, y, 0]), this.yaw, this.owner);
  }

  private into(owner: MapEntity): Spot {
    return new Spot(this.map, this.frame.origin, this.yaw, owner);
  }

  /** Builds walls and floors, which seal the level. */
  get structure(): Spot {
    return this.into(this.map[0]);
  }

  /** Builds things that do not block the way. Inside an entity of its own, it changes nothing. */
  get airy(): Spot {
    return this.map.indexOf(this.owner) > 2 ? this : this.into(this.map[2]);
  }

  /** Builds the glowing parts and the light of a candle or an electric lamp, so that the game can dim them. */
  wired(kind: 'flame' | 'bulb'): Spot {
    const { circuit } = this.map;
    if (circuit === undefined) return this;
    const lamp = kind === 'flame' ? circuit : `${circuit} lamp`;
    const own = this.map.find(({ keys }) => keys.classname === 'func_illusionary' && keys.lamp === lamp);
    return own ? this.into(own) : this.entity('func_illusionary', { lamp });
  }

  /** Starts a brush entity, and builds into it. */
  entity(classname: string, keys: Keys = {}): Spot {
    this.map.push({ keys: { classname, ...keys }, brushes: [] });
    return this.into(this.map[this.map.length - 1]);
  }

  /** A point entity that looks along the spot's Z. */
  point(classname: string, keys: Keys = {}): void {
    this.entity(classname, { origin: this.origin, angle: (this.yaw + 630) % 360, ...keys });
  }

  /** The spot's place, as a key's value. */
  get origin(): string {
    return quakePoint(this.frame.origin);
  }

  /** `strength` 1 shows a surface beside the light in its own colour. It fades to nothing at `reach` metres. */
  light(color: Vec3, strength: number, reach: number): void {
    const light = Math.round(strength * 256);
    const wait = Number((light / (reach * UNITS)).toFixed(3));
    const { lamp } = this.owner.keys;
    const start = String(lamp).length % FLICKER.length;
    const pattern = [...FLICKER.slice(start), ...FLICKER.slice(0, start)].join('');
    const wiring: Keys = lamp === undefined ? {} : { lamp, ...(lamp === this.map.circuit && { pattern }) };
    this.entity('light', { origin: this.origin, light, wait, _color: color.join(' '), ...wiring });
  }

  hull(points: Vec3[], skin: Skin | TextureName): this {
    this.owner.brushes.push(brushText(this.frame, points, skinOf(skin)));
    return this;
  }

  box(width: number | Span, height: Span, depth: number | Span, skin: Skin | TextureName): this {
    const corners = spanOf(width).flatMap((x) =>
      height.flatMap((y) => spanOf(depth).map((z): Vec3 => [x, y, z])),
    );
    return this.hull(corners, skin);
  }

  /** A convex outline of heights and depths, drawn out along X. */
  moulding(width: number | Span, outline: [y: number, z: number][], skin: Skin | TextureName): this {
    return this.hull(
      spanOf(width).flatMap((x) => outline.map(([y, z]): Vec3 => [x, y, z])),
      skin,
    );
  }

  /** A convex outline as seen from the front, drawn out along Z. */
  slab(outline: [x: number, y: number][], depth: number | Span, skin: Skin | TextureName): this {
    return this.hull(
      spanOf(depth).flatMap((z) => outline.map(([x, y]): Vec3 => [x, y, z])),
      skin,
    );
  }

  /** Something turned on a lathe, with eight sides: one brush between each two rings. */
  turned(rings: [radius: number, y: number][], skin: Skin | TextureName): this {
    const onGrid = (metres: number) => Math.round(metres * UNITS * 4) / (UNITS * 4);
    const ring = ([radius, y]: [number, number]) => {
      const [long, short] = [onGrid(radius), onGrid(radius * 0.414)];
      const eighths = [
        [long, short],
        [short, long],
      ];
      return eighths.flatMap(([x, z]) => [x, -x].flatMap((px) => [z, -z].map((pz): Vec3 => [px, y, pz])));
    };
    for (let i = 1; i < rings.length; i++) {
      if (rings[i][1] !== rings[i - 1][1]) this.hull([...ring(rings[i - 1]), ...ring(rings[i])], skin);
    }
    return this;
  }

  /** An upright picture with no thickness to speak of, seen from both sides. */
  card(width: number | Span, height: Span, texture: TextureName): this {
    this.airy.box(width, height, 1 / 64, { front: texture, back: texture });
    return this;
  }

  /** Cards that cross at the spot, for something leafy or branching. */
  star(count: number, width: number, height: Span, texture: TextureName): this {
    for (let i = 0; i < count; i++) this.at(0, 0, (i * 180) / count).card(width, height, texture);
    return this;
  }
}
