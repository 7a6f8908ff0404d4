// A rectangle with no vertex buffer, from its top left corner and two edges in clip space.

uniform vec4 uCorner;
uniform vec4 uAcross;
uniform vec4 uDownward;
out vec2 vUv;

void main() {
  vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = uCorner + vUv.x * uAcross + vUv.y * uDownward;
}
