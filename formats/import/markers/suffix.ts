/** What an object's name and `class` say it is. Suffixes ignore letter case and Blender's `.001`, and may be stacked. */
import { textProperty } from '../properties.ts';
import type { Use } from '../surfaces.ts';
import type { TreeObject } from '../tree.ts';

export type Kind = 'room' | 'portal' | 'door' | 'socket' | 'prop' | 'trigger' | 'spawn';

export interface Marker {
  /** Without its suffixes. */
  name: string;
  /** With the number that Blender put after them, for when `name` is taken. */
  numbered: string;
  kind?: Kind;
  use?: Use;
  /** Its level of detail; 0 is the finest. */
  lod?: number;
  class?: string;
}

const SUFFIX = /(?:-(room|portal|door|socket|prop|trigger|col|nocol)|[-_]lod(\d))(\.\d+)?$/i;
const USES: Record<string, Use | undefined> = {
  col: { drawn: false, solid: true },
  nocol: { drawn: true, solid: false },
};

/** More than anyone would stack. */
const MOST_SUFFIXES = 4;

export function parseName(full: string): Marker {
  const marker: Marker = { name: full.trim(), numbered: '' };
  if (/^spawn(\.\d+)?$/i.test(marker.name)) marker.kind = 'spawn';
  for (let count = 0; count < MOST_SUFFIXES; count++) {
    const match = SUFFIX.exec(marker.name);
    if (!match) break;
    const word = match[1]?.toLowerCase();
    // In "trap-door-trigger", "door" is part of the name.
    const isKind = word !== undefined && !USES[word];
    if (isKind && marker.kind) break;
    if (isKind) marker.kind = word as Kind;
    else if (word) marker.use ??= USES[word];
    else marker.lod ??= Number(match[2]);
    marker.numbered ||= match[3] ?? '';
    marker.name = marker.name.slice(0, match.index);
  }
  marker.name ||= marker.kind ?? full;
  marker.numbered = marker.name + marker.numbered;
  return marker;
}

export function markerOf(object: TreeObject, file: string): Marker {
  const marker = { ...parseName(object.name), class: textProperty(file, object, 'class') };
  // The name that a Quake map gives to a prop.
  return marker.class === 'misc_prop' ? { ...marker, kind: 'prop', class: undefined } : marker;
}
