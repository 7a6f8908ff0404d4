/**
 * The mods screen. It is a dialog of the page and not a menu of the game, since only the page can pick a
 * file and show a name in any script. All of a mod's words go in as text nodes.
 */
import { wordChange } from '../../../formats/pack/mods/wording.ts';
import { type Game, localize } from '../../core/index.ts';
import { holdGame } from './hold.ts';
import type { ModSettings } from './settings.ts';
import type { Mod } from './stack.ts';
import { STYLES } from './styles.ts';

export interface Actions {
  add(...files: File[]): unknown;
  enable(mod: Mod, enabled: boolean): unknown;
  move(mod: Mod, way: number): unknown;
  remove(mod: Mod): unknown;
}

export interface Screen {
  readonly isOpen: boolean;
  open(): void;
  show(mods: Mod[]): void;
  /** A line under the list. An empty one goes. */
  tell(text: string, isFault?: boolean): void;
  /** Has the link to the viewer open these packs, unless its address names some. */
  offerEditor(packs: (string | URL)[]): void;
  destroy(): void;
}

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A stranger's text may be any length. */
const brief = (text: string, most = 80): string => (text.length > most ? `${text.slice(0, most)}…` : text);

/** The most warnings under one mod. */
const LISTED = 4;

/** What a mod does, and then why it is skipped or which of its parts do nothing. */
function linesOf({ enabled, problem, effects }: Mod): HTMLElement[] {
  const line = (className: string, text: string) => make('small', { className }, brief(text, 400));
  const changes = effects?.changes.map((change) => wordChange(change, localize)) ?? [];
  if (effects && changes.length === 0) changes.push(localize('Changes nothing'));
  const lines = changes.map((text) => line('', text));
  if (!enabled) return lines;
  if (problem) return [...lines, line('fault', localize('Skipped. {reason}', { reason: problem }))];
  const warnings = effects?.warnings.slice(0, LISTED) ?? [];
  const count = (effects?.warnings.length ?? 0) - LISTED;
  if (count > 0) warnings.push(localize('And {count} more.', { count }));
  return [...lines, ...warnings.map((text) => line('doubt', text))];
}

function rowOf(mod: Mod, at: number, count: number, actions: Actions): HTMLElement {
  const { enabled } = mod;
  const name = brief(String(mod.name));
  const { version, author } = mod.read?.pack.about ?? {};
  const credit = [
    version && brief(version, 20),
    author && localize('by {author}', { author: brief(author) }),
  ];
  const control = (mark: string, ariaLabel: string, onclick: () => void, disabled = false) =>
    make('button', { type: 'button', ariaLabel, title: ariaLabel, onclick, disabled }, mark);
  const box = make('input', { type: 'checkbox', checked: enabled, ariaLabel: name });
  box.onchange = () => actions.enable(mod, box.checked);
  const title = make(
    'span',
    {},
    make('b', {}, make('bdi', {}, name)),
    ' ',
    make('bdi', {}, credit.filter(Boolean).join(' ')),
  );
  return make(
    'li',
    { className: enabled ? '' : 'off' },
    make('label', {}, box, title),
    control('▲', localize('Move {name} up', { name }), () => actions.move(mod, -1), at === 0),
    control('▼', localize('Move {name} down', { name }), () => actions.move(mod, 1), at === count - 1),
    control('✕', localize('Remove {name}', { name }), () => actions.remove(mod)),
    make('div', {}, ...linesOf(mod)),
  );
}

/** The viewer with its overlays off and its Mod panel open. */
function editorAddress(editor: string, packs: (string | URL)[]): string {
  const address = new URL(editor, document.baseURI);
  const { searchParams: query } = address;
  if (!query.has('pack'))
    for (const pack of packs) query.append('pack', new URL(pack, document.baseURI).href);
  if (!query.has('show')) query.set('show', '');
  address.hash = 'mod';
  return address.href;
}

