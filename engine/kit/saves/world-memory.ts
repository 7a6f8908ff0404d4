/** Keeps each level as the player left it, and hands all of that to a save. */
import type { Entity, Game, LoadedLevel, Plugin } from '../../core/index.ts';
import { needGame } from '../refusals.ts';
import { type EntityState, entityMemories } from './entity-memory.ts';
import { type LevelState, rememberLevel, restoreLevel } from './level-state.ts';
import { type Place, type PlayerState, rememberPlayer, restorePlayer } from './place.ts';

interface RememberedLevel extends LevelState {
  entities?: Record<string, EntityState>;
}

/** Every level that the player has been in, and where the player is, as plain data for a save. */
export interface WorldState extends PlayerState {
  /** The name of the level that the player is in. */
  level: string;
  levels: Record<string, RememberedLevel>;
}

/** The plugin that `worldMemory` returns. */
export interface WorldMemory extends Plugin {
  snapshot(): WorldState;
  /**
   * Makes the next load start from a snapshot, or from a `Place`, or with nothing from a new game. Call it
   * before `createGame`, or follow it with `game.load`.
   */
  restore(state?: WorldState | Place): void;
}

/** One stay in a level, from its load to the next. */
interface Visit {
  level: LoadedLevel;
  name: string;
  /** Where a restored snapshot puts the player. */
  player?: PlayerState;
  readers: [name: string, read: () => EntityState][];
  /** The level as it was set up. Absent before that, and once it is left. */
  built?: { state: LevelState; standing: Set<Entity | undefined> };
}

const standingIn = (game: Game) => new Set(game.things.map(({ entity }) => entity));

function entitiesOf(game: Game, { readers, built }: Visit): Record<string, EntityState> {
  const states = new Map<string, EntityState>();
  for (const [name, read] of readers) states.set(name, { ...states.get(name), ...read() });
  const stillStanding = standingIn(game);
  for (const entity of built?.standing ?? [])
    if (entity && !stillStanding.has(entity)) states.set(entity.name, { removed: true });
  return Object.fromEntries(states);
}

/**
 * Lays a level's state over its older record, so that a door of a mod that is now off is kept. Whatever is as
 * the level was built is dropped: the save stays small, and a later change to the level shows.
 */
function merged(
  older: RememberedLevel | undefined,
  now: RememberedLevel,
  built: RememberedLevel,
): RememberedLevel {
  const kinds = Object.keys(now) as (keyof RememberedLevel)[];
  const changes = kinds.map((kind) => {
    const differs = ([name, state]: [string, unknown]) =>
      JSON.stringify(state) !== JSON.stringify(built[kind]?.[name] ?? {});
    return [kind, Object.fromEntries(Object.entries({ ...older?.[kind], ...now[kind] }).filter(differs))];
  });
  return Object.fromEntries(changes);
}

/**
 * A plugin that remembers each level's doors and lamps, the entities that were removed, and the changes to an entity's
 * `properties`. Levels go by their pack's name, or by `levelName`, which is asked as each one arrives.
 */
export function worldMemory({ levelName }: { levelName?(game: Game): string } = {}): WorldMemory {
  let levels = new Map<string, RememberedLevel>();
  /** What `restore` was given, until the next level arrives. */
  let pending: { state?: WorldState | Place } | undefined;
  let visit: Visit | undefined;
  let attached: Game | undefined;

  /** Whichever plugin first hears of a new level starts its visit, so their order does not matter. */
  function visitOf(game: Game): Visit {
    if (visit?.level === game.level) return visit;
    const name = levelName?.(game) ?? game.pack.about.name;
    const state = pending?.state;
    const saved = state && 'doors' in state ? { level: name, levels: { [name]: state } } : state;
    if (pending) levels = new Map(Object.entries(saved?.levels ?? {}));
    visit = { level: game.level, name, player: saved?.level === name ? state : undefined, readers: [] };
    pending = undefined;
    return visit;
  }

  function record(game: Game): void {
    if (!visit?.built) return;
    const now = { ...rememberLevel(game), entities: entitiesOf(game, visit) };
    levels.set(visit.name, merged(levels.get(visit.name), now, visit.built.state));
  }

  const plugin: Plugin = (game) => {
    attached = game;

    function recall(entity: Entity): EntityState | undefined {
      const { name } = visitOf(game);
      return levels.get(name)?.entities?.[entity.name];
    }

    function arrive(): void {
      const here = visitOf(game);
      for (const thing of [...game.things]) if (thing.entity && recall(thing.entity)?.removed) thing.remove();
      here.built = { state: rememberLevel(game), standing: standingIn(game) };
      restoreLevel(game, levels.get(here.name) ?? { doors: {} });
      if (here.player) restorePlayer(game, here.player);
      here.player = undefined;
    }

    function leave(): void {
      record(game);
      if (visit) visit.built = undefined;
    }

    entityMemories.set(game, {
      recall,
      watch: ({ name }, read) => visitOf(game).readers.push([name, read]),
      leave,
    });
    game.on('unload', leave);
    // A load reports progress only when every plugin is set up. So `arrive` comes after their listeners, and
    // what was saved wins over what they do to a new level, such as locking its doors.
    const stop = game.on('progress', () => {
      stop();
      game.on('level', arrive);
    });
    return () => {
      attached = visit = undefined;
    };
  };

  return Object.assign(plugin, {
    snapshot(): WorldState {
      const game = needGame('worldMemory', attached);
      const { name, player } = visitOf(game);
      record(game);
      const { pose, flashlight } = player ?? rememberPlayer(game);
      return structuredClone({ level: name, pose, flashlight, levels: Object.fromEntries(levels) });
    },
    restore(state?: WorldState | Place) {
      pending = { state: typeof state === 'object' && state ? structuredClone(state) : undefined };
    },
  });
}
