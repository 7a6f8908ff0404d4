/** Buttons over the picture for what a touch screen has no key or wheel for. */
import { zoomAbove } from './cameras.ts';
import { button, element } from './element.ts';
import { respawn } from './place.ts';
import type { Viewer } from './viewer.ts';

/** The control that the Down button feeds. */
const DOWN = 'ViewerDown';

export function addTouchTools({ game, page, switches }: Viewer): void {
  const down = element('button', { type: 'button', title: 'Hold to fly down' }, 'Down');
  game.input.bindings.down.push(DOWN);
  down.onpointerdown = () => game.input.feed(DOWN, 1);
  down.onpointerup = down.onpointerleave = down.onpointercancel = () => game.input.feed(DOWN, 0);
  down.oncontextmenu = (event) => event.preventDefault();
  const zooms = [
    button('−', () => zoomAbove(switches, 1.5), 'Zoom out'),
    button('+', () => zoomAbove(switches, 1 / 1.5), 'Zoom in'),
  ];
  const again = button('Respawn', () => respawn(game));
  page.stage.append(element('div', { className: 'tools buttons' }, again, down, ...zooms));

  switches.watch('fly', (fly) => Object.assign(down, { hidden: !fly }));
  switches.watch('camera', (camera) => {
    for (const zoom of zooms) zoom.hidden = camera !== 'above';
  });
}
