/**
 * One heat: every engine draws one scene along one route, for one screen. They take turns leg by leg, so
 * that whatever else the machine is doing slows them alike. The page and the command both run this.
 */
import { internalsOf } from '../../../engine/scene/internals.ts';
import { cullView } from '../../../engine/scene/visibility.ts';
import type { Pack } from '../../../formats/pack/index.ts';
import { PROP_FLOATS } from '../../../formats/pack/layout.ts';
import { type Cut, chunker } from './chunks.ts';
import { countDraws, finish, type Times, timeLeg, warmScript } from './clock.ts';
import * as enfilade from './enfilade.ts';
import { type Entrant, SCREENS } from './entrant.ts';
import { type Figure, figureOf, median } from './figures.ts';
import { openFloor } from './floor.ts';
import { likeness, shoot, toUrl } from './pictures.ts';
import type { Route } from './route.ts';
import { ENGINES } from './tables.ts';

export const PEERS = {
  three: () => import('./three.ts'),
  babylon: () => import('./babylon.ts'),
  playcanvas: () => import('./playcanvas.ts'),
};

export interface Heat {
  scene: string;
  screen: string;
  pack: Pack;
  route: Route;
  peers: string[];
  rounds: number;
  /** By peer. Any that is missing is found by trial. */
  cuts?: Record<string, Cut>;
  /** Keeps the trials from merging props. */
  instanced?: boolean;
  onProgress?: (text: string) => void;
}

export interface Lane {
  engine: string;
  version?: string;
  cut?: Cut;
  frame: Figure;
  main: Figure;
  /** Medians over the route, and the most calls in a frame. */
  triangles: number;
  drawCalls: number;
  mostDrawCalls: number;
  /** The share of pixels that match Enfilade's with its look turned off, as a median over the compared poses. */
  likeness?: number;
  picture: string;
}

export interface Outcome {
  scene: string;
  screen: string;
  instanced: boolean;
  renderer: string;
  triangles: number;
  frames: number;
  lanes: Lane[];
  /** Enfilade's milliseconds to cull. */
  cull: number;
  /** A frame of the same screen, filled once by one textured quad. */
  floor: Figure;
}

const CHUNK_SIZES = [4, 8, 16, 32, 64, 128, 256, 1024];
const TRIAL_POSES = 12;
const COMPARED_POSES = { flat: 8, stereo: 1 };
const NO_LOOK = { snap: false, affine: 0, dither: false };

const noTimes = (): Times => ({ frame: [], main: [] });
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const spaced = (items, count) => items.filter((_, at) => at % Math.ceil(items.length / count) === 0);

/** A browser keeps only some 16 contexts, and drops the oldest. */
export function close(entrant: Entrant): void {
  entrant.destroy();
  entrant.gl.getExtension('WEBGL_lose_context')?.loseContext();
}

export const rendererOf = (gl: WebGL2RenderingContext): string =>
  gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);

/**
 * Sets cuts against each other, two at a time: merged props against instanced, and then from a
 * likely size it doubles or halves for as long as the frames get quicker.
 */
async function bestCut(
  open: (cut: Cut) => Promise<Entrant>,
  route: Route,
  mayMerge: boolean,
  size = 32,
): Promise<Cut> {
  const poses = spaced(route.flat(), TRIAL_POSES);
  const start = async (cut: Cut) => {
    const entrant = await open(cut);
    await timeLeg(entrant, poses, noTimes());
    return { cut, entrant };
  };
  let best = await start({ size });
  const challenge = async (change: Partial<Cut>) => {
    const rivals = [best, await start({ ...best.cut, ...change })];
    const times = rivals.map(noTimes);
    for (const pose of poses) for (const i of [0, 1]) await timeLeg(rivals[i].entrant, [pose], times[i]);
    const gained = median(poses.map((_, at) => times[1].frame[at] / times[0].frame[at])) < 1;
    best = rivals[gained ? 1 : 0];
    close(rivals[gained ? 0 : 1].entrant);
    return gained;
  };
  if (mayMerge) await challenge({ merged: true });
  for (const step of [1, -1]) {
    const from = best;
    const next = () => CHUNK_SIZES[CHUNK_SIZES.indexOf(best.cut.size) + step];
    while (next() && (await challenge({ size: next() })));
    if (best !== from) break;
  }
  close(best.entrant);
  return best.cut;
}

