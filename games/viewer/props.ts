/** The panel for props: how many each test removed, and the mips of the depth pyramid. */
import { mipImage, readPyramid } from '../../engine/debug/index.ts';
import { button, element } from './element.ts';
import { addFigure } from './figures.ts';
import type { Viewer } from './viewer.ts';

const REFRESH_MS = 200;

/** In the order that the tests run. */
const ROWS = {
  baked: ['Hidden by rooms', 'props.bakedOcclusion: in chunks that rooms and portals hide'],
  frustum: ['Outside the frustum', 'Their spheres are out of view. props.fitBounds makes those smaller'],
  small: ['Too small', 'Under props.smallSize'],
  occluded: ['Hidden in the pyramid', 'props.hzb: behind what the last frame drew'],
  drawn: ['Drawn', 'Those that passed every test'],
  casters: ['Casting shadows', 'Drawn into the shadow map, whether they are seen or not'],
  castersOccluded: ['Shadow is hidden', 'props.shadowOcclusion: casters whose whole shadow is hidden'],
  castersLimited: ['Shadow is given up', 'Casters that game.props.limitShadows dropped'],
};

export function addProps({ game, page }: Viewer): void {
  const [props, shadows] = [element('dl'), element('dl')];
  const figures = Object.entries(ROWS).map(([key, [name, title]]) => ({
    key: key as keyof typeof ROWS,
    show: addFigure(key.startsWith('casters') ? shadows : props, name, title),
  }));
  const tally = element('em');
  const mips = element('div', { className: 'mips' });
  const notice = element('p', { className: 'notice' }, 'The depth pyramid is off in a headset.');
  const turnOn = button(
    'Use the depth pyramid',
    () => game.setOptions({ props: { hzb: true } }),
    'Sets props.hzb',
  );
  const panel = page.addPanel('Props', props, shadows, mips, notice, turnOn);
  Object.assign(panel, { className: 'props', hidden: true });
  panel.firstElementChild?.append(tally);

  async function showPyramid(): Promise<void> {
    const images = (await readPyramid(game)).map(mipImage);
    const pictures = images.map((image, mip) => {
      const { width, height } = image;
      const canvas = element('canvas', { width, height, role: 'img', ariaLabel: `Mip ${mip}` });
      // Rounding up gives the small mips another shape, though each covers the same view.
      canvas.style.aspectRatio = `${images[0].width} / ${images[0].height}`;
      canvas.getContext('2d')?.putImageData(image, 0, 0);
      const size = `${width}×${height}`;
      const caption = mip ? size : `Depth pyramid, ${size}. Near is bright.`;
      return element('figure', {}, canvas, element('figcaption', {}, caption));
    });
    mips.replaceChildren(...pictures);
  }

  let due = 0;
  game.on('drawn', async () => {
    if (performance.now() < due) return;
    const counts = { ...game.props.counts, drawn: game.stats.props };
    const total = counts.baked + counts.frustum + counts.small + counts.occluded + counts.drawn;
    panel.hidden = total === 0;
    tally.textContent = total.toLocaleString('en');
    shadows.hidden = !game.options.look.shadows;
    turnOn.hidden = game.options.props.hzb;
    notice.hidden = !(game.options.props.hzb && game.xr.active);
    for (const { key, show } of figures) show(counts[key].toLocaleString('en'), counts[key] / (total || 1));
    // One read at a time.
    due = Infinity;
    if (panel.open && panel.clientWidth > 0) await showPyramid();
    due = performance.now() + REFRESH_MS;
  });
}
