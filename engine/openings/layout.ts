/** A level's mirrors and warps, each with the thing that it belongs to. `mirrors` and `warps` share one of these. */
import { createOpenings, type PlacedOpening } from '../../cull/index.ts';
import { type ListedOpening, listOpenings } from '../../formats/pack/openings.ts';
import type { Game, LoadedLevel, Thing } from '../api/game.ts';

export interface LiveOpening extends ListedOpening {
  placed: PlacedOpening;
  thing: Thing | undefined;
}

export interface Layout {
  openings: LiveOpening[];
  /** The same, as culling takes them. */
  placed: PlacedOpening[];
  /** The index of the opening that each plain wall stands in for. */
  walls: Map<Thing, number>;
}

const layouts = new WeakMap<LoadedLevel, Layout>();

function createLayout({ pack, level, things }: Game): Layout {
  const listed = listOpenings(pack);
  const placed = createOpenings(level.graph, listed);
  const thingOf = new Map(things.map((thing) => [thing.entity, thing]));
  const openings = listed.map((each, index) => ({
    ...each,
    placed: placed[index],
    thing: thingOf.get(each.entity),
  }));
  const walls = new Map<Thing, number>();
  openings.forEach(({ thing, opening }, index) => {
    if (thing && opening.wall) walls.set(thing, index);
  });
  const layout = { openings, placed, walls };
  layouts.set(level, layout);
  return layout;
}

export const layoutOf = (game: Game): Layout => layouts.get(game.level) ?? createLayout(game);
