/** In a headset the torch is in the player's hand, and shines where that points. */
import { createModel, type Plugin } from 'enfilade';
import type { Night } from './night.ts';

const SIDES = 8;
const BRASS = [0.85, 0.62, 0.25];
const LEATHER = [0.3, 0.17, 0.11];
const GLASS = [1, 0.95, 0.75];
/** From the butt to the middle of the lens: z, the radius there, and the color of the band that ends there. */
const PROFILE: [z: number, radius: number, color: number[]][] = [
  [0.085, 0, BRASS],
  [0.085, 0.02, BRASS],
  [0.065, 0.02, BRASS],
  [-0.055, 0.018, LEATHER],
  [-0.09, 0.034, BRASS],
  [-0.12, 0.034, BRASS],
  [-0.13, 0, GLASS],
];

/** Turned on a lathe. Each band has its own vertices, so that its color has a hard edge. */
function torchModel() {
  const shape = { positions: [] as number[], colors: [] as number[], indices: [] as number[] };
  for (let band = 1; band < PROFILE.length; band++) {
    const first = shape.positions.length / 3;
    for (let side = 0; side < SIDES; side++) {
      const angle = (side / SIDES) * 2 * Math.PI;
      for (const [z, radius] of [PROFILE[band - 1], PROFILE[band]]) {
        shape.positions.push(Math.cos(angle) * radius, Math.sin(angle) * radius, z);
        // The house is dark, so it brings its own light from above.
        shape.colors.push(...PROFILE[band][2].map((part) => part * (0.5 + 0.25 * Math.sin(angle))));
      }
      const [here, next] = [first + side * 2, first + ((side + 1) % SIDES) * 2];
      shape.indices.push(here, here + 1, next, next, here + 1, next + 1);
    }
  }
  return createModel({ ...shape, materials: [{ unlit: true }], lit: true });
}

export function heldTorch(night: Night): Plugin {
  return (game) => {
    const torch = game.addThing(torchModel(), { visible: false });
    game.on('frame', () => {
      const { left, right, main } = game.xr.hands;
      const held = main.tracked && night.progress.carried.includes('torch');
      left.thing = right.thing = undefined;
      torch.visible = held;
      if (held) main.thing = torch;
      if (!game.flashlight) return;
      game.flashlight.position = held ? main.position : undefined;
      game.flashlight.direction = held ? main.direction : undefined;
    });
  };
}
