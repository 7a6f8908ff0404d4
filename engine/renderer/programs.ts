/** Shader programs. A shader has a variant for each set of features, so that a draw pays only for what it needs. */
import { createProgramInfoFromProgram, type ProgramInfo } from 'twgl.js';
import { FLASHLIGHT_BIT } from './frame.ts';
import { MATERIAL_BITS } from './materials.ts';

export interface Shader {
  vertex: string;
  fragment: string;
}

export type Program = ProgramInfo;

/** A variant is a sum of these. Each becomes a #define of the same name. */
export const FEATURE = {
  /** Has colors for back faces. */
  BACK: 1 << 0,
  MASKED: 1 << 1,
  BLENDED: 1 << 2,
  FOG: 1 << 3,
  /** Some material clamps or mirrors. */
  WRAPS: 1 << 4,
  /** Some material is mapped by the direction of view. */
  SKY: 1 << 5,
  FILTER: 1 << 6,
  FLASHLIGHT: 1 << 7,
  SKIN: 1 << 8,
  BILLBOARD: 1 << 9,
  /** Placed by the table of props. One that FADEs may be dithered away, or dropped by the retest. */
  PROP: 1 << 10,
  FADE: 1 << 11,
  /** Takes shadows, or is drawn into the shadow map. */
  SHADOW: 1 << 12,
  CASTER: 1 << 13,
  /** Of `copy.frag.glsl` and `pyramid.frag.glsl`. */
  PRESENT: 1 << 14,
  DEPTH: 1 << 15,
  /** Lamps change some of its vertices. */
  LAMPS: 1 << 16,
  /** Textures are not mapped in true perspective. */
  AFFINE: 1 << 17,
  SNAP: 1 << 18,
  DITHER: 1 << 19,
  /** None of its materials has a texture. */
  PLAIN: 1 << 20,
  /** Seen through a mirror or a warp. */
  CLIP: 1 << 24,
} as const;

/** The texture unit of each sampler. It is the same in every program, so a change of program binds nothing. */
export const UNIT = {
  uAtlas: 0,
  uMaterials: 1,
  uPicture: 2,
  uProps: 3,
  uList: 4,
  uOcclusion: 5,
  uShadowMap: 6,
  uPyramid: 7,
  uLampColors: 8,
  uLampLevels: 9,
} as const;

/** The same for each uniform block. */
export const BINDING = { View: 0, Joints: 1 } as const;

export class ShaderError extends Error {
  readonly log: string;

  constructor(log: string) {
    super(`The graphics driver refused a shader. Update it, or try another browser. ${log}`);
    this.log = log;
  }
}

/** The whole source of one stage of a variant. */
export function variantSource(source: string, features: number): string {
  const chosen = Object.entries(FEATURE).filter(([, bit]) => features & bit);
  const defines = [...chosen, ...Object.entries({ ...MATERIAL_BITS, FLASHLIGHT_BIT })];
  const lines = defines.map(([name, value]) => `#define ${name} ${value}\n`);
  return `#version 300 es\nprecision highp float;\nprecision highp int;\n${lines.join('')}${source}`;
}

/** A program keeps its uniforms, and most draws set them as they are already. */
function skippingRepeats(set: (value: unknown) => void): (value: ArrayLike<number> | number) => void {
  const held: number[] = [NaN];
  return (value) => {
    let changed = false;
    for (let i = 0; i < (typeof value === 'object' ? value.length : 1); i++) {
      const part = typeof value === 'object' ? value[i] : +value;
      changed ||= held[i] !== part;
      held[i] = part;
    }
    if (changed) set(value);
  };
}

interface Variant {
  handle: WebGLProgram;
  /** Absent until it is first used. */
  program?: Program;
}

export class Programs {
  readonly #gl: WebGL2RenderingContext;
  readonly #variants = new Map<Shader, Map<number, Variant>>();
  readonly #parallel: KHR_parallel_shader_compile | null;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#parallel = gl.getExtension('KHR_parallel_shader_compile');
  }

  has(shader: Shader, features: number): boolean {
    return this.#variants.get(shader)?.has(features) ?? false;
  }

  /** Sets the driver compiling. twgl would wait for the result, and so compile only one program at a time. */
  start(shader: Shader, features: number): Variant {
    const gl = this.#gl;
    const known = this.#variants.get(shader)?.get(features);
    if (known) return known;
    const handle = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, shader.vertex],
      [gl.FRAGMENT_SHADER, shader.fragment],
    ] as const) {
      const stage = gl.createShader(type);
      // The context is lost.
      if (!stage) continue;
      gl.shaderSource(stage, variantSource(source, features));
      gl.compileShader(stage);
      gl.attachShader(handle, stage);
      // It lives on until the program goes.
      gl.deleteShader(stage);
    }
    gl.linkProgram(handle);
    const variant = { handle };
    this.#variants.set(shader, (this.#variants.get(shader) ?? new Map()).set(features, variant));
    return variant;
  }

  /** Whether the driver is known to be still at work on a variant. */
  isBusy(shader: Shader, features: number): boolean {
    const status = this.#parallel?.COMPLETION_STATUS_KHR;
    return !!status && this.#gl.getProgramParameter(this.start(shader, features).handle, status) === false;
  }

  /** Waits for the compiler if it must. The first call for a variant leaves it in use. */
  get(shader: Shader, features: number): Program {
    const variant = this.start(shader, features);
    variant.program ??= this.#finish(variant.handle);
    return variant.program;
  }

  #finish(handle: WebGLProgram): Program {
    const gl = this.#gl;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) {
      const logs = gl.getAttachedShaders(handle)?.map((stage) => gl.getShaderInfoLog(stage));
      throw new ShaderError(logs?.join('') || (gl.getProgramInfoLog(handle) ?? ''));
    }
    const program = createProgramInfoFromProgram(gl, handle);
    const setters = program.uniformSetters;
    for (const name in setters) setters[name] = skippingRepeats(setters[name]);
    gl.useProgram(handle);
    for (const [name, unit] of Object.entries(UNIT))
      gl.uniform1i(program.uniformLocations[name] ?? null, unit);
    for (const [name, binding] of Object.entries(BINDING)) {
      const block = program.uniformBlockSpec?.blockSpecs[name];
      if (block) gl.uniformBlockBinding(handle, block.index, binding);
    }
    return program;
  }

  /** Deletes one shader's variants, or all. */
  delete(only?: Shader): void {
    for (const [shader, variants] of this.#variants) {
      if (only && shader !== only) continue;
      for (const { handle } of variants.values()) this.#gl.deleteProgram(handle);
      this.#variants.delete(shader);
    }
  }
}
