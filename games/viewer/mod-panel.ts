/** The Mod panel's three steps: get the game's files, bring them back, and save what changed. */
import type { About } from 'enfilade/pack';
import { button, element, filePicker } from './element.ts';
import styles from './mod-panel.css?inline';
import type { Page } from './page.ts';

export interface Steps {
  download(): void;
  pick(files: FileList): void;
}

export interface Outcome {
  maps: { label: string; chosen: boolean; choose(chosen: boolean): void }[];
  parts: { summary: string; changes: string[]; save(): void }[];
  warnings: string[];
}

export interface ModPanel {
  /** What the modder has typed. */
  readonly about: About;
  /** Fills the fields that are still empty. */
  suggest(about: Partial<About>): void;
  /** With no outcome, there is no draft. */
  show(outcome?: Outcome): void;
}

/** Past this, warnings would push the button out of sight. */
const LISTED = 8;

export function createModPanel(page: Page, { download, pick }: Steps): ModPanel {
  const [pickFolder, pickFiles] = [filePicker(true, pick), filePicker(false, pick)];
  const fields = { name: element('input'), author: element('input'), version: element('input') };
  fields.name.placeholder = 'my-mod';
  const labels = Object.entries(fields).map(([key, input]) =>
    element(
      'label',
      { className: 'field' },
      key.replace(/^./, (first) => first.toUpperCase()),
      input,
    ),
  );
  const [findings, saving] = [element('div'), element('div', { className: 'buttons saving' })];
  const form = element('div', { hidden: true }, ...labels, saving);
  const step = (text: string, ...children: Node[]) => element('li', {}, element('p', {}, text), ...children);
  const buttons = (...row: Node[]) => element('div', { className: 'buttons' }, ...row);

  const panel = page.addPanel(
    'Mod',
    element('style', {}, styles),
    element(
      'ol',
      {},
      step('Unzip the game’s files, and edit them.', buttons(button('Download the files', download))),
      step(
        'Drop the folder or a zip of it here. One picture will do, too.',
        buttons(
          button('Open the folder…', () => pickFolder.click()),
          button('Open files…', () => pickFiles.click()),
        ),
        findings,
      ),
      step('Save it as a mod, to drop on the game.', form),
    ),
    pickFolder,
    pickFiles,
  );
  Object.assign(panel, { className: 'modding', open: location.hash === '#mod' });
  panel.parentElement?.prepend(panel);

  return {
    get about() {
      const [name, author, version] = Object.values(fields).map(({ value }) => value.trim() || undefined);
      return { name: name ?? fields.name.placeholder, author, version };
    },
    suggest(about) {
      for (const key of ['name', 'author', 'version'] as const) fields[key].value ||= about[key] ?? '';
    },
    show(outcome) {
      const { maps = [], parts = [], warnings = [] } = outcome ?? {};
      const more = warnings.length > LISTED ? [`And ${warnings.length - LISTED} more.`] : [];
      const idle = outcome && parts.length === 0 ? ['Nothing differs from the game yet.'] : [];
      findings.replaceChildren(
        ...maps.map(({ label, chosen, choose }) => {
          const box = element('input', { type: 'checkbox', checked: chosen });
          box.onchange = () => choose(box.checked);
          return element('label', {}, box, label);
        }),
        ...parts.flatMap(({ changes }) => changes).map((text) => element('p', { className: 'change' }, text)),
        ...[...idle, ...warnings.slice(0, LISTED), ...more].map((text) =>
          element('p', { className: 'warning' }, text),
        ),
      );
      saving.replaceChildren(
        ...parts.map(({ summary, save }) => button(`Save: ${summary.replace(/^A /, 'a ')}`, save)),
      );
      form.hidden = parts.length === 0;
      panel.open ||= outcome !== undefined;
    },
  };
}
