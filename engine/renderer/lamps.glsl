
// Follows `world.vert.glsl`, once a level has lamps. `lamps.ts` lays out the textures.
#ifdef LAMPS
uniform highp sampler2D uLampColors;
uniform highp sampler2D uLampLevels;

vec4 lampTexel(int at) {
  return texelFetch(uLampColors, ivec2(at & 2047, gteOver(at, 2048)), 0);
}

vec3 lampLit(int side, vec3 color) {
  int at = int(lampTexel(gl_VertexID)[side]);
  if (at == 0) return color;
  vec3 sum = vec3(0);
  vec4 term;
  do {
    term = lampTexel(at++);
    // The last term takes number 0, which is no lamp's and so always at 1.
    int number = int(max(term.a, 0.0));
    sum += term.rgb * texelFetch(uLampLevels, ivec2(number & 63, gteOver(number, 64)), 0).r;
  } while (term.a > 0.0);
  // Zero has no logarithm.
  return round(255.0 * min(pow(max(sum, 1e-30), vec3(-term.a)), 1.0));
}
#endif
