/** Mr Tapley keeps shop at the start of each floor. */
import {
  addBlobShadow,
  animate,
  type Dialogue,
  dialogue,
  entityClass,
  type Plugin,
  turnByAngles,
} from 'enfilade';
import type { Delve, Hero } from './delve.ts';

const WARES: { name: string; price: number; give(hero: Hero): unknown }[] = [
  { name: 'Six bolts', price: 10, give: ({ bag }) => (bag.bolts += 6) },
  { name: 'Lamp oil', price: 10, give: ({ bag }) => bag.oil++ },
  { name: 'A potion', price: 20, give: ({ bag }) => bag.potion++ },
  { name: 'A keener edge', price: 40, give: (hero) => (hero.edge += 4) },
];

async function trade(tapley: Dialogue, { hero, audio }: Delve): Promise<void> {
  const offers = WARES.map(({ name, price }) => `${name}: ${price} gold`);
  for (let line = 'Step back when the axe goes up, is my advice. The rest costs money.'; ; ) {
    const answer = await tapley.ask(`${line} You have ${hero.bag.gold} gold.`, [...offers, 'Goodbye']);
    const ware = WARES[offers.indexOf(answer)];
    if (!ware) return;
    line = hero.bag.gold < ware.price ? 'No credit. So few come back to settle.' : 'Much obliged.';
    if (hero.bag.gold < ware.price) continue;
    hero.bag.gold -= ware.price;
    ware.give(hero);
    audio.play('coins', { volume: 0.6 });
  }
}

export const pedlar = (delve: Delve): Plugin =>
  entityClass('pedlar', {}, ({ position }, game) => {
    const thing = game.addThing('pedlar', {
      position,
      solid: true,
      rotation: turnByAngles([0, 0, 0, 1], -135),
    });
    const tapley = dialogue(delve.screen, { speaker: 'Mr Tapley', portrait: 'pedlar' });
    animate(game, thing).play('stand');
    addBlobShadow(game, thing);
    thing.use = () => {
      delve.audio.play('murmur', { volume: 0.3 });
      void trade(tapley, delve);
    };
    return { destroy: () => thing.remove() };
  });
