/** What is drawn over the scene: the title, health, oil, the last foe's health, hints, and a map of where the player has been. */
import type { Game, Painter } from 'enfilade';
import { plaque } from '../common/screen.ts';
import { type Delve, FULL_HEALTH } from './delve.ts';
import { STEPS, TILE } from './maze.ts';

export const PAPER = '#e8dcc0';
export const GOLD = '#ffd777';
const JADE = '#40e090';
const BLOOD = '#e03830';
/** Pixels from one cell of the map to the next, and cells from its middle to its edge. */
const PITCH = 8;
const REACH = 3;

const HELP = {
  keyboard: 'Click attack   Q swap   F drink   I inventory   Shift run',
  gamepad: 'RT attack   RB swap   LB drink   Y inventory',
  touch: 'Left thumb walks, right thumb looks',
  xr: 'Swing, or pull the trigger   A swap   X inventory',
};

/** North is up. A doorway that leads somewhere new is gold. */
function drawMap(paint: Painter, { player, input }: Game, { floor, visited }: Delve): void {
  const half = (REACH + 0.5) * PITCH;
  // A touch screen has buttons at the top right.
  const [middleX, middleY] =
    input.device === 'touch' ? [half + 8, half + 48] : [paint.width - half - 6, half + 6];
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

function drawBar(paint: Painter, [x, y, width, height]: number[], share: number, color: string): void {
  const filled = Math.ceil(width * share);
  paint.rect(x - 1, y - 1, width + 2, height + 2, '#000c');
  paint.rect(x, y, filled, height, color);
  paint.rect(x, y, filled, 1, '#fff6');
}

function drawStatus(paint: Painter, { hero, depth, since, screen }: Delve): void {
  const failing = hero.health <= FULL_HEALTH / 4 && since % 0.6 < 0.3;
  drawBar(paint, [7, 7, 84, 7], hero.health / FULL_HEALTH, failing ? '#ffb0a0' : BLOOD);
  paint.text(`${hero.health}`, 96, 4, { color: PAPER });
  drawBar(paint, [7, 17, 84, 3], hero.oil, GOLD);
  if (screen.menu) return;
  paint.text(`Floor ${depth}`, 6, 22, { color: PAPER });
  if (hero.bag.key) paint.text('Key', 92, 22, { color: JADE, align: 'right' });
  if (hero.weapon === 'crossbow')
    paint.text(`Bolts ${hero.bag.bolts}`, 6, 32, { color: hero.bag.bolts ? PAPER : BLOOD });
}

/** The sight, which marks a hit, and under it the health of what was hit. */
function drawAim(paint: Painter, { xr }: Game, { struck, since }: Delve): void {
  const [x, y] = [paint.width >> 1, paint.height >> 1];
  const age = struck ? since - struck.at : Infinity;
  if (!xr.active) paint.rect(x - 1, y - 1, 2, 2, age < 0.2 ? BLOOD : '#fffa');
  if (!struck || age > (struck.foe.health ? 4 : 0.8)) return;
  const { name, health, fullHealth } = struck.foe;
  drawBar(paint, [x - 30, paint.height - 14, 60, 4], health / fullHealth, BLOOD);
  paint.text(name.toUpperCase(), x, paint.height - 28, { color: PAPER, align: 'center' });
}

export function drawHud(paint: Painter, game: Game, delve: Delve): void {
  const { height } = paint;
  const { phase, screen, depth, since } = delve;
  if (phase === 'title') drawTitle(paint);
  if (phase !== 'playing') return;
  drawStatus(paint, delve);
  if (screen.menu) return;
  drawMap(paint, game, delve);
  drawAim(paint, game, delve);

  const { target } = game.player;
  if (target) {
    const verb = target.model === 'pedlar' ? 'Talk' : delve.hero.bag.key ? 'Go down' : 'Try the door';
    plaque(
      paint,
      `${game.input.device === 'touch' ? 'Tap' : screen.hint('use')}: ${verb}`,
      height / 2 + 24,
      GOLD,
    );
  } else if (depth === 1 && since < 12 && delve.visited.size < 2) {
    // On a touch screen, above the thumbs.
    const top = game.input.device === 'touch' ? height / 2 + 16 : height - 56;
    plaque(paint, 'Find the jade key, and the door that it opens.', top, GOLD);
    plaque(paint, HELP[game.input.device], top + 20, PAPER);
  }
}
