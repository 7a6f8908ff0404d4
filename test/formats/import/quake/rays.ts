/**
 * Judges an imported scene against its map's raw brushes, with none of the importer's geometry: a ray meets a
 * brush where it has passed all its planes. Eyes walk out from the point entities along the rays themselves,
 * so each is somewhere that can be seen from within the level.
 */
import { exportedEntities } from '../../../../formats/import/quake/layers.ts';
import { isFixed } from '../../../../formats/import/quake/map.ts';
import { isDrawn, isOpaque, paintOf } from '../../../../formats/import/quake/paint.ts';
import { readMap } from '../../../../formats/import/quake/parse.ts';
import { seeded } from '../../../support/random.ts';
import { inner, minus, outer, trianglesOf } from './maps.ts';

/** Map units, so about 1.5 mm. */
const TOLERANCE = 0.05;

const along = (from, way, distance) => from.map((value, axis) => value + way[axis] * distance);
const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));

const boxAround = (points) =>
  [Math.min, Math.max].map((pick, side) =>
    [0, 1, 2].map((axis) =>
      points.reduce((far, point) => pick(far, point[axis] + side - 0.5), side ? -Infinity : Infinity),
    ),
  );

/** Gives the items whose `box` a ray passes through. */
function rayIndex(items) {
  const grow = (some) => {
    const box = boxAround(some.flatMap((item) => item.box));
    if (some.length <= 4) return { box, some, children: [] };
    const size = minus(box[1], box[0]);
    const axis = size.indexOf(Math.max(...size));
    some.sort((a, b) => a.box[0][axis] + a.box[1][axis] - b.box[0][axis] - b.box[1][axis]);
    return {
      box,
      some: [],
      children: [grow(some.slice(0, some.length >> 1)), grow(some.slice(some.length >> 1))],
    };
  };
  const root = grow([...items]);
  return (eye, way) => {
    const found = [];
    for (const pending = [root]; pending.length > 0; ) {
      const { box, some, children } = pending.pop();
      let near = 0;
      let far = Infinity;
      for (let axis = 0; axis < 3; axis++) {
        const a = (box[0][axis] - eye[axis]) / way[axis];
        const b = (box[1][axis] - eye[axis]) / way[axis];
        near = Math.max(near, Math.min(a, b));
        far = Math.min(far, Math.max(a, b));
      }
      if (near > far) continue;
      for (const item of some) found.push(item);
      for (const child of children) pending.push(child);
    }
    return found;
  };
}

/** Every point where three planes meet and no other is in the way. */
function cornersOf(planes) {
  const corners = [];
  for (const [i, a] of planes.entries()) {
    for (const [j, b] of planes.slice(0, i).entries()) {
      for (const c of planes.slice(0, j)) {
        const parts = [outer(b.normal, c.normal), outer(c.normal, a.normal), outer(a.normal, b.normal)];
        const volume = inner(a.normal, parts[0]);
        if (Math.abs(volume) < 1e-9) continue;
        const point = [a, b, c].reduce(
          (sum, { distance }, index) => along(sum, parts[index], distance / volume),
          [0, 0, 0],
        );
        if (planes.every(({ normal, distance }) => inner(normal, point) < distance + 1e-3))
          corners.push(point);
      }
    }
  }
  return corners;
}

function rawBrush(source, entity) {
  const planes = source.faces.map((face) => {
    const normal = unit(outer(minus(face.points[0], face.points[1]), minus(face.points[2], face.points[1])));
    return { normal, distance: inner(normal, face.points[0]), paint: paintOf(face) };
  });
  const has = (role) => planes.some(({ paint }) => paint.role === role);
  const drawn = planes.some(({ paint }) => isDrawn(paint));
  const liquid = has('liquid') && !has('wall');
  const mist = entity.class.includes('illusionary');
  const solid = !liquid && !mist && (drawn || !(has('ignored') || has('trigger') || has('origin')));
  // A ball has too many triples of planes. Its faces' own points lie on it.
  const corners = planes.length > 40 ? source.faces.flatMap((face) => face.points) : cornersOf(planes);
  return { label: source.label, planes, corners, box: boxAround(corners), liquid, mist, solid };
}

function passage(brush, eye, way) {
  const span = { brush, enter: -Infinity, leave: Infinity, plane: undefined };
  for (const plane of brush.planes) {
    const slope = inner(plane.normal, way);
    const distance = (plane.distance - inner(plane.normal, eye)) / slope;
    if (slope > 0) span.leave = Math.min(span.leave, distance);
    else if (distance > span.enter) Object.assign(span, { enter: distance, plane });
  }
  return span.enter < span.leave && span.leave > 0 ? [span] : [];
}

/** For each edge, the unit vector that points into the triangle and the edge's distance along it. */
const edgesOf = ({ corners, normal }) =>
  corners.map((corner, index) => {
    const inward = unit(outer(normal, minus(corners[(index + 1) % 3], corner)));
    return { inward, distance: inner(inward, corner) };
  });

function frontHit(triangle, eye, way) {
  const { corners, normal, edges } = triangle;
  const slope = inner(normal, way);
  const distance = (inner(normal, corners[0]) - inner(normal, eye)) / slope;
  if (!(slope < 0 && distance > 0)) return undefined;
  let margin = Infinity;
  for (const edge of edges) {
    margin = Math.min(margin, inner(edge.inward, eye) + inner(edge.inward, way) * distance - edge.distance);
  }
  return margin > -TOLERANCE ? { triangle, distance, margin } : undefined;
}

