/** Enfilade, with its default options: the whole look on a flat screen, and its headset's options in stereo. */
import { createGame, type Game, type PackSource, type PartialOptions } from '../../../engine/index.ts';
import { aimHeadsetEye, createEye } from '../../../engine/renderer/eye.ts';
import { internalsOf } from '../../../engine/scene/internals.ts';
import type { Pose } from '../../../formats/pack/index.ts';
import { createCanvas, type Entrant, eyeOffset, RADIANS, type Screen } from './entrant.ts';

/** A stand-in for WebXR, whose layer is the canvas. */
function wearHeadset(game: Game, screen: Screen) {
  const { width, height } = screen;
  const state = internalsOf(game);
  const focal = 1 / Math.tan((screen.fov * RADIANS) / 2);
  const projection = Object.assign(Array(16).fill(0), { 0: (focal * height) / width, 5: focal });
  const eyes = [createEye(), createEye()];
  const rig = ([x, y, z, yaw, pitch]: Pose) => {
    const [sin, cos] = [Math.sin(yaw * RADIANS), Math.cos(yaw * RADIANS)];
    const [rise, run] = [Math.sin(pitch * RADIANS), Math.cos(pitch * RADIANS)];
    eyes.forEach((eye, e) => {
      const offset = eyeOffset(screen, e);
      // biome-ignore format: a column to a line
      const toWorld = [
        cos, 0, -sin, 0,
        sin * rise, run, cos * rise, 0,
        sin * run, -rise, cos * run, 0,
        x + offset * cos, y, z - offset * sin, 1,
      ];
      aimHeadsetEye(eye, toWorld, projection, { x: e * width, y: 0, width, height }, state.headsetOptions);
    });
  };
  Object.assign(game.canvas, { width: width * 2, height });
  state.headset = { eyes, framebuffer: null, fade: 0, vignette: 0, rig };
}

export async function open(
  pack: PackSource,
  screen: Screen,
  options: PartialOptions = {},
): Promise<Entrant & { game: Game }> {
  const game = await createGame({
    canvas: createCanvas(screen),
    packs: [pack],
    messages: false,
    options: { ...options, xr: { button: false, ...options.xr } },
  });
  if (screen.eyes > 1) wearHeadset(game, screen);
  return {
    game,
    gl: internalsOf(game).gl,
    draw(pose) {
      game.player.pose = pose;
      game.draw();
    },
    destroy: game.destroy,
  };
}
