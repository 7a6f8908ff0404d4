/** Writes rooms and portals into a settings file, in the level's own units. Every other character of it stays. */

import { centerOfBox } from '../geometry/box.ts';
import { facing, RADIANS_PER_DEGREE, yawOf } from '../geometry/transform.ts';
import { cross, lengthOf, minus, plus, scaled, unit } from '../geometry/vector.ts';
import type { Json, Level, Portal, Room, Vec3 } from '../pack/index.ts';
import { parseLooseJson } from './json.ts';
import { rectangle } from './markers/opening.ts';
import { readSettings, SETTINGS_VERSION, settingsPath } from './settings.ts';
import { type Units, unitsOf } from './units.ts';

/** Metres: a twentieth of a pack's unit. */
const PRECISION = 1e-4;

const rounded = (value: number, digits: number) => Number(value.toFixed(digits)) + 0;

/** The decimal places that keep a length in the file's units ten times finer than `PRECISION`. */
const digitsFor = ({ metres }: Units) =>
  Math.min(Math.max(Math.ceil(Math.log10((metres * 10) / PRECISION)), 0), 15);

function roomJson({ name, min, max, planes, nests }: Room, units: Units): Json {
  const digits = digitsFor(units);
  const tidy = (point: Vec3) => units.fromMetres(point).map((part) => rounded(part, digits));
  return {
    name,
    position: tidy(centerOfBox({ min, max })),
    size: tidy(minus(max, min)).map(Math.abs),
    ...(nests !== undefined && { nests }),
    ...(planes?.length && {
      planes: planes.map(([x, y, z, distance]) => [
        ...units.unturn([x, y, z]).map((part) => rounded(part, 8)),
        rounded(distance / units.metres, digits),
      ]),
    }),
  };
}

/** The form that is easiest to tune, for corners that are a rectangle with a level edge. */
function asRectangle(
  corners: Vec3[],
): { centre: Vec3; size: number[]; yaw: number; pitch: number } | undefined {
  if (corners.length !== 4) return undefined;
  const centre = scaled(corners.reduce(plus), 1 / 4);
  for (let first = 0; first < 4; first++) {
    const [a, b, , d] = corners.map((_, at) => corners[(first + at) % 4]);
    const size = [lengthOf(minus(b, a)), lengthOf(minus(d, a))];
    const level = unit(minus(b, a));
    const back = unit(cross(level, minus(d, a)));
    const yaw = yawOf(cross(level, [0, 1, 0]));
    const pitch = rounded(-Math.asin(Math.min(Math.max(back[1], -1), 1)) / RADIANS_PER_DEGREE, 4);
    const [right, up] = facing(yaw, pitch);
    const again = rectangle(centre, scaled(right, size[0] / 2), scaled(up, size[1] / 2));
    if (again.every((corner, at) => lengthOf(minus(corner, corners[(first + at) % 4])) < PRECISION)) {
      return { centre, size, yaw, pitch };
    }
  }
  return undefined;
}

function portalJson(portal: Portal, rooms: Room[], units: Units): Json {
  const digits = digitsFor(units);
  const tidy = (point: Vec3) => units.fromMetres(point).map((part) => rounded(part, digits));
  const plain = asRectangle(portal.corners);
  const shape: Record<string, Json> = plain
    ? {
        position: tidy(plain.centre),
        size: plain.size.map((side) => rounded(side / units.metres, digits)),
        yaw: plain.yaw,
        ...(plain.pitch !== 0 && { pitch: plain.pitch }),
      }
    : { corners: portal.corners.map(tidy) };
  return {
    name: portal.name,
    rooms: portal.rooms.map((room) => rooms[room].name),
    ...shape,
    ...(portal.oriented && { oriented: true }),
  };
}

function oneLine(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([key, inner]) => `"${key}": ${oneLine(inner)}`)
    .join(', ')} }`;
}

function withList(text: string, key: string, items: Json[], file: string): string {
  const list = items.length > 0 ? `[\n${items.map((item) => `    ${oneLine(item)}`).join(',\n')}\n  ]` : '[]';
  const { members, closing } = parseLooseJson(text, file);
  const old = members.get(key);
  if (old) return text.slice(0, old[0]) + list + text.slice(old[1]);
  // The comma goes right after the last value, and the list after any comment that follows it.
  const last = [...members.values()].at(-1)?.[1] ?? closing.at;
  const comma = members.size > 0 && !closing.comma ? ',' : '';
  const before = text.slice(0, last) + comma + text.slice(last, closing.at);
  return `${before.trimEnd()}\n  "${key}": ${list}\n${text.slice(closing.at)}`;
}

/**
 * The new text of a level's settings file. `text` is the old, if there is one, and `scale` is the one that the
 * level was baked with, where that overrode the settings.
 */
export function writeRooms(
  levelPath: string,
  text: string | undefined,
  { rooms, portals }: Pick<Level, 'rooms' | 'portals'>,
  scale?: number,
): string {
  const file = settingsPath(levelPath);
  const old = text ?? '';
  const units = unitsOf(levelPath, scale ?? readSettings(new TextEncoder().encode(old), file).scale ?? 1);
  const isBlank = parseLooseJson(old, file).closing.at < 0;
  // A file of nothing but comments has no version, and must go on meaning version 1.
  const version = old === '' ? SETTINGS_VERSION : 1;
  const start = isBlank ? `${old.trim() && `${old.trimEnd()}\n`}{\n  "version": ${version}\n}\n` : old;
  const withRooms = withList(
    start,
    'rooms',
    rooms.map((room) => roomJson(room, units)),
    file,
  );
  const written = withList(
    withRooms,
    'portals',
    portals.map((portal) => portalJson(portal, rooms, units)),
    file,
  );
  return old.includes('\r\n') ? written.replace(/\r?\n/g, '\r\n') : written;
}
