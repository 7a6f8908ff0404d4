/** Results as cards: bars, the engines' screenshots, and the whole table. */
import type { Outcome } from '../race/race.ts';
import {
  ENGINES,
  factsOf,
  HEADINGS,
  LEAST_LIKENESS,
  type Loading,
  lead,
  loadTitleOf,
  milliseconds,
  rowOf,
  titleOf,
} from '../race/tables.ts';

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function verdictOf(lanes, measure: string): string {
  const found = lead(lanes, measure);
  if (!found) return '';
  const { rival, ratio } = found;
  if (!(ratio > 0 && ratio < Infinity)) return 'Too quick for this browser’s clock.';
  if (Math.abs(ratio - 1) < 0.05) return `Level with ${rival}.`;
  return ratio > 1
    ? `Enfilade is ${ratio.toFixed(1)}× as quick as the next, ${rival}.`
    : `${rival} is ${(1 / ratio).toFixed(1)}× as quick as Enfilade.`;
}

function chart(title: string, lanes, measure: string): HTMLElement {
  const longest = Math.max(...lanes.map((lane) => lane[measure].median));
  const bars = lanes.map(({ engine, [measure]: { median } }, index) => {
    const bar = element('i', '');
    bar.style.width = `${(100 * median) / longest || 0}%`;
    const [name, time] = [ENGINES[engine], `${milliseconds(median)} ms`].map((text) =>
      element('span', '', text),
    );
    return element('div', index ? 'bar' : 'bar ours', name, bar, time);
  });
  return element(
    'div',
    '',
    element('h3', '', title),
    element('p', 'verdict', verdictOf(lanes, measure)),
    ...bars,
  );
}

export function heatCard(outcome: Outcome): HTMLElement {
  const { lanes } = outcome;
  const row = (tag: string, cells: string[]) =>
    element('tr', '', ...cells.map((cell) => element(tag, '', cell)));
  const pictures = lanes.map(({ engine, picture, likeness }) => {
    const image = Object.assign(new Image(), { src: picture, alt: `The scene in ${ENGINES[engine]}` });
    const caption =
      likeness < LEAST_LIKENESS
        ? ['failed', `${ENGINES[engine]} draws it differently`]
        : ['', ENGINES[engine]];
    return element('figure', '', image, element('figcaption', caption[0], caption[1]));
  });
  return element(
    'section',
    '',
    element('h2', '', titleOf(outcome)),
    element('div', 'charts', chart('Whole frame', lanes, 'frame'), chart('Main thread', lanes, 'main')),
    element('div', 'pictures', ...pictures),
    element(
      'div',
      'table',
      element('table', '', row('th', HEADINGS), ...lanes.map((lane) => row('td', rowOf(lane)))),
    ),
    element('p', 'facts', factsOf(outcome)),
  );
}

export const loadCard = (loading: Loading): HTMLElement =>
  element(
    'section',
    '',
    element('h2', '', loadTitleOf(loading)),
    element('div', 'charts', chart('Loading', loading.lanes, 'load')),
    element('p', 'facts', 'The browser may have kept compiled shaders from an earlier load.'),
  );
