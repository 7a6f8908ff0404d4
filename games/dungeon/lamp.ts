/** The player's lamp, which is also their life. Its light and the fog close in as the oil burns down. */
import type { Light, Plugin } from 'enfilade';
import type { Delve } from './delve.ts';
import { cellAt } from './floor.ts';

/** Seconds: that a full lamp burns, and that a fade takes. */
const BURNS = 120;
export const FADE = 0.7;
/** Metres between footsteps. */
const STRIDE = 1.5;

export function lamp(delve: Delve, onOut: () => void): Plugin {
  return (game) => {
    const { player } = game;
    const flame: Light = { position: [0, 0, 0], color: [0, 0, 0], range: 1 };
    let [walked, sight] = [0, 0];
    Object.assign(player, { walkSpeed: 3, runSpeed: 5, jumpHeight: 0 });
    game.lights.push(flame);

    function burn(seconds: number): void {
      const speed = Math.hypot(player.velocity[0], player.velocity[2]);
      // Running fans the flame, so it saves no oil. It is for getting away.
      delve.oil = Math.max(0, delve.oil - (seconds / BURNS) * Math.max(1, speed / player.walkSpeed));
      const cell = cellAt(delve.floor.cells, player.position);
      if (cell >= 0) delve.visited.add(cell);
      walked += speed * seconds;
      if (walked > STRIDE) {
        walked = 0;
        delve.audio.play('step', { volume: 0.3, rate: 1 + Math.sin(delve.since * 40) * 0.12 });
      }
      if (delve.oil === 0) onOut();
    }

    game.on('step', (seconds) => {
      delve.since += seconds;
      delve.chill = Math.max(0, delve.chill - seconds);
      if (delve.phase === 'playing') burn(seconds);
      const { phase, since, oil } = delve;
      const strength = Math.min(1, oil * 3);
      const glow = (0.25 + 0.3 * strength) * (1 + Math.sin(since * 9) * Math.sin(since * 3.7) * 0.08);
      flame.position = [player.position[0], player.position[1] + 1.3, player.position[2]];
      flame.color = [glow, glow * 0.76, glow * 0.45];
      flame.range = 3 + 3.5 * strength;

      // Fades are made of fog, so they work in a headset too.
      const clear = phase === 'falling' ? 1 - since / FADE : phase === 'playing' ? since / FADE : 1;
      const far = Math.max(0.1, Math.round((5 + 27 * strength) * Math.min(1, clear) * 10) / 10);
      if (far !== sight) game.setOptions({ look: { fog: { color: '#040409', near: far / 5, far } } });
      sight = far;
    });
  };
}
