/** The front page: the demo level runs behind the title, on a tour until the visitor takes over. */
import { type CullOptions, createGame } from 'enfilade';
import { firelight } from '../common/firelight.ts';
import { startTour } from '../common/touring.ts';
import demo from '../demo/demo.map';
import { floorPlan } from './floor-plan.ts';
import { tourPose } from './tour.ts';

function find<Found extends HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

const stage = find('.stage');
const game = await createGame({
  canvas: find<HTMLCanvasElement>('#demo'),
  packs: [demo],
  options: { scaling: 'widen', look: { affine: 0.6 } },
  use: [firelight],
});
Object.assign(window, { game });

/** An upright stage gets more lines and a taller view, or it would show a strip of one wall. */
function fitStage(): void {
  const tall = Math.min(1.6, Math.max(1, stage.clientHeight / stage.clientWidth));
  game.setOptions({ resolution: [400, Math.round(300 * tall)], fov: 54 * tall });
}
addEventListener('resize', fitStage);
fitStage();

const setTouring = startTour(game, tourPose, (touring) => {
  stage.dataset.state = touring ? 'touring' : 'walking';
});
find('#walk').addEventListener('click', () => setTouring(false));
stage.addEventListener('click', ({ target }) => target === stage && setTouring(false));
find('#tour').addEventListener('click', () => setTouring(true));

function applyStrategy(): void {
  const strategy = find<HTMLInputElement>('#strategy :checked').value as CullOptions['strategy'];
  game.setOptions({ cull: { strategy } });
}
find('#strategy').addEventListener('change', applyStrategy);
// After Back, the browser puts the switch as it was, with no event. That may be before or after the level loads.
addEventListener('pageshow', applyStrategy);
applyStrategy();

const drawPlan = floorPlan(find<HTMLCanvasElement>('#plan'), game);
const [place, rooms, triangles, calls] = ['#place', '#rooms', '#triangles', '#calls'].map((selector) =>
  find(selector),
);
const allTriangles = (game.pack.level?.indices.length ?? 0) / 3;
let frames = 0;
game.on('drawn', () => {
  // Figures that change on every frame cannot be read.
  if (frames++ % 6) return;
  const { stats } = game;
  place.textContent = game.roomAt()?.name ?? '';
  rooms.textContent = `${stats.rooms.length} of ${game.level.rooms.length}`;
  triangles.textContent = `${stats.triangles.toLocaleString('en')} of ${allTriangles.toLocaleString('en')}`;
  calls.textContent = String(stats.drawCalls);
  drawPlan();
});

new IntersectionObserver(([{ isIntersecting }]) => (isIntersecting ? game.start() : game.stop())).observe(
  stage,
);
