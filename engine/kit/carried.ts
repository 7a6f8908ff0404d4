import type { Body } from '../core/index.ts';

/** The player's weapons, which the player's own shots and blows pass through. */
export const carried = new WeakSet<Body>();
