/**
 * Mirrors and warps, drawn once a view's solid passes are. The stencil counts how many openings deep each pixel is.
 * For each opening: count up where its outline passes the depth test, empty those pixels, draw the view beyond into
 * them, and count down again while writing the opening's own depth, so that it hides what is blended behind it.
 */
import { OUTLINE_CORNERS } from '../../cull/outline.ts';
import clipFragment from './clip.frag.glsl?raw';
import clipVertex from './clip.vert.glsl?raw';
import type { Device, LazySteps } from './device.ts';
import { drawList } from './draws.ts';
import type { Eye } from './eye.ts';
import type { DrawnOpening, Frame, FrameView } from './frame.ts';
import fragment from './opening.frag.glsl?raw';
import vertex from './opening.vert.glsl?raw';
import { PASSES } from './passes.ts';
import { FEATURE, type Shader, UNIT } from './programs.ts';
import { createStorage, type Target } from './textures.ts';
import type { Encoding } from './view-block.ts';
import { beginEye, clear, drawEye, uploadView } from './world.ts';
import { WORLD } from './world-shader.ts';

export const createDrawnOpening = (): DrawnOpening => ({
  corners: new Float32Array(OUTLINE_CORNERS * 6),
  farCount: 0,
  nearCount: 0,
  rect: new Int32Array(4),
  view: undefined,
  tint: Float32Array.of(1, 1, 1),
  fade: 0.5,
});

let shader: Shader | undefined;
const color = new Float32Array(3);
const warmed = new WeakSet<Device>();
const stenciled = new WeakSet<Target>();
/** The openings that are being drawn through, outermost first. */
const entered: DrawnOpening[] = [];
let depth = 0;

function uploadOpenings(device: Device, frame: Frame, view: FrameView, encoding: Encoding): void {
  const { openings } = view;
  for (let e = 0; openings && e < view.eyes.length; e++) {
    for (let i = 0; i < openings[e].count; i++) {
      const beyond = openings[e].items[i].view;
      if (beyond) uploadView(device, frame, beyond, encoding);
    }
  }
}

/** A game's own target has no stencil until a level needs one. The target must be bound, and its depth is lost. */
function addStencil({ gl }: Device, target: Target): void {
  const { destroy, width, height } = target;
  const both = createStorage(gl, UNIT.uPicture, gl.DEPTH32F_STENCIL8, width, height);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, both, 0);
  gl.deleteTexture(target.depth);
  target.depth = both;
  target.destroy = () => {
    destroy();
    gl.deleteTexture(both);
  };
  stenciled.add(target);
}

function beginOpenings(device: Device, frame: Frame, eye: Eye, encoding: Encoding, target?: Target): void {
  if (eye.clip) device.features |= FEATURE.CLIP;
  if (target && !stenciled.has(target)) {
    addStencil(device, target);
    clear(device, null, encoding);
  }
  if (warmed.has(device)) return;
  // A driver finishes a program at its first draw, which should not be when the first mirror comes into sight.
  warmed.add(device);
  const nothing = Object.assign(createDrawnOpening(), { farCount: 3 });
  device.gl.enable(device.gl.STENCIL_TEST);
  enter(device, frame, nothing, encoding);
  leave(device, frame, nothing, encoding);
  restore(device);
  device.drawCalls -= 3;
}

/** Draws an outline where the stencil is at `depth`, in the fog's color: all of it, or if `fading` the opening's share. */
function drawOutline(
  device: Device,
  frame: Frame,
  opening: DrawnOpening,
  encoding: Encoding,
  fading = false,
): void {
  const { gl } = device;
  const { corners, farCount, nearCount } = opening;
  shader ??= { vertex: `#define OUTLINE_CORNERS ${OUTLINE_CORNERS}\n${vertex}`, fragment };
  device.forgetState();
  const set = device.use(shader, 0).uniformSetters;
  const amount = fading ? opening.fade : 1;
  for (let c = 0; c < 3; c++) color[c] = ((frame.fogColor[c] * 255) >> 3) * encoding.colorStep * amount;
  set.uColor(color);
  set.uUp(encoding.upsideDown ? -1 : 1);
  set.uCorners(corners);
  gl.stencilFunc(gl.EQUAL, depth, 0xff);
  gl.enable(gl.DEPTH_TEST);
  gl.disable(gl.CULL_FACE);
  if (farCount) gl.drawArrays(gl.TRIANGLE_STRIP, 0, farCount);
  if (nearCount) gl.drawArrays(gl.TRIANGLE_STRIP, farCount, nearCount);
  device.drawCalls += Math.sign(farCount) + Math.sign(nearCount);
}

