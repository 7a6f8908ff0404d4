// Halves one mip of the depth pyramid into the next, or with DEPTH makes the first from the target's depth.
//
// A texel holds depths as their bits, which sort as the depths do. The first is the farthest of the 2x2 under
// it. The second is dilated: it also covers one more of those to the right and below. Every mip is a power of
// two across, and reads are clamped to the part in use, so an odd last row or column is kept.

uniform highp sampler2D uPicture;
uniform highp usampler2D uPyramid;
// The first and the last texel to read.
uniform ivec4 uSource;
uniform bool uDilates;

out uvec4 depths;

uint under(int x, int y) {
  ivec2 at = min(uSource.xy + ivec2(gl_FragCoord.xy) * 2 + ivec2(x, y), uSource.zw);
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
  if (uDilates) {
    uint sides = max(max(under(2, 0), under(2, 1)), max(under(0, 2), under(1, 2)));
    depths.y = max(max(sides, under(2, 2)), depths.x);
  }
#endif
}
