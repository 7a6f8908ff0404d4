/** Plays a model's clips on a thing. Clips keep game time, so they stop while the game is paused. */
import type { Game, Thing } from '../../core/index.ts';
import { needFigure } from './figure.ts';
import { Mixer } from './mixer.ts';
import type { Playhead } from './playhead.ts';
import type { Animator, ClipPlayer } from './types.ts';

/** The part of an animator or a layer that shows its playhead. */
function viewOf(playhead: Playhead): ClipPlayer {
  return {
    get clip() {
      return playhead.clip;
    },
    get time() {
      return playhead.time;
    },
    set time(seconds) {
      playhead.time = seconds;
    },
    get speed() {
      return playhead.speed;
    },
    set speed(factor) {
      playhead.speed = factor;
    },
    get duration() {
      return playhead.motion?.seconds ?? 0;
    },
    get done() {
      return playhead.done;
    },
  };
}

/**
 * Makes an animator that plays the clips of a thing's model. It ends when the thing is removed. If a load or a
 * mod replaces the model, it goes on with the new one.
 */
export function animate(game: Game, thing: Thing): Animator {
  const mixer = new Mixer(game, needFigure('animate', game, thing));
  const methods: Omit<Animator, keyof ClipPlayer | 'clips'> = {
    play: (clip, how) => mixer.play(mixer.body, clip, how),
    on: (clip, time, listener) => mixer.listen(clip, time, listener),
    layer(bone) {
      const layer = mixer.addLayer(bone);
      return Object.assign(viewOf(layer), {
        play: (clip: string, how = {}) => mixer.play(layer, clip, how),
        stop: (blend?: number) => mixer.release(layer, blend),
      });
    },
  };
  const clips = { get: () => mixer.clips, enumerable: true };
  return Object.defineProperty(Object.assign(viewOf(mixer.body), methods), 'clips', clips) as Animator;
}
