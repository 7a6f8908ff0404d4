/**
 * Works out where the parts of a menu go. Its text comes first: the panel widens and moves up for it, the rows
 * scroll in what is left, and only a text that still does not fit is cut into pages.
 */
import { canFocus, type Menu, type MenuItem } from './menu.ts';
import type { Painter } from './painter.ts';

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface RowLayout extends Box {
  index: number;
  label: string;
  value: string;
  /** With a choice's two arrows. */
  valueWidth: number;
}

export interface MenuLayout {
  panel: Box;
  /** Whether labels stand at the left and values at the right. If not, labels are centered. */
  columns: boolean;
  title?: Box & { text: string };
  text?: Box & { lines: string[]; pages: number };
  /** Those that are in view. */
  rows: RowLayout[];
  /** The arrows that scroll, where there are more rows that way. */
  up?: Box;
  down?: Box;
}

export interface OpenMenu {
  menu: Menu;
  items: MenuItem[];
  /** −1 when no row can take it. */
  focus: number;
  /** The focus that was last scrolled into view. */
  followed?: number;
  /** The first row in view, and the page of the text. */
  scroll: number;
  page: number;
  /** Whether the focused row waits for a control. */
  rebinding: boolean;
  /** As it was last drawn. */
  layout?: MenuLayout;
}

export const BAR_WIDTH = 62;
export const PADDING = 10;
const MARGIN = 4;
/** Around a row's text, and below the title and the paragraph. */
const ROW_GAP = 3;
const TITLE_GAP = 8;
const TEXT_GAP = 6;
const MOST_LABEL_LINES = 6;
/** A menu gives up its `top`, and a text is paged, so as to show this many rows. */
const FEW_ROWS = 3;

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Wraps text, and ends it with an ellipsis if it takes too many lines. */
function shortened(paint: Painter, text: string, width: number, mostLines: number): string {
  const lines = paint.wrap(text.slice(0, 1000), { width });
  if (lines.length > mostLines) {
    lines.length = mostLines;
    lines[mostLines - 1] = `${paint.wrap(lines[mostLines - 1], { width: width - 6 })[0]}…`;
  }
  return lines.join('\n');
}

/** How many rows fit from `first` on: at least one. */
function rowsThatFit(heights: number[], first: number, room: number): number {
  let count = 1;
  let used = heights[first];
  while (first + count < heights.length && used + heights[first + count] <= room)
    used += heights[first + count++];
  return count;
}

/** Keeps the list full, and brings the focus into view when it has moved. */
function settleScroll(open: OpenMenu, heights: number[], room: number): void {
  const { focus, items } = open;
  const shows = (first: number, row: number) => row < first + rowsThatFit(heights, first, room);
  if (focus >= 0 && focus !== open.followed) {
    // Headings above the first row that takes the focus could not be reached otherwise.
    open.scroll = focus === items.findIndex(canFocus) ? 0 : Math.min(open.scroll, focus);
    while (!shows(open.scroll, focus)) open.scroll++;
  }
  open.followed = focus;
  open.scroll = Math.max(0, Math.min(open.scroll, items.length - 1));
  while (open.scroll > 0 && shows(open.scroll - 1, items.length - 1)) open.scroll--;
}

/** Sizes the title, the text and every row, for a panel of one width. */
function measureParts(paint: Painter, open: OpenMenu, values: string[], width: number, finger: number) {
  const { menu, items } = open;
  const columns = items.some((item, row) => values[row] || item.slider !== undefined);
  const heightOf = (text: string) => paint.measure(text)[1];
  const rows = items.map((item, index) => {
    const value = shortened(paint, values[index], width / 2, 1);
    const arrows = item.choice === undefined ? 0 : 16;
    const valueWidth = item.slider !== undefined ? BAR_WIDTH : paint.measure(value)[0] + arrows;
    const label = shortened(
      paint,
      item.label,
      columns ? width - valueWidth - 10 : width - 20,
      MOST_LABEL_LINES,
    );
    const height = Math.max(heightOf(label) + ROW_GAP, canFocus(item) ? finger : 0);
    return { index, label, value, valueWidth, height };
  });
  const title = menu.title && !menu.draw ? shortened(paint, menu.title, width, 2) : '';
  const text = menu.draw ? '' : (menu.text ?? '');
  const lines = text ? paint.wrap(text, { width }) : [];
  const titleHeight = title ? heightOf(title) + TITLE_GAP : 0;
  const lineHeight = heightOf(text) / paint.wrap(text).length;
  const textHeight = lines.length && lines.length * lineHeight + TEXT_GAP;
  const heights = rows.map(({ height }) => height);
  const frame = 2 * PADDING + titleHeight;
  return { width, columns, rows, heights, title, titleHeight, lines, lineHeight, textHeight, frame };
}

