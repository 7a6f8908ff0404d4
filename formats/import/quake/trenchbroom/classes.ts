/** The entities that the importer and the engine know, as the editor should offer them. */
import type { EntityClass, EntityKey } from './fgd.ts';

const text = (name: string, description: string, usual?: string): EntityKey => ({
  name,
  description,
  default: usual,
});
const amount = (name: string, description: string, usual?: number): EntityKey => ({
  name,
  description,
  type: 'float',
  default: usual,
});
const color = (name: string, description: string): EntityKey => ({
  name,
  description,
  type: 'color',
  default: '255 255 255',
});
const choice = (
  name: string,
  description: string,
  usual: string | number | undefined,
  ...choices: [string | number, string][]
): EntityKey => ({ name, description, default: usual, choices });
const toggle = (name: string, description: string, usual = 0) =>
  choice(name, description, usual, [0, 'No'], [1, 'Yes']);

const NAME = text('name', 'What game code and mods call it');
const TARGETNAME: EntityKey = {
  name: 'targetname',
  description: 'What other entities call it',
  type: 'source',
};
const TARGET: EntityKey = {
  name: 'target',
  description: 'The targetname of what it sets off',
  type: 'destination',
};
const FACING = amount('angle', 'The way it faces: 0 is +X, 90 is +Y', 0);
const TRAVEL = amount('angle', 'The way it moves: 0 is +X, 90 is +Y, -1 is up, -2 is down', 0);
const SOLID = toggle('solid', 'Blocks movement', 1);
const MESSAGE = text('message', 'Text to show');
const LOOK = [
  toggle('_phong', 'Shade it smoothly'),
  amount('_phong_angle', 'The widest angle between faces that is smoothed', 89),
  amount('_alpha', 'Opacity, from 0 to 1', 1),
  text('lamp', 'The lamp that its glowing faces go on and off with'),
];
const SHADOW = choice('_shadow', 'Casts shadows', 0, [0, 'As its class does'], [1, 'Yes'], [-1, 'No']);

const PLAYER_BOX: EntityClass['box'] = [
  [-16, -16, -24],
  [16, 16, 32],
];

const brush = (name: string, description: string, ...keys: EntityKey[]): EntityClass => ({
  name,
  kind: 'brush',
  description,
  keys,
});
const point = (name: string, description: string, ...keys: EntityKey[]): EntityClass => ({
  name,
  kind: 'point',
  description,
  keys,
});

const WORLD = brush(
  'worldspawn',
  'The level itself. 32 units are a metre.',
  text('message', "The level's title"),
  text('_textures', 'A folder of textures, from this file'),
  amount('_minlight', 'The least light anywhere', 0),
  color('_minlight_color', 'Its colour'),
  amount('_sunlight', 'Light from the sun, through sky faces', 0),
  color('_sunlight_color', "The sun's colour"),
  text('_sunlight_mangle', 'The way sunlight travels: yaw, pitch and 0', '0 -90 0'),
  amount('_sunlight2', 'Light from the whole sky', 0),
  color('_sunlight2_color', "The sky light's colour"),
  toggle('_bounce', 'Bounce light off surfaces'),
  toggle('_dirt', 'Darken corners'),
  amount('_wateralpha', "Water's opacity, from 0 to 1", 1),
  toggle('_litwater', 'Light liquids like any other surface'),
  toggle('_nofill', 'Keep outside faces, and do not warn of leaks'),
);

const LIGHT = point(
  'light',
  'A baked light. With a target or a mangle, it is a spotlight.',
  amount('light', 'Brightness', 300),
  color('_color', 'Colour'),
  amount('wait', 'How fast it fades: 2 halves its reach', 1),
  choice(
    'delay',
    'How it fades',
    0,
    [0, 'Linear'],
    [1, 'Inverse'],
    [2, 'Inverse square'],
    [3, 'Not at all'],
    [4, 'Least light in its sight'],
    [5, 'Inverse square, with no hot spot'],
  ),
  { ...TARGETNAME, description: 'The lamp that it belongs to, which triggers and game code can switch' },
  choice(
    'style',
    'How it flickers',
    0,
    [0, 'Not at all'],
    [1, 'Flicker'],
    [6, 'Flicker 2'],
    [3, 'Candle'],
    [7, 'Candle 2'],
    [8, 'Candle 3'],
    [10, 'Failing tube'],
    [5, 'Gentle pulse'],
    [11, 'Slow pulse'],
    [2, 'Strong pulse'],
    [4, 'Fast strobe'],
    [9, 'Slow strobe'],
  ),
  text('pattern', 'In place of a style: candle, fire, failing, pulse, strobe, or letters from a (dark) to z'),
  { ...TARGET, description: 'The targetname of what it points at' },
  text('mangle', 'The way it points: yaw, pitch and 0'),
  amount('angle', "The cone's width in degrees", 40),
  amount('_softangle', "The width of the cone's bright middle"),
  text('_surface', 'A texture: the light is copied over every face that has it'),
);

