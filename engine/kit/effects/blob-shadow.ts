/** A blob shadow: a dark disc, projected straight down onto whatever is under a thing or a character. */
import { copy, vector } from '../../../formats/geometry/in-place.ts';
import {
  type Body,
  type Box,
  type Character,
  createModel,
  type Game,
  type Thing,
  type Vec3,
} from '../../core/index.ts';
import { createPatch, type Projection } from './patch.ts';
import { project } from './projector.ts';
import { needPoint, needPositive, withDefaults } from './settings.ts';
import { stampTexture } from './stamps.ts';

/** For `addBlobShadow`. */
export interface BlobShadowSettings {
  /** Metres. By default a little more than a character's own, or 0.4. */
  radius?: number;
  /** Metres above the floor at which it has shrunk to nothing; 4 by default. */
  range?: number;
}

/** What `addBlobShadow` returns. */
export interface BlobShadow {
  radius: number;
  remove(): void;
}

const DOWN: Vec3 = [0, -1, 0];
/** Metres above the caster from which the floor is sought, since feet sink a little into a slope. */
const HEADROOM = 0.25;
/** Metres above and below the floor within which a stair takes the shadow too. */
const DEPTH = 0.3;

const from = vector();
const projection: Projection = {
  center: vector(),
  axes: [
    [1, -0, -0],
    [-0, -0, -1],
    [-0, 1, -0],
  ],
  reach: vector(),
};

/** Puts a round shadow under a thing or a character, for as long as that is in the game and visible. */
export function addBlobShadow(game: Game, caster: Thing | Character, given?: BlobShadowSettings): BlobShadow {
  needPoint('addBlobShadow', caster?.position);
  const isThing = 'rotation' in caster;
  const defaults = { radius: isThing ? 0.4 : caster.radius * 1.4, range: 4 };
  const { radius, range } = withDefaults('addBlobShadow', defaults, given);
  needPositive('addBlobShadow', { radius, range });
  const patch = createPatch();
  const materials = [{ texture: stampTexture(game, 'disc'), blend: 0 as const, unlit: true }];
  const model = createModel({ ...patch, materials, decal: true, lit: true });
  const bounds: Box = { min: vector(), max: vector() };
  const thing = Object.assign(game.addThing(model, { tint: [0, 0, 0] }), { bounds, beforeDraw: cast });
  const others: Body[] = [];
  const filter = { things: others };
  /** The place and the radius that the patch was made for, if it lies on the level alone. */
  const made = new Float64Array(4).fill(NaN);
  const shadow = { radius, remove };

  /** A character's thing is drawn between steps, so the shadow keeps with that. */
  const body = (): Body | undefined => (isThing ? caster : caster.thing);

  function follow(): void {
    const { position } = body() ?? caster;
    const all: readonly object[] = isThing ? game.things : game.characters;
    if (!all.includes(caster)) remove();
    else thing.visible = body()?.visible ?? true;
    for (let a = 0; a < 3; a += 2) {
      bounds.min[a] = position[a] - shadow.radius;
      bounds.max[a] = position[a] + shadow.radius;
    }
    bounds.min[1] = position[1] - range;
    bounds.max[1] = position[1] + HEADROOM;
  }

  function cast(): void {
    const own = body();
    const { position } = own ?? caster;
    if (
      made[0] === position[0] &&
      made[1] === position[1] &&
      made[2] === position[2] &&
      made[3] === shadow.radius
    )
      return;
    let count = 0;
    for (let i = 0; i < game.things.length; i++)
      if (game.things[i].solid && game.things[i] !== own) others[count++] = game.things[i];
    if (others.length !== count) others.length = count;
    copy(from, position)[1] += HEADROOM;
    const floor = game.raycast(from, DOWN, range, 0, filter);
    patch.triangles = 0;
    if (floor && shadow.radius > 0) {
      const height = Math.max(0, floor.distance - HEADROOM);
      copy(projection.center, floor.point);
      projection.reach[0] = projection.reach[1] = shadow.radius * (1 - height / range);
      projection.reach[2] = DEPTH;
      project(patch, projection, floor.thing, game);
    }
    model.update(patch);
    for (let a = 0; a < 3; a++) made[a] = position[a];
    made[3] = shadow.radius;
    if (floor?.thing) made[3] = NaN;
  }

  const listeners = [game.on('beforeDraw', follow), game.on('level', () => made.fill(NaN))];
  function remove(): void {
    for (const stopListening of listeners) stopListening();
    thing.remove();
  }
  return shadow;
}
