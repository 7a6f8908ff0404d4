/**
 * Draws rooms, portals and clipped rectangles over the picture. It uses a 2D canvas at the screen's own
 * resolution, so lines and names stay sharp, and the frame that the renderer draws is left as it is.
 */
import type { Box, Vec3, View } from '../../cull/index.ts';
import { heightOver, type Plane } from '../../formats/geometry/plane.ts';
import { along, dot, minus } from '../../formats/geometry/vector.ts';
import type { Game } from '../api/game.ts';
import { internalsOf } from '../scene/internals.ts';
import { COLORS } from './colors.ts';
import { clipPolygon, type Point, planeOfRow, roomFaces } from './convex.ts';
import { eyeOf, planesOf, type Sight, sightsOf, WHOLE_RECT } from './sight.ts';

export interface WireLayers {
  rooms: boolean;
  portals: boolean;
  rects: boolean;
  /** Also outline, faintly, the rooms that were culled. */
  culled?: boolean;
  /** Mark where the player stands, for a camera that is not theirs. */
  player?: boolean;
}

type Area = [left: number, top: number, width: number, height: number];
type Label = [text: string, at: Point];

/** One camera's part of the canvas. */
interface Pane {
  context: CanvasRenderingContext2D;
  area: Area;
  planes: Plane[];
  project(point: Vec3): Point;
  /** The areas that names have taken. */
  labels: Area[];
}

/** Past these, lines hide the level and cost more than it does. The nearest are kept. */
const MOST_ROOMS = 300;
const MOST_LABELS = 24;
/** How far the frozen camera's outline reaches, in metres. */
const FRUSTUM_DEPTH = 1;

/** Where the picture lies in a canvas of this size. */
function pictureArea(game: Game, width: number, height: number): Area {
  if (game.options.scaling === 'stretch') return [0, 0, width, height];
  const scale = Math.min(width / game.size[0], height / game.size[1]);
  const [wide, tall] = [game.size[0] * scale, game.size[1] * scale];
  return [(width - wide) / 2, (height - tall) / 2, wide, tall];
}

function createPane(
  context: CanvasRenderingContext2D,
  game: Game,
  view: Sight['drawn'],
  picture: Area,
): Pane {
  const [scaleX, scaleY] = [picture[2] / game.size[0], picture[3] / game.size[1]];
  const top = picture[1] + view.y * scaleY;
  const area: Area = [picture[0] + view.x * scaleX, top, view.width * scaleX, view.height * scaleY];
  const [rowX, rowY, rowW] = [0, 1, 3].map((row) => [0, 4, 8, 12].map((column) => view.matrix[column + row]));
  const timesRow = (row: number[], point: Vec3) => dot(row, point) + row[3];
  const project = (point: Vec3): Point => {
    const w = Math.max(timesRow(rowW, point), 1e-9);
    return [
      area[0] + (area[2] * (1 + timesRow(rowX, point) / w)) / 2,
      area[1] + (area[3] * (1 - timesRow(rowY, point) / w)) / 2,
    ];
  };
  const near = planeOfRow(rowW.with(3, rowW[3] - view.near));
  return { context, area, planes: [...planesOf(view, WHOLE_RECT), near], project, labels: [] };
}

function traceLine({ context, planes, project }: Pane, from: Vec3, to: Vec3): void {
  let [a, b] = [from, to];
  for (const plane of planes) {
    const [heightA, heightB] = [heightOver(plane, a), heightOver(plane, b)];
    if (heightA > 0 && heightB > 0) return;
    const crossing = () => along(a, minus(b, a), heightA / (heightA - heightB));
    if (heightA > 0) a = crossing();
    else if (heightB > 0) b = crossing();
  }
  context.moveTo(...project(a));
  context.lineTo(...project(b));
}

function strokeLoops(pane: Pane, loops: Vec3[][], color: string, alpha: number, lineWidth: number): void {
  const { context } = pane;
  context.beginPath();
  for (const loop of loops) {
    for (const [at, corner] of loop.entries()) traceLine(pane, corner, loop[(at + 1) % loop.length]);
  }
  Object.assign(context, { strokeStyle: color, globalAlpha: alpha, lineWidth });
  context.stroke();
}

