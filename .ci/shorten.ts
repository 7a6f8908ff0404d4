/**
 * Shortens names that a game's own minifier must leave alone, which saves 1.5 kB gzipped: those in shaders, and
 * the engine's private properties. Only the package is built this way; the site and most tests run the source.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { minify, type Plugin } from 'vite';

/**
 * Properties that only `engine/` and the viewer use, and never by a string. None may be a name of the public
 * API, of a pack or of the browser: `test/package.test.ts` checks that.
 */
export const PRIVATE_PROPERTIES = `
  batches bindAll blends byName castShadows castsOutside castsWithin chunks collect colour copies
  culled doorways dragged drawIndices eyeAfter eyeBefore eyes eyeStamp fence findBox firstBatch flatOptions
  floats fogColour forgetLevel forgetState hasBakedLight headset headsetOptions
  judged judgedSlots lag lens lookX lookY meshOf mixed movers moves needMipmaps occlude occludes overlays
  owed ownRooms pages placeCentre prepare propViews prototypes recentre refit releaseAll
  renderer roomCount selection setPack shade slots spareRooms sphere startAt struck
  thingCount tinted toLevel typed verdicts walks`
  .trim()
  .split(/\s+/);

const SHADERS = join(import.meta.dirname, '../engine/renderer');

/** Names that cross from one shader to another or to the renderer: uniforms, varyings, macros and the like. */
const SHARED = /^([uva]|gte)[A-Z]\w+$|^[A-Z][A-Z_]{2,}$/;

/** A word that is not a swizzle, a directive or part of a number. */
const WORD = /(?<![\w.#])[a-z]\w*/gi;

const DECLARED = /\b(?:[iu]?vec\d|mat[\dx]+|u?int|float|bool|void) ([a-z]\w+)/g;

/** One capital and then two, which no property of the engine is and no shader declares. */
const capitals = (index: number): string =>
  String.fromCharCode(65 + (index % 26)) + (index < 26 ? '' : capitals(Math.floor(index / 26) - 1));

const withoutComments = (source: string) => source.replace(/\/\/.*/g, '');

let shared: Map<string, string> | undefined;

function sharedNames(): Map<string, string> {
  const sources = readdirSync(SHADERS)
    .filter((name) => name.endsWith('.glsl'))
    .sort()
    .map((name) => withoutComments(readFileSync(join(SHADERS, name), 'utf8')));
  const words = new Set(sources.join('').match(WORD));
  const names = [...words].filter((word) => SHARED.test(word));
  return new Map(names.map((name, index) => [name, capitals(index)]));
}

/** Takes a shader with no comments. What it declares for itself is renamed to letters that it does not use. */
export function shortenGlsl(source: string): string {
  shared ??= sharedNames();
  const words = new Set(source.match(WORD));
  const letters = [...'etnriaoscludfpmhgvbkjq'].filter((letter) => !words.has(letter)).join('');
  const free = [...letters, ...[...letters].flatMap((letter) => [0, 1, 2, 3].map((digit) => letter + digit))];
  const names = new Map(shared);
  for (const [, name] of source.matchAll(DECLARED)) {
    if (name !== 'main' && !names.has(name)) names.set(name, free.shift() ?? name);
  }
  return source
    .replace(WORD, (word) => names.get(word) ?? word)
    .replace(/(?<![\w.])(?:(\d+\.)0|0(\.\d+))(?!\w)/g, '$1$2');
}

export const shorten: Plugin = {
  name: 'shorten',
  enforce: 'post',
  async transform(code, id) {
    if (!/\/(engine|games\/viewer)\/.*\.ts$/.test(id.slice(import.meta.dirname.length - '/.ci'.length)))
      return;
    shared ??= sharedNames();
    const names = new Map(PRIVATE_PROPERTIES.map((name, index) => [name, capitals(index)] as const));
    // The renderer names its uniforms and macros by keys, and by one list of strings.
    if (/\/(renderer|props|debug)\//.test(id)) for (const [name, short] of shared) names.set(name, short);
    const quoted = id.endsWith('/programs.ts')
      ? code.replace(/(?<=["'])u[A-Z]\w+(?=["'])/g, (name) => names.get(name) ?? name)
      : code;
    const result = await minify(id.replace(/ts$/, 'js'), quoted, {
      module: true,
      compress: false,
      mangle: false,
      codegen: { removeWhitespace: false },
      mangleProps: {
        include: new RegExp(`^(${[...names.keys()].join('|')})$`),
        cache: Object.fromEntries(names),
      },
    });
    if (result.errors.length > 0) this.error(`${id}: ${result.errors[0].message}`);
    return result.code;
  },
};
