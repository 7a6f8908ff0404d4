/**
 * What is truly seen, worked out with none of the culler's code or ideas: exact cones of planes in world
 * space, down every path of portals.
 */
import { Matrix4, Plane, Vector3 } from 'three';

function clip(polygon, plane) {
  return polygon.flatMap((point, i) => {
    const next = polygon[(i + 1) % polygon.length];
    const [here, there] = [plane.distanceToPoint(point), plane.distanceToPoint(next)];
    const kept = here >= 0 ? [point] : [];
    return here * there < 0 ? [...kept, point.clone().lerp(next, here / (here - there))] : kept;
  });
}

function coneThrough(eye, polygon) {
  const middle = polygon.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(polygon.length);
  return polygon.flatMap((point, i) => {
    const next = polygon[(i + 1) % polygon.length];
    if (point.distanceTo(next) < 1e-9) return [];
    const plane = new Plane().setFromCoplanarPoints(eye, point, next);
    return [plane.distanceToPoint(middle) < 0 ? plane.negate() : plane];
  });
}

const areaOf = ([first, ...rest]) =>
  rest
    .slice(1)
    .reduce((sum, point, i) => sum + rest[i].clone().sub(first).cross(point.clone().sub(first)).length(), 0);

/** For box rooms that do not overlap: each room seen, with the points of the openings that show it. */
export function trulySeen({ rooms, portals }, view, shut = []) {
  const eye = new Vector3(...view.eye);
  const toWorld = new Matrix4().fromArray(view.matrix).invert();
  const screen = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => new Vector3(x, y, 0.9).applyMatrix4(toWorld));
  const seen = new Map();

  const enter = (room, opening, path) => {
    seen.set(room, [...(seen.get(room) ?? []), ...opening]);
    const cone = coneThrough(eye, opening);
    const { min, max } = rooms[room];
    const middle = new Vector3(...min).add(new Vector3(...max)).divideScalar(2);
    portals.forEach((portal, index) => {
      if (!portal.rooms.includes(room) || shut[index] || path.includes(index)) return;
      const corners = portal.corners.map((corner) => new Vector3(...corner));
      const wall = new Plane().setFromCoplanarPoints(...corners);
      if (wall.distanceToPoint(eye) * wall.distanceToPoint(middle) <= 0) return;
      const part = cone.reduce(clip, corners);
      if (part.length > 2 && areaOf(part) > 1e-12)
        enter(portal.rooms[0] + portal.rooms[1] - room, part, [...path, index]);
    });
  };
  enter(
    rooms.findIndex(({ min, max }) => view.eye.every((value, a) => value >= min[a] && value <= max[a])),
    screen,
    [],
  );
  return seen;
}

export function pixelOf(view, point) {
  const { x, y } = point.clone().applyMatrix4(new Matrix4().fromArray(view.matrix));
  return [((x + 1) * view.width) / 2, ((y + 1) * view.height) / 2];
}
