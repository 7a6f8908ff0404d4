/** Which objects go together into one model. */
import type { Member } from '../rig.ts';
import type { Use } from '../surfaces.ts';
import type { TreeObject } from '../tree.ts';
import type { Assembly } from './models.ts';
import { markerOf } from './suffix.ts';

/**
 * The roots and what is under them, by level of detail. With `whole`, everything is taken. Otherwise a child
 * with a marker of its own is left out, with what is under it. `use` is inherited until a name says otherwise.
 */
export function assemble(roots: TreeObject[], use: Use, file: string, whole = false): Assembly['levels'] {
  const levels: Member[][] = [];
  function visit(object: TreeObject, inherited: Use, above: number, isRoot: boolean): void {
    const marker = markerOf(object, file);
    if (!isRoot && !whole && (marker.kind || marker.class || object.instances)) return;
    const member = { object, use: marker.use ?? inherited };
    const level = marker.lod ?? above;
    levels[level] ??= [];
    levels[level].push(member);
    for (const child of object.children) visit(child, member.use, level, false);
  }
  for (const root of roots) visit(root, use, 0, true);
  return levels.filter(Boolean);
}
