/** Has the browser draw text, and turns its soft edges into hard pixels. */
import type { Glyph } from './glyphs.ts';

/** Of 255. A pixel with this much ink is lit. */
const SOLID = 150;
/** A stroke that falls across two pixels gives each about half. The one with more is lit, if it has this much. */
const FAINT = 70;

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;

export const hasRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

/** Whether its first letter is of a script that runs from right to left. */
export const runsRightToLeft = (text: string): boolean => hasRightToLeft(/\p{L}/u.exec(text)?.[0] ?? '');

let scratch: CanvasRenderingContext2D | undefined;

/** `font` is as in CSS, and `baseline` is the row that the letters stand on. */
export function rasterize(text: string, font: string, baseline: number): Glyph {
  scratch ??= document
    .createElement('canvas')
    .getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  const context = scratch;
  const style = { font, textAlign: 'left', direction: runsRightToLeft(text) ? 'rtl' : 'ltr' };
  // The same character has another shape in Japanese than in Chinese.
  context.canvas.lang = document.documentElement.lang;
  const advance = Math.round(Object.assign(context, style).measureText(text).width);
  let pixels: Glyph['pixels'] | undefined;

  function draw(): Glyph['pixels'] {
    // Marks and tails reach outside the line.
    const margin = baseline >> 1;
    const [width, height] = [advance + 2 * margin, baseline + 2 * margin];
    Object.assign(context.canvas, { width, height });
    Object.assign(context, style).fillText(text, margin, margin + baseline);
    const { data } = context.getImageData(0, 0, width, height);
    const ink = (at: number): number => data[at * 4 + 3] ?? 0;
    const isCrest = (at: number, stride: number): boolean =>
      ink(at) > ink(at - stride) && ink(at) >= ink(at + stride);
    const lit: Glyph['pixels'] = [];
    for (let at = 0; at < width * height; at++) {
      if (ink(at) >= SOLID || (ink(at) >= FAINT && (isCrest(at, 1) || isCrest(at, width))))
        lit.push([(at % width) - margin, Math.floor(at / width) - margin]);
    }
    return lit;
  }

  return {
    // A glyph's width leaves out the gap that follows it.
    width: advance - 1,
    // Wrapping measures far more text than is ever drawn.
    get pixels() {
      pixels ??= draw();
      return pixels;
    },
  };
}
