/** Draws a frame from its description: uploads first, then each view, then the picture onto the canvas. */
import type { Vec3 } from '../../cull/index.ts';
import type { Pack } from '../../formats/pack/types.ts';
import { Device, type LazySteps } from './device.ts';
import { JOINT_BYTES } from './draws.ts';
import type { Frame } from './frame.ts';
import { drawFade, drawOverlay, drawPanels, uploadOverlay } from './overlays.ts';
import { FEATURE } from './programs.ts';
import type { Occlusion } from './prop-list.ts';
import { COPY, drawQuad } from './quad.ts';
import { fitTarget, type Target } from './textures.ts';
import { CONSOLE, type Encoding, SCREEN, uploadViewBlock } from './view-block.ts';
import { type Needs, type Pending, startPrograms, warmOne } from './warm-up.ts';
import { beginEye, clear, drawEye, drawInFront, uploadView } from './world.ts';

const BLACK: Vec3 = [0, 0, 0];

/** The steps of a frame that a game ships only if it uses them. */
export interface OptionalSteps extends LazySteps {
  paintTextures?(device: Device, frame: Frame): void;
  /** `present` draws the finished picture into the bound framebuffer. */
  applyEffects?(device: Device, frame: Frame, present: (frame: Frame) => void): void;
}

export class Renderer {
  readonly device: Device;
  readonly #steps: OptionalSteps;
  /** Stands in for a figure's joints, while a program is warmed. */
  readonly #noJoints: WebGLBuffer;
  #target: Target | undefined;
  #pending: Pending[] = [];

  constructor(gl: WebGL2RenderingContext, pack: Pack, steps: OptionalSteps) {
    this.device = new Device(gl, pack, steps);
    this.#steps = steps;
    this.#noJoints = gl.createBuffer();
    gl.bindBuffer(gl.UNIFORM_BUFFER, this.#noJoints);
    gl.bufferData(gl.UNIFORM_BUFFER, JOINT_BYTES, gl.STATIC_DRAW);
  }

  setPack(pack: Pack): void {
    this.device.setPack(pack);
  }

  /** Starts on all that later frames may need, so that none of them has to wait for it. */
  prepare(frame: Frame, needs: Needs): void {
    this.#pending.unshift(...startPrograms(this.device, frame, needs));
  }

  /** Takes the occlusion results that have landed. Returns whether any are still on their way. */
  collect(occlusion: Occlusion): boolean {
    return this.#steps.occlusion?.collectOcclusion(this.device, occlusion) ?? false;
  }

  /** Frees what was made for a part of the description that will not come again. */
  release(part: object): void {
    this.device.resources.delete(part);
  }

  draw(frame: Frame): void {
    try {
      this.#draw(frame);
    } catch (error) {
      // Every query fails from the moment that the context is lost, and its event comes later.
      if (!this.device.gl.isContextLost()) throw error;
    }
  }

  #draw(frame: Frame): void {
    const { device } = this;
    const { views, overlays, headset } = frame;
    device.beginFrame(frame);
    this.#steps.lamps?.uploadLevels(device);
    if (frame.look.filter) device.needMipmaps();
    this.#steps.paintTextures?.(device, frame);
    for (let i = 0; i < overlays.length; i++) uploadOverlay(device, overlays[i]);
    for (let v = 0; v < views.length; v++) uploadView(device, frame, views[v], headset ? SCREEN : CONSOLE);
    if (headset) this.#drawHeadset(frame, headset.framebuffer);
    else {
      this.#drawViews(frame);
      this.#show(frame);
    }
  }

  #begin(frame: Frame, framebuffer: WebGLFramebuffer | null, color: Vec3, encoding: Encoding): void {
    const { device } = this;
    const view = frame.views[0];
    const next = this.#pending.at(-1);
    if (next?.model) {
      device.forgetState();
      device.meshOf(next.model);
    }
    device.gl.bindFramebuffer(device.gl.FRAMEBUFFER, framebuffer);
    if (next && view?.eyes.length) {
      beginEye(device, frame, view, view.eyes[0], encoding);
      warmOne(device, this.#pending, this.#noJoints);
    }
    clear(device, color, encoding);
  }

