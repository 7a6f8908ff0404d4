/**
 * The GL context, with every object that lives in it and the state that draws share. All of it can be made again
 * from a pack and a frame's description, so a lost context is mended by making a new device.
 */
import type { Pack, Texture } from '../../formats/pack/types.ts';
import { type Atlas, layOutAtlas } from './atlas.ts';
import { Cache } from './cache.ts';
import type { Eye } from './eye.ts';
import type { DrawnModel, Encoding, Frame, FrameView } from './frame.ts';
import { Mesh } from './mesh.ts';
import { BLENDED, OPAQUE, SUBTRACTED } from './passes.ts';
import { FEATURE, type Program, Programs, type Shader } from './programs.ts';
import type { Occlusion, PropList } from './prop-list.ts';
import { type Target, uploadAtlas } from './textures.ts';

/** How many of each are kept before idle ones are freed, beside the pack's own models. */
const MESHES_KEPT = 256;
const RESOURCES_KEPT = 32;

/** What `lamps.ts` adds, while the level has lamps. */
export interface LampSteps {
  uploadRecords(gl: WebGL2RenderingContext, model: DrawnModel): WebGLTexture;
  uploadLevels(device: Device): void;
}

/** What `occlusion.ts` adds, once a game turns `props.hzb` on. */
export interface OcclusionSteps {
  startOcclusionPrograms(device: Device, shadows: boolean): void;
  testOcclusion(device: Device, props: PropList, eye: Eye, target: Target): void;
  collectOcclusion(device: Device, occlusion: Occlusion): boolean;
}

/** Code that is there only when a level, an option or a plugin needs it. */
export interface LazySteps {
  lamps?: LampSteps;
  occlusion?: OcclusionSteps;
  /** What `openings.ts` adds: after a view's uploads, once an eye is begun, and after its solid passes. */
  openings?: {
    /** The sets of `FEATURE`s to compile each program of the world with. */
    variants: number[];
    upload(device: Device, frame: Frame, view: FrameView, encoding: Encoding): void;
    begin(device: Device, frame: Frame, eye: Eye, encoding: Encoding, target?: Target): void;
    draw(device: Device, frame: Frame, view: FrameView, eye: Eye, encoding: Encoding): void;
  };
}

export class Device {
  readonly gl: WebGL2RenderingContext;
  readonly programs: Programs;
  /** All that is not a mesh or a program. */
  readonly resources = new Cache(RESOURCES_KEPT);
  drawCalls = 0;
  /** The `FEATURE`s that all draws of the world now have. */
  features = 0;
  /** Whether clockwise faces are now the front, as they are in a picture that is upside down. */
  clockwise = false;

  /** Seconds of game time. */
  time = 0;

  pack: Pack;
  level: Mesh | undefined;
  atlas: Atlas;
  atlasTexture: WebGLTexture;

  readonly steps: LazySteps;
  #meshes = new Cache(0);
  #program: Program | undefined;
  #mesh: Mesh | undefined;
  #arrayBound = false;
  /** A mesh has a vertex array for each program. */
  #arrayStale = true;
  #pass = -1;

  constructor(gl: WebGL2RenderingContext, pack: Pack, steps: LazySteps) {
    this.gl = gl;
    this.steps = steps;
    this.programs = new Programs(gl);
    gl.disable(gl.DITHER);
    // Flat values are the same at all three corners. Metal and Direct3D are slow to take them from the last.
    const provoking = gl.getExtension('WEBGL_provoking_vertex');
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    // Whatever is drawn later wins a tie, so that decals lie on their walls.
    gl.depthFunc(gl.LEQUAL);
    this.pack = pack;
    this.atlas = layOutAtlas(new Map(), false);
    this.atlasTexture = uploadAtlas(gl, this.atlas);
    this.setPack(pack);
  }

  setPack(pack: Pack): void {
    this.#freePack();
    this.pack = pack;
    this.#meshes = new Cache(MESHES_KEPT + pack.models.size);
    this.setTextures(pack.textures);
    this.level = pack.level && this.#createMesh(pack.level, false).upload(this.atlas, this.time);
  }

