// The console's pixel pipeline: texel, modulation, dither, 15 bits. The opaque variants never discard, so that
// a GPU can drop hidden pixels before it shades them. `world.vert.glsl` describes the inputs.

#ifdef AFFINE
in float vQ;
#endif
centroid in vec3 vFront;
#ifdef BACK
centroid in vec3 vBack;
#endif
#ifdef FOG
centroid in float vFog;
#endif
#ifdef SKY
in float vSkyHeight;
flat in vec2 vSkyScroll;
#endif
#ifdef SHADOW
in vec4 vShadow;
uniform highp sampler2D uShadowMap;
#endif
#ifdef FLASHLIGHT
in vec4 vBeam;
in float vAlongBeam;
flat in vec3 vBeamColor;
flat in float vConeStart;
#ifdef FOG
in float vClear;
#endif
#endif
#ifdef FADE
flat in int vSixteenths;
#endif
#if defined(MASKED) || defined(BLENDED) || defined(WRAPS) || defined(SKY)
flat in int vFlags;
#endif

out vec4 color;

#ifdef PLAIN
// The texel that gives back the vertex color exactly.
vec4 texelAt(float w) {
  return vec4(vec3(128.0 / 255.0), 1);
}
#else
in vec2 vUv;
flat in vec2 vSize;
flat in vec3 vCell;

// `atlas.ts` says what its texels hold.
uniform highp sampler2DArray uAtlas;

#ifdef FILTER
flat in float vLongestSpan;

// The widest that a mip's texels are on the screen, in pixels. This comes closest to trilinear filtering.
const float WIDEST_TEXEL = 1.7;

// The size of the mip to use, as a share of the texture's. So near texels are square, and far ones are calm.
float mipScale(vec2 texels) {
  vec2 spans = fwidth(texels);
  float span = clamp(max(spans.x, spans.y) * WIDEST_TEXEL, 1.0, vLongestSpan);
  // Only its exponent, negated.
  return intBitsToFloat(0x7F000000 - (floatBitsToInt(span) & 0x7F800000));
}
#endif

vec4 texelAt(float w) {
  vec2 uv = vUv * w;
#ifdef SKY
  // A flattened dome, so that clouds bunch toward the horizon.
  if ((vFlags & SKY_BIT) != 0) uv = uv * 3.0 / length(vec3(uv, vSkyHeight * 3.0)) + vSkyScroll;
#endif
  vec2 wrapped = fract(uv);
#ifdef WRAPS
  ivec2 wrap = ivec2(vFlags >> WRAP_SHIFT, vFlags >> (WRAP_SHIFT + 2)) & 3;
  wrapped = mix(wrapped, clamp(uv, 0.0, 1.0), equal(wrap, ivec2(1)));
  wrapped = mix(wrapped, 1.0 - abs(mod(uv, 2.0) - 1.0), equal(wrap, ivec2(2)));
#endif
  vec2 place = vCell.xy + floor(min(wrapped * vSize, vSize - 1.0));
#ifndef FILTER
  return texelFetch(uAtlas, ivec3(place, vCell.z), 0);
#else
  vec4 texel = texelFetch(uAtlas, ivec3(place * mipScale(uv * vSize), vCell.z), 0);
#if defined(MASKED) || defined(BLENDED)
  // A mip's color is darkened by the share that is not covered, and has lost the STP bit.
  if ((vFlags & SOLID_BIT) == 0) texel.rgb /= max(texel.a, 0.01);
  if ((vFlags & BLEND_BITS) != 0) texel.a = texelFetch(uAtlas, ivec3(place, vCell.z), 0).a;
  else texel.a = step(0.5, texel.a);
#endif
  return texel;
#endif
}
#endif

// The console's blend modes 0 and 3, as they stand in a material's flags.
const int HALF_AND_HALF = 1 << BLEND_SHIFT;
const int ADD_QUARTER = 4 << BLEND_SHIFT;

void main() {
#if !defined(CASTER) || defined(MASKED)
#ifdef AFFINE
  float w = 1.0 / vQ;
#else
  const float w = 1.0;
#endif
  vec4 texel = texelAt(w);

#if defined(MASKED) || defined(BLENDED)
  // The masked pass takes a blended material's solid texels.
  int blend = vFlags & BLEND_BITS;
  bool seeThrough = blend > 0 && texel.a > 0.998;
#ifdef MASKED
  if ((texel.a == 0.0 && (vFlags & SOLID_BIT) == 0) || seeThrough) discard;
#else
  if (!seeThrough) discard;
#endif
#ifndef CASTER
  if (!gl_FrontFacing && (vFlags & DOUBLE_BIT) == 0) discard;
#endif
#endif

  vec3 shade = vFront;
#ifdef BACK
  if (!gl_FrontFacing) shade = vBack;
#endif
  shade *= w;
#ifdef FLASHLIGHT
  // For each pixel, so that its pool is round however far apart the vertices are.
  float squared = dot(vBeam.xyz, vBeam.xyz) + 1e-9;
  float inverseReach = inversesqrt(squared);
  float slant = vBeam.w * inverseReach;
#ifdef BACK
  if (!gl_FrontFacing) slant = -slant;
#endif
  float beam = strength(vAlongBeam * inverseReach + vConeStart, squared * inverseReach) * catches(slant);
#ifdef FOG
  beam *= vClear;
#endif
  shade += min(vBeamColor * beam, max(255.0 - shade, 0.0));
#endif
  shade = floor(shade + 0.5);

  // The console's 4x4 matrix, from 0 to 7, is these three bits of the pixel's place.
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  int mixed = pixel.x ^ pixel.y;
  float threshold = float((mixed & 1) * 8 + (pixel.y & 1) * 4 + (mixed & 2)) * 0.5;
#ifdef FADE
  if (threshold * 2.0 + float(pixel.y & 2) * 0.5 >= float(vSixteenths)) discard;
#endif
#ifdef SHADOW
  // A chequer of two darknesses, which thins out over the last tenth of the cube.
  vec3 inset = 0.5 - abs(vShadow.xyz - 0.5);
  bool within = min(inset.x, min(inset.y, inset.z)) * vShadow.w * 160.0 > threshold;
  if (within && textureLod(uShadowMap, vShadow.xy, 0.0).r < vShadow.z) shade = floor(shade * ((mixed & 1) == 0 ? 0.45 : 0.65));
#endif
  // Products are whole 128ths of a step; half of one more keeps rounding errors from flooring them down.
  vec3 steps = texel.rgb * shade * (255.0 / 1024.0) + 1.0 / 256.0;
#ifdef DITHER
  steps += (threshold - 4.0) * 0.125;
#endif
#ifdef FOG
  steps += uFogColor * (vFog * w);
#endif
  steps = clamp(floor(steps), 0.0, 31.0);

  float cover = 1.0;
#ifdef BLENDED
  // Premultiplied, so that modes 0, 1 and 3 share a pass.
  cover = blend == HALF_AND_HALF ? 0.5 : 0.0;
  steps = blend == HALF_AND_HALF ? steps * 0.5 : blend == ADD_QUARTER ? floor(steps * 0.25) : steps;
#endif
  color = vec4(steps * uColorStep, cover);
#endif
}
