/** Finds the brushes that touch a box. */
import { boxesTouching, buildBoxIndex } from '../../../cull/box-index.ts';
import type { Box } from '../../pack/index.ts';
import type { Brush } from './brush.ts';
import { ON_PLANE } from './keys.ts';

function writeBox(numbers: Float64Array, at: number, { min, max }: Box, margin: number): void {
  for (let axis = 0; axis < 3; axis++) {
    numbers[at + axis] = min[axis] - margin;
    numbers[at + 3 + axis] = max[axis] + margin;
  }
}

export function indexBrushes(brushes: Brush[]): (box: Box) => Brush[] {
  const boxes = new Float64Array(brushes.length * 6);
  for (const [index, brush] of brushes.entries()) writeBox(boxes, index * 6, brush, 0);
  const tree = buildBoxIndex(boxes);
  const query = new Float64Array(6);
  const found = new Int32Array(brushes.length);
  return (box) => {
    writeBox(query, 0, box, ON_PLANE);
    const near: Brush[] = [];
    for (let i = boxesTouching(tree, query, found) - 1; i >= 0; i--) near.push(brushes[found[i]]);
    return near;
  };
}
