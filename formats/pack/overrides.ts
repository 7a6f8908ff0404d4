/** Which of several packs supplied each thing, and which of a mod's things replace nothing. */
import { emptyPack } from './empty.ts';
import { layerPacks } from './layer.ts';
import { attachWing } from './merge.ts';
import { nearest } from './nearest.ts';
import type { Pack } from './types.ts';

const KINDS = ['rooms', 'textures', 'models', 'sounds', 'entities'] as const;
export type Kind = (typeof KINDS)[number];

export interface Supplier {
  /** The index of the pack that wins. */
  pack: number;
  /** The pack that it wins over, if any. */
  over?: number;
}

export interface Unmatched {
  pack: number;
  kind: Kind;
  name: string;
  /** An earlier name that the modder may have meant. */
  nearest?: string;
  /** Set when the name is one in `about.removes`. */
  removal?: true;
}

export interface Overrides {
  suppliers: Record<Kind, Map<string, Supplier>>;
  unmatched: Unmatched[];
}

function namesOf(pack: Pack, kind: Kind): Set<string> {
  if (kind === 'rooms') return new Set(pack.level?.rooms.map(({ name }) => name));
  if (kind === 'entities') return new Set(pack.entities.map(({ name }) => name));
  return new Set([...pack[kind].keys(), ...(kind === 'textures' ? pack.pngs.keys() : [])]);
}

/** Every name that something in a pack asks for. A new asset that is asked for is no slip. */
export function namesUsed({ level, models, entities }: Pack): Set<unknown> {
  return new Set([
    ...[level, ...models.values()].flatMap((geometry) =>
      geometry?.materials.flatMap(({ texture, frames = [] }) => [texture, ...frames]),
    ),
    ...[...models.values()].flatMap(({ lods = [] }) => lods.map(({ model }) => model)),
    ...[...models.values()].flatMap(({ rig }) => rig?.clipsFrom),
    ...(level?.props ?? []).map(({ model }) => model),
    ...entities.flatMap(({ model, properties }) => [model, ...Object.values(properties)]),
  ]);
}

/** Suggestions cost a pass over all names each, so a mod with thousands of new files gets only so many. */
const SUGGESTED = 50;

/** The packs must merge. Names are those of the merged pack, where a wing's start with its own. */
export function traceOverrides(packs: readonly Pack[], files: readonly string[] = []): Overrides {
  const suppliers = Object.fromEntries(KINDS.map((kind) => [kind, new Map()])) as Overrides['suppliers'];
  const overrides: Overrides = { suppliers, unmatched: [] };
  let before = emptyPack('');
  packs.forEach((pack, index) => {
    const upTo = packs.slice(0, index + 1);
    const after = upTo.some(({ level }) => level) ? layerPacks(upTo, files, attachWing) : pack;
    const isWing = pack.level && before.level && pack.about.attach;
    const used = namesUsed(after);
    if (pack.level && !isWing && before.level)
      for (const replaced of [suppliers.rooms, suppliers.entities]) replaced.clear();
    const report = (kind: Kind, name: string, earlier: Set<string>, more?: { removal: true }): void => {
      const hint = overrides.unmatched.length < SUGGESTED ? nearest(name, earlier) : undefined;
      overrides.unmatched.push({ pack: index, kind, name, nearest: hint, ...more });
    };

    for (const kind of KINDS) {
      const earlier = namesOf(before, kind);
      const own = isWing
        ? [...namesOf(after, kind)].filter((name) => !earlier.has(name))
        : namesOf(pack, kind);
      for (const name of own) {
        const over = suppliers[kind].get(name)?.pack;
        suppliers[kind].set(name, { pack: index, over });
        const isStray = over === undefined && (kind === 'entities' || !used.has(name));
        if (before.level && !pack.level && isStray) report(kind, name, earlier);
      }
      if (kind !== 'entities') continue;
      for (const name of pack.about.removes ?? [])
        if (!earlier.has(name)) report(kind, name, earlier, { removal: true });
    }
    before = after;
  });
  return overrides;
}

const NOUNS = { rooms: 'room', textures: 'texture', models: 'model', sounds: 'sound', entities: 'entity' };

export function describeUnmatched({ kind, name, nearest: hint, removal }: Unmatched): string {
  const fault = removal ? 'is to be removed, but is not there' : 'overrides nothing';
  return `${NOUNS[kind]} "${name}" ${fault}.${hint === undefined ? '' : ` Did you mean "${hint}"?`}`;
}
