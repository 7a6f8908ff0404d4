/** The public side of props: many instances of a few models, culled one by one and drawn together. */
import type { Vec3 } from '../../cull/index.ts';
import type { Model, Quaternion } from '../../formats/pack/types.ts';

/** `game.props`: instances from the pack and from code, and the shadows that they cast. */
export interface Props {
  /**
   * Adds instances of a model, lit by the baked light where each stands. They outlive a load. Adding or
   * removing sorts all props into chunks again at the next frame, so do it seldom and in bulk.
   */
  add(model: string | Model, placements: readonly PropPlacement[], how?: { moving?: boolean }): PropGroup;
  /** Lets these prototypes lose shadows that would show, to save drawing them. `{}` undoes it. */
  limitShadows(models: readonly (string | Model)[], limits: ShadowLimits): void;
  /** The way that the light which casts shadows travels. Null follows the level's sun. */
  sun: Vec3 | null;
  /** Half the width of the shadowed space ahead of the camera, in metres. Less is sharper and cheaper. */
  shadowRange: number;
  /** What became of the props in the last frame, summed over the cameras. */
  readonly counts: Readonly<PropCounts>;
}

/** Where one prop stands. It is copied, so one object can serve many calls. */
export interface PropPlacement {
  position: Vec3;
  rotation?: Quaternion;
  scale?: Vec3;
  /** Multiplies its light. */
  tint?: Vec3;
}

/** The props of one call to `add`. */
export interface PropGroup {
  /** Replaces one placement. Only for a group added with `moving`. */
  place(index: number, placement: PropPlacement): void;
  remove(): void;
}

/** Which casters a prototype gives up. */
export interface ShadowLimits {
  /** True drops casters that are outside the view. */
  frustum?: boolean;
  /** Drops casters more than this many metres away. */
  distance?: number;
}

/** What each test removed. The first four and `stats.props` add up to all the props. */
export interface PropCounts {
  /** In chunks that rooms and portals hide. */
  baked: number;
  frustum: number;
  small: number;
  /** Hidden in the depth pyramid. */
  occluded: number;
  /** Drawn into the shadow map. */
  casters: number;
  /** Casters dropped because their whole shadow is hidden. */
  castersOccluded: number;
  /** Casters dropped by `limitShadows`. */
  castersLimited: number;
}
