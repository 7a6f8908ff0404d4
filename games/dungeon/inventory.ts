/** The hero's bag: a row for each thing in it, beside a card on which the chosen one turns. */
import { flash, type Game, type MenuItem, showItem } from 'enfilade';
import { type Delve, FULL_HEALTH } from './delve.ts';
import { GOLD, PAPER } from './hud.ts';

const POTION_HEALS = 50;
/** Pixels. */
const CARD = { width: 124, height: 176, rows: 132 };

interface Entry {
  label: string;
  model: string;
  about: string;
  detail: string;
  select(): void;
}

export function drink(game: Game, { hero, audio, screen }: Delve): void {
  if (hero.bag.potion === 0) screen.say('You have no potion.');
  else if (hero.health === FULL_HEALTH) screen.say('You are not hurt.');
  else {
    hero.bag.potion--;
    hero.health = Math.min(FULL_HEALTH, hero.health + POTION_HEALS);
    audio.play('gulp', { volume: 0.6 });
    flash(game, { color: '#ffe0a0', amount: 0.25 });
  }
}

function refill({ hero, audio, screen }: Delve): void {
  if (hero.oil > 0.9) screen.say('The lamp is full.');
  else {
    hero.bag.oil--;
    hero.oil = 1;
    audio.play('gulp', { volume: 0.4, rate: 1.6 });
  }
}

function entriesOf(game: Game, delve: Delve): Entry[] {
  const { hero, screen } = delve;
  const weapon = (model: typeof hero.weapon, label: string, about: string): Entry => ({
    label,
    model,
    about,
    detail: hero.weapon === model ? 'in hand' : '',
    select() {
      hero.weapon = model;
      screen.close();
    },
  });
  const carried = (model: keyof typeof hero.bag, label: string, about: string, select = () => {}): Entry[] =>
    hero.bag[model] ? [{ label, model, about, detail: `${hero.bag[model]}`, select }] : [];
  return [
    weapon('sword', 'Sword', `Cuts for ${hero.edge}, and twice that if they have not seen you.`),
    weapon('crossbow', 'Crossbow', 'Aim for the head. A shield turns a bolt.'),
    ...carried('potion', 'Potion', `Heals ${POTION_HEALS}. You have ${hero.health} of ${FULL_HEALTH}.`, () =>
      drink(game, delve),
    ),
    ...carried('oil', 'Lamp oil', `Fills the lamp, which is at ${Math.round(hero.oil * 100)}%.`, () =>
      refill(delve),
    ),
    ...carried('bolts', 'Bolts', 'For the crossbow.'),
    ...carried('gold', 'Gold', 'Mr Tapley keeps shop where each floor begins.'),
    ...carried('key', 'Jade key', 'It opens the way down.'),
  ];
}

export function openInventory(game: Game, delve: Delve): void {
  const { screen } = delve;
  const shown = showItem(game, null, { size: 92 });
  const left = () => Math.round((game.size[0] - CARD.width - CARD.rows) / 2);
  const top = () => Math.round((game.size[1] - CARD.height) / 2);
  screen.open({
    title: 'Inventory',
    items: (): MenuItem[] => [
      ...entriesOf(game, delve).map(({ label, detail, select }) => ({ label, detail, select })),
      { label: 'Close', select: screen.close },
    ],
    width: CARD.rows,
    get right() {
      return left();
    },
    get top() {
      return top();
    },
    draw(paint) {
      const entry = entriesOf(game, delve).find(({ label }) => label === screen.menu?.focus);
      const middle = left() + CARD.width / 2 - 2;
      paint.rect(left(), top(), CARD.width - 4, CARD.height, screen.colors.border);
      paint.rect(left() + 1, top() + 1, CARD.width - 6, CARD.height - 2, '#181420');
      paint.text(entry?.label ?? 'Inventory', middle, top() + 5, { color: GOLD, align: 'center' });
      paint.text(entry?.about ?? '', middle, top() + 122, {
        color: PAPER,
        align: 'center',
        width: CARD.width - 14,
      });
      shown.show(entry?.model ?? null);
      shown.at = [middle, top() + 69];
      shown.angles =
        entry?.model === 'sword' ? [90, 55, 0] : entry?.model === 'crossbow' ? [0, 35, 0] : [0, 0, 12];
    },
    closed: shown.remove,
  });
}
