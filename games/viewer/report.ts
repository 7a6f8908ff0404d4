/** The panel with the last bake's warnings and summary. */
import { element } from './element.ts';
import type { Report } from './library.ts';
import type { Viewer } from './viewer.ts';

export function showReport(
  { page }: Viewer,
  { summary, warnings }: Report = { summary: [], warnings: [] },
): void {
  const panel = page.root.querySelector('details.report') as HTMLDetailsElement;
  const tally = `${warnings.length} warning${warnings.length === 1 ? '' : 's'}`;
  panel.hidden = summary.length + warnings.length === 0;
  // New warnings open it. Those that the maker has seen and folded away stay so, from one save to the next.
  const shown = [...panel.querySelectorAll('.warning')].map(({ textContent }) => textContent);
  panel.open ||= warnings.some((warning) => !shown.includes(warning));
  panel.replaceChildren(
    element('summary', {}, 'Bake', element('em', { hidden: warnings.length === 0 }, tally)),
    ...warnings.map((warning) => element('p', { className: 'warning' }, warning)),
    ...summary.map((line) => element('p', {}, line)),
  );
}

export function addReport(viewer: Viewer): void {
  const { page, library } = viewer;
  Object.assign(page.addPanel('Bake'), { className: 'report', open: false, hidden: true });
  library.onOpen(() => showReport(viewer, library.packs.findLast(({ report }) => report)?.report));
}
