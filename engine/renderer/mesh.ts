/** Geometry on the GPU: a pack's vertices as they are, a table of materials, and indices sorted by pass. */
import { type AttribInfo, createVAOAndSetAttributes } from 'twgl.js';
import { passOf, VERTEX, VERTEX_BYTES } from '../../formats/pack/layout.ts';
import type { Material } from '../../formats/pack/types.ts';
import { type Atlas, hasSolidTexels } from './atlas.ts';
import type { DrawnModel } from './frame.ts';
import { cellOf, framesPassed, materialAt, materialTable, shownAt, TABLE_WIDTH } from './materials.ts';
import { drawPass, MASKED, PASSES } from './passes.ts';
import { FEATURE, type Program, UNIT } from './programs.ts';
import { bindTexture, createTexture } from './textures.ts';

/** Four joints, then their weights. */
const SKIN_BYTES = 8;

/** Indices on their way to the GPU. */
let sorted = new Uint32Array(0);

export class Mesh {
  /** Pass `p` is the indices from `starts[p]` up to `starts[p + 1]`. */
  readonly starts = new Uint32Array(PASSES + 1);
  /** The `FEATURE`s that its materials and vertices need. */
  features = 0;
  /** Whether a blended material has solid texels, which the masked pass must draw. */
  mixed = false;

  readonly #gl: WebGL2RenderingContext;
  readonly #model: DrawnModel;
  readonly #vertices: WebGLBuffer;
  readonly #skin: WebGLBuffer | null = null;
  readonly #indices: WebGLBuffer | null;
  readonly #materials: WebGLTexture;
  readonly #lampColors: WebGLTexture | undefined;
  /** The materials that have frames, and the sum of how many of them have passed. */
  readonly #moving: Material[];
  #framesPassed = 0;
  readonly #passes: number[];
  readonly #arrays = new Map<Program, WebGLVertexArrayObject | null>();
  #atlas: Atlas | undefined;
  #vertexRevision = -1;
  #indexRevision = -1;

  /** The level is not `indexed`: each view brings its own list of the level's indices. */
  constructor(gl: WebGL2RenderingContext, model: DrawnModel, indexed: boolean, lampColors?: WebGLTexture) {
    this.#lampColors = lampColors;
    this.#moving = model.materials.filter(({ frames }) => frames);
    this.#gl = gl;
    this.#model = model;
    this.#vertices = gl.createBuffer();
    this.#indices = indexed ? gl.createBuffer() : null;
    this.#materials = createTexture(gl, UNIT.uMaterials);
    this.#passes = model.materials.map((material) => drawPass(passOf(material)));
    if (model.rig) {
      this.#skin = gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#skin);
      gl.bufferData(gl.ARRAY_BUFFER, model.rig.skin, gl.STATIC_DRAW);
    }
    if (lampColors) this.features |= FEATURE.LAMPS;
    if (model.materials.every(({ texture }) => texture === undefined)) this.features |= FEATURE.PLAIN;
    if (model.billboards) this.features |= FEATURE.BILLBOARD;
    for (const { sky, wrap } of model.materials) {
      if (sky) this.features |= FEATURE.SKY;
      if (wrap?.some((way) => way !== 'repeat')) this.features |= FEATURE.WRAPS;
    }
  }

