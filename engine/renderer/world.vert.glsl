// Places, lights and fogs a vertex, and looks up its material. View space is the console's: x right, y down,
// z forward, in units. `programs.ts` lists the #defines, and `materials.ts` the bits of a material.

layout(location = 0) in ivec3 aPosition;
layout(location = 1) in vec2 aUv;
layout(location = 2) in vec3 aFront;
layout(location = 3) in vec3 aBack;
layout(location = 4) in uint aMaterial;
layout(location = 5) in vec2 aNormal;
#ifdef PROP
// `props/table.ts` and `props/selection.ts` lay these out.
uniform highp sampler2D uProps;
uniform highp isampler2D uList;
uniform highp sampler2D uVerdicts;
// The first and end entries of the list, the copies of the model in an instance, and the vertices in a copy.
uniform ivec4 uBatch;
#ifdef FADE
flat out int vFade;
#endif
#endif

// Three rows of the rotation and the eye. Their fourth words are H, OFX, OFY and whether to snap.
uniform ivec4 uFixed[4];
// Three rows of the view matrix; the lens; near plane, warp, time and count of lights; fog start and slope.
uniform vec4 uView[6];
// For each light: offset from the eye and 1 / range; colour; axis, scaled to the cone's soft edge, and its start.
uniform vec4 uLights[24];
// A tint, and how much fog applies; a place, and 1 unless this is the level; a rotation; a scale; a light.
uniform vec4 uThing[5];
uniform highp usampler2D uMaterials;
// Three rows that take an offset from the fourth into the shadow map's cube.
uniform vec4 uSun[4];

// Each is multiplied by vUv.z, which the fragment shader divides out again to undo GL's perspective correction.
out vec3 vUv;
// In a headset's antialiased layer a pixel's middle may miss a sliver, and colours carried on to it would sparkle.
centroid out vec3 vFront;
#ifdef BACK
centroid out vec3 vBack;
#endif
#ifdef FOG
centroid out float vFog;
#endif
#ifdef SKY
// How far above the eye it is, and the scroll.
out vec3 vSky;
#endif
#ifdef SHADOW
// Its place in the shadow map's cube, and whether it takes shadows.
out vec4 vShadow;
#endif
// Each variant must round a position alike, or passes would crack apart and decals flicker.
invariant gl_Position;
// Where its texture is in the atlas, and its flags; the texture's size, and where its palette starts.
flat out ivec4 vCell;
flat out vec3 vSize;

// Nearer than this, in units, mapping is perspective-correct.
const float WARP_FLOOR = 384.0;
// The side from which a model without baked light is brightest, so that its shape shows.
const vec3 KEY_LIGHT = vec3(0.11, 0.24, 0.07);

// The level and the things share a program, since compiling one is the slowest part of a load.
bool placed;
vec4 rotation;
vec3 stretch;

