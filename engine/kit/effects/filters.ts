/** Filters that make the display look like an old one. Each draws at the display's own resolution. */
import { addEffect, type Effect, type Game } from '../../core/index.ts';
import crt from './crt.frag.glsl?raw';
import { withDefaults } from './settings.ts';
import vhs from './vhs.frag.glsl?raw';

/** For `addCrt`. Each is from 0, for none, to 1. */
export type CrtSettings = {
  /** The bulge of the glass. */
  curve: number;
  scanlines: number;
  /** The stripes of red, green and blue. */
  mask: number;
  /** How much darker the corners are. */
  vignette: number;
};

/** For `addVhs`. Each is from 0, for none, to 1. */
export type VhsSettings = {
  /** How far color smears. */
  bleed: number;
  /** How far rows shift sideways. */
  wobble: number;
  noise: number;
  /** The band that rolls up the picture, and the tear along its foot. */
  tracking: number;
};

/** Shows the picture as on a television's tube. Add it after any other effect. A headset skips it. */
export function addCrt(game: Game, settings?: Partial<CrtSettings>): Effect<CrtSettings> {
  const uniforms = withDefaults('addCrt', { curve: 0.3, scanlines: 0.7, mask: 0.3, vignette: 0.5 }, settings);
  return addEffect(game, { glsl: crt, uniforms, resolution: 'screen' });
}

/** Shows the picture as from a worn video tape. A headset skips it. */
export function addVhs(game: Game, settings?: Partial<VhsSettings>): Effect<VhsSettings> {
  const uniforms = withDefaults('addVhs', { bleed: 0.5, wobble: 0.4, noise: 0.4, tracking: 0.5 }, settings);
  return addEffect(game, { glsl: vhs, uniforms, resolution: 'screen' });
}
