// Follows `world.vert.glsl`, whose main is `unclipped` here. It measures how far the vertex is in front of the
// mirror or warp that the eye looks out of. Working back from the depth puts a snapped face where it truly is.
#ifdef CLIP
#undef main
out float vClearance;

void main() {
  unclipped();
  vec3 view = vec3((gl_Position.xy - gl_Position.w * uLensShift) / uLensScale, gl_Position.w);
  vClearance = dot(uClipPlane, vec4(view, (gl_Position.w - gl_Position.z) / (2.0 * uNear)));
}
#endif