/** A name gives way to the nearer ones that were placed before it. */
function drawLabel({ context, area, labels }: Pane, [text, [x, y]]: Label): void {
  const width = Math.min(context.measureText(text).width, 180) + 10;
  const left = Math.max(area[0], Math.min(x - width / 2, area[0] + area[2] - width));
  const top = Math.max(area[1], Math.min(y - 9, area[1] + area[3] - 18));
  const covers = ([l, t, w, h]: Area) => left < l + w && l < left + width && top < t + h && t < top + 18;
  if (labels.length >= MOST_LABELS || labels.some(covers)) return;
  labels.push([left, top, width, 18]);
  Object.assign(context, { fillStyle: COLORS.ink, globalAlpha: 0.72 });
  context.fillRect(left, top, width, 18);
  Object.assign(context, { fillStyle: COLORS.room, globalAlpha: 1 });
  context.fillText(text, left + 5, top + 13, width - 10);
}

/** Returns their names, nearest first, each at the top of what shows of its room. */
function drawRooms(pane: Pane, game: Game, { visible, drawn, culled }: Sight, withCulled: boolean): Label[] {
  const { rooms } = game.level;
  const eye = eyeOf(drawn);
  const distance = ({ min, max }: Box) =>
    Math.hypot(...eye.map((at, axis) => Math.max(min[axis] - at, at - max[axis], 0)));
  const nearest = (list: number[]) =>
    list
      .map((room) => [room, distance(rooms[room])])
      .sort((a, b) => a[1] - b[1])
      .slice(0, MOST_ROOMS)
      .map(([room]) => room);
  const facesOf = (room: number) => roomFaces(rooms[room]);
  if (withCulled) {
    const hidden = nearest([...rooms.keys()].filter((room) => !visible.shown[room]));
    strokeLoops(pane, hidden.flatMap(facesOf), COLORS.room, 0.14, 1);
  }
  const shown = nearest([...visible.rooms.subarray(0, visible.count)]);
  // A box is bright within its rectangle and faint behind the walls, or the lines would be a thicket.
  const narrowed = visible.strategy === 'portal' && culled === drawn && visible.count < MOST_ROOMS;
  if (narrowed) strokeLoops(pane, shown.flatMap(facesOf), COLORS.room, 0.14, 1);
  const seen = shown.map((room) => {
    const planes = narrowed ? planesOf(drawn, visible.rects.subarray(room * 4, room * 4 + 4)) : pane.planes;
    strokeLoops({ ...pane, planes }, facesOf(room), COLORS.room, 0.85, 1);
    return facesOf(room)
      .flatMap((face) => clipPolygon(face, planes))
      .map(pane.project);
  });
  return seen.flatMap((points, at): Label[] => {
    if (points.length === 0) return [];
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    return [[rooms[shown[at]].name, [(Math.min(...xs) + Math.max(...xs)) / 2, Math.min(...ys) + 12]]];
  });
}

/** Bright where culling looked through, faint where it did not, red behind a shut door. */
function drawPortals(pane: Pane, game: Game, { visible, openings }: Sight): void {
  const { portals, graph } = game.level;
  const passed = new Set(openings.map(({ portal }) => portal));
  const [bright, faint, shut]: Vec3[][][] = [[], [], []];
  for (const [portal, { rooms, corners }] of portals.entries()) {
    const sides = visible.shown[rooms[0]] + visible.shown[rooms[1]];
    if (sides === 0) continue;
    const used = visible.strategy === 'portal' ? passed.has(portal) : sides === 2;
    (graph.shut[portal] ? shut : used ? bright : faint).push(corners);
  }
  strokeLoops(pane, faint.slice(0, MOST_ROOMS), COLORS.portal, 0.3, 1);
  strokeLoops(pane, shut, COLORS.shutPortal, 0.8, 1.5);
  strokeLoops(pane, bright.slice(0, MOST_ROOMS * 4), COLORS.portal, 1, 2);
}

