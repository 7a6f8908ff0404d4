/** The film that opens a new game: the house, her lamp, the widow on the stair, and back out to the gate. */
import type { Vec3 } from 'enfilade';
import { along, ease, filmGltf, mix, type Shot } from '../../art/build/film.ts';

/** Seconds at which the shots after the first begin. */
const CHAPEL = 7;
const TURN = 12.5;
const STAIR = 16;
const GATE = 22;

const LAMP: Vec3 = [0, 6.2, -22.8];
const BY_THE_LAMP: Vec3 = [0.85, 4.75, -21.75];
/** The player's eye at the spawn, so that the last frame is the first of the game. */
const PLAYER: Vec3 = [0, 1.53, 22.5];

/** Her feet and her yaw. She waits by the lamp, turns at the bell, and then comes down the stair. */
function widowAt(seconds: number): [Vec3, number] {
  if (seconds < STAIR) return [BY_THE_LAMP, mix(40, 172, ease(seconds, TURN + 0.7, TURN + 2.3))];
  const share = Math.min(1, (seconds - STAIR) / (GATE - STAIR));
  // She glides to the foot of the stair, sees the camera, and comes at it.
  const gliding = along(share, [0, 3.9, -6.2], [0, 3.1, -5.2], [0, 1.9, -3.4], [0, 0.55, -0.6]);
  return [along(ease(share, 0.8, 1.04), gliding, [0.12, 0, 1.85]), 180];
}

const shots: Shot[] = [
  {
    name: 'Roofs',
    seconds: CHAPEL,
    at: (share) => [
      along(ease(share, -0.2, 1.2), [-5, 8.5, 19], [-2, 5, 22], [3.4, 1.6, 20]),
      along(ease(share, -0.2, 1.1), [3, 11.5, 9], [1, 8, 9], [-0.6, 4.4, 9]),
      mix(38, 46, share),
    ],
  },
  {
    name: 'Aisle',
    seconds: TURN - CHAPEL,
    at: (share) => [
      along(share, [-0.5, 5.3, -13.2], [0, 5.8, -17.6]),
      along(share, [0.2, 6.9, -23], [0.3, 6.2, -23]),
      mix(42, 34, share),
    ],
  },
  {
    name: 'Face',
    seconds: STAIR - TURN,
    at: (share) => [
      along(share, [0.55, 6.05, -19.6], [0.62, 6.15, -20.2]),
      along(ease(share, 0.1, 0.7), LAMP, [0.7, 6.27, -21.75]),
      mix(30, 24, share),
      mix(0, -5, ease(share, 0.3)),
    ],
  },
  {
    name: 'Stair',
    seconds: GATE - STAIR,
    at(share) {
      const [[x, y, z]] = widowAt(mix(STAIR, GATE, share));
      return [
        along(ease(share), [0.9, 0.8, 2.6], [0.15, 1.45, 2.4]),
        [x, y + mix(1.25, 1.5, share), z],
        mix(30, 48, share * share),
        mix(6, -3, share),
      ];
    },
  },
  {
    name: 'Gate',
    seconds: 5,
    at(share) {
      const back = 1 - (1 - share) ** 3;
      const eye = along(back, [0, 1.53, 10.2], PLAYER);
      return [eye, [0, eye[1], eye[2] - 1], mix(36, 50, back)];
    },
  },
];

export const openingFilm = (): string =>
  filmGltf({
    name: 'Opening',
    aspect: 2.2,
    shots,
    actors: [
      { name: 'apparition', properties: { class: 'apparition', model: 'widow', solid: 0 }, at: widowAt },
    ],
    events: {
      house: 0.8,
      lightning: 3.4,
      chapel: CHAPEL,
      lamp: CHAPEL + 0.5,
      bell: TURN,
      stair: STAIR,
      reach: GATE - 1.6,
      gate: GATE,
    },
  });