/** `values` stand at the right of the rows. `finger` is the least height of a thing to tap, or 0 with a mouse. */
export function layOutMenu(paint: Painter, open: OpenMenu, values: string[], finger: number): MenuLayout {
  const { menu, items } = open;
  const captions = [menu.draw ? '' : (menu.title ?? ''), ...items.map(({ label }) => label)];
  const widest = Math.max(...captions.map((text) => paint.measure(text.slice(0, 1000))[0]));
  const hasValues = items.some((item, row) => values[row] || item.slider !== undefined);
  const mostWidth =
    Math.min(menu.width ?? Infinity, paint.width - MARGIN - (menu.right ?? MARGIN)) - 2 * PADDING;
  const mostHeight = paint.height - MARGIN - (menu.bottom ?? MARGIN);
  const wanted = Math.max(menu.text && !menu.draw ? 240 : 110, widest + (hasValues ? 110 : 24));

  let parts = measureParts(paint, open, values, Math.min(wanted, mostWidth), finger);
  /** The height that shows some of the rows, with the arrows that a finger needs to reach the rest. */
  const listHeight = (count: number) =>
    Math.min(sum(parts.heights), sum(parts.heights.toSorted((a, b) => b - a).slice(0, count)) + finger);
  if (parts.lines.length && parts.frame + parts.textHeight + listHeight(FEW_ROWS) > mostHeight)
    parts = measureParts(paint, open, values, mostWidth, finger);
  const { width, columns, heights, title, titleHeight, lineHeight, frame } = parts;

  let { lines, textHeight } = parts;
  let pages = 1;
  if (lines.length && frame + textHeight + listHeight(1) > mostHeight) {
    // One line goes to the page's number.
    const fit = Math.floor((mostHeight - frame - listHeight(FEW_ROWS) - TEXT_GAP) / lineHeight);
    const perPage = Math.max(1, fit - 1);
    pages = Math.ceil(lines.length / perPage);
    open.page = Math.min(open.page, pages - 1);
    lines = lines.slice(open.page * perPage, (open.page + 1) * perPage);
    textHeight = (perPage + 1) * lineHeight + TEXT_GAP;
  }

  // A game works out its `top` from rows of the usual height, so a finger's taller ones all need room made.
  const least = frame + textHeight + listHeight(finger ? Infinity : FEW_ROWS);
  const belowTop = Math.max(least, paint.height - MARGIN - (menu.top ?? 0));
  const space = Math.min(mostHeight, belowTop) - frame - textHeight;
  const footer = sum(heights) > space && items.length > 1 ? finger : 0;
  const room = space - footer;
  const heightFrom = (first: number) => sum(heights.slice(first, first + rowsThatFit(heights, first, room)));
  const rowsHeight = Math.max(0, ...heights.map((_, first) => heightFrom(first)));
  const height = frame + textHeight + rowsHeight + footer;
  const lowest = paint.height - (menu.bottom ?? MARGIN) - height;
  const top = menu.bottom !== undefined ? lowest : Math.min(lowest, menu.top ?? (paint.height - height) >> 1);

  const left =
    menu.right === undefined ? (paint.width - width) >> 1 : paint.width - menu.right - PADDING - width;
  const strip = (y: number, tall: number): Box => ({ left, top: y, width, height: tall });
  const textTop = top + PADDING + titleHeight;
  const rowsTop = textTop + textHeight;
  settleScroll(open, heights, room);
  const end = open.scroll + rowsThatFit(heights, open.scroll, room);
  const rows = parts.rows
    .slice(open.scroll, end)
    .map((row) => ({ ...row, ...strip(rowsTop + sum(heights.slice(open.scroll, row.index)), row.height) }));

  const below = strip(rowsTop + rowsHeight, footer || PADDING);
  const half = { ...below, width: width / 2 };
  const [up, down] = footer
    ? [half, { ...half, left: left + half.width }]
    : [strip(rowsTop - PADDING, PADDING), below];
  return {
    panel: { left: left - PADDING, top, width: width + 2 * PADDING, height },
    columns,
    title: title ? { ...strip(top + PADDING, titleHeight - TITLE_GAP), text: title } : undefined,
    text: lines.length ? { ...strip(textTop, textHeight - TEXT_GAP), lines, pages } : undefined,
    rows,
    up: open.scroll ? up : undefined,
    down: end < items.length ? down : undefined,
  };
}
