/** The panel with the map from above. */
import { createPlan, watchSights } from '../../engine/debug/index.ts';
import { button, element, freshContext, sizeOf } from './element.ts';
import type { Viewer } from './viewer.ts';

/** The map needs no more than this, and leaves the time to the level. */
const REDRAW_MS = 50;

export function addMap({ game, page }: Viewer): void {
  const canvas = element('canvas', {
    role: 'img',
    ariaLabel: 'The level from above, with the drawn rooms in green',
  });
  const drawPlan = createPlan(game);
  const changed = watchSights(game);
  let zoom = 1;
  let drawnAt = -REDRAW_MS;
  const zoomBy = (factor: number) => {
    zoom = Math.max(1 / 8, Math.min(zoom * factor, 16));
  };
  const zooms = element(
    'div',
    { className: 'segments' },
    button('−', () => zoomBy(1 / 1.5), 'Zoom out'),
    button('+', () => zoomBy(1.5), 'Zoom in'),
  );
  const panel = page.addPanel('Map', element('div', { className: 'map' }, canvas, zooms));

  game.on('level', (_, { keepPlace }) => {
    if (!keepPlace) zoom = 1;
  });
  game.on('drawn', () => {
    if (performance.now() - drawnAt < REDRAW_MS || !panel.open || canvas.clientWidth === 0) return;
    if (changed(zoom, ...sizeOf(canvas))) drawPlan(...freshContext(canvas), zoom);
    drawnAt = performance.now();
  });
}
