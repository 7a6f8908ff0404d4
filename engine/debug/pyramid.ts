/** The main camera's depth pyramid, as a picture of its mips. */
import type { Game } from '../api.ts';
import { internalsOf } from '../internals.ts';
import { UNIT } from '../renderer/programs.ts';
import { type PyramidMip, readMips } from '../renderer/read-pyramid.ts';

/** Metres at which a depth is drawn half as bright as the nearest. */
const HALF_BRIGHT = 10;
const EMPTY = [24, 34, 78];

/** No mips while `hzb` is not at work. */
export async function readPyramid(game: Game): Promise<PyramidMip[]> {
  const { gl, renderer } = internalsOf(game);
  const props = renderer?.propViews[0];
  return props?.selection.occludes && props.textures[UNIT.uPyramid] ? readMips(gl, props) : [];
}

/** Near is bright, and what is empty, and so hides nothing, is blue. */
export function mipImage({ width, height, metres }: PyramidMip): ImageData {
  const image = new ImageData(width, height);
  metres.forEach((depth, at) => {
    const grey = (255 * HALF_BRIGHT) / (HALF_BRIGHT + depth);
    image.data.set([...(depth === Infinity ? EMPTY : [grey, grey, grey]), 255], at * 4);
  });
  return image;
}
