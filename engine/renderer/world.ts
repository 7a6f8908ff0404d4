/** Draws one view: each pass of the level, the things and the props, and then what stands in front of them. */
import type { Vec3 } from '../../cull/index.ts';
import type { Device } from './device.ts';
import { drawLevelBatch, drawList, uploadDraws, uploadLevelBatch } from './draws.ts';
import type { Eye } from './eye.ts';
import type { DrawList, Frame, FrameView } from './frame.ts';
import { bindProps, drawProps, uploadProps } from './instancing.ts';
import { MASKED, PASSES } from './passes.ts';
import { FADING, RETESTED, WHOLE } from './prop-list.ts';
import { bindShadowMap, drawShadowMap } from './shadows.ts';
import type { Target } from './textures.ts';
import { bindViewBlock, type Encoding, uploadViewBlock } from './view-block.ts';
import { lookFeatures } from './world-shader.ts';

/**
 * Sends all that a view needs and draws its shadow map. It comes before the picture's framebuffer is bound,
 * since a tiled GPU must store and reload that to do either.
 */
export function uploadView(device: Device, frame: Frame, view: FrameView, encoding: Encoding): void {
  const { eyes, level, draws, props, shadows } = view;
  for (let e = 0; e < eyes.length; e++) uploadViewBlock(device, frame, view, eyes[e], encoding);
  device.forgetState();
  device.level?.upload(device.atlas, device.time);
  if (level) uploadLevelBatch(device, level);
  uploadDraws(device, draws.world);
  uploadDraws(device, draws.sky);
  uploadDraws(device, draws.front);
  uploadDraws(device, draws.overlay);
  if (props) uploadProps(device, props);
  device.steps.openings?.upload(device, frame, view, encoding);
  if (!shadows) return;
  uploadDraws(device, shadows.casters);
  drawShadowMap(device, view, shadows);
}

/** Clears depth, and color unless that is null: in one eye's viewport, or in all of the bound framebuffer. */
export function clear(device: Device, color: Vec3 | null, { colorStep }: Encoding, eye?: Eye): void {
  const { gl } = device;
  if (eye) {
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(eye.x, eye.y, eye.width, eye.height);
  }
  device.forgetState();
  gl.depthMask(true);
  if (color) {
    gl.clearColor(
      ((color[0] * 255) >> 3) * colorStep,
      ((color[1] * 255) >> 3) * colorStep,
      ((color[2] * 255) >> 3) * colorStep,
      1,
    );
  }
  // The stencil is zero already. But it shares its words with depth, and to keep it a driver must read them all.
  gl.clear(gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT | (color ? gl.COLOR_BUFFER_BIT : 0));
  if (eye) gl.disable(gl.SCISSOR_TEST);
}

/** Sets the viewport, and all else that an eye's draws share. */
export function beginEye(device: Device, frame: Frame, view: FrameView, eye: Eye, encoding: Encoding): void {
  device.gl.viewport(eye.x, eye.y, eye.width, eye.height);
  device.features = lookFeatures(frame);
  device.clockwise = encoding.upsideDown === !eye.mirrored;
  device.wind(false);
  bindViewBlock(device, eye);
  if (view.props) bindProps(device, view.props);
  if (view.shadows) bindShadowMap(device, view.shadows);
}

/** Draws into the bound framebuffer. Props are tested for occlusion only if that is `target`. */
export function drawEye(
  device: Device,
  frame: Frame,
  view: FrameView,
  eye: Eye,
  encoding: Encoding,
  target?: Target,
): void {
  const { gl } = device;
  const { level, draws, props } = view;
  const { openings } = device.steps;
  beginEye(device, frame, view, eye, encoding);
  openings?.begin(device, frame, eye, encoding, target);
  for (let pass = 0; pass < PASSES; pass++) {
    if (level) drawLevelBatch(device, level, pass);
    drawList(device, draws.world, pass);
    if (props) drawProps(device, props, pass, WHOLE, pass > MASKED ? RETESTED : FADING);
    if (pass !== MASKED) continue;

    // All that writes depth is drawn, but for what the retest brings back.
    if (target && props?.occlusion.wanted) {
      device.steps.occlusion?.testOcclusion(device, props, eye, target);
      for (let solid = 0; solid <= MASKED; solid++) drawProps(device, props, solid, RETESTED, RETESTED);
    }
    openings?.draw(device, frame, view, eye, encoding);
    if (!draws.sky.count) continue;
    gl.depthRange(1, 1);
    for (let own = 0; own < PASSES; own++) drawList(device, draws.sky, own, eye.eye);
    gl.depthRange(0, 1);
  }
  drawInFront(device, draws.front, eye, encoding);
}

/** Draws a list over all that the eye's viewport holds. */
export function drawInFront(device: Device, list: DrawList, eye: Eye, encoding: Encoding): void {
  if (!list.count) return;
  clear(device, null, encoding, eye);
  for (let pass = 0; pass < PASSES; pass++) drawList(device, list, pass);
}
