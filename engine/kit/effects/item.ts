/** An item on show: a model that turns over the menus, fitted to a place in the picture. */
import { RADIANS, vector } from '../../../formats/geometry/in-place.ts';
import { UNITS_PER_METRE, VERTEX_BYTES } from '../../../formats/pack/layout.ts';
import {
  addScaled,
  distance,
  type Game,
  type Model,
  multiplyRotations,
  type Quaternion,
  rotate,
  type Thing,
  turnByAngles,
  turnToFace,
  type Vec3,
} from '../../core/index.ts';
import { withDefaults } from './settings.ts';

/** For `showItem`. */
export interface ItemSettings {
  /** Its middle, in the picture's pixels from the top left; the picture's middle by default. */
  at?: [x: number, y: number];
  /** Pixels across the circle that it turns within; half the picture's height by default. */
  size?: number;
  /** Degrees a second; 60 by default. */
  spin?: number;
  /** Its yaw, pitch and roll before it turns: a pitch of 90 stands a sword up. */
  angles?: Vec3;
}

/** What `showItem` returns. Change its settings freely. */
export interface ShownItem extends Required<ItemSettings> {
  readonly thing: Thing;
  /** Swaps the model, or with null shows none. */
  show(model: string | Model | null): void;
  remove(): void;
}

/** Metres from the eye: far enough that rounding to the console's units does not show. */
const DISTANCE = 4;
/** It is seen from a little above. */
const TILT = turnByAngles([0, 0, 0, 1], 0, 15);

/** The sphere about the middle of a model's bounds that holds it. */
function sphereOf({ vertices }: Model): { center: Vec3; radius: number } {
  const words = new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
  const points = Array.from({ length: vertices.length / VERTEX_BYTES }, (_, i) =>
    [0, 1, 2].map((a) => words[(i * VERTEX_BYTES) / 4 + a] / UNITS_PER_METRE),
  );
  const side = (a: number, pick: typeof Math.min) =>
    points.reduce((most, at) => pick(most, at[a]), points[0]?.[a] ?? 0);
  const center = [0, 1, 2].map((a) => (side(a, Math.min) + side(a, Math.max)) / 2) as Vec3;
  return { center, radius: points.reduce((most, at) => Math.max(most, distance(at, center)), 0) || 1 };
}

/** Shows a turning model over the menus, of any size, while the game is paused too. In a headset it is on the panel. */
export function showItem(game: Game, model: string | Model | null, given?: ItemSettings): ShownItem {
  const [width, height] = game.size;
  const usual: Required<ItemSettings> = {
    at: [width / 2, height / 2],
    size: height / 2,
    spin: 60,
    angles: [0, 0, 0],
  };
  const settings = withDefaults('showItem', usual, given);
  const thing = game.addThing(model ?? '', { layer: 'overlay' });
  const turn: Quaternion = [0.5, 0.5, 0.5, 0.5];
  const offset = vector();
  const now = { yaw: 0 };
  let fitted: { model: Model; center: Vec3; radius: number } | undefined;

  function place(): void {
    const { geometry, position, rotation } = thing;
    if (!geometry) return;
    if (fitted?.model !== geometry) fitted = { model: geometry, ...sphereOf(geometry) };
    const panel = game.xr.active && game.overlay.panel;
    const depth = panel ? panel.width : DISTANCE;
    const lens = Math.tan(((game.camera.fov ?? game.options.fov) * RADIANS) / 2);
    const pixel = panel ? panel.width / game.size[0] : (2 * depth * lens) / game.size[1];
    position[0] = (item.at[0] - game.size[0] / 2) * pixel;
    position[1] = (game.size[1] / 2 - item.at[1]) * pixel;
    position[2] = -depth;
    // A sphere looks larger than its slice through the middle, and more so toward the picture's edge.
    const slice = (item.size / 2) * pixel;
    const scale =
      (slice * depth) /
      Math.sqrt(position[0] ** 2 + position[1] ** 2 + depth ** 2 + slice ** 2) /
      fitted.radius;
    turnByAngles(rotation, item.angles[0], item.angles[1], item.angles[2]);
    multiplyRotations(rotation, turnByAngles(turn, now.yaw), rotation);
    multiplyRotations(rotation, TILT, rotation);
    multiplyRotations(rotation, turnToFace(turn, position), rotation);
    for (let a = 0; a < 3; a++) {
      thing.scale[a] = scale;
      offset[a] = fitted.center[a] * scale;
    }
    addScaled(position, position, rotate(offset, rotation), -1);
  }

  const listeners = [
    game.on('frame', (seconds) => {
      now.yaw += seconds * item.spin;
    }),
    game.on('beforeDraw', place),
  ];
  const item: ShownItem = {
    ...settings,
    thing,
    show(next) {
      if (next !== null) thing.show(next);
      thing.visible = next !== null;
    },
    remove() {
      for (const stopListening of listeners) stopListening();
      thing.remove();
    },
  };
  return item;
}
