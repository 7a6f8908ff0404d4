/** Decals: each is a thing whose model is cut from the surface under it. */
import { copy, RADIANS, vector } from '../../../formats/geometry/in-place.ts';
import { toRgb } from '../../../formats/pack/color.ts';
import {
  addScaled,
  type Body,
  type Box,
  type Color,
  createModel,
  cross,
  type Game,
  type Hit,
  InputError,
  normalize,
  type Thing,
  textureSize,
  toLocal,
  type Vec3,
} from '../../core/index.ts';
import { createPatch, type Patch, type Projection } from './patch.ts';
import { project } from './projector.ts';
import { choose, needBlendMode, needPoint, needPositive, withDefaults } from './settings.ts';
import { stampTexture } from './stamps.ts';

/** A kind of decal, for `addDecals`. */
export interface DecalSettings {
  /** The picture, color and size to start from: a bullet `hole` by default, or a `splat` of blood. */
  preset?: 'hole' | 'splat';
  texture?: string;
  /** Tints the picture. */
  color?: Color;
  /** Metres across. The height follows the texture's shape. */
  size?: number;
  /** The console's mode: 0 mixes half and half, 1 adds, 2 subtracts and 3 adds a quarter. Null is solid. */
  blend?: 0 | 1 | 2 | 3 | null;
  /** True shows its own colors, whatever the light. */
  unlit?: boolean;
  /** How many stay; 32 by default. Then the oldest goes. */
  max?: number;
}

/** What `addDecals` returns. */
export interface Decals {
  readonly count: number;
  /**
   * Marks the surface that a ray met, and does nothing if it met none. `angle` is in degrees, anticlockwise from
   * upright, and is random by default. Returns the decal's thing, which may be tinted or removed.
   */
  add(
    hit: Pick<Hit, 'point' | 'normal' | 'thing'> | undefined,
    how?: { size?: number; angle?: number },
  ): Thing | undefined;
  clear(): void;
}

const PRESETS = { hole: { color: '#484038', size: 0.14 }, splat: { color: '#680a0a', size: 0.7 } };

/** Metres off the surface within which others take the decal too: enough for a rug, whatever its size. */
const LEAST_DEPTH = 0.04;
/** Metres. */
const DOORWAY_DEPTH = 1;

function projectionAt(point: Vec3, normal: Vec3, angle: number, width: number, height: number): Projection {
  const out = copy(vector(), normal);
  if (!normalize(out)) throw new InputError('decals.add', 'needs a normal that points out of the surface.');
  const level = cross(vector(), Math.abs(out[1]) > 0.99 ? [0, 0, -1] : [0, 1, 0], out);
  normalize(level);
  const right = addScaled(vector(), [0, 0, 0], level, Math.cos(angle * RADIANS));
  addScaled(right, right, cross(vector(), out, level), Math.sin(angle * RADIANS));
  return {
    center: copy(vector(), point),
    axes: [right, cross(vector(), out, right), out],
    reach: [width / 2, height / 2, Math.max(LEAST_DEPTH, width / 4)],
  };
}

/** Moves a patch into a thing's space, keeping its scale out, so that a model in centimetres loses no precision. */
function toSpaceOf({ positions, triangles }: Patch, { position, rotation }: Body): void {
  const point = vector();
  for (let at = 0; at < triangles * 9; at += 3)
    positions.set(toLocal(copy(point, positions.subarray(at)), { position, rotation, scale: [1, 1, 1] }), at);
}

/** A door may hang to one side of its portal, so a mark on it must reach into the room on the other. */
function throughDoorway({ positions }: Patch, size: number): Box {
  const corner = (way: number) => addScaled(vector(), positions, [1, 1, 1], way * (size + DOORWAY_DEPTH));
  return { min: corner(-1), max: corner(1) };
}

/** Makes a kind of decal. It outlives a load, and its marks do not. A mark on a thing moves and goes with that. */
export function addDecals(game: Game, given: DecalSettings = {}): Decals {
  const { preset = 'hole' } = given;
  const usual = choose('addDecals', 'preset', preset, PRESETS);
  const settings = withDefaults<DecalSettings & { size: number; max: number; color: Color }>(
    'addDecals',
    { preset, texture: undefined, blend: null, unlit: false, max: 32, ...usual },
    given,
  );
  const { blend, unlit, max } = settings;
  needPositive('addDecals', { size: settings.size, max });
  needBlendMode('addDecals', blend);
  const texture = settings.texture ?? stampTexture(game, preset);
  const [columns, rows] = textureSize(game, texture);
  const tint = toRgb(given.color ?? (given.texture ? '#ffffff' : settings.color), 'color');
  const materials = [{ texture, blend: blend ?? undefined, unlit: unlit || blend === 2, masked: true }];
  let marks: { thing: Thing; host: Body | undefined }[] = [];

  function keep(wanted: (mark: (typeof marks)[number], index: number) => boolean): void {
    const kept = marks.filter((mark, index) => wanted(mark, index) && game.things.includes(mark.thing));
    for (const mark of marks) if (!kept.includes(mark)) mark.thing.remove();
    marks = kept;
  }

  const clear = () => keep(() => false);
  const hasHost = ({ host }: (typeof marks)[number]) => !host || game.things.includes(host as Thing);
  game.on('unload', clear);
  game.on('beforeDraw', () => {
    for (let i = 0; i < marks.length; i++) {
      const { thing, host } = marks[i];
      if (!host) continue;
      thing.visible = host.visible;
      for (let a = 0; a < 3; a++) thing.position[a] = host.position[a];
      for (let a = 0; a < 4; a++) thing.rotation[a] = host.rotation[a];
    }
  });

  return {
    get count() {
      keep(hasHost);
      return marks.length;
    },
    add(hit, { size = settings.size, angle = Math.random() * 360 } = {}) {
      if (!hit) return undefined;
      needPoint('decals.add', hit.point);
      needPositive('decals.add', { size });
      const host = hit.thing;
      // A figure's triangles are not where its model has them, and a sprite's turn to each camera.
      if (host && ((host as Thing).joints || (host as Thing).facing)) return undefined;
      const projection = projectionAt(hit.point, hit.normal, angle, size, (size * rows) / columns);
      const patch = createPatch();
      project(patch, projection, host, host ? undefined : game);
      if (host) toSpaceOf(patch, host);
      const model = createModel({ ...patch, materials, decal: true });
      const thing = game.addThing(model, { tint, position: host?.position, rotation: host?.rotation });
      if (host?.entity?.portals) thing.bounds = throughDoorway(patch, size);
      marks.push({ thing, host });
      keep(hasHost);
      keep((_, index) => index >= marks.length - max);
      return thing;
    },
    clear,
  };
}
