/** Lends the main camera to a cutscene. A headset sets every rig aside, so there the head stays the player's. */
import { copy, RADIANS, rotate, vector } from '../../../formats/geometry/in-place.ts';
import type { Camera, CameraRig, Game } from '../../core/index.ts';
import type { BonePlace } from '../animation/bones.ts';
import { cutsceneRigs } from './rigs.ts';
import type { Script } from './script.ts';
import { Stage } from './stage.ts';

const STEP_SECONDS = 1 / 60;

const eye: BonePlace = { position: vector(), rotation: [0, 0, 0, 1] };
const right = vector();
const up = vector();
const back = vector();

/** `timeNow` gives the cutscene's time as of the last step. Returns a function that gives the camera back. */
export function film(game: Game, script: Script, timeNow: () => number, letterbox: boolean): () => void {
  const { camera, rig: earlierRig } = game;
  const { fov, roll, viewport } = camera;
  const framed: Camera['viewport'] = [...viewport];
  const stage = new Stage(script);
  let center = game.center;
  let shown = timeNow();

  const rig: CameraRig = (pose, seconds) => {
    // Frames fall between steps, and trail the last one as things do.
    shown = Math.max(timeNow() - STEP_SECONDS, Math.min(timeNow(), shown + seconds));
    stage.seek(shown);
    const { node, lens, aspect } = script.shots.findLast(({ time }) => time <= shown) ?? script.shots[0];
    const { position, rotation } = stage.place(node, eye);
    rotate(copy(right, [1, 0, 0]), rotation);
    rotate(copy(up, [0, 1, 0]), rotation);
    rotate(copy(back, [0, 0, 1]), rotation);
    for (let axis = 0; axis < 3; axis++) pose[axis] = position[axis];
    const level = Math.hypot(back[0], back[2]);
    // Looking straight up or down, yaw and roll are one turn.
    const isSheer = level < 1e-3;
    pose[3] = (isSheer ? Math.atan2(-right[2], right[0]) : Math.atan2(back[0], back[2])) / RADIANS;
    pose[4] = Math.atan2(-back[1], level) / RADIANS;
    camera.roll = isSheer ? 0 : Math.atan2(right[1], up[1]) / RADIANS;

    // A picture that is narrower than the camera's keeps all that the maker framed, with more or with bars.
    const own = (game.size[0] * viewport[2]) / (game.size[1] * viewport[3]);
    const share = Math.min(1, own / (aspect ?? own));
    const half = Math.atan(Math.tan((stage.dial(lens) * RADIANS) / 2) / (letterbox ? 1 : share));
    camera.fov = Math.max(1, Math.min(170, (2 * half) / RADIANS));
    framed[3] = viewport[3] * (letterbox ? share : 1);
    framed[1] = viewport[1] + (viewport[3] - framed[3]) / 2;
    camera.viewport = framed;
    // Culling must start from the camera, not from the player.
    center = game.center ?? center;
    game.center = null;
  };

  function restoreView(): void {
    Object.assign(camera, { fov, roll, viewport });
    game.center ??= center;
  }

  cutsceneRigs.add(rig);
  game.rig = rig;
  const stopWatching = game.on('xr', restoreView);
  return () => {
    stopWatching();
    restoreView();
    if (game.rig === rig) game.rig = earlierRig;
  };
}
