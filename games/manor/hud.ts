/** What is drawn over the scene: the title, what the player carries, where they are and what they can use. */
import type { Game, Painter } from 'enfilade';
import { plaque } from '../common/screen.ts';
import { ITEMS, isItem } from './items.ts';
import type { Night } from './night.ts';
import { drawOpening } from './opening.ts';

const PAPER = '#e8dcc0';
const GOLD = '#ffd777';

const HELP = {
  keyboard: (hint: (action: string) => string) =>
    `Click to look   ${['forward', 'left', 'back', 'right'].map(hint).join('')} walk   ${hint('run')} run   Esc menu`,
  gamepad: (hint: (action: string) => string) => `Sticks walk and look   ${hint('run')} run   Start menu`,
  touch: () => 'Left thumb walks, right thumb looks',
  xr: () => 'Point at things, and pull the trigger',
};

function verb(game: Game): string | undefined {
  const { target } = game.player;
  if (!target) return undefined;
  const door = game.doors.find(({ thing }) => thing === target);
  if (door) return door.locked ? 'Try the door' : door.opening ? 'Shut' : 'Open';
  if (target.model === 'porter') return 'Talk';
  const name = target.entity?.properties.name;
  if (target.entity?.class === 'item' && isItem(name)) return `Take ${ITEMS[name]}`;
  return (
    { note: 'Read', ledger: 'Sign the book (save)', beacon: 'Light the lamp' }[target.entity?.class ?? ''] ??
    'Use'
  );
}

/** The scene is darkened behind the name, and behind the menu's `rows`. */
function drawTitle(paint: Painter, rows: number): void {
  const { width, height } = paint;
  for (let band = 0; band < 12; band++) {
    paint.rect(0, height - 8 - rows * 15 - band * 2, width, 120, '#05060c16');
    paint.rect(0, 0, width, 24 + band * 4, '#05060c10');
  }
  paint.image('title', (width - 256) / 2, 12);
}

export function drawNote(paint: Painter, { title, text }: { title: string; text: string }): void {
  const { width, height } = paint;
  const ink = { color: '#34241c', shadow: false, width: 216 };
  const tall = Math.max(128, paint.measure(text, ink)[1] + 56);
  const top = height / 2 + 70 - tall;
  paint.rect(0, 0, width, height, '#05060cb0');
  paint.image('paper', width / 2 - 128, top, 256, tall);
  paint.text(title, width / 2, top + 17, { ...ink, color: '#84201c', align: 'center' });
  paint.rect(width / 2 - 40, top + 32, 80, 1, '#84201c80');
  paint.text(text, width / 2 - 108, top + 40, ink);
}

/** The ship comes in, and the page comes out of the glare that the chapel faded to. */
function drawDaybreak(paint: Painter, seconds: number): void {
  const { width, height } = paint;
  const [left, top] = [width / 2 - 128, height / 2 - 114];
  paint.rect(0, 0, width, height, '#0b0a14');
  paint.rect(left - 1, top - 1, 258, 106, '#7a6440');
  paint.image('daybreak', left, top);
  paint.image('{ship', left + 84 - 70 * Math.exp(-seconds / 14), top + 50 + Math.sin(seconds * 1.3) * 0.6);
  if (seconds < 2) paint.rect(0, 0, width, height, `rgb(255 233 192 / ${1 - seconds / 2})`);
}

export function drawHud(paint: Painter, game: Game, night: Night): void {
  const { width, height } = paint;
  const { phase, progress, screen } = night;
  if (phase === 'title' && !screen.menu?.title) drawTitle(paint, screen.menu?.labels.length ?? 0);
  if (phase === 'opening') drawOpening(paint, game, night);
  if (phase === 'over') drawDaybreak(paint, night.since);
  if (phase !== 'playing' && phase !== 'waking') return;

  for (const [slot, item] of progress.carried.entries()) paint.image(`{${item}`, 4 + slot * 28, 4);
  if (screen.menu) return;

  const room = game.roomAt()?.name ?? '';
  const isHeadset = game.input.device === 'xr';
  // Under a thumb, or under the Menu button, neither could be read.
  const isTouch = game.input.device === 'touch';
  // A wing's rooms have its name and a slash before their own.
  const label = room.replace(/.*\//, '').replace(/^./, (first) => first.toUpperCase());
  if (isTouch) paint.text(label, width / 2, height - 15, { color: PAPER, align: 'center' });
  else if (!isHeadset) paint.text(label, width - 6, height - 15, { color: PAPER, align: 'right' });
  if (room === 'forecourt' && !progress.carried.length)
    plaque(paint, HELP[game.input.device](screen.hint), isTouch && width < height ? 70 : 8, PAPER);

  const action = verb(game);
  if (!isHeadset) paint.rect(width / 2 - 1, height / 2 - 1, 2, 2, action ? GOLD : '#ffffff50');
  if (action) plaque(paint, isTouch ? action : `${screen.hint('use')}: ${action}`, height / 2 + 24, GOLD);
}
