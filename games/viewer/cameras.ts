/**
 * Walking and flying, and the four ways of looking: through the eye, from above, on a split screen, and with
 * a security camera inset. Each camera names the culling that it needs, which lasts while it is chosen.
 */
import type { CullOptions, Game } from 'enfilade';
import type { Pose, Vec3 } from 'enfilade/pack';
import { element } from './element.ts';
import { respawn } from './place.ts';
import { CAMERAS, type Switches, type Values } from './switches.ts';
import type { Viewer } from './viewer.ts';

interface CameraMode {
  label: string;
  title: string;
  cull?: Partial<CullOptions>;
  /** Returns the function that undoes it. */
  start?(game: Game, switches: Switches): () => void;
}

/** The camera above sees down from this far over the eye, in metres, which takes the ceiling off. */
const CUT_OVER_EYE = 0.6;
const RADIANS = Math.PI / 180;

/** Moves the camera above to this many times its height. */
export function zoomAbove(switches: Switches, factor: number): void {
  switches.set({ height: Math.max(4, Math.min(switches.values.height * factor, 300)) });
}

function startAbove(game: Game, switches: Switches) {
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    zoomAbove(switches, Math.exp(event.deltaY / 600));
  };
  game.canvas.addEventListener('wheel', zoom, { passive: false });
  game.rig = (pose) => {
    const { height } = switches.values;
    pose[1] += height;
    pose[4] = -90;
    game.camera.near = height - CUT_OVER_EYE;
  };
  return () => {
    game.canvas.removeEventListener('wheel', zoom);
    game.rig = undefined;
    game.camera.near = null;
  };
}

/** The second player stays where the first stood, facing the other way. */
function startSplit(game: Game) {
  const [x, y, z, yaw] = game.player.pose;
  const second = game.addCamera({ pose: [x, y, z, yaw + 180, 0], viewport: [0.5, 0, 0.5, 1] });
  game.camera.viewport = [0, 0, 0.5, 1];
  return () => {
    game.removeCamera(second);
    game.camera.viewport = [0, 0, 1, 1];
  };
}

/** High on the wall behind the player, looking at where they stood. */
function securityMount(game: Game): Pose {
  const [x, y, z, yaw] = game.player.pose;
  const travel = (from: Vec3, way: Vec3, most: number) => {
    const distance = Math.max(0, (game.raycast(from, way, most)?.distance ?? most) - 0.35);
    return from.map((at, axis) => at + way[axis] * distance) as Vec3;
  };
  const behind = (yaw + 25) * RADIANS;
  const mount = travel(travel([x, y, z], [Math.sin(behind), 0, Math.cos(behind)], 4), [0, 1, 0], 1.8);
  return [...mount, yaw + 10, -20];
}

function startSecurity(game: Game) {
  const pose = securityMount(game);
  const [, , , yaw] = pose;
  const camera = game.addCamera({ pose, fov: 70, viewport: [0.625, 0.025, 0.35, 0.35] });
  let time = 0;
  const stopPanning = game.on('frame', (seconds) => {
    time += seconds;
    camera.pose[3] = yaw + Math.sin(time * 0.5) * 35;
  });
  return () => {
    stopPanning();
    game.removeCamera(camera);
  };
}

const MODES: Record<Values['camera'], CameraMode> = {
  eye: { label: 'Eye', title: "The player's own view" },
  above: {
    label: 'Above',
    title: 'A top-down camera, culled by frustum',
    cull: { strategy: 'frustum' },
    start: startAbove,
  },
  split: {
    label: 'Split',
    title: 'Split screen: each half culls for itself',
    cull: { perCamera: true },
    start: startSplit,
  },
  security: {
    label: 'Security',
    title: 'Leave a security camera in this room, shown as an inset',
    cull: { perCamera: true },
    start: startSecurity,
  },
};

/** What the chosen camera needs of the culling. What was frozen keeps its strategy, even from above. */
const needsOf = ({ camera, frozenAt }: Values): Partial<CullOptions> =>
  frozenAt && camera === 'above' ? {} : (MODES[camera].cull ?? {});

/** By game, what the present camera's needs replaced. */
const displaced = new WeakMap<Game, Partial<CullOptions>>();

/** The culling options as the person set them, without what the camera asks for. */
export function chosenCull({ game, switches }: Viewer): CullOptions {
  const { cull } = game.options;
  const needs = Object.entries(needsOf(switches.values)) as [keyof CullOptions, unknown][];
  const untouched = needs.every(([name, value]) => cull[name] === value);
  return untouched ? { ...cull, ...displaced.get(game) } : cull;
}

export function addCameras({ game, page, switches }: Viewer): void {
  const group = (ariaLabel: string, buttons: HTMLElement[]) =>
    element('div', { className: 'segments', role: 'group', ariaLabel }, ...buttons);
  page.modes.append(
    group('Movement', [
      switches.button('fly', { label: 'Walk', title: 'With collision and gravity (F)', value: false }),
      switches.button('fly', { label: 'Fly', title: 'Through walls (F)', value: true }),
    ]),
    group(
      'Camera',
      CAMERAS.map((value) =>
        switches.button('camera', { ...MODES[value], title: `${MODES[value].title} (V)`, value }),
      ),
    ),
  );
  switches.onKey('KeyF', () => switches.set({ fly: !switches.values.fly }));
  switches.onKey('KeyV', () => {
    switches.set({ camera: CAMERAS[(CAMERAS.indexOf(switches.values.camera) + 1) % CAMERAS.length] });
  });
  switches.onKey('KeyR', () => respawn(game));

  switches.watch('fly', (fly) => Object.assign(game.player, { flying: fly, collides: !fly }));
  // The engine itself takes to flying in a level with no floor.
  game.on('frame', () => switches.set({ fly: game.player.flying }));

  let needs: Partial<CullOptions> = {};
  function meetNeeds(): void {
    const names = (cull: Partial<CullOptions>) => Object.keys(cull) as (keyof CullOptions)[];
    // An option that the person changed in the meantime stays as they left it.
    if (names(needs).every((key) => game.options.cull[key] === needs[key])) {
      game.setOptions({ cull: displaced.get(game) ?? {} });
    }
    needs = needsOf(switches.values);
    displaced.set(game, Object.fromEntries(names(needs).map((key) => [key, game.options.cull[key]])));
    game.setOptions({ cull: needs });
  }
  switches.watch('frozenAt', meetNeeds);
  let stop: (() => void) | undefined;
  switches.watch('camera', (name) => {
    stop?.();
    meetNeeds();
    stop = MODES[name].start?.(game, switches);
  });
  game.on('level', (_, { keepPlace }) => {
    if (!keepPlace) switches.set({ camera: 'eye' });
  });
}
