/**
 * A file just past each limit of `docs/limits.md`: its name, its content, and what the refusal must say.
 * A number in place of content stands for that many zero bytes, which a disk need not store.
 */
import { deflateRawSync } from 'node:zlib';
import { strFromU8, strToU8, zipSync } from 'fflate';
import { LIMITS } from '../../formats/pack/limits.ts';
import { packToFiles } from '../../formats/pack/write.ts';
import { gltf, TRIANGLE } from '../formats/import/build.ts';
import { box, entity } from '../formats/import/quake/maps.ts';
import { samplePack } from '../formats/pack/sample.ts';
import { BESIDE, PNGS, TIMS } from './seeds.ts';

const over = (limit, make) => Array.from({ length: LIMITS[limit] + 1 }, (_, at) => make(at));
const NESTED = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;

function pack(change) {
  const files = Object.fromEntries(packToFiles(samplePack()));
  const json = JSON.parse(strFromU8(files['pack.json']));
  change(json, files);
  files['pack.json'] = strToU8(JSON.stringify(json).replace('"NESTED"', NESTED));
  return zipSync(files, { level: 0 });
}

/** One entry, whose stream is so many megabytes of zeros, and whose directory says `size`. */
function bomb(path, megabytes, size) {
  // A flush ends a block on a byte, so that copies of it can follow each other.
  const block = deflateRawSync(Buffer.alloc(2 ** 20), { finishFlush: 3 });
  const zip = Buffer.from(zipSync({ [path]: Buffer.concat(Array(megabytes).fill(block)) }, { level: 0 }));
  const entry = zip.lastIndexOf('PK\x01\x02', undefined, 'latin1');
  zip.writeUInt16LE(8, entry + 10);
  zip.writeUInt32LE(size, entry + 24);
  return zip;
}

function level(change) {
  const file = gltf();
  file.node('wall', { mesh: file.mesh(TRIANGLE) });
  change(file.json);
  return file.text().replace('"NESTED"', NESTED);
}

function gltfTextures(json) {
  const [primitive] = json.meshes[0].primitives;
  json.images = over('textures', (at) => ({ name: `t${at}`, uri: 'tile.png' }));
  json.textures = over('textures', (source) => ({ source }));
  json.materials = over('textures', (index) => ({ pbrMetallicRoughness: { baseColorTexture: { index } } }));
  json.meshes[0].primitives = over('textures', (material) => ({ ...primitive, material }));
}

const obj = (lines) => `${BESIDE['one.obj']}${lines.join('\n')}`;
const brush = (texture) => box([0, 0, 0], [8, 8, 8], texture);
const asPack = (bytes) => ({ 'a.roompack': bytes });
const asGltf = (change) => ({ 'a.gltf': level(change), 'tile.png': PNGS[0] });
const asSettings = (text) => ({ 'a.obj': obj([]), 'a.bake.json': text });
const ROOM = { name: 'a', min: [0, 0, 0], max: [1, 1, 1] };

export const OVERSIZE = {
  'pack: file size': [() => asPack(LIMITS.fileBytes + 1), /1024 MB|1073741824/],
  'pack: inflated size': [() => asPack(bomb('a.bin', 1025, 1025 * 2 ** 20)), /more than 1024 MB/],
  'pack: inflated size, understated': [() => asPack(bomb('a.bin', 8192, 2 ** 20)), /is damaged/],
  'pack: JSON size': [() => asPack(bomb('pack.json', 1000, 1000 * 2 ** 20)), /more than 64 MB in pack\.json/],
  'pack: files': [
    () =>
      asPack(zipSync(Object.fromEntries(over('files', (at) => [`f${at}`, new Uint8Array()])), { level: 0 })),
    /more than 65535 files/,
  ],
  'pack: triangles': [
    () => asPack(bomb('level/indices.bin', 92, 92 * 2 ** 20)),
    /more than 8000000 triangles/,
  ],
  'pack: rooms': [
    () => asPack(pack(({ level }) => (level.rooms = over('rooms', () => ROOM)))),
    /level\.rooms .* list of 0 to 100000/,
  ],
  'pack: textures': [
    () => asPack(pack((_, files) => over('textures', (at) => (files[`textures/${at}.tim`] = TIMS[0])))),
    /more than 4096 textures/,
  ],
  'pack: nesting': [
    () => asPack(pack(({ entities }) => (entities[0].properties.key = 'NESTED'))),
    /at most 256 deep/,
  ],
  'GLB: file size': [() => ({ 'a.glb': LIMITS.fileBytes + 1 }), /limit is 1073741824/],
  'glTF: inflated size': [
    () =>
      asGltf(({ accessors, meshes }) => {
        meshes[0].primitives[0].attributes.NORMAL =
          accessors.push({ ...accessors[0], bufferView: undefined, count: 1e8 }) - 1;
      }),
    /unpacks to over 1073741824 bytes/,
  ],
  'glTF: triangles': [
    () => asGltf(({ accessors }) => (accessors[0].count = LIMITS.triangles * 3 + 3)),
    /triangles; the limit is 8000000/,
  ],
  'glTF: rooms': [
    () => asGltf((json) => (json.nodes = over('rooms', (at) => ({ name: `${at}-room` })))),
    /rooms; the limit is 100000/,
  ],
  'glTF: textures': [() => asGltf(gltfTextures), /textures; the limit is 4096/],
  'glTF: nested objects': [
    () => asGltf(({ nodes }) => nodes.push(...over('nesting', (at) => ({ children: [at] })))),
    /nested over 256 deep/,
  ],
  'glTF: nested properties': [
    () => asGltf(({ nodes }) => (nodes[0].extras = { key: 'NESTED' })),
    /nested over 256 deep/,
  ],
  'OBJ: file size': [() => ({ 'a.obj': LIMITS.textBytes + 1 }), /268435456/],
  'OBJ: triangles': [
    () => ({ 'a.obj': obj(['f 1 2 3\n'.repeat(LIMITS.triangles)]) }),
    /triangles; the limit is 8000000/,
  ],
  'OBJ: rooms': [
    () => ({ 'a.obj': obj(over('rooms', (at) => `o ${at}-room\nf 1 2 3`)) }),
    /rooms; the limit is 100000/,
  ],
  'OBJ: textures': [
    () => ({
      'a.obj': obj(['mtllib a.mtl', ...over('textures', (at) => `usemtl ${at}\nf 1 2 3`)]),
      'a.mtl': over('textures', (at) => `newmtl ${at}\nmap_Kd ${at}.png\n`).join(''),
    }),
    /textures; the limit is 4096/,
  ],
  'map: file size': [() => ({ 'a.map': LIMITS.textBytes + 1 }), /268435456/],
  'map: entities': [
    () => ({ 'a.map': over('entities', () => entity('func_room')).join('') }),
    /more than 100000 entities/,
  ],
  'map: textures': [
    () => ({ 'a.map': entity('worldspawn', {}, ...over('textures', (at) => brush(`t${at}`))) }),
    /4096 is the most/,
  ],
  'settings: rooms': [
    () =>
      asSettings(
        JSON.stringify({
          rooms: over('rooms', (at) => ({ name: `${at}`, position: [0, 0, 0], size: [1, 1, 1] })),
        }),
      ),
    /at most 100000/,
  ],
  'settings: nesting': [() => asSettings(`{ "rooms": ${NESTED} }`), /nested more than 256 deep/],
  'image: side': [
    () => ({ ...asSettings('{ "images": { "a": "a.png" } }'), 'a.png': PNGS[0].with(18, 0x20) }),
    /1 to 8192 pixels a side/,
  ],
};
