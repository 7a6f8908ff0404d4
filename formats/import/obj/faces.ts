/** The geometry of an OBJ file: its faces as triangles, by object and material. */
import earcut from 'earcut';
import { across, cross, dot, lengthOf, minus, plus, unit } from '../../geometry/vector.ts';
import type { Vec3 } from '../../pack/index.ts';
import { checkCount } from '../counts.ts';
import { parseName } from '../markers/suffix.ts';
import { decodeText } from '../text.ts';
import { checkLength, numbersOf, type Statement, statementsOf, unquoted } from './lines.ts';
import { smoothNormals } from './smoothing.ts';

export interface ObjFile {
  /** Three numbers each, but two for UVs. A vertex with no colour has NaN. */
  positions: number[];
  colors: number[];
  uvs: number[];
  normals: number[];
  /** By object name, then material name: a position, UV and normal index for each corner, or −1. */
  objects: Map<string, Map<string, number[]>>;
  libraries: Statement[];
  /** The kinds of element that were left out. */
  skipped: Set<string>;
}

const SKIPPED = new Map([
  ['p', 'points'],
  ['l', 'lines'],
  ['curv', 'curves'],
  ['surf', 'free-form surfaces'],
]);

/** Earcut's time grows with the square of the corners, at worst. */
const MOST_CORNERS = 10_000;

/** Indices into `points`, three to a triangle, wound as the polygon is. */
function triangulate(points: Vec3[]): number[] {
  if (points.length === 3) return [0, 1, 2];
  const normalOf = (a: number, b: number, c: number) =>
    cross(minus(points[b], points[a]), minus(points[c], points[a]));
  const fan = points.slice(2).map((_, at) => [0, at + 1, at + 2] as const);
  const normal = fan.map((corners) => normalOf(...corners)).reduce(plus);
  // Where a fan will do, it splits a bent quad as editors do.
  if (lengthOf(normal) === 0 || fan.every((corners) => dot(normalOf(...corners), normal) > 0))
    return fan.flat();
  const right = across(unit(normal));
  const up = cross(unit(normal), right);
  const cut = earcut(points.flatMap((point) => [dot(point, right), dot(point, up)]));
  for (let at = 0; at < cut.length; at += 3) {
    if (dot(normalOf(cut[at], cut[at + 1], cut[at + 2]), normal) < 0)
      [cut[at + 1], cut[at + 2]] = [cut[at + 2], cut[at + 1]];
  }
  return cut;
}

function cornerOf(word: string, { positions, uvs, normals }: ObjFile, { fault }: Statement): number[] {
  const parts = /^([-+]?\d+)(?:\/([-+]?\d+)?(?:\/([-+]?\d+)?)?)?$/.exec(word);
  if (!parts) throw fault(`"${word.slice(0, 40)}" is not a corner of a face, such as 7, 7/2 or 7/2/3.`);
  const counts = [positions.length / 3, uvs.length / 2, normals.length / 3];
  return counts.map((count, at) => {
    const stated = Number(parts[at + 1] ?? 0);
    // Some exporters number UVs and normals that they never wrote.
    if (at > 0 && (stated === 0 || count === 0)) return -1;
    const index = stated < 0 ? count + stated : stated - 1;
    if (index >= 0 && index < count) return index;
    throw fault(
      `a face uses ${['vertex', 'UV', 'normal'][at]} ${stated}, but ${count} come before it, numbered from 1.`,
    );
  });
}

/** Blender before 3.2 added the mesh's name to the object's: `hall-room_Cube.001`. */
const objectName = (rest: string) =>
  unquoted(rest).replace(
    /(^spawn|-(?:room|portal|door|socket|prop|trigger|col|nocol))((?:\.\d+)?)_(?!lod\d)[^-]*$/i,
    '$1$2',
  );

const [NEWLINE, SPACE, LETTER_F, MINUS] = [...'\n f-'].map((letter) => letter.charCodeAt(0));

