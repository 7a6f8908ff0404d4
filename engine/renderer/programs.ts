/** Shader programs. Each is compiled when first drawn with, holding only the features that the draw needs. */
import gte from './gte.glsl?raw';
import { MATERIAL_BITS } from './materials.ts';
import occlusionFragment from './occlusion.frag.glsl?raw';
import quadFragment from './quad.frag.glsl?raw';
import quadVertex from './quad.vert.glsl?raw';
import worldFragment from './world.frag.glsl?raw';
import worldVertex from './world.vert.glsl?raw';

/** A variant is a sum of these. Each becomes a #define of the same name. */
export const FEATURE = {
  /** Has colours for back faces. */
  BACK: 2,
  MASKED: 4,
  BLENDED: 8,
  FOG: 16,
  /** Some material clamps or mirrors. */
  WRAPS: 32,
  /** Some material is mapped by the direction of view. */
  SKY: 64,
  FILTER: 128,
  LIGHTS: 256,
  /** A flat picture, and not the world. */
  QUAD: 512,
  PRESENT: 1024,
  /** Darkens a headset's view. It goes with QUAD. */
  VEIL: 1,
  /** Placed by the table of props. One that FADEs may be dithered away, or dropped by the retest. */
  PROP: 2048,
  FADE: 4096,
  /** Takes shadows, or is drawn into the shadow map. */
  SHADOW: 8192,
  CASTER: 16384,
  /** A QUAD of `occlusion.frag.glsl`, which may read the target's DEPTH, or TEST props. */
  PYRAMID: 32768,
  DEPTH: 2,
  TEST: 4,
} as const;

/** The texture unit of each sampler. */
export const UNIT = {
  uAtlas: 0,
  uPalette: 1,
  uMaterials: 2,
  uMipmaps: 3,
  uPicture: 4,
  uProps: 5,
  uList: 6,
  uVerdicts: 7,
  uShadow: 8,
  uPyramid: 9,
} as const;

const UNIFORMS = [
  'uFixed',
  'uView',
  'uLights',
  'uShade',
  'uTint',
  'uThing',
  'uQuad',
  'uBatch',
  'uSun',
] as const;

export interface Program {
  /** Null when the context was lost while it compiled. GL then ignores every call anyway. */
  handle: WebGLProgram | null;
  at: Record<(typeof UNIFORMS)[number], WebGLUniformLocation | null>;
  /** The `Renderer.eyeStamp` of the uniforms that it holds. */
  eyeStamp: number;
}

export class ShaderError extends Error {}

export const SHADER_HEADER = '#version 300 es\nprecision highp float;\nprecision highp int;\n';

/** Links a program and points its samplers at their units. Leaves it in use. */
export function linkProgram(gl: WebGL2RenderingContext, vertex: string, fragment: string): Program {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].map((source, i) => {
    const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
    if (!shader || !program) return null;
    gl.shaderSource(shader, SHADER_HEADER + source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    // It lives on until the program goes.
    gl.deleteShader(shader);
    return shader;
  });
  if (program) gl.linkProgram(program);
  const handle = program && gl.getProgramParameter(program, gl.LINK_STATUS) ? program : null;
  if (!handle && !gl.isContextLost()) {
    // Asking for a log waits for the compiler, so it is done only now.
    const log = shaders.map((shader) => shader && gl.getShaderInfoLog(shader)).join('');
    throw new ShaderError(
      `The graphics driver refused a shader. Update it, or try another browser. ${log}${gl.getProgramInfoLog(program)}`,
    );
  }
  const find = (name: string) => handle && gl.getUniformLocation(handle, name);
  gl.useProgram(handle);
  for (const [name, unit] of Object.entries(UNIT)) gl.uniform1i(find(name), unit);
  const at = Object.fromEntries(UNIFORMS.map((name) => [name, find(name)])) as Program['at'];
  return { handle, at, eyeStamp: -1 };
}

/** The vertex and fragment shaders for a sum of `FEATURE`s, less the header. */
export function variantSources(features: number): [vertex: string, fragment: string] {
  const chosen = Object.entries(FEATURE).filter(([, bit]) => features & bit);
  const defines = [...chosen, ...Object.entries(MATERIAL_BITS)]
    .map(([name, value]) => `#define ${name} ${value}\n`)
    .join('');
  return features & FEATURE.QUAD
    ? [quadVertex, defines + (features & FEATURE.PYRAMID ? occlusionFragment : quadFragment)]
    : [defines + gte + worldVertex, defines + worldFragment];
}
