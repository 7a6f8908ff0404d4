// The console's perspective transform (RTPS), bit for bit, in 32-bit integers. Its accumulators are wider
// than that, so each wide product is taken in two halves and nothing here overflows.

// A shift to the right, as the floor of a division by a power of two. It is exact, since no result here has
// more than a float's 24 bits. SwiftShader shifts one lane at a time, which is several times slower.
int gteOver(int value, int power) {
  return int(float(value & -power) * (1.0 / float(power)));
}

ivec3 gteOver(ivec3 value, int power) {
  return ivec3(gteOver(value.x, power), gteOver(value.y, power), gteOver(value.z, power));
}

// The rows of a 4.12 rotation times an offset from the eye, floored. Exact out to 2^30 units.
ivec3 gteRotate(ivec3 right, ivec3 down, ivec3 forward, ivec3 offset) {
  ivec3 high = gteOver(offset, 4096);
  ivec3 low = offset & 4095;
  ivec3 x = ivec3(right.x, down.x, forward.x);
  ivec3 y = ivec3(right.y, down.y, forward.y);
  ivec3 z = ivec3(right.z, down.z, forward.z);
  return x * high.x + y * high.y + z * high.z + gteOver(x * low.x + y * low.y + z * low.z, 4096);
}

// h / depth with 16 fraction bits: a guess from a table of 257 reciprocals, and one Newton step.
// Needs 0 < depth < 65536 and h < 2 * depth.
int gteDivide(int h, int depth) {
  // A float's exponent counts the leading zeros, and this shifts them out.
  int shift = int(32768.0 / intBitsToFloat(floatBitsToInt(float(depth)) & 0x7F800000) + 0.5);
  int n = h * shift;
  int d = depth * shift;
  // The table's entry, plus 257, from the formula that fills it: cheaper than a fetch.
  int guess = max(257, int(131072.25 / float(gteOver(d - 0x7FC0, 128) + 256) + 0.5));
  int error = gteOver(0x2000080 - d * guess, 256);
  int reciprocal = gteOver(0x80 + error * guess, 256);
  return min(0x1FFFF, gteOver(n * gteOver(reciprocal, 256) + gteOver(n * (reciprocal & 255) + 0x8000, 256), 256));
}

// The pixel that a view-space point lands on. `h` is under 65536; `centre` is OFX and OFY, in 16.16.
// Returns false wherever the console would saturate.
bool gteProject(ivec3 view, int h, ivec2 centre, out ivec2 pixel) {
  ivec3 kept = clamp(view, ivec3(-32768, -32768, gteOver(h, 2) + 1), ivec3(32767, 32767, 65535));
  int scale = gteDivide(h, kept.z);
  pixel = gteOver(gteOver(scale, 256) * kept + gteOver((scale & 255) * kept + centre.xyy, 256), 256).xy;
  return kept == view && pixel == clamp(pixel, -1024, 1023);
}
