// A worn video tape: color that smears to the right, rows that waver, grain, and a band of bad tracking that
// rolls up the picture. `filters.ts` describes the uniforms.

uniform float bleed;
uniform float wobble;
uniform float noise;
uniform float tracking;

const vec3 LUMA = vec3(0.299, 0.587, 0.114);

// From 0 to 1. In integers, so that it is the same on every GPU however long the game has run.
float random(vec3 at) {
  uvec3 whole = uvec3(ivec3(floor(at)) + 4096);
  uint bits = whole.x * 0x9e3779b1u + whole.y * 0x85ebca6bu + whole.z * 0xc2b2ae35u;
  bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
  bits = (bits ^ (bits >> 13)) * 0x297a2d39u;
  return float(bits >> 16) / 65535.0;
}

// The same, from −1 to 1, and smooth along x.
float wave(vec3 at) {
  return mix(random(at), random(at + vec3(1, 0, 0)), smoothstep(0.0, 1.0, fract(at.x))) * 2.0 - 1.0;
}

vec3 effect(vec2 uv) {
  float pixel = 1.0 / uGameSize.x;
  float line = floor(uv.y * uGameSize.y);
  float field = uTime * 30.0;

  // The band is in the picture for a third of each roll. The heads change over in the last few rows.
  float band = tracking * (1.0 - smoothstep(0.0, 0.035, abs(uv.y - 3.0 + 3.1 * fract(uTime / 14.0))));
  float changeover = tracking * smoothstep(0.975, 1.0, uv.y);
  float jitter = random(vec3(0, line, field)) - 0.5;
  uv.x += pixel * (wobble * (wave(vec3(line / 40.0, 0, field / 3.0)) + jitter * 0.6) + (band + changeover) * (jitter * 10.0 - 4.0));

  // Tape keeps brightness fairly sharp, and color at an eighth of that.
  vec3 sharp = (picture(uv - vec2(0.4 * pixel, 0)) + picture(uv) + picture(uv + vec2(0.4 * pixel, 0))) / 3.0;
  vec3 smeared = vec3(0);
  for (int tap = -1; tap < 5; tap++) smeared += picture(uv - vec2(float(tap) * bleed * 2.0 * pixel, 0)) / 6.0;
  vec3 color = smeared + dot(sharp - smeared, LUMA) * (1.0 + 0.3 * bleed);

  color += noise * 0.08 * wave(vec3(uv.x * uGameSize.x * 0.7, line, field));
  color += noise * 0.04 * wave(vec3(uv.x * 12.0, line, field + 500.0)) * vec3(1, -0.6, 0.8);
  float dropout = smoothstep(1.0 - 0.5 * band, 1.001, wave(vec3(uv.x * 30.0, line, field + 1000.0)));
  return mix(color, vec3(0.9), dropout);
}
