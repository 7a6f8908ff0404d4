/** The state of one night in the house, which every part of the game shares. */
import { type Game, type Place, restorePlace, type Saves, type Sound, type Ui, type Vec3 } from 'enfilade';
import { type Item, isItem } from './items.ts';
import type { Settings } from './settings.ts';

/** What a save holds. */
export interface Progress {
  carried: Item[];
  /** Keys that have been turned, and oil that has been poured. */
  spent: Item[];
  /** The names of the notes that have been read. */
  read: string[];
  seconds: number;
  faints: number;
  /** Whether the porter has introduced himself. */
  met?: boolean;
  /** The lamps that are not as the night began. */
  switched?: string[];
  place?: Place;
}

export type Phase = 'title' | 'opening' | 'playing' | 'fainting' | 'waking' | 'ending' | 'over';

export interface Night {
  phase: Phase;
  /** Seconds since the phase began. */
  since: number;
  progress: Progress;
  /** Her feet, while the level has her. */
  widow?: { position: Vec3 };
  readonly settings: Settings;
  readonly audio: Sound;
  readonly screen: Ui;
  readonly ledger: Saves<Progress>;
}

export const newProgress = (): Progress => ({ carried: [], spent: [], read: [], seconds: 0, faints: 0 });

export function isProgress({ carried, spent, read, seconds, faints, switched = [] }: Progress): boolean {
  return (
    carried.every(isItem) &&
    spent.every(isItem) &&
    [read, switched].every(Array.isArray) &&
    [seconds, faints].every(Number.isFinite)
  );
}

export const hasFound = ({ carried, spent }: Progress, item: Item) =>
  carried.includes(item) || spent.includes(item);

export function spend(progress: Progress, item: Item): void {
  progress.carried = progress.carried.filter((other) => other !== item);
  progress.spent.push(item);
}

export function enter(night: Night, phase: Phase): void {
  night.phase = phase;
  night.since = 0;
}

/** A door's `locked` key names the item that opens it. */
export function lockDoors(game: Game, { spent }: Progress): void {
  for (const door of game.doors) {
    const key = door.thing.entity?.properties.locked;
    if (isItem(key)) door.locked = !spent.includes(key);
  }
}

/** Starts a new night, or goes on with a saved one. */
export function begin(game: Game, night: Night, progress = newProgress()): void {
  night.progress = progress;
  for (const door of game.doors) door.openness = 0;
  game.flashlight = null;
  if (progress.place) restorePlace(game, progress.place);
  else if (game.pack.level) game.player.pose = game.pack.level.spawn;
  lockDoors(game, progress);
  night.screen.closeAll();
  enter(night, 'waking');
}

/** What to do next, for a player who has lost the thread. */
export function objective(progress: Progress): string {
  const steps: [done: boolean, todo: string][] = [
    [hasFound(progress, 'torch'), 'Go in. A torch has been left for you.'],
    [hasFound(progress, 'ruby_key'), 'Look for a key below stairs, in the west wing.'],
    [progress.spent.includes('ruby_key'), 'The ruby door is in the hall.'],
    [hasFound(progress, 'jade_key'), 'Search the east wing, as far as the ferns.'],
    [progress.spent.includes('jade_key'), 'The jade door is upstairs.'],
    [hasFound(progress, 'moon_key'), 'Her own rooms lie along the gallery. One has a cradle.'],
    [hasFound(progress, 'oil'), 'A lamp needs oil. Try the end of the gallery.'],
  ];
  // The torch may be left where it lies, so it is asked for only until something else is found.
  const [first, ...needed] = steps;
  const hasBegun = needed.some(([done]) => done);
  const next = (hasBegun ? needed : [first, ...needed]).find(([done]) => !done);
  return next?.[1] ?? 'Light her lamp, in the chapel at the top of the stair.';
}
