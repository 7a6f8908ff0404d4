/** Plays a model's clips on a thing. Clips keep game time, so they stop while the game is paused. */
import { InputError } from '../../../formats/pack/error.ts';
import { needName } from '../../../formats/pack/nearest.ts';
import type { Clip, Model } from '../../../formats/pack/types.ts';
import type { Game, Thing } from '../../api/game.ts';
import type { Writable } from '../../scene/internals.ts';
import { clipSeconds, mixPoses, restPose, sampleClip } from './pose.ts';
import { createSkinner } from './skin.ts';

/** Plays the clips of one thing's model. */
export interface Animator {
  /** The names of the model's clips. */
  readonly clips: string[];
  readonly clip: string | undefined;
  /** Seconds into the clip. */
  time: number;
  /** 1 by default; negative plays backward. */
  speed: number;
  /** Whether a clip that does not loop has reached its end. */
  readonly done: boolean;
  /**
   * Blends from the present pose to a clip, over `blend` seconds (0.15 by default). It loops unless `loop`
   * is false. Asking for the clip that is already playing leaves it undisturbed.
   */
  play(clip: string, how?: { loop?: boolean; blend?: number }): void;
}

function bind(model: Model | undefined) {
  if (!model?.rig) return undefined;
  const rest = restPose(model.rig);
  const clips = new Map(model.rig.clips.map((clip): [string, Clip] => [clip.name, clip]));
  return {
    rest,
    clips,
    pose: rest.slice(),
    before: rest.slice(),
    skin: createSkinner(model.vertices, model.rig),
  };
}

/**
 * Makes an animator that plays the clips of a thing's model. It ends when the thing is removed. If a load or a
 * mod replaces the model, it goes on with the new one.
 */
export function animate(game: Game, thing: Thing): Animator {
  let model = thing.geometry;
  let rig = bind(model);
  if (!rig) {
    throw new InputError(
      'animate',
      `model "${thing.model ?? ''}" has no animation. Export it with its armature and actions.`,
    );
  }
  let looping = true;
  /** How much of the earlier pose is left, and how fast it goes. */
  let left = 0;
  let fading = 0;
  let posedAt = NaN;

  const animator: Writable<Animator> = {
    clips: [...rig.clips.keys()],
    clip: undefined,
    time: 0,
    speed: 1,
    done: false,
    play(clip, { loop = true, blend = 0.15 } = {}) {
      if (!rig) return;
      needName('clip', clip, rig.clips);
      looping = loop;
      if (clip === animator.clip && !animator.done) return;
      rig.before.set(rig.pose);
      left = blend > 0 && animator.clip !== undefined ? 1 : 0;
      fading = 1 / blend;
      posedAt = NaN;
      Object.assign(animator, { clip, time: 0, done: false });
      if (animator.speed < 0) animator.time = clipSeconds(rig.clips.get(clip) as Clip);
      show();
    },
  };

  function show(): void {
    const clip = rig?.clips.get(animator.clip ?? '');
    if (!rig || !clip || posedAt === animator.time) return;
    posedAt = animator.time;
    rig.pose.set(rig.rest);
    sampleClip(clip, animator.time, rig.pose);
    if (left > 0) mixPoses(rig.pose, rig.before, left);
    thing.setVertices(rig.skin(rig.pose));
  }

  function step(seconds: number): void {
    const clip = rig?.clips.get(animator.clip ?? '');
    if (!clip) return;
    const length = clipSeconds(clip);
    const time = animator.time + seconds * animator.speed;
    animator.time = looping ? ((time % length) + length) % length || 0 : Math.max(0, Math.min(length, time));
    animator.done = !looping && animator.time === (animator.speed < 0 ? 0 : length);
    if (left > 0) posedAt = NaN;
    left -= seconds * fading;
  }

  function frame(): void {
    if (!game.things.includes(thing)) {
      for (const stop of listeners) stop();
      return;
    }
    if (thing.geometry !== model) {
      model = thing.geometry;
      rig = bind(model);
      animator.clips = [...(rig?.clips.keys() ?? [])];
      [left, posedAt] = [0, NaN];
    }
    if (thing.visible) show();
  }

  const listeners = [game.on('step', step), game.on('frame', frame)];
  return animator;
}
