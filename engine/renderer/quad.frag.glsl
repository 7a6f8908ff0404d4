// Copies a picture. PRESENT also drops what blending left below 15 bits, and widens 31 to full white.

uniform highp sampler2D uPicture;
// For VEIL: where straight ahead is in the viewport, then the strength of the vignette and of the fade.
uniform vec4 uTint;
in vec2 vUv;
out vec4 colour;

void main() {
  colour = texture(uPicture, vUv);
#ifdef VEIL
  colour = vec4(0.0, 0.0, 0.0, max(uTint.w, uTint.z * smoothstep(0.2, 0.4, distance(vUv, uTint.xy))));
#endif
#ifdef PRESENT
  // The extra 1.5 in 255 forgives a blend unit that rounds down.
  colour = vec4(floor(colour.rgb * (255.0 / 8.0) + 1.5 / 8.0) / 31.0, 1.0);
#endif
}
