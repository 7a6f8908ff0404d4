/** Hangs a halo at each `env_glow` of a level. One with `flicker` also throws the unsteady light of a fire. */
import { entityClass, type Light } from 'enfilade';

export const glows = entityClass(
  'env_glow',
  { size: 1, flicker: false },
  ({ position, properties }, game) => {
    const { size, flicker } = properties;
    const halo = game.addSprite(
      { texture: 'halo', size: [size, size], upright: false, blend: 1, unlit: true },
      { position },
    );
    const fire: Light = {
      position: [position[0], position[1] + 0.3, position[2]],
      color: [0, 0, 0],
      range: 3.5,
    };
    if (flicker) game.lights.push(fire);
    let time = position[0] * 7;
    return {
      step(seconds) {
        time += seconds;
        const waver = Math.sin(time * 11) * Math.sin(time * 4.3) + 0.4 * Math.sin(time * 23);
        halo.tint.fill(0.45 + waver * (flicker ? 0.12 : 0.03));
        fire.color[0] = 0.22 + waver * 0.12;
        fire.color[1] = fire.color[0] * 0.5;
      },
      destroy() {
        halo.remove();
        if (flicker) game.lights.splice(game.lights.indexOf(fire), 1);
      },
    };
  },
);
