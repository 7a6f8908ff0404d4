/** Draws what one view holds, for one eye: each pass of the level, then of the things, then of the layers. */
import type { Vec3 } from '../../cull/index.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Model } from '../../formats/pack/types.ts';
import type { CameraView, Internals } from '../scene/internals.ts';
import { packLights } from '../scene/lights.ts';
import type { LiveThing } from '../scene/things.ts';
import type { ClusterList } from './cluster-list.ts';
import type { Eye } from './eye.ts';
import { SCROLL_PERIOD } from './materials.ts';
import type { Mesh } from './mesh.ts';
import { BLENDED, MASKED, OPAQUE, PASSES } from './passes.ts';
import { FEATURE } from './programs.ts';
import type { Renderer } from './renderer.ts';

/** Values of `uThing` in `world.vert.glsl`. */
const unplaced = (...tint: number[]) =>
  Float32Array.of(...tint, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 1, 1, 1, 0);
const UNTINTED = unplaced(1, 1, 1);
const CATCH_ALL_TINT = unplaced(1.6, 0.45, 1.6);
const backdrop = unplaced(1, 1, 1).fill(0, 3, 4).fill(1, 7, 8);
const ORIGIN = new Float64Array(3);

/** Binds a framebuffer, and clears it to `colour`. */
export function beginFramebuffer(
  renderer: Renderer,
  framebuffer: WebGLFramebuffer | null,
  colour: Vec3,
): void {
  const { gl } = renderer;
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.enable(gl.DEPTH_TEST);
  clear(renderer, colour);
}

/** Clears one eye's part of the bound framebuffer. */
export function clearViewport(renderer: Renderer, eye: Eye, colour: Vec3): void {
  const { gl } = renderer;
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(eye.x, eye.y, eye.width, eye.height);
  clear(renderer, colour);
  gl.disable(gl.SCISSOR_TEST);
}

function clear(renderer: Renderer, colour: Vec3): void {
  const { gl } = renderer;
  const step = renderer.shade[4];
  renderer.forgetState();
  gl.depthMask(true);
  gl.clearColor(
    ((colour[0] * 255) >> 3) * step,
    ((colour[1] * 255) >> 3) * step,
    ((colour[2] * 255) >> 3) * step,
    1,
  );
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
}

/** Sets the viewport, and the features and uniforms that all of an eye's draws share. */
function beginEye(renderer: Renderer, state: Internals, view: CameraView, eye: Eye): void {
  const { gl, shade } = renderer;
  const { look } = state.options;
  const { floats } = eye;
  const lights = packLights(state.game, view.camera, eye, renderer.lights);
  renderer.eyeStamp++;
  renderer.features =
    (look.fog ? FEATURE.FOG : 0) |
    (look.filter ? FEATURE.FILTER : 0) |
    (lights ? FEATURE.LIGHTS : 0) |
    (look.shadows ? FEATURE.SHADOW : 0);
  renderer.propViews[view.index]?.bindAll();
  if (look.filter) renderer.needMipmaps();
  floats[17] = look.affine;
  floats[18] = state.time % SCROLL_PERIOD;
  floats[19] = lights;
  if (look.fog) {
    floats[20] = look.fog.near * UNITS_PER_METRE;
    floats[21] = 1 / ((look.fog.far - look.fog.near) * UNITS_PER_METRE);
  }
  for (let c = 0; c < 3; c++) shade[c] = Math.round(state.fogColour[c] * 255) / 8;
  shade[3] = look.dither ? 1 / 8 : 0;
  renderer.frontFace = state.headset ? gl.CCW : gl.CW;
  gl.frontFace(renderer.frontFace);
  gl.viewport(eye.x, eye.y, eye.width, eye.height);
}

export function drawWorld(renderer: Renderer, state: Internals, view: CameraView, eye: Eye): void {
  const { level } = renderer;
  const { clusters, things } = view;
  beginEye(renderer, state, view, eye);
  for (let pass = 0; pass < PASSES; pass++) {
    if (level && clusters) drawLevel(renderer, level, view, eye, pass);
    if (pass === OPAQUE && view.doorways) drawDoorways(renderer, state, view, eye, view.doorways);
    for (let i = 0; i < view.thingCount; i++) {
      // They are listed nearest first.
      drawThing(renderer, things[pass < BLENDED ? i : view.thingCount - 1 - i], view, eye, pass);
    }
    for (let i = 0; i < state.layers.length; i++) state.layers[i].draw(renderer, view, eye, pass);
  }
}

