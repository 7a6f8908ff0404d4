/** Where the mouse, a finger or a controller's ray meets the picture, in its pixels. */
import type { Vec3 } from '../../../cull/index.ts';
import { type Game, rotate, subtract } from '../../core/index.ts';

export type Point = [x: number, y: number];

/** CSS pixels to one of the picture's, across and down. */
export function scalesOf({ canvas, size, options }: Game): number[] {
  const scales = [canvas.clientWidth / size[0], canvas.clientHeight / size[1]];
  return options.scaling === 'letterbox' ? scales.fill(Math.min(...scales)) : scales;
}

export function pointOnCanvas(game: Game, { offsetX, offsetY }: MouseEvent): Point {
  const { canvas, size } = game;
  const box = [canvas.clientWidth, canvas.clientHeight];
  const scales = scalesOf(game);
  return [offsetX, offsetY].map(
    (offset, axis) => size[axis] / 2 + (offset - box[axis] / 2) / scales[axis],
  ) as Point;
}

/** Undefined outside a headset, and when the ray points away from the panel. */
export function pointOnPanel({ overlay: { panel }, player: { ray }, size }: Game): Point | undefined {
  if (!panel || !ray) return undefined;
  const from = subtract([0, 0, 0], ray.from, panel.position);
  const direction: Vec3 = [...ray.direction];
  rotate(from, panel.rotation, -1);
  rotate(direction, panel.rotation, -1);
  const reach = -from[2] / direction[2];
  if (!(reach > 0 && reach < Infinity)) return undefined;
  const perMetre = size[0] / panel.width;
  return [
    size[0] / 2 + (from[0] + reach * direction[0]) * perMetre,
    size[1] / 2 - (from[1] + reach * direction[1]) * perMetre,
  ];
}
