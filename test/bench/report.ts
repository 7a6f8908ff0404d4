/** `npm run bench -- report` writes the last race into `docs/performance.md`, between its marks, and draws its chart. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../../formats/cli/disk.ts';
import { GLS } from './race/browser.ts';
import { drawChart } from './race/chart.ts';
import type { Outcome } from './race/race.ts';
import { readResults } from './race/results.ts';
import { ROOT } from './race/scenes.ts';
import {
  count,
  ENGINES,
  headlines,
  lead,
  markdown,
  milliseconds,
  percent,
  sceneOf,
  TITLES,
  times,
} from './race/tables.ts';

const runs = Object.entries(GLS).map(([gl, { name }]) => {
  const results = readResults(gl);
  if (results?.loading && results.growth) return { name, ...results };
  console.error(`There is no whole race on ${name}. Run: npm run bench -- --gl ${gl}`);
  return process.exit(1);
});
const names = runs.map(({ name }) => name);
const place = ({ scene, instanced }: Outcome) => Object.keys(TITLES).indexOf(scene) * 2 + Number(instanced);
const heats = ({ outcomes }, screen: string): Outcome[] =>
  outcomes.filter((outcome) => outcome.screen === screen).sort((a, b) => place(a) - place(b));

const cell = ({ median, p99, spread }) =>
  `${milliseconds(median)} (${milliseconds(p99)}, ${percent(spread)})`;
const cells = (lanes, measure: string) => [
  ...lanes.map((lane) => cell(lane[measure])),
  times(lead(lanes, measure).ratio),
];
const COLUMNS = [...Object.values(ENGINES), 'Lead'];

const floorRow = ({ floor }: Outcome) => ['The floor: one textured quad', cell(floor), '', '', '', ''];

const timesTable = (screen: string, measure: string) =>
  runs
    .map((run) =>
      markdown(
        [run.name, ...COLUMNS],
        [
          ...heats(run, screen).map((outcome) => [sceneOf(outcome), ...cells(outcome.lanes, measure)]),
          ...(measure === 'frame' ? [floorRow(heats(run, screen)[0])] : []),
        ],
      ),
    )
    .join('\n\n');

function leads() {
  const found = runs.map(
    (run) => new Map(headlines({ ...run, outcomes: [...heats(run, 'stereo'), ...heats(run, 'flat')] })),
  );
  return markdown(
    ['Measure', ...names],
    [...found[0].keys()].map((what) => [what, ...found.map((each) => each.get(what) ?? '')]),
  );
}

const work = (screen: string) =>
  markdown(
    ['Scene', 'Triangles in all', ...Object.values(ENGINES), 'Alike'],
    heats(runs[0], screen).map((outcome) => [
      sceneOf(outcome),
      count(outcome.triangles),
      ...outcome.lanes.map(({ triangles, drawCalls, cut }) => {
        const chunks = cut ? `; ${cut.size} m${cut.merged ? ', merged' : ''}` : '';
        return `${count(triangles)} in ${count(drawCalls)}${chunks}`;
      }),
      percent(Math.min(...outcome.lanes.slice(1).map(({ likeness }) => likeness))),
    ]),
  );

const [{ outcomes, machine }] = runs;
const versions = outcomes[0].lanes.slice(1).map(({ engine, version }) => `${ENGINES[engine]} ${version}`);
const PARTS = {
  leads: leads(),
  frames: timesTable('flat', 'frame'),
  main: timesTable('flat', 'main'),
  stereo: timesTable('stereo', 'frame'),
  work: work('flat'),
  loading: markdown(
    ['GL', ...COLUMNS],
    runs.map(({ name, loading }) => [name, ...cells(loading.lanes, 'load')]),
  ),
  hardware: [machine, versions.join(', '), ...runs.map(({ renderer }) => `\`${renderer}\``)]
    .map((line) => `- ${line}`)
    .join('\n'),
};

const path = join(ROOT, 'docs/performance.md');
const page = readFileSync(path, 'utf8').replace(
  /<!-- (\w+) -->[\s\S]*?<!-- end -->/g,
  (_, part) => `<!-- ${part} -->\n\n${PARTS[part]}\n\n<!-- end -->`,
);
await writeWhole(path, page);
await writeWhole(
  join(ROOT, 'docs/images/performance.svg'),
  drawChart(runs.map((run) => ({ title: run.name, outcomes: heats(run, 'flat') }))),
);
console.log(
  'Wrote docs/performance.md and docs/images/performance.svg. Check its prose against the new figures.',
);
