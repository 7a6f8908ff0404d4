/** Each `env_fire` of a level throws an unsteady light, over the steady one that was baked. */
import { entityClass, type Light } from 'enfilade';

export const firelight = entityClass('env_fire', {}, ({ position }, game) => {
  const light: Light = { position, color: [0, 0, 0], range: 3 };
  let time = position[0] * 7;
  game.lights.push(light);
  return {
    step(seconds) {
      time += seconds;
      const waver = Math.sin(time * 11) * Math.sin(time * 4.3) + 0.4 * Math.sin(time * 23);
      light.color[0] = 0.2 + waver * 0.13;
      light.color[1] = light.color[0] / 2;
    },
    destroy: () => game.lights.splice(game.lights.indexOf(light), 1),
  };
});
