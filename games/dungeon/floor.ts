/** One floor: a tile for each cell of a maze, joined into one pack, with a key, loot and enemies put in it. */
import { type Entity, joinPacks, type Pack, type Vec3, type Wing } from 'enfilade/pack';
import { dice } from '../art/random.ts';
import { type Cell, type Chance, growMaze, opposite, pick, SIDES, STEPS, TILE } from './maze.ts';

export interface Tiles {
  /** The first cell of every floor, and the last. */
  gate: Pack;
  stair: Pack;
  others: Pack[];
}

export interface Floor {
  pack: Pack;
  cells: Cell[];
  /** The index of the cell with the way down. */
  stair: number;
}

const MOST_TILES = 200;

const tilesAt = (depth: number): number => Math.min(MOST_TILES, 6 + depth * 6);

/**
 * A wing's textures stay its own, and a name that it lacks means the base's. So the gate takes them all, and
 * each is then loaded once, and repainted everywhere by one file of a mod.
 */
export function sortTiles(packs: Pack[]): Tiles {
  const named = (name: string) => packs.find(({ about }) => about.name === name) as Pack;
  const bare = (pack: Pack): Pack => ({ ...pack, textures: new Map() });
  const [gate, stair] = [named('dungeon'), named('stair')];
  return {
    gate: { ...gate, textures: new Map(packs.flatMap(({ textures }) => [...textures])) },
    stair: bare(stair),
    others: packs
      .filter((pack) => pack !== gate && pack !== stair)
      .sort((a, b) => (a.about.name < b.about.name ? -1 : 1))
      .map(bare),
  };
}

/** A tile, and the quarter turns to the right that bring its sockets to a cell's doors. */
interface Fit {
  pack: Pack;
  turns: number;
}

function fitsOf(packs: Pack[], { doors }: Cell): Fit[] {
  return packs.flatMap((pack) =>
    [0, 1, 2, 3].flatMap((turns) => {
      const sides = pack.level?.sockets.map(({ name }) => (SIDES.indexOf(name) + turns) % 4);
      return String(sides?.sort()) === String(doors) ? [{ pack, turns }] : [];
    }),
  );
}

const socketAt = ({ turns }: Fit, side: number): string => SIDES[(side + 4 - turns) % 4];

const farthestFirst = (cells: Cell[]): number[] =>
  [...cells.keys()].slice(1).sort((a, b) => cells[b].distance - cells[a].distance);

export const cellAt = (cells: Cell[], [x, , z]: readonly number[]): number =>
  cells.findIndex((cell) => cell.x === Math.round(x / TILE) && cell.z === Math.round(z / TILE));

/** A place on the floor just inside a cell, which no tile furnishes. */
export function doorstep({ x, z, entrance }: Cell, side = entrance, fromMiddle = 3): Vec3 {
  const [dx, dz] = STEPS[side];
  return [x * TILE + dx * fromMiddle, 0, z * TILE + dz * fromMiddle];
}

/** What the niches hold, in turn. */
const LOOT = ['oil', 'gold', 'bolts', 'potion', 'gold'];
/** The share of cells that an enemy guards, until a floor has the most that it may. */
const GUARDED = 0.6;
const MOST_ENEMIES = 48;

function shuffled<T>(list: T[], chance: Chance): T[] {
  const lots = list.map((item) => ({ item, lot: chance() }));
  return lots.sort((a, b) => a.lot - b.lot).map(({ item }) => item);
}

/** The two ends of a guard's walk: from door to door, or to the middle of a dead end. */
function beatOf(cell: Cell): [Vec3, Vec3] {
  const exit = cell.doors.find((side) => side !== cell.entrance);
  return [exit === undefined ? doorstep(cell, cell.entrance, 0) : doorstep(cell, exit), doorstep(cell)];
}

function stock({ entities }: Pack, cells: Cell[], stair: number, chance: Chance): Entity[] {
  const niches = entities.filter((entity) => entity.class === 'niche');
  const cellOf = ({ name }: Entity) => cells[Number.parseInt(name, 10)];
  const apart = ({ x, z }: Cell) => Math.abs(x - cells[stair].x) + Math.abs(z - cells[stair].z);
  // The key lies far from both the gate and the stair, so that no floor is one straight walk.
  const merit = (niche: Entity) => cellOf(niche).distance + 2 * apart(cellOf(niche));
  const [key, ...rest] = niches.sort((a, b) => merit(b) - merit(a));
  const posts = shuffled(
    cells.filter(({ distance }) => distance > 1),
    chance,
  ).slice(0, Math.min(MOST_ENEMIES, cells.length * GUARDED));
  const { rotation, scale } = entities[0];
  const made = (name: string, kind: string, position: Vec3, properties: Entity['properties']): Entity => ({
    name,
    class: kind,
    position,
    rotation,
    scale,
    properties,
  });
  return [
    ...entities.filter((entity) => entity.class !== 'niche'),
    made('key', 'loot', key?.position ?? doorstep(cells[stair]), { item: 'key' }),
    ...shuffled(rest, chance).map(({ position }, at) =>
      made(`loot ${at}`, 'loot', position, { item: LOOT[at % LOOT.length] }),
    ),
    ...posts
      .map(beatOf)
      .map(([from, to], at) => made(`enemy ${at}`, at % 3 === 1 ? 'hexer' : 'skeleton', from, { to })),
  ];
}

/** The same seed, depth and count always give the same floor. */
export function buildFloor(tiles: Tiles, seed: number, depth: number, count = tilesAt(depth)): Floor {
  const chance = dice(seed * 1009 + depth);
  const cells = growMaze(count, chance);
  const stair = farthestFirst(cells).find((at) => cells[at].doors.length === 1) as number;
  const choices = (at: number) => (at === 0 ? [tiles.gate] : at === stair ? [tiles.stair] : tiles.others);
  const fits = cells.map((cell, at) => pick(fitsOf(choices(at), cell), chance));

  // Each tile attaches to its parent. Where the maze has a loop, the sockets meet and open by themselves.
  const wings = cells.slice(1).map(({ parent, entrance }, index): Wing => {
    const fit = fits[index + 1];
    const to = socketAt(fits[parent], opposite(entrance));
    return {
      name: `${index + 1}`,
      pack: fit.pack,
      socket: socketAt(fit, entrance),
      to: parent ? `${parent}/${to}` : to,
    };
  });
  const joined = joinPacks(tiles.gate, wings);
  return { pack: { ...joined, entities: stock(joined, cells, stair, chance) }, cells, stair };
}
