/**
 * The map from above. Walls are the level's solid triangles, cut at the height of the eye. Over them go the
 * rooms that were drawn, and the part of each that the view through its portals takes in.
 */
import { locateRooms, type Vec3 } from '../../cull/index.ts';
import type { Level, Room } from '../../formats/pack/index.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Game } from '../api/game.ts';
import { COLORS } from './colors.ts';
import { clipPolygon, footprint, type Point, roomFaces } from './convex.ts';
import { eyeOf, planesOf, type Rect, type Sight, sightsOf, WHOLE_RECT } from './sight.ts';

/** The cut is made again when the eye has climbed this far, in metres. */
const CUT_STEP = 0.5;
/** At a zoom of 1 the map shows the whole level, or this many metres of a larger one. */
const WIDEST = 48;
/** Metres left clear around the level. */
const BORDER = 1.5;

function addLoop(path: Path2D, points: Point[]): Path2D {
  for (const [at, point] of points.entries()) (at ? path.lineTo : path.moveTo).apply(path, point);
  path.closePath();
  return path;
}

function cutWalls({ collision }: Level, height: number): Path2D {
  const path = new Path2D();
  // Half a unit up, so that no corner lies on the cut.
  const cut = Math.round(height * UNITS_PER_METRE) + 0.5;
  for (let first = 0; first < collision.length; first += 9) {
    let started = false;
    for (let corner = 0; corner < 3; corner++) {
      const a = first + corner * 3;
      const b = first + ((corner + 1) % 3) * 3;
      if (collision[a + 1] < cut === collision[b + 1] < cut) continue;
      const t = (cut - collision[a + 1]) / (collision[b + 1] - collision[a + 1]);
      const x = (collision[a] + (collision[b] - collision[a]) * t) / UNITS_PER_METRE;
      const z = (collision[a + 2] + (collision[b + 2] - collision[a + 2]) * t) / UNITS_PER_METRE;
      if (started) path.lineTo(x, z);
      else path.moveTo(x, z);
      started = true;
    }
  }
  return path;
}

const outlines = new WeakMap<Room, Point[]>();

function outlineOf(room: Room): Point[] {
  const outline = outlines.get(room) ?? footprint(roomFaces(room).flat());
  outlines.set(room, outline);
  return outline;
}

/** The outline of the part of each room that is seen: of the eye's own rooms, and through each portal. */
function viewsFromAbove(game: Game, { culled, openings, visible }: Sight): Point[][] {
  const { rooms, graph } = game.level;
  const eye = eyeOf(culled);
  const seen = (room: number, rect: Rect, apex: Vec3[]) => {
    const planes = planesOf(culled, rect);
    return footprint([...apex, ...roomFaces(rooms[room]).flatMap((face) => clipPolygon(face, planes))]);
  };
  const starts = new Int32Array(rooms.length);
  const own = [...starts.subarray(0, locateRooms(graph, eye, starts))].filter((room) => visible.shown[room]);
  return [
    ...own.map((room) => seen(room, WHOLE_RECT, [eye])),
    ...openings.map(({ room, rect }) => seen(room, rect, [])),
  ];
}

/** The middle of the map, and its pixels to a metre. It follows the player once it cannot show all. */
function frameOf(
  { level: { rooms }, player }: Game,
  size: Point,
  zoom: number,
): { centre: Point; scale: number } {
  const solid = rooms.filter(({ min, max }) => min[0] < max[0]);
  const ranges = [0, 2].map((axis) => [
    solid.reduce((low, { min }) => Math.min(low, min[axis]), player.position[axis]) - BORDER,
    solid.reduce((high, { max }) => Math.max(high, max[axis]), player.position[axis]) + BORDER,
  ]);
  const fits = Math.min(...ranges.map(([low, high], at) => size[at] / (high - low)));
  const scale = Math.max(fits, size[0] / WIDEST) * zoom;
  const [x, z] = ranges.map(([low, high], at) => {
    const spare = Math.max(0, high - low - size[at] / scale) / 2;
    const middle = (low + high) / 2;
    return Math.max(middle - spare, Math.min(player.position[at * 2], middle + spare));
  });
  return { centre: [x, z], scale };
}