function restore({ gl }: Device): void {
  gl.depthFunc(gl.LEQUAL);
  gl.depthRange(0, 1);
  gl.colorMask(true, true, true, true);
  gl.stencilOp(gl.KEEP, gl.KEEP, gl.KEEP);
  gl.stencilFunc(gl.EQUAL, depth, 0xff);
  if (!depth) gl.disable(gl.STENCIL_TEST);
}

function enter(device: Device, frame: Frame, opening: DrawnOpening, encoding: Encoding): void {
  const { gl } = device;
  gl.disable(gl.BLEND);
  gl.depthMask(false);
  gl.stencilOp(gl.KEEP, gl.KEEP, gl.INCR);
  // The color goes in with the count, and the depth has to wait, since a test and a write take the same value.
  drawOutline(device, frame, opening, encoding);
  entered[depth++] = opening;
  gl.colorMask(false, false, false, false);
  gl.depthMask(true);
  gl.depthFunc(gl.ALWAYS);
  gl.depthRange(1, 1);
  gl.stencilOp(gl.KEEP, gl.KEEP, gl.KEEP);
  drawOutline(device, frame, opening, encoding);
  restore(device);
}

function leave(device: Device, frame: Frame, opening: DrawnOpening, encoding: Encoding): void {
  const { gl } = device;
  const { tint, fade } = opening;
  const paints = fade > 0 || tint[0] + tint[1] + tint[2] < 3;
  if (paints) {
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    gl.blendColor(tint[0] * (1 - fade), tint[1] * (1 - fade), tint[2] * (1 - fade), 1);
    gl.blendFuncSeparate(gl.ONE, gl.CONSTANT_COLOR, gl.ZERO, gl.ONE);
  } else gl.disable(gl.BLEND);
  gl.colorMask(paints, paints, paints, paints);
  gl.depthMask(true);
  gl.depthFunc(gl.ALWAYS);
  gl.stencilOp(gl.KEEP, gl.KEEP, gl.DECR);
  drawOutline(device, frame, opening, encoding, true);
  depth--;
}

function scissor({ gl }: Device, { rect }: DrawnOpening, eye: Eye, { upsideDown }: Encoding): void {
  const y = upsideDown ? eye.height - rect[3] : rect[1];
  gl.scissor(eye.x + rect[0], eye.y + y, rect[2] - rect[0], rect[3] - rect[1]);
}

/** The sky lies around the eye, which is behind the clip plane. So it is drawn here, with no such plane. */
function drawSky(device: Device, { draws: { sky } }: FrameView, eye: Eye): void {
  device.features &= ~FEATURE.CLIP;
  device.gl.depthRange(1, 1);
  for (let pass = 0; pass < PASSES; pass++) drawList(device, sky, pass, eye.eye);
  device.gl.depthRange(0, 1);
  device.features |= FEATURE.CLIP;
  sky.count = 0;
}

function drawOpenings(device: Device, frame: Frame, view: FrameView, eye: Eye, encoding: Encoding): void {
  const { gl } = device;
  const list = view.openings?.[view.eyes.indexOf(eye)];
  if (list?.count) {
    const outer = depth;
    try {
      gl.enable(gl.SCISSOR_TEST);
      for (let i = 0; i < list.count; i++) {
        const opening = list.items[i];
        gl.enable(gl.STENCIL_TEST);
        scissor(device, opening, eye, encoding);
        enter(device, frame, opening, encoding);
        device.forgetState();
        if (opening.view) drawEye(device, frame, opening.view, opening.view.eyes[0], encoding);
        leave(device, frame, opening, encoding);
        restore(device);
      }
    } finally {
      // A context that is lost throws halfway.
      depth = outer;
    }
    if (depth) scissor(device, entered[depth - 1], eye, encoding);
    else gl.disable(gl.SCISSOR_TEST);
    device.forgetState();
    beginEye(device, frame, view, eye, encoding);
  }
  if (!eye.clip) return;
  device.features |= FEATURE.CLIP;
  if (view.draws.sky.count) drawSky(device, view, eye);
}

/** The renderer's steps for a level that has mirrors or warps. */
export function openingSteps(): LazySteps['openings'] {
  if (!WORLD.vertex.includes(clipVertex)) {
    const rename = '#ifdef CLIP\n#define main unclipped\n#endif\n';
    WORLD.vertex = `${rename}${WORLD.vertex}\n${clipVertex}\n`;
    WORLD.fragment = `${rename}${WORLD.fragment}\n${clipFragment}\n`;
  }
  const { CLIP, FLASHLIGHT } = FEATURE;
  return {
    variants: [CLIP, CLIP | FLASHLIGHT, 0, FLASHLIGHT],
    upload: uploadOpenings,
    begin: beginOpenings,
    draw: drawOpenings,
  };
}
