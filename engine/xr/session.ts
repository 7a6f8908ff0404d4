/** One stay in a headset: the session's frames drive the game's loop, and both eyes draw into its layer. */

import { dot } from '../../formats/geometry/in-place.ts';
import type { Thing } from '../api/game.ts';
import type { Driver } from '../play/play.ts';
import { openLayer } from '../renderer/canvas.ts';
import { aimHeadsetEye, createEye } from '../renderer/eye.ts';
import type { Headset, Internals } from '../scene/internals.ts';
import { createBody } from './body.ts';
import { createHands } from './hands.ts';
import { createMeter, createPanel, follow, placePanel } from './panel.ts';

/** Degrees that the head may turn from the overlay's panel before the panel follows. */
const PANEL_SLACK = 20;
/** Metres a second at which the vignette is at its narrowest. */
const FULL_VIGNETTE = 2;

/** Metres to the near plane, until the eyes' field of view is known. */
const USUAL_NEAR = 0.02;
/** Seconds. The loop cuts a longer frame to this too. */
const LONGEST_FRAME = 0.1;

/** Resolves once the session is set up. Returns a function that undoes it all. */
export async function runSession(state: Internals, driver: Driver, session: XRSession): Promise<() => void> {
  const { game, gl, overlay } = state;
  const { player, camera } = game;
  let { scale } = game.options.xr;
  const baseLayer = await openLayer(gl, session, scale);
  const floor = await session.requestReferenceSpace('local-floor').catch(() => undefined);
  const space = floor ?? (await session.requestReferenceSpace('local'));
  session.updateRenderState({ baseLayer, depthNear: USUAL_NEAR });

  const body = createBody(game, driver, !!floor);
  const hands = createHands(game, session, space, body);
  const panel = createPanel(1.3);
  const meter = createMeter();
  const figure = player.thing as Thing | undefined;
  const hiddenFrom = figure?.hiddenFrom ?? null;
  const matrix: number[] = Array(16).fill(0.5);
  let views: readonly XRView[] = [];
  /** Kept, since a load aims the eyes between frames, when the layer refuses to give them. */
  const viewports: XRViewport[] = [];
  let panelYaw = player.yaw;
  let lastTime = NaN;

  const headset: Headset = {
    eyes: [],
    framebuffer: null,
    fade: 0,
    vignette: 0,
    rig(pose, seconds) {
      const { xr } = game.options;
      body.place(pose);
      hands.draw(seconds);
      headset.eyes.length = views.length;
      for (let e = 0; e < views.length; e++) {
        const view = views[e];
        headset.eyes[e] ??= createEye();
        const toLevel = body.toLevel(view.transform.matrix, matrix);
        aimHeadsetEye(headset.eyes[e], toLevel, view.projectionMatrix, viewports[e], state.headsetOptions);
      }
      const ease = Math.min(1, seconds * 8);
      const speed = xr.vignette && !game.paused ? Math.sqrt(dot(player.velocity, player.velocity)) : 0;
      headset.vignette += (Math.min(1, speed / FULL_VIGNETTE) - headset.vignette) * ease;
      headset.fade = body.fade;

      panelYaw = follow(panelYaw, player.yaw, PANEL_SLACK, seconds);
      overlay.panel ??= panel;
      placePanel(panel, body.head, panelYaw, 0.1);
      headset.meter = xr.frameTime ? meter.overlay : undefined;
      if (meter.overlay.panel) placePanel(meter.overlay.panel, body.head, player.yaw, 0.5);
    },
  };

  function onFrame(time: number, frame: XRFrame): void {
    session.requestAnimationFrame(onFrame);
    const started = performance.now();
    const pose = frame.getViewerPose(space);
    const focused = pose && session.visibilityState === 'visible';
    const running = focused && !driver.stopped;
    const seconds = Math.min((time - lastTime) / 1000, LONGEST_FRAME) || 0;
    const layer = session.renderState.baseLayer ?? baseLayer;
    lastTime = time;
    if (pose) body.track(pose.transform.matrix);
    hands.read(running ? frame : undefined, seconds);
    // With no pose the layer is left alone, and the headset goes on showing the last frame.
    if (!pose?.views.length) return;
    views = pose.views;
    for (let e = 0; e < views.length; e++) viewports[e] = layer.getViewport(views[e]) as XRViewport;
    headset.framebuffer = layer.framebuffer;
    state.headset = headset;
    // Behind the system's menu the view must follow the head, while the game waits.
    if (running) game.tick(time);
    else game.draw(0);
    // Between frames the layer cannot be drawn into, so a game's own `draw` goes to the canvas.
    headset.framebuffer = null;
    const { near } = headset.eyes[0];
    if (Math.abs(near - session.renderState.depthNear) > 1e-4) session.updateRenderState({ depthNear: near });
    if (headset.meter) meter.count(time, performance.now() - started);
  }

  /** A layer keeps its size, so another scale takes a new one. */
  async function rescale(): Promise<void> {
    const layer = await openLayer(gl, session, scale);
    layer.fixedFoveation = game.options.xr.foveation;
    session.updateRenderState({ baseLayer: layer });
  }

  function takeOptions(): void {
    const { frameRate, foveation } = game.options.xr;
    const rates = [...(session.supportedFrameRates ?? [])];
    (session.renderState.baseLayer ?? baseLayer).fixedFoveation = foveation;
    if (scale !== game.options.xr.scale) {
      scale = game.options.xr.scale;
      // It fails only if the session has ended meanwhile.
      rescale().catch(() => {});
    }
    if (!frameRate || !rates.length) return;
    rates.sort((a, b) => Math.abs(a - frameRate) - Math.abs(b - frameRate));
    // The headset has the last word, and a refusal leaves it at a rate that works.
    session.updateTargetFrameRate(rates[0]).catch(() => {});
  }

  const listeners = [
    game.on('options', takeOptions),
    game.on('level', body.recenter),
    game.on('warp', (character, { turn }) => {
      if (character !== player) return;
      body.turnWithPlayer(turn);
      panelYaw += turn;
    }),
  ];
  takeOptions();
  space.addEventListener('reset', body.recenter);
  session.onvisibilitychange = () => hands.read();
  driver.controls.input.device = 'xr';
  if (figure) figure.hiddenFrom = camera;
  session.requestAnimationFrame(onFrame);

  return () => {
    for (const stop of listeners) stop();
    hands.remove();
    state.headset = null;
    driver.controls.input.device = 'keyboard';
    if (figure) figure.hiddenFrom = hiddenFrom;
    if (overlay.panel === panel) overlay.panel = null;
  };
}
