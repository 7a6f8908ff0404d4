/** The wires over the picture, and the catch-all's tint. Their buttons are the legend too. */
import { COLORS, drawWires, switchesOf, watchSights } from '../../engine/debug/index.ts';
import { element, freshContext, sizeOf } from './element.ts';
import { addFreezing } from './freezing.ts';
import { LAYERS } from './switches.ts';
import type { Viewer } from './viewer.ts';

const LEGEND = {
  rooms: ['Rooms', COLORS.room, 'The box and name of each room that is drawn'],
  portals: ['Portals', COLORS.portal, 'Bright where culling looks through, red behind a shut door'],
  rects: ['Screen rectangles', COLORS.rect, 'What is left of the screen behind each portal'],
  catchAll: ['Catch-all', COLORS.catchAll, 'Tint the triangles that are in no room, and so are always drawn'],
};

export function addOverlays(viewer: Viewer): void {
  const { game, page, switches } = viewer;
  const buttons = LAYERS.map((layer, at) => {
    const [label, color, title] = LEGEND[layer];
    const made = switches.button(layer, { label, title, value: true, otherwise: false });
    made.style.setProperty('--swatch', color);
    made.append(element('kbd', {}, String(at + 1)));
    switches.onKey(`Digit${at + 1}`, () => made.click());
    return made;
  });
  page.addPanel('Show', element('div', { className: 'layers' }, ...buttons, addFreezing(viewer)));
  switches.watch('catchAll', (tinted) => {
    switchesOf(game).tintCatchAll = tinted;
  });

  const canvas = element('canvas', { className: 'wires', ariaHidden: 'true' });
  page.canvas.after(canvas);
  const changed = watchSights(game);
  game.on('drawn', () => {
    const { rooms, portals, rects, frozenAt, camera } = switches.values;
    const frozen = frozenAt !== undefined;
    canvas.hidden = !(rooms || portals || rects || frozen || camera !== 'eye');
    if (!changed(rooms, portals, rects, ...sizeOf(canvas)) || canvas.hidden) return;
    const player = camera === 'above';
    drawWires(...freshContext(canvas), game, { rooms, portals, rects, culled: frozen, player });
  });
}
