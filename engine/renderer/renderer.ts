/**
 * Owns every GL object of one game, and the state that draws share. All of it can be made again from the
 * pack, so a lost context is mended by making a new renderer.
 */
import type { Geometry, Model, Pack } from '../../formats/pack/types.ts';
import { type Atlas, layOutAtlas } from './atlas.ts';
import type { Eye } from './eye.ts';
import { createMesh, deleteMesh, type Mesh } from './mesh.ts';
import { BLENDED, DOUBLE_SIDED, MASKED, OPAQUE, SUBTRACTED } from './passes.ts';
import { FEATURE, linkProgram, type Program, UNIT, variantSources } from './programs.ts';
import type { PropView } from './prop-view.ts';
import { createTarget, deleteTarget, type Target, uploadAtlas, uploadMipmaps } from './textures.ts';

const MAX_LIGHTS = 8;

/** Meshes that the last frame did not draw are freed once there are this many. */
const MESHES_KEPT = 256;

const PASS_FEATURES = [
  0,
  FEATURE.BACK,
  FEATURE.BACK | FEATURE.MASKED,
  FEATURE.BACK | FEATURE.BLENDED,
  FEATURE.BACK | FEATURE.BLENDED,
];

export class Renderer {
  readonly gl: WebGL2RenderingContext;
  /** This frame's counts. */
  triangles = 0;
  drawCalls = 0;
  frame = 0;

  /** What every draw of the current eye shares: features, `uLights`, `uShade` and `uSun`. */
  features = 0;
  readonly lights = new Float32Array(MAX_LIGHTS * 12);
  readonly shade = new Float32Array(8);
  sun = new Float32Array(16);
  /** Goes up with each eye, so that a program is sent the eye's uniforms once. */
  eyeStamp = 0;
  /** The winding of a front face, which depends on which way up the framebuffer is. */
  frontFace = 0;

  level: Mesh | undefined;
  /** Each overlay's copy on the GPU. */
  readonly overlays = new Map<object, { texture: WebGLTexture; version: number }>();
  #atlas: Atlas;
  #textures: WebGLTexture[] = [];
  #target: Target | undefined;
  readonly #programs = new Map<number, Program>();
  #program: Program | undefined;
  #mesh: Mesh | undefined;
  #pass = -1;
  readonly #meshes = new Map<object, Mesh>();
  #meshLimit = MESHES_KEPT;
  /** For each view that has props or shadows. */
  readonly propViews: (PropView | undefined)[] = [];
  /** For each view, its stream of the level's indices. */
  readonly streams: { buffer: WebGLBuffer; list: object | undefined; version: number }[] = [];

  constructor(gl: WebGL2RenderingContext, pack: Pack) {
    this.gl = gl;
    gl.disable(gl.DITHER);
    // Flat values are the same at all three corners. Metal and Direct3D are slow to take them from the last.
    const provoking = gl.getExtension('WEBGL_provoking_vertex');
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    // Whatever is drawn later wins a tie, so that decals lie on their walls.
    gl.depthFunc(gl.LEQUAL);
    this.#atlas = this.setPack(pack);
  }

  setPack({ textures, level }: Pack): Atlas {
    const atlas = layOutAtlas(textures);
    this.#freePack();
    this.#atlas = atlas;
    this.#textures = uploadAtlas(this.gl, atlas);
    this.level = level && createMesh(this.gl, level, atlas, 'level');
    return atlas;
  }

