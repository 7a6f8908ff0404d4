/** The panel with the last bake's warnings, summary and files to save, and the mark that tells a draft from a full bake. */
import { writePack } from 'enfilade/pack';
import { button, element, saveFile } from './element.ts';
import type { OpenPack, Report } from './library.ts';
import type { Viewer } from './viewer.ts';

/** The baker's remedies that name a flag of the command, and what serves in a page. */
const REMEDIES: [RegExp, string][] = [
  [/Put it [^.]*--textures\./, 'Drop it here.'],
  [/Put palette\.lmp .*--palette\./, 'Drop palette.lmp here.'],
  [/--scale (\d[\d.e-]*\d|\d)/, 'a .bake.json of its name, dropped here, that holds { "scale": $1 }'],
  [/--scale/, '"scale" in a .bake.json of its name'],
];

/** A message of the baker's, for someone who dropped the level. */
export const reworded = (message: string): string =>
  REMEDIES.reduce((text, [advice, instead]) => text.replace(advice, instead), message);

function savingOf({ name, pack, report }: OpenPack): HTMLElement {
  if (report?.draft) return element('p', {}, 'This is a draft. Only the full bake can be saved.');
  const savePack = () => saveFile(writePack(pack), name.replace(/\.\w+$/, '.roompack'));
  const row = element('div', { className: 'buttons' }, button('Save the pack', savePack));
  const { rooms } = report ?? {};
  if (rooms) {
    const title =
      'The settings file with the rooms that were found. Keep it beside the level, to tune them by hand';
    row.append(
      button('Save the found rooms', () => saveFile(rooms.text, rooms.path.replace(/.*\//, '')), title),
    );
  }
  return row;
}

/** `dropped` is the pack, if the report is of a level that was baked in this page. */
export function showReport({ page }: Viewer, report?: Report, dropped?: OpenPack): void {
  const { summary = [], draft } = report ?? {};
  const warnings = report?.warnings.map((text) => (dropped ? reworded(text) : text)) ?? [];
  const panel = page.root.querySelector('details.report') as HTMLDetailsElement;
  const tally = `${warnings.length} warning${warnings.length === 1 ? '' : 's'}`;
  // New warnings open it. Those that the maker has seen and folded away stay so, from one save to the next.
  const shown = [...panel.querySelectorAll('.warning')].map(({ textContent }) => textContent);
  panel.open ||= (dropped && panel.hidden === true) || warnings.some((warning) => !shown.includes(warning));
  panel.hidden = summary.length + warnings.length === 0;
  panel.replaceChildren(
    element('summary', {}, 'Bake', element('em', { hidden: warnings.length === 0 }, tally)),
    dropped ? savingOf(dropped) : '',
    ...warnings.map((warning) => element('p', { className: 'warning' }, warning)),
    ...summary
      .map((line) => line.split(/(?= )/))
      .map(([label, ...rest]) => element('p', {}, element('b', {}, label), ...rest)),
  );
  const mark = page.stage.querySelector('.quality') as HTMLElement;
  Object.assign(mark, { hidden: summary.length === 0, textContent: draft ? 'Draft' : 'Full bake' });
  mark.classList.toggle('draft', draft === true);
}

export function addReport(viewer: Viewer): void {
  const { page, library } = viewer;
  Object.assign(page.addPanel('Bake'), { className: 'report', open: false, hidden: true });
  page.stage.append(element('span', { className: 'quality', hidden: true }));
  library.onOpen(() => {
    const last = library.packs.findLast(({ report }) => report);
    showReport(viewer, last?.report, last?.source && last);
  });
}
