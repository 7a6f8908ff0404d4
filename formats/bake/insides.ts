/**
 * Blender makes every material double-sided. The inside of a closed mesh is then drawn, in the dark, and shows as a
 * black line along its outline. Nobody can see into such a mesh, so it is given one-sided copies of its materials.
 * A closed mesh may also be a room, so any sign of that leaves it as it is.
 */
import { centerOfBox, emptyBox, growBox } from '../geometry/box.ts';
import { along, areaNormal, cross, dot, lengthOf, minus, triangleAt } from '../geometry/vector.ts';
import type { Scene, SceneMaterial, Surface } from '../import/scene.ts';
import { reversed } from '../import/surfaces.ts';
import type { Box, Vec3 } from '../pack/index.ts';
import { EYE_HEIGHT } from '../pack/layout.ts';
import { Rows } from './rows.ts';
import { createSets } from './sets.ts';

/** Corners are the same when they round to the same step, and there are this many in a metre. */
const WELD_STEPS = 8192;
/** In metres: the least that a mesh measures if a player can be in it, and if it may be a room with no sign of it. */
const CELL: Vec3 = [1, 1, 1];
const ROOM: Vec3 = [2.5, 2, 2.5];
/** Volume over area, in metres. A building's walls make one large mesh too, but have less than this. */
const ROOMY = 0.3;
const MOST_SIGNS = 16;

/** Triangles that are joined by their corners. */
interface Shell {
  box: Box;
  area: number;
  /** Negative when its normals point in. */
  volume: number;
  triangles: [Vec3, Vec3, Vec3][];
  /** The side that is seen: 1 for the front, −1 for the back, and 0 when both may be. */
  side: number;
}

const isOpaque = ({ alpha, blend, liquid, sky }: SceneMaterial) =>
  alpha === 'opaque' && blend === undefined && !liquid && !sky;

/** For each triangle of these surfaces in turn, its shell if that is closed. */
function closedShells(surfaces: Surface[]): (Shell | undefined)[] {
  const points = new Rows(3);
  const corners: number[] = [];
  const key = [0, 0, 0];
  for (const { positions } of surfaces) {
    for (let at = 0; at < positions.length; at += 3) {
      for (let axis = 0; axis < 3; axis++) key[axis] = Math.round(positions[at + axis] * WELD_STEPS);
      corners.push(points.add(key));
    }
  }
  const sets = createSets(points.count);
  const edges = new Rows(2);
  /** For each edge, how many more triangles run along it one way than the other. */
  const balances: number[] = [];
  corners.forEach((from, corner) => {
    const to = corners[corner % 3 === 2 ? corner - 2 : corner + 1];
    sets.join(from, to);
    const edge = edges.add(from < to ? [from, to] : [to, from]);
    balances[edge] = (balances[edge] ?? 0) + Math.sign(from - to);
  });
  const open = new Set(
    balances.flatMap((balance, edge) => (balance ? sets.find(edges.values[edge * 2]) : [])),
  );

  const shells = new Map<number, Shell>();
  const shellOf: (Shell | undefined)[] = [];
  for (const { positions } of surfaces) {
    for (let at = 0; at < positions.length; at += 9) {
      const root = sets.find(corners[shellOf.length * 3]);
      if (!open.has(root) && !shells.has(root))
        shells.set(root, { box: emptyBox(), area: 0, volume: 0, triangles: [], side: 0 });
      const shell = shells.get(root);
      shellOf.push(shell);
      if (!shell) continue;
      const triangle = triangleAt(positions, at);
      const across = areaNormal(...triangle);
      shell.triangles.push(triangle);
      shell.area += lengthOf(across) / 2;
      shell.volume += dot(across, minus(triangle[0], shell.triangles[0][0])) / 6;
      for (const corner of triangle) growBox(shell.box, corner);
    }
  }
  return shellOf;
}

/** By the solid angles of its triangles, which add up to a whole sphere from inside and to nothing from outside. */
function encloses({ triangles }: Shell, point: Vec3): boolean {
  let angle = 0;
  for (const triangle of triangles) {
    const [a, b, c] = triangle.map((corner) => minus(corner, point));
    const [la, lb, lc] = [a, b, c].map(lengthOf);
    angle +=
      2 * Math.atan2(dot(a, cross(b, c)), la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb);
  }
  return Math.abs(angle) > 2 * Math.PI;
}

