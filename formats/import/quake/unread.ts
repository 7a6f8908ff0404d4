/** What a map asks of its compiler or its game that would change the picture, and that the baker cannot do. */
import { someNames } from '../names.ts';
import { describeEntity, numberKey, numbersIn } from './keys.ts';
import { isLight } from './lights.ts';
import type { MapEntity } from './parse.ts';

interface Unread {
  on(entity: MapEntity): boolean;
  keys: RegExp;
  /** Whether a value asks for anything, where 0 does too. */
  asks?(value: number): boolean;
  remedy: string;
}

const isWorld = (entity: MapEntity) => entity.class === 'worldspawn';
const isBrushEntity = (entity: MapEntity) =>
  !isWorld(entity) && entity.brushes.length + entity.patches.length > 0;
const isAny = () => true;

const UNREAD: Unread[] = [
  {
    on: isWorld,
    keys: /^_(gamma|maxlight|lightcolorscale|surflightskyscale|sky_surface|sun_surface)$/,
    remedy: 'Set "exposure" in the settings to brighten or dim the level.',
  },
  {
    on: isWorld,
    keys: /^_(dirt(gain|angle)|(sunlight2?|minlight)_dirt|bouncecolorscale)$/,
    remedy: 'Tune "ambientOcclusion" and "bounce" in the settings, which apply to the whole level.',
  },
  {
    on: (entity) => !isWorld(entity),
    keys: /^_(dirt\w*|bounce)$/,
    remedy:
      'Corners and bounced light are set for the whole level, by "_dirt" and "_bounce" on the worldspawn.',
  },
  {
    on: isLight,
    keys: /^_bouncescale$/,
    asks: (value) => value !== 1,
    remedy: 'Set "_bouncescale" on the worldspawn, for all lights.',
  },
  {
    on: isAny,
    keys: /^_(sunlight_penumbra|deviance|spread)$/,
    remedy: 'Shadows are as soft as the vertices are far apart: raise "lightDetail" in the settings.',
  },
  { on: isWorld, keys: /^_spotlightautofalloff$/, remedy: 'Give each spotlight a "_falloff".' },
  {
    on: isAny,
    keys: /^_(project_texture|suntexture|surflight_(radiosity|group))$/,
    remedy: 'The light shines plainly. Shape it with brushes, or with several spotlights.',
  },
  {
    on: isAny,
    keys: /^_(light|shadow|object)_channel_mask$/,
    asks: (value) => value !== 1,
    remedy: 'Every light reaches every surface. Use "_shadow" -1 on what should cast no shadow.',
  },
  {
    on: isBrushEntity,
    keys: /^(_(minlight|maxlight|lightignore|lightcolorscale|autominlight_target)|light_origin)$/,
    remedy:
      'It is lit like its surroundings. Put a light with "delay" 4 beside it, or make its material "unlit" in the settings.',
  },
  {
    on: isBrushEntity,
    keys: /^(_(shadowself|selfshadow|shadowworldonly|switchableshadow)|zhlt_customshadow)$/,
    remedy: 'Only fixed brushes cast shadows, and on everything: use a func_detail.',
  },
  {
    on: isWorld,
    keys: /^(_?fog|_?sky|_?skybox|skyname)$/,
    remedy: 'Fog and a sky box belong to the game: set the option `look.fog`, and call `setSky`.',
  },
  {
    on: isBrushEntity,
    keys: /^renderfx$/,
    remedy: 'Pulse or fade the entity from game code.',
  },
];

/** `spawnflags` of Half-Life's movers: a class, the bits, and the rest of the warning. */
const UNREAD_FLAGS: [name: string, bits: number, problem: string][] = [
  [
    'func_door_rotating',
    64 | 128,
    'turns about a level axis, but doors turn only about an upright one. Turn it from game code.',
  ],
  ['func_door_rotating', 1, 'is flagged to start open, but starts shut. Set its `openness` from game code.'],
  ['func_wall_toggle', 1, 'is flagged to start invisible, but is shown. Hide it from game code.'],
];

const nameAll = ([first, ...others]: MapEntity[]) =>
  describeEntity(first) + (others.length > 0 ? ` and ${others.length} more` : '');

/** One warning for each kind of thing, however many entities ask for it. */
export function unreadWarnings(entities: MapEntity[]): string[] {
  const ofKeys = UNREAD.flatMap(({ on, keys, asks = (value) => value !== 0, remedy }) => {
    const askedBy = (entity: MapEntity) =>
      [...entity.keys]
        .filter(([key, value]) => keys.test(key) && value.trim() !== '' && asks(numbersIn(value)[0]))
        .map(([key]) => key);
    const owners = entities.filter((entity) => on(entity) && askedBy(entity).length > 0);
    if (owners.length === 0) return [];
    return `Ignored ${someNames(owners.flatMap(askedBy), Infinity)} on ${nameAll(owners)}. ${remedy}`;
  });
  const ofFlags = UNREAD_FLAGS.flatMap(([name, bits, problem]) => {
    const owners = entities.filter(
      (entity) => entity.class === name && (numberKey(entity, 'spawnflags') ?? 0) & bits,
    );
    return owners.length > 0 ? `${nameAll(owners)}: it ${problem}` : [];
  });
  return [...ofKeys, ...ofFlags];
}
