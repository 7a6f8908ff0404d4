/** A small map with one of everything that a stage depends on, and the edits that a maker might save. */
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { box, entity, png, shell } from '../import/quake/maps.ts';

export const KEEP = {
  knight: 0,
  crate: 0,
  lamp: 0,
  brightness: 200,
  door: 0,
  spawn: 0,
  pillar: 0,
  paint: 200,
  pitch: 1,
  colors: 1,
  ambient: 0,
};

/** By what the edit changes: the new value, and the slow stages that it must not run. */
export const EDITS = {
  knight: { spares: ['rooms', 'light'], next: (x, random) => (x + 8 + Math.floor(random() * 40)) % 96 },
  crate: { spares: ['rooms', 'light'], next: (x, random) => (x + 8 + Math.floor(random() * 40)) % 96 },
  pitch: { spares: ['rooms', 'light'], next: (pitch) => pitch + 1 },
  colors: { spares: ['rooms', 'light'], next: (colors) => (colors % 3) + 1 },
  lamp: { spares: ['rooms'], next: (x, random) => (x + 8 + Math.floor(random() * 40)) % 96 },
  brightness: { spares: ['rooms'], next: (light, random) => light + 5 + Math.floor(random() * 40) },
  ambient: { spares: ['rooms'], next: (ambient) => ambient + 0.05 },
  paint: { spares: ['rooms'], next: (red) => (red + 40) % 256 },
  door: { spares: [], next: (z) => 8 - z },
  spawn: { spares: [], next: (y) => 32 - y },
  pillar: { spares: [], next: (y, random) => (y + 8 + Math.floor(random() * 16)) % 48 },
};

const mapOf = ({ knight, crate, lamp, brightness, door, spawn, pillar }) =>
  entity(
    'worldspawn',
    {},
    ...shell([-256, -128, 0], [256, 128, 128]),
    box([-8, -128, 0], [8, -32, 128]),
    box([-8, 32, 0], [8, 128, 128]),
    box([-8, -32, 96], [8, 32, 128]),
    box([112, pillar, 0], [144, pillar + 32, 128]),
  ) +
  entity('info_player_start', { origin: `-200 ${spawn} 24` }) +
  entity('monster_knight', { origin: `${knight - 160} 64 24` }) +
  entity('crate', { origin: `${crate + 64} -64 16`, model: 'crate' }) +
  entity('light', { origin: `${lamp - 160} 0 96`, light: brightness }) +
  entity('light', { origin: '200 -64 96' }) +
  entity('func_door', { angle: -1 }, box([-4, -32, door], [4, 32, 96]));

/** With a material for each color, which come before the level's own in the scene. */
const crateOf = ({ colors }) =>
  ['mtllib crate.mtl', 'v 0 0 0', 'v 0.5 0 0', 'v 0 0.5 0', 'v 0 0 0.5']
    .concat(['1 3 2', '1 2 4', '1 4 3'].map((face, at) => `usemtl color${at % colors}\nf ${face}`))
    .join('\n');

/** Only what differs from `before`, each file in one step, as a careful editor saves it. */
export function writeKeep(folder: string, state = KEEP, before = undefined) {
  const filesOf = (of) => ({
    'keep.bake.json': JSON.stringify({
      ambient: of.ambient,
      subdivision: of.subdivision,
      models: { crate: 'crate.obj' },
      sounds: { bell: 'bell.ogg' },
    }),
    'bell.ogg': `OggS ${of.pitch}`,
    'crate.mtl': [0, 1, 2].map((color) => `newmtl color${color}\nKd 0.${color + 2} 0.5 0.5\n`).join(''),
    'crate.obj': crateOf(of),
    'textures/wall.png': png(16, 16, (x) => [of.paint, 100 + x, 90, 255]),
    'keep.map': mapOf(of),
  });
  const earlier = before && filesOf(before);
  mkdirSync(join(folder, 'textures'), { recursive: true });
  for (const [name, content] of Object.entries(filesOf(state))) {
    if (earlier && String(earlier[name]) === String(content)) continue;
    writeFileSync(join(folder, `${name}.part`), content);
    renameSync(join(folder, `${name}.part`), join(folder, name));
  }
  return join(folder, 'keep.map');
}
