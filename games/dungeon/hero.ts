/** The hero's controls, footsteps, lamp and wounds. */
import { addFootsteps, flash, type Game, type Light, rumble, shake } from 'enfilade';
import type { Delve } from './delve.ts';
import { cellAt } from './floor.ts';

/** Seconds that a full lamp burns. */
const BURNS = 240;

/** On a touch screen the first two buttons lie under the thumb, and a tap on the view both attacks and uses. */
export function controls({ input }: Game): void {
  Object.assign(input.bindings, {
    use: ['KeyE', 'Mouse0', 'Pad2', 'XRRightTrigger', 'XRLeftTrigger'],
    jump: [],
    attack: ['Mouse0', 'Space', 'Pad7', 'Pad0', 'TouchAttack', 'XRRightTrigger', 'XRLeftTrigger'],
    swap: ['KeyQ', 'Mouse2', 'Pad5', 'TouchSwap', 'XRRightA'],
    inventory: ['KeyI', 'Pad3', 'TouchBag', 'XRLeftA'],
    drink: ['KeyF', 'Pad4', 'XRLeftGrip'],
  });
}

export function hurtHero(game: Game, { hero, audio, phase }: Delve, damage: number): void {
  if (phase !== 'playing') return;
  hero.health = Math.max(0, hero.health - damage);
  audio.play('hurt');
  flash(game, { seconds: 0.45 });
  shake(game, { strength: 3.5 });
  rumble(game, { strength: 1, seconds: 0.25 });
}

/** The lamp's light and the fog close in as its oil burns down. */
export function addHero(game: Game, delve: Delve, onDeath: () => void): void {
  const { player } = game;
  const flame: Light = { position: [0, 0, 0], color: [0, 0, 0], range: 1 };
  let sight = 0;
  Object.assign(player, { walkSpeed: 3, runSpeed: 5, jumpHeight: 0 });
  game.lights.push(flame);
  addFootsteps(game, {
    step: (floor) =>
      delve.audio.play('step', {
        volume: 0.3,
        rate: /planks|rug|runner/.test(floor) ? 0.7 : 1 + Math.random() * 0.2,
      }),
  });

  game.on('step', (seconds) => {
    const { hero } = delve;
    delve.since += seconds;
    if (delve.phase === 'playing') {
      const before = hero.oil;
      hero.oil = Math.max(0, before - seconds / BURNS);
      if (before > 0.15 && hero.oil <= 0.15) delve.screen.say('Your lamp is low. It needs oil.');
      const cell = cellAt(delve.floor.cells, player.position);
      if (cell >= 0) delve.visited.add(cell);
      if (hero.health === 0) onDeath();
    }
    const fallen = delve.phase === 'over' && !game.xr.active;
    player.eyeHeight = fallen ? Math.max(0.4, 1.5 - delve.since * 2) : 1.5;

    const strength = Math.min(1, hero.oil * 4);
    const glow =
      (0.2 + 0.28 * strength) * (1 + Math.sin(delve.since * 9) * Math.sin(delve.since * 3.7) * 0.08);
    flame.position = [player.position[0], player.position[1] + 1.3, player.position[2]];
    flame.color = [glow, glow * 0.8, glow * 0.52];
    flame.range = 3 + 4.5 * strength;
    const far = Math.round((8 + 24 * strength) * 10) / 10;
    if (far !== sight) game.setOptions({ look: { fog: { color: '#040409', near: far / 5, far } } });
    sight = far;
  });
}
