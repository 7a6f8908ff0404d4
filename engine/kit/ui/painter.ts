/**
 * Drawing at the game's resolution. Calls are recorded each frame, and the overlay is painted and sent to
 * the GPU only when the record differs from the last frame's.
 */
import { type Game, textureImage, textureSize } from '../../core/index.ts';
import type { Font } from './font.ts';

/** How `Painter.text` draws. */
export interface TextStyle {
  /** Any CSS colour; white by default. */
  color?: string;
  /** A whole number; 1 by default. */
  scale?: number;
  /** Which part of each line is at `x`; `left` by default. */
  align?: 'left' | 'center' | 'right';
  /** Wraps lines at this many pixels. */
  width?: number;
  /** False leaves out the black shadow. */
  shadow?: boolean;
}

/** What `UiSettings.draw` draws with, in pixels from the top left of the picture. */
export interface Painter {
  readonly width: number;
  readonly height: number;
  /** A line of the built-in font is 12 pixels high at scale 1. Returns the height of all the lines. */
  text(text: string, x: number, y: number, style?: TextStyle): number;
  /** The size that `text` would fill. */
  measure(text: string, style?: TextStyle): [width: number, height: number];
  /** The lines that `text` would break into. */
  wrap(text: string, style?: TextStyle): string[];
  /** Draws a texture of the pack or from `setTexture`, at its own size by default. */
  image(texture: string, x: number, y: number, width?: number, height?: number): void;
  /** The size of such a texture. */
  measureImage(texture: string): [width: number, height: number];
  /** The color may be see-through, such as `#0008`. */
  rect(x: number, y: number, width: number, height: number, color: string): void;
}

function paintLines(
  context: CanvasRenderingContext2D,
  font: Font,
  lines: string[],
  [x, y, lineHeight]: number[],
  { color = '#fff', scale = 1, align = 'left', shadow = true }: TextStyle,
): void {
  for (const offset of shadow ? [scale, 0] : [0]) {
    context.fillStyle = offset ? '#000' : color;
    context.beginPath();
    lines.forEach((line, row) => {
      let left =
        Math.round(x - font.width(line) * scale * { left: 0, center: 0.5, right: 1 }[align]) + offset;
      const top = Math.round(y) + row * lineHeight + offset;
      for (const { width, pixels } of font.glyphs(line)) {
        for (const [across, down] of pixels)
          context.rect(left + across * scale, top + down * scale, scale, scale);
        left += (width + 1) * scale;
      }
    });
    context.fill();
  }
}

/** Returns a function that runs `draw` and brings the overlay up to date with what it drew. */
export function createPainting(game: Game, font: Font): (draw: (painter: Painter) => void) => void {
  let strokes: ((context: CanvasRenderingContext2D) => void)[] = [];
  let record = '';
  let painted = '';
  /** The pictures of this frame and of the last. A texture that changes is a new picture under its old name. */
  let showing = new Set<OffscreenCanvas>();
  let shown = new Set<OffscreenCanvas>();
  const add = (details: unknown[], stroke: (typeof strokes)[number]): void => {
    record += JSON.stringify(details);
    strokes.push(stroke);
  };
  // A resize blanks the overlay.
  game.on('resize', () => {
    painted &&= 'stale';
  });

  const painter: Painter = {
    get width() {
      return game.size[0];
    },
    get height() {
      return game.size[1];
    },
    text(text, x, y, style = {}) {
      const lines = painter.wrap(text, style);
      const lineHeight = font.lineHeight(text) * (style.scale ?? 1);
      add([lines, x, y, style], (context) => paintLines(context, font, lines, [x, y, lineHeight], style));
      return lines.length * lineHeight;
    },
    measure(text, style = {}) {
      const lines = painter.wrap(text, style);
      const { scale = 1 } = style;
      return [Math.max(0, ...lines.map(font.width)) * scale, lines.length * font.lineHeight(text) * scale];
    },
    wrap: (text, { width = Infinity, scale = 1 } = {}) => [...font.wrap(text, width / scale)],
    image(name, x, y, width, height) {
      const picture = textureImage(game, name);
      if (!shown.has(picture)) painted &&= 'stale';
      showing.add(picture);
      const [left, top, across, down] = [x, y, width ?? picture.width, height ?? picture.height].map(
        Math.round,
      );
      add([name, left, top, across, down], (context) => context.drawImage(picture, left, top, across, down));
    },
    measureImage: (name) => textureSize(game, name),
    rect(x, y, width, height, color) {
      const [left, top, across, down] = [x, y, width, height].map(Math.round);
      add([left, top, across, down, color], (context) => {
        context.fillStyle = color;
        context.fillRect(left, top, across, down);
      });
    },
  };

  return (draw) => {
    strokes = [];
    record = '';
    [shown, showing] = [showing, shown];
    showing.clear();
    draw(painter);
    if (record === painted) return;
    painted = record;
    const { overlay } = game;
    overlay.context.clearRect(0, 0, painter.width, painter.height);
    for (const stroke of strokes) stroke(overlay.context);
    overlay.visible = strokes.length > 0;
    overlay.changed();
  };
}
