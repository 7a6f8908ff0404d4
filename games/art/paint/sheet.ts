/**
 * A sheet to paint a texture on. Beside its colour each texel has a height, and `relief` turns the
 * heights into highlights and shadows from the upper left: shading painted in, as it was in 1998.
 */
import { clamp, clouds, hash, wrap } from '../random.ts';
import { everywhere, type Shape } from './shapes.ts';

export type Color = [red: number, green: number, blue: number];
/** `0xrrggbb`, channels from 0 to 255, or a colour for each texel. */
export type Ink = number | Color | ((x: number, y: number) => Ink);

export interface Touch {
  /** How far the shape stands out, in texels; negative to sink it. */
  raise?: number;
  /** The width of the slope up to that height. */
  bevel?: number;
  opacity?: number;
  /** The width of the edge's blur. */
  soft?: number;
}

export function colorOf(ink: Ink, x = 0, y = 0): Color {
  if (typeof ink === 'function') return colorOf(ink(x, y), x, y);
  return typeof ink === 'number' ? [ink >> 16, (ink >> 8) & 255, ink & 255] : ink;
}

export function mix(a: Ink, b: Ink, share: number): Ink {
  const t = clamp(share);
  return (x, y) => {
    const to = colorOf(b, x, y);
    return colorOf(a, x, y).map((from, i) => from + (to[i] - from) * t) as Color;
  };
}

export function shade(ink: Ink, gain: number): Ink {
  return (x, y) => colorOf(ink, x, y).map((channel) => channel * gain) as Color;
}

/** The colour `share` of the way along a run of colours. */
export function ramp(inks: Ink[], share: number): Ink {
  const place = clamp(share, 0, 0.9999) * (inks.length - 1);
  return mix(inks[Math.floor(place)], inks[Math.floor(place) + 1], place % 1);
}

export class Sheet {
  readonly colors: Color[];
  /** How much of each texel is painted. Under a half, it is left clear. */
  readonly cover: Float32Array;
  private readonly heights: Float32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.colors = Array.from({ length: width * height }, () => [0, 0, 0]);
    this.cover = new Float32Array(width * height);
    this.heights = new Float32Array(width * height);
  }

  private each(visit: (x: number, y: number, i: number) => void): this {
    for (let i = 0; i < this.colors.length; i++) {
      visit((i % this.width) + 0.5, Math.floor(i / this.width) + 0.5, i);
    }
    return this;
  }

  fill(ink: Ink): this {
    return this.draw(everywhere, ink);
  }

  /** With `null` for ink, only the height changes. */
  draw(shape: Shape, ink: Ink | null, { raise = 0, bevel = 1, opacity = 1, soft = 1 }: Touch = {}): this {
    return this.each((x, y, i) => {
      const distance = shape(x, y);
      const cover = clamp(0.5 - distance / soft) * opacity;
      if (cover === 0) return;
      this.heights[i] += raise * Math.sin((clamp((0.5 - distance) / bevel) * Math.PI) / 2);
      if (ink === null) return;
      this.cover[i] += cover * (1 - this.cover[i]);
      this.colors[i] = colorOf(mix(this.colors[i], ink, cover / this.cover[i]), x, y);
    });
  }

  /** Multiplies each texel. */
  tone(gain: (x: number, y: number) => number): this {
    return this.each((x, y, i) => {
      this.colors[i] = colorOf(shade(this.colors[i], gain(x, y)));
    });
  }

  /** Age: broad stains and a fine grain. */
  wear(stain = 0.25, grain = 0.08, seed = 1): this {
    return this.tone((x, y) => {
      const blot = clouds(x / this.width, y / this.height, 3, 3, seed) - 0.5;
      return 1 + blot * stain * 2 + (hash(x | 0, y | 0, seed) - 0.5) * grain;
    });
  }

  relief(strength = 0.2): this {
    const at = (x: number, y: number) =>
      this.heights[wrap(Math.floor(y), this.height) * this.width + wrap(Math.floor(x), this.width)];
    return this.tone((x, y) => {
      const slope = (at(x + 1, y) - at(x - 1, y)) * 0.5 + (at(x, y + 1) - at(x, y - 1)) * 0.85;
      const overhang =
        Math.max(0, at(x - 1, y - 2) - at(x, y)) + Math.max(0, at(x + 2, y + 1) - at(x, y)) / 2;
      return clamp(1 + slope * strength - overhang * strength * 0.35, 0.35, 1.7);
    });
  }
}

export interface Painting {
  size: [width: number, height: number];
  /** The width and height of one repeat on a wall. Without it, the picture is stretched over each face. */
  metres?: [number, number];
  /** 16 unless given. */
  colors?: number;
  paint(sheet: Sheet): void;
}

export function tiled(size: Painting['size'], metres: [number, number], paint: Painting['paint']): Painting {
  return { size, metres, paint };
}

export function fitted(size: Painting['size'], paint: Painting['paint'], colors = 16): Painting {
  return { size, colors, paint };
}
