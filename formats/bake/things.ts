/** Where a scene's props and entities stand. */
import { boxOfSurfaces, emptyBox, growBox } from '../geometry/box.ts';
import { placePoint } from '../geometry/transform.ts';
import type { Scene } from '../import/scene.ts';
import type { Box } from '../pack/index.ts';

/** Around the models of all props and entities, where they stand. */
export function boxOfThings({ models, props, entities }: Scene): Box {
  const own = models.map(({ surfaces }) => boxOfSurfaces(surfaces));
  const box = emptyBox();
  for (const thing of [...props, ...entities]) {
    const { min, max } = thing.model === undefined ? emptyBox() : own[thing.model];
    for (let corner = 0; min[0] <= max[0] && corner < 8; corner++) {
      const point = min.map((low, axis) => ((corner >> axis) & 1 ? max[axis] : low));
      growBox(box, placePoint(thing, point));
    }
  }
  return box;
}
