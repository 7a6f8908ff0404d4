/**
 * What ten times the level costs. Each maze is baked on one thread, in a process of its own, so that peak memory
 * is its own too. Run by path with a maze's name, this is that process.
 */
import { execFileSync } from 'node:child_process';
import { bakeScene } from '../../../formats/bake/scene.ts';
import { writePack } from '../../../formats/pack/write.ts';
import { maze, mazeCentre } from '../../support/maze.ts';

/** The second of each pair has ten times the rooms, triangles and lamps. */
export const MAZES = [
  ['marked-30', 'marked-300'],
  ['unmarked-20', 'unmarked-200'],
];

/** 1,000 triangles and a lamp in each room. */
function litMaze(name) {
  const [kind, count] = name.split('-');
  const rooms = Number(count);
  const scene = maze({ rooms, triangles: 1000, markers: kind === 'marked' });
  scene.lights = Array.from({ length: rooms }, (_, room) => ({
    name: `lamp${room}`,
    type: 'point',
    position: mazeCentre(rooms, room).with(1, 2.4),
    direction: [0, -1, 0],
    color: [1, 1, 1],
    intensity: 100,
  }));
  return scene;
}

async function measure(name) {
  const before = process.resourceUsage().maxRSS;
  const scene = litMaze(name);
  const start = process.cpuUsage();
  const { pack, summary } = await bakeScene(scene);
  writePack(pack);
  const { user, system } = process.cpuUsage(start);
  const peak = process.resourceUsage().maxRSS;
  return {
    triangles: summary.triangles,
    cpu: (user + system) / 1e6,
    megabytes: peak / 1024,
    added: (peak - before) / 1024,
  };
}

export const measureMaze = (name) =>
  JSON.parse(
    execFileSync(process.execPath, [...process.execArgv, import.meta.filename, name], { encoding: 'utf8' }),
  );

if (process.argv[1] === import.meta.filename) console.log(JSON.stringify(await measure(process.argv[2])));
