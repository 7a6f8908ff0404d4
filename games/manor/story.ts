/** Moves the night from phase to phase, and sets its mood. Fades are made of fog, so they work in a headset too. */
import type { Fog, Game, Plugin, Vec3 } from 'enfilade';
import { switchTorch } from './house.ts';
import { ITEMS } from './items.ts';
import { enter, type Night, type Phase } from './night.ts';

export const GLOOM = { color: '#05060c', near: 7, far: 42 } satisfies Fog;
const DAWN = '#ffe9c0';
const MUSIC: Record<Phase, string> = {
  title: 'theme',
  waking: 'wind',
  playing: 'wind',
  fainting: 'wind',
  ending: 'dawn',
  over: 'dawn',
};
/** Seconds. */
const WAKING = 1.2;
const FAINTING = 1.5;
const ENDING = { shown: 6, faded: 9 };
/** Metres between footsteps. */
const STRIDE = 1.35;

/** `clear` runs from 0, when nothing can be seen, to 1. */
function fade(game: Game, color: string, clear: number): void {
  const share = Math.min(1, Math.max(0.02, clear)) ** 2;
  game.setOptions({ look: { fog: { color, near: GLOOM.near * share, far: GLOOM.far * share } } });
}

/** The player comes round in the lodge, less the key that they were carrying. */
function comeRound(game: Game, night: Night): void {
  const { progress } = night;
  const key = progress.carried.find((item) => item.endsWith('_key'));
  const refuge = game.pack.entities.find((entity) => entity.class === 'refuge');
  progress.carried = progress.carried.filter((item) => item !== key);
  progress.faints++;
  if (refuge) game.player.teleport([...refuge.position] as Vec3, -90);
  game.player.pitch = 0;
  night.screen.say(`You come round by the porter's fire.${key ? ` She has put ${ITEMS[key]} back.` : ''}`, 6);
  enter(night, 'waking');
}

export function story(night: Night, onOver: () => void): Plugin {
  return (game) => {
    const { player, input } = game;
    Object.assign(player, { walkSpeed: 2.4, runSpeed: 4.4, jumpHeight: 0 });
    let walked = 0;

    game.on('step', (seconds) => {
      night.since += seconds;
      const { phase, since, audio } = night;
      audio.music(MUSIC[phase], 2);
      if (phase === 'title' || phase === 'over') return;
      night.progress.seconds += seconds;
      if (input.pressed('torch') && player.controlled) switchTorch(game, night);
      walked += Math.hypot(player.velocity[0], player.velocity[2]) * seconds;
      if (walked > STRIDE) {
        walked = 0;
        audio.play('step', { volume: 0.3, rate: 1 + Math.sin(since * 40) * 0.12 });
      }

      if (phase === 'waking') {
        fade(game, GLOOM.color, since / WAKING);
        if (since >= WAKING) enter(night, 'playing');
      } else if (phase === 'fainting') {
        fade(game, GLOOM.color, 0.45 * (1 - since / FAINTING));
        if (since >= FAINTING) comeRound(game, night);
      } else if (phase === 'ending') {
        fade(game, DAWN, (ENDING.faded - since) / (ENDING.faded - ENDING.shown));
        if (since >= ENDING.faded) onOver();
      }
    });
  };
}
