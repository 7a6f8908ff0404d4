/** three.js, with MeshBasicMaterial, no colour conversion and no matrix updates. */
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { type Chunk, once, type Paint, type Part } from './chunks.ts';
import {
  CONTEXT,
  createCanvas,
  type Entrant,
  eyeOffset,
  FAR,
  NEAR,
  RADIANS,
  type Screen,
} from './entrant.ts';

export const version = `r${THREE.REVISION}`;

const WRAPS = {
  repeat: THREE.RepeatWrapping,
  clamp: THREE.ClampToEdgeWrapping,
  mirror: THREE.MirroredRepeatWrapping,
};

function materialOf({ image, wrap, gain, opacity, masked, blend, doubleSided }: Paint, filtered: boolean) {
  const material = new THREE.MeshBasicMaterial({
    color: new THREE.Color(gain, gain, gain),
    vertexColors: true,
    side: doubleSided ? THREE.DoubleSide : THREE.FrontSide,
    alphaTest: masked ? 0.5 : 0,
  });
  if (image) {
    material.map = new THREE.DataTexture(image.rgba, image.width, image.height);
    Object.assign(material.map, { wrapS: WRAPS[wrap[0]], wrapT: WRAPS[wrap[1]], needsUpdate: true });
    if (filtered)
      Object.assign(material.map, { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter });
  }
  if (blend === undefined) return material;
  return Object.assign(material, {
    transparent: true,
    depthWrite: false,
    forceSinglePass: true,
    opacity,
    blending: THREE.CustomBlending,
    blendDst: blend ? THREE.OneFactor : THREE.OneMinusSrcAlphaFactor,
    blendEquation: blend === 2 ? THREE.ReverseSubtractEquation : THREE.AddEquation,
  });
}

const geometryOf = ({ positions, uvs, colours, indices }: Part) =>
  new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('uv', new THREE.BufferAttribute(uvs, 2))
    .setAttribute('color', new THREE.BufferAttribute(colours, 4, true))
    .setIndex(new THREE.BufferAttribute(indices, 1));

export async function open(chunks: Chunk[], screen: Screen): Promise<Entrant> {
  const scene = new THREE.Scene();
  // A material that serves both plain and instanced meshes makes three.js look up its program at each change.
  const materials = [0, 1].map(() => once((paint: Paint) => materialOf(paint, screen.eyes > 1)));
  const geometries = once(geometryOf);
  for (const { part, instances } of chunks) {
    if (!instances) {
      scene.add(new THREE.Mesh(geometries(part), materials[0](part.paint)));
      continue;
    }
    // So does a geometry shared between instanced meshes, for its vertex array. The buffers are still shared.
    const geometry = Object.assign(new THREE.BufferGeometry(), {
      attributes: geometries(part).attributes,
      index: geometries(part).index,
    });
    const mesh = new THREE.InstancedMesh(geometry, materials[1](part.paint), instances.records.length);
    mesh.instanceMatrix = new THREE.InstancedBufferAttribute(instances.matrices, 16);
    mesh.instanceColor = new THREE.InstancedBufferAttribute(instances.colours, 4);
    scene.add(mesh);
  }
  return show(scene, screen);
}

export async function openGlb(glb: Uint8Array, screen: Screen): Promise<Entrant> {
  const { scene } = await new GLTFLoader().parseAsync(glb.buffer, '');
  return show(scene, screen);
}

function show(scene: THREE.Object3D, screen: Screen): Entrant {
  const { width, height, eyes, fov } = screen;
  const canvas = createCanvas(screen);
  const gl = canvas.getContext('webgl2', CONTEXT) as WebGL2RenderingContext;
  const renderer = new THREE.WebGLRenderer({ canvas, context: gl });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.debug.checkShaderErrors = false;
  scene.updateMatrixWorld();
  scene.matrixWorldAutoUpdate = false;

  const lenses = Array.from({ length: eyes }, (_, eye) => {
    const lens = new THREE.PerspectiveCamera(fov, width / height, NEAR, FAR);
    lens.viewport = new THREE.Vector4(eye * width, 0, width, height);
    lens.position.x = eyeOffset(screen, eye);
    return lens;
  });
  // As in its own WebXR code, one ArrayCamera draws both eyes.
  const camera = eyes > 1 ? new THREE.ArrayCamera(lenses).add(...lenses) : lenses[0];
  camera.projectionMatrix.copy(lenses[0].projectionMatrix);
  return {
    gl,
    draw([x, y, z, yaw, pitch]) {
      camera.position.set(x, y, z);
      camera.rotation.set(pitch * RADIANS, yaw * RADIANS, 0, 'YXZ');
      renderer.render(scene, camera);
    },
    destroy: () => renderer.dispose(),
  };
}
