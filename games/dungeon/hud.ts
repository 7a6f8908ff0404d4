/** What is drawn over the scene: the title, the oil, the key, and a map of where the player has been. */
import type { Game, Painter } from 'enfilade';
import { plaque } from '../common/screen.ts';
import type { Delve } from './delve.ts';
import { STEPS, TILE } from './maze.ts';

const PAPER = '#e8dcc0';
const GOLD = '#ffd777';
const JADE = '#40e090';
/** Pixels from one cell of the map to the next, and cells from its middle to its edge. */
const PITCH = 8;
const REACH = 3;

const HELP = {
  keyboard: 'Click to look   WASD walk   Shift run   Esc menu',
  gamepad: 'Sticks walk and look   Start menu',
  touch: 'Left thumb walks, right thumb looks',
  xr: 'Point at the door, and pull the trigger',
};

/** North is up. A doorway that leads somewhere new is gold. */
function drawMap(paint: Painter, { player }: Game, { floor, visited }: Delve): void {
  const half = (REACH + 0.5) * PITCH;
  const [middleX, middleY] = [paint.width - half - 6, half + 6];
  const [hereX, hereZ] = [0, 2].map((axis) => Math.round(player.position[axis] / TILE));
  const known = new Set([...visited].map((at) => `${floor.cells[at].x},${floor.cells[at].z}`));
  paint.rect(middleX - half - 2, middleY - half - 2, 2 * half + 4, 2 * half + 4, '#0009');
  for (const at of visited) {
    const { x, z, doors } = floor.cells[at];
    if (Math.max(Math.abs(x - hereX), Math.abs(z - hereZ)) > REACH) continue;
    const [left, top] = [middleX + (x - hereX) * PITCH, middleY + (z - hereZ) * PITCH];
    paint.rect(left - 3, top - 3, 6, 6, at === floor.stair ? JADE : '#6c6658');
    for (const [dx, dz] of doors.map((side) => STEPS[side]))
      paint.rect(
        left + dx * 4 - 1,
        top + dz * 4 - 1,
        2,
        2,
        known.has(`${x + dx},${z + dz}`) ? '#6c6658' : GOLD,
      );
  }
  const yaw = (player.yaw * Math.PI) / 180;
  paint.rect(middleX - 1 - Math.sin(yaw) * 2, middleY - 1 - Math.cos(yaw) * 2, 2, 2, '#ff7050');
  paint.rect(middleX - 1, middleY - 1, 2, 2, '#fff');
}

function drawTitle(paint: Painter): void {
  const middle = paint.width / 2;
  for (let band = 0; band < 8; band++) {
    paint.rect(0, 0, paint.width, 50 + band * 5, '#04040924');
    paint.rect(0, paint.height - 66 - band * 5, paint.width, 120, '#04040924');
  }
  paint.text('THE ENDLESS', middle, 12, { color: PAPER, align: 'center' });
  paint.text('DUNGEON', middle, 22, { color: GOLD, align: 'center', scale: 3 });
}

export function drawHud(paint: Painter, game: Game, delve: Delve): void {
  const { width, height } = paint;
  const { phase, screen, oil, depth, since } = delve;
  if (phase === 'title') drawTitle(paint);
  if (phase !== 'playing') return;
  if (delve.chill > 0) paint.rect(0, 0, width, height, `rgb(120 230 220 / ${(delve.chill / 2).toFixed(2)})`);

  paint.image('oil', 4, 2, 24, 24);
  paint.rect(31, 8, 62, 7, '#000c');
  paint.rect(32, 9, Math.ceil(60 * oil), 5, oil < 0.2 ? '#ff6040' : GOLD);
  paint.text(`Floor ${depth}`, 31, 16, { color: PAPER });
  if (delve.taken.has('key')) paint.image('key', 96, 0);
  drawMap(paint, game, delve);
  if (screen.menu) return;

  if (game.player.target?.entity?.class === 'descent') {
    const verb = delve.taken.has('key') ? 'Go down' : 'Try the door';
    plaque(
      paint,
      game.input.device === 'touch' ? verb : `${screen.hint('use')}: ${verb}`,
      height / 2 + 24,
      GOLD,
    );
  } else if (depth === 1 && since < 10 && delve.visited.size < 2) {
    plaque(paint, 'Find the key and its door before your lamp goes out.', height - 62, GOLD);
    plaque(paint, HELP[game.input.device], height - 20, PAPER);
  }
}
