// Tests props against the depth pyramid, one to a pixel. `prop-list.ts` lays out the props and the list.

uniform highp usampler2D uPyramid;
uniform highp sampler2D uProps;
uniform highp isampler2D uList;
uniform ivec2 uLastPixel;
uniform int uTightness;
// Pixels added around a prop.
uniform float uMargin;
uniform int uMostSegments;
// The lowest height that a shadow can fall on.
uniform float uGround;

// Hidden by the tightness chosen; hidden for sure; its shadow is hidden.
out vec4 result;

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
  vec2 z = max(vec2(low.z, high.z), uNear);
  vec4 slopes = vec4(min(low.xy / z.x, low.xy / z.y), max(high.xy / z.x, high.xy / z.y));
  vec4 last = vec4(uLastPixel.xyxy);
  vec4 pixels = slopes * float(uScreenDistance) + (last + 1.0) * 0.5 + vec4(-1, -1, 1, 1) * uMargin;
  footprint = ivec4(clamp(pixels, vec4(0), last));
  // A few steps of a float near 1, for the rasterizer's rounding.
  nearest = floatBitsToUint(max(0.0, 0.9999996 - uNear / z.x));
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
  result = vec4(0);
  if (id >= chunk.y) return;
  vec4 sphere = texelFetch(uProps, ivec2(id << 2 & 2047 | 3, id >> 9), 0) * 512.0;
  vec3 center = vec4(sphere.xyz - vec3(uEye), 1) * uToView;
  // Placing and turning a vertex each round it.
  float radius = sphere.w * 1.001 + 5.0;

  // Nothing is known of a prop off the screen, and a turn may bring it on.
  if (project(center - radius, center + radius)) {
    bool hidden = uTightness == LOOSE ? looselyHidden() : nearest > max(
      max(farthest(footprint.xy, level).x, farthest(footprint.zy, level).x),
      max(farthest(footprint.xw, level).x, farthest(footprint.zw, level).x));
    result.rg = vec2(hidden);
    if (uTightness == AGGRESSIVE) result.r = float(nearest > farthest(footprint.xy + footprint.zw >> 1, level).x);
  }

#ifdef SHADOW
  float range = 1.0 / length(uToShadowCube[2].xyz);
  vec3 way = uToShadowCube[2].xyz * range;
  // A shadow is wider than its caster by a texel of the map.
  radius += range / 256.0;
  // It ends at the far side of the shadowed cube, or under the lowest ground.
  float reach = radius + min(
    range - dot(sphere.xyz - vec3(uShadowCenter), way),
    (sphere.y + radius - uGround) / max(-way.y, 1e-4));
  float pieces = clamp(ceil(reach / radius), 1.0, float(uMostSegments));
  vec3 piece = vec4(way * max(reach, 0.0) / pieces, 0) * uToView;
  result.b = 1.0;
  for (; pieces > 0.0 && result.b > 0.0; pieces--) {
    vec3 end = center + piece;
    if (project(min(center, end) - radius, max(center, end) + radius) && !looselyHidden()) result.b = 0.0;
    center = end;
  }
#endif
}
