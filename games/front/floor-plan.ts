/** Both floors from above, with the rooms that were drawn lit up and a mark for the camera. */
import type { Game } from 'enfilade';

const UPSTAIRS = 3;
const GAP = 3;

/** Returns a function that redraws the plan. */
export function floorPlan(canvas: HTMLCanvasElement, game: Game): () => void {
  const { rooms } = game.level;
  const pen = canvas.getContext('2d');
  const [west, north] = [0, 2].map((axis) => Math.min(...rooms.map((room) => room.min[axis])));
  const [east, south] = [0, 2].map((axis) => Math.max(...rooms.map((room) => room.max[axis])));
  const scale = canvas.width / (east - west + 1);
  const drop = (y: number) => (y > UPSTAIRS ? 0 : south - north + GAP - 2);
  return () => {
    if (!pen) return;
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.setTransform(scale, 0, 0, scale, (0.5 - west) * scale, (0.5 - north) * scale);
    for (const { name, min, max } of rooms) {
      pen.fillStyle = game.stats.rooms.includes(name) ? '#d9a94e' : '#ffffff24';
      for (const down of new Set([drop(min[1]), drop(max[1] - 4.5)])) {
        pen.fillRect(min[0] + 0.25, min[2] + 0.25 + down, max[0] - min[0] - 0.5, max[2] - min[2] - 0.5);
      }
    }
    const [x, y, z, yaw] = game.camera.pose;
    pen.translate(x, z + drop(y - 1.5));
    pen.rotate((-yaw * Math.PI) / 180);
    pen.fillStyle = '#1a0d08';
    pen.fill(new Path2D('M0 -2L1.4 1.5L0 0.7L-1.4 1.5Z'));
  };
}
