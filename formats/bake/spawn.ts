/**
 * Where the player starts when the level does not say. In an interior that is on a floor, with room to stand
 * and something to see. A lone model is looked at from just far enough to see all of it.
 */
import { boxOfSurfaces, growBox, holdsPoint } from '../geometry/box.ts';
import { facing } from '../geometry/transform.ts';
import {
  along,
  areaNormal,
  distance,
  lengthOf,
  meanOf,
  minus,
  plus,
  scaled,
  triangleAt,
} from '../geometry/vector.ts';
import type { Scene } from '../import/scene.ts';
import type { Box, Pose, Vec3 } from '../pack/index.ts';
import { EYE_HEIGHT } from '../pack/layout.ts';
import { hitUndrawnSide, type Layer, layerOf } from './layer.ts';
import { type BakeMaterial, drawnOf } from './materials.ts';
import { boxOfThings } from './things.ts';

const CANDIDATES = 256;
const HEADINGS = 24;
/** In metres: what a player needs above the floor, and to each side. */
const HEADROOM = 1.8;
const ELBOW_ROOM = 0.4;
/** The least upward part of a floor's normal. */
const FLOOR_NORMAL = 0.8;
/** A place is indoors when walls fill this share of its horizon. */
const ENCLOSED = 0.7;
/** A floor of this many square metres is ground to walk on, even with no walls. */
const GROUND_AREA = 200;
/** The tangent of half the default field of view, up and across. */
const VIEW_SLOPES = [Math.tan(Math.PI / 6) * (4 / 3), Math.tan(Math.PI / 6)];

/** A place is in a sky box when this share of its horizon is outermost walls, up to so many metres thick. */
const SHELL_SHARE = 0.6;
const SHELL_THICKNESS = 1.5;

const CORNER_VIEW = [30, -30];

interface Stand {
  eye: Vec3;
  yaw: number;
  enclosure: number;
  merit: number;
}

const headingOf = (yaw: number): Vec3 => scaled(facing(yaw)[2], -1);

/** Points spread evenly over the floors within a box, and their area. */
function floorPoints(world: Layer, within: Box): { points: Vec3[]; area: number } {
  const areas = new Float32Array(world.positions.length / 9).map((_, triangle) => {
    const corners = triangleAt(world.positions, triangle * 9);
    if (!corners.every((corner) => holdsPoint(within, corner))) return 0;
    const across = areaNormal(...corners);
    const { material } = world.materialOf(triangle);
    const up = material.doubleSided ? Math.abs(across[1]) : across[1];
    const isFloor =
      world.sourceOf(triangle)[0].solid && !material.sky && up > FLOOR_NORMAL * lengthOf(across);
    return isFloor ? up / 2 : 0;
  });
  const area = areas.reduce((sum, own) => sum + own, 0);
  const points: Vec3[] = [];
  let passed = 0;
  areas.forEach((own, triangle) => {
    passed += own;
    while (own > 0 && ((points.length + 0.5) * area) / CANDIDATES < passed) {
      const [a, b, c] = triangleAt(world.positions, triangle * 9);
      // Two irrational strides never repeat, and so scatter evenly.
      const [u, v] = [0.754877666, 0.569840291].map((stride) => (0.3 + points.length * stride) % 1);
      const [s, t] = u + v > 1 ? [1 - u, 1 - v] : [u, v];
      points.push(along(along(a, minus(b, a), s), minus(c, a), t));
    }
  });
  return { points, area };
}

function rateStand(world: Layer, feet: Vec3, { min, max }: Box): Stand | undefined {
  const { tracer } = world;
  const roof = tracer.nearest(along(feet, [0, 1, 0], 0.02), [0, 1, 0], Infinity);
  const roofed = roof >= 0 && !hitUndrawnSide(world, roof);
  if (roof >= 0 && tracer.distance < HEADROOM) return undefined;
  const eye = along(feet, [0, 1, 0], EYE_HEIGHT);
  const knee = along(feet, [0, 1, 0], 0.5);
  let clearance = Infinity;
  const sights: number[] = [];
  for (let heading = 0; heading < HEADINGS; heading++) {
    const direction = headingOf((heading * 360) / HEADINGS);
    if (tracer.any(knee, direction, ELBOW_ROOM) >= 0) return undefined;
    const wall = tracer.nearest(eye, direction, Infinity);
    if (wall >= 0) clearance = Math.min(clearance, tracer.distance);
    sights.push(wall >= 0 && !hitUndrawnSide(world, wall) ? tracer.distance : 0);
  }
  if (clearance < ELBOW_ROOM) return undefined;
  const views = sights.map((_, heading) =>
    [-2, -1, 0, 0, 1, 2].reduce(
      (sum, turn) => sum + Math.sqrt(sights[(heading + turn + HEADINGS) % HEADINGS]),
      0,
    ),
  );
  const enclosure = sights.filter(Boolean).length / HEADINGS;
  const offCenter = distance(feet, meanOf([min, max]).with(1, min[1])) / distance(min, max);
  return {
    eye,
    yaw: (views.indexOf(Math.max(...views)) * 360) / HEADINGS,
    enclosure,
    merit: 2 * enclosure + Number(roofed) + Math.min(clearance, 1.5) / 3 - offCenter / 2,
  };
}

