/** The race as an SVG: a panel for each scene and GL, with a bar for each engine's median frame. */
import type { Outcome } from './race.ts';
import { ENGINES, lead, milliseconds, sceneOf, times } from './tables.ts';

const PANEL = { width: 420, height: 122, label: 84, bar: 250, row: 20 };
const MARGIN = 20;
const HEADING = 66;
const [INK, FAINT, OURS, THEIRS] = ['#241c18', '#6b5f55', '#b8791a', '#b9b2a9'];

const text = (x: number, y: number, content: string, style = '') =>
  `<text x="${x}" y="${y}" ${style}>${content}</text>`;

function panel(outcome: Outcome): string {
  const { lanes } = outcome;
  const longest = Math.max(...lanes.map(({ frame }) => frame.median));
  const bars = lanes.map(({ engine, frame }, row) => {
    const [y, width] = [12 + row * PANEL.row, Math.max(1, Math.round((PANEL.bar * frame.median) / longest))];
    return (
      text(0, y + 12, ENGINES[engine], row ? `fill="${FAINT}"` : '') +
      `<rect x="${PANEL.label}" y="${y}" width="${width}" height="15" fill="${row ? THEIRS : OURS}"/>` +
      text(PANEL.label + width + 6, y + 12, `${milliseconds(frame.median)} ms`, row ? `fill="${FAINT}"` : '')
    );
  });
  const ratio = `${times(lead(lanes, 'frame').ratio)} lead`;
  const heading =
    text(0, 2, sceneOf(outcome), 'font-weight="bold"') +
    text(PANEL.label + PANEL.bar, 2, ratio, `font-weight="bold" text-anchor="end" fill="${OURS}"`);
  return heading + bars.join('');
}

export function drawChart(columns: { title: string; outcomes: Outcome[] }[]): string {
  const width = columns.length * PANEL.width + MARGIN;
  const height = HEADING + 12 + Math.max(...columns.map(({ outcomes }) => outcomes.length)) * PANEL.height;
  const about = 'Median time for a whole frame at 320×240. Shorter is better. Each panel has its own scale.';
  const parts = columns.flatMap(({ title, outcomes }, column) => {
    const x = MARGIN + column * PANEL.width;
    return [
      text(x, HEADING - 10, title, 'font-size="17" font-weight="bold"'),
      ...outcomes.map(
        (outcome, row) =>
          `<g transform="translate(${x} ${HEADING + 18 + row * PANEL.height})">${panel(outcome)}</g>`,
      ),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="${INK}">`,
    `<title>${about}</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    text(MARGIN, 26, about, `fill="${FAINT}"`),
    ...parts,
    '</svg>\n',
  ].join('\n');
}
