import { expect, test } from 'vitest';
import { firstPage, typedSoFar } from '../../../engine/kit/dialogue/pages.ts';
import { createFont } from '../../../engine/kit/ui/font.ts';
import { glyphOf, LINE_HEIGHT } from '../../../engine/kit/ui/glyphs.ts';
import { charactersOf, wrapText } from '../../../engine/kit/ui/wrap.ts';
import { seeded } from '../../support/random.ts';

const latin1 = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code)).filter(
  (character) => !/[\p{Cc} \u00a0\u00ad]/u.test(character),
);
const bothCases = (letters) => [...letters, ...letters.toUpperCase()];
const within = (count) => (text) => wrapText(text, (line) => charactersOf(line).length <= count);

test.each([
  ['Latin-1', latin1],
  ['Russian', bothCases('абвгдеёжзийклмнопрстуфхцчшщъыьэюя')],
  ['Polish', bothCases('aąbcćdeęfghijklłmnńoóprsśtuwyzźż')],
])('every letter of %s has a shape of its own, within the line', (_, letters) => {
  const shapes = letters.map((character) => glyphOf(character).pixels.toSorted().join(' '));
  expect(letters.filter((_, i) => !shapes[i] || shapes.indexOf(shapes[i]) !== i)).toEqual([]);
  const rows = letters.flatMap((character) => glyphOf(character).pixels.map(([, y]) => y));
  expect(rows.filter((y) => y < 0 || y >= LINE_HEIGHT)).toEqual([]);
});

test('the built-in font does not pass off a bare letter as one whose marks it lacks', () => {
  expect(['漢', 'ệ', 'ả'].map(glyphOf)).toEqual([undefined, undefined, undefined]);
});

test('text wraps at spaces, keeps its line breaks, and breaks a word only when it must', () => {
  const { wrap } = createFont();
  expect(wrap('The key is in\r\n\r\nthe cellar', 40)).toEqual(['The key', 'is in', '', 'the', 'cellar']);
  expect(wrap('MMMMMMM', 18)).toEqual(['MMM', 'MMM', 'M']);
  expect(wrap('e\u0301', Infinity)).toEqual(['é']);
});

test('Japanese wraps between characters, but no line starts with a stop or a small kana, or ends with a bracket', () => {
  expect(within(5)('鍵は地下室にあります')).toEqual(['鍵は地下室', 'にあります']);
  expect(within(5)('鍵は地下室。だが')).toEqual(['鍵は地下', '室。だが']);
  expect(within(3)('あれちょっと')).toEqual(['あれ', 'ちょっ', 'と']);
  expect(within(4)('彼女は「はい」と')).toEqual(['彼女は', '「はい」', 'と']);
  expect(within(6)('これはEnterです')).toEqual(['これは', 'Enterで', 'す']);
});

test('Thai wraps between words, and marks and emoji stay whole', () => {
  expect(within(8)('ภาษาไทยง่ายมาก')).toEqual(['ภาษาไทย', 'ง่ายมาก']);
  expect(within(1)('कि👩‍🚀🇵🇱')).toEqual(['कि', '👩‍🚀', '🇵🇱']);
});

test('pages lose no character, never overflow, and end at a blank line or a sentence where they can', () => {
  const random = seeded(5);
  const parts = ['key ', 'Stop. ', '\n', '\n\n', '地下室', '。', 'unpronounceable', ' ', '🗝'];
  for (let round = 0; round < 200; round++) {
    const text = Array.from({ length: 30 }, () => parts[Math.floor(random() * parts.length)]).join('');
    let read = '';
    for (let rest = text.trim(); rest; ) {
      const page = firstPage(rest, 3, within(9));
      expect(page.lines.length).toBeLessThanOrEqual(3);
      expect(page.rest.length).toBeLessThan(rest.length);
      read += page.lines.join('');
      rest = page.rest;
    }
    expect(read.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  }
  expect(firstPage('One.\n\nTwo.', 3, within(20))).toEqual({ lines: ['One.'], rest: 'Two.' });
  expect(firstPage('It is late. Go to bed now', 2, within(9)).rest).toBe('Go to bed now');
});

test('typing rests after a sentence', () => {
  expect([0, 2, 3, 11, 13].map((beats) => typedSoFar('No. Go', beats))).toEqual([
    '',
    'No',
    'No.',
    'No.',
    'No. G',
  ]);
});
