/** Lays a menu out and draws it. Rows that do not fit scroll with the focus. */
import type { Input } from '../../play/types.ts';
import { LINE_HEIGHT } from './glyphs.ts';
import { canFocus, type Menu, type MenuItem, sliderShare, valueText } from './menu.ts';
import { type Painter, wrapText } from './painter.ts';

/** The colours of menus, as CSS colours. */
export interface MenuColors {
  text: string;
  focus: string;
  dim: string;
  panel: string;
  border: string;
}

export const MENU_COLORS: MenuColors = {
  text: '#ddd6c4',
  focus: '#ffd777',
  dim: '#857f78',
  panel: '#0b0a14ec',
  border: '#7a6440',
};

export interface OpenMenu {
  menu: Menu;
  items: MenuItem[];
  focus: number;
  /** The first row shown. */
  scroll: number;
  /** Whether the focused row waits for a control. */
  rebinding: boolean;
  /** Where it was last drawn, in pixels. */
  layout?: { left: number; right: number; top: number; rows: number; barLeft: number };
}

export const ROW_HEIGHT = 15;
export const BAR_WIDTH = 62;
const PADDING = 10;
const MARGIN = 4;
const TITLE_HEIGHT = 20;

/** Shortens text to a width. */
function clipped(text: string, width: number): string {
  const [first, ...rest] = wrapText(text.slice(0, 200), { width });
  return rest.length ? `${wrapText(first, { width: width - 6 })[0]}…` : first;
}

export function drawMenu(paint: Painter, open: OpenMenu, input: Input, colors: MenuColors): void {
  const { menu, items, focus } = open;
  const values = items.map((item, row) =>
    open.rebinding && row === focus ? 'Press one…' : valueText(item, input),
  );
  const columns = items.some((item, row) => values[row] || item.slider !== undefined);
  const widest = Math.max(
    0,
    ...[menu.title ?? '', ...items.map(({ label }) => label)].map((text) => paint.measure(text)[0]),
  );
  const wanted = Math.max(menu.text ? 240 : 110, widest + (columns ? 110 : 24));
  const inner = Math.min(wanted, paint.width - 2 * (PADDING + MARGIN));
  const [left, middle] = [(paint.width - inner) >> 1, paint.width >> 1];
  const right = left + inner;

  const space = paint.height - (menu.top ?? MARGIN) - MARGIN - 2 * PADDING - (menu.title ? TITLE_HEIGHT : 0);
  const mostLines = Math.floor((space - Math.min(items.length, 3) * ROW_HEIGHT - 6) / LINE_HEIGHT);
  const lines = menu.text ? wrapText(menu.text, { width: inner }).slice(0, mostLines) : [];
  const textHeight = lines.length && lines.length * LINE_HEIGHT + 6;
  const rows = Math.max(1, Math.min(items.length, Math.floor((space - textHeight) / ROW_HEIGHT)));
  const height = 2 * PADDING + (menu.title ? TITLE_HEIGHT : 0) + textHeight + rows * ROW_HEIGHT;
  let y = menu.top ?? (paint.height - height) >> 1;

  if (menu.panel !== false) {
    const [x, width] = [left - PADDING, inner + 2 * PADDING];
    paint.rect(x, y, width, height, colors.panel);
    for (const edge of [y + 2, y + height - 3]) paint.rect(x + 2, edge, width - 4, 1, colors.border);
    for (const edge of [x + 2, x + width - 3]) paint.rect(edge, y + 2, 1, height - 4, colors.border);
  }
  y += PADDING;
  if (menu.title) {
    paint.text(clipped(menu.title, inner), middle, y - 2, { color: colors.focus, align: 'center' });
    paint.rect(left, y + LINE_HEIGHT + 1, inner, 1, colors.border);
    y += TITLE_HEIGHT;
  }
  // A lone line stands over centred rows as one of them does.
  if (lines.length === 1 && !columns)
    paint.text(lines[0], middle, y, { color: colors.text, align: 'center' });
  else if (lines.length) paint.text(lines.join('\n'), left, y, { color: colors.text });
  y += textHeight;

  open.scroll = Math.max(
    0,
    focus - rows + 1,
    Math.min(open.scroll, focus < 0 ? Infinity : focus, items.length - rows),
  );
  // Headings above the first row that takes the focus could not be reached otherwise.
  if (focus < rows && focus === items.findIndex(canFocus)) open.scroll = 0;
  open.layout = { left, right, top: y, rows, barLeft: right - BAR_WIDTH - 2 };
  const arrow = { color: colors.focus, align: 'center' } as const;
  if (open.scroll) paint.text('▲', middle, y - 9, arrow);
  if (open.scroll + rows < items.length) paint.text('▼', middle, y + rows * ROW_HEIGHT - 4, arrow);

  for (let row = open.scroll; row < Math.min(items.length, open.scroll + rows); row++, y += ROW_HEIGHT) {
    const item = items[row];
    const color = row === focus ? colors.focus : canFocus(item) ? colors.text : colors.dim;
    if (row === focus && menu.panel !== false)
      paint.rect(left - 4, y, inner + 8, ROW_HEIGHT - 1, '#ffffff1c');
    if (!columns) {
      const label = clipped(item.label, inner - 20);
      paint.text(label, middle, y, { color, align: 'center' });
      if (row === focus) paint.text('▶', middle - (paint.measure(label)[0] >> 1) - 10, y, { color });
      continue;
    }
    const value = clipped(values[row], inner / 2);
    const shown = item.choice !== undefined && row === focus ? `◀ ${value} ▶` : value;
    const taken = item.slider !== undefined ? BAR_WIDTH : paint.measure(shown)[0];
    paint.text(clipped(item.label, inner - taken - 10), left + 2, y, { color });
    paint.text(shown, right - 2, y, { color, align: 'right' });
    if (item.slider !== undefined) {
      const knob = sliderShare(item) * (BAR_WIDTH - 3);
      paint.rect(open.layout.barLeft, y + 6, BAR_WIDTH, 2, '#ffffff38');
      paint.rect(open.layout.barLeft, y + 6, knob, 2, color);
      paint.rect(open.layout.barLeft + knob, y + 3, 3, 8, color);
    }
  }
}
