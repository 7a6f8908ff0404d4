import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { outputs } from '../../games/art/outputs.ts';

const committed = (path) => readFileSync(`games/${path}`, 'utf8').replaceAll('\r\n', '\n');

it.each(['demo/demo', 'manor/manor'])(
  'keeps %s.map and its settings as their script writes them',
  (level) => {
    expect(committed(`${level}.map`) === outputs.get(`${level}.map`)(), 'run games/art/make.ts').toBe(true);
    expect(JSON.parse(committed(`${level}.bake.json`))).toEqual(
      JSON.parse(outputs.get(`${level}.bake.json`)()),
    );
  },
);

it.each(['art/textures/', 'art/sounds/'])(
  'has a script for each file in %s, and a file for each script',
  (folder) => {
    const scripted = [...outputs.keys()].filter((path) => path.startsWith(folder));
    expect(
      readdirSync(`games/${folder}`)
        .map((name) => folder + name)
        .sort(),
    ).toEqual(scripted.sort());
  },
);
