/** Babylon.js, with frozen unlit materials, frozen matrices, thin instances and its performance switches on. */
import { Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { BoundingInfo } from '@babylonjs/core/Culling/boundingInfo.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { AppendSceneAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { SceneLoaderFlags } from '@babylonjs/core/Loading/sceneLoaderFlags.js';
import { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_unlit.js';
import '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { type Chunk, once, type Paint } from './chunks.ts';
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

export const version = Engine.Version;

SceneLoaderFlags.ShowLoadingScreen = false;

const WRAPS = {
  repeat: Constants.TEXTURE_WRAP_ADDRESSMODE,
  clamp: Constants.TEXTURE_CLAMP_ADDRESSMODE,
  mirror: Constants.TEXTURE_MIRROR_ADDRESSMODE,
};
const BLENDS = [Constants.ALPHA_COMBINE, Constants.ALPHA_ADD, Constants.ALPHA_SUBTRACT, Constants.ALPHA_ADD];

function materialOf(paint: Paint, scene: Scene, filtered: boolean) {
  const { image, wrap, gain, opacity, masked, blend, doubleSided } = paint;
  const material = Object.assign(new StandardMaterial(paint.name, scene), {
    disableLighting: true,
    emissiveColor: Color3.White(),
    backFaceCulling: !doubleSided,
    sideOrientation: Constants.MATERIAL_CounterClockWiseSideOrientation,
  });
  material.imageProcessingConfiguration.isEnabled = false;
  if (image) {
    const sampling = filtered
      ? Constants.TEXTURE_NEAREST_LINEAR_MIPLINEAR
      : Constants.TEXTURE_NEAREST_SAMPLINGMODE;
    const texture = RawTexture.CreateRGBATexture(
      image.rgba,
      image.width,
      image.height,
      scene,
      filtered,
      false,
      sampling,
    );
    material.diffuseTexture = Object.assign(texture, {
      wrapU: WRAPS[wrap[0]],
      wrapV: WRAPS[wrap[1]],
      level: gain,
      hasAlpha: !!masked || blend !== undefined,
    });
  }
  if (blend === undefined) return material;
  return Object.assign(material, {
    transparencyMode: StandardMaterial.MATERIAL_ALPHABLEND,
    useAlphaFromDiffuseTexture: true,
    alphaMode: BLENDS[blend],
    alpha: opacity,
  });
}

function createScene(screen: Screen): Scene {
  const engine = new Engine(createCanvas(screen), false, { ...CONTEXT, doNotHandleContextLost: true }, false);
  const scene = new Scene(engine);
  scene.detachControl();
  return Object.assign(scene, {
    useRightHandedSystem: true,
    clearColor: new Color4(0, 0, 0, 1),
    skipPointerMovePicking: true,
    animationsEnabled: false,
    particlesEnabled: false,
    postProcessesEnabled: false,
    renderTargetsEnabled: false,
    lightsEnabled: false,
  });
}

export async function open(chunks: Chunk[], screen: Screen): Promise<Entrant> {
  const scene = createScene(screen);
  const engine = scene.getEngine();
  const materials = [0, 1].map(() => once((paint: Paint) => materialOf(paint, scene, screen.eyes > 1)));
  const buffers = once((bytes: Uint8Array) => new Buffer(engine, bytes, false, 4, false, false, true));
  for (const { part, instances } of chunks) {
    const mesh = new Mesh('', scene);
    mesh.setVerticesData(VertexBuffer.PositionKind, part.positions);
    mesh.setVerticesData(VertexBuffer.UVKind, part.uvs);
    const layout = { size: 4, type: VertexBuffer.UNSIGNED_BYTE, normalized: true, useBytes: true, stride: 4 };
    mesh.setVerticesBuffer(new VertexBuffer(engine, buffers(part.colours), VertexBuffer.ColorKind, layout));
    mesh.setIndices(part.indices);
    mesh.material = materials[instances ? 1 : 0](part.paint);
    if (!instances) continue;
    mesh.doNotSyncBoundingInfo = true;
    mesh.thinInstanceSetBuffer('matrix', instances.matrices, 16, true);
    mesh.thinInstanceSetBuffer('color', instances.colours, 4, true);
    mesh.setBoundingInfo(
      new BoundingInfo(Vector3.FromArray(instances.min), Vector3.FromArray(instances.max)),
    );
  }
  return show(scene, screen);
}

export async function openGlb(glb: Uint8Array, screen: Screen): Promise<Entrant> {
  const scene = createScene(screen);
  await AppendSceneAsync(glb, scene, { pluginExtension: '.glb' });
  return show(scene, screen);
}

async function show(scene: Scene, screen: Screen): Promise<Entrant> {
  const engine = scene.getEngine() as Engine;
  const cameras = Array.from({ length: screen.eyes }, (_, eye) =>
    Object.assign(new TargetCamera('', Vector3.Zero(), scene), {
      fov: screen.fov * RADIANS,
      minZ: NEAR,
      maxZ: FAR,
      viewport: new Viewport(eye / screen.eyes, 0, 1 / screen.eyes, 1),
    }),
  );
  if (screen.eyes > 1) scene.activeCameras = cameras;
  for (const mesh of scene.meshes) {
    mesh.freezeWorldMatrix();
    Object.assign(mesh, { isPickable: false, doNotSyncBoundingInfo: true });
    mesh.cullingStrategy = Constants.MESHES_CULLINGSTRATEGY_STANDARD;
  }
  // Its own `whenReadyAsync` looks only every 100 ms, which would count against its load time.
  while (!scene.isReady()) await new Promise((done) => setTimeout(done));
  for (const material of scene.materials) material.freeze();
  return {
    gl: engine._gl as WebGL2RenderingContext,
    draw([x, y, z, yaw, pitch]) {
      for (let eye = 0; eye < cameras.length; eye++) {
        const offset = eyeOffset(screen, eye);
        cameras[eye].position.set(
          x + offset * Math.cos(yaw * RADIANS),
          y,
          z - offset * Math.sin(yaw * RADIANS),
        );
        cameras[eye].rotation.set(pitch * RADIANS, yaw * RADIANS, 0);
      }
      engine.beginFrame();
      scene.render();
      engine.endFrame();
    },
    destroy: () => engine.dispose(),
  };
}