function boundsOf(scene: Scene, bakeMaterials: BakeMaterial[]): Box {
  const box = boxOfSurfaces(drawnOf(scene.surfaces, bakeMaterials));
  const things = boxOfThings(scene);
  if (things.min[0] <= things.max[0]) growBox(growBox(box, things.min), things.max);
  return box.min[0] > box.max[0] ? growBox(box, [0, 0, 0]) : box;
}

/** From +Z, which is glTF's front; but a flat thing is seen from where it is broad, and a solid one from a corner. */
function lookAt({ min, max }: Box): Pose {
  const [width, height, depth] = minus(max, min);
  const [x, y, z] = meanOf([min, max]);
  const back = (across: number, up: number) =>
    Math.max(0.3, 0.6 * Math.max(across / VIEW_SLOPES[0], up / VIEW_SLOPES[1]));
  if (height < Math.min(width, depth) / 4) {
    const away = Math.SQRT1_2 * (back(width, depth) + depth / 4);
    return [x, y + away, z + away, 0, -45];
  }
  if (width < Math.min(height, depth) / 2) return [max[0] + back(depth, height), y, z, 90, 0];
  if (depth < width / 2) return [x, y, max[2] + back(width, height), 0, 0];
  const [yaw, pitch] = CORNER_VIEW;
  return [...along([x, y, z], facing(yaw, pitch)[2], Math.max(0.3, distance(min, max))), yaw, pitch];
}

/** The places to stand on the floors within a box, best first, and whether a place is on the floor proper. */
function rankStands(world: Layer, bounds: Box, within: Box) {
  const { points, area } = floorPoints(world, within);
  const stands = points.flatMap((feet) => rateStand(world, feet, bounds) ?? []);
  // The floor proper is at the height that most places share. The rest are tables, ledges and beams.
  const levelShare = ({ eye }: Stand) =>
    stands.filter((other) => Math.abs(other.eye[1] - eye[1]) < 0.1).length / points.length;
  for (const stand of stands) if (stand.enclosure >= ENCLOSED) stand.merit += 2 * levelShare(stand);
  stands.sort((a, b) => b.merit - a.merit);
  return { stands, isGround: (stand: Stand) => area >= GROUND_AREA && levelShare(stand) > 0.2 };
}

/** The share of an eye's horizon that is the level's outermost wall, with nothing behind it. */
function outermostShare({ tracer }: Layer, eye: Vec3): number {
  let share = 0;
  for (let heading = 0; heading < HEADINGS; heading++) {
    const direction = headingOf((heading * 360) / HEADINGS);
    if (tracer.nearest(eye, direction, Infinity) < 0) continue;
    const behind = along(eye, direction, tracer.distance + SHELL_THICKNESS);
    if (tracer.any(behind, direction, Infinity) < 0) share += 1 / HEADINGS;
  }
  return share;
}

/** A place in the building, where the best place of all is only on the floor of a sky box around it. */
function standInsideShell(world: Layer, bounds: Box, best: Stand): Stand | undefined {
  if (outermostShare(world, best.eye) < SHELL_SHARE) return undefined;
  const inset = [SHELL_THICKNESS, -SHELL_THICKNESS, SHELL_THICKNESS];
  const { stands } = rankStands(world, bounds, {
    min: plus(bounds.min, inset),
    max: minus(bounds.max, inset),
  });
  return stands.find(
    (stand) => stand.enclosure >= ENCLOSED && outermostShare(world, stand.eye) < SHELL_SHARE,
  );
}

export function chooseSpawn(scene: Scene, bakeMaterials: BakeMaterial[]): Pose {
  if (scene.spawn) return [...along(scene.spawn.position, [0, 1, 0], EYE_HEIGHT), scene.spawn.yaw, 0];
  const bounds = boundsOf(scene, bakeMaterials);
  const world = layerOf(scene.surfaces, bakeMaterials);
  const { stands, isGround } = rankStands(world, bounds, boxOfSurfaces(scene.surfaces));
  const marked = stands.find(({ eye }) => scene.rooms.some((room) => holdsPoint(room, eye)));
  const [best] = stands;
  if (!best || !(marked || best.enclosure >= ENCLOSED || isGround(best))) return lookAt(bounds);
  const { eye, yaw } = marked ?? standInsideShell(world, bounds, best) ?? best;
  return [...eye, yaw, 0];
}
