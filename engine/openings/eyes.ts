/** The eye that looks through an opening, and the opening's outline as the eye before it sees that. */
import type { OpeningView } from '../../cull/index.ts';
import { follow } from '../../cull/links.ts';
import { HAIR, heightOver } from '../../cull/openings.ts';
import { copyOutline, createOutline, cutOutline, type Outline } from '../../cull/outline.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import { type Eye, finishEye, safeNear } from '../renderer/eye.ts';
import type { DrawnOpening } from '../renderer/frame.ts';

/** Snapping leaves a face's depth out by about this share. An opening is drawn that much nearer, and clipped so. */
const SNAP_ERROR = 1 / 1024;
/** Metres. Less than the baker keeps between an opening and a wall behind it. */
const MOST_OVERLAP = 0.006;

/** A plane's normal in view space. */
const normal = new Float64Array(3);
/** Depth from −1 to 1 is this line's value on the screen. */
const depthLine = new Float64Array(3);
const cut = new Float64Array(3);
const grown = createOutline();
const part = createOutline();

function turnToView({ axes }: Eye, plane: Float64Array): void {
  for (let row = 0; row < 3; row++)
    normal[row] = axes[row * 3] * plane[0] + axes[row * 3 + 1] * plane[1] + axes[row * 3 + 2] * plane[2];
}

/** Moves a camera's eye to a view beyond openings. The vertices stay as they are, and so does their arithmetic. */
export function moveEye(out: Eye, camera: Eye, { transform, mirrored }: OpeningView): void {
  follow(transform, camera.eye, 1, out.eye);
  for (let at = 0; at < 9; at += 3) follow(transform, camera.axes, 0, out.axes, at);
  out.lens.set(camera.lens);
  out.x = camera.x;
  out.y = camera.y;
  out.width = camera.width;
  out.height = camera.height;
  out.snaps = camera.snaps;
  out.screenDistance = camera.screenDistance;
  out.mirrored = mirrored;
  finishEye(out, null);
}

/** Has an eye draw only what is in front of the opening that it looks out of. */
export function clipEye(eye: Eye, plane: Float64Array): void {
  let height = heightOver(plane, eye.eye);
  if (eye.snaps) height += Math.min(MOST_OVERLAP, 0.001 - height * 2 * SNAP_ERROR);
  turnToView(eye, plane);
  eye.clip ??= new Float64Array(4);
  eye.clip.set(normal);
  eye.clip[3] = height * UNITS_PER_METRE;
}

/** Turns a function of rays that go 1 forward in view space into the same function of places on the screen. */
function toScreen(line: Float64Array, { lens }: Eye): Float64Array {
  line[0] /= lens[0];
  line[1] /= -lens[1];
  line[2] -= line[0] * lens[2] + line[1] * lens[3];
  return line;
}

/** Walls snap to pixels and an outline does not, so it reaches a pixel under them. */
function grow(outline: Outline, { snaps, lens, screenDistance }: Eye): void {
  copyOutline(grown, outline);
  for (let a = 0; snaps && a < 2; a++) {
    const { points, count } = outline;
    for (let i = 0; i < count; i++) {
      let middle = 0;
      for (let other = 0; other < count; other++) middle += points[other * 2 + a] / count;
      grown.points[i * 2 + a] += (Math.sign(points[i * 2 + a] - middle) * lens[a] * 0.75) / screenDistance;
    }
  }
}

/** Writes the part of the outline on one side of the near plane as a strip, and returns how many corners it has. */
function writePart(corners: Float32Array, first: number, side: 1 | -1): number {
  for (let a = 0; a < 3; a++) cut[a] = side * (depthLine[a] + (a === 2 ? 1 : 0));
  copyOutline(part, grown);
  cutOutline(part, cut);
  const { points, count } = part;
  for (let i = 0; i < count; i++) {
    const from = 2 * (i & 1 ? count - ((i + 1) >> 1) : i >> 1);
    const to = (first + i) * 3;
    const depth = depthLine[0] * points[from] + depthLine[1] * points[from + 1] + depthLine[2];
    corners[to] = points[from];
    corners[to + 1] = points[from + 1];
    corners[to + 2] = side > 0 ? Math.max(-1, Math.min(1, depth)) : -1;
  }
  return count < 3 ? 0 : count;
}

/** Gives an outline the depth of the opening's plane. What is nearer than the near plane is pressed onto that. */
export function placeOutline(out: DrawnOpening, outline: Outline, plane: Float64Array, eye: Eye): void {
  const { clip } = eye;
  const distance = Math.max(HAIR, heightOver(plane, eye.eye)) * (eye.snaps ? 1 - SNAP_ERROR : 1);
  turnToView(eye, plane);
  for (let a = 0; a < 3; a++) depthLine[a] = (a === 2 ? 1 : 0) + (2 * eye.near * normal[a]) / distance;
  toScreen(depthLine, eye);
  grow(outline, eye);
  if (clip) {
    for (let a = 0; a < 3; a++) cut[a] = clip[a] - (clip[3] / UNITS_PER_METRE / distance) * normal[a];
    cutOutline(grown, toScreen(cut, eye));
  }
  out.farCount = writePart(out.corners, 0, 1);
  // A near plane that is meant to cut things away cuts this too.
  out.nearCount = eye.near > safeNear(eye) ? 0 : writePart(out.corners, out.farCount, -1);
}
