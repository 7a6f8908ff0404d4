/** Finds the brushes that touch a box, through a tree of bounds that halves them along their longest spread. */

import { boxesMeet } from '../../geometry/box.ts';
import { minus } from '../../geometry/vector.ts';
import type { Box } from '../../pack/index.ts';
import { type Brush, boundsOfBrushes } from './brush.ts';
import { ON_PLANE } from './keys.ts';

interface Branch extends Box {
  brushes: Brush[];
  children: Branch[];
}

const LEAF_BRUSHES = 6;

function grow(brushes: Brush[]): Branch {
  const bounds = boundsOfBrushes(brushes);
  if (brushes.length <= LEAF_BRUSHES) return { ...bounds, brushes, children: [] };
  const size = minus(bounds.max, bounds.min);
  const axis = size.indexOf(Math.max(...size));
  const sorted = brushes.toSorted((a, b) => a.min[axis] + a.max[axis] - b.min[axis] - b.max[axis]);
  const half = sorted.length >> 1;
  return { ...bounds, brushes: [], children: [grow(sorted.slice(0, half)), grow(sorted.slice(half))] };
}

function gather(branch: Branch, box: Box, found: Brush[]): Brush[] {
  if (!boxesMeet(branch, box, ON_PLANE)) return found;
  for (const brush of branch.brushes) if (boxesMeet(brush, box, ON_PLANE)) found.push(brush);
  for (const child of branch.children) gather(child, box, found);
  return found;
}

export function indexBrushes(brushes: Brush[]): (box: Box) => Brush[] {
  const root = grow(brushes);
  return (box) => gather(root, box, []);
}
