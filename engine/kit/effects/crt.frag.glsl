// A television's tube: bulging glass, a beam that draws each row as a line, and stripes of colored phosphor.
// `filters.ts` describes the uniforms.

uniform float curve;
uniform float scanlines;
uniform float mask;
uniform float vignette;

// One row, blurred across as a beam blurs it. In linear light, so that mixing does not darken.
vec3 row(float x, float line) {
  float pixel = x * uPictureSize.x - 0.5;
  vec2 left = vec2((floor(pixel) + 0.5) / uPictureSize.x, (line + 0.5) / uGameSize.y);
  vec3 a = picture(left);
  vec3 b = picture(left + vec2(1.0 / uPictureSize.x, 0));
  return mix(a * a, b * b, smoothstep(0.1, 0.9, fract(pixel)));
}

vec3 effect(vec2 screen) {
  vec2 centered = screen * 2.0 - 1.0;
  centered *= 1.0 + curve * 0.1 * centered.yx * centered.yx;
  vec2 uv = centered * 0.5 + 0.5;

  float y = uv.y * uGameSize.y - 0.5;
  float scale = uOutputSize.y / uGameSize.y;
  vec3 light = mix(row(uv.x, floor(y)), row(uv.x, floor(y) + 1.0), smoothstep(0.25, 0.75, fract(y)));

  // Lines and stripes that are finer than the display can show would beat against its pixels, so they fade out.
  // A bright line swells to fill its gap. Both leave the mean brightness as it was.
  float depth = scanlines * smoothstep(1.5, 3.0, scale) * (1.0 - 0.6 * max(light.r, max(light.g, light.b)));
  light *= 1.0 + depth * cos(y * 6.2831853);
  int stripe = int(gl_FragCoord.x / max(1.0, floor(scale / 4.0))) % 3;
  light *= 1.0 + mask * smoothstep(1.5, 3.0, scale) * (vec3(equal(ivec3(stripe), ivec3(0, 1, 2))) * 1.5 - 0.5);

  light *= 1.0 - vignette * smoothstep(0.3, 2.0, dot(centered, centered));
  vec2 inside = clamp((1.0 - abs(centered)) * uOutputSize * 0.5 + 0.5, 0.0, 1.0);
  return sqrt(max(light, 0.0)) * inside.x * inside.y;
}