  /** Sends whatever has changed. No vertex array may be bound. */
  upload(atlas: Atlas, time: number): this {
    const gl = this.#gl;
    const { vertices, vertexCount, vertexRevision = 0, indexRevision = 0 } = this.#model;
    let passed = 0;
    for (let i = 0; i < this.#moving.length; i++) passed += framesPassed(this.#moving[i], time);
    if (atlas !== this.#atlas || passed !== this.#framesPassed) this.#uploadMaterials(atlas, time);
    this.#framesPassed = passed;
    if (vertexRevision !== this.#vertexRevision) {
      this.#vertexRevision = vertexRevision;
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertices);
      // New storage each time, so that the driver never waits for a frame that still reads the old.
      const usage = vertexRevision ? gl.STREAM_DRAW : gl.STATIC_DRAW;
      // To GL, a length of 0 means all of them.
      if (vertexCount !== 0)
        gl.bufferData(gl.ARRAY_BUFFER, vertices, usage, 0, (vertexCount ?? 0) * VERTEX_BYTES);
    }
    if (this.#indices && indexRevision !== this.#indexRevision) {
      this.#indexRevision = indexRevision;
      const count = this.#sortByPass();
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices);
      if (count) gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, sorted, gl.STATIC_DRAW, 0, count);
    }
    return this;
  }

  #uploadMaterials(atlas: Atlas, time: number): void {
    const gl = this.#gl;
    const materials = this.#model.materials.map((material) => shownAt(material, time));
    const table = materialTable(materials, atlas);
    const rows = table.length / 4 / TABLE_WIDTH;
    this.#atlas = atlas;
    bindTexture(gl, UNIT.uMaterials, this.#materials);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RGBA32UI,
      TABLE_WIDTH,
      rows,
      0,
      gl.RGBA_INTEGER,
      gl.UNSIGNED_INT,
      table,
    );
    this.mixed = materials.some(
      (each) => each.blend !== undefined && hasSolidTexels(cellOf(atlas, each).texture),
    );
  }

  /** Fills `sorted` and `starts`, and returns how many indices there are. */
  #sortByPass(): number {
    const { vertices, indices, indexCount = indices.length } = this.#model;
    if (sorted.length < indexCount) sorted = new Uint32Array(indexCount * 2);
    let count = 0;
    for (let pass = 0; pass < PASSES; pass++) {
      for (let i = this.#passes.includes(pass) ? 0 : indexCount; i < indexCount; i += 3) {
        if (this.#passes[materialAt(vertices, indices[i])] !== pass) continue;
        for (let corner = 0; corner < 3; corner++) sorted[count++] = indices[i + corner];
      }
      this.starts[pass + 1] = count;
    }
    return count;
  }

  /** The pass after the last whose triangles `pass` draws. The masked pass takes the solid texels of blended ones. */
  endOf(pass: number): number {
    return pass === MASKED && this.mixed ? PASSES : pass + 1;
  }

  /** Whether any of its materials may be drawn in a pass. */
  mayUse(pass: number): boolean {
    return this.#passes.some((own) => own >= pass && own < this.endOf(pass));
  }

  bindArray(program: Program): void {
    const gl = this.#gl;
    if (!this.#arrays.has(program)) {
      const array = createVAOAndSetAttributes(
        gl,
        program.attribSetters,
        this.#attributes(),
        this.#indices ?? undefined,
      );
      this.#arrays.set(program, array);
    }
    gl.bindVertexArray(this.#arrays.get(program) ?? null);
  }

  bindTextures(): void {
    const gl = this.#gl;
    bindTexture(gl, UNIT.uMaterials, this.#materials);
    if (this.#lampColors) bindTexture(gl, UNIT.uLampColors, this.#lampColors);
  }

  #attributes(): Record<string, AttribInfo> {
    const gl = this.#gl;
    const field = (numComponents: number, type: GLenum, offset: number): AttribInfo => ({
      buffer: this.#vertices,
      stride: VERTEX_BYTES,
      numComponents,
      type,
      offset,
    });
    const skin = { buffer: this.#skin ?? this.#vertices, stride: SKIN_BYTES };
    return {
      aPosition: field(3, gl.INT, VERTEX.position),
      aUv: field(2, gl.FLOAT, VERTEX.uv),
      aFront: field(4, gl.UNSIGNED_BYTE, VERTEX.front),
      aBack: field(4, gl.UNSIGNED_BYTE, VERTEX.back),
      aCorner: field(2, gl.SHORT, VERTEX.back),
      aMaterialNormal: field(4, gl.BYTE, VERTEX.material),
      aJoints: { ...field(4, gl.UNSIGNED_BYTE, 0), ...skin },
      aWeights: { ...field(4, gl.UNSIGNED_BYTE, 4), ...skin, normalize: true },
    };
  }

  destroy(): void {
    const gl = this.#gl;
    for (const array of this.#arrays.values()) gl.deleteVertexArray(array);
    for (const buffer of [this.#vertices, this.#skin, this.#indices]) gl.deleteBuffer(buffer);
    gl.deleteTexture(this.#materials);
    gl.deleteTexture(this.#lampColors ?? null);
  }
}
