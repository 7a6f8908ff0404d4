// The depth pyramid, and props tested against it. With neither DEPTH nor TEST it halves one mip into the next.
//
// A texel holds depths as their bits, which sort as the depths do. The first is the farthest of the 2x2 under
// it. The second is dilated: it also covers one more of those to the right and below. Every mip is a power of
// two across, and reads are clamped to the part in use, so an odd last row or column is kept.

uniform highp sampler2D uPicture;
uniform highp usampler2D uPyramid;
// To halve: the first and last texel to read. To test: the last pixel, the tightness and the most segments.
uniform ivec4 uBatch;
// To halve: whether to dilate. To test: the footprint's margin, and the lowest ground in units.
uniform vec4 uTint;

#ifdef TEST
uniform ivec4 uFixed[4];
uniform vec4 uView[6];
uniform vec4 uSun[4];
uniform highp sampler2D uProps;
uniform highp isampler2D uList;

// Hidden by the tightness chosen; hidden for sure; its shadow is hidden.
out vec4 verdict;

const int LOOSE = 0;
const int AGGRESSIVE = 2;

// Mip 0 is level 1: two pixels to a texel.
uvec2 farthest(ivec2 pixel, int level) {
  return texelFetch(uPyramid, pixel >> level, level - 1).xy;
}

// For a box in view space: its nearest depth, its pixels, and the finest level where they are 2x2 texels at most.
uint nearest;
ivec4 footprint;
int level;

// Returns false if none of the box is on the screen.
bool project(vec3 low, vec3 high) {
  vec2 z = max(vec2(low.z, high.z), uView[4].x);
  vec4 slopes = vec4(min(low.xy / z.x, low.xy / z.y), max(high.xy / z.x, high.xy / z.y));
  vec4 last = vec4(uBatch.xyxy);
  vec4 pixels = slopes * float(uFixed[0].w) + (last + 1.0) * 0.5 + vec4(-1, -1, 1, 1) * uTint.x;
  footprint = ivec4(clamp(pixels, vec4(0), last));
  // A few steps of a float near 1, for the rasterizer's rounding.
  nearest = floatBitsToUint(max(0.0, 0.9999996 - uView[4].x / z.x));
  ivec2 span = max(footprint.zw - footprint.xy, 2);
  level = int(log2(float(max(span.x, span.y)) + 0.5));
  span = (footprint.zw >> level) - (footprint.xy >> level);
  if (max(span.x, span.y) > 1) level++;
  return high.z > 0.0 && all(lessThan(vec4(pixels.xy - 1.0, -pixels.zw), vec4(last.xy, 0, 0)));
}

bool looselyHidden() {
  return nearest > farthest(footprint.xy, level + 1).y;
}

void main() {
  // Each chunk has 64 texels, in lines of 1024.
  int index = int(gl_FragCoord.y) << 10 | int(gl_FragCoord.x);
  ivec2 chunk = texelFetch(uList, ivec2(index >> 6 & 1023, index >> 16), 0).xy;
  int id = chunk.x + (index & 63);
  verdict = vec4(0);
  if (id >= chunk.y) return;
  vec4 sphere = texelFetch(uProps, ivec2(id << 2 & 2047 | 3, id >> 9), 0) * 512.0;
  mat3x4 toView = mat3x4(uView[0], uView[1], uView[2]);
  vec3 centre = vec4(sphere.xyz - vec3(uFixed[3].xyz), 1) * toView;
  // Placing and turning a vertex each round it.
  float radius = sphere.w * 1.001 + 5.0;

  // Nothing is known of a prop off the screen, and a turn may bring it on.
  if (project(centre - radius, centre + radius)) {
    bool hidden = uBatch.z == LOOSE ? looselyHidden() : nearest > max(
      max(farthest(footprint.xy, level).x, farthest(footprint.zy, level).x),
      max(farthest(footprint.xw, level).x, farthest(footprint.zw, level).x));
    verdict.rg = vec2(hidden);
    if (uBatch.z == AGGRESSIVE) verdict.r = float(nearest > farthest(footprint.xy + footprint.zw >> 1, level).x);
  }

#ifdef SHADOW
  float range = 1.0 / length(uSun[2].xyz);
  vec3 way = uSun[2].xyz * range;
  // A shadow is wider than its caster by a texel of the map.
  radius += range / 256.0;
  // It ends at the far side of the shadowed cube, or under the lowest ground.
  float reach = radius + min(
    range - dot(sphere.xyz - uSun[3].xyz, way),
    (sphere.y + radius - uTint.y) / max(-way.y, 1e-4));
  float pieces = clamp(ceil(reach / radius), 1.0, float(uBatch.w));
  vec3 piece = vec4(way * max(reach, 0.0) / pieces, 0) * toView;
  verdict.b = 1.0;
  for (; pieces > 0.0 && verdict.b > 0.0; pieces--) {
    vec3 end = centre + piece;
    if (project(min(centre, end) - radius, max(centre, end) + radius) && !looselyHidden()) verdict.b = 0.0;
    centre = end;
  }
#endif
}
#else
out uvec4 depths;

uint under(int x, int y) {
  ivec2 at = min(uBatch.xy + ivec2(gl_FragCoord.xy) * 2 + ivec2(x, y), uBatch.zw);
#ifdef DEPTH
  return floatBitsToUint(texelFetch(uPicture, at, 0).r);
#else
  return texelFetch(uPyramid, at, 0).r;
#endif
}

void main() {
  depths = uvec4(max(max(under(0, 0), under(1, 0)), max(under(0, 1), under(1, 1))));
  // Nothing reads the first mip's dilated depths.
#ifndef DEPTH
  if (uTint.x > 0.0) {
    uint sides = max(max(under(2, 0), under(2, 1)), max(under(0, 2), under(1, 2)));
    depths.y = max(max(sides, under(2, 2)), depths.x);
  }
#endif
}
#endif