/** Culling is quicker than the browser's clock, so each pose is culled many times. */
export function timeCull({ game, draw }, route: Route): number {
  const state = internalsOf(game);
  const repeats = 200;
  return median(
    route.map(([pose]) => {
      draw(pose);
      finish(state.gl);
      const start = performance.now();
      for (let i = 0; i < repeats; i++) cullView(state, state.views[0]);
      return (performance.now() - start) / repeats;
    }),
  );
}

const trianglesOf = ({ level, models }: Pack): number =>
  level.indices.length / 3 +
  sum(
    level.props.map(
      ({ model, instances }) => (models.get(model).indices.length / 3) * (instances.length / PROP_FLOATS),
    ),
  );

/** The peers draw every prop whole, so Enfilade gets no coarser models and drops none for being small. */
export function inFullDetail(pack: Pack): Pack {
  const models = [...pack.models].map(([name, model]) => [name, { ...model, lods: undefined, smallSize: 0 }]);
  return { ...pack, models: new Map(models) };
}

export async function runHeat(heat: Heat): Promise<Outcome> {
  const { scene, pack, route, rounds, onProgress = () => {} } = heat;
  const screen = SCREENS[heat.screen];
  const ours = await enfilade.open(inFullDetail(pack), screen, { props: { hzb: screen.eyes === 1 } });
  const runners = [{ engine: 'enfilade', entrant: ours as Entrant, about: {} }];
  try {
    const chunksOf = heat.peers.length ? chunker(pack) : undefined;
    for (const engine of heat.peers) {
      onProgress(`finding the best chunk size for ${ENGINES[engine]}`);
      const { open, version } = await PEERS[engine]();
      const mayMerge = !heat.instanced && pack.level.props.length > 0;
      const cut =
        heat.cuts?.[engine] ??
        (await bestCut(
          (cut) => open(chunksOf(cut), screen),
          route,
          mayMerge,
          runners.at(-1).about.cut?.size,
        ));
      runners.push({ engine, entrant: await open(chunksOf(cut), screen), about: { version, cut } });
    }
    runners.push({ engine: 'floor', entrant: openFloor(screen), about: {} });
    onProgress('warming up');
    for (const { entrant } of runners) await warmScript(entrant, route.flat());

    // Round 0 is not counted: the driver compiles the shaders in it.
    const times = runners.map(() => Array.from({ length: rounds + 1 }, noTimes));
    for (let round = 0; round <= rounds; round++) {
      for (const [index, leg] of route.entries()) {
        onProgress(round ? `round ${round} of ${rounds}` : 'warming up');
        for (let turn = 0; turn < runners.length; turn++) {
          const runner = (turn + index + round) % runners.length;
          await timeLeg(runners[runner].entrant, round ? leg : leg.slice(0, 1), times[runner][round]);
        }
      }
    }
    const cull = timeCull(ours, route);
    const floor = figureOf(
      times
        .pop()
        .slice(1)
        .map(({ frame }) => frame),
    );
    close(runners.pop().entrant);

    onProgress('comparing pictures');
    const poses = spaced(route.flat(), COMPARED_POSES[heat.screen]);
    const lanes = runners.map(({ engine, entrant, about }, runner): Lane => {
      const counts = spaced(route, 16).map((leg) => countDraws(entrant, leg.at(-1)));
      const calls = counts.map(({ drawCalls }) => drawCalls);
      const [frame, main] = ['frame', 'main'].map((key) =>
        figureOf(times[runner].slice(1).map((round) => round[key])),
      );
      const triangles = median(counts.map((count) => count.triangles));
      const picture = toUrl(shoot(entrant, poses[0]));
      return {
        engine,
        ...about,
        frame,
        main,
        triangles,
        drawCalls: median(calls),
        mostDrawCalls: Math.max(...calls),
        picture,
      };
    });
    ours.game.setOptions({ look: NO_LOOK });
    const plain = poses.map((pose) => shoot(ours, pose));
    for (let runner = 1; runner < runners.length; runner++) {
      const shares = poses.map((pose, at) => likeness(plain[at], shoot(runners[runner].entrant, pose)));
      lanes[runner].likeness = median(shares);
    }
    if (runners.some(({ entrant }) => entrant.gl.isContextLost()))
      throw new Error('The browser ran out of graphics memory. Choose a smaller scene, or fewer engines.');
    const frames = rounds * route.flat().length;
    return {
      scene,
      screen: heat.screen,
      instanced: !!heat.instanced,
      renderer: rendererOf(ours.gl),
      triangles: trianglesOf(pack),
      frames,
      lanes,
      cull,
      floor,
    };
  } finally {
    for (const { entrant } of runners) close(entrant);
  }
}
