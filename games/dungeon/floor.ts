/** One floor: a tile for each cell of a maze, joined into one pack, with a key, oil and wraiths put in it. */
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
export function doorstep({ x, z, entrance }: Cell): Vec3 {
  const [dx, dz] = STEPS[entrance];
  return [x * TILE + dx * 3, 0, z * TILE + dz * 3];
}

/** There is one can of oil for about this many cells, and a wraith for this many. */
const CELLS_A_CAN = 4;
const CELLS_A_WRAITH = 24;
const MOST_WRAITHS = 5;

function stock({ entities }: Pack, cells: Cell[], stair: number, chance: Chance): Entity[] {
  const niches = entities.filter((entity) => entity.class === 'niche');
  const cellOf = ({ name }: Entity) => cells[Number.parseInt(name, 10)];
  const apart = ({ x, z }: Cell) => Math.abs(x - cells[stair].x) + Math.abs(z - cells[stair].z);
  // The key lies far from both the gate and the stair, so that no floor is one straight walk.
  const merit = (niche: Entity) => cellOf(niche).distance + 2 * apart(cellOf(niche));
  const [key, ...rest] = niches.sort((a, b) => merit(b) - merit(a));
  const cans = rest
    .map((niche) => ({ niche, lot: chance() }))
    .sort((a, b) => a.lot - b.lot)
    .slice(0, Math.ceil(cells.length / CELLS_A_CAN));
  const lairs = farthestFirst(cells).slice(0, cells.length / 2);
  const wraiths = Array.from({ length: Math.min(MOST_WRAITHS, Math.ceil(cells.length / CELLS_A_WRAITH)) });
  const { rotation, scale } = entities[0];
  const made = (name: string, kind: string, position: Vec3): Entity => ({
    name,
    class: kind,
    position,
    rotation,
    scale,
    properties: {},
  });
  return [
    ...entities.filter((entity) => entity.class !== 'niche'),
    made('key', 'key', key?.position ?? doorstep(cells[stair])),
    ...cans.map(({ niche }, at) => made(`oil ${at}`, 'oil', niche.position)),
    ...wraiths.map((_, at) => made(`wraith ${at}`, 'wraith', doorstep(cells[pick(lairs, chance)]))),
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
