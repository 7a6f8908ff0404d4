/** PlayCanvas. It has no plain unlit material, so it gets the shortest shader that draws the scene. */
import * as pc from 'playcanvas';
import { type Chunk, once, type Paint, type Part } from './chunks.ts';
import { CONTEXT, createCanvas, type Entrant, eyeOffset, FAR, NEAR, type Screen } from './entrant.ts';

export const { version } = pc;

const WRAPS = {
  repeat: pc.ADDRESS_REPEAT,
  clamp: pc.ADDRESS_CLAMP_TO_EDGE,
  mirror: pc.ADDRESS_MIRRORED_REPEAT,
};

const VERTEX = `
  attribute vec4 aPosition;
  attribute vec2 aUv;
  attribute vec4 aColour;
  #ifdef INSTANCING
    attribute vec4 aRow0;
    attribute vec4 aRow1;
    attribute vec4 aRow2;
    attribute vec4 aLight;
  #endif
  uniform mat4 matrix_viewProjection;
  varying vec2 vUv;
  varying vec3 vColour;
  void main() {
    vec4 position = aPosition;
    vUv = aUv;
    vColour = aColour.rgb;
    #ifdef INSTANCING
      position.xyz = vec3(dot(aRow0, position), dot(aRow1, position), dot(aRow2, position));
      vColour *= aLight.rgb;
    #endif
    gl_Position = matrix_viewProjection * position;
  }`;

const FRAGMENT = `
  uniform sampler2D uImage;
  uniform vec4 uGain;
  varying vec2 vUv;
  varying vec3 vColour;
  void main() {
    vec4 colour = vec4(vColour, 1.0) * uGain;
    #ifdef TEXTURED
      colour *= texture2D(uImage, vUv);
    #endif
    #ifdef MASKED
      if (colour.a < 0.5) discard;
    #endif
    gl_FragColor = colour;
  }`;

const PER_VERTEX = {
  aPosition: pc.SEMANTIC_POSITION,
  aUv: pc.SEMANTIC_TEXCOORD0,
  aColour: pc.SEMANTIC_COLOR,
};
const PER_INSTANCE = {
  aRow0: pc.SEMANTIC_ATTR11,
  aRow1: pc.SEMANTIC_ATTR12,
  aRow2: pc.SEMANTIC_ATTR14,
  aLight: pc.SEMANTIC_ATTR15,
};

function materialOf(paint: Paint, device: pc.GraphicsDevice, filtered: boolean) {
  const { image, wrap, gain, opacity, masked, blend, doubleSided } = paint;
  const material = new pc.ShaderMaterial({
    uniqueName: 'unlit',
    attributes: { ...PER_VERTEX, ...PER_INSTANCE },
    vertexGLSL: VERTEX,
    fragmentGLSL: FRAGMENT,
  });
  material.setDefine('TEXTURED', !!image);
  material.setDefine('MASKED', !!masked);
  material.setParameter('uGain', [gain, gain, gain, opacity]);
  material.cull = doubleSided ? pc.CULLFACE_NONE : pc.CULLFACE_BACK;
  if (image) {
    const texture = new pc.Texture(device, {
      width: image.width,
      height: image.height,
      levels: [image.rgba],
      mipmaps: filtered,
      minFilter: filtered ? pc.FILTER_LINEAR_MIPMAP_LINEAR : pc.FILTER_NEAREST,
      magFilter: pc.FILTER_NEAREST,
      addressU: WRAPS[wrap[0]],
      addressV: WRAPS[wrap[1]],
    });
    material.setParameter('uImage', texture);
  }
  if (blend !== undefined) {
    const equation = blend === 2 ? pc.BLENDEQUATION_REVERSE_SUBTRACT : pc.BLENDEQUATION_ADD;
    const behind = blend ? pc.BLENDMODE_ONE : pc.BLENDMODE_ONE_MINUS_SRC_ALPHA;
    material.blendState = new pc.BlendState(true, equation, pc.BLENDMODE_SRC_ALPHA, behind);
    material.depthWrite = false;
  }
  material.update();
  return material;
}

