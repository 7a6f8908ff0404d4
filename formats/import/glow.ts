/**
 * A console's triangle has one texture, so an emission image beside a base colour becomes a second layer: the same
 * triangles, a little off the surface, unlit and added to it. Only triangles that have some glow get one.
 */
import { along, areaNormal, dot, triangleAt, tripleAt, unit } from '../geometry/vector.ts';
import type { Vec3 } from '../pack/index.ts';
import { meanColor } from './images.ts';
import type { Scene, SceneImage, SceneMaterial, Surface } from './scene.ts';
import { reversed } from './surfaces.ts';

/** In metres: enough to win the depth test, and too little to see. */
const LIFT = 0.005;
/** An image is searched for glow in this many cells a side. */
const CELLS = 64;
/** The darkest byte that is not black at five bits a channel. */
const FAINTEST = 5;

/** `color` is the linear factor on the image. */
export function glowOf(scene: Scene, image: number, color: Vec3): SceneMaterial['glow'] {
  const mean = meanColor(scene.images[image]).map((channel, at) => channel * color[at]) as Vec3;
  return { image, color, mean };
}

/** Returns a test of whether the box around a triangle's six UVs holds anything but black. */
function glowFinder({ width, height, rgba }: SceneImage): (uvs: Float32Array) => boolean {
  const [across, down] = [Math.min(width, CELLS), Math.min(height, CELLS)];
  const cells = new Uint8Array(across * down);
  for (let texel = 0; texel < width * height; texel++) {
    if (Math.max(rgba[texel * 4], rgba[texel * 4 + 1], rgba[texel * 4 + 2]) < FAINTEST) continue;
    const [x, y] = [texel % width, Math.floor(texel / width)];
    cells[Math.floor((y * down) / height) * across + Math.floor((x * across) / width)] = 1;
  }
  /** The first and last cell. UVs that leave the image may wrap to anywhere in it. */
  const span = (values: number[], count: number) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    if (least < 0 || most > 1) return [0, count - 1];
    return [Math.max(Math.floor(least * count) - 1, 0), Math.min(Math.floor(most * count) + 1, count - 1)];
  };
  return (uvs) => {
    const [left, right] = span([uvs[0], uvs[2], uvs[4]], across);
    const [top, bottom] = span([uvs[1], uvs[3], uvs[5]], down);
    for (let row = top; row <= bottom; row++)
      if (cells.subarray(row * across + left, row * across + right + 1).includes(1)) return true;
    return false;
  };
}

function layerOver(base: Surface, triangles: number[], material: number, lift: number): Surface {
  const count = base.positions.length / 9;
  const pick = (numbers: ArrayLike<number>) => {
    const width = numbers.length / count;
    return triangles.flatMap((triangle) =>
      Array.from({ length: width }, (_, at) => numbers[triangle * width + at]),
    );
  };
  const positions = triangles.flatMap((triangle) => {
    const corners = triangleAt(base.positions, triangle * 9);
    const flat = unit(areaNormal(...corners));
    return corners.flatMap((corner, at) => {
      // Smooth normals keep the layer in one piece, as long as they point the way that the face does.
      const smooth = base.normals ? tripleAt(base.normals, triangle * 9 + at * 3) : flat;
      return along(corner, dot(smooth, flat) > 0.5 ? smooth : flat, lift);
    });
  });
  return {
    object: base.object,
    material,
    positions: Float32Array.from(positions),
    uvs: base.uvs && Float32Array.from(pick(base.uvs)),
    skin: base.skin && Uint8Array.from(pick(base.skin)),
    drawn: true,
    solid: false,
    castsShadow: false,
  };
}

export function addGlowLayers(scene: Scene): void {
  const layers = scene.materials.map(({ name, glow, wrap, scroll, doubleSided, lamp }) => {
    if (!glow) return undefined;
    const layer: SceneMaterial = {
      name: `${name}-glow`,
      color: [...glow.color, 1],
      image: glow.image,
      alpha: 'blend',
      blend: 1,
      unlit: true,
      wrap,
      scroll,
      lamp,
    };
    const glows = scroll ? () => true : glowFinder(scene.images[glow.image]);
    return { material: scene.materials.push(layer) - 1, glows, doubleSided };
  });
  if (!layers.some(Boolean)) return;

  function cover(owner: { surfaces: Surface[] }, scale = 1): void {
    const added = owner.surfaces.flatMap((surface) => {
      const layer = layers[surface.material];
      const { uvs, drawn } = surface;
      if (!layer || !uvs || !drawn) return [];
      const all = Array.from({ length: uvs.length / 6 }, (_, triangle) => triangle);
      const triangles = all.filter((triangle) => layer.glows(uvs.subarray(triangle * 6, triangle * 6 + 6)));
      if (triangles.length === 0) return [];
      const sides = layer.doubleSided ? [surface, reversed(surface)] : [surface];
      return sides.map((side) => layerOver(side, triangles, layer.material, LIFT / scale));
    });
    owner.surfaces = [...owner.surfaces, ...added];
  }

  for (const owner of [scene, ...scene.sockets]) cover(owner);
  const scales = new Map([...scene.props, ...scene.entities].map(({ model, scale }) => [model, scale]));
  for (const [index, model] of scene.models.entries())
    cover(model, Math.max(...(scales.get(index) ?? [1]).map(Math.abs)) || 1);
}
