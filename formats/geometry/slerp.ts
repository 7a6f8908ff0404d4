/** Spherical interpolation of quaternions that lie in flat lists of numbers, as an animation's keys and poses do. */

/** Closer than about 5°, a straight line is as good as the arc. */
const NEARLY_PARALLEL = 0.999;

/** Turns the quaternion at `pose[at]` a share of the shorter way to the one at `goal[goalAt]`. */
export function slerpToward(
  pose: Float64Array,
  at: number,
  goal: ArrayLike<number>,
  goalAt: number,
  share: number,
): void {
  let cosine = 0;
  for (let k = 0; k < 4; k++) cosine += pose[at + k] * goal[goalAt + k];
  let kept = 1 - share;
  let taken = share;
  if (Math.abs(cosine) < NEARLY_PARALLEL) {
    const angle = Math.acos(Math.abs(cosine));
    const sine = Math.sin(angle);
    kept = Math.sin(kept * angle) / sine;
    taken = Math.sin(taken * angle) / sine;
  }
  if (cosine < 0) taken = -taken;
  for (let k = 0; k < 4; k++) pose[at + k] = kept * pose[at + k] + taken * goal[goalAt + k];
}
