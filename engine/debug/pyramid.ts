/** The main camera's depth pyramid, as a picture of its mips. */
import type { Game } from '../api/game.ts';
import { type PyramidMip, readMips } from '../renderer/read-pyramid.ts';
import { internalsOf } from '../scene/internals.ts';

/** The colours of 1, 3, 9, 27 and 81 metres. Equal steps are equal ratios, so a room and a court both read. */
const RAMP = [
  [255, 250, 225],
  [255, 190, 80],
  [215, 85, 70],
  [105, 40, 110],
  [35, 25, 75],
];
const RAMP_RATIO = 3;
const EMPTY = [8, 9, 14];

/** No mips while `hzb` is not at work. */
export async function readPyramid(game: Game): Promise<PyramidMip[]> {
  const { renderer, props, views } = internalsOf(game);
  const selection = props.selections.get(views[0]);
  return renderer && selection?.occludes
    ? readMips(renderer.device, selection.occlusion, views[0].eye.near)
    : [];
}

function colorOf(metres: number): number[] {
  if (metres === Infinity) return EMPTY;
  const place = Math.min(RAMP.length - 1, Math.log(Math.max(1, metres)) / Math.log(RAMP_RATIO));
  const [near, far] = [RAMP[Math.floor(place)], RAMP[Math.ceil(place)]];
  return near.map((channel, c) => channel + (far[c] - channel) * (place % 1));
}

/** Near is bright, and what is empty, and so hides nothing, is black. */
export function mipImage({ width, height, metres }: PyramidMip): ImageData {
  const image = new ImageData(width, height);
  metres.forEach((depth, at) => {
    image.data.set([...colorOf(depth), 255], at * 4);
  });
  return image;
}
