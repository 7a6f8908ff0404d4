// Covers the view with a color, and its edges with black.

uniform vec3 uColor;
uniform float uAmount;
uniform float uVignette;
// Where straight ahead is in the viewport.
uniform vec2 uMiddle;
in vec2 vUv;
out vec4 color;

void main() {
  color = vec4(uColor * uAmount, max(uAmount, uVignette * smoothstep(0.2, 0.4, distance(vUv, uMiddle))));
}
