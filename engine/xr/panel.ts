/** Flat things in a headset: the game's overlay, and the frame time, each on a panel ahead of the head. */
import type { Vec3 } from '../../cull/index.ts';
import { RADIANS } from '../../formats/geometry/in-place.ts';
import type { Overlay } from '../api/game.ts';
import { LiveOverlay } from '../scene/overlay.ts';

type Panel = NonNullable<Overlay['panel']>;

/** Metres. */
const DISTANCE = 1.3;

export const createPanel = (width: number): Panel => ({ position: [0, 0, 0], rotation: [0, 0, 0, 1], width });

/** Stands a panel upright, facing the head from `yaw` degrees and `drop` metres below it. */
export function placePanel({ position, rotation }: Panel, head: Vec3, yaw: number, drop: number): void {
  position[0] = head[0] - Math.sin(yaw * RADIANS) * DISTANCE;
  position[1] = head[1] - drop;
  position[2] = head[2] - Math.cos(yaw * RADIANS) * DISTANCE;
  rotation[1] = Math.sin((yaw * RADIANS) / 2);
  rotation[3] = Math.cos((yaw * RADIANS) / 2);
}

/** Eases a yaw toward the head's, once that is more than `slack` degrees away. */
export function follow(yaw: number, headYaw: number, slack: number, seconds: number): number {
  const away = ((((headYaw - yaw) % 360) + 540) % 360) - 180;
  return yaw + Math.sign(away) * Math.max(0, Math.abs(away) - slack) * Math.min(1, seconds * 8);
}

/** Shows the mean time between frames and the longest that the script took, twice a second. */
export function createMeter() {
  const overlay = new LiveOverlay();
  let since = 0;
  let frames = 0;
  let longest = 0;
  overlay.resize([256, 24]);
  overlay.panel = createPanel(0.7);
  return {
    overlay,
    count(now: number, scriptMilliseconds: number): void {
      frames++;
      longest = Math.max(longest, scriptMilliseconds);
      if (now - since < 500) return;
      const { context } = overlay;
      context.fillStyle = '#000';
      context.fillRect(0, 0, 256, 24);
      context.fillStyle = '#8f8';
      context.font = '16px sans-serif';
      if (since)
        context.fillText(
          `frame ${((now - since) / frames).toFixed(1)} ms   script ${longest.toFixed(1)} ms`,
          6,
          18,
        );
      overlay.changed();
      since = now;
      frames = longest = 0;
    },
  };
}
