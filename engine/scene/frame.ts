/** One frame: aim the cameras, cull for each, draw each, present, and then tell the game what changed. */
import type { Vec3 } from '../../cull/index.ts';
import { toRgb } from '../core/options.ts';
import { aimCamera, createEye } from '../renderer/eye.ts';
import { PASSES } from '../renderer/passes.ts';
import type { Renderer } from '../renderer/renderer.ts';
import { drawPanel, drawVeil, present } from '../renderer/screen.ts';
import { beginFramebuffer, clearViewport, drawWorld } from '../renderer/world.ts';
import type { CameraView, Headset, Internals } from './internals.ts';
import { type Corner, toModel } from './shapes.ts';
import { listThings } from './things.ts';
import { cullView } from './visibility.ts';

const BLACK: Vec3 = [0, 0, 0];

export function drawFrame(state: Internals, seconds: number): void {
  const { game, renderer, views, things, headset, rooms } = state;
  if (!renderer) return;
  state.options = headset ? state.headsetOptions : state.flatOptions;
  const { fog } = state.options.look;
  if (fog !== state.fog) state.fogColour = fog ? toRgb(fog.color, 'fog') : BLACK;
  state.fog = fog;
  renderer.frame++;
  renderer.triangles = renderer.drawCalls = state.props = 0;

  rooms.placeCentre(state);
  for (let i = 0; i < things.length; i++) things[i].refresh();
  const viewCount = headset ? 1 : views.length;
  for (let v = 0; v < viewCount; v++) {
    const view = views[v];
    // The main camera is culled even when it is not drawn, since the others may share its rooms.
    if (v && !view.camera.active) continue;
    aim(state, view);
    cullView(state, view);
    if (!view.camera.active) continue;
    renderer.triangles += (view.clusters?.starts[PASSES * 2] ?? 0) / 3 + listThings(state, view);
    for (let i = 0; i < state.layers.length; i++) state.layers[i].cull?.(renderer, view, seconds);
  }
  state.strategy = game.strategy?.name ?? views[0].visible.strategy;
  rooms.record(state, viewCount);

  if (headset) drawHeadset(state, renderer, headset);
  else drawCameras(state, renderer);
  rooms.announce(state);
  state.emit('drawn');
}

/**
 * Draws a black speck before there is a level. A driver compiles a program at its first draw, apart from the
 * page, so the usual ones are then compiled while the packs download and inflate.
 */
export function warmUp(state: Internals): void {
  const { renderer, views } = state;
  if (!renderer) return;
  const corners = [0, 1, 2].map((i): Corner => [[i & 1, i >> 1, -40], 0, 0, BLACK]);
  aim(state, views[0]);
  views[0].doorways = toModel(corners, [0, 1, 2], { name: '' });
  drawCameras(state, renderer);
  views[0].doorways = undefined;
  renderer.flush();
}

function aim(state: Internals, view: CameraView): void {
  const { headset } = state;
  if (headset) {
    view.eyes = headset.eyes;
    return;
  }
  const frozen = state.frozen && view.index === 0;
  if (frozen && view.eye === view.culled) {
    // An eye that has never been aimed, as after a load, freezes where the camera is now.
    if (!view.eye.lens[0]) aimCamera(view.eye, view.camera, state.game.size, state.options);
    view.eye = createEye();
  }
  if (!frozen) view.culled = view.eye;
  if (view.eyes[0] !== view.culled) view.eyes = [view.culled];
  aimCamera(view.eye, view.camera, state.game.size, state.options);
}

function drawCameras(state: Internals, renderer: Renderer): void {
  const { views, overlay, fogColour } = state;
  const target = renderer.target(state.game.size);
  const first = views[0];
  const fills = first.camera.active && first.eye.width === target.width && first.eye.height === target.height;
  renderer.shade[4] = 8 / 255;
  beginFramebuffer(renderer, target.framebuffer, fills ? fogColour : BLACK);
  for (let v = 0; v < views.length; v++) {
    const view = views[v];
    if (!view.camera.active) continue;
    if (v || !fills) clearViewport(renderer, view.eye, fogColour);
    drawWorld(renderer, state, view, view.eye);
    drawPanel(renderer, overlay, view.eye);
  }
  present(renderer, target, overlay);
}

function drawHeadset(state: Internals, renderer: Renderer, headset: Headset): void {
  const view = state.views[0];
  // Nothing is presented afterward, so colours go out at full range.
  renderer.shade[4] = 1 / 31;
  beginFramebuffer(renderer, headset.framebuffer, state.fogColour);
  for (let e = 0; e < view.eyes.length; e++) {
    drawWorld(renderer, state, view, view.eyes[e]);
    drawVeil(renderer, headset, view.eyes[e]);
    drawPanel(renderer, state.overlay, view.eyes[e]);
    if (headset.meter) drawPanel(renderer, headset.meter, view.eyes[e]);
  }
}