/** A point of a view's screen, from −1 to 1 each way, at a depth in the world. */
function unproject(view: View, x: number, y: number, depth: number): Vec3 {
  const { matrix } = view;
  const [rowX, rowY, rowW] = [0, 1, 3].map((row) => [matrix[row], matrix[4 + row], matrix[8 + row]]);
  const [overX, overY] = [x / Math.hypot(...rowX) ** 2, y / Math.hypot(...rowY) ** 2];
  return eyeOf(view).map(
    (at, axis) => at + (rowW[axis] + rowX[axis] * overX + rowY[axis] * overY) * depth,
  ) as Vec3;
}

/** A rectangle of the culled view, on a pane that floats in front of that view's eye. */
function rectInWorld(view: View, rect: ArrayLike<number>): Vec3[] {
  const [left, bottom, right, top] = [0, 1, 2, 3].map((side) =>
    Math.min(1, (2 * rect[side]) / (side & 1 ? view.height : view.width) - 1),
  );
  const corner = (x: number, y: number) => unproject(view, x, y, FRUSTUM_DEPTH);
  return [corner(left, bottom), corner(right, bottom), corner(right, top), corner(left, top)];
}

function drawRects(pane: Pane, { culled, openings }: Sight): void {
  const { context } = pane;
  const rects = openings.map(({ rect }) => rectInWorld(culled, rect));
  Object.assign(context, { fillStyle: COLORS.rect, globalAlpha: Math.min(0.08, 0.8 / rects.length) });
  for (const rect of rects) {
    context.beginPath();
    for (const corner of clipPolygon(rect, pane.planes)) context.lineTo(...pane.project(corner));
    context.fill();
  }
  strokeLoops(pane, rects, COLORS.rect, 1, 1.5);
}

function drawFrozenEye(pane: Pane, culled: View): void {
  const screen = rectInWorld(culled, WHOLE_RECT);
  const eye = eyeOf(culled);
  // From the very spot, its edges would all pass through the camera.
  if (pane.planes.slice(0, 4).every((plane) => Math.abs(heightOver(plane, eye)) < 0.01)) return;
  strokeLoops(pane, [screen, ...screen.map((corner) => [eye, corner])], COLORS.eye, 1, 1.5);
}

function drawPlayer({ context, project }: Pane, { position, yaw }: Game['player']): void {
  const at = (turn: number, reach: number) => {
    const angle = ((yaw + turn) * Math.PI) / 180;
    return project([
      position[0] - Math.sin(angle) * reach,
      position[1],
      position[2] - Math.cos(angle) * reach,
    ]);
  };
  context.beginPath();
  for (const point of [at(0, 0.55), at(140, 0.45), at(180, 0.15), at(-140, 0.45)]) context.lineTo(...point);
  context.closePath();
  Object.assign(context, { fillStyle: COLORS.eye, strokeStyle: COLORS.ink, globalAlpha: 1, lineWidth: 3 });
  context.stroke();
  context.fill();
}

/** Draws on a context whose units are those of `width` and `height`, the size of the game's canvas on the page. */
export function drawWires(
  context: CanvasRenderingContext2D,
  width: number,
  height: number,
  game: Game,
  layers: WireLayers,
): void {
  const picture = pictureArea(game, width, height);
  context.font = '600 12px system-ui, sans-serif';
  context.lineJoin = 'round';
  for (const [at, sight] of sightsOf(game).entries()) {
    const pane = createPane(context, game, sight.drawn, picture);
    context.save();
    context.beginPath();
    context.rect(...pane.area);
    context.clip();
    // An inset covers the wires of the camera behind it.
    context.clearRect(...pane.area);
    const names = layers.rooms ? drawRooms(pane, game, sight, layers.culled === true) : [];
    if (layers.rects) drawRects(pane, sight);
    if (layers.portals) drawPortals(pane, game, sight);
    for (const name of names) drawLabel(pane, name);
    if (internalsOf(game).frozen) drawFrozenEye(pane, sight.culled);
    if (layers.player && at === 0) drawPlayer(pane, game.player);
    if (at > 0) {
      Object.assign(context, { strokeStyle: COLORS.eye, globalAlpha: 0.8, lineWidth: 3 });
      context.strokeRect(...pane.area);
    }
    context.restore();
  }
}