  #createMesh(model: DrawnModel, indexed: boolean): Mesh {
    return new Mesh(
      this.gl,
      model,
      indexed,
      model.lampColors && this.steps.lamps?.uploadRecords(this.gl, model),
    );
  }

  setTextures(textures: Map<string, Texture>): void {
    this.#setAtlas(layOutAtlas(textures, this.atlas.top > 0));
  }

  /** Gives the atlas its mipmaps, the first time that they are wanted. */
  needMipmaps(): void {
    if (!this.atlas.top) this.#setAtlas({ ...this.atlas, top: this.atlas.height });
  }

  #setAtlas(atlas: Atlas): void {
    this.gl.deleteTexture(this.atlasTexture);
    this.atlas = atlas;
    this.atlasTexture = uploadAtlas(this.gl, atlas);
  }

  #freePack(): void {
    this.forgetState();
    this.#meshes.clear();
    this.resources.clear();
    this.level?.destroy();
  }

  destroy(): void {
    this.#freePack();
    this.gl.useProgram(null);
    this.gl.deleteTexture(this.atlasTexture);
    this.programs.delete();
  }

  beginFrame({ number, time }: Frame): void {
    this.time = time;
    this.#meshes.frame = this.resources.frame = number;
    this.drawCalls = 0;
  }

  /** Call before an upload, and after binding a program or changing blending behind the device's back. */
  forgetState(): void {
    if (this.#arrayBound) this.gl.bindVertexArray(null);
    this.#arrayBound = false;
    this.#program = this.#mesh = undefined;
    this.#pass = -1;
  }

  /** A model on the GPU, up to date. */
  meshOf(model: DrawnModel): Mesh {
    const mesh = this.#meshes.find<Mesh>(model) ?? this.#meshes.add(model, this.#createMesh(model, true));
    return mesh.upload(this.atlas, this.time);
  }

  use(shader: Shader, features: number): Program {
    const program = this.programs.get(shader, features);
    if (program !== this.#program) {
      this.gl.useProgram(program.program);
      this.#program = program;
      this.#arrayStale = true;
    }
    return program;
  }

  /** Binds a mesh to the program in use, and sets the depth, culling and blending of a pass. */
  bind(program: Program, mesh: Mesh, pass: number): void {
    const { gl } = this;
    if (mesh !== this.#mesh) mesh.bindTextures();
    if (mesh !== this.#mesh || this.#arrayStale) mesh.bindArray(program);
    this.#mesh = mesh;
    this.#arrayBound = true;
    this.#arrayStale = false;
    if (pass === this.#pass) return;
    if (this.#pass < 0) gl.enable(gl.DEPTH_TEST);
    this.#pass = pass;
    // A face casts a shadow whichever way it looks.
    if (pass === OPAQUE && !(this.features & FEATURE.CASTER)) gl.enable(gl.CULL_FACE);
    else gl.disable(gl.CULL_FACE);
    gl.depthMask(pass < BLENDED);
    if (pass < BLENDED) gl.disable(gl.BLEND);
    else this.blend(pass);
  }

  /** Premultiplied blending, or subtraction. The framebuffer's alpha is left alone. */
  blend(pass: number = BLENDED): void {
    const { gl } = this;
    gl.enable(gl.BLEND);
    gl.blendEquationSeparate(pass === SUBTRACTED ? gl.FUNC_REVERSE_SUBTRACT : gl.FUNC_ADD, gl.FUNC_ADD);
    gl.blendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  }

  /** Sets which faces are the front, for a model that is or is not mirrored. */
  wind(mirrored: boolean): void {
    this.gl.frontFace(this.clockwise === mirrored ? this.gl.CCW : this.gl.CW);
  }

  /** Draws the bound indices from `first` up to `end`. */
  drawIndices(first: number, end: number): void {
    this.gl.drawElements(this.gl.TRIANGLES, end - first, this.gl.UNSIGNED_INT, first * 4);
    this.drawCalls++;
  }

  /** Starts the driver on what is queued. ANGLE puts off a flush that has no fence. */
  flush(): void {
    const { gl } = this;
    gl.deleteSync(gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0));
    gl.flush();
  }
}

/** A buffer that the device's cache can hold. */
export interface CachedBuffer {
  buffer: WebGLBuffer;
  revision: number;
  destroy(): void;
}

export function bufferFor({ gl, resources }: Device, key: object): CachedBuffer {
  return resources.find<CachedBuffer>(key) ?? resources.add(key, createBuffer(gl));
}

function createBuffer(gl: WebGL2RenderingContext): CachedBuffer {
  const buffer = gl.createBuffer();
  return { buffer, revision: -1, destroy: () => gl.deleteBuffer(buffer) };
}
