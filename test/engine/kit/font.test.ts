import { expect, test } from 'vitest';
import { glyphOf, LINE_HEIGHT } from '../../../engine/kit/ui/glyphs.ts';
import { wrapText } from '../../../engine/kit/ui/painter.ts';

const latin1 = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code)).filter(
  (character) => !/[\p{Cc} \u00a0\u00ad]/u.test(character),
);

test('every printable Latin-1 character has a shape of its own, within the line', () => {
  const shapes = [...latin1, '漢'].map((character) => glyphOf(character).pixels.toSorted().join(' '));
  expect(latin1).toHaveLength(188);
  expect([...latin1, '漢'].filter((_, i) => !shapes[i] || shapes.indexOf(shapes[i]) !== i)).toEqual([]);
  const rows = latin1.flatMap((character) => glyphOf(character).pixels.map(([, y]) => y));
  expect([Math.min(...rows), Math.max(...rows)]).toEqual([0, LINE_HEIGHT - 1]);
});

test('text wraps at spaces, keeps its line breaks, and breaks a word only when it must', () => {
  expect(wrapText('The key is in\r\n\r\nthe cellar', { width: 40 })).toEqual([
    'The key',
    'is in',
    '',
    'the',
    'cellar',
  ]);
  expect(wrapText('MMMMMMM', { width: 36, scale: 2 })).toEqual(['MMM', 'MMM', 'M']);
  expect(wrapText('e\u0301')).toEqual(['é']);
});
