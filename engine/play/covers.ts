/**
 * Which portals are shut. The baker proved that certain doors, where it found them, hide all that is behind a
 * portal. So the portal is shut only while every one of them is drawn just there; any doubt opens it.
 */
import type { RoomGraph } from '../../cull/index.ts';
import { coverChecksums } from '../../formats/pack/covers.ts';
import type { Geometry, Pack } from '../../formats/pack/index.ts';
import type { Body, Door, PlayHost } from './types.ts';

/** Allows for rounding, after a door has swung and come back or a wing has been turned. */
const EPSILON = 1e-7;

interface Cover {
  thing: Body;
  /** Where it was last found among the things. */
  index: number;
  portals: number[];
  /** As it was baked. */
  geometry: Geometry | undefined;
  position: number[];
  rotation: number[];
  scale: number[];
}

function same(a: number[], b: number[]): boolean {
  for (let index = 0; index < a.length; index++) if (!(Math.abs(a[index] - b[index]) < EPSILON)) return false;
  return true;
}

/** Call it on a level's things as they are loaded. It returns a function that brings `graph.shut` up to date. */
export function watchCovers(
  host: PlayHost,
  pack: Pack,
  graph: RoomGraph,
  doors: readonly Door[],
): () => void {
  const { things } = host;
  const sums = coverChecksums(pack);
  const shuttable = Uint8Array.from(pack.level?.portals ?? [], ({ cover }, portal) =>
    Number(sums[portal] > 0 && Math.abs(sums[portal] / (cover ?? sums[portal]) - 1) < EPSILON),
  );
  const covers = things.flatMap((thing, index): Cover | [] => {
    const { entity, geometry, position, rotation, scale } = thing;
    if (!entity?.portals?.length) return [];
    const placement = { position: [...position], rotation: [...rotation], scale: [...scale] };
    return { thing, index, portals: entity.portals, geometry, ...placement };
  });

  function inPlace(cover: Cover): boolean {
    const { thing } = cover;
    if (!thing.visible || thing.geometry !== cover.geometry || !host.drawnWhole(thing)) return false;
    if (things[cover.index] !== thing) cover.index = things.indexOf(thing);
    const { position, rotation, scale } = thing;
    return (
      cover.index >= 0 &&
      same(position, cover.position) &&
      same(rotation, cover.rotation) &&
      same(scale, cover.scale)
    );
  }

  function open(portals: number[] | undefined): void {
    for (let index = 0; portals && index < portals.length; index++) graph.shut[portals[index]] = 0;
  }

  return () => {
    for (let index = 0; index < covers.length; index++) {
      const { portals } = covers[index];
      for (let entry = 0; entry < portals.length; entry++)
        graph.shut[portals[entry]] = shuttable[portals[entry]];
    }
    for (let index = 0; index < covers.length; index++)
      if (!inPlace(covers[index])) open(covers[index].portals);
    for (let index = 0; index < doors.length; index++)
      if (!doors[index].shut) open(doors[index].thing.entity?.portals);
  };
}
