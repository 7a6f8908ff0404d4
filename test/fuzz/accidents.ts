/** What people really bring by mistake: the files, the first of which is opened, and what they must be told. */
import { strToU8, zipSync } from 'fflate';
import { CUBE, gltf } from '../formats/import/build.ts';
import { GLTF } from './seeds.ts';

export const LFS = 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n';
const HTML = '<!DOCTYPE html>\n<html><title>404 Not Found</title></html>';

/** A cube round a spawn. */
function cube(corners, scale) {
  const file = gltf();
  file.node('hall', { mesh: file.mesh(corners), scale, translation: [0, scale[1], 0] });
  file.node('spawn');
  return file.text();
}

const INWARD = CUBE.map((coordinate) => -coordinate);
const QUICK = JSON.stringify({
  rooms: [{ name: 'all', position: [0, 0, 0], size: [999, 999, 999] }],
  subdivision: 999,
});

export const REFUSED = {
  'a Git LFS pointer for a level': [{ 'a.glb': LFS }, /a\.glb: is a Git LFS pointer.*git lfs pull/],
  'a Git LFS pointer for a WAD': [
    {
      'a.map': '{\n"classname" "worldspawn"\n"wad" "a.wad"\n{\n(0 0 0) (1 0 0) (0 1 0) wall 0 0 0 1 1\n}\n}',
      'a.wad': LFS,
    },
    /a\.wad: is a Git LFS pointer.*git lfs pull/,
  ],
  'a Git LFS pointer for a pack': [{ 'a.roompack': LFS }, /a\.roompack: is a Git LFS pointer.*git lfs pull/],
  'an error page for a level': [{ 'a.map': HTML }, /a\.map: is a web page.*fetch it again/],
  'an error page for a pack': [{ 'a.roompack': HTML }, /a\.roompack: is a web page.*download it again/],
  'a .blend': [{ 'a.blend': 'BLENDER-v304' }, /a\.blend: is Blender's own file.*Export > glTF/],
  'an .fbx': [{ 'a.fbx': 'Kaydara FBX Binary  \0' }, /a\.fbx: is an FBX file.*Import it in Blender/],
  'a missing .bin': [
    { 'a.gltf': GLTF },
    /a\.gltf: .*"level\.bin", which is missing\. Put level\.bin beside it/,
  ],
  'a newer pack': [
    { 'a.roompack': zipSync({ 'pack.json': strToU8('{ "version": 99 }') }) },
    /a\.roompack: is a version 99 pack.*Update Enfilade/,
  ],
};

/** These bake all the same. A second message is the viewer's, where there is no command line. */
export const WARNED = {
  centimetres: [
    { 'a.gltf': cube(INWARD, [300, 140, 200]), 'a.bake.json': QUICK },
    /made in centimetres, bake it with --scale 0\.01/,
    /made in centimetres, bake it with a \.bake\.json of its name, dropped here, that holds \{ "scale": 0\.01 \}/,
  ],
  'inside-out walls': [
    { 'a.gltf': cube(CUBE, [2, 1.5, 2]), 'a.bake.json': QUICK },
    /walls of "hall" look inside out.*Flip their normals/,
  ],
};
