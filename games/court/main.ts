/** 20,000 props in three courts, with a switch for each test that culls them. */
import { createGame, type PartialOptions, type PropCounts, setSky } from 'enfilade';
import { startTour } from '../common/touring.ts';
import { addButterflies } from './butterflies.ts';
import court from './court.glb';
import { tourPose } from './tour.ts';

/** What each switch sets, by the name of its checkbox. */
const SWITCHES: Record<string, (on: boolean) => PartialOptions> = {
  baked: (on) => ({ props: { bakedOcclusion: on } }),
  small: (on) => ({ props: { smallSize: on ? 1.2 : 0 } }),
  occluded: (on) => ({ props: { hzb: on } }),
  retest: (on) => ({ props: { retest: on } }),
  casters: (on) => ({ look: { shadows: on } }),
  castersOccluded: (on) => ({ props: { shadowOcclusion: on } }),
};

const all = <Found extends HTMLElement>(selector: string) => [...document.querySelectorAll<Found>(selector)];

const game = await createGame({
  canvas: all<HTMLCanvasElement>('canvas')[0],
  packs: [court],
  options: {
    scaling: 'widen',
    resolution: [400, 300],
    fov: 56,
    look: { affine: 0.6, fog: { color: '#e3cfae', near: 25, far: 190 } },
  },
});
Object.assign(window, { game });
// There is nothing here to use, so a touch screen gets no button for it.
game.input.bindings.use = [];
setSky(game, { top: '#3c6cb8', horizon: '#e9d8bc' });
addButterflies(game);
const plants = [...game.pack.models.keys()].filter((name) => /^(tulip|grass)/.test(name));
game.props.limitShadows(plants, { frustum: true, distance: 7 });

for (const input of all<HTMLInputElement>('input')) {
  const apply = () => game.setOptions(SWITCHES[input.name](input.checked));
  input.addEventListener('change', apply);
  // After Back, the browser puts the switch as it was, with no event.
  addEventListener('pageshow', apply);
  apply();
}

// On a phone the figures would cover most of the picture.
all<HTMLDetailsElement>('details')[0].open = Math.min(innerWidth, innerHeight) > 500;

const inViewer = {
  pack: new URL(court, location.href).href,
  pose: tourPose(1)
    .map((part) => +part.toFixed(2))
    .join(),
  options: JSON.stringify({ props: { hzb: true } }),
};
all<HTMLAnchorElement>('#viewer')[0].search = `${new URLSearchParams(inViewer)}`;

const [walk] = all('#walk');
const setTouring = startTour(game, tourPose, (touring) => {
  document.body.dataset.state = touring ? 'touring' : 'walking';
  walk.textContent = touring ? 'Walk around' : 'Back to the tour';
});
walk.addEventListener('click', () => setTouring(game.player.controlled));
game.canvas.addEventListener('pointerdown', () => setTouring(false));

/** Figures that change faster than this cannot be read. */
const REFRESH_MS = 250;
const outputs = all<HTMLOutputElement>('output');
let [since, frames] = [0, 0];
game.on('drawn', () => {
  frames++;
  const now = performance.now();
  if (since && now - since < REFRESH_MS) return;
  const { counts } = game.props;
  const { props, triangles } = game.stats;
  const total = props + counts.baked + counts.frustum + counts.small + counts.occluded;
  const rate = since && Math.round((frames * 1000) / (now - since));
  const figures: Record<keyof PropCounts | string, number> = { ...counts, total, props, triangles, rate };
  for (const output of outputs) {
    output.value = figures[output.name].toLocaleString('en');
    output.parentElement?.style.setProperty('--share', `${(figures[output.name] / total) * 100}%`);
  }
  [since, frames] = [now, 0];
});

game.start();
