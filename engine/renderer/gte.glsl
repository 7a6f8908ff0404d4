// The console's perspective transform (RTPS), bit for bit, in 32-bit integers. Its accumulators are wider
// than that, so each wide product is taken in two halves and nothing here overflows.

// The rows of a 4.12 rotation times an offset from the eye, floored. Exact out to 2^30 units.
ivec3 gteRotate(ivec3 right, ivec3 down, ivec3 forward, ivec3 offset) {
  ivec3 high = offset >> 12;
  ivec3 low = offset & 4095;
  ivec3 x = ivec3(right.x, down.x, forward.x);
  ivec3 y = ivec3(right.y, down.y, forward.y);
  ivec3 z = ivec3(right.z, down.z, forward.z);
  return x * high.x + y * high.y + z * high.z + ((x * low.x + y * low.y + z * low.z) >> 12);
}

// h / depth with 16 fraction bits: a guess from a table of 257 reciprocals, and one Newton step.
// Needs 0 < depth < 65536 and h < 2 * depth.
int gteDivide(int h, int depth) {
  // A float's exponent counts the leading zeros.
  int shift = 142 - (floatBitsToInt(float(depth)) >> 23);
  int n = h << shift;
  int d = depth << shift;
  // The table's entry, plus 257, from the formula that fills it: cheaper than a fetch.
  int guess = max(257, (0x40000 / (((d - 0x7FC0) >> 7) + 256) + 1) >> 1);
  int error = (0x2000080 - d * guess) >> 8;
  int reciprocal = (0x80 + error * guess) >> 8;
  return min(0x1FFFF, (n * (reciprocal >> 8) + ((n * (reciprocal & 255) + 0x8000) >> 8)) >> 8);
}

// The pixel that a view-space point lands on. `h` is under 65536; `centre` is OFX and OFY, in 16.16.
// Returns false wherever the console would saturate.
bool gteProject(ivec3 view, int h, ivec2 centre, out ivec2 pixel) {
  ivec3 kept = clamp(view, ivec3(-32768, -32768, (h >> 1) + 1), ivec3(32767, 32767, 65535));
  int scale = gteDivide(h, kept.z);
  pixel = ((scale >> 8) * kept.xy + (((scale & 255) * kept.xy + centre) >> 8)) >> 8;
  return kept == view && pixel == clamp(pixel, -1024, 1023);
}
