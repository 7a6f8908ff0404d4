/**
 * Plays a cutscene that was made in the level. It keeps game time, and the game goes on under it. Skipping runs the
 * steps that are left without drawing them, so the game ends up exactly as if the player had watched.
 */

import { InputError } from '../../../formats/pack/error.ts';
import { nearest } from '../../../formats/pack/nearest.ts';
import type { Game } from '../../core/index.ts';
import { film } from './camera.ts';
import { findScript, type Script } from './script.ts';
import { castActors, Stage } from './stage.ts';

/** Settings for `playCutscene`. */
export interface CutsceneSettings {
  /** What each of its events does, by name. `skipping` is true when nobody sees it: leave out sounds and subtitles. */
  events?: Record<string, (skipping: boolean) => void>;
  /** The actions that skip it; `use` and `jump` by default. */
  skip?: string[];
  /** False fills the screen, and shows more above and below, in place of black bars. */
  letterbox?: boolean;
}

/** A cutscene that is playing, or has played. */
export interface Cutscene {
  /** Seconds along the animation, and where it ends. */
  readonly time: number;
  readonly duration: number;
  readonly done: boolean;
  /** Resolves once the player has the camera and the controls again. */
  readonly ended: Promise<{ skipped: boolean }>;
  /** Goes to the end, before the next frame is drawn. */
  skip(): void;
}

/** Seconds at the start in which a press does not skip, since it may be the one that began the cutscene. */
const DEAF_SECONDS = 0.3;

/** For each game, what ends its present cutscene at once. */
const playing = new WeakMap<Game, () => void>();

function checkEvents(script: Script, handled: string[]): void {
  const names = script.events.map(({ name }) => name);
  const stray = handled.find((name) => !names.includes(name));
  if (stray === undefined) return;
  const close = nearest(stray, names);
  const remedy = close
    ? `Did you mean "${close}"?`
    : 'Give its camera an "events" property, such as "1.5 thunder".';
  throw new InputError('playCutscene', `the cutscene "${script.title}" has no event "${stray}". ${remedy}`);
}

/**
 * Plays one of the level's cutscenes, by the name of its animation or of its camera. The player has no control until
 * it ends. A load, or another cutscene, ends it at once, with the events that it had left.
 */
export function playCutscene(
  game: Game,
  name: string,
  { events = {}, skip = ['use', 'jump'], letterbox = true }: CutsceneSettings = {},
): Cutscene {
  const script = findScript(game.pack, name);
  checkEvents(script, Object.keys(events));
  playing.get(game)?.();
  const stage = new Stage(script);
  const actors = castActors(game, script, stage);
  const pending = [...script.events];
  let skipAsked = false;
  let skipping = false;
  let resolve: (result: { skipped: boolean }) => void;

  const cutscene = {
    time: script.start,
    duration: script.motion.seconds,
    done: false,
    ended: new Promise<{ skipped: boolean }>((settle) => {
      resolve = settle;
    }),
    skip() {
      skipAsked = true;
    },
  };

  function show(): void {
    stage.seek(cutscene.time);
    for (const actor of actors) actor.follow(cutscene.time);
    for (const { lamp, node } of script.lamps) game.lamps.set(script.prefix + lamp, stage.dial(node));
  }

  function stop(): void {
    if (cutscene.done) return;
    cutscene.done = true;
    playing.delete(game);
    for (const undo of undoings) undo();
    resolve({ skipped: skipping });
  }

  function advanceTo(time: number): void {
    if (cutscene.done) return;
    const isLast = time >= cutscene.duration;
    cutscene.time = Math.min(time, cutscene.duration);
    show();
    while (pending.length > 0 && (isLast || pending[0].time <= time)) {
      const [{ name }] = pending.splice(0, 1);
      if (Object.hasOwn(events, name)) events[name](skipping);
    }
    if (isLast) stop();
  }

  function cutShort(): void {
    skipping ||= cutscene.time < cutscene.duration;
    advanceTo(Infinity);
  }

  function step(seconds: number): void {
    if (cutscene.time - script.start > DEAF_SECONDS)
      skipAsked ||= skip.some((action) => game.input.pressed(action));
    advanceTo(cutscene.time + seconds);
  }

  function frame(): void {
    skipping ||= skipAsked;
    while (skipping && !cutscene.done) game.step();
  }

  show();
  const undoings = [
    game.hold('control'),
    film(game, script, () => cutscene.time, letterbox),
    ...actors.map(({ leave }) => leave),
    game.on('step', step),
    game.on('frame', frame),
    game.on('unload', cutShort),
    game.on('destroy', stop),
  ];
  playing.set(game, cutShort);
  return cutscene;
}
