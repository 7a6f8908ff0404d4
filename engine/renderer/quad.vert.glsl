// A rectangle with no vertex buffer. uQuad holds its top left corner and its two edges, in clip space.

uniform vec4 uQuad[3];
out vec2 vUv;

void main() {
  vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = uQuad[0] + vUv.x * uQuad[1] + vUv.y * uQuad[2];
}
