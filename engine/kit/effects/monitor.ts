/** A monitor: a camera that draws into a texture, and a screen to show it on. */

import { copy, vector } from '../../../formats/geometry/in-place.ts';
import { toRgb } from '../../../formats/pack/color.ts';
import {
  type Camera,
  type Color,
  createModel,
  type Game,
  InputError,
  type Pose,
  setTexture,
  type Thing,
  textureSize,
  toLocal,
  turnByAngles,
  type Vec3,
} from '../../core/index.ts';
import { needPoint, needPositive, perGame, withDefaults } from './settings.ts';

/** For `addMonitor`. It needs a `position` for a screen of its own, or a `texture` to take the place of. */
export interface MonitorSettings {
  /** Where its camera is, and where that looks. */
  pose: Pose;
  /** Vertical, in degrees; 60 by default. */
  fov?: number;
  /** In texels, at most 256 a side; 128×96 by default. */
  size?: [width: number, height: number];
  /** The name of a texture of the level or of a model. The picture shows wherever that did. */
  texture?: string;
  /** The middle of a flat screen, which may lie right on a wall. */
  position?: Vec3;
  /** The yaw of someone who looks straight at that screen. */
  yaw?: number;
  /** Its width in metres; 0.8 by default. */
  width?: number;
  /** Tints it. */
  color?: Color;
}

/** What `addMonitor` returns. */
export interface Monitor {
  /** Move it freely. With `active` false, the picture stands still. */
  readonly camera: Camera;
  /** The texture's name, for a material or a sprite. */
  readonly texture: string;
  readonly screen: Thing | undefined;
  remove(): void;
}

const counters = perGame(() => ({ made: 0 }));

/** Shows the view of a second camera in the level. That is drawn only while its picture is in sight. */
export function addMonitor(game: Game, given: MonitorSettings): Monitor {
  const usual = {
    pose: [0, 0, 0, 0, 0] as Pose,
    fov: 60,
    size: [128, 96] as [number, number],
    yaw: 0,
    width: 0.8,
  };
  const { pose, fov, size, yaw, width, position, color, ...named } = withDefaults<
    typeof usual & MonitorSettings
  >('addMonitor', { ...usual, texture: undefined, position: undefined, color: undefined }, given);
  if (!given?.pose || !(position || named.texture))
    throw new InputError(
      'addMonitor',
      'needs a pose for its camera, and a position for its screen or a texture to replace.',
    );
  needPositive('addMonitor', { fov, width });
  if (position) needPoint('addMonitor', position);
  else textureSize(game, named.texture as string);
  const tint = toRgb(color ?? '#ffffff', 'color');
  const texture = named.texture ?? `enfilade/monitor${++counters(game).made}`;
  const camera = game.addCamera({ pose: [...pose], fov });
  let picture: ReturnType<typeof setTexture>;
  try {
    picture = setTexture(game, texture, camera, size);
  } catch (error) {
    game.removeCamera(camera);
    throw error;
  }
  const screen =
    position &&
    game.addThing(screenModel(texture, width, (width * size[1]) / size[0]), {
      position,
      tint,
      rotation: turnByAngles([0, 0, 0, 1], yaw),
    });
  const eye = vector();
  // A screen on a thin wall touches the room behind it too, and would keep its camera at work from there.
  const stopHiding = game.on('beforeDraw', () => {
    if (screen) screen.hiddenFrom = toLocal(copy(eye, game.camera.pose), screen)[2] < 0 ? game.camera : null;
  });
  return {
    camera,
    texture,
    screen,
    remove() {
      stopHiding();
      picture.remove();
      game.removeCamera(camera);
      screen?.remove();
    },
  };
}

/** Cells along each side of a screen, so that affine mapping does not bend the picture much. */
const CELLS = 4;

function screenModel(texture: string, width: number, height: number) {
  const side = CELLS + 1;
  const grid = Array.from({ length: side * side }, (_, i) => [
    (i % side) / CELLS,
    Math.floor(i / side) / CELLS,
  ]);
  return createModel({
    positions: grid.flatMap(([u, v]) => [(u - 0.5) * width, (0.5 - v) * height, 0]),
    // Just inside the texture, which would otherwise wrap.
    uvs: grid.flat().map((share) => share * 0.998 + 0.001),
    indices: grid.flatMap(([u, v], i) =>
      u < 1 && v < 1 ? [i, i + side, i + 1, i + 1, i + side, i + side + 1] : [],
    ),
    materials: [{ texture, unlit: true }],
    decal: true,
    lit: true,
  });
}
