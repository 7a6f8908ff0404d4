// Copies a picture. PRESENT also drops what blending left below 15 bits, and widens 31 to full white.

uniform highp sampler2D uPicture;
in vec2 vUv;
out vec4 color;

void main() {
  color = texture(uPicture, vUv);
#ifdef PRESENT
  // The extra 1.5 in 255 forgives a blend unit that rounds down.
  color = vec4(floor(color.rgb * (255.0 / 8.0) + 1.5 / 8.0) / 31.0, 1.0);
#endif
}
