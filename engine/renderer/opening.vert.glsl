// The outline of a mirror or a warp, already on the screen. It needs no vertex buffer.

uniform vec3 uCorners[2 * OUTLINE_CORNERS];
// −1 in a picture that is upside down.
uniform float uUp;

void main() {
  gl_Position = vec4(uCorners[gl_VertexID] * vec3(1, uUp, 1), 1);
}
