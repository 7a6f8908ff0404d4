/** What `ui` shows near the bottom of the picture: a passing message, and the progress of a load. */
import type { Game } from '../../core/index.ts';
import type { MenuColors } from './menu-view.ts';
import type { Painter } from './painter.ts';

/** How far the touch controls reach from the bottom corners, in CSS pixels. */
const THUMB_PIXELS = 150;

/** With `floor`, it stands on that row of the picture. */
export function drawMessage(
  paint: Painter,
  game: Game,
  text: string,
  colors: MenuColors,
  floor?: number,
): void {
  const { width, height } = paint;
  // A line keeps clear of the thumbs: above them on an upright screen, and between them on a wide one.
  const thumbs = game.input.device === 'touch' ? (THUMB_PIXELS * height) / game.canvas.clientHeight : 0;
  const [inset, lift] = width < height ? [20, thumbs] : [Math.min(Math.max(20, thumbs), width / 4), 0];
  const style = { width: width - 2 * inset, align: 'center', color: colors.text } as const;
  const [across, down] = paint.measure(text, style);
  const y = (floor ?? height - lift - 15) - down - 8;
  paint.rect((width - across) / 2 - 5, y, across + 10, down + 5, '#000a');
  paint.text(text, width / 2, y + 2, style);
}

export function drawProgress(paint: Painter, fraction: number, colors: MenuColors): void {
  const { width, height } = paint;
  paint.rect(width / 2 - 61, height - 15, 122, 7, '#000');
  paint.rect(width / 2 - 60, height - 14, 120, 5, colors.border);
  paint.rect(width / 2 - 60, height - 14, 120 * fraction, 5, colors.focus);
}
