/** Where each wing goes, and which sockets meet. A *piece* is the base or one placed wing. */
import { polygonPlane } from '../../../cull/graph.ts';
import type { Vec3 } from '../../../cull/index.ts';
import { InputError } from '../error.ts';
import { UNITS_PER_METRE } from '../layout.ts';
import { nearest } from '../nearest.ts';
import type { Level, Pack, Socket } from '../types.ts';
import { boxAround, type Motion, moveLevel, turn } from './motion.ts';

export interface Wing {
  pack: Pack;
  /** The name of one of its own sockets. */
  socket: string;
  /** The socket that it attaches at: one of the base's, or `NAME/SOCKET` of an earlier wing. */
  to: string;
  /** Goes before the names of its rooms, portals, sockets and entities. The pack's name by default. */
  name?: string;
}

export interface Piece {
  pack: Pack;
  /** For messages. */
  file: string;
  /** Empty for the base, else the wing's name and a slash. */
  prefix: string;
  motion: Motion;
  /** A copy, in place. */
  level: Level;
}

export interface SocketOf {
  piece: Piece;
  socket: Socket;
}

/** Two sockets that meet: the earlier piece's, then the later one's. */
export type Seam = [SocketOf, SocketOf];

/** Corners this near, in metres, are one corner. It allows for each being rounded to units. */
export const SEAM_TOLERANCE = 0.008;

export function planJoin(
  base: Pack,
  wings: readonly Wing[],
  files: readonly string[],
): { pieces: Piece[]; seams: Seam[] } {
  const pieces: Piece[] = [];
  const seams: Seam[] = [];
  const free = new Map<string, SocketOf>();
  const freeByPlace = new Map<string, SocketOf>();
  const taken = new Map<string, string>();

  const add = (pack: Pack, file: string, prefix: string, motion: Motion, seam?: [SocketOf, string]): void => {
    const piece = { pack, file, prefix, motion, level: moveLevel(levelOf(pack, file), motion) };
    pieces.push(piece);
    for (const socket of piece.level.sockets) {
      const own = { piece, socket };
      // Other sockets that happen to meet open too, so that wings can close a loop.
      const other = seam?.[1] === socket.name ? seam[0] : freeByPlace.get(placeOf(socket));
      if (
        other &&
        other.piece !== piece &&
        free.has(nameOf(other)) &&
        meets(other.socket.corners, socket.corners)
      ) {
        seams.push([other, own]);
        free.delete(nameOf(other));
        taken.set(nameOf(other), file).set(nameOf(own), other.piece.file);
      } else {
        free.set(nameOf(own), own);
        freeByPlace.set(placeOf(socket), own);
      }
    }
  };

  add(base, base.about.name, '', { turns: 0, shift: [0, 0, 0] });
  const names = new Set(base.level?.rooms.map(({ name }) => name.slice(0, Math.max(0, name.indexOf('/')))));
  wings.forEach(({ pack, socket, to, name = pack.about.name }, i) => {
    const file = files[i] ?? name;
    if (names.has(name))
      throw new InputError(file, `a wing named "${name}" is already joined. Give this one another name.`);
    names.add(name);
    const { sockets } = levelOf(pack, file);
    const own = sockets.find((candidate) => candidate.name === socket);
    const ownNames = sockets.map((candidate) => candidate.name);
    if (!own) throw new InputError(file, `has no socket "${socket}". ${suggest(socket, ownNames)}`);
    const target = free.get(to);
    if (!target) {
      const fault = taken.has(to) ? `already joins ${taken.get(to)}` : 'is not a free socket';
      throw new InputError(file, `attaches at "${to}", which ${fault}. ${suggest(to, free.keys())}`);
    }
    add(pack, file, `${name}/`, fit(own, target, file), [target, socket]);
  });
  return { pieces, seams };
}

export const nameOf = ({ piece, socket }: SocketOf): string => piece.prefix + socket.name;

function levelOf({ level }: Pack, file: string): Level {
  if (!level) throw new InputError(file, 'has no level to join. Bake one with a socket.');
  return level;
}

function suggest(name: string, choices: Iterable<string>): string {
  const choice = nearest(name, choices);
  return choice === undefined ? 'There is none to use: mark one in the level.' : `Try "${choice}".`;
}

/** The cell of a socket's centre, on a grid set off from the round numbers where centres fall. */
const placeOf = ({ corners }: Socket): string =>
  polygonPlane(corners)
    .centre.map((value) => Math.floor(value * 4 + 0.37))
    .join();

function meets(a: readonly Vec3[], b: readonly Vec3[]): boolean {
  const [normalA, normalB] = [a, b].map((corners) => polygonPlane(corners).normal);
  const near = (p: Vec3, q: Vec3): boolean =>
    p.every((value, axis) => Math.abs(value - q[axis]) <= SEAM_TOLERANCE);
  return (
    normalA.reduce((sum, value, axis) => sum + value * normalB[axis], 0) < -0.99 &&
    a.length === b.length &&
    a.every((p) => b.some((q) => near(p, q)))
  );
}

function fit(own: Socket, target: SocketOf, file: string): Motion {
  const { corners } = target.socket;
  const goal = polygonPlane(corners).centre;
  for (let turns = 0; turns < 4; turns++) {
    const turned = own.corners.map((corner) => turn(corner, turns));
    const { centre } = polygonPlane(turned);
    const shift = goal.map((value, a) => Math.round((value - centre[a]) * UNITS_PER_METRE)) as Vec3;
    const moved = turned.map(
      (corner) => corner.map((value, a) => value + shift[a] / UNITS_PER_METRE) as Vec3,
    );
    if (meets(corners, moved)) return { turns, shift };
  }
  const [ownSize, targetSize] = [sizeOf(own), sizeOf(target.socket)];
  const remedy =
    ownSize === targetSize ? 'Give them one shape, a quarter turn apart at most' : 'Make them one size';
  throw new InputError(
    file,
    `socket "${own.name}" (${ownSize}) does not fit socket "${nameOf(target)}" (${targetSize}) of ${target.piece.file}. ${remedy}.`,
  );
}

function sizeOf({ corners }: Socket): string {
  const { min, max } = boxAround(corners);
  const [x, y, z] = max.map((value, a) => value - min[a]);
  const sides = y > SEAM_TOLERANCE ? [Math.hypot(x, z), y] : [Math.max(x, z), Math.min(x, z)];
  return `${sides.map((side) => side.toFixed(2)).join(' × ')} m`;
}
