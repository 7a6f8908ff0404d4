/** Every sound of the sample game, by name. */
import { dice } from '../random.ts';
import { fading, hiss, pitch, pulses, resonant, sine, struck, swelling, Tape, type Voice } from './synth.ts';

const tine = (note: number) =>
  struck(pitch(note), [
    [1, 1, 2.2],
    [2, 0.15, 5],
    [5.4, 0.2, 14],
  ]);
const bell = (note: number) =>
  struck(pitch(note), [
    [0.5, 0.5, 0.7],
    [1, 1, 1],
    [1.19, 0.5, 1.4],
    [2, 0.5, 2],
    [2.76, 0.3, 3],
  ]);
const knock = (hertz: number, decay: number, seed = 1) =>
  fading(
    resonant(hiss(seed), () => hertz, 5),
    decay,
  );

function strings(note: number, seconds: number): Voice {
  const hertz = pitch(note);
  return swelling(
    (time) =>
      [1, 2, 3, 4].reduce(
        (sum, n) => sum + (sine(hertz * n, time) + sine(hertz * n * 1.004, time)) / n ** 1.6,
        0,
      ),
    seconds,
  );
}

/** The widow's song, in three-time: a note and its length in beats. */
const SONG = [
  [69, 2],
  [72, 1],
  [76, 2],
  [74, 1],
  [72, 1],
  [71, 1],
  [69, 1],
  [71, 3],
  [69, 2],
  [72, 1],
  [77, 2],
  [76, 1],
  [74, 1],
  [72, 1],
  [68, 1],
  [69, 3],
];

function sing(tape: Tape, beat: number, voice: (note: number, seconds: number) => Voice): Tape {
  let start = 0;
  for (const [note, beats] of SONG) {
    tape.add(voice(note, beats * beat), start, 1, 3);
    start += beats * beat;
  }
  return tape;
}

function accompany(tape: Tape, chords: number[][], seconds: number): Tape {
  for (const [bar, chord] of chords.entries()) {
    for (const note of chord) tape.add(strings(note, seconds * 1.4), bar * seconds, 0.1, seconds * 1.4);
  }
  return tape;
}

function hum(note: number, seconds: number): Voice {
  const wavering: Voice = (time) => {
    const phase = time + 0.0004 * sine(5.2, time);
    return (
      sine(pitch(note), phase) + 0.22 * sine(pitch(note) * 2, phase) + 0.07 * sine(pitch(note) * 3, phase)
    );
  };
  return swelling(wavering, seconds + 0.3);
}

const chimes = (notes: number[], gap: number) =>
  notes.reduce((tape, note, i) => tape.add(tine(note), i * gap), new Tape(notes.length * gap + 1)).echo(0.2);

export const sounds = {
  theme: () => {
    const tape = sing(new Tape(12, true), 0.5, (note) => tine(note + 12));
    return accompany(
      tape,
      [
        [45, 52, 60],
        [40, 52, 59],
        [41, 53, 60],
        [40, 52, 57],
      ],
      3,
    ).echo(0.25);
  },
  dawn: () => {
    const major = (note: number) => note + Number(note === 72 || note === 77);
    const tape = sing(new Tape(12, true), 0.5, (note) => tine(major(note) + 12));
    return accompany(
      tape,
      [
        [45, 57, 61],
        [40, 56, 59],
        [38, 57, 62],
        [45, 57, 64],
      ],
      3,
    ).echo(0.25);
  },
  humming: () => sing(new Tape(10.8, true), 0.45, hum).echo(0.3),
  wind: () => {
    const tape = new Tape(8, true);
    for (const gust of [0, 1, 2, 3]) {
      const howl = resonant(hiss(gust), (time) => 190 + gust * 45 + 70 * sine(0.15, time), 9);
      tape.add(swelling(howl, 5), gust * 2, 1, 5);
    }
    return tape.add((time) => sine(55, time) * 0.012 + sine(58.25, time) * 0.008);
  },
  fire: () => {
    const [tape, roll] = [
      new Tape(2.5, true).add(
        resonant(hiss(2), () => 110, 1.5),
        0,
        0.5,
      ),
      dice(3),
    ];
    for (let spark = 0; spark < 36; spark++)
      tape.add(fading(hiss(spark), roll(150, 500)), roll(0, 2.5), roll() ** 3, 0.05);
    return tape;
  },
  clock: () => new Tape(2, true).add(knock(1500, 90), 0, 1, 0.2).add(knock(1050, 80), 1, 1, 0.2).echo(0.1),
  step: () => new Tape(0.25).add(knock(130, 32), 0, 2).add(knock(700, 70, 2), 0.015, 0.35),
  creak: () => {
    const hinge = resonant(
      pulses((time) => 55 + time * 110 + 18 * sine(4, time)),
      (time) => 750 + time * 420,
      9,
    );
    return new Tape(1).add(knock(1200, 60), 0, 0.7).add(swelling(hinge, 0.85), 0.08, 2).echo(0.12);
  },
  shut: () => new Tape(0.7).add(knock(85, 13), 0, 3).add(knock(1300, 70), 0.04, 0.4).echo(0.2),
  rattle: () =>
    [0, 0.09, 0.22, 0.3].reduce(
      (tape, at, i) => tape.add(knock(i % 2 ? 500 : 1400, 45, i), at),
      new Tape(0.5),
    ),
  unlock: () => new Tape(0.6).add(knock(1700, 50)).add(knock(600, 25), 0.2, 1.5).add(tine(93), 0.2, 0.04),
  paper: () =>
    new Tape(0.35).add(swelling(hiss(4), 0.14)).add(
      swelling(
        resonant(hiss(5), () => 1800, 1),
        0.22,
      ),
      0.1,
    ),
  click: () => new Tape(0.1).add(knock(1600, 120)),
  murmur: () =>
    new Tape(0.12).add(
      swelling(
        resonant(
          pulses(() => 112),
          () => 480,
          4,
        ),
        0.12,
      ),
    ),
  take: () => chimes([81, 84, 88], 0.09),
  sign: () => chimes([69, 76, 81, 85], 0.16),
  toll: () => new Tape(3).add(bell(50)).echo(0.2),
  thunder: () =>
    [0, 0.35, 0.6, 1.1]
      .reduce(
        (tape, at, roll) =>
          tape.add(
            fading(
              resonant(hiss(roll + 1), (time) => 55 + 260 * Math.exp(-time * 3), 1.5),
              1.4,
            ),
            at,
            1 / (roll + 1),
            3,
          ),
        new Tape(4),
      )
      .echo(0.3),
  wail: () => {
    const tape = new Tape(1.8);
    for (const detune of [1, 1.06, 1.41]) {
      const throat = pulses((time) => detune * (420 + 330 * Math.sin(time * 2.2) + 14 * sine(7, time)));
      tape.add(
        swelling(
          resonant(throat, () => 1100, 3),
          1.3,
        ),
      );
    }
    return tape.echo(0.3);
  },
} satisfies Record<string, () => Tape>;