const DOOR = brush(
  'func_door',
  'A door. While shut, it closes the portals that it covers.',
  NAME,
  TARGETNAME,
  TRAVEL,
  amount('speed', 'Units a second', 100),
  amount('lip', 'Units left showing when open', 8),
  amount('wait', 'Seconds until it shuts; -1 stays open', 3),
  amount('swing', 'Degrees to turn on a hinge, in place of sliding'),
  choice(
    'hinge',
    'The side of its hinge; or give it an origin brush',
    undefined,
    ['left', 'Left'],
    ['right', 'Right'],
  ),
  toggle('locked', 'Starts locked'),
  ...LOOK,
);

export const ENFILADE_CLASSES: EntityClass[] = [
  WORLD,
  { ...point('info_player_start', 'Where the player starts', FACING), box: PLAYER_BOX, color: [0, 255, 0] },
  { ...LIGHT, color: [255, 255, 128], flags: [[1, 'Starts off, if it has a targetname']] },
  point('info_null', 'A place for a spotlight to point at', TARGETNAME),
  brush(
    'func_room',
    'A room: its brushes fill it. Optional, since rooms are found in a map that marks none.',
    NAME,
  ),
  brush(
    'func_portal',
    'A thin brush across an opening between two rooms',
    NAME,
    text('roomA', 'The room on one side; found if blank'),
    text('roomB', 'The room on the other'),
  ),
  brush(
    'func_socket',
    'The wall that plugs an opening in an outer wall, until a mod attaches there',
    NAME,
    amount('angle', 'The way out; found if blank'),
  ),
  brush(
    'func_mirror',
    'A thin brush whose open side reflects. Its texture tints it; with skip it is perfect',
    NAME,
    amount('angle', 'The way that it faces, if both sides are open'),
    text('door', 'The name of a door that it moves with'),
  ),
  brush(
    'func_warp',
    'A thin brush whose open side leads to another func_warp of the same size',
    NAME,
    text('to', 'The name of the func_warp that it leads to'),
    amount('angle', 'The way that it faces, if both sides are open'),
  ),
  { ...DOOR, flags: [[4, 'Do not link with doors that it touches']] },
  brush(
    'func_door_rotating',
    'A door that turns on its origin brush',
    NAME,
    TARGETNAME,
    amount('distance', 'Degrees that it turns', 90),
    amount('speed', 'Degrees a second'),
    amount('wait', 'Seconds until it shuts; -1 stays open', -1),
    toggle('locked', 'Starts locked'),
    ...LOOK,
  ),
  brush('func_detail', 'Part of the level, with keys of its own', ...LOOK, SHADOW),
  brush('func_detail_illusionary', 'Part of the level that is drawn but not solid', ...LOOK, SHADOW),
  brush('func_illusionary', 'Drawn, but neither solid nor casting shadows', NAME, ...LOOK, SHADOW),
  brush(
    'func_wall',
    'Solid, but casting no shadows. With a name, game code can reach it.',
    NAME,
    TARGETNAME,
    ...LOOK,
    SHADOW,
  ),
  brush(
    'func_prop',
    'A prop built from brushes. A misc_prop with its name as the model is a copy.',
    text('name', 'What a misc_prop calls it'),
    SOLID,
    toggle('hidden', 'Show only its copies'),
    ...LOOK,
  ),
  {
    ...point(
      'misc_prop',
      'A prop, standing on this point',
      text('model', 'A .glb, .gltf, .obj or .map file, or the name of a func_prop'),
      amount('angle', 'The way it faces: 0 is +X, 90 is +Y', 0),
      text('angles', 'Pitch, yaw and roll, in place of angle'),
      text('scale', 'One factor, or three', '1'),
      SOLID,
    ),
    color: [255, 160, 64],
    showsModel: true,
  },
  brush(
    'func_button',
    'A button that sets off its target',
    NAME,
    TARGET,
    TRAVEL,
    amount('speed', 'Units a second', 40),
    amount('lip', 'Units left showing when pressed', 4),
    amount('wait', 'Seconds until it returns; -1 stays in', 1),
  ),
  brush(
    'func_plat',
    'A lift, built at the top of its travel',
    NAME,
    TARGETNAME,
    amount('height', 'Units of travel; its own height less 8 if blank'),
    amount('speed', 'Units a second', 150),
  ),
  brush('trigger_multiple', 'A volume that reports who enters and leaves', NAME, TARGET, MESSAGE),
  brush('trigger_once', 'A volume that sets off its target once', NAME, TARGET, MESSAGE),
  brush('trigger_teleport', 'Moves whoever enters to its target', TARGET, TARGETNAME),
  {
    ...point('info_teleport_destination', 'Where a teleport leads', TARGETNAME, FACING),
    color: [128, 128, 255],
  },
];
