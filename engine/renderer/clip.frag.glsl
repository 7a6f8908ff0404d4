// Follows `world.frag.glsl`. WebGL2 has no clip planes, and a tilted near plane leaves depth too coarse at arm's length.
#ifdef CLIP
#undef main
in float vClearance;

void main() {
  unclipped();
  if (vClearance < 0.0) discard;
}
#endif
