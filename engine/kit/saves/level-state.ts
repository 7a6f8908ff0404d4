/** What the engine itself knows of a level's state. Both `rememberPlace` and `worldMemory` keep it. */
import { linkWarps } from '../../../cull/links.ts';
import type { Door, Game } from '../../core/index.ts';

export interface DoorState {
  open: boolean;
  locked: boolean;
  /** Present when it has swung the other way. */
  flipped?: boolean;
  /** Present when it was caught on its way, as a lift may be. */
  openness?: number;
}

export interface LevelState {
  doors: Record<string, DoorState>;
  /** The brightness of each lamp. */
  lamps?: Record<string, number>;
  /** Where each warp leads. */
  warps?: Record<string, string | null>;
}

const stateOf = ({ opening, locked, flipped, openness }: Door): DoorState => ({
  open: opening,
  locked,
  ...(flipped && { flipped }),
  ...(openness !== Number(opening) && { openness }),
});

export function rememberLevel({ doors, lamps, warps }: Game): LevelState {
  return {
    doors: Object.fromEntries(doors.map((door) => [door.name, stateOf(door)])),
    lamps: Object.fromEntries(lamps.names.map((name) => [name, lamps.get(name)])),
    ...(warps?.length && { warps: Object.fromEntries(warps.map(({ name, to }) => [name, to])) }),
  };
}

/** A save may have been edited, so whatever is not of the right shape is passed over. */
export function restoreLevel(game: Game, state: LevelState): void {
  for (const door of game.doors) {
    const saved = state?.doors?.[door.name];
    if (typeof saved?.open !== 'boolean') continue;
    const { open, openness = -1 } = saved;
    door.locked = saved.locked === true;
    door.flipped = saved.flipped === true;
    door.openness = Number.isFinite(openness) && openness >= 0 && openness <= 1 ? openness : Number(open);
    door.opening = open;
  }
  for (const name of game.lamps.names) {
    const saved = state?.lamps?.[name];
    if (typeof saved === 'number' && Number.isFinite(saved)) game.lamps.set(name, saved);
  }
  for (const warp of game.warps ?? []) {
    const saved = state?.warps?.[warp.name];
    const exit = game.warps?.find(({ name }) => name === saved);
    if (saved === null || (exit && exit !== warp && linkWarps(warp.corners, exit.corners)))
      warp.to = exit?.name ?? null;
  }
}
