/** Controllers, their rays and the teleport arc are all drawn as rods: one box, stretched and turned. */
import type { Vec3 } from '../../cull/index.ts';
import { copy, turnToFace } from '../../formats/geometry/in-place.ts';
import type { Game, Thing } from '../api/game.ts';
import { grayModel } from '../scene/gray-model.ts';

/** A box one metre each way that runs along −Z from its position. It is lighter on top, to show its shape. */
function rodModel() {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7];
  return grayModel(
    corners.flatMap((i) => [(i & 1) - 0.5, ((i >> 1) & 1) - 0.5, -(i >> 2)]),
    [...'013032457476045051267273046062157173'].map(Number),
    { doubleSided: true },
    corners.map((i) => (i & 2 ? 255 : 120) - (i & 1) * 50),
  );
}

export type Rods = ReturnType<typeof createRods>;

export function createRods(game: Game) {
  const model = rodModel();
  const things: Thing[] = [];
  let used = 0;
  return {
    /** Hides them all, before a frame's are added. */
    clear(): void {
      while (used) things[--used].visible = false;
    },
    add(from: Vec3, direction: Vec3, length: number, thickness: number, tint: Vec3): void {
      things[used] ??= game.addThing(model);
      const thing = things[used++];
      const { rotation, scale } = thing;
      turnToFace(rotation, direction);
      scale[0] = scale[1] = thickness;
      scale[2] = length;
      copy(thing.position, from);
      thing.tint = tint;
      thing.visible = true;
    },
    remove(): void {
      for (const thing of things) thing.remove();
    },
  };
}
