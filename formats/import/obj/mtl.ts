/** MTL material libraries: the diffuse colour and image, opacity and glow. */
import type { Vec3 } from '../../pack/index.ts';
import { fraction } from '../color.ts';
import { type FoundFile, findReferenced } from '../files.ts';
import { glowOf } from '../glow.ts';
import { readImage } from '../image.ts';
import { addImage, missingImage } from '../images.ts';
import { folderOf, stemOf } from '../paths.ts';
import type { SceneMaterial } from '../scene.ts';
import type { Reading } from '../tree.ts';
import { numbersOf, type Statement, statementsOf, unquoted } from './lines.ts';

export interface ImageMap {
  path: string;
  scale: number[];
  offset: number[];
  clamp: boolean;
}

export interface MtlMaterial {
  name: string;
  /** The library's folder, from which its paths start. */
  folder: string;
  diffuse?: Vec3;
  glow?: Vec3;
  /** `d`, and its opposite `Tr`. */
  dissolve?: number;
  transparency?: number;
  map?: ImageMap;
  glowMap?: ImageMap;
  hasAlphaMap?: boolean;
}

/** One option of a map, before its file's name. The first kind takes up to three numbers; the second, one word. */
const OPTION =
  /^-(?:(s|o|t|mm)((?:\s+[-+]?[\d.]+(?:e[-+]?\d+)?(?=\s)){1,3})|(blendu|blendv|bm|boost|cc|clamp|colorspace|imfchan|texres|type)\s+(\S+))\s+/i;

function mapOf({ rest }: Statement): ImageMap | undefined {
  const map: ImageMap = { path: rest, scale: [1, 1], offset: [0, 0], clamp: false };
  for (let option = OPTION.exec(rest); option; option = OPTION.exec(map.path)) {
    const [whole, numeric, numbers = '', worded, word] = option;
    const values = numbers.trim().split(/\s+/).map(Number).filter(Number.isFinite);
    if (numeric === 's') Object.assign(map.scale, values);
    if (numeric === 'o') Object.assign(map.offset, values);
    if (worded === 'clamp') map.clamp = word === 'on';
    map.path = map.path.slice(whole.length);
  }
  map.path = unquoted(map.path);
  return map.path === '' || map.path === '.' ? undefined : map;
}

/** One number stands for all three. Spectral curves and CIE XYZ are not read. */
function colorOf(statement: Statement): Vec3 | undefined {
  if (/^(spectral|xyz)$/i.test(statement.words[0])) return undefined;
  const [red, green = red, blue = red] = numbersOf(statement, 1).map((channel) => Math.max(channel, 0));
  return [red, green, blue];
}

export function readMtl({ path, bytes }: FoundFile): MtlMaterial[] {
  const materials: MtlMaterial[] = [];
  for (const statement of statementsOf(bytes, path)) {
    const { keyword, rest, words } = statement;
    if (keyword === 'newmtl') materials.push({ name: unquoted(rest), folder: folderOf(path) });
    const material = materials.at(-1);
    if (!material) continue;
    const opacity = () =>
      fraction(numbersOf({ ...statement, words: words.filter((word) => word !== '-halo') }, 1)[0]);
    if (keyword === 'kd') material.diffuse = colorOf(statement);
    else if (keyword === 'ke') material.glow = colorOf(statement);
    else if (keyword === 'd') material.dissolve = opacity();
    else if (keyword === 'tr') material.transparency = opacity();
    else if (keyword === 'map_kd') material.map = mapOf(statement);
    else if (keyword === 'map_ke') material.glowMap = mapOf(statement);
    else if (keyword === 'map_d') material.hasAlphaMap = true;
  }
  return materials;
}

/** Returns a function that adds a material to the scene and gives its index. */
export function materialAdder(reading: Reading): (stated: MtlMaterial) => Promise<number> {
  const { scene, files, folders } = reading;
  const images = new Map<string, number>();

  async function imageAt(folder: string, path: string): Promise<number> {
    const key = `${folder}\n${path}`;
    let index = images.get(key);
    if (index === undefined) {
      const found = await findReferenced(files, [folder, ...folders], path);
      const image = found
        ? await readImage(found.bytes, stemOf(found.path), found.path, reading.warn)
        : missingImage(reading.warn, stemOf(path), path);
      index = addImage(scene, image);
      images.set(key, index);
    }
    return index;
  }

  return async ({ name, folder, diffuse, glow, dissolve, transparency = 0, map, glowMap, hasAlphaMap }) => {
    // Some exporters write `Tr 1` for opaque, and nobody exports a material that is wholly invisible.
    const alpha = dissolve ?? (transparency === 1 ? 1 : 1 - transparency);
    // Maya writes black where a texture gives the colour.
    const color = diffuse && !(map && Math.max(...diffuse) === 0) ? diffuse.map(fraction) : [1, 1, 1];
    // OBJ cannot say which side is seen, and editors show both.
    const material: SceneMaterial = {
      name,
      color: [...(color as Vec3), alpha],
      alpha: 'opaque',
      doubleSided: true,
    };
    if (glowMap && glowMap.path !== map?.path) {
      material.glow = glowOf(scene, await imageAt(folder, glowMap.path), glow ?? [1, 1, 1]);
    } else if (glow && Math.max(...glow) > 0) material.emissive = glow;
    if (map) {
      material.image = await imageAt(folder, map.path);
      if (map.clamp) material.wrap = ['clamp', 'clamp'];
      const hasHoles = scene.images[material.image].rgba.some((byte, at) => at % 4 === 3 && byte < 128);
      if (hasHoles) material.alpha = 'mask';
      else if (hasAlphaMap) material.alpha = 'blend';
    }
    if (alpha < 1) material.alpha = 'blend';
    return scene.materials.push(material) - 1;
  };
}
