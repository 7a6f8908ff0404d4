/** The sounds of a fight. */
import { fading, hiss, pulses, resonant, sine, struck, swelling, Tape } from '../../art/sound/synth.ts';

const knock = (hertz: number, decay: number, seed = 1) =>
  fading(
    resonant(hiss(seed), () => hertz, 5),
    decay,
  );
const thump = (hertz: number) => fading((time) => sine(hertz * (1 - time), time), 16);
const ring = (hertz: number, decay: number) =>
  struck(hertz, [
    [1, 1, decay],
    [1.52, 0.7, decay * 1.3],
    [2.37, 0.6, decay * 1.7],
    [3.9, 0.4, decay * 3],
  ]);
/** A voice whose pitch slides, through a mouth that rings at `vowel` hertz. */
const cry = (from: number, to: number, vowel: number, seconds: number) =>
  swelling(
    resonant(
      pulses((time) => from + ((to - from) * time) / seconds + 9 * sine(23, time)),
      () => vowel,
      4,
    ),
    seconds,
  );
const rush = (from: number, to: number, seconds: number) =>
  swelling(
    resonant(hiss(3), (time) => from + ((to - from) * time) / seconds, 3),
    seconds,
  );
const bones = (count: number, gap: number, tape: Tape) =>
  Array.from({ length: count }).reduce<Tape>(
    (mix, _, at) =>
      mix.add(knock(700 + ((at * 370) % 900), 55, at), at * gap + (at % 3) * 0.013, 1 - at / count / 1.5),
    tape,
  );

export const fightSounds = {
  swish: () => new Tape(0.3).add(rush(1500, 350, 0.26)),
  clang: () => new Tape(0.7).add(ring(820, 11), 0, 0.3).add(knock(1600, 60)).echo(0.12),
  twang: () =>
    new Tape(0.45)
      .add(
        fading(
          pulses((time) => 150 - time * 90),
          13,
        ),
        0,
        0.5,
      )
      .add(knock(900, 70))
      .add(rush(1700, 900, 0.2), 0.02, 0.5),
  thud: () => new Tape(0.3).add(knock(320, 28)).add(thump(130), 0, 0.2),
  hurt: () =>
    new Tape(0.45)
      .add(thump(90), 0, 0.3)
      .add(knock(400, 30))
      .add(cry(170, 105, 600, 0.3), 0.03),
  coins: () =>
    [1900, 2300, 2050, 2600].reduce(
      (tape, hertz, at) => tape.add(ring(hertz, 20), at * 0.055),
      new Tape(0.5),
    ),
  gulp: () =>
    [0, 0.2, 0.4].reduce(
      (tape, at) =>
        tape.add(
          swelling((time) => sine(170 + time * 900, time), 0.13),
          at,
        ),
      new Tape(0.6),
    ),
  blaze: () =>
    new Tape(0.7)
      .add(
        fading(
          resonant(hiss(8), (time) => 120 + 900 * Math.exp(-time * 9), 1.5),
          7,
        ),
      )
      .add(thump(80), 0, 0.4),
  'skeleton-notice': () => bones(8, 0.06, new Tape(1).add(cry(62, 84, 520, 0.7), 0, 1.2)).echo(0.2),
  'skeleton-attack': () =>
    new Tape(0.75).add(cry(70, 110, 700, 0.35), 0, 0.6).add(rush(1000, 250, 0.25), 0.45),
  'skeleton-hit': () => bones(3, 0.03, new Tape(0.35).add(thump(160), 0, 0.15)),
  'skeleton-die': () => bones(16, 0.055, new Tape(1.3).add(thump(110), 0.6, 0.15)).echo(0.15),
  'hexer-notice': () =>
    [0, 0.16, 0.32]
      .reduce((tape, at) => tape.add(cry(430 - at * 200, 330, 1250, 0.14), at), new Tape(0.9))
      .echo(0.25),
  'hexer-attack': () =>
    new Tape(1.2)
      .add(
        swelling((time) => sine(200 + time * 260, time) + sine(283 + time * 370, time), 1),
        0,
        0.1,
      )
      .add(rush(300, 1400, 0.4), 0.7),
  'hexer-hit': () => new Tape(0.35).add(knock(300, 26)).add(cry(400, 300, 1100, 0.22), 0.03, 0.6),
  'hexer-die': () =>
    new Tape(1.3)
      .add(cry(480, 150, 1000, 0.8))
      .add(thump(100), 0.66, 0.25)
      .echo(0.25),
};