vec3 turn(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 normal() {
  vec3 n = vec3(aNormal, 127.0 - abs(aNormal.x) - abs(aNormal.y));
  n.xy += min(n.z, 0.0) * (step(0.0, n.xy) * 2.0 - 1.0);
  // A model may be scaled flat, and dividing by zero is undefined.
  if (placed) n = turn(rotation, n / (stretch + 1e-9));
  return normalize(n);
}

void main() {
#ifdef PROP
  // A prop is dropped by leaving it outside the view.
  gl_Position = vec4(2, 2, 2, 1);
  int index = uBatch.x + gl_InstanceID * uBatch.z + min(int((float(gl_VertexID) + 0.5) / float(uBatch.w)), uBatch.z - 1);
  if (index >= uBatch.y) return;
  ivec2 entry = texelFetch(uList, ivec2(index & 1023, gteOver(index, 1024)), 0).xy;
#ifdef FADE
  vFade = entry.y & 31;
  if (texelFetch(uVerdicts, ivec2(entry.y >> 6 & 1023, entry.y >> 16), 0).g > 0.5) return;
#endif
  ivec2 row = ivec2(entry.x * 4 & 2047, gteOver(entry.x, 512));
  vec4 place = texelFetch(uProps, row, 0);
  placed = true;
  vec3 ambient = vec3(ivec3(place.w * (1.0 / vec3(1, 256, 65536))) & 255) / 128.0;
  rotation = texelFetch(uProps, row + ivec2(1, 0), 0);
  stretch = texelFetch(uProps, row + ivec2(2, 0), 0).xyz;
#else
  vec4 place = uThing[1];
  placed = place.w > 0.0;
  rotation = uThing[2];
  stretch = uThing[3].xyz;
  vec3 ambient = uThing[4].rgb;
#endif
  ivec3 position = aPosition;
  if (placed) position = ivec3(round(turn(rotation, vec3(position) * stretch))) + ivec3(round(place.xyz * 512.0));
  ivec3 whole = position - uFixed[3].xyz;
  vec3 offset = vec3(whole);
  vec3 view;
#if defined(SHADOW) || defined(CASTER)
  vec3 sunlit = vec4(position - ivec3(uSun[3]), 1) * mat3x4(uSun[0], uSun[1], uSun[2]);
#endif
#ifdef CASTER
  // One that is nearer the light than the cube is pressed onto its face.
  gl_Position = vec4(sunlit.xy, max(sunlit.z, -0.999), 1);
#else
  if (uFixed[3].w == 0) {
    view = vec4(offset, 1.0) * mat3x4(uView[0], uView[1], uView[2]);
  } else {
    ivec3 rotated = gteRotate(uFixed[0].xyz, uFixed[1].xyz, uFixed[2].xyz, whole);
    ivec2 centre = ivec2(uFixed[1].w, uFixed[2].w);
    ivec2 pixel;
    view = vec3(rotated);
    // The console samples a pixel at its corner and GL at its middle, so the vertex goes to the middle.
    if (gteProject(rotated, uFixed[0].w, centre, pixel)) {
      view.xy = (vec2(pixel) + 0.5 - vec2(centre) / 65536.0) * (view.z / float(uFixed[0].w));
    }
  }
  // There is no far plane.
  gl_Position = vec4(view.xy * uView[3].xy + view.z * uView[3].zw, view.z - 2.0 * uView[4].x, view.z);
#endif

  ivec4 material = ivec4(texelFetch(uMaterials, ivec2(aMaterial & 255u, gteOver(int(aMaterial), 256)), 0));
  int flags = material.y;
  vCell = ivec4(material.x & 2047, gteOver(material.x, 2048) & 2047, gteOver(material.x, 0x400000), flags);
  vSize = vec3((ivec2(flags, gteOver(flags, 256)) & 255) + 1, material.z);
#ifdef SHADOW
  vShadow = vec4(sunlit * 0.5 + 0.5, (flags & UNLIT_BIT) == 0);
  // The level casts nothing here, so a wall's dark side would show the shadows that fall on its other.
  if (!placed && (flags & DOUBLE_BIT) == 0 && dot(normal(), uSun[2].xyz) > 0.0) vShadow.w = 0.0;
#endif
  vec3 front = aFront;
  vec3 back = aBack;
  if ((flags & UNLIT_BIT) == 0) {
    float shape = (flags & SHADED_BIT) == 0 ? 0.0 : dot(normal(), KEY_LIGHT);
    front *= ambient * (1.0 + shape);
    back *= ambient * (1.0 - shape);
#ifdef LIGHTS
    vec3 facing = normal();
    for (int i = 0; i < int(uView[4].w) * 3; i += 3) {
      vec3 ray = offset - uLights[i].xyz;
      float reach = length(ray) + 1.0;
      ray /= reach;
      float cone = clamp(dot(vec4(ray, 1.0), uLights[i + 2]), 0.0, 1.0);
      vec3 light = uLights[i + 1].rgb * cone * max(0.0, 1.0 - reach * uLights[i].w);
      // Wrapped a little past the edge, so that a floor seen at a slant still catches a flashlight.
      float slant = dot(ray, facing);
      front += light * clamp(0.35 - slant, 0.0, 1.0);
      back += light * clamp(0.35 + slant, 0.0, 1.0);
    }
#endif
  }

  // q = w makes mapping affine. That means nothing for a vertex behind the eye or far off the screen, and
  // would smear a large face across it, so there q follows the vertex's distance instead.
  vec3 extent = abs(gl_Position.xyw) * vec3(0.5, 0.5, 1.0);
  float q = mix(1.0, max(max(extent.x, extent.y), max(extent.z, WARP_FLOOR)) / WARP_FLOOR, uView[4].y);
  vec2 scroll = vec2((ivec2(material.w, gteOver(material.w, 0x8000)) & 0x7FFF) - 0x4000) / 1024.0;
  // Two widths, so that a mirrored texture does not jump.
  scroll = mod(scroll * uView[4].z, 2.0);
  // The bias keeps a vertex that lies on a texel's edge from rounding into the texel before.
  vec2 uv = aUv + scroll + 1.0 / 65536.0;
  float fog = 0.0;
#ifdef FOG
  fog = clamp((view.z - uView[5].x) * uView[5].y, 0.0, 1.0) * uThing[0].w;
#endif
#ifdef SKY
  vSky = vec3(offset.y, scroll);
  if ((flags & SKY_BIT) != 0) {
    q = 1.0;
    uv = offset.xz;
    fog = 0.0;
  }
#endif
  vUv = vec3(uv * q, q);
  vec3 scale = uThing[0].rgb * ((1.0 - fog) * q);
  vFront = min(front, 255.0) * scale;
#ifdef BACK
  vBack = min(back, 255.0) * scale;
#endif
#ifdef FOG
  // Light that is added or subtracted fades to nothing, not to the fog's colour.
  vFog = (flags >> BLEND_SHIFT & 7) > 1 ? 0.0 : fog * q;
#endif
}
