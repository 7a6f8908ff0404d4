/**
 * A map to start a wing from: one lit room, with a socket that fits the game's. It lies as the wing will,
 * with the socket's sill at the origin, and a layer that is never baked shows where the game's rooms are.
 */
import { polygonPlane } from '../../cull/graph.ts';
import { boxOf } from '../geometry/box.ts';
import { along, cross, distance, dot, meanOf, minus, unit } from '../geometry/vector.ts';
import type { Box, Level, Pack, Socket, Vec3 } from '../pack/index.ts';
import { type Covering, decorOf, PLAIN } from './decor.ts';
import { around, type Frame, mapPoint, type Point2, placeIn, prism, rectangle, type Span } from './prism.ts';

/** In metres. */
const THICK = 0.25;
/** How far the room reaches past the opening's sides and top, and outward. The first that has space is built. */
const SIZES = [
  { side: 2.5, top: 1, depth: 6 },
  { side: 1, top: 0.5, depth: 4 },
  { side: 0, top: 0, depth: 2 },
];
/** Of the game's rooms, the nearest. */
const OUTLINED = 48;

const WORLD: Frame = { u: [1, 0, 0], v: [0, 1, 0], out: [0, 0, 1] };
const SKIP: Covering = { ...PLAIN, texture: 'tools/skip' };

/** A map has no way to write a quote or a line break in a value. */
export const mapText = (text: string): string => text.replace(/["\\\p{Cc}]/gu, '_');

function entity(keys: Record<string, string | number>, brushes: string[] = []): string {
  const lines = Object.entries(keys).map(([key, value]) => `"${key}" "${mapText(String(value))}"\n`);
  return `{\n${lines.join('')}${brushes.join('')}}\n`;
}

function frameOf({ corners }: Socket): Frame {
  const out = polygonPlane(corners).normal as Vec3;
  const u: Vec3 = Math.abs(out[1]) > 0.99 ? [1, 0, 0] : unit(cross([0, 1, 0], out));
  return { u, v: cross(out, u), out };
}

const grown = ([from, to]: Span, before: number, after = before): Span => [from - before, to + after];

const overlap = (a: Box, b: Box): boolean =>
  [0, 1, 2].every((axis) => Math.min(a.max[axis], b.max[axis]) - Math.max(a.min[axis], b.min[axis]) > 0.2);

function outlineLayer(rooms: Box[]): string {
  const brushes = rooms
    .filter(({ min, max }) => max.every((high, axis) => high - min[axis] > 0.1))
    .map((room) => ({ room, away: distance(meanOf([room.min, room.max]), [0, 0, 0]) }))
    .sort((a, b) => a.away - b.away)
    .slice(0, OUTLINED)
    .map(({ room: { min, max } }) =>
      prism(WORLD, rectangle([min[0], max[0]], [min[1], max[1]]), [min[2], max[2]], {
        floor: SKIP,
        wall: SKIP,
        ceiling: SKIP,
      }),
    );
  const layer = { _tb_type: '_tb_layer', _tb_name: "The game's rooms: keep clear", _tb_id: 1 };
  const state = { _tb_layer_sort_index: 0, _tb_layer_locked: 1, _tb_layer_omit_from_export: 1 };
  return entity({ classname: 'func_group', ...layer, ...state }, brushes);
}

/** The stub's own socket has the name of the one that it attaches at. `game` is the name that the editor knows. */
export function stubMap(pack: Pack, level: Level, socket: Socket, game: string): string {
  const frame = frameOf(socket);
  const decor = decorOf(pack, level, socket.room);
  const centre = meanOf(socket.corners);
  const lowest = Math.min(...socket.corners.map((corner) => dot(minus(corner, centre), frame.v)));
  const sill = along(centre, frame.v, lowest);
  const hole = socket.corners.map((corner): Point2 => {
    const offset = minus(corner, sill);
    return [dot(offset, frame.u), dot(offset, frame.v)];
  });
  const [width, height] = [0, 1].map((axis): Span => {
    const places = hole.map((corner) => corner[axis]);
    return [Math.min(...places), Math.max(...places)];
  });
  const rooms = level.rooms.map(({ min, max, nests }) => ({
    min: minus(min, sill),
    max: minus(max, sill),
    nests,
  }));

  const isHatch = Math.abs(frame.out[1]) > 0.7;
  const spaces = SIZES.map(({ side, top, depth }) => {
    const across = grown(width, side);
    const up = isHatch ? grown(height, side) : grown(height, 0, top);
    const deep: Span = [THICK, THICK + (isHatch ? Math.max(2, depth / 2) : depth)];
    const box = boxOf(rectangle(across, up).flatMap((point) => deep.map((at) => placeIn(frame, point, at))));
    return { across, up, deep, box };
  });
  // A found room's box may take in solid ground, so only marked rooms count against the size.
  const isClear = ({ box }: { box: Box }) =>
    !rooms.some((room) => room.nests !== false && overlap(room, box));
  const { across, up, deep, box } = spaces.find(isClear) ?? spaces[spaces.length - 1];

  const outer = rectangle(grown(across, THICK), grown(up, THICK));
  const shell = [
    ...around(outer, hole).map((piece) => prism(frame, piece, [0, THICK], decor)),
    ...around(outer, rectangle(across, up)).map((piece) => prism(frame, piece, deep, decor)),
    prism(frame, outer, [deep[1], deep[1] + THICK], decor),
  ];
  const [x, y, z] = meanOf([box.min, box.max]);
  // The player stands clear of a hatch, and a start's origin is 24 units above the feet.
  const start = along([x, box.min[1] + 0.75, z], frame.u, isHatch ? (across[1] - across[0]) / 2 - 0.5 : 0);
  const facing = Math.round((Math.atan2(frame.out[2], -frame.out[0]) * 180) / Math.PI + 360) % 360;
  return [
    `// Game: ${game}\n// Format: Valve\n`,
    entity({ classname: 'worldspawn', mapversion: 220, _minlight: 80, _dirt: 1 }, shell),
    entity({ classname: 'func_socket', name: socket.name }, [prism(frame, hole, [0, THICK], decor)]),
    entity({ classname: 'info_player_start', origin: mapPoint(start), angle: facing }),
    entity({ classname: 'light', origin: mapPoint([x, y + 0.5, z]), light: 360, _color: '255 220 170' }),
    outlineLayer(rooms),
  ].join('');
}