export function createScreen(game: Game, settings: ModSettings, actions: Actions): Screen {
  const { button = true, editor = '', catalog = '' } = settings;
  const { canvas } = game;
  const ended = new AbortController();
  const { signal } = ended;
  const picker = make('input', { type: 'file', multiple: true, hidden: true });
  const list = make('ol', {});
  const hint = make('p', {});
  const status = make('p', { role: 'status' });
  const heading = make('h2', {});
  const adder = make('button', { type: 'button', className: 'first', onclick: () => picker.click() });
  const finder = make('a', { href: catalog, target: '_blank' });
  const maker = make('a', { target: '_blank' });
  const done = make('button', { type: 'button', autofocus: true, onclick: () => dialog.close() });
  const footer = make('footer', {}, adder, catalog && finder, editor && maker, done);
  const dialog = make('dialog', {}, heading, make('main', {}, list, hint), status, footer, picker);
  const corner = make('button', { type: 'button', className: 'corner', hidden: !button, onclick: open });
  // In a shadow root, the page's styles and these cannot reach each other.
  const host = make('div', { className: 'enfilade-mods' });
  const root = host.attachShadow({ mode: 'open' });
  root.append(make('style', {}, STYLES), corner, dialog);
  host.style.display = 'contents';
  canvas.after(host);
  let release: (() => void) | undefined;
  let shown: Mod[] = [];

  /** Writes every word afresh, since the language may have changed. */
  function show(mods: Mod[]): void {
    const isLonger = mods.length > shown.length;
    shown = mods;
    heading.textContent = corner.textContent = dialog.ariaLabel = localize('Mods');
    adder.textContent = localize('Add a mod…');
    finder.textContent = localize('Find mods');
    maker.textContent = localize('Make a mod');
    done.textContent = localize('Done');
    const focused = list.contains(root.activeElement) && root.activeElement?.ariaLabel;
    list.replaceChildren(...mods.map((mod, at) => rowOf(mod, at, mods.length, actions)));
    const controls = [...list.querySelectorAll<HTMLElement>(':enabled')];
    if (focused) (controls.find(({ ariaLabel }) => ariaLabel === focused) ?? done).focus();
    if (isLonger) list.lastElementChild?.scrollIntoView({ block: 'nearest' });
    hint.className = mods.length ? '' : 'empty';
    hint.textContent = [
      localize('No mods yet. Drop a .roompack file here, and this browser will keep it.'),
      localize('Drop a file here to add it.'),
      localize('Where two clash, the lower one wins. Drop a file here to add it.'),
    ][Math.min(mods.length, 2)];
  }

  function open(): void {
    if (dialog.open) return;
    show(shown);
    game.xr.leave();
    // A game may have been made on a canvas that was not yet in the page.
    if (!host.isConnected) document.body.append(host);
    release ??= holdGame(game, dialog, root);
    dialog.showModal();
  }

  dialog.onclose = () => {
    if (dialog.open) return;
    release?.();
    release = undefined;
    status.textContent = '';
    canvas.focus();
  };
  // The game listens on the window, and a menu of its own may be open underneath.
  dialog.onkeydown = (event) => event.stopPropagation();
  picker.onchange = () => {
    actions.add(...(picker.files ?? []));
    picker.value = '';
  };
  const dropTargets: HTMLElement[] = [canvas, dialog];
  for (const target of dropTargets) {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') actions.add(...event.dataTransfer.files);
    };
    target.addEventListener('dragover', take, { signal });
    target.addEventListener('drop', take, { signal });
  }

  function placeCorner(): void {
    corner.hidden = !button || document.pointerLockElement === canvas;
    corner.style.cssText = `left:${canvas.offsetLeft + 8}px;top:${canvas.offsetTop + 8}px`;
  }
  const observer = new ResizeObserver(placeCorner);
  observer.observe(canvas);
  addEventListener('resize', placeCorner, { signal });
  document.addEventListener('pointerlockchange', placeCorner, { signal });

  show(shown);

  return {
    get isOpen() {
      return dialog.open;
    },
    open,
    show,
    tell(text, isFault) {
      status.textContent = brief(text, 1000);
      status.className = isFault ? 'fault' : '';
    },
    offerEditor(packs) {
      if (editor) maker.href = editorAddress(editor, packs);
    },
    destroy() {
      ended.abort();
      observer.disconnect();
      host.remove();
    },
  };
}
