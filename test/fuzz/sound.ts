/**
 * What must hold of whatever a reader accepts, and the uses that it must survive. These checks share no code
 * with the readers' own.
 */
import assert from 'node:assert/strict';
import { createVisibleRooms, cullAdjacent, cullFrustum, cullPortals, locateRooms } from '../../cull/index.ts';
import { animate } from '../../engine/kit/animation/animate.ts';
import { raycastFigures } from '../../engine/kit/animation/hits.ts';
import { lifts } from '../../engine/kit/lifts.ts';
import { quakeEntities } from '../../engine/kit/quake/index.ts';
import { viewFrom } from '../cull/levels.ts';
import { hold, playOn } from '../support/play.ts';

function firstNotFinite(value) {
  if (typeof value === 'number') return Number.isFinite(Math.fround(value)) ? undefined : ` is ${value}`;
  if (value instanceof Uint8Array || typeof value !== 'object' || value === null) return undefined;
  if (ArrayBuffer.isView(value)) return value.every(Number.isFinite) ? undefined : ' is not finite';
  for (const key of Object.keys(value)) {
    const fault = key !== 'properties' && firstNotFinite(value[key]);
    if (fault) return `.${key}${fault}`;
  }
}

export function expectFinite(value, name) {
  const fault = firstNotFinite(value);
  if (fault) assert.fail(name + fault);
}

export function expectImage({ width, height, rgba }) {
  assert(width >= 1 && height >= 1 && rgba.length === width * height * 4, 'an image has the wrong length');
}

export function expectScene(scene) {
  expectFinite(scene, 'scene');
  scene.images.forEach(expectImage);
  for (const { image = -1 } of scene.materials)
    assert(image < scene.images.length, 'a material has no image');
  for (const { surfaces } of [scene, ...scene.models, ...scene.sockets]) {
    for (const { material, positions, uvs } of surfaces) {
      assert(scene.materials[material] && positions.length % 9 === 0, 'a surface is not whole');
      assert(!uvs || uvs.length * 3 === positions.length * 2, 'a surface has too few UVs');
    }
  }
}

/** Every index that the GPU will follow. */
export function expectPack({ level, models, textures }) {
  for (const { vertices, indices, materials } of [...(level ? [level] : []), ...models.values()]) {
    const data = new DataView(vertices.buffer, vertices.byteOffset, vertices.length);
    assert(indices.length % 3 === 0, 'a triangle is not whole');
    for (const index of indices) {
      assert((index + 1) * 32 <= vertices.length, 'an index is past the vertices');
      assert(materials[data.getUint16(index * 32 + 28, true)], 'a vertex has no material');
    }
  }
  for (const { width, height, bits, palette, texels } of textures.values()) {
    assert(
      texels.length === width * height && Math.max(width, height) <= 256,
      'a texture has the wrong size',
    );
    assert(bits === 16 || texels.every((texel) => texel < palette.length), 'a texel is past the palette');
  }
  for (const cluster of level?.buckets.items ?? []) {
    const [first, count] = level.clusters.subarray(cluster * 9 + 6, cluster * 9 + 8);
    assert(
      first >= 0 && count >= 0 && first + count <= level.indices.length,
      'a cluster is past the indices',
    );
  }
}

/** Walks, opens doors, culls in every way and plays each clip, with no renderer. */
export function playThrough(pack) {
  const game = playOn(pack, quakeEntities(), lifts());
  const { graph } = game.level;
  graph.sightlines = pack.level.sightlines;
  const visible = createVisibleRooms(graph);
  const starts = new Int32Array(graph.rooms.length);
  const expectRooms = () =>
    assert(
      visible.rooms.subarray(0, visible.count).every((room) => graph.rooms[room]),
      'a visible room does not exist',
    );
  for (const controls of ['KeyE', 'KeyW Space']) {
    hold(game, controls, 0.1);
    expectFinite([...game.player.pose], 'the pose');
    for (const { position, rotation } of game.things) expectFinite([position, rotation], 'a thing');
    const view = viewFrom(game.player.pose);
    for (const cull of [cullPortals, cullFrustum]) expectRooms(cull(graph, view, visible));
    expectRooms(cullAdjacent(graph, starts, locateRooms(graph, view.eye, starts), 'auto', visible));
  }
  for (const [name, { rig }] of pack.models) {
    if (!rig) continue;
    const thing = game.addThing(name);
    const animator = animate(game, thing);
    for (const clip of animator.clips) {
      animator.play(clip, { rootMotion: true });
      game.step(2);
      thing.beforeDraw();
      assert((thing.joints?.length ?? 0) === rig.joints.length * 12, 'a pose lost joints');
      raycastFigures(game, [0, 0.5, 5], [0, 0, -1]);
    }
  }
}

/** A refusal of what we made ourselves is a fault too, since it blames the wrong file. */
export function mustAccept(what, work) {
  try {
    return work();
  } catch (error) {
    if (error.name === 'InputError') assert.fail(`${what} is refused: ${error.message}`);
    throw error;
  }
}
