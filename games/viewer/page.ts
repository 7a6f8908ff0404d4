/** The viewer's frame: a bar, the stage with the picture, a column of panels, and the places for messages. */
import { button, element } from './element.ts';
import panelStyles from './panels.css?inline';
import phoneStyles from './phone.css?inline';
import frameStyles from './viewer.css?inline';

export interface Page {
  root: HTMLElement;
  title: HTMLElement;
  /** The middle of the bar, for the cameras, and its end, for buttons. */
  modes: HTMLElement;
  actions: HTMLElement;
  stage: HTMLElement;
  canvas: HTMLCanvasElement;
  /** Adds a panel that folds away, and returns it. */
  addPanel(title: string, ...children: Node[]): HTMLDetailsElement;
  /** Stays until it is dismissed or replaced. With no error, the one shown goes. */
  showError(error?: unknown): void;
  /** With no text, the bar goes. With `cancel`, it has a button for that. */
  showProgress(text?: string, fraction?: number, cancel?: () => void): void;
  /** Asks over the picture. With no question, the one shown goes. */
  showChoices(question?: string, choices?: [label: string, choose: () => void][]): void;
}

/** Below this height, in CSS pixels, a window that lies on its side has no room to spare for panels. */
const SHORT_WINDOW = 480;

function createChoices(stage: HTMLElement): Page['showChoices'] {
  const card = stage.appendChild(element('div', { className: 'card choices', hidden: true }));
  return (question, choices = []) => {
    const answer = (label: string, choose?: () => void) =>
      button(label, () => {
        card.hidden = true;
        choose?.();
      });
    const list = element('div', { className: 'list' }, ...choices.map((choice) => answer(...choice)));
    card.replaceChildren(element('h2', {}, question ?? ''), list, answer('Cancel'));
    card.hidden = question === undefined;
  };
}

/** A control that kept the focus after it was used would take the keys from the player. */
function returnFocus(root: HTMLElement, canvas: HTMLCanvasElement): void {
  root.addEventListener('click', ({ detail, target }) => {
    if (detail > 0 && (target as Element).closest('button, summary, [type=checkbox]')) canvas.focus();
  });
  // Someone who steps through a list with the arrows keeps it, until they press a letter.
  let byKeys = false;
  root.addEventListener('pointerdown', () => (byKeys = false));
  root.addEventListener('change', ({ target }) => {
    if (target instanceof HTMLSelectElement && !byKeys) canvas.focus();
  });
  const passLetters = (event: KeyboardEvent) => {
    if (!(event.target instanceof HTMLSelectElement) || event.ctrlKey || event.metaKey) return;
    byKeys = true;
    if (!event.code.startsWith('Key')) return;
    event.preventDefault();
    event.stopPropagation();
    canvas.focus();
    canvas.dispatchEvent(new KeyboardEvent(event.type, event));
  };
  root.addEventListener('keydown', passLetters, { capture: true });
}

function createMessages(root: HTMLElement): Pick<Page, 'showError' | 'showProgress'> {
  const errorText = element('p');
  const dismiss = button('Dismiss', () => showError());
  const error = element('div', { className: 'error', role: 'alert', hidden: true }, errorText, dismiss);
  const [stageText, bar] = [element('span'), element('progress')];
  const canceler = element('button', { type: 'button' }, 'Cancel');
  const status = element('div', { role: 'status' }, stageText, bar);
  const progress = element('div', { className: 'progress', hidden: true }, status, canceler);
  root.append(element('div', { className: 'messages' }, progress, error));

  function showError(cause?: unknown) {
    error.hidden = cause === undefined;
    errorText.textContent = cause instanceof Error ? cause.message : String(cause ?? '');
  }
  return {
    showError,
    showProgress(text, fraction, cancel) {
      Object.assign(canceler, { hidden: !cancel, onclick: cancel });
      progress.hidden = text === undefined;
      stageText.textContent = text ? `${text}…` : '';
      if (fraction === undefined) bar.removeAttribute('value');
      else bar.value = fraction;
    },
  };
}

export function createPage(parent?: Element): Page {
  const canvas = element('canvas', { className: 'picture', ariaLabel: 'The level' });
  const stage = element('main', {}, canvas);
  const panels = element('aside');
  const title = element('span', { className: 'title' });
  const modes = element('nav');
  const fold = button('Panels', () => showPanels(panels.hidden === true), 'Show or hide the panels');
  const actions = element('div', { className: 'actions' }, fold);
  const bar = element('header', {}, element('h1', {}, 'Enfilade'), title, modes, actions);
  const root = element('div', { className: `enfilade-viewer${parent ? '' : ' whole'}` }, bar, stage, panels);
  document.head.append(element('style', {}, frameStyles, panelStyles, phoneStyles));
  (parent ?? document.body).append(root);

  function showPanels(shown: boolean) {
    panels.hidden = !shown;
    fold.ariaPressed = String(shown);
  }
  const hasRoom = root.clientHeight >= SHORT_WINDOW || root.clientHeight > root.clientWidth;
  // A game's "Make a mod" leads here, and the Mod panel is all that it came for.
  showPanels(hasRoom || location.hash === '#mod');
  returnFocus(root, canvas);

  return {
    root,
    title,
    modes,
    actions,
    stage,
    canvas,
    addPanel: (heading, ...children) =>
      panels.appendChild(element('details', { open: true }, element('summary', {}, heading), ...children)),
    showChoices: createChoices(stage),
    ...createMessages(root),
  };
}