/** A quick count that never overstates, since reading as many faces as the limit takes half a minute. */
function leastTriangles(bytes: Uint8Array): number {
  let triangles = 0;
  for (let at = 2; at < bytes.length; at++) {
    if (bytes[at] !== SPACE || bytes[at - 1] !== LETTER_F || bytes[at - 2] !== NEWLINE) continue;
    let corners = 0;
    // A line's end, a comment and all else that parts words come before the minus sign in ASCII.
    for (; bytes[at] >= MINUS || bytes[at] === SPACE; at++)
      if (bytes[at] === SPACE && bytes[at + 1] >= MINUS) corners++;
    triangles += Math.max(corners - 2, 0);
  }
  return triangles;
}

export function readFaces(bytes: Uint8Array, file: string, unnamed: string): ObjFile {
  checkLength(bytes, file);
  checkCount(file, 'triangles', leastTriangles(bytes));
  checkCount(file, 'rooms', new Set(decodeText(bytes).match(/^o .*-room(\.\d+)?$/gim)).size);
  const obj: ObjFile = {
    positions: [],
    colors: [],
    uvs: [],
    normals: [],
    objects: new Map(),
    libraries: [],
    skipped: new Set(),
  };
  let [object, group, material] = ['', '', ''];
  let corners: number[] | undefined;
  let triangles = 0;
  let smoothingGroup = 0;
  const smoothing = new Map<number[], number[]>();
  // A material lasts until the next one is named, but Blender names none for an object that has none.
  const fromBlender = decodeText(bytes.subarray(0, 64)).startsWith('# Blender');

  function cornersInUse(): number[] {
    // Groups are the objects of a file that has none, and otherwise count only when they are markers.
    const { kind, use } = parseName(group);
    const name = (object && !kind && !use ? object : group) || unnamed;
    const parts = obj.objects.get(name) ?? new Map<string, number[]>();
    const list = parts.get(material) ?? [];
    obj.objects.set(name, parts.set(material, list));
    return list;
  }

  function addFace(statement: Statement): void {
    const { words, fault } = statement;
    if (words.length < 3)
      throw fault(`a face needs 3 corners, but this has ${words.length}. Is the file cut off?`);
    if (words.length > MOST_CORNERS)
      throw fault(`a face has over ${MOST_CORNERS} corners. Export it with triangles.`);
    triangles += words.length - 2;
    checkCount(file, 'triangles', triangles);
    const face = words.map((word) => cornerOf(word, obj, statement));
    corners ??= cornersInUse();
    for (const at of triangulate(
      face.map(([vertex]) => obj.positions.slice(vertex * 3, vertex * 3 + 3) as Vec3),
    )) {
      corners.push(...face[at]);
    }
    if (obj.normals.length > 0) return;
    const groups = smoothing.get(corners) ?? [];
    while (groups.length < corners.length / 9) groups.push(smoothingGroup);
    smoothing.set(corners, groups);
  }

  for (const statement of statementsOf(bytes, file)) {
    const { keyword, rest } = statement;
    if (keyword === 'v') {
      const numbers = numbersOf(statement, 3);
      obj.positions.push(...numbers.slice(0, 3));
      obj.colors.push(...(numbers.length >= 6 ? numbers.slice(3, 6) : [NaN, NaN, NaN]));
    } else if (keyword === 'vt') {
      const [u, v = 0] = numbersOf(statement, 1);
      obj.uvs.push(u, v);
    } else if (keyword === 'vn') obj.normals.push(...numbersOf(statement, 3).slice(0, 3));
    else if (keyword === 'f' || keyword === 'fo') addFace(statement);
    else if (keyword === 's') smoothingGroup = /^on$/i.test(rest) ? 1 : Number(rest) || 0;
    else if (keyword === 'mtllib') obj.libraries.push(statement);
    else if (SKIPPED.has(keyword)) obj.skipped.add(SKIPPED.get(keyword) as string);
    else if (keyword === 'o' || keyword === 'g' || keyword === 'usemtl') {
      if (keyword === 'o') [object, group] = [objectName(rest), ''];
      else if (keyword === 'g') group = objectName(rest);
      else material = unquoted(rest);
      if (keyword === 'o' && fromBlender) material = '';
      corners = undefined;
    }
  }
  if (obj.normals.length === 0 && [...smoothing.values()].some((groups) => groups.some(Boolean)))
    obj.normals = smoothNormals(obj.positions, smoothing);
  return obj;
}
