/**
 * The files that teach TrenchBroom about a game: one folder that serves both as an entry in the editor's
 * `games` folder and as the game path, since it has the tool textures too.
 */
import { encode } from 'fast-png';
import type { Vec3 } from '../../../pack/index.ts';
import { ENFILADE_CLASSES } from './classes.ts';
import { type EntityClass, writeFgd } from './fgd.ts';

export interface TrenchBroomGame {
  /** As the editor lists it. */
  name?: string;
  /** The game's own entities. One with the name of a built-in class adds its keys to that class. */
  classes?: EntityClass[];
}

const FGD_FILE = 'Enfilade.fgd';
const TOOL_FOLDER = 'tools';
const TOOL_COLORS: Record<string, Vec3> = {
  clip: [192, 64, 160],
  skip: [200, 176, 48],
  trigger: [224, 128, 32],
  origin: [48, 176, 96],
};

function configuration(name: string): object {
  const marker = (tag: string, pattern: string) => ({
    name: tag,
    attribs: ['transparent'],
    match: 'classname',
    pattern,
    material: `${TOOL_FOLDER}/trigger`,
  });
  const tool = (tag: string) => ({
    name: tag,
    attribs: ['transparent'],
    match: 'material',
    pattern: tag.toLowerCase(),
  });
  return {
    // The editor refuses any other version, and reads `materials` where its manual says `textures`.
    version: 9,
    name,
    icon: 'Icon.png',
    fileformats: [{ format: 'Valve' }, { format: 'Standard' }],
    filesystem: { searchpath: '.', packageformat: { extension: '.zip', format: 'zip' } },
    materials: { root: 'textures', extensions: ['.png', '.jpg', '.jpeg', '.tga'] },
    entities: { definitions: [FGD_FILE], defaultcolor: '0.6 0.6 0.6 1.0', scale: 32 },
    tags: {
      brush: [marker('Trigger', 'trigger*'), marker('Room', 'func_room'), marker('Portal', 'func_portal')],
      brushface: [tool('Clip'), tool('Skip'), tool('Origin')],
    },
  };
}

function picture(side: number, texel: (x: number, y: number) => number[]): Uint8Array {
  const data = new Uint8Array(side * side * 3);
  for (let at = 0; at < side * side; at++) data.set(texel(at % side, Math.floor(at / side)), at * 3);
  return encode({ width: side, height: side, data, channels: 3 });
}

const stripes = (color: Vec3) =>
  picture(64, (x, y) => color.map((value) => ((x + y) & 16 ? value : value * 0.7)));

/** Doorways within doorways, lit from the farthest. */
const icon = () =>
  picture(32, (x, y) => {
    const depth = Math.min(Math.floor(Math.min(x, 31 - x, y * 0.8, (31 - y) * 1.6) / 3), 4);
    return [32 + depth * 55, 24 + depth * 46, 40 + depth * 22];
  });

function mergeClasses(own: EntityClass[]): EntityClass[] {
  const classes = new Map(ENFILADE_CLASSES.map((known) => [known.name, known]));
  for (const added of own) {
    const known = classes.get(added.name);
    const isNew = ({ name }: { name: string }) => !known?.keys?.some((key) => key.name === name);
    classes.set(added.name, {
      ...added,
      ...known,
      keys: [...(known?.keys ?? []), ...(added.keys ?? []).filter(isNew)],
    });
  }
  return [...classes.values()];
}

/** By path within the folder. */
export function trenchBroomFiles({
  name = 'Enfilade',
  classes = [],
}: TrenchBroomGame = {}): Map<string, Uint8Array> {
  const text = (content: string) => new TextEncoder().encode(content);
  const files = new Map<string, Uint8Array>([
    ['GameConfig.cfg', text(`${JSON.stringify(configuration(name), null, 2)}\n`)],
    [FGD_FILE, text(writeFgd(mergeClasses(classes)))],
    ['Icon.png', icon()],
  ]);
  for (const [tool, color] of Object.entries(TOOL_COLORS))
    files.set(`textures/${TOOL_FOLDER}/${tool}.png`, stripes(color));
  return files;
}
