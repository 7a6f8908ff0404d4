/** Small maps written as text, and questions to ask of the scenes that they become. */
import { encode } from 'fast-png';
import { memoryFiles } from '../../../../formats/import/files.ts';
import { importMap } from '../../../../formats/import/quake/map.ts';

export const minus = (a, b) => a.map((value, axis) => value - b[axis]);
export const inner = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const outer = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const face = (points, paint) =>
  `${points.map((point) => `( ${point.join(' ')} )`).join(' ')} ${paint.includes(' ') ? paint : `${paint} 0 0 0 1 1`}`;

/** Three points of each side of a box, clockwise from outside: −X, +X, −Y, +Y, −Z, +Z. */
export function boxSides(min, max) {
  return [0, 1, 2].flatMap((axis) =>
    [min, max].map((corner) => {
      const far = corner === min ? max : min;
      const [a, b] = [1, 2].map((step) => corner.with((axis + step) % 3, far[(axis + step) % 3]));
      return corner === min ? [corner, a, b] : [corner, b, a];
    }),
  );
}

/** `paint` is a texture, with or without its alignment, or one for each side. `move` transforms each point. */
export function box(min, max, paint = 'wall', move = (point) => point) {
  const sides = boxSides(min, max).map((points, side) =>
    face(points.map(move), Array.isArray(paint) ? paint[side] : paint),
  );
  return `{\n${sides.join('\n')}\n}`;
}

/** Six walls 16 thick, which overlap at the edges, around the space from `min` to `max`. */
export function shell(min = [-128, -128, 0], max = [128, 128, 128], paint = 'wall', move = undefined) {
  const [low, high] = [min.map((value) => value - 16), max.map((value) => value + 16)];
  return [0, 1, 2].flatMap((axis) => [
    box(low, high.with(axis, min[axis]), paint, move),
    box(low.with(axis, max[axis]), high, paint, move),
  ]);
}

export function entity(name, keys = {}, ...brushes) {
  const pairs = Object.entries({ classname: name, ...keys }).map(([key, value]) => `"${key}" "${value}"`);
  return `{\n${[...pairs, ...brushes].join('\n')}\n}\n`;
}

export const start = entity('info_player_start', { origin: '-96 -96 24' });

/** A sealed room of 8 by 8 by 4 metres with a spawn, and whatever else is given. */
export const room = (brushes = [], entities = '', keys = {}) =>
  entity('worldspawn', keys, ...shell(), ...brushes) + start + entities;

export function png(width, height, texel = () => [200, 100, 50, 255]) {
  const data = Uint8Array.from(
    { length: width * height * 4 },
    (_, at) => texel((at >> 2) % width, Math.floor(at / 4 / width))[at % 4],
  );
  return encode({ width, height, data, channels: 4 });
}

const wall = png(64, 64);

export function load(text, files = {}, options = {}) {
  const bytes = typeof text === 'string' ? new TextEncoder().encode(text) : text;
  const all = new Map(Object.entries({ 'game/textures/wall.png': wall, ...files }));
  return importMap('game/maps/test.map', bytes, memoryFiles(all), options);
}

/** The triangles of some surfaces, back in the map's units and axes. */
export function trianglesOf(surfaces) {
  return surfaces.flatMap((surface) =>
    Array.from({ length: surface.positions.length / 9 }, (_, index) => {
      const corners = [0, 3, 6].map((at) => {
        const [x, y, z] = surface.positions.subarray(index * 9 + at);
        return [x * 32, 0 - z * 32, y * 32];
      });
      const across = outer(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
      const area = Math.hypot(...across) / 2;
      const uvs = [0, 2, 4].map((at) => [
        ...(surface.uvs?.subarray(index * 6 + at, index * 6 + at + 2) ?? []),
      ]);
      return { surface, corners, uvs, area, normal: across.map((value) => value / area / 2) };
    }),
  );
}

export const areaOf = (surfaces) => trianglesOf(surfaces).reduce((sum, { area }) => sum + area, 0);

export const painted = (scene, name) =>
  scene.surfaces.filter(({ material }) => scene.materials[material].name === name);

/** The inside of `room`, in square units. */
export const ROOM_AREA = 2 * 256 * 256 + 4 * 256 * 128;

/** Version 2, with four mips to each texture. `texel` gives a palette index. */
export function wad(textures, palette = undefined) {
  const lumps = textures.map(({ name, width, height, texel }) => {
    const bytes = Buffer.alloc(40 + (width * height * 85) / 64);
    bytes.write(name);
    const offsets = [0, 64, 80, 84].map((part) => 40 + (width * height * part) / 64);
    for (const [index, value] of [width, height, ...offsets].entries())
      bytes.writeUInt32LE(value, 16 + index * 4);
    for (let at = 0; at < width * height; at++) bytes[40 + at] = texel(at % width, Math.floor(at / width));
    return { name, bytes, type: 0x44 };
  });
  if (palette) lumps.push({ name: 'PALETTE', bytes: palette, type: 0x40 });
  const header = Buffer.from('WAD2\0\0\0\0\0\0\0\0');
  let offset = header.length;
  const entries = lumps.map(({ name, bytes, type }) => {
    const entry = Buffer.alloc(32);
    for (const [index, value] of [offset, bytes.length, bytes.length, type].entries())
      entry.writeUInt32LE(value, index * 4);
    entry.write(name, 16);
    offset += bytes.length;
    return entry;
  });
  header.writeUInt32LE(lumps.length, 4);
  header.writeUInt32LE(offset, 8);
  return new Uint8Array(Buffer.concat([header, ...lumps.map(({ bytes }) => bytes), ...entries]));
}
