/** Breaks text into lines, by the rules of its script. */

const IDEOGRAPH = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\u3000\uff01-\uff60]/u;
/** Japanese and Chinese break between any two characters, but for these (kinsoku shori). */
const NEVER_STARTS_LINE =
  /^[\p{Pe}\p{Pf}、。，．・：；？！,.:;?!…‥ー〜～々ゝゞヽヾぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ]/u;
const NEVER_ENDS_LINE = /^[\p{Ps}\p{Pi}]/u;
/** These put no spaces between words, and it takes the browser's dictionary to find them. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** Splits text into what a reader sees as characters: a letter keeps its marks, and an emoji its parts. */
export const charactersOf = (text: string): string[] =>
  text.match(/\p{RI}{2}|.(?:[\p{M}\p{EMod}]|\u200d.)*/gsu) ?? [];

/** The parts of a run without spaces, between which a line may still break. */
function piecesOf(word: string): string[] {
  if (UNSPACED.test(word))
    return [...new Intl.Segmenter([], { granularity: 'word' }).segment(word)].map(({ segment }) => segment);
  const pieces = [''];
  let previous = '';
  for (const character of charactersOf(word)) {
    const breaks =
      previous &&
      IDEOGRAPH.test(previous + character) &&
      !NEVER_ENDS_LINE.test(previous) &&
      !NEVER_STARTS_LINE.test(character);
    if (breaks) pieces.push('');
    pieces[pieces.length - 1] += character;
    previous = character;
  }
  return pieces;
}

function wrapParagraph(paragraph: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of paragraph.split(' ')) {
    for (const [index, piece] of piecesOf(word).entries()) {
      const longer = `${lines.at(-1)}${index ? '' : ' '}${piece}`;
      if (lines.length && fits(longer)) {
        lines[lines.length - 1] = longer;
        continue;
      }
      lines.push('');
      for (const character of fits(piece) ? [piece] : charactersOf(piece)) {
        if (lines.at(-1) && !fits(lines.at(-1) + character)) lines.push('');
        lines[lines.length - 1] += character;
      }
    }
  }
  return lines;
}

/** Keeps the text's own line breaks, and breaks inside a word only when the word alone does not fit. */
export const wrapText = (text: string, fits: (line: string) => boolean): string[] =>
  text
    .normalize('NFC')
    .replaceAll('\t', ' ')
    .split(/\r\n?|\n/)
    .flatMap((paragraph) => (fits(paragraph) ? paragraph : wrapParagraph(paragraph, fits)));
