/** Where a figure's bones are in the world, and things that are held by them. */
import { addScaled, copy, rotate, toWorld, vector } from '../../../formats/geometry/in-place.ts';
import { multiplyRotations } from '../../../formats/geometry/rotation.ts';
import type { Game, Quaternion, Thing, Vec3 } from '../../core/index.ts';
import { type Figure, needFigure, needThing } from './figure.ts';
import { placeOfNode } from './matrices.ts';

/** A bone's place, or a place on a bone. */
export interface BonePlace {
  position: Vec3;
  rotation: Quaternion;
}

function writePlace(figure: Figure, bone: string, out: BonePlace): BonePlace {
  const skeleton = figure.update();
  // The thing's own origin stands in, if a mod's model lacks the bone.
  placeOfNode(skeleton?.rig.nodes ?? [], figure, skeleton?.bones.get(bone) ?? -1, out);
  toWorld(out.position, figure.thing);
  multiplyRotations(out.rotation, figure.thing.rotation, out.rotation);
  return out;
}

/** Where a bone, or any other object of a thing's model, is in the world now. Pass an earlier result as `out` to reuse it. */
export function findBone(game: Game, thing: Thing, bone: string, out?: BonePlace): BonePlace {
  const figure = needFigure('findBone', game, thing);
  figure.needBone('findBone', bone);
  return writePlace(figure, bone, out ?? { position: vector(), rotation: [0, 0, 0, 1] });
}

const attachments = new WeakMap<Thing, () => void>();
const shift = vector();

/**
 * Holds `item` at a bone of `holder`, moved by `offset` along the bone's own axes, in metres. It is hidden and removed
 * with the holder. Returns a function that lets go, and leaves it where it is.
 */
export function attach(
  game: Game,
  item: Thing,
  holder: Thing,
  bone: string,
  offset: Partial<BonePlace> = {},
): () => void {
  needThing('attach', item);
  const figure = needFigure('attach', game, holder);
  figure.needBone('attach', bone);
  attachments.get(item)?.();
  let held = true;
  let visible = true;

  function follow(): void {
    if (!game.things.includes(item)) detach();
    if (!held) return;
    if (visible !== holder.visible) item.visible = visible = holder.visible;
    item.hiddenFrom = holder.hiddenFrom;
    item.layer = holder.layer;
    writePlace(figure, bone, item);
    if (offset.position)
      addScaled(item.position, item.position, rotate(copy(shift, offset.position), item.rotation));
    if (offset.rotation) multiplyRotations(item.rotation, item.rotation, offset.rotation);
  }

  function remove(): void {
    detach();
    item.remove();
  }

  function detach(): void {
    if (!held) return;
    held = false;
    stopFollowing();
    figure.onRemoved.delete(remove);
    attachments.delete(item);
  }

  // The holder is drawn between two steps, and only then is it known where.
  const stopFollowing = game.on('beforeDraw', follow);
  figure.onRemoved.add(remove);
  attachments.set(item, detach);
  follow();
  return detach;
}
