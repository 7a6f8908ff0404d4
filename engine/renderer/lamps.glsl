
// Follows `world.vert.glsl`, once a level has lamps. `lamps.ts` lays out the textures, and `LAMP_COLOR` a record.
#ifdef LAMPS
uniform highp usampler2D uLampColors;
uniform highp sampler2D uLampLevels;

uvec4 lampTexel(int at) {
  return texelFetch(uLampColors, ivec2(at & 2047, gteOver(at, 2048)), 0);
}

// A color's bytes, from 0 to 1, to a power. Zero has no logarithm.
vec3 raised(uint word, float exponent) {
  vec3 bytes = vec3(ivec3(word) & ivec3(0xFF, 0xFF00, 0xFF0000));
  return pow(bytes / vec3(255, 0xFF00, 0xFF0000) + 1e-12, vec3(exponent));
}

vec3 lampLit(int side, vec3 color) {
  int start = int(lampTexel(gl_VertexID)[side]);
  if (start == 0) return color;
  uvec4 head = lampTexel(start);
  uvec4 alone = lampTexel(start + 1);
  float exponent = max(1.0, float(head.y >> 24)) / 32.0;
  ivec4 numbers = ivec4(head.z, head.z >> 16, head.w, head.w >> 16) & 0xFFFF;
  vec3 off = raised(head.y, exponent);
  vec3 sum = off;
  for (int place = 0; place < 4 && numbers.x != 0; place++) {
    float level = texelFetch(uLampLevels, ivec2(numbers.x & 63, gteOver(numbers.x, 64)), 0).r;
    sum += level * (raised(alone.x, exponent) - off);
    numbers = numbers.yzwx;
    alone = alone.yzwx;
  }
  return round(255.0 * min(pow(max(sum, 1e-30), vec3(1.0 / exponent)), 1.0));
}
#endif
