/** A small synthesiser: voices are functions of time, mixed onto a tape that is saved as a WAV. */
import { clamp, dice } from '../random.ts';

/** Samples a second: a quarter of a compact disc's, as the console's games often used. */
const RATE = 11025;
const TURN = 2 * Math.PI;

/** Called once for each sample, in order, with the seconds since the voice began. */
export type Voice = (time: number) => number;

export const sine = (hertz: number, time: number) => Math.sin(TURN * hertz * time);

/** The frequency of a MIDI note. */
export const pitch = (note: number) => 440 * 2 ** ((note - 69) / 12);

/** Something struck. Each partial is a multiple of the pitch, a loudness and a rate of decay. */
export function struck(hertz: number, partials: [ratio: number, level: number, decay: number][]): Voice {
  const audible = partials.filter(([ratio]) => ratio * hertz < RATE / 2);
  return (time) =>
    clamp(time * 500) *
    audible.reduce(
      (sum, [ratio, level, decay]) => sum + sine(hertz * ratio, time) * level * Math.exp(-time * decay),
      0,
    );
}

/** Rings at `hertz` when `source` drives it; the higher `sharpness`, the narrower the band. */
export function resonant(source: Voice, hertz: (time: number) => number, sharpness: number): Voice {
  let [low, band] = [0, 0];
  return (time) => {
    const step = 2 * Math.sin((Math.PI * Math.min(hertz(time), RATE / 6)) / RATE);
    low += step * band;
    band += step * (source(time) - low - band / sharpness);
    return band / sharpness;
  };
}

export function hiss(seed: number): Voice {
  const roll = dice(seed);
  return () => roll(-1, 1);
}

/** A train of clicks, `hertz` of them a second: a hinge that sticks and slips, or a throat. */
export function pulses(hertz: (time: number) => number): Voice {
  let phase = 0;
  return (time) => {
    phase += hertz(time) / RATE;
    return Math.exp(-(phase % 1) * 9) - 0.11;
  };
}

export function fading(voice: Voice, decay: number): Voice {
  return (time) => voice(time) * Math.exp(-time * decay);
}

/** Swells and dies away over `seconds`. */
export function swelling(voice: Voice, seconds: number): Voice {
  return (time) => voice(time) * Math.sin(Math.PI * clamp(time / seconds)) ** 2;
}

export class Tape {
  private readonly samples: Float32Array;

  /** On a loop, what runs past the end comes round to the start, so there is no seam. */
  constructor(
    readonly seconds: number,
    private readonly loops = false,
  ) {
    this.samples = new Float32Array(Math.round(seconds * RATE));
  }

  add(voice: Voice, start = 0, level = 1, seconds = this.seconds): this {
    const { samples } = this;
    for (let i = 0; i < seconds * RATE; i++) {
      const at = Math.round(start * RATE) + i;
      if (this.loops || at < samples.length) samples[at % samples.length] += voice(i / RATE) * level;
    }
    return this;
  }

  /** The walls of a large room answer. */
  echo(level: number): this {
    const dry = this.samples.slice();
    const roll = dice(5);
    for (let tap = 1; tap <= 24; tap++) {
      this.add(
        (time) => dry[Math.round(time * RATE)] ?? 0,
        tap * 0.043 + roll(0, 0.03),
        level * 0.86 ** tap * (tap % 2 ? 1 : -1),
      );
    }
    return this;
  }

  /** Mono, 16 bits, as loud as it can be. */
  wav(): Uint8Array {
    const { samples } = this;
    const view = new DataView(new ArrayBuffer(44 + samples.length * 2));
    const bytes = new Uint8Array(view.buffer);
    bytes.set(new TextEncoder().encode(`RIFF....WAVEfmt ${'.'.repeat(20)}data`));
    const [PCM_MONO, TWO_BYTES_OF_16_BITS] = [0x10001, 0x100002];
    const fields = {
      4: bytes.length - 8,
      16: 16,
      20: PCM_MONO,
      24: RATE,
      28: RATE * 2,
      32: TWO_BYTES_OF_16_BITS,
      40: bytes.length - 44,
    };
    for (const [offset, value] of Object.entries(fields)) view.setUint32(Number(offset), value, true);
    const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    samples.forEach((sample, i) => {
      const tail = this.loops ? 1 : clamp((samples.length - i) / (RATE * 0.05));
      // Twelve bits are plenty, and the file packs smaller.
      view.setInt16(44 + i * 2, Math.round((sample / peak) * tail * 1900) * 16, true);
    });
    return bytes;
  }
}
