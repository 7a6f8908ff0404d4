/** Moves the night from phase to phase, and sets its mood. Fades are made of fog, so they work in a headset too. */
import type { Fog, Game, Plugin, Pose, Vec3 } from 'enfilade';
import { switchTorch } from './house.ts';
import { ITEMS } from './items.ts';
import { enter, type Night, type Phase } from './night.ts';

export const GLOOM = { color: '#05060c', near: 7, far: 42 } satisfies Fog;
const DAWN = '#ffe9c0';
const MUSIC: Record<Phase, string> = {
  title: 'theme',
  opening: 'wind',
  waking: 'wind',
  playing: 'wind',
  fainting: 'wind',
  ending: 'dawn',
  over: 'dawn',
};
/** Seconds. */
const WAKING = 1.2;
const FAINTING = 1.5;
const ENDING = { speaks: 3.5, shown: 8, faded: 11 };
/** Metres between footsteps. */
const STRIDE = 1.35;

/** The house from its gate. The view drifts, so that the title is not a still. */
export function titleView(seconds: number): Pose {
  const sway = Math.sin(seconds / 7);
  return [sway * 0.9 - 0.3, 1.3, 23.6, sway * 3.5 - 1, 11];
}

/** Draws back down the aisle from the lamp, to watch her rise. */
function stepBack({ player }: Game, seconds: number): void {
  const view: Pose = [0.5, 6.1, -18.1, 2, 6];
  const share = seconds * 0.7;
  const from = player.pose;
  from[3] -= Math.round((from[3] - view[3]) / 360) * 360;
  player.pose = from.map((part, index) => part + (view[index] - part) * share) as Pose;
}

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
      // Nothing but the player moves the view in a headset.
      const directed = input.device !== 'xr';
      if (phase === 'title' && directed) player.pose = titleView(since);
      if (phase === 'title' || phase === 'opening' || phase === 'over') return;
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
        game.flashlight = null;
        if (since > ENDING.speaks && since - seconds <= ENDING.speaks)
          night.screen.say('“There. Now he will see it.”', 4);
        if (directed) stepBack(game, seconds * Math.min(1, since));
        fade(game, DAWN, (ENDING.faded - since) / (ENDING.faded - ENDING.shown));
        player.controlled = !directed || since >= ENDING.faded;
        if (since >= ENDING.faded) onOver();
      }
    });
  };
}
