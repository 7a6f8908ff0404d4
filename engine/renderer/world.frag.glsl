// The console's pixel pipeline: texel, modulation, dither, 15 bits. The opaque variants never discard, so that
// a GPU can drop hidden pixels before it shades them. `world.vert.glsl` describes the inputs.

in vec3 vUv;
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
in float vBeamGain;
uniform vec3 uTint;
#endif
#ifdef FADE
flat in int vSixteenths;
#endif
flat in ivec4 vCell;
flat in vec2 vSize;

// `atlas.ts` says what its texels hold.
uniform highp sampler2DArray uAtlas;

out vec4 color;

#ifdef FILTER
// Blends toward the mipmaps as texels shrink below a pixel. Samples stay half a texel inside the
// texture's own cell, and stop at the level where that cell is one texel across.
vec4 filtered(vec4 texel, vec2 unwrapped, vec2 inside, ivec3 cell, vec2 size) {
  vec2 across = dFdx(unwrapped) * size;
  vec2 down = dFdy(unwrapped) * size;
  float squared = max(dot(across, across), dot(down, down));
  // Most of a headset's pixels are far smaller than a texel.
  if (squared <= 0.25) return texel;
  float level = 0.5 * log2(squared);
  float kept = clamp(level, 0.0, floor(log2(min(size.x, size.y)) + 0.001));
  vec2 inset = min(vec2(exp2(ceil(kept) - 1.0)), size * 0.5);
  vec2 at = (vec2(cell.xy) + clamp(inside, inset, size - inset)) / vec2(textureSize(uAtlas, 0).xy);
  vec4 soft = textureLod(uAtlas, vec3(at, cell.z), kept);
  float share = clamp(level + 1.0, 0.0, 1.0);
#if defined(MASKED) || defined(BLENDED)
  if ((vCell.w & SOLID_BIT) == 0) {
    soft.rgb /= max(soft.a, 0.01);
    if (texel.a == 0.0) texel.rgb = soft.rgb;
  }
#endif
#ifdef MASKED
  if (level > 0.0 && (vCell.w >> BLEND_SHIFT & 7) == 0) texel.a = step(0.5, soft.a);
#endif
  return vec4(mix(texel.rgb, soft.rgb, share), texel.a);
}
#endif

void main() {
#if !defined(CASTER) || defined(MASKED)
  int flags = vCell.w;
  float w = 1.0 / vUv.z;
  vec2 uv = vUv.xy * w;
#ifdef SKY
  // A flattened dome, so that clouds bunch toward the horizon.
  if ((flags & SKY_BIT) != 0) uv = uv * 3.0 / length(vec3(uv, vSkyHeight * 3.0)) + vSkyScroll;
#endif
  vec2 wrapped = fract(uv);
#ifdef WRAPS
  ivec2 wrap = ivec2(flags >> WRAP_SHIFT, flags >> (WRAP_SHIFT + 2)) & 3;
  wrapped = mix(wrapped, clamp(uv, 0.0, 1.0), equal(wrap, ivec2(1)));
  wrapped = mix(wrapped, 1.0 - abs(mod(uv, 2.0) - 1.0), equal(wrap, ivec2(2)));
#endif
  vec2 inside = wrapped * vSize;
  ivec3 place = ivec3(vCell.xy + ivec2(min(inside, vSize - 1.0)), vCell.z);
  vec4 texel = texelFetch(uAtlas, place, 0);
#ifdef FILTER
  texel = filtered(texel, uv, inside, vCell.xyz, vSize);
#endif

#if defined(MASKED) || defined(BLENDED)
  // One more than the console's mode, or 0. The masked pass takes a blended material's solid texels.
  int blend = flags >> BLEND_SHIFT & 7;
  bool seeThrough = blend > 0 && texel.a > 0.998;
#ifdef MASKED
  if ((texel.a == 0.0 && (flags & SOLID_BIT) == 0) || seeThrough) discard;
#else
  if (!seeThrough) discard;
#endif
#ifndef CASTER
  if (!gl_FrontFacing && (flags & DOUBLE_BIT) == 0) discard;
#endif
#endif

  vec3 shade = vFront;
#ifdef BACK
  if (!gl_FrontFacing) shade = vBack;
#endif
  shade *= w;
#ifdef FLASHLIGHT
  // For each pixel, so that its pool is round however far apart the vertices are.
  float inverseReach = inversesqrt(dot(vBeam.xyz, vBeam.xyz) + 1.0);
  float slant = vBeam.w * inverseReach;
#ifdef BACK
  if (!gl_FrontFacing) slant = -slant;
#endif
  float beam = attenuation(uFlashlight, vBeam.xyz * inverseReach, 1.0 / inverseReach);
  beam *= clamp(LIGHT_WRAP - slant, 0.0, 1.0) * vBeamGain;
  shade = max(shade, min(shade + uFlashlight.color * uTint * beam, 255.0));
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
  vec3 steps = texel.rgb * shade * (255.0 / 1024.0) + ((threshold - 4.0) * uDither + 1.0 / 256.0);
#ifdef FOG
  steps += uFogColor * (vFog * w);
#endif
  steps = clamp(floor(steps), 0.0, 31.0);

  float cover = 1.0;
#ifdef BLENDED
  // Premultiplied, so that modes 0, 1 and 3 share a pass.
  cover = blend == 1 ? 0.5 : 0.0;
  steps = blend == 1 ? steps * 0.5 : blend == 4 ? floor(steps * 0.25) : steps;
#endif
  color = vec4(steps * uColorStep, cover);
#endif
}
