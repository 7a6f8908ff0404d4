/** Cuts speech into pages, and times the typing of each. */
import { charactersOf } from '../ui/wrap.ts';

const SENTENCE_END = /[.!?…]["”’»)]*\s|[。！？][」』）]*/gu;
/** A page ends with a sentence if that leaves it at least this full. */
const FULL_ENOUGH = 0.4;
/** The rests after a sentence and after a clause, in characters' worth of time. */
const RESTS = { sentence: 9, clause: 4 };

export interface Page {
  lines: string[];
  /** The text of the later pages. */
  rest: string;
}

/** The first page of a text. A blank line always ends a page. `wrap` breaks text into lines. */
export function firstPage(text: string, mostLines: number, wrap: (text: string) => string[]): Page {
  const [paragraph] = text.split(/\n\s*\n/, 1);
  const lines = wrap(paragraph);
  let end = paragraph.length;
  if (lines.length > mostLines) {
    // Wrapping changes only the white space, so the rest shows how far the lines reach.
    const shown = lines.slice(0, mostLines).join('').replace(/\s/g, '').length;
    end = ([...paragraph.matchAll(/\S/g)][shown]?.index ?? end) || end;
    const stop = [...paragraph.slice(0, end).matchAll(SENTENCE_END)].at(-1);
    if (stop && stop.index > end * FULL_ENOUGH) end = stop.index + stop[0].length;
  }
  return { lines: wrap(text.slice(0, end).trimEnd()), rest: text.slice(end).trimStart() };
}

/** What of a page shows after `beats` characters' worth of time. */
export function typedSoFar(page: string, beats: number): string {
  const characters = charactersOf(page);
  let count = 0;
  for (let left = beats; left >= 1 && count < characters.length; count++) {
    const pair = characters[count] + (characters[count + 1] ?? '');
    left -= /^([.!?…]\s|[。！？])/.test(pair)
      ? RESTS.sentence
      : /^([,;:]\s|、)/.test(pair)
        ? RESTS.clause
        : 1;
  }
  return characters.slice(0, count).join('');
}
