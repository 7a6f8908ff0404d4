/** The passes of a frame, in the order drawn. An index list is sorted by pass, so each is one draw call. */
import { PASS } from '../../formats/pack/layout.ts';

export const OPAQUE = 0;
export const DOUBLE_SIDED = 1;
/** From here on the fragment shader drops back faces, so one pass serves both kinds of triangle. */
export const MASKED = 2;
export const BLENDED = 3;
export const SUBTRACTED = 4;
export const PASSES = 5;

/** From a cluster's pass, or `passOf` a material. */
export function drawPass(packPass: number): number {
  const kind = packPass & ~PASS.doubleSided;
  return kind === PASS.opaque ? (packPass ? DOUBLE_SIDED : OPAQUE) : kind + 1;
}
