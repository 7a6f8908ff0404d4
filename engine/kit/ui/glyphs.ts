/**
 * The built-in font. A glyph is up to five pixels wide, and is written as its rows from the top, each a
 * base-32 digit whose highest bit is the leftmost pixel. Capitals fill seven rows, small letters the last
 * five of those, and two more hold descenders. Letters with accents are put together from these parts.
 */
const SHAPES = `
! ggggg0g   " kk        # aavavaa   $ 4fke5u4   % pp248jj   & cik8lid   ' gg        ( 48ggg84
) g84448g   * 04lel4    + 044v44    , 0000088g  - 000s      . 000000g   / 22488gg   0 ehjlphe
1 4c4444e   2 eh168gv   3 eh161he   4 26aiv22   5 vgu11he   6 68guhhe   7 v124444   8 ehhehhe
9 ehhf12c   : 00g000g   ; 0080088g  < 248g842   = 00u0u     > g84248g   ? eh12404   @ ehnlnge
A 4ahhvhh   B uhhuhhu   C ehggghe   D sihhhis   E vgguggv   F vgguggg   G ehgnhhf   H hhhvhhh
I s88888s   J 72222ic   K hikokih   L ggggggv   M hrllhhh   N hppljjh   O ehhhhhe   P uhhuggg
Q ehhhlid   R uhhukih   S ehge1he   T v444444   U hhhhhhe   V hhhaa44   W hhhllrh   X hha4ahh
Y hha4444   Z v1248gv   [ ogggggo   \\ gg88422   ] o88888o   ^ 4ah       _ 0000000v  a 00c2eie
b ggsiiis   c 00eggge   d 22eiiie   e 00ciuge   f 68s8888   g 00eiiie2c h ggsiiii   i 80o888s
j 40444444o k ggikoki   l o88888s   m 00qllll   n 00siiii   o 00ciiic   p 00siiisgg q 00eiiie22
r 00moggg   s 00egc2s   t 88s8886   u 00iiiie   v 00hhaa4   w 00hllla   x 00ha4ah   y 00iiiie2c
z 00u48gu   { 488g884   | gggggggg  } g88488g   ~ 008l2     ı 00o888s   ¡ 00g0ggggg ¢ 04fkkf4
£ 698s88v   ¤ 0heaeh    ¥ ha4v4v4   ¦ ggg00ggg  § egcic2s   © ehnpnhe   ª c2ee0u    « 05aka5
¬ 000v11    ® etrtre    ° 8k8       ± 44v440v   ² o48gs     ³ o484o     µ 00iiiitgg ¶ fttd555
· 000g      ¹ 8o88s     º ciic0u    » 0ka5ak    ¼ hik9b71   ½ hikb923   ¾ paspb71   ¿ 004048ghe
Æ fkkvkkn   Ð e99t99e   × 0ha4ah    Ø fjjlppu   Þ guhhugg   ß ciikiik   æ 00q5fkb   ð q4aeiic
÷ 040v04    ø 00fjlpu   þ ggsiiisgg Œ fkkmkkf   œ 00almkb   € 78u8u87   ‘ 8gg       ’ 88g
“ akk       ” aak       – 000u      — 000v      … 000000l   • 00sss     ← 048v84    → 042v24
↑ 4el4444   ↓ 4444le4   ▶ gosusog   ◀ 26eue62   ▲ 004ev     ▼ 00ve4     ✓ 012k8     � vhhhhhv`;

/** By combining mark: grave, acute, circumflex, tilde, macron, diaeresis and ring. */
const ACCENTS: Record<string, string> = {
  '\u0300': '84',
  '\u0301': '24',
  '\u0302': '4a',
  '\u0303': 'dm',
  '\u0304': '0e',
  '\u0308': '0a',
  '\u030a': 'eae',
};
const CEDILLA = '\u0327';

/** Characters that are an accent alone, or that look like another. */
const ALIKE: Record<string, string> = {
  '`': ' \u0300',
  '´': ' \u0301',
  '¨': ' \u0308',
  '¯': ' \u0304',
  '¸': ` ${CEDILLA}`,
  '\u00a0': ' ',
  '\u00ad': '-',
};

/** Rows above a capital, for its accent. */
export const HEADROOM = 3;
export const LINE_HEIGHT = 12;
const SPACE_WIDTH = 2;

export interface Glyph {
  width: number;
  /** Each lit pixel, from the top left of the line. */
  pixels: [x: number, y: number][];
}

const glyphs = new Map<string, Glyph>();
let shapes: Map<string, string> | undefined;

function pixelsOf(rows: string, top: number): Glyph['pixels'] {
  return [...rows].flatMap((digit, y) =>
    [0, 1, 2, 3, 4].flatMap((x): Glyph['pixels'] =>
      Number.parseInt(digit, 32) & (16 >> x) ? [[x, top + y]] : [],
    ),
  );
}

function build(character: string): Glyph {
  shapes ??= new Map([...SHAPES.matchAll(/(\S) (\w+)/g)].map(([, name, rows]) => [name, rows]));
  const [letter, mark] = ALIKE[character] ?? character.normalize('NFD');
  const accent = ACCENTS[mark];
  const rows = letter === ' ' ? '' : (shapes.get(accent && letter === 'i' ? 'ı' : letter) ?? shapes.get('�'));
  const pixels = pixelsOf(rows ?? '', HEADROOM);
  const right = Math.max(SPACE_WIDTH - 1, ...pixels.map(([x]) => x));
  const centred = (part: Glyph['pixels']): Glyph['pixels'] =>
    part.map(([x, y]) => [x + ((right - 3) >> 1), y]);
  if (accent) {
    const tall = /[A-Z]/.test(letter);
    pixels.push(...centred(pixelsOf(accent, Math.max(0, (tall ? 2 : 4) - accent.length))));
  }
  if (mark === CEDILLA) pixels.push(...centred(pixelsOf('4c', HEADROOM + 7)));
  if (!pixels.length) return { width: SPACE_WIDTH, pixels };
  const left = Math.min(...pixels.map(([x]) => x));
  return {
    width: Math.max(...pixels.map(([x]) => x)) - left + 1,
    pixels: pixels.map(([x, y]) => [x - left, y]),
  };
}

/** An unknown character is a box; one with an unknown accent is its bare letter. */
export function glyphOf(character: string): Glyph {
  const glyph = glyphs.get(character) ?? build(character);
  glyphs.set(character, glyph);
  return glyph;
}
