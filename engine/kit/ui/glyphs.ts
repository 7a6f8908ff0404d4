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
↑ 4el4444   ↓ 4444le4   ▶ gosusog   ◀ 26eue62   ▲ 004ev     ▼ 00ve4     ✓ 012k8     � vhhhhhv
„ 00000aak  Ł 88aco8f   ł c464c4e   đ 27eiiie   Б vgguhhu   Г vgggggg   Д 6aaaaavh  Ж lllelll
З u11e11u   И hhjlphh   Л 799999h   П vhhhhhh   У hhhf1he   Ф 4ellle4   Ц iiiiiiv1  Ч hhhf111
Ш llllllv   Щ llllllv1  Ъ o88e99e   Ы hhhpllp   Ь ggguhhu   Э eh171he   Ю illtlli   Я fhhf59h
Є ehgsghe   Ґ 1vggggg   б egsiiic   в 00sisis   г 00ugggg   д 006aaavh  ж 00llell   з 00s2c2s
и 00hjlph   к 00ikoki   л 007999h   м 00hrlhh   н 00iiuii   п 00uiiii   т 00v4444   ф 04ellle44
ц 00iiiiv1  ч 00iie22   ш 00llllv   щ 00llllv1  ъ 00o8e9e   ы 00hhplp   ь 00ggsis   э 00s2e2s
ю 00iltli   я 00eieai   є 00egsge   ґ 02ugggg`;

/** Pairs of a letter and the Latin letter whose shape it shares. Most are Cyrillic. */
const TWINS = 'АA ВB ЕE ІI КK МM НH ОO РP СC ТT ХX аa еe іi оo рp сc уy хx ĐÐ';

/** By combining mark: grave, acute, circumflex, tilde, macron, breve, dot, diaeresis, ring, double acute and caron. */
const MARKS_ABOVE: Record<string, string> = {
  '\u0300': '84',
  '\u0301': '24',
  '\u0302': '4a',
  '\u0303': 'dm',
  '\u0304': '0e',
  '\u0306': 'he',
  '\u0307': '04',
  '\u0308': '0a',
  '\u030a': 'eae',
  '\u030b': '5a',
  '\u030c': 'a4',
};
/** Comma, cedilla and ogonek. */
const MARKS_BELOW: Record<string, string> = { '\u0326': '48', '\u0327': '4c', '\u0328': '23' };

/** Characters that are an accent alone, or that look like another. */
const ALIKE: Record<string, string> = {
  '`': ' \u0300',
  '´': ' \u0301',
  '¨': ' \u0308',
  '¯': ' \u0304',
  '¸': ' \u0327',
  '\u00a0': ' ',
  '\u00ad': '-',
};

/** Rows above a capital, for its accent. */
const HEADROOM = 3;
/** The first row below a capital. */
export const BASELINE = HEADROOM + 7;
export const LINE_HEIGHT = 12;
const SPACE_WIDTH = 2;

export interface Glyph {
  width: number;
  /** Each lit pixel, from the top left of the line. */
  pixels: [x: number, y: number][];
}

const glyphs = new Map<string, Glyph | undefined>();
let shapes: Map<string, string> | undefined;

function pixelsOf(rows: string, top: number): Glyph['pixels'] {
  return [...rows].flatMap((digit, y) =>
    [0, 1, 2, 3, 4].flatMap((x): Glyph['pixels'] =>
      Number.parseInt(digit, 32) & (16 >> x) ? [[x, top + y]] : [],
    ),
  );
}

function build(character: string): Glyph | undefined {
  shapes ??= new Map([...SHAPES.matchAll(/(\S) (\w+)/g)].map(([, name, rows]) => [name, rows]));
  const [base, mark, secondMark] = ALIKE[character] ?? character.normalize('NFD');
  const letter = TWINS.split(' ').find((pair) => pair[0] === base)?.[1] ?? base;
  const [above, below] = [MARKS_ABOVE[mark], MARKS_BELOW[mark]];
  const rows = letter === ' ' ? '' : shapes.get(above && letter === 'i' ? 'ı' : letter);
  if (rows === undefined || secondMark || (mark && !above && !below)) return undefined;

  const pixels = pixelsOf(rows, HEADROOM);
  const right = Math.max(SPACE_WIDTH - 1, ...pixels.map(([x]) => x));
  const centered = (part: Glyph['pixels']): Glyph['pixels'] =>
    part.map(([x, y]) => [x + ((right - 3) >> 1), y]);
  const isTall = /^[^0]/.test(rows);
  if (above) pixels.push(...centered(pixelsOf(above, Math.max(0, (isTall ? 2 : 4) - above.length))));
  if (below) pixels.push(...centered(pixelsOf(below, BASELINE)));
  if (!pixels.length) return { width: SPACE_WIDTH, pixels };
  const left = Math.min(...pixels.map(([x]) => x));
  return {
    width: Math.max(...pixels.map(([x]) => x)) - left + 1,
    pixels: pixels.map(([x, y]) => [x - left, y]),
  };
}

/** The shape of a letter and its marks, or undefined if this font lacks it. */
export function glyphOf(character: string): Glyph | undefined {
  if (!glyphs.has(character)) glyphs.set(character, build(character));
  return glyphs.get(character);
}
