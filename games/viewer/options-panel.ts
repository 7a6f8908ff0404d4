/**
 * A control for every option. It walks the game's own options, so a new one appears with no change here;
 * the tables only give choices, ranges and better words. Each control reads and writes the live game.
 */
import type { Fog, Game } from 'enfilade';
import GUI, { type Controller } from 'lil-gui';
import type { Viewer } from './viewer.ts';

type Tree = { [key: string]: unknown };

const CHOICES: Record<string, unknown[]> = {
  scaling: ['letterbox', 'stretch', 'widen'],
  strategy: ['portal', 'adjacency', 'frustum', 'none'],
  depth: ['auto', 0, 1, 2, 3, 4, 6, 8],
  tightness: ['loose', 'tight', 'aggressive'],
  fade: ['none', 'crossfade', 'animated'],
  move: ['both', 'stick', 'teleport'],
  frameRate: [0, 60, 72, 80, 90, 120],
};

const RANGES: Record<string, [min: number, max: number, step: number]> = {
  fov: [20, 120, 1],
  affine: [0, 1, 0.05],
  near: [0, 100, 0.5],
  far: [1, 200, 0.5],
  expansion: [0, 16, 1],
  shadowSegments: [1, 16, 1],
  smallSize: [0, 10, 0.1],
  turn: [0, 90, 5],
  foveation: [0, 1, 0.05],
};

const FOLDERS: Record<string, string> = { cull: 'Culling', look: 'Look', props: 'Props', xr: 'In a headset' };
const RESOLUTIONS = ['160×120', '256×224', '320×240', '426×240', '512×240', '640×480', '1280×720'];
const SOME_FOG: Fog = { color: '#101018', near: 4, far: 24 };

export const isTree = (value: unknown): value is Tree =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const at = (tree: unknown, path: string[]): unknown =>
  path.reduce((branch, key) => (isTree(branch) ? branch[key] : undefined), tree);

/** A headset follows the screen wherever it has no setting of its own. */
function read({ options }: Game, path: string[]): unknown {
  const own = at(options, path);
  return own === undefined && path[0] === 'xr' ? at(options, path.slice(1)) : own;
}

const toHex = (color: Fog['color']): string =>
  typeof color === 'string'
    ? color
    : `#${color.map((part) => (256 + Math.round(part * 255)).toString(16).slice(1)).join('')}`;

export function addOptions({ game, page }: Viewer): void {
  const gui = new GUI({ autoPlace: false, title: 'Options' });
  const refreshers: (() => void)[] = [];
  const refresh = () => {
    for (const control of gui.controllersRecursive()) control.updateDisplay();
    for (const refresher of refreshers) refresher();
  };

  function write(path: string[], value: unknown): void {
    try {
      game.setOptions(path.reduceRight((inner, key) => ({ [key]: inner }), value) as Tree);
    } catch (error) {
      page.showError(error);
    }
  }

  /** An object for lil-gui to edit, whose one property is the option. */
  const handle = (key: string, get: () => unknown, set: (value: never) => void) =>
    Object.defineProperty({} as Tree, key, { get, set });

  function addFog(folder: GUI, path: string[]): void {
    const fog = () => read(game, path) as Fog | null;
    folder.add(
      handle(
        'fog',
        () => fog() !== null,
        (on) => write(path, on ? SOME_FOG : null),
      ),
      'fog',
    );
    const part = (key: keyof Fog) =>
      handle(
        key,
        () => (key === 'color' ? toHex((fog() ?? SOME_FOG).color) : (fog() ?? SOME_FOG)[key]),
        (value) => {
          const next = { ...SOME_FOG, ...fog(), [key]: value };
          // Dragging one end past the other takes it along.
          if (key === 'near') next.far = Math.max(next.far, next.near + 0.5);
          else next.near = Math.min(next.near, next.far - 0.5);
          write(path, next);
        },
      );
    const controls: Controller[] = [
      folder.addColor(part('color'), 'color'),
      folder.add(part('near'), 'near', ...RANGES.near),
      folder.add(part('far'), 'far', ...RANGES.far),
    ];
    for (const control of controls) control.name(`fog ${control.property}`);
    refreshers.push(() => {
      for (const control of controls) control.show(fog() !== null);
    });
  }

  function addOption(folder: GUI, path: string[]): void {
    const key = path[path.length - 1];
    const value = read(game, path);
    const option = handle(
      key,
      () => read(game, path),
      (changed) => write(path, changed),
    );
    if (key === 'fog') addFog(folder, path);
    else if (isTree(value)) {
      const inner = folder.addFolder(FOLDERS[key] ?? key).close();
      const inherited = path[0] === 'xr' ? at(game.options, path.slice(1)) : undefined;
      const keys = Object.keys({ ...(path.length > 1 && isTree(inherited) ? inherited : {}), ...value });
      for (const name of keys) addOption(inner, [...path, name]);
    } else if (key === 'resolution') {
      const asText = () => game.options.resolution.join('×');
      const fromText = (text: string) => write(path, text.split('×').map(Number));
      folder.add(handle(key, asText, fromText), key, RESOLUTIONS);
    } else if (key in CHOICES) folder.add(option, key, CHOICES[key]);
    else if (value !== null) folder.add(option, key, ...(RANGES[key] ?? []));
  }

  const picture = gui.addFolder('Picture').close();
  addOption(gui, ['cull']);
  gui.folders[1].open();
  for (const [key, value] of Object.entries(game.options)) {
    if (key !== 'cull') addOption(isTree(value) ? gui : picture, [key]);
  }
  page.addPanel('Options', gui.domElement);
  game.on('options', refresh);
  refresh();
}
