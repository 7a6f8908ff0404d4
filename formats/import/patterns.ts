/** How lamps flicker: letters from `a` for dark, through `m` for as baked, ten a second. */

/** What Quake's `style` numbers stand for. */
export const QUAKE_STYLES: Record<number, string | undefined> = {
  1: 'mmnmmommommnonmmonqnmmo',
  2: 'abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba',
  3: 'mmmmmaaaaammmmmaaaaaabcdefgabcdefg',
  4: 'mamamamamama',
  5: 'jklmnopqrstuvwxyzyxwvutsrqponmlkj',
  6: 'nmonqnmomnmomomno',
  7: 'mmmaaaabcdefgmmmmaaaammmaamm',
  8: 'mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa',
  9: 'aaaaaaaazzzzzzzz',
  10: 'mmamammmmammamamaaamammma',
  11: 'abcdefghijklmnopqrrqponmlkjihgfedcba',
};

/** Any word is also a string of letters, so these are looked for first. */
const NAMED_PATTERNS = new Map([
  ['candle', 'mlmnmkmmlnomlmkjlmnmmlmonmklm'],
  ['fire', 'mojnlqkmiplnrjmokqhmnkplo'],
  ['failing', 'mmmmmmamcmmmmmmmmmaaammbmmmmmmmmmmmmdmamm'],
  ['pulse', 'ghijklmnopqrsrqponmlkjih'],
  ['strobe', 'mmaaa'],
]);

export const PATTERN_HINT = `letters from a (dark) to z, or one of ${[...NAMED_PATTERNS.keys()].join(', ')}`;

/** The letters of a pattern as a maker wrote it, or undefined when it is none. */
export function patternOf(text: string): string | undefined {
  const word = text.trim().toLowerCase();
  return NAMED_PATTERNS.get(word) ?? (/^[a-z]+$/.test(word) ? word : undefined);
}