  #freePack(): void {
    const { gl } = this;
    for (const texture of this.#textures) gl.deleteTexture(texture);
    for (const mesh of this.#meshes.values()) deleteMesh(gl, mesh);
    for (const { buffer } of this.streams.splice(0)) gl.deleteBuffer(buffer);
    for (const view of this.propViews.splice(0)) view?.destroy();
    if (this.level) deleteMesh(gl, this.level);
    this.#meshes.clear();
    this.forgetState();
  }

  destroy(): void {
    const { gl } = this;
    this.#freePack();
    gl.useProgram(null);
    for (const { handle } of this.#programs.values()) gl.deleteProgram(handle);
    deleteTarget(gl, this.#target);
    for (const { texture } of this.overlays.values()) gl.deleteTexture(texture);
  }

  /** Call after binding a program or a vertex array, or changing blending, behind the renderer's back. */
  forgetState(): void {
    this.#program = this.#mesh = undefined;
    this.#pass = -1;
  }

  /** The low-resolution target, made again when its size changes. */
  target(size: readonly number[]): Target {
    if (this.#target?.width !== size[0] || this.#target.height !== size[1]) {
      deleteTarget(this.gl, this.#target);
      this.#target = createTarget(this.gl, size[0], size[1]);
    }
    return this.#target;
  }

  /** Builds the filtered copy of the atlas, the first time that it is wanted. */
  needMipmaps(): void {
    if (this.#textures.length < 3) this.#textures.push(uploadMipmaps(this.gl, this.#atlas));
  }

  /** A model on the GPU. `owner` is whatever has a copy of its own, to change the vertices or the model. */
  meshOf(model: Model, owner: object = model): Mesh {
    let mesh = this.#meshes.get(owner);
    if (mesh?.geometry !== (model as Geometry)) {
      if (mesh) deleteMesh(this.gl, mesh);
      else if (this.#meshes.size >= this.#meshLimit) this.#freeIdleMeshes();
      mesh = createMesh(this.gl, model, this.#atlas, model.lit ? 'model' : 'shaded');
      this.#meshes.set(owner, mesh);
      this.#mesh = undefined;
    }
    mesh.frame = this.frame;
    return mesh;
  }

  #freeIdleMeshes(): void {
    for (const [owner, mesh] of this.#meshes) {
      if (mesh.frame >= this.frame - 1) continue;
      deleteMesh(this.gl, mesh);
      this.#meshes.delete(owner);
    }
    this.#meshLimit = Math.max(MESHES_KEPT, this.#meshes.size * 2);
  }

  useProgram(features: number): Program {
    let program = this.#programs.get(features);
    if (!program) {
      program = linkProgram(this.gl, ...variantSources(features));
      this.#programs.set(features, program);
    }
    if (program !== this.#program) this.gl.useProgram(program.handle);
    this.#program = program;
    return program;
  }

  /** Gets everything ready to draw one pass of a mesh, except `uThing`. */
  prepare(mesh: Mesh, pass: number, eye: Eye, extraFeatures = 0): Program {
    const { gl } = this;
    // The level's sky is all in the masked pass and after.
    const own = mesh === this.level && pass < MASKED ? mesh.features & ~FEATURE.SKY : mesh.features;
    const program = this.useProgram(this.features | own | PASS_FEATURES[pass] | extraFeatures);
    if (program.eyeStamp !== this.eyeStamp) {
      program.eyeStamp = this.eyeStamp;
      gl.uniform4iv(program.at.uFixed, eye.fixed);
      gl.uniform4fv(program.at.uView, eye.floats);
      gl.uniform4fv(program.at.uShade, this.shade);
      if (program.at.uLights) gl.uniform4fv(program.at.uLights, this.lights);
      if (program.at.uSun) gl.uniform4fv(program.at.uSun, this.sun);
    }
    if (mesh !== this.#mesh) {
      this.#mesh = mesh;
      gl.bindVertexArray(mesh.array);
      gl.activeTexture(gl.TEXTURE0 + UNIT.uMaterials);
      gl.bindTexture(gl.TEXTURE_2D, mesh.materials);
    }
    if (pass !== this.#pass) this.#enterPass(pass);
    return program;
  }

  #enterPass(pass: number): void {
    const { gl } = this;
    this.#pass = pass;
    // A face casts a shadow whichever way it looks.
    if (pass === OPAQUE && this.features !== FEATURE.CASTER) gl.enable(gl.CULL_FACE);
    else gl.disable(gl.CULL_FACE);
    const solid = pass === OPAQUE || pass === DOUBLE_SIDED || pass === MASKED;
    gl.depthMask(solid);
    if (solid) gl.disable(gl.BLEND);
    else this.blend(pass);
  }

  /** Premultiplied blending, or subtraction. The framebuffer's alpha is left alone. */
  blend(pass: number = BLENDED): void {
    const { gl } = this;
    gl.enable(gl.BLEND);
    gl.blendEquationSeparate(pass === SUBTRACTED ? gl.FUNC_REVERSE_SUBTRACT : gl.FUNC_ADD, gl.FUNC_ADD);
    gl.blendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  }

  /** Starts the driver on what is queued. ANGLE puts off a flush that has no fence. */
  flush(): void {
    const { gl } = this;
    gl.deleteSync(gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0));
    gl.flush();
  }

  /** Draws the bound indices from `first` up to `end`. */
  drawIndices(first: number, end: number): void {
    this.gl.drawElements(this.gl.TRIANGLES, end - first, this.gl.UNSIGNED_INT, first * 4);
    this.drawCalls++;
  }
}

/** Undefined while the context is lost. */
export const openRenderer = (gl: WebGL2RenderingContext, pack: Pack): Renderer | undefined =>
  gl.isContextLost() ? undefined : new Renderer(gl, pack);
