/** Turns lines of text into pixels, with the built-in font or the game's, and the system's for what those lack. */
import { BASELINE, type Glyph, glyphOf, LINE_HEIGHT } from './glyphs.ts';
import { hasRightToLeft, rasterize } from './rasterize.ts';
import { charactersOf, wrapText } from './wrap.ts';

/** A font of the game's own, for `UiSettings.font`. */
export interface FontSettings {
  /** A TTF, OTF, WOFF or WOFF2 file. */
  url?: string | URL;
  /** In place of a file, a CSS font family that the page or the system has. */
  family?: string;
  /** In pixels. A pixel font is sharp only at the size that it was drawn for. */
  size: number;
  /** In pixels; a fifth more than `size` by default. */
  lineHeight?: number;
}

export interface Font {
  /** Settles when the game's font has arrived, or has failed to. */
  ready: Promise<void>;
  /** From left to right, with one pixel between each and the next. */
  glyphs(line: string): Glyph[];
  width(line: string): number;
  lineHeight(text: string): number;
  wrap(text: string, width: number): string[];
}

/** Below 12 pixels, the strokes of kanji run together. They fill the whole of that, so their lines need more. */
const SYSTEM = { font: '12px sans-serif', baseline: BASELINE, lineHeight: 14 };
/** A stray Latin letter, such as Vietnamese has, matches the height of the built-in ones beside it. */
const SYSTEM_LATIN = '9px sans-serif';
const LATIN = /^[\p{sc=Latin}\p{M}]+$/u;
/** The built-in font has these in the middle of its line, and a game's font may have them as wide as kanji. */
const MENU_SYMBOLS = /^[▶◀▲▼]$/;
const MOST_CACHED = 1000;

let fontFiles = 0;

/** Forgets everything when it is full, so that a clock or a score cannot make it grow for ever. */
function cached<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  if (cache.size > MOST_CACHED) cache.clear();
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

async function loadFace({ url, family, size, lineHeight }: FontSettings): Promise<typeof SYSTEM> {
  const name = url ? `enfilade-font-${fontFiles++}` : family;
  if (!name || !(size > 0)) throw new Error('It needs a size, and a url or a family');
  if (url) document.fonts.add(await new FontFace(name, `url(${JSON.stringify(url)})`).load());
  const font = `${size}px ${name}, sans-serif`;
  await document.fonts.load(font);
  const height = Math.round(lineHeight ?? size * 1.2);
  return { font, lineHeight: height, baseline: Math.round(height / 2 + size / 3) };
}

export function createFont(settings?: FontSettings): Font {
  const lines = new Map<string, Glyph[]>();
  const wrapped = new Map<string, string[]>();
  let face = SYSTEM;

  async function load(own: FontSettings): Promise<void> {
    try {
      face = await loadFace(own);
      lines.clear();
      wrapped.clear();
    } catch (error) {
      const name = own.url ?? own.family ?? '';
      console.warn(
        `ui: the font "${name}" did not load, so the built-in one is used. Check "font". (${error})`,
      );
    }
  }

  const builtIn = (character: string): Glyph | undefined =>
    face === SYSTEM || MENU_SYMBOLS.test(character) ? glyphOf(character) : undefined;

  /** The browser gets whole runs and not single characters, so that it can join and reorder them. */
  function layOut(line: string): Glyph[] {
    const parts: (Glyph | string)[] = [];
    for (const character of hasRightToLeft(line) ? [line] : charactersOf(line)) {
      const glyph = builtIn(character);
      const last = parts.at(-1);
      if (!glyph && typeof last === 'string') parts[parts.length - 1] = last + character;
      else parts.push(glyph ?? character);
    }
    return parts.map((part) => {
      if (typeof part !== 'string') return part;
      return rasterize(part, face === SYSTEM && LATIN.test(part) ? SYSTEM_LATIN : face.font, face.baseline);
    });
  }

  const widthOf = (glyphs: Glyph[]): number => glyphs.reduce((sum, { width }) => sum + width + 1, -1);

  const font: Font = {
    ready: settings ? load(settings) : Promise.resolve(),
    glyphs: (line) => cached(lines, line, () => layOut(line)),
    width: (line) => widthOf(font.glyphs(line)),
    lineHeight: (text) =>
      face === SYSTEM && charactersOf(text.replace(/[\s!-~]/g, '')).every(glyphOf)
        ? LINE_HEIGHT
        : face.lineHeight,
    wrap: (text, width) =>
      cached(wrapped, `${width} ${text}`, () => wrapText(text, (line) => widthOf(layOut(line)) <= width)),
  };
  return font;
}
