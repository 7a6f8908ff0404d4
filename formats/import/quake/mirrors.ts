/** `func_mirror` and `func_warp`. One broad side of a thin brush is the opening. */
import { heightOver } from '../../geometry/plane.ts';
import { areaOf, fanOf, hullOf } from '../../geometry/polygon.ts';
import { dot } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { LIMITS } from '../../pack/limits.ts';
import { type MarkedOpening, tintOf } from '../openings.ts';
import type { Scene } from '../scene.ts';
import type { Brush, Face, Piece } from './brush.ts';
import { describeEntity, numberKey, ON_PLANE, textKey, toScene } from './keys.ts';
import { angleDirection, sidesByDepth } from './markers.ts';
import type { Materials } from './materials.ts';
import { isDrawn } from './paint.ts';
import type { MapEntity } from './parse.ts';
import { buildSurfaces } from './surfaces.ts';

export const isOpening = (entity: MapEntity): boolean => /^func_(mirror|warp)$/.test(entity.class);

interface Slab {
  entity: MapEntity;
  brushes: Brush[];
  /** What can be seen of it. */
  pieces: Piece[];
}

/** Of the two broad sides: the one with a texture, else the one in the open, else the one that `angle` picks. */
function frontOf({ entity, brushes, pieces }: Slab, scene: Scene): Face | undefined {
  const all = sidesByDepth(brushes);
  const angle = numberKey(entity, 'angle');
  const isOpen = (side: Face) =>
    pieces.some(({ face, polygon }) => dot(face.normal, side.normal) > 0.99 && areaOf(polygon) > 1);
  const tests = [
    (side: Face) => isDrawn(side.paint),
    isOpen,
    (side: Face) => angle !== undefined && dot(side.normal, angleDirection(angle)) > 0.1,
  ];
  let sides = all.filter(({ depth }) => depth < all[0].depth + ON_PLANE).map(({ face }) => face);
  for (const test of tests) if (sides.some(test)) sides = sides.filter(test);
  if (sides.some(({ normal }) => dot(normal, sides[0].normal) < 0.99))
    scene.warnings.push(`Which way ${describeEntity(entity)} faces is a guess. Set its "angle".`);
  return sides[0];
}

/** The opening, and those of its pieces that are not its plain wall. With no opening, that is all of them. */
export function readSlab(
  slab: Slab,
  name: string,
  { scene, materials, metresPerUnit }: { scene: Scene; materials: Materials; metresPerUnit: number },
): { opening?: MarkedOpening; rest: Piece[] } {
  const { entity, brushes, pieces } = slab;
  const isWarp = entity.class === 'func_warp';
  const to = isWarp ? textKey(entity, 'to', 'target') : undefined;
  const leave = (problem: string, remedy: string) => {
    scene.warnings.push(`${describeEntity(entity)} ${problem}, so it is an ordinary wall. ${remedy}`);
    return { rest: pieces };
  };
  if (isWarp && !to) return leave('has no "to"', 'Set that to the name of another func_warp.');
  const front = frontOf(slab, scene);
  if (!front) return leave('has no flat side', 'Make it of one thin brush.');

  const inFront = (point: Vec3) => heightOver(front, point) > -ON_PLANE;
  const points = brushes.flatMap(({ faces }) => faces.flatMap(({ polygon }) => polygon.filter(inFront)));
  const corners = hullOf(points, front.normal).map((corner) => toScene(corner, metresPerUnit));
  if (corners.length > LIMITS.portalCorners)
    return leave(`has over ${LIMITS.portalCorners} corners`, 'Give it fewer.');
  const glass = pieces.filter(({ polygon }) => polygon.every(inFront));
  const surfaces = buildSurfaces(glass, materials, metresPerUnit);
  if (!surfaces.some(({ drawn }) => drawn)) {
    const material =
      scene.materials.push({ name: entity.class, color: [0.5, 0.5, 0.5, 1], alpha: 'opaque' }) - 1;
    const positions = Float32Array.from(fanOf(corners).flat());
    surfaces.splice(0, Infinity, { object: name, material, positions, drawn: true, solid: true });
  }
  // A warp has no back, so a corridor may run on behind it.
  if (isWarp) return { opening: { name, corners, surfaces, to }, rest: [] };
  const painted = glass.find(({ drawn }) => drawn);
  return {
    opening: {
      name,
      corners,
      surfaces,
      ...(painted && { tint: tintOf(scene, materials.indexOf(painted.face)) }),
    },
    rest: pieces.filter((piece) => !glass.includes(piece)),
  };
}
