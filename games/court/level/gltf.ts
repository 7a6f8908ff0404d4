/** Writes the court as a GLB, with its props in `EXT_mesh_gpu_instancing`. */
import { Document, type Mesh, WebIO } from '@gltf-transform/core';
import { EXTMeshGPUInstancing, KHRLightsPunctual } from '@gltf-transform/extensions';
import { courtPlan } from './plan.ts';
import { PROTOTYPES } from './prototypes.ts';
import type { Face } from './shapes.ts';

/** The percentage of the screen's height below which the coarser level is drawn. */
const COARSE_BELOW = { column: 25, cypress: 25, urn: 12, tulip: 9 } as Record<string, number>;

/** 35° above the horizon, a little south of west, as a quaternion that turns −Z the way that the light goes. */
const SUN: [number, number, number, number] = [-0.2604, -0.4769, -0.1504, 0.8259];

/** The values at a convex polygon's corners, triangle by triangle. */
const fan = (corners: number[][] = []): number[] =>
  corners.slice(2).flatMap((last, i) => [...corners[0], ...corners[i + 1], ...last]);

/** `png` gives a texture of `games/art/` by name. */
export function courtGlb(png: (name: string) => Uint8Array): Promise<Uint8Array> {
  const file = new Document();
  const buffer = file.createBuffer();
  const scene = file.createScene();
  const instancing = file.createExtension(EXTMeshGPUInstancing);
  const accessor = (
    type: 'VEC2' | 'VEC3' | 'VEC4',
    array: Float32Array<ArrayBuffer> | Int8Array<ArrayBuffer>,
  ) => file.createAccessor().setBuffer(buffer).setType(type).setArray(array);
  // Rounded, so that the file does not depend on the last bits of a sine.
  const floats = (values: number[]) =>
    Float32Array.from(values, (value) => Math.round(value * 512) / 512 + 0);

  function materialOf(name: string) {
    const known = file
      .getRoot()
      .listMaterials()
      .find((material) => material.getName() === name);
    if (known) return known;
    const material = file.createMaterial(name).setDoubleSided(name === 'paint' || name[0] === '{');
    if (name === 'paint') return material;
    const texture = file.createTexture(name).setMimeType('image/png').setImage(png(name));
    return material.setBaseColorTexture(texture).setAlphaMode(name[0] === '{' ? 'MASK' : 'OPAQUE');
  }

  function meshOf(name: string, faces: Face[]): Mesh {
    const mesh = file.createMesh(name);
    for (const material of new Set(faces.map((face) => face.material))) {
      const own = faces.filter((face) => face.material === material);
      const primitive = file.createPrimitive().setMaterial(materialOf(material));
      const set = (attribute: string, type: 'VEC2' | 'VEC3', part: 'corners' | 'uvs' | 'colors') =>
        primitive.setAttribute(attribute, accessor(type, floats(own.flatMap((face) => fan(face[part])))));
      set('POSITION', 'VEC3', 'corners');
      if (material !== 'paint') set('TEXCOORD_0', 'VEC2', 'uvs');
      if (own[0].colors) set('COLOR_0', 'VEC3', 'colors');
      mesh.addPrimitive(primitive);
    }
    return mesh;
  }

  const { faces, plantings } = courtPlan();
  scene.addChild(file.createNode('courts').setMesh(meshOf('courts', faces)));
  for (const [name, [fine, coarse]] of Object.entries(PROTOTYPES)) {
    const own = plantings.filter((planting) => planting.name === name);
    const halves = own.map(({ yaw }) => (yaw * Math.PI) / 360);
    const turns = Int8Array.from(
      halves.flatMap((half) => [0, Math.sin(half), 0, Math.cos(half)]),
      (part) => Math.round(part * 127),
    );
    const places = instancing
      .createInstancedMesh()
      .setAttribute('TRANSLATION', accessor('VEC3', floats(own.flatMap(({ position }) => position))))
      .setAttribute('ROTATION', accessor('VEC4', turns).setNormalized(true));
    const node = file
      .createNode(name)
      .setMesh(meshOf(name, fine))
      .setExtension(instancing.extensionName, places);
    node.setExtras({ solid: name in COARSE_BELOW });
    if (coarse) {
      const level = file.createNode(`${name}-lod1`).setMesh(meshOf(`${name}-lod1`, coarse));
      node.addChild(level.setExtras({ size: COARSE_BELOW[name.split('-')[0]] }));
    }
    scene.addChild(node);
  }
  const lights = file.createExtension(KHRLightsPunctual);
  const sun = lights.createLight('sun').setType('directional').setColor([1, 0.82, 0.58]);
  scene.addChild(file.createNode('sun').setRotation(SUN).setExtension(lights.extensionName, sun));
  return new WebIO().registerExtensions([EXTMeshGPUInstancing, KHRLightsPunctual]).writeBinary(file);
}
