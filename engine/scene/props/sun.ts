/**
 * The space in which shadows fall: a cube ahead of the camera, with one axis along the light. It moves by
 * whole texels of the shadow map, so that a shadow's edge holds still as the camera walks.
 */
import type { Vec3 } from '../../../cull/index.ts';
import { UNITS_PER_METRE } from '../../../formats/pack/layout.ts';
import type { Game } from '../../api/game.ts';
import type { Eye } from '../../renderer/eye.ts';
import { SHADOW_SIZE, type ShadowView } from '../../renderer/frame.ts';

/** For a level that has no sun. */
const HIGH_LIGHT: Vec3 = [-0.35, -0.9, -0.25];

/** How far ahead of the eye the cube's middle is, in half widths. */
const LEAD = 0.6;

/** Across, across and along the light. */
const axes = new Float64Array(9);

/** Places the cube, and writes `planes`: its sides and its far end, since a caster may be any way toward the light. */
export function aimSun(
  { props, pack }: Game,
  eye: Eye,
  { center, toCube }: ShadowView,
  planes: Float64Array,
): void {
  const way = props.sun ?? pack.level?.sun ?? HIGH_LIGHT;
  const range = props.shadowRange * UNITS_PER_METRE;
  const texel = (range * 2) / SHADOW_SIZE;
  const yaw = Math.atan2(way[0], way[2]);
  const pitch = Math.atan2(way[1], Math.sqrt(way[0] * way[0] + way[2] * way[2]));
  for (let row = 0; row < 3; row++) {
    const heading = row ? yaw : yaw + Math.PI / 2;
    const slope = row && pitch + ((2 - row) * Math.PI) / 2;
    axes[row * 3] = Math.sin(heading) * Math.cos(slope);
    axes[row * 3 + 1] = Math.sin(slope);
    axes[row * 3 + 2] = Math.cos(heading) * Math.cos(slope);
    center[row] = Math.round(eye.origin[row] + eye.axes[6 + row] * range * LEAD);
  }
  for (let side = 0; side < 5; side++) {
    const row = side >> 1;
    const sign = side & 1 ? 1 : -1;
    let middle = 0;
    for (let a = 0; a < 3; a++) {
      toCube[row * 4 + a] = axes[row * 3 + a] / range;
      planes[side * 4 + a] = axes[row * 3 + a] * sign;
      middle += axes[row * 3 + a] * center[a];
    }
    toCube[row * 4 + 3] = (middle % texel) / range;
    planes[side * 4 + 3] = (range + texel * 2 - middle * sign) / UNITS_PER_METRE;
  }
}
