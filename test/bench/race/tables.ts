/** Results as rows of text, for the terminal and the page alike. */
import type { Figure } from './figures.ts';
import type { Lane, Outcome } from './race.ts';

export const ENGINES = {
  enfilade: 'Enfilade',
  three: 'three.js',
  babylon: 'Babylon.js',
  playcanvas: 'PlayCanvas',
};

export const TITLES = {
  manor: 'The sample game',
  e1m5: 'LibreQuake e1m5',
  kit: 'The kit level',
  court: '20,000 props',
  'maze-100': 'Maze, 100 rooms',
  'maze-1024': 'Maze, 1,024 rooms',
  'light-100': 'Light maze, 100 rooms',
  'light-10000': 'Maze, 10,000 rooms',
};

export const SCREEN_TITLES = { flat: '320×240', stereo: '2 × 1440×1584' };

/** Below this, a peer is not drawing the same scene. */
export const LEAST_LIKENESS = 0.85;

export const count = (value: number) => Math.round(value).toLocaleString('en');
export const milliseconds = (value: number) =>
  value.toFixed(value < 0.1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0);
/** Rounded down, so that a lead is never overstated. */
export const times = (ratio: number) => `${(Math.floor(ratio * 10) / 10).toFixed(1)}×`;
export const percent = (share: number) => `${Math.round(share * 100)}%`;

/** The quickest peer by one measure, and how many times as long as Enfilade it takes. */
export function lead(lanes: { engine: string }[], measure: string) {
  const [ours, ...peers] = lanes;
  const [rival] = peers.toSorted((a, b) => a[measure].median - b[measure].median);
  return rival && { rival: ENGINES[rival.engine], ratio: rival[measure].median / ours[measure].median };
}

export const HEADINGS = [
  'Engine',
  'Frame, ms',
  'p99',
  'Spread',
  'Main thread, ms',
  'p99',
  'Triangles',
  'Calls',
  'Chunks',
  'Alike',
];

export const rowOf = ({
  engine,
  version,
  frame,
  main,
  triangles,
  drawCalls,
  cut,
  likeness,
}: Lane): string[] => [
  `${ENGINES[engine]} ${version ?? ''}`.trim(),
  milliseconds(frame.median),
  milliseconds(frame.p99),
  percent(frame.spread),
  milliseconds(main.median),
  milliseconds(main.p99),
  count(triangles),
  count(drawCalls),
  cut ? `${cut.size} m${cut.merged ? ', props merged' : ''}` : '',
  likeness === undefined ? '' : percent(likeness),
];

export const markdown = (headings: string[], rows: string[][]): string =>
  [headings, headings.map((_, column) => (column ? '--:' : '---')), ...rows]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');

export const sceneOf = ({ scene, instanced }: Outcome) =>
  `${TITLES[scene] ?? scene}${instanced ? ', peers instanced' : ''}`;

export const titleOf = (outcome: Outcome) => `${sceneOf(outcome)}, ${SCREEN_TITLES[outcome.screen]}`;

export const factsOf = ({ triangles, frames, cull, floor }: Outcome) =>
  `${count(triangles)} triangles; ${frames} frames an engine. Enfilade culls in ${(cull * 1000).toFixed(1)} µs. One textured quad over the same screen takes ${milliseconds(floor.median)} ms.`;

export const describeHeat = (outcome: Outcome): string =>
  `### ${titleOf(outcome)}\n\n${factsOf(outcome)}\n\n${markdown(HEADINGS, outcome.lanes.map(rowOf))}\n`;

export interface Loading {
  scene: string;
  lanes: { engine: string; bytes: number; load: Figure }[];
}

export const loadTitleOf = ({ scene }: Loading) => `${TITLES[scene] ?? scene}, from bytes to the first frame`;

export const describeLoad = (loading: Loading): string =>
  `### ${loadTitleOf(loading)}\n\n${markdown(
    ['Engine', 'ms', 'Spread', 'File, MB'],
    loading.lanes.map(({ engine, bytes, load }) => [
      ENGINES[engine],
      milliseconds(load.median),
      percent(load.spread),
      (bytes / 1e6).toFixed(1),
    ]),
  )}\n`;

export interface Measured {
  outcomes: Outcome[];
  loading?: Loading;
  /** Milliseconds, in the small maze and the large. */
  growth?: { frame: number; cull: number }[];
}

/** The headline of each result: the lead over the quickest peer, or how a time grows with the level. */
export function headlines({ outcomes, loading, growth }: Measured): [what: string, found: string][] {
  const leadRow = (what: string, lanes, measure: string) => {
    const { ratio, rival } = lead(lanes, measure) ?? {};
    return rival ? [[what, `${times(ratio)} (${rival})`]] : [];
  };
  const growthRow = ([measure, name]) => {
    const [small, large] = growth.map((each) => each[measure]);
    const found = `${(large / small).toFixed(2)}× (${large.toPrecision(2)} ms against ${small.toPrecision(2)})`;
    return [`${name}: 10,000 rooms against 100`, found];
  };
  return [
    ...outcomes.flatMap((outcome) => leadRow(titleOf(outcome), outcome.lanes, 'frame')),
    ...(loading ? leadRow(loadTitleOf(loading), loading.lanes, 'load') : []),
    ...(growth ? Object.entries({ frame: 'Whole frame', cull: 'Cull' }).map(growthRow) : []),
  ];
}
