/** A small game with mods and saves, which starts afresh with each load of its page. */
import {
  createGame,
  entityClass,
  mods,
  rememberPlace,
  restorePlace,
  saves,
  sound,
} from '../../../engine/index.ts';

export async function start() {
  const shelf = mods({ id: 'test', editor: 'viewer/' });
  const store = saves({ id: 'test' });
  const audio = sound();
  const statues = entityClass('statue', { height: 1 }, () => {});
  const ghosts = entityClass('ghost', {}, (_, game) => ({ step: () => game.addThing('sheet') }));
  const canvas = document.querySelector('canvas');
  const options = { resolution: [64, 48], look: { dither: false }, xr: { button: false } };
  const game = await createGame({
    canvas,
    packs: ['hall.roompack'],
    options,
    use: [shelf, store, statues, ghosts, audio],
  });
  const place = store.load();
  if (place) restorePlace(game, place);
  Object.assign(window, { game, shelf, audio, restorePlace, save: () => store.save(rememberPlace(game)) });
}

/** The strongest channel in the middle of the picture. */
export function colourAhead() {
  game.draw();
  const [red, green, blue] = game.readPixels().data.subarray((24 * 64 + 32) * 4);
  return red > green + blue ? 'red' : blue > red + green ? 'blue' : 'grey';
}
