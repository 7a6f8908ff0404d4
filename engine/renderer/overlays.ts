/** What is laid over the world: the fade, and 2D canvases across the picture or on panels. */
import { rotate, vector } from '../../formats/geometry/in-place.ts';
import type { Device } from './device.ts';
import type { Eye } from './eye.ts';
import fadeFragment from './fade.frag.glsl?raw';
import type { Frame, OverlayPicture } from './frame.ts';
import { UNIT } from './programs.ts';
import { COPY, createQuad, drawQuad, type Quad, quadShader, WHOLE_VIEWPORT } from './quad.ts';
import { bindTexture, createTexture } from './textures.ts';
import type { Encoding } from './view-block.ts';

export const FADE = quadShader(fadeFragment);

const fadeColor = new Float32Array(3);
const middle = new Float32Array(2);
const panelQuad = createQuad(1);
const edge = vector();

type OverlayTexture = ReturnType<typeof createOverlayTexture>;

function createOverlayTexture(gl: WebGL2RenderingContext) {
  const texture = createTexture(gl, UNIT.uPicture);
  return { texture, revision: -1, destroy: () => gl.deleteTexture(texture) };
}

export function uploadOverlay({ gl, resources }: Device, overlay: OverlayPicture): void {
  if (!overlay.canvas || !overlay.visible) return;
  const copy = resources.find<OverlayTexture>(overlay) ?? resources.add(overlay, createOverlayTexture(gl));
  if (copy.revision === overlay.revision) return;
  copy.revision = overlay.revision;
  bindTexture(gl, UNIT.uPicture, copy.texture);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, overlay.canvas);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
}

export function drawOverlay(device: Device, overlay: OverlayPicture, quad: Quad = WHOLE_VIEWPORT): void {
  const copy = overlay.visible && device.resources.find<OverlayTexture>(overlay);
  if (!copy) return;
  device.blend();
  drawQuad(device, device.use(COPY, 0), copy.texture, quad);
}

/** Writes `edge` in clip space: as a point if `w` is 1, or as a direction if it is 0. */
function project(out: Float32Array, { matrix }: Eye, w: number, { upsideDown }: Encoding): void {
  for (let row = 0; row < 4; row++)
    out[row] =
      matrix[row] * edge[0] + matrix[4 + row] * edge[1] + matrix[8 + row] * edge[2] + matrix[12 + row] * w;
  if (upsideDown) out[1] *= -1;
}

/** Draws the overlays that are on panels, in the viewport that `drawEye` has just filled. */
export function drawPanels(device: Device, { overlays }: Frame, eye: Eye, encoding: Encoding): void {
  const { uCorner, uAcross, uDownward } = panelQuad;
  for (let i = 0; i < overlays.length; i++) {
    const { panel, canvas } = overlays[i];
    if (!panel || !canvas) continue;
    edge.fill(0)[0] = panel.width;
    rotate(edge, panel.rotation);
    project(uAcross, eye, 0, encoding);
    edge.fill(0)[1] = (-panel.width * canvas.height) / canvas.width;
    rotate(edge, panel.rotation);
    project(uDownward, eye, 0, encoding);
    for (let a = 0; a < 3; a++) edge[a] = panel.position[a];
    project(uCorner, eye, 1, encoding);
    for (let row = 0; row < 4; row++) uCorner[row] -= (uAcross[row] + uDownward[row]) / 2;
    drawOverlay(device, overlays[i], panelQuad);
  }
}

/** Covers the viewport with the game's fade, and in a headset with the dark for a head in a wall or for comfort. */
export function drawFade(device: Device, { fade, headset }: Frame, eye?: Eye): void {
  const dark = headset?.fade || 0;
  const vignette = headset?.vignette || 0;
  if (!(fade.amount > 0 || dark > 0 || vignette > 0.01)) return;
  const own = Math.max(0, Math.min(1, fade.amount)) || 0;
  const program = device.use(FADE, 0);
  const set = program.uniformSetters;
  for (let c = 0; c < 3; c++) fadeColor[c] = own && fade.color[c] * (1 - dark);
  middle[0] = eye ? (1 + eye.lens[2]) / 2 : 0.5;
  middle[1] = eye ? (1 - eye.lens[3]) / 2 : 0.5;
  set.uColor(fadeColor);
  set.uAmount(1 - (1 - own) * (1 - dark));
  set.uVignette(vignette);
  set.uMiddle(middle);
  device.blend();
  drawQuad(device, program, null);
}
