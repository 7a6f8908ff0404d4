/** The commands and their flags. Each command's code is loaded only when it runs, so that all start at once. */
import { Command, InvalidArgumentError, Option } from 'commander';
import { parseLooseJson } from '../import/json.ts';
import type { Pose } from '../pack/index.ts';
import { readManifest } from './home.ts';
import { isPose, POSE_FORM } from './pose.ts';
import { plain } from './terminal.ts';

/** Unlike `Number`, this does not take a blank for zero. */
const toNumber = (text: string): number => (text.trim() ? Number(text) : Number.NaN);

function parseScale(text: string): number {
  const scale = toNumber(text);
  if (scale > 0 && Number.isFinite(scale)) return scale;
  throw new InvalidArgumentError('Give a number above 0, such as 0.01 for a level in centimetres.');
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a whole number up to 65535, or 0 for any free port.');
}

function wholeFrom(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function parsePose(text: string): Pose {
  const pose = text
    .replace(/^\s*\[|\]\s*$/g, '')
    .split(',')
    .map(toNumber);
  if (isPose(pose)) return pose;
  throw new InvalidArgumentError(`A pose is ${POSE_FORM}.`);
}

function parseOptions(text: string): object {
  try {
    const options = parseLooseJson(text, '--options').value;
    if (text.trim() && options && typeof options === 'object' && !Array.isArray(options)) return options;
  } catch {
    // The same remedy serves for both faults.
  }
  throw new InvalidArgumentError('Give a JSON object, such as {"cull":{"strategy":"none"}}, in quotes.');
}

const gather = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function withLevelFlags(command: Command): Command {
  return command
    .option('--textures <dir>', 'a folder to search for textures, with all its sub-folders')
    .option('--scale <n>', "multiply the level's lengths by this", parseScale)
    .option('--palette <file>', "the palette.lmp for a map's WAD textures")
    .option('--threads <n>', 'how many threads to bake on (default: one for each core)', wholeFrom(1, 256))
    .option('--no-cache', 'read and write no cache');
}

export function createProgram(): Command {
  const program = new Command('enfilade')
    .description('Bake levels into room packs, and look at them.')
    .version(readManifest().version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(plain(text)) })
    .showHelpAfterError('Add --help to see how to call it.');
  const packs = 'room packs; later ones are mods over earlier ones';

  withLevelFlags(program.command('bake'))
    .description('bake a level into a room pack')
    .argument('<level>', 'a .glb, .gltf, .map or .obj file, or a NAME.bake.json of only assets')
    .option('-o, --output <pack>', 'where to write it (default: LEVEL.roompack, beside the level)')
    .addOption(new Option('--draft', 'bake quickly, with simpler rooms and light').conflicts('writeRooms'))
    .option('--watch', 'on each save of the level or a file that it uses, redo what that changes')
    .option('--write-rooms', 'save the rooms that were found into LEVEL.bake.json, to tune by hand')
    .action(async (level, flags) => (await import('./bake.ts')).bake(level, flags));

  withLevelFlags(program.command('view'))
    .description('walk through a level or packs in the viewer, which follows each save')
    .argument('<files...>', `a level, or ${packs}`)
    .option('--port <n>', 'the port to listen on (default: 4747, or any that is free)', parsePort)
    .option('--host [address]', 'serve over HTTPS to the local network, for a headset or a phone')
    .action(async (paths, flags) => (await import('./view.ts')).view(paths, flags));

  program
    .command('info')
    .description('list what packs hold and, of several, which one supplied each thing')
    .argument('<packs...>', packs)
    .option('--json', 'print JSON')
    .action(async (paths, flags) => (await import('./info.ts')).info(paths, flags));

  program
    .command('shot')
    .description('draw frames in a headless browser, and save them as PNG')
    .argument('<packs...>', packs)
    .requiredOption('-o, --output <dir>', 'the folder for 0.png, 1.png …')
    .option('--pose <x,y,z,yaw,pitch>', 'the eye, in metres and degrees (default: the spawn)', parsePose)
    .addOption(new Option('--poses <file>', 'a JSON array of poses, drawn 1/60 s apart').conflicts('pose'))
    .option('--options <json>', 'the options of createGame', parseOptions)
    .action(async (paths, flags) => (await import('./shot.ts')).shot(paths, flags));

  program
    .command('check')
    .description('look for holes that culling makes, from seeded poses; exits 1 if there are any')
    .argument('<packs...>', packs)
    .option('--json', 'print JSON')
    .option('--poses <n>', 'how many poses to try', wholeFrom(1, 100_000), 200)
    .option('--seed <n>', 'another number gives other poses', wholeFrom(0, 1_000_000), 1)
    .option('-o, --output <dir>', 'the folder for pictures of holes (default: PACK-holes, beside the pack)')
    .option('--options <json>', 'the options of createGame, such as another strategy', parseOptions)
    .action(async (paths, flags) => (await import('./check.ts')).check(paths, flags));

  program
    .command('unpack')
    .description('take a pack apart into files to edit, with textures as PNG')
    .argument('<pack>', 'a room pack')
    .requiredOption('-o, --output <dir>', 'the folder to write')
    .option('--editor', "add TrenchBroom's configuration, and a map to start from for each socket")
    .option('--force', 'overwrite files that have been changed')
    .action(async (file, flags) => (await import('./unpack.ts')).unpack(file, flags));

  program
    .command('pack')
    .description('make a pack, or a mod, from a folder that unpack wrote')
    .argument('<dir>', 'the folder, or a zip of it')
    .requiredOption('-o, --output <pack>', 'where to write it')
    .option('--over <base>', 'keep only what differs from this pack; repeat it for several', gather)
    .option('--wing <map>', "with --over: bake this map of the folder's maps/ as a wing")
    .option('--name <text>', "the pack's name (default for a mod: that of the output file)")
    .option('--author <text>', 'who made it')
    .option('--mod-version <text>', 'its version')
    .action(async (folder, flags, command: Command) => {
      if (flags.wing && !flags.over) command.error('error: a wing needs its game. Add --over GAME.roompack.');
      await (await import('./pack.ts')).pack(folder, flags);
    });

  program
    .command('new')
    .description('make a game project from the starter')
    .argument('<dir>', 'a new or empty folder')
    .action(async (folder) => (await import('./new.ts')).newProject(folder));

  program
    .command('zip')
    .description('zip a built game for itch.io')
    .argument('<dir>', 'the folder that holds its index.html')
    .requiredOption('-o, --output <zip>', 'where to write it')
    .action(async (folder, flags) => (await import('./zip.ts')).zip(folder, flags));

  program
    .command('trenchbroom')
    .description("write TrenchBroom's game configuration, entity definitions and tool textures")
    .requiredOption('-o, --output <dir>', 'the folder to write')
    .action(async (flags) => (await import('./trenchbroom.ts')).trenchBroom(flags));

  return program;
}
