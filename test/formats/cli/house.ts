import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Inward-facing walls, floor and ceiling from z = `near` to `far`, 4 m wide and 3 m high. One end is open. */
function room(near: number, far: number, material: string, wallAt: number) {
  const ring = (z: number) => [`-2 0 ${z}`, `2 0 ${z}`, `2 3 ${z}`, `-2 3 ${z}`];
  const end = wallAt === far ? '-4 -3 -2 -1' : '-5 -6 -7 -8';
  const faces = ['-8 -7 -3 -4', '-7 -6 -2 -3', '-6 -5 -1 -2', '-5 -8 -4 -1', end];
  const corners = [...ring(near), ...ring(far)];
  return [`usemtl ${material}`, ...corners.map((v) => `v ${v}`), ...faces.map((f) => `f ${f}`)].join('\n');
}

export const paint = (far: string) => `newmtl near\nKd 0.5 0.5 0.5\nnewmtl far\nKd ${far}\n`;

export const settings = (first = 'front') => ({
  spawn: { position: [0, 0, -1] },
  rooms: [
    { name: first, position: [0, 1.5, -2], size: [4, 3, 4] },
    { name: 'back', position: [0, 1.5, -6], size: [4, 3, 4] },
  ],
  portals: [{ name: 'gap', rooms: [first, 'back'], position: [0, 1.5, -4], size: [4, 3] }],
});

/** A level in three files: a grey room that opens on a red one. */
export const HOUSE = {
  'house.obj': `mtllib house.mtl\n${room(0, -4, 'near', 0)}\n${room(-4, -8, 'far', -8)}\n`,
  'house.mtl': paint('1 0 0'),
  'house.bake.json': JSON.stringify(settings()),
};

export function writeHouse(folder: string, changes = {}) {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries({ ...HOUSE, ...changes }))
    writeFileSync(join(folder, name), text);
  return join(folder, 'house.obj');
}

/** Runs in a page: the strongest channel in the middle of the picture, where the far room's wall is. */
export function colourAhead() {
  game.draw();
  const { data, width, height } = game.readPixels();
  const [red, green, blue] = data.subarray(((height >> 1) * width + (width >> 1)) * 4);
  return red > green + blue ? 'red' : green > red + blue ? 'green' : blue > red + green ? 'blue' : 'grey';
}