function meshOf({ positions, uvs, colours, indices }: Part, device: pc.GraphicsDevice) {
  const mesh = new pc.Mesh(device);
  mesh.setPositions(positions);
  mesh.setUvs(0, uvs);
  mesh.setColors32(colours);
  mesh.setIndices(indices);
  mesh.update();
  return mesh;
}

function instanceBuffer({ matrices, colours }: Chunk['instances'], device: pc.GraphicsDevice) {
  const elements = Object.values(PER_INSTANCE).map((semantic) => ({
    semantic,
    components: 4,
    type: pc.TYPE_FLOAT32,
  }));
  // Three rows of each matrix, and the light in place of the fourth.
  const data = matrices.map((_, at) => {
    const [instance, row, column] = [at >> 4, (at >> 2) & 3, at & 3];
    return row < 3 ? matrices[instance * 16 + column * 4 + row] : colours[instance * 4 + column];
  });
  return new pc.VertexBuffer(device, new pc.VertexFormat(device, elements), data.length / 16, {
    data: data.buffer,
  });
}

/** With only the systems that drawing a GLB needs. */
function createApp(screen: Screen) {
  const canvas = createCanvas(screen);
  const app = new pc.AppBase(canvas);
  app.init(
    Object.assign(new pc.AppOptions(), {
      graphicsDevice: new pc.WebglGraphicsDevice(canvas, { ...CONTEXT }),
      componentSystems: [pc.RenderComponentSystem, pc.CameraComponentSystem],
      resourceHandlers: [pc.ContainerHandler, pc.TextureHandler, pc.RenderHandler, pc.MaterialHandler],
    }),
  );
  app.scene.clusteredLightingEnabled = false;
  return app;
}

export async function open(chunks: Chunk[], screen: Screen): Promise<Entrant> {
  const app = createApp(screen);
  const device = app.graphicsDevice;
  const materials = once((paint: Paint) => materialOf(paint, device, screen.eyes > 1));
  const meshes = once((part: Part) => meshOf(part, device));
  const buffers = once((instances: Chunk['instances']) => instanceBuffer(instances, device));
  const meshInstances = chunks.map(({ part, instances }) => {
    const instance = new pc.MeshInstance(meshes(part), materials(part.paint), app.root);
    if (!instances) return instance;
    const box = new pc.BoundingBox();
    box.setMinMax(new pc.Vec3(instances.min), new pc.Vec3(instances.max));
    instance.setInstancing(buffers(instances), true);
    instance.setCustomAabb(box);
    return instance;
  });
  app.scene.layers.getLayerById(pc.LAYERID_WORLD).addMeshInstances(meshInstances, true);
  return show(app, screen);
}

export async function openGlb(glb: Uint8Array, screen: Screen): Promise<Entrant> {
  const app = createApp(screen);
  const asset = new pc.Asset('level', 'container', { url: 'level.glb', contents: glb.buffer });
  await new Promise((resolve, reject) => {
    asset.once('load', resolve);
    asset.once('error', reject);
    app.assets.add(asset);
    app.assets.load(asset);
  });
  app.root.addChild(asset.resource.instantiateRenderEntity({ castShadows: false }));
  return show(app, screen);
}

function show(app: pc.AppBase, screen: Screen): Entrant {
  const head = new pc.Entity('head', app);
  app.root.addChild(head);
  for (let eye = 0; eye < screen.eyes; eye++) {
    const lens = new pc.Entity('eye', app);
    lens.setLocalPosition(eyeOffset(screen, eye), 0, 0);
    lens.addComponent('camera', {
      fov: screen.fov,
      nearClip: NEAR,
      farClip: FAR,
      clearColor: pc.Color.BLACK,
      layers: [pc.LAYERID_WORLD],
      rect: new pc.Vec4(eye / screen.eyes, 0, 1 / screen.eyes, 1),
      gammaCorrection: pc.GAMMA_NONE,
      toneMapping: pc.TONEMAP_NONE,
    });
    head.addChild(lens);
  }
  return {
    gl: app.graphicsDevice.gl,
    draw([x, y, z, yaw, pitch]) {
      head.setLocalPosition(x, y, z);
      head.setLocalEulerAngles(pitch, yaw, 0);
      app.render();
    },
    destroy: () => app.destroy(),
  };
}
