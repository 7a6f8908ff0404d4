/** Draws a menu where `menu-layout.ts` puts it. */
import { type Input, localize } from '../../core/index.ts';
import { canFocus, sliderShare, valueText } from './menu.ts';
import { BAR_WIDTH, type Box, layOutMenu, type MenuLayout, type OpenMenu, PADDING } from './menu-layout.ts';
import type { Painter } from './painter.ts';
import { runsRightToLeft } from './rasterize.ts';

/** The colors of menus, as CSS colors. */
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

export function drawPanel(paint: Painter, { left, top, width, height }: Box, colors: MenuColors): void {
  paint.rect(left, top, width, height, colors.panel);
  for (const edge of [top + 2, top + height - 3]) paint.rect(left + 2, edge, width - 4, 1, colors.border);
  for (const edge of [left + 2, left + width - 3]) paint.rect(edge, top + 2, 1, height - 4, colors.border);
}

/** Draws text against the side of a box that its script starts from. */
export function drawParagraph(paint: Painter, text: string, { left, top, width }: Box, color: string): void {
  if (runsRightToLeft(text)) paint.text(text, left + width, top, { color, align: 'right' });
  else paint.text(text, left, top, { color });
}

function drawText(paint: Painter, { text, columns }: MenuLayout, page: number, colors: MenuColors): void {
  if (!text) return;
  const { lines, pages, left, top, width, height } = text;
  // A lone line stands over centered rows as one of them does.
  if (lines.length === 1 && pages === 1 && !columns)
    paint.text(lines[0], left + width / 2, top, { color: colors.text, align: 'center' });
  else drawParagraph(paint, lines.join('\n'), text, colors.text);
  if (pages === 1) return;
  const number = `${page + 1}/${pages} ${page + 1 < pages ? '▼' : '▲'}`;
  paint.text(number, left + width, top + height - 12, { color: colors.focus, align: 'right' });
}

function drawRows(paint: Painter, open: OpenMenu, layout: MenuLayout, finger: number, colors: MenuColors) {
  for (const { index, label, value, left, top, width, height } of layout.rows) {
    const item = open.items[index];
    const focused = index === open.focus;
    const color = focused ? colors.focus : canFocus(item) ? colors.text : colors.dim;
    const [middle, right] = [left + (width >> 1), left + width];
    /** Where text starts, to be halfway down the row. */
    const topOf = (text: string) => top + ((height - 3 - paint.measure(text)[1]) >> 1);
    if (focused && open.menu.panel !== false) paint.rect(left - 4, top, width + 8, height - 1, '#ffffff1c');
    // Rows for a finger spread far over the scene, so with no panel each gets a ground of its own.
    if (finger && open.menu.panel === false && canFocus(item))
      paint.rect(left, top, width, height - 2, '#000a');
    if (!layout.columns) {
      paint.text(label, middle, topOf(label), { color, align: 'center' });
      if (focused) paint.text('▶', middle - (paint.measure(label)[0] >> 1) - 10, topOf('▶'), { color });
      continue;
    }
    // A finger does not hover, so it sees the arrows of every choice.
    const shown = item.choice !== undefined && (focused || finger) ? `◀ ${value} ▶` : value;
    paint.text(label, left + 2, topOf(label), { color });
    paint.text(shown, right - 2, topOf(shown), { color, align: 'right' });
    if (item.slider === undefined) continue;
    const [barLeft, barTop] = [right - BAR_WIDTH - 2, top + ((height - 3) >> 1)];
    const knob = sliderShare(item) * (BAR_WIDTH - 3);
    paint.rect(barLeft, barTop, BAR_WIDTH, 2, '#ffffff38');
    paint.rect(barLeft, barTop, knob, 2, color);
    paint.rect(barLeft + knob, barTop - 3, 3, 8, color);
  }
}

function drawArrow(paint: Painter, arrow: string, box: Box | undefined, colors: MenuColors): void {
  if (!box) return;
  const { left, top, width, height } = box;
  const isButton = height > PADDING;
  if (isButton) paint.rect(left + 1, top + 2, width - 2, height - 2, '#ffffff10');
  const y = isButton ? top + (height >> 1) - 6 : top + (arrow === '▲' ? 1 : -4);
  paint.text(arrow, left + width / 2, y, { color: colors.focus, align: 'center' });
}

/** `finger` is the least height of a thing to tap, or 0 with a mouse. */
export function drawMenu(paint: Painter, open: OpenMenu, input: Input, finger: number, colors: MenuColors) {
  const values = open.items.map((item, row) =>
    open.rebinding && row === open.focus ? localize('Press one…') : valueText(item, input),
  );
  const layout = layOutMenu(paint, open, values, finger);
  const { panel, title, text, rows } = layout;
  open.layout = layout;
  if (open.menu.panel !== false && (title || text || rows.length)) drawPanel(paint, panel, colors);
  if (title) {
    paint.text(title.text, title.left + (title.width >> 1), title.top - 2, {
      color: colors.focus,
      align: 'center',
    });
    paint.rect(title.left, title.top + title.height + 1, title.width, 1, colors.border);
  }
  drawText(paint, layout, open.page, colors);
  drawArrow(paint, '▲', layout.up, colors);
  drawArrow(paint, '▼', layout.down, colors);
  drawRows(paint, open, layout, finger, colors);
}
