/** Puts what a settings file says into the scene. A marker in the settings replaces the level's own of that name. */

import { facing } from '../geometry/transform.ts';
import { lengthOf, minus, plus, scaled } from '../geometry/vector.ts';
import { InputError } from '../pack/error.ts';
import type { Vec3 } from '../pack/index.ts';
import { addLamp } from './lamps.ts';
import { fitCorners, rectangle } from './markers/opening.ts';
import { didYouMean, uniqueNamer } from './names.ts';
import { foldName } from './paths.ts';
import type { Scene, ScenePortal, SceneRoom } from './scene.ts';
import { namesMatch, ownEntry, type Settings, type SettingsFile } from './settings.ts';
import type { Units } from './units.ts';

type Stated<K extends 'rooms' | 'portals' | 'sockets'> = NonNullable<SettingsFile[K]>[number];

function roomOf(
  { name, position, size, planes, nests }: Stated<'rooms'>,
  units: Units,
  file: string,
): SceneRoom {
  const centre = units.toMetres(position);
  const reach = units.toMetres(size).map((side) => Math.abs(side) / 2) as Vec3;
  const room: SceneRoom = { name, min: minus(centre, reach), max: plus(centre, reach) };
  if (nests !== undefined) room.nests = nests;
  if (planes?.length) {
    room.planes = planes.map(([x, y, z, distance]) => {
      const size = lengthOf([x, y, z]);
      if (size === 0)
        throw new InputError(
          file,
          `a plane of room "${name}" has no direction: its first three numbers are 0.`,
        );
      return [...scaled(units.turn([x, y, z]), 1 / size), (distance * units.metres) / size];
    });
  }
  return room;
}

function cornersOf(
  stated: Omit<Stated<'sockets'>, 'name'>,
  what: string,
  units: Units,
  file: string,
): Vec3[] {
  const { position, size, yaw, pitch, corners } = stated;
  if (corners && [position, size, yaw, pitch].every((part) => part === undefined)) {
    const fitted = fitCorners(corners.map(units.toMetres));
    if (fitted) return fitted;
    throw new InputError(file, `the corners of ${what} lie on one line. Give it some area.`);
  }
  if (corners || !position || !size) {
    throw new InputError(file, `${what} needs either "position" and "size", or "corners" alone.`);
  }
  const [right, up] = facing(yaw ?? 0, pitch);
  return rectangle(
    units.toMetres(position),
    scaled(right, (size[0] * units.metres) / 2),
    scaled(up, (size[1] * units.metres) / 2),
  );
}

function replaced<T extends { name: string }>(own: T[], stated: T[], kind: string, file: string): T[] {
  const names = new Set<string>();
  for (const { name } of stated) {
    if (names.has(foldName(name))) throw new InputError(file, `two ${kind} are named "${name}". Rename one.`);
    names.add(foldName(name));
  }
  return [...own.filter(({ name }) => !names.has(foldName(name))), ...stated];
}

/** Returns the portals that came from the settings. */
export function applyMarkers(scene: Scene, stated: SettingsFile, units: Units, file: string): ScenePortal[] {
  const rooms = (stated.rooms ?? []).map((room) => roomOf(room, units, file));
  scene.rooms = replaced(scene.rooms, rooms, 'rooms', file);

  // Several portals may join the same rooms, and nothing refers to one by name, so a repeat is only numbered.
  const unique = uniqueNamer();
  const portals = (stated.portals ?? []).map((portal, at): ScenePortal => {
    const name = unique(portal.name ?? portal.rooms?.join('-') ?? `portal-${at + 1}`);
    if (portal.oriented && !portal.rooms)
      throw new InputError(file, `portal "${name}" is "oriented", so it needs "rooms".`);
    return {
      name,
      corners: cornersOf(portal, `portal "${name}"`, units, file),
      ...(portal.rooms && { roomA: portal.rooms[0], roomB: portal.rooms[1] }),
      ...(portal.oriented && { oriented: true }),
    };
  });
  scene.portals = replaced(scene.portals, portals, 'portals', file);

  const sockets = (stated.sockets ?? []).map((socket) => ({
    name: socket.name,
    // A socket faces the way that its yaw looks, so its corners run anticlockwise from there.
    corners: cornersOf(socket, `socket "${socket.name}"`, units, file)[
      socket.corners ? 'slice' : 'toReversed'
    ](),
    surfaces: [],
  }));
  scene.sockets = replaced(scene.sockets, sockets, 'sockets', file);

  if (stated.spawn)
    scene.spawn = { position: units.toMetres(stated.spawn.position), yaw: stated.spawn.yaw ?? 0 };
  return portals;
}

/** A material's own entry wins over its texture's. A default blend mode only reaches what is blended already. */
export function applyMaterials(scene: Scene, { materials, textures }: SettingsFile): void {
  for (const material of scene.materials) {
    const image = material.image === undefined ? undefined : scene.images[material.image].name;
    const { blend: usualBlend = textures?.['*']?.blend, ...usual } = materials?.['*'] ?? {};
    const blend = image === undefined ? undefined : ownEntry(textures, image)?.blend;
    if (material.alpha === 'blend' && usualBlend !== undefined) material.blend ??= usualBlend;
    // Frames have files to find, so `applyFrames` sees to them.
    const { lamp, frames, frameRate, ...stated } = {
      ...usual,
      ...(blend !== undefined && { blend }),
      ...ownEntry(materials, material.name),
    };
    Object.assign(material, stated, lamp && { lamp: addLamp(scene, { name: lamp }) });
    if (material.blend !== undefined) material.alpha = 'blend';
  }
  const names = scene.materials.map(({ name }) => name);
  for (const key of Object.keys(materials ?? {})) {
    if (key === '*' || names.some((name) => namesMatch(key, name))) continue;
    const hint = didYouMean(key, names);
    scene.warnings.push(`The settings name the material "${key}", which the level does not use.${hint}`);
  }
}

export function bakerSettings(stated: SettingsFile, { metres }: Units): Settings {
  const { textures, exposure, ambient, ambientOcclusion, shadows, bounce, triangleBudget, about } = stated;
  const settings: Settings = {
    textures,
    exposure,
    ambient,
    ambientOcclusion,
    shadows,
    bounce,
    triangleBudget,
    about,
  };
  for (const key of ['occlusionDistance', 'lightDetail', 'subdivision', 'smallestGap'] as const) {
    settings[key] = stated[key] && stated[key] * metres;
  }
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}
