/** A vertex's color, from its material, its paint and its light. */

import { easeUnder, GAMMA, toDisplay } from '../color.ts';
import type { BakeMaterial } from '../materials.ts';
import { CORNER } from '../mesh/faces.ts';
import type { Colorer } from './lamp-colors.ts';
import { applyTone, type Tone } from './tone.ts';

/** The vertex color that leaves a texel as it is. */
export const NEUTRAL = 128;
/** A little over full brightness, so that a white wall beside a lamp can reach it. */
const PLAIN_CEILING = 1.08;
/** For a texture's mean color. Much past this, its paler texels would all clip to white. */
const TEXTURE_CEILING = 1.3;

/**
 * The factor that keeps a lit plain color, whose brightest channel is `peak`, from clipping. One that clipped
 * would lose its shading and its hue, and it has no texture to show its shape instead.
 */
export const plainFit = (peak: number, ceiling = PLAIN_CEILING): number =>
  peak > 0 ? easeUnder(peak, ceiling) / peak : 1;

/** Without a tone, the mesh is not lit. */
function colorerFor(
  { material, color, emissive, tint }: BakeMaterial,
  paint: number[],
  tone?: Tone,
): Colorer {
  const textured = material.texture !== undefined;
  const reflects = Math.max(...color) > 0;
  const surface = color.map((value, channel) => toDisplay(value * paint[channel]));
  const glow = emissive.map((value, channel) => toDisplay(value * (reflects ? 1 : paint[channel])) ** GAMMA);
  const mean = tint.map(toDisplay);
  // Quake's own renderer lets textures clip, and its mappers light for that.
  const fits = tone !== undefined && !(textured && tone.model === 'quake');
  return (light) => {
    if (tone) applyTone(tone, light);
    for (let channel = 0; channel < 3; channel++)
      light[channel] = surface[channel] * (tone ? light[channel] : 1);
    const peak = Math.max(light[0] * mean[0], light[1] * mean[1], light[2] * mean[2]);
    const fit = fits ? plainFit(peak, textured ? TEXTURE_CEILING : PLAIN_CEILING) : 1;
    for (let channel = 0; channel < 3; channel++) {
      let shown = light[channel] * fit;
      if (glow[channel] > 0) shown = (shown ** GAMMA + glow[channel] * light[3]) ** (1 / GAMMA);
      light[channel] = Math.min(255, shown * (textured ? NEUTRAL : 255));
    }
  };
}

/** Returns the colorer for a row of a mesh's corner values. */
export function vertexColorers(
  values: Float64Array,
  bakeMaterials: BakeMaterial[],
  tone?: Tone,
): (row: number) => Colorer {
  /** For each material, the last paint that it had. Most levels have none, which is white. */
  const known: { paint: number[]; colorer: Colorer }[] = [];
  return (row) => {
    const at = row * CORNER.width + CORNER.paint;
    const material = values[row * CORNER.width + CORNER.material];
    const last = known[material]?.paint;
    if (!last || last[0] !== values[at] || last[1] !== values[at + 1] || last[2] !== values[at + 2]) {
      const paint = [values[at], values[at + 1], values[at + 2]];
      known[material] = { paint, colorer: colorerFor(bakeMaterials[material], paint, tone) };
    }
    return known[material].colorer;
  };
}