/** Returns the function that draws the map, on a context whose units are those of `width` and `height`. */
export function createPlan(game: Game) {
  let cut: { level: Level; height: number; walls: Path2D } | undefined;

  return (context: CanvasRenderingContext2D, width: number, height: number, zoom: number): void => {
    const { level } = game.pack;
    const sights = sightsOf(game);
    if (!level || sights.length === 0) return;
    const { centre, scale } = frameOf(game, [width, height], zoom);
    const paint = (how: 'fill' | 'stroke', path: Path2D, color: string, alpha: number, pixels = 1) => {
      Object.assign(context, {
        fillStyle: color,
        strokeStyle: color,
        globalAlpha: alpha,
        lineWidth: pixels / scale,
      });
      if (how === 'fill') context.fill(path);
      else context.stroke(path);
    };
    const together = (loops: Point[][]) => loops.reduce(addLoop, new Path2D());

    const { player } = game;
    const eyeLevel = game.rig ? player.pose[1] : sights[0].culled.eye[1];
    if (cut?.level !== level || Math.abs(cut.height - eyeLevel) > CUT_STEP) {
      cut = { level, height: eyeLevel, walls: cutWalls(level, eyeLevel) };
    }
    const reach = Math.max(width, height) / scale / 2;
    const onMap = ({ min, max }: Room) =>
      min[0] < centre[0] + reach &&
      max[0] > centre[0] - reach &&
      min[2] < centre[1] + reach &&
      max[2] > centre[1] - reach;
    const onFloor = ({ min, max }: Room) => min[1] <= eyeLevel && eyeLevel <= max[1];
    const shown = (room: number) => sights.some(({ visible }) => visible.shown[room]);

    context.save();
    context.translate(width / 2, height / 2);
    context.scale(scale, scale);
    context.translate(-centre[0], -centre[1]);
    context.lineJoin = context.lineCap = 'round';

    const near = level.rooms.filter(onMap);
    paint('fill', together(near.map(outlineOf)), '#8d97b5', 0.07);
    paint('fill', together(near.filter(onFloor).map(outlineOf)), '#8d97b5', 0.12);
    const drawn = together(level.rooms.filter((room, at) => shown(at) && onMap(room)).map(outlineOf));
    paint('fill', drawn, COLORS.room, 0.2);
    paint('stroke', drawn, COLORS.room, 0.55);
    for (const sight of sights) {
      const views = together(viewsFromAbove(game, sight));
      paint('fill', views, COLORS.eye, 0.36);
      paint('stroke', views, COLORS.eye, 0.3, 0.75);
    }
    paint('stroke', cut.walls, '#c9d0e4', 0.85, 1.25);

    const passed = new Set(sights.flatMap(({ openings }) => openings.map(({ portal }) => portal)));
    const portals = (wanted: (portal: number, rooms: number[]) => boolean) =>
      together(
        level.portals.filter(({ rooms }, at) => wanted(at, rooms)).map(({ corners }) => footprint(corners)),
      );
    const { shut } = game.level.graph;
    paint(
      'stroke',
      portals((at, rooms) => !shut[at] && rooms.some(shown)),
      COLORS.portal,
      0.4,
      1.5,
    );
    paint(
      'stroke',
      portals((at, rooms) => shut[at] === 1 && rooms.some(shown)),
      COLORS.shutPortal,
      1,
      2.5,
    );
    paint(
      'stroke',
      portals((at) => passed.has(at)),
      COLORS.portal,
      1,
      2.5,
    );

    const dot = (x: number, z: number) => {
      const path = new Path2D();
      path.arc(x, z, 3 / scale, 0, Math.PI * 2);
      return path;
    };
    for (const { culled } of sights) paint('fill', dot(culled.eye[0], culled.eye[2]), COLORS.eye, 1);
    const tip = (turn: number, pixels: number): Point => {
      const angle = ((player.yaw + turn) * Math.PI) / 180;
      return [
        player.position[0] - (Math.sin(angle) * pixels) / scale,
        player.position[2] - (Math.cos(angle) * pixels) / scale,
      ];
    };
    const arrow = together([[tip(0, 8), tip(140, 7), tip(180, 2), tip(-140, 7)]]);
    paint('stroke', arrow, COLORS.ink, 1, 3);
    paint('fill', arrow, '#fff', 1);
    context.restore();
  };
}
