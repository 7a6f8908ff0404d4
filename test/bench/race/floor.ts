/** The floor under every engine's time: the screen cleared, and filled once by one unfiltered texture. */
import { CONTEXT, createCanvas, type Entrant, type Screen } from './entrant.ts';

const VERTEX = `#version 300 es
  out vec2 uv;
  void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);
  }`;

const FRAGMENT = `#version 300 es
  precision highp float;
  uniform sampler2D image;
  in vec2 uv;
  out vec4 color;
  void main() {
    color = texture(image, uv);
  }`;

export function openFloor(screen: Screen): Entrant {
  const gl = createCanvas(screen).getContext('webgl2', CONTEXT);
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  const texels = Uint8Array.from({ length: 64 * 64 * 4 }, (_, at) => at * 7);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 64, 64, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  gl.enable(gl.DEPTH_TEST);
  function draw(): void {
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
  return { gl, draw, destroy() {} };
}
