// Paints a picture into a texture's cell of the atlas, cut to the console's five bits. `atlas.ts` has the format.

uniform highp sampler2D uPicture;
// The cell's size over the texture's, which repeats to fill it.
uniform vec2 uRepeats;
in vec2 vUv;
out vec4 color;

void main() {
  vec2 uv = vUv * uRepeats;
  vec4 texel = textureGrad(uPicture, fract(uv), dFdx(uv), dFdy(uv));
  // Every texel that shows has the STP bit, so that a material's blend mode applies to all of it.
  color = vec4(floor(texel.rgb * (255.0 / 8.0) + 0.1) * (8.0 / 255.0), 1.0) * step(0.25, texel.a);
}
