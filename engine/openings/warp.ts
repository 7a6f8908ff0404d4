/** A warp as a game holds it. */
import type { PlacedOpening, Vec3 } from '../../cull/index.ts';
import { follow, followBack } from '../../cull/links.ts';
import { joinWarp } from '../../cull/openings.ts';
import { RADIANS, subtract, vector } from '../../formats/geometry/in-place.ts';
import { InputError } from '../../formats/pack/error.ts';
import { needName } from '../../formats/pack/nearest.ts';
import type { Game } from '../api/game.ts';
import type { Warp } from '../play/types.ts';
import { stepsTo } from './aperture.ts';
import { type Layout, type LiveOpening, layoutOf } from './layout.ts';

const move = vector();

export class LiveWarp implements Warp {
  readonly name: string;
  readonly corners: readonly Vec3[];
  readonly normal: Vec3;
  readonly placed: PlacedOpening;
  exit: LiveWarp | undefined;
  readonly #opening: LiveOpening;
  readonly #all: Map<string, LiveWarp>;

  constructor(opening: LiveOpening, all: Map<string, LiveWarp>) {
    const { placed } = opening;
    this.name = opening.opening.name;
    this.corners = placed.corners;
    this.normal = [placed.plane[0], placed.plane[1], placed.plane[2]];
    this.placed = placed;
    this.#opening = opening;
    this.#all = all;
  }

  get to(): string | null {
    return this.exit?.name ?? null;
  }

  set to(name: string | null) {
    const exit = name === null ? undefined : needName('warp', name, this.#all);
    if (exit && !joinWarp(this.placed, exit.placed))
      throw new InputError(
        'game',
        `the warp "${this.name}" does not fit "${name}". Choose another of its size.`,
      );
    this.exit = exit;
    this.placed.exit = exit?.placed;
    const { thing, entity } = this.#opening;
    if (thing) thing.solid = !exit && entity.solid;
  }

  get turn(): number {
    return Math.atan2(this.placed.link[8], this.placed.link[0]) / RADIANS;
  }

  crossing(from: ArrayLike<number>, to: ArrayLike<number>): number | undefined {
    const share = this.exit ? stepsTo(this.placed, from, subtract(move, to, from)) : -1;
    return share >= 0 && share < 1 ? share : undefined;
  }

  carry(point: Vec3): Vec3 {
    return follow(this.placed.link, point, 1, point);
  }

  carryBack(point: Vec3): Vec3 {
    return followBack(this.placed.link, point, 1, point);
  }
}

const lists = new WeakMap<Layout, LiveWarp[]>();

function createWarps(layout: Layout): LiveWarp[] {
  const byName = new Map<string, LiveWarp>();
  const openings = layout.openings.filter(({ opening }) => opening.to !== undefined);
  const warps = openings.map((opening) => new LiveWarp(opening, byName));
  for (const warp of warps) byName.set(warp.name, warp);
  warps.forEach((warp, index) => {
    const { to = '' } = openings[index].opening;
    if (warp.placed.exit) warp.to = to;
    else
      console.warn(
        `The warp "${warp.name}" leads to "${to}", which is gone or does not fit, so it is a wall.`,
      );
  });
  lists.set(layout, warps);
  return warps;
}

/** The warps of the level that is loaded. */
export function warpsOf(game: Game): LiveWarp[] {
  const layout = layoutOf(game);
  return lists.get(layout) ?? createWarps(layout);
}