  #drawHeadset(frame: Frame, layer: WebGLFramebuffer | null): void {
    const { device } = this;
    const view = frame.views[0];
    this.#begin(frame, layer, frame.fogColor, SCREEN);
    for (let e = 0; e < view.eyes.length; e++) {
      const eye = view.eyes[e];
      drawEye(device, frame, view, eye, SCREEN);
      drawFade(device, frame, eye);
      drawPanels(device, frame, eye, SCREEN);
      drawInFront(device, view.draws.overlay, eye, SCREEN);
    }
    // Or it would still be bound for the next frame's uploads.
    device.gl.bindFramebuffer(device.gl.FRAMEBUFFER, null);
  }

  #drawViews(frame: Frame): void {
    const { device } = this;
    const { views, size, fogColor } = frame;
    const target = fitTarget(device.gl, this.#target, size[0], size[1]);
    const fills = views[0]?.eyes[0].width === size[0] && views[0].eyes[0].height === size[1];
    this.#target = target;
    this.#begin(frame, target.framebuffer, fills ? fogColor : BLACK, CONSOLE);
    for (let v = 0; v < views.length; v++) {
      const eye = views[v].eyes[0];
      if (v || !fills) clear(device, fogColor, CONSOLE, eye);
      drawEye(device, frame, views[v], eye, CONSOLE, target);
      drawPanels(device, frame, eye, CONSOLE);
    }
  }

  /** The canvas has the picture's size, and the browser scales it, which costs us nothing. */
  #show(frame: Frame): void {
    const { device } = this;
    const { gl } = device;
    const size = frame.effects.at(-1)?.size ?? frame.size;
    if (gl.canvas.width !== size[0]) gl.canvas.width = size[0];
    if (gl.canvas.height !== size[1]) gl.canvas.height = size[1];
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    if (frame.effects.length) this.#steps.applyEffects?.(device, frame, this.#present);
    else this.#present(frame);
  }

  readonly #present = (frame: Frame): void => {
    const { device } = this;
    const { gl } = device;
    const { size, overlays } = frame;
    const view = frame.views[0];
    gl.viewport(0, 0, size[0], size[1]);
    gl.disable(gl.BLEND);
    drawQuad(device, device.use(COPY, FEATURE.PRESENT), this.#target?.color ?? null);
    drawFade(device, frame);
    for (let i = 0; i < overlays.length; i++) if (!overlays[i].panel) drawOverlay(device, overlays[i]);
    if (!view?.draws.overlay.count) return;
    // The eye's viewport counts from the top, and the canvas's from the bottom.
    const eye = view.eyes[0];
    eye.y = size[1] - eye.height - eye.y;
    uploadViewBlock(device, frame, view, eye, SCREEN);
    beginEye(device, frame, view, eye, SCREEN);
    drawInFront(device, view.draws.overlay, eye, SCREEN);
    eye.y = size[1] - eye.height - eye.y;
  };

  /** Shows the last frame again, since the browser may have emptied the canvas, and reads that. */
  readPixels(frame: Frame): ImageData {
    const { device } = this;
    const { gl, drawCalls } = device;
    for (const overlay of frame.overlays) uploadOverlay(device, overlay);
    this.#show(frame);
    device.drawCalls = drawCalls;
    const { width, height } = gl.canvas;
    const rows = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rows);
    const image = new ImageData(width, height);
    const stride = width * 4;
    for (let y = 0; y < height; y++)
      image.data.set(rows.subarray(y * stride, (y + 1) * stride), (height - 1 - y) * stride);
    return image;
  }

  destroy(): void {
    this.#target?.destroy();
    this.device.gl.deleteBuffer(this.#noJoints);
    this.device.destroy();
  }
}

/** Undefined while the context is lost. */
export const openRenderer = (
  gl: WebGL2RenderingContext,
  pack: Pack,
  steps: OptionalSteps,
): Renderer | undefined => (gl.isContextLost() ? undefined : new Renderer(gl, pack, steps));
