/** The two plugins that bring a level's mirrors and warps to life. Without them, each is a plain wall. */
import { InputError } from '../../formats/pack/error.ts';
import { needName } from '../../formats/pack/nearest.ts';
import type { Game, Plugin } from '../api/game.ts';
import { playWarps } from '../openings/crossing.ts';
import { isCovered } from '../openings/doors.ts';
import { OpeningScene } from '../openings/views.ts';
import type { Warp } from '../play/types.ts';
import { internalsOf } from '../scene/internals.ts';

/** Settings for `mirrors` and `warps`. A game that uses both has one value of each. */
export interface OpeningSettings {
  /** How many openings deep the player sees, from 1 to 16; 4 by default. The last view fades into the fog. */
  depth?: number;
}

/** What `mirrors` and `warps` return. Its `depth` may be changed while the game runs. */
export type OpeningPlugin = Plugin & Required<OpeningSettings>;

const DEEPEST = 16;

function openingPlugin(
  name: string,
  settings: OpeningSettings,
  setUp: (game: Game, openings: OpeningScene) => void,
): OpeningPlugin {
  if ('canvas' in settings) throw new InputError(name, `must be called: use: [${name}()].`);
  let limits: OpeningSettings = {};
  function setDepth(depth: number): void {
    if (!(Number.isInteger(depth) && depth >= 1 && depth <= DEEPEST))
      throw new InputError(name, `depth is ${depth}. Give a whole number from 1 to ${DEEPEST}.`);
    limits.depth = depth;
  }
  if (settings.depth !== undefined) setDepth(settings.depth);

  function plugin(game: Game): void {
    const scene = internalsOf(game);
    const openings = scene.openings instanceof OpeningScene ? scene.openings : new OpeningScene(scene);
    scene.openings = openings;
    limits = Object.assign(openings.limits, limits);
    setUp(game, openings);
  }
  return Object.defineProperty(plugin, 'depth', {
    get: () => limits.depth ?? 4,
    set: setDepth,
  }) as OpeningPlugin;
}

/** A plugin that makes a level's mirrors reflect. */
export function mirrors(settings: OpeningSettings = {}): OpeningPlugin {
  return openingPlugin('mirrors', settings, (_, openings) => {
    openings.showsMirrors = true;
  });
}

/** A plugin that opens a level's warps, to sight, characters, rays, sound and paths. It sets `game.warps`. */
export function warps(settings: OpeningSettings = {}): OpeningPlugin {
  return openingPlugin('warps', settings, (game, openings) => {
    const scene = internalsOf(game);
    const carryCamera = playWarps(game, scene.loop, scene.emit);
    openings.isCovered = (warp, eye) => isCovered(game, warp, eye);
    game.on('beforeDraw', () => carryCamera(game.camera.pose, scene.headset?.eyes));
  });
}

/** The level's warp of a name. For any other name it throws, with the nearest. */
export function findWarp(game: Game, name: string): Warp {
  if (!game.warps) throw new InputError('findWarp', 'needs the plugin: createGame({ use: [warps()] }).');
  return needName('warp', name, new Map(game.warps.map((warp) => [warp.name, warp])));
}
