/** What is drawn over the scene: the title, what the player carries, where they are and what they can use. */
import type { Game, Painter } from 'enfilade';
import { ITEMS, isItem } from './items.ts';
import type { Night } from './night.ts';

const PAPER = '#e8dcc0';
const FAINT = '#b0a890';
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
  const name = target.entity?.properties.name;
  if (target.entity?.class === 'item' && isItem(name)) return `Take ${ITEMS[name]}`;
  return (
    { note: 'Read', ledger: 'Sign the book (save)', beacon: 'Light the lamp' }[target.entity?.class ?? ''] ??
    'Use'
  );
}

function drawTitle(paint: Painter): void {
  const { width, height } = paint;
  for (let band = 0; band < 8; band++) {
    paint.rect(0, height - 64 - band * 6, width, 120, '#05060c22');
    paint.rect(0, 0, width, 44 + band * 6, '#05060c1c');
  }
  paint.image('title', (width - 256) / 2, 12);
}

export function drawHud(paint: Painter, game: Game, night: Night): void {
  const { width, height } = paint;
  const { phase, progress, screen } = night;
  if (phase === 'title' && !screen.menu?.title) drawTitle(paint);
  if (phase !== 'playing' && phase !== 'waking') return;

  for (const [slot, item] of progress.carried.entries()) paint.image(`{${item}`, 4 + slot * 28, 4);
  if (screen.menu) return;

  const room = game.roomAt()?.name ?? '';
  const isHeadset = game.input.device === 'xr';
  if (!isHeadset)
    paint.text(
      room.replace(/^./, (first) => first.toUpperCase()),
      6,
      height - 15,
      { color: FAINT },
    );
  if (progress.seconds < 10) {
    paint.text(HELP[game.input.device](screen.hint), width / 2, 10, {
      color: PAPER,
      align: 'center',
      width: width - 20,
    });
  }

  const action = verb(game);
  if (!isHeadset) paint.rect(width / 2 - 1, height / 2 - 1, 2, 2, action ? GOLD : '#ffffff50');
  if (!action) return;
  const prompt = game.input.device === 'touch' ? action : `${screen.hint('use')}: ${action}`;
  const [across] = paint.measure(prompt);
  paint.rect((width - across) / 2 - 4, height / 2 + 24, across + 8, 15, '#000a');
  paint.text(prompt, width / 2, height / 2 + 25, { color: GOLD, align: 'center' });
}
