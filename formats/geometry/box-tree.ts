/** Finds the boxes that are near another, with the culler's tree of boxes. */
import { boxesTouching, buildBoxIndex } from '../../cull/box-index.ts';
import type { Box } from '../../cull/index.ts';

/** The indices of the boxes that come within `reach` of a box, ascending. */
export type BoxTree = (box: Box, reach: number) => number[];

function writeBox(numbers: Float64Array, at: number, { min, max }: Box, margin: number): void {
  for (let axis = 0; axis < 3; axis++) {
    numbers[at + axis] = min[axis] - margin;
    numbers[at + 3 + axis] = max[axis] + margin;
  }
}

export function indexBoxes(boxes: Box[]): BoxTree {
  const numbers = new Float64Array(boxes.length * 6);
  for (const [index, box] of boxes.entries()) writeBox(numbers, index * 6, box, 0);
  const tree = buildBoxIndex(numbers);
  const query = new Float64Array(6);
  const found = new Int32Array(boxes.length);
  return (box, reach) => {
    writeBox(query, 0, box, reach);
    const near: number[] = [];
    for (let at = boxesTouching(tree, query, found) - 1; at >= 0; at--) near.push(found[at]);
    return near.sort((a, b) => a - b);
  };
}