/** What is wrong along one ray. `spans` are its passages through raw brushes, nearest first. */
function faultsAlong(spans, hits, scene, eye, way) {
  const faults = [];
  const at = ({ plane }) =>
    hits.filter(
      ({ distance }) => Math.abs(inner(plane.normal, along(eye, way, distance)) - plane.distance) < TOLERANCE,
    );
  const holds = (span, other) =>
    other !== span && other.enter < span.enter + TOLERANCE && other.leave > span.enter - TOLERANCE;
  const ahead = spans.filter(({ enter }) => enter > 0);
  for (const span of ahead.filter(({ plane }) => isDrawn(plane.paint))) {
    const { brush, plane } = span;
    // There is no surface between two pools, or two blocks of mist.
    const joined = (other) =>
      other.enter < span.enter - TOLERANCE &&
      ((brush.liquid && other.brush.liquid) || (brush.mist && other.brush.mist));
    if (spans.some((other) => holds(span, other) && joined(other))) continue;
    const drawn = at(span).filter(({ triangle }) => triangle.surface.drawn);
    const clear = drawn.filter(
      ({ margin, triangle }) => margin > TOLERANCE && inner(triangle.normal, plane.normal) > 0.9999,
    );
    const names = spans
      .filter((other) => Math.abs(other.enter - span.enter) < 1)
      .map((other) => other.plane.paint.texture.replace('*', 'star_').replace('+', 'plus_'));
    if (drawn.length === 0) faults.push(['missing', span]);
    else if (clear.length > 1 && Math.abs(clear[0].distance - clear[1].distance) < 0.005)
      faults.push(['z-fighting', span]);
    else if (
      clear.length === drawn.length &&
      !clear.some(({ triangle }) => names.includes(scene.materials[triangle.surface.material].name))
    )
      faults.push(['wrong texture', span]);
    if (isOpaque(plane.paint)) break;
  }
  const wall = spans.find(({ brush }) => brush.solid);
  if (wall?.enter > 0 && !at(wall).some(({ triangle }) => triangle.surface.solid))
    faults.push(['not solid', wall]);
  return faults.map(
    ([kind, { brush, enter }]) =>
      `${kind}: ${brush.label} at ${along(eye, way, enter).map((value) => value.toFixed(2))} from ${eye.map((value) => value.toFixed(2))}`,
  );
}

/** Gives the faults found, and the share of the scene's drawn area that lies on triangles which a ray met first. */
export function judgeByRays(text, scene, rays, seed = 1) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const entities = exportedEntities(readMap(Buffer.from(text), 'judged.map'));
  const brushes = entities
    .filter(isFixed)
    .flatMap((entity) => entity.brushes.map((brush) => rawBrush(brush, entity)));
  const triangles = trianglesOf(scene.surfaces).map((triangle) => ({
    ...triangle,
    edges: edgesOf(triangle),
    box: boxAround(triangle.corners),
  }));
  const [brushesOn, trianglesOn] = [rayIndex(brushes), rayIndex(triangles)];
  const eyes = entities
    .filter(({ keys, brushes }) => keys.has('origin') && brushes.length === 0 && !keys.has('_surface'))
    .map(({ keys }) =>
      keys
        .get('origin')
        .split(' ')
        .map((value) => Number(value) + 0.25),
    );
  // A map with no point entities is looked at from above.
  if (eyes.length === 0) eyes.push(boxAround(brushes.flatMap(({ box }) => box))[1]);
  const stops = ({ brush, plane }) => brush.solid && (isOpaque(plane.paint) || plane.paint.role === 'skip');

  const faults = [];
  const met = new Set();
  for (let cast = 0, tries = 0; cast < rays; tries++) {
    if (tries > rays * 10) throw new Error('Every eye is inside a wall.');
    const eye = pick(eyes);
    // Half of the rays are aimed into a nearby brush, so that small ones are not passed over.
    const gap = ({ box: [low] }) => (low[0] - eye[0]) ** 2 + (low[1] - eye[1]) ** 2 + (low[2] - eye[2]) ** 2;
    const { corners } = Array.from({ length: 24 }, () => pick(brushes)).reduce((a, b) =>
      gap(a) < gap(b) ? a : b,
    );
    const inBrush = [1, 2, 3].reduce(
      (point) => along(point, minus(pick(corners), point), random() * 0.7),
      pick(corners),
    );
    const jitter = [0, 1, 2].map(() => random() - 0.5);
    const way = unit(tries % 2 ? jitter : along(minus(inBrush, eye), jitter, 1));
    const spans = brushesOn(eye, way)
      .flatMap((brush) => passage(brush, eye, way))
      .sort((a, b) => a.enter - b.enter);
    if (spans.some((span) => span.enter < TOLERANCE && stops(span))) continue;
    cast++;
    const hits = trianglesOn(eye, way)
      .map((triangle) => frontHit(triangle, eye, way))
      .filter(Boolean);
    faults.push(...faultsAlong(spans, hits, scene, eye, way));
    const reach = spans.find(stops)?.enter;
    for (const hit of hits) if (hit.distance < reach + TOLERANCE) met.add(hit.triangle);
    if (reach > 2) eyes.push(along(eye, way, (reach - 1) * random()));
  }
  const drawnArea = (list) => list.reduce((sum, { area, surface }) => sum + (surface.drawn ? area : 0), 0);
  return { faults, seen: drawnArea([...met]) / drawnArea(triangles) };
}
