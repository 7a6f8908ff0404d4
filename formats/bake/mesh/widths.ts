/**
 * How finely to cut each face. Ordinary faces all get the same width. A vast one, such as a ground plane,
 * is cut that finely only near the rest of the level, and ever more coarsely toward the horizon.
 */
import { boxOf, growBox } from '../../geometry/box.ts';
import { along, areaNormal, distance, lengthOf, type Triple, triangleAt } from '../../geometry/vector.ts';
import type { Surface } from '../../import/scene.ts';
import type { Box, Vec3 } from '../../pack/index.ts';
import type { BakeMaterial } from '../materials.ts';
import type { Tracer } from '../rays.ts';
import { CORNER } from './faces.ts';
import { type Cutting, SLACK } from './subdivide.ts';

/** In metres. It makes a lattice of 2 m, about the size of the floor tiles in the console's own games. */
const DEFAULT_WIDTH = 3;
/** A level with less surface than this, in square metres, can afford half that width where it is textured. */
const SMALL_LEVEL = 2000;

/** In metres above the ground. Higher than this, a piece may be twice as wide. */
const REACH = 3.5;

/** A face is vast when it has the area of this many pieces. */
const VAST_PIECES = 512;
/** How many pieces vast faces may take near the level, and how many far from it. */
const NEAR_PIECES = 8192;
const FAR_PIECES = 2048;
/** The most pieces for all ordinary faces, unless the level came with more triangles than this. */
const MOST_PIECES = 200_000;
/** Length counts for this many times less than area, so that it decides only for true slivers. */
const SLIVER = 4;
/** Away from the level, a piece is at least this many of its own widths off. */
const WIDTHS_AWAY = 4;

/** In metres. */
export interface Widths {
  /** What the settings ask for, or the default. */
  asked: number;
  /** For ordinary faces: more than was asked for, where that would make too many pieces. */
  ordinary: number;
  textured: number;
  /** For vast faces, near `heart` and far from it. */
  near: number;
  far: number;
  /** The bounds of the ordinary faces. */
  heart: Box;
  /** Whether a piece high above the ground may be wider. */
  widenHigh: boolean;
  warnings: string[];
}

/** What decides how many pieces there will be. A long thin face makes many, whatever its area. */
interface Extent {
  area: number;
  /** Half the perimeter. */
  length: number;
}

function extentOf(corners: Triple[]): Extent {
  const extent = { area: 0, length: 0 };
  corners.forEach((corner, i) => {
    const next = corners[(i + 1) % corners.length];
    extent.area += lengthOf(areaNormal(corners[0], corner, next)) / 2;
    extent.length += distance(corner, next) / 2;
  });
  return extent;
}

const piecesIn = ({ area, length }: Extent, width: number): number =>
  Math.max(area / (width / SLACK) ** 2, length / (width / SLACK) / SLIVER);

/** The least doubling of `least` that makes no more than `most` pieces. */
function widthFor(extent: Extent, most: number, least: number): number {
  let width = least;
  while (piecesIn(extent, width) > most) width *= 2;
  return width;
}

function gapBetween(a: Box, b: Box): number {
  return Math.max(0, ...a.min.map((low, axis) => Math.max(low - b.max[axis], b.min[axis] - a.max[axis])));
}

/** Whether a piece of wall or ceiling is too high above the ground for its warp to show. */
function isOutOfReach(ground: Tracer, { min, max }: Box, normal: Vec3): boolean {
  const foot = along([(min[0] + max[0]) / 2, min[1], (min[2] + max[2]) / 2], normal, 0.3);
  return (
    normal[1] < 0.3 &&
    ground.any(along(foot, [0, 1, 0], Math.min(0.1, max[1] - min[1])), [0, -1, 0], REACH) < 0
  );
}

/** A triangle is taken for half of a face. */
const isVast = (extent: Extent, corners: number, asked: number): boolean =>
  piecesIn(extent, Math.max(asked, DEFAULT_WIDTH)) * (corners === 3 ? 2 : 1) > VAST_PIECES;

/** A model has no `spawn`. */
export function chooseWidths(
  surfaces: Surface[],
  bakeMaterials: BakeMaterial[],
  setting: number | undefined,
  spawn?: Vec3,
): Widths {
  const asked = setting ?? DEFAULT_WIDTH;
  const heart = boxOf(spawn ? [spawn] : []);
  const [usual, vast] = [0, 1].map((): Extent => ({ area: 0, length: 0 }));
  let triangles = 0;
  for (const { positions, material } of surfaces) {
    if (bakeMaterials[material].material.sky) continue;
    for (let at = 0; at < positions.length; at += 9, triangles++) {
      const corners = triangleAt(positions, at);
      const own = extentOf(corners);
      const sum = isVast(own, 3, asked) ? vast : usual;
      sum.area += own.area;
      if (own.length > asked) sum.length += own.length;
      if (sum === usual) for (const corner of corners) growBox(heart, corner);
    }
  }
  if (heart.min[0] > heart.max[0]) growBox(heart, [0, 0, 0]);

  const ordinary = widthFor(usual, Math.max(MOST_PIECES, triangles), asked);
  const [x, y, z] = heart.max.map((high, axis) => high - heart.min[axis]);
  const nearArea = Math.min(vast.area, 2 * (x * y + y * z + z * x));
  const near = widthFor(
    { ...vast, area: nearArea },
    Math.max(NEAR_PIECES, 2 * piecesIn(usual, ordinary)),
    ordinary,
  );
  const far = widthFor(vast, FAR_PIECES, near);
  const isSmall = setting === undefined && usual.area < SMALL_LEVEL;
  const tooLarge = `the level has ${Math.round(usual.area)} m² of surface, so faces are cut to ${ordinary} m, not ${asked} m. If its units are not metres, set the scale.`;
  return {
    asked,
    ordinary,
    textured: isSmall ? ordinary / 2 : ordinary,
    near,
    far,
    heart,
    widenHigh: spawn !== undefined && setting === undefined,
    warnings: ordinary > asked ? [tooLarge] : [],
  };
}

export function widestPieces(
  widths: Widths,
  bakeMaterials: BakeMaterial[],
  ground?: Tracer,
): Cutting['widest'] {
  const { asked, ordinary, textured, near, far, heart, widenHigh } = widths;
  const byDistance = (bounds: Box) => {
    const doublings = Math.floor(Math.log2(gapBetween(bounds, heart) / (WIDTHS_AWAY * near)));
    return Math.min(far, near * 2 ** Math.max(0, doublings));
  };
  return ({ corners, normal }) => {
    // The sky is mapped by the direction of view and takes no light, so it gains nothing by a cut.
    const { sky, texture, doubleSided } = bakeMaterials[corners[0][CORNER.material]].material;
    if (sky) return () => Infinity;
    if (isVast(extentOf(corners), corners.length, asked)) return byDistance;
    const width = texture === undefined ? ordinary : textured;
    // The back of a double-sided ceiling may be a floor.
    if (!ground || !widenHigh || doubleSided) return () => width;
    return (bounds) => (isOutOfReach(ground, bounds, normal) ? 2 * width : width);
  };
}
