/** Moving props: butterflies that wander over the inner beds. */
import type { Game, PropPlacement, Vec3 } from 'enfilade';
import { hash } from '../art/random.ts';

const COUNT = 72;
const COURTS_Z = [39, 0, -39];
const TINTS: Vec3[] = [
  [1.2, 1.2, 1.1],
  [1.3, 1.1, 0.2],
  [0.4, 0.7, 1.4],
  [1.4, 0.6, 0.1],
];

export function addButterflies(game: Game): void {
  const now: Required<PropPlacement> = {
    position: [0, 0, 0],
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
    tint: TINTS[0],
  };
  const flock = game.props.add('butterfly', Array(COUNT).fill(now), { moving: true });
  let time = 0;
  function fly(seconds: number): void {
    time += seconds;
    for (let i = 0; i < COUNT; i++) {
      const [phase, reach] = [hash(i, 1) * 7, 1.5 + hash(i, 2) * 2.5];
      const angle = phase + (time * 1.1) / reach;
      const flap = Math.sin(time * 17 + phase * 9);
      now.position[0] = (i & 1 ? 5 : -5) + Math.cos(angle) * reach;
      now.position[1] = 1.1 + Math.sin(angle * 5) * 0.3 + flap * 0.02;
      now.position[2] = COURTS_Z[i % 3] + (i & 2 ? 5 : -5) - Math.sin(angle) * reach;
      now.rotation[1] = Math.sin(angle / 2);
      now.rotation[3] = Math.cos(angle / 2);
      now.scale[0] = 0.8 - flap * 0.4;
      now.scale[1] = 1.1 + flap;
      now.tint = TINTS[(i >> 2) % TINTS.length];
      flock.place(i, now);
    }
  }
  fly(0);
  game.on('frame', fly);
}
