/** Full-screen effects: each is a game's own fragment shader, which reads the picture that the last one drew. */
import { setUniforms } from 'twgl.js';
import type { Device } from './device.ts';
import prelude from './effect.frag.glsl?raw';
import type { Frame, ScreenEffect } from './frame.ts';
import type { Program, Shader } from './programs.ts';
import { drawQuad, quadShader } from './quad.ts';
import { fitTarget, type Target } from './textures.ts';

interface Stage {
  /** What the effect reads. */
  input: Target | undefined;
  destroy(): void;
}

const builtIn = {
  uPictureSize: new Float32Array(2),
  uOutputSize: new Float32Array(2),
  uGameSize: new Float32Array(2),
  uTime: 0,
};

/** The same for every device, so that a load does not compile an effect again. */
const shaders = new WeakMap<ScreenEffect, Shader>();

function shaderOf(effect: ScreenEffect): Shader {
  // The directive makes the driver count lines as the game's author does.
  const shader = shaders.get(effect) ?? quadShader(`${prelude}\n#line 1\n${effect.glsl}`);
  shaders.set(effect, shader);
  return shader;
}

/** Compiles an effect now, and throws a `ShaderError` if it is wrong. */
export function compileEffect(device: Device, effect: ScreenEffect): Program {
  return device.use(shaderOf(effect), 0);
}

export function deleteEffect(device: Device, effect: ScreenEffect): void {
  device.forgetState();
  device.programs.delete(shaderOf(effect));
  device.resources.delete(effect);
}

function createStage(): Stage {
  const stage: Stage = { input: undefined, destroy: () => stage.input?.destroy() };
  return stage;
}

/** Binds the framebuffer that effect `index` reads, or after the last one the canvas. */
function drawFor(
  { gl, resources }: Device,
  { effects }: Frame,
  index: number,
  size: readonly number[],
): void {
  const effect = effects[index];
  const stage = effect && (resources.find<Stage>(effect) ?? resources.add(effect, createStage()));
  if (stage) stage.input = fitTarget(gl, stage.input, size[0], size[1]);
  gl.bindFramebuffer(gl.FRAMEBUFFER, stage?.input?.framebuffer ?? null);
  gl.viewport(0, 0, size[0], size[1]);
}

export function applyEffects(device: Device, frame: Frame, present: (frame: Frame) => void): void {
  const { effects } = frame;
  drawFor(device, frame, 0, frame.size);
  present(frame);
  device.gl.disable(device.gl.BLEND);
  for (let i = 0; i < effects.length; i++) {
    const { input } = device.resources.find<Stage>(effects[i]) as Stage;
    const { size, uniforms } = effects[i];
    drawFor(device, frame, i + 1, size);
    builtIn.uPictureSize.set(i ? effects[i - 1].size : frame.size);
    builtIn.uOutputSize.set(size);
    builtIn.uGameSize.set(frame.size);
    builtIn.uTime = frame.time;
    const program = compileEffect(device, effects[i]);
    setUniforms(program, uniforms);
    setUniforms(program, builtIn);
    drawQuad(device, program, input?.color ?? null);
  }
}