/** Where a pass ends. The masked pass runs on through the blended ones if they have solid texels. */
export const lastPass = (mesh: Mesh, pass: number): number =>
  pass === MASKED && mesh.mixed ? PASSES : pass + 1;

function drawLevel(renderer: Renderer, level: Mesh, view: CameraView, eye: Eye, pass: number): void {
  const list = view.clusters as ClusterList;
  const { starts } = list;
  const first = starts[pass * 2];
  const tinted = starts[pass * 2 + 1];
  const passEnd = starts[pass * 2 + 2];
  const end = starts[lastPass(level, pass) * 2];
  if (first === end) return;
  const { gl } = renderer;
  const { at } = renderer.prepare(level, pass, eye);
  bindStream(renderer, view.index, list);
  gl.uniform4fv(at.uThing, UNTINTED);
  if (tinted === passEnd) renderer.drawIndices(first, end);
  else {
    renderer.drawIndices(first, tinted);
    renderer.drawIndices(passEnd, end);
    gl.uniform4fv(at.uThing, CATCH_ALL_TINT);
    renderer.drawIndices(tinted, passEnd);
  }
}

function bindStream({ gl, streams }: Renderer, index: number, list: ClusterList): void {
  while (streams.length <= index) streams.push({ buffer: gl.createBuffer(), list: undefined, version: 0 });
  const stream = streams[index];
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, stream.buffer);
  if (stream.list === list && stream.version === list.version) return;
  stream.list = list;
  stream.version = list.version;
  // New storage each time, so that the driver never waits for a frame that still reads the old.
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, list.indices, gl.STREAM_DRAW, 0, list.starts[PASSES * 2]);
}

function drawDoorways(renderer: Renderer, state: Internals, view: CameraView, eye: Eye, model: Model): void {
  drawBackdrop(renderer, eye, renderer.meshOf(model, view), ORIGIN, state.fogColour);
}

/** Draws a model around the eye, behind everything else. */
export function drawDistant(renderer: Renderer, eye: Eye, model: Model): void {
  renderer.gl.depthRange(1, 1);
  drawBackdrop(renderer, eye, renderer.meshOf(model), eye.eye, null);
  renderer.gl.depthRange(0, 1);
}

/** An opaque model that takes no light and no fog. */
function drawBackdrop(
  renderer: Renderer,
  eye: Eye,
  mesh: Mesh,
  position: Float64Array,
  tint: Vec3 | null,
): void {
  const { gl } = renderer;
  const { at } = renderer.prepare(mesh, OPAQUE, eye);
  for (let a = 0; a < 3; a++) {
    backdrop[a] = tint ? tint[a] : 1;
    backdrop[4 + a] = position[a];
  }
  gl.uniform4fv(at.uThing, backdrop);
  renderer.drawIndices(0, mesh.starts[OPAQUE + 1]);
}

export function drawThing(
  renderer: Renderer,
  thing: LiveThing,
  view: CameraView,
  eye: Eye,
  pass: number,
): void {
  const { gl } = renderer;
  const model = thing.shape as Model;
  const mesh = renderer.meshOf(model, thing.vertices ? thing : model);
  const first = mesh.starts[pass];
  const end = mesh.starts[lastPass(mesh, pass)];
  if (first === end) return;
  if (thing.vertices && mesh.version !== thing.version) {
    mesh.version = thing.version;
    gl.bindBuffer(gl.ARRAY_BUFFER, mesh.vertices);
    gl.bufferData(gl.ARRAY_BUFFER, thing.vertices, gl.STREAM_DRAW);
  }
  const { at } = renderer.prepare(mesh, pass, eye);
  const { uniform, scale } = thing.placeFor(view.camera);
  gl.uniform4fv(at.uThing, uniform);
  const mirrored = scale[0] * scale[1] * scale[2] < 0;
  if (mirrored) gl.frontFace(renderer.frontFace === gl.CW ? gl.CCW : gl.CW);
  renderer.drawIndices(first, end);
  if (mirrored) gl.frontFace(renderer.frontFace);
}
