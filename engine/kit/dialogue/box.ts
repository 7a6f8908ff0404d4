/** The dialogue box: a portrait at the left, and beside it the speaker's name over a few lines of speech. */
import type { Menu } from '../ui/menu.ts';
import type { Box } from '../ui/menu-layout.ts';
import { drawPanel, drawParagraph, type MenuColors } from '../ui/menu-view.ts';
import type { Painter } from '../ui/painter.ts';

const MARGIN = 4;
const PADDING = 7;
const MOST_WIDTH = 360;
/** The longer side of a portrait. A smaller one grows by whole steps. */
const PORTRAIT_SIZE = 64;
const LEAST_LINES = 3;
/** Kept free at the right, for the arrow that asks for a press. */
const ARROW_WIDTH = 8;

/** Of a panel of short choices, and of the text in it. */
const CHOICES = { width: 164, textWidth: 124 };

export interface DialogueBox {
  panel: Box;
  portrait?: Box & { texture: string };
  speaker?: Box & { name: string };
  speech: Box;
  mostLines: number;
}

export function layOutBox(paint: Painter, text: string, name?: string, texture?: string): DialogueBox {
  const size = texture ? paint.measureImage(texture) : [0, 0];
  const fit = texture ? PORTRAIT_SIZE / Math.max(...size) : 0;
  const [faceWidth, faceHeight] = size.map((side) => Math.round(side * (fit < 1 ? fit : Math.floor(fit))));
  const lineHeight = paint.measure(text)[1] / paint.wrap(text).length;
  const nameHeight = name ? paint.measure(name)[1] + 2 : 0;
  const mostLines = Math.max(LEAST_LINES, Math.floor((faceHeight - nameHeight) / lineHeight));
  const width = Math.min(MOST_WIDTH, paint.width - 2 * MARGIN);
  const height = Math.max(faceHeight, nameHeight + mostLines * lineHeight) + 2 * PADDING;
  const panel = { left: (paint.width - width) >> 1, top: paint.height - MARGIN - height, width, height };

  const [left, top] = [panel.left + PADDING, panel.top + PADDING];
  const indent = texture ? faceWidth + PADDING : 2;
  const column = { left: left + indent, width: width - 2 * PADDING - indent - ARROW_WIDTH };
  return {
    panel,
    portrait: texture ? { texture, left, top, width: faceWidth, height: faceHeight } : undefined,
    speaker: name ? { ...column, name, top: top - 1, height: nameHeight } : undefined,
    speech: { ...column, top: top - 1 + nameHeight, height: mostLines * lineHeight },
    mostLines,
  };
}

/** The choices stand on the box. A few short ones keep to its right end, clear of the face of whoever speaks. */
export function placeChoices(
  paint: Painter,
  { panel }: DialogueBox,
  choices: readonly string[],
): Partial<Menu> {
  const lines = choices.flatMap((choice) => paint.wrap(choice, { width: CHOICES.textWidth }));
  const isNarrow = paint.width > paint.height && lines.length <= 2 * choices.length && lines.length <= 8;
  return {
    bottom: panel.height + MARGIN + 1,
    right: panel.left,
    width: isNarrow ? CHOICES.width : panel.width,
  };
}

/** `arrowDrop` is how far the arrow has bobbed down, and is undefined for no arrow. */
export function drawBox(
  paint: Painter,
  box: DialogueBox,
  typed: string,
  colors: MenuColors,
  arrowDrop?: number,
) {
  const { panel, portrait, speaker, speech } = box;
  drawPanel(paint, panel, colors);
  if (portrait) paint.image(portrait.texture, portrait.left, portrait.top, portrait.width, portrait.height);
  if (speaker) drawParagraph(paint, speaker.name, speaker, colors.focus);
  drawParagraph(paint, typed, speech, colors.text);
  if (arrowDrop === undefined) return;
  const [right, bottom] = [panel.left + panel.width - PADDING, panel.top + panel.height - PADDING];
  paint.text('▼', right, bottom - 10 + arrowDrop, { color: colors.focus, align: 'right' });
}