const measures = ({ box: { min, max } }: Shell, least: Vec3) =>
  least.every((span, axis) => max[axis] - min[axis] >= span);

const looksLikeRoom = (shell: Shell) => measures(shell, ROOM) && Math.abs(shell.volume) > ROOMY * shell.area;

/** Places that the maker means to be in the open, the surest first. */
function signsOfRooms({ spawn, rooms, lights, entities }: Scene): Vec3[] {
  return [
    ...(spawn ? [along(spawn.position, [0, 1, 0], EYE_HEIGHT / 2)] : []),
    ...rooms.map(centerOfBox),
    ...lights.filter(({ type }) => type !== 'directional').map(({ position }) => position),
    ...entities.filter(({ door }) => !door).map(({ position }) => along(position, [0, 1, 0], 0.1)),
  ];
}

function withTriangles(surface: Surface, triangles: number[]): Surface {
  const count = surface.positions.length / 9;
  const part = { ...surface };
  function pick<Numbers extends Float32Array | Uint8Array>(numbers: Numbers): Numbers {
    const width = numbers.length / count;
    const picked = numbers.slice(0, triangles.length * width) as Numbers;
    for (const [place, from] of triangles.entries())
      picked.set(numbers.subarray(from * width, (from + 1) * width), place * width);
    return picked;
  }
  part.positions = pick(surface.positions);
  for (const key of ['normals', 'uvs', 'colors'] as const) part[key] &&= pick(part[key]);
  part.skin &&= pick(part.skin);
  return part;
}

export function hideInsides(scene: Scene): Scene {
  const materials = scene.materials.slice();
  const copies = new Map<number, number>();
  function oneSided(surface: Surface): Surface {
    const { material } = surface;
    const copy = copies.get(material) ?? materials.push({ ...materials[material], doubleSided: false }) - 1;
    copies.set(material, copy);
    return { ...surface, material: copy };
  }

  function hide(surfaces: Surface[], sideOf: (shell: Shell) => number): Surface[] {
    const objects = new Map<string, Surface[]>();
    for (const surface of surfaces) {
      if (!surface.drawn || !isOpaque(materials[surface.material])) continue;
      if (!objects.get(surface.object)?.push(surface)) objects.set(surface.object, [surface]);
    }
    const isDoubleSided = ({ material }: Surface) => materials[material].doubleSided;
    const replaced = new Map<Surface, Surface[]>();
    for (const parts of [...objects.values()].filter((parts) => parts.some(isDoubleSided))) {
      const shells = closedShells(parts);
      // A sheet that was modeled twice, back to back, is closed but has no inside.
      for (const shell of new Set(shells))
        if (shell && Math.abs(shell.volume) > 1e-5 * shell.area) shell.side = sideOf(shell);
      let first = 0;
      for (const surface of parts) {
        const bySide: number[][] = [[], [], []];
        const count = surface.positions.length / 9;
        for (let triangle = 0; triangle < count; triangle++)
          bySide[1 + (shells[first + triangle]?.side ?? 0)].push(triangle);
        first += count;
        if (!isDoubleSided(surface) || bySide[1].length === count) continue;
        const [backs, both, fronts] = bySide.map((triangles) => withTriangles(surface, triangles));
        const split = [both, oneSided(fronts), oneSided(reversed(backs))];
        replaced.set(
          surface,
          split.filter(({ positions }) => positions.length > 0),
        );
      }
    }
    return surfaces.flatMap((surface) => replaced.get(surface) ?? surface);
  }

  const signs = signsOfRooms(scene);
  const surfaces = hide(scene.surfaces, (shell) => {
    if (!measures(shell, CELL)) return Math.sign(shell.volume);
    const { min, max } = shell.box;
    const near = signs.filter((sign) => sign.every((value, axis) => value > min[axis] && value < max[axis]));
    const isRoom = near.slice(0, MOST_SIGNS).some((sign) => encloses(shell, sign));
    return isRoom || (looksLikeRoom(shell) && (!scene.spawn || shell.volume < 0))
      ? 0
      : Math.sign(shell.volume);
  });
  // A game may put the eye inside a model of any size, such as a dome for the sky. That is unlit, or faces in.
  const models = scene.models.map((model) =>
    model.surfaces.every(({ material }) => materials[material].unlit)
      ? model
      : {
          ...model,
          surfaces: hide(model.surfaces, (shell) => Number(shell.volume > 0 && !looksLikeRoom(shell))),
        },
  );
  return { ...scene, materials, surfaces, models };
}
