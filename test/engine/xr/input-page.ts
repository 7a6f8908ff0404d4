/** What the tests of a headset's input use inside their page. */
import { ui } from '../../../engine/index.ts';
import { house } from './page.ts';

export { rumble, sound } from '../../../engine/index.ts';
export * from './page.ts';
export * from './stand-ins.ts';

/** The house, with a pause menu and a title at `window.title`. */
export function houseWithMenus(options) {
  window.hud = ui({
    pauseMenu: () => ({ title: 'Paused', items: [{ label: 'Resume', select: hud.close }] }),
  });
  const settings = { title: 'Settings', items: [{ label: 'Nothing' }] };
  window.title = {
    title: 'Title',
    back: false,
    items: [
      { label: 'Start', select: hud.close },
      { label: 'Settings', select: () => hud.open(settings) },
    ],
  };
  return house(options, { use: [hud] });
}
