// Places, lights and fogs a vertex, and looks up its material. `programs.ts` lists the #defines, and
// `materials.ts` the bits of a material.

in ivec3 aPosition;
in vec2 aUv;
// Its fourth byte is the layer, plus 128 if the vertex is flat.
in vec4 aFront;
in vec3 aBack;
// Two bytes of the material's number, then the normal. They are one attribute, since Metal converts any that
// does not start on a multiple of four bytes.
in ivec4 aMaterialNormal;
#ifdef BILLBOARD
in vec2 aCorner;
#endif
#ifdef SKIN
in uvec4 aJoints;
in vec4 aWeights;
layout(std140) uniform Joints {
  mat3x4 uJoints[256];
};
#endif

uniform highp usampler2D uMaterials;
uniform vec3 uTint;
// Takes a normal to the share by which each channel is brighter there.
uniform mat3 uKeyLight;
uniform bool uFogged;
#ifdef PROP
// `prop-list.ts` lays these out.
uniform highp sampler2D uProps;
uniform highp isampler2D uList;
uniform highp sampler2D uOcclusion;
uniform int uFirstEntry;
uniform int uEndEntry;
// Of the model, in each instance.
uniform int uCopies;
uniform int uCopyVertices;
#else
// False for the level, which shares a program with things because compiling one is the slowest part of a load.
uniform bool uPlaced;
uniform vec3 uPosition;
uniform vec4 uRotation;
uniform vec3 uScale;
uniform vec3 uAmbient;
uniform int uLightMask;
#endif

// The next few are multiplied by this, which the fragment shader divides out again to undo GL's perspective correction.
#ifdef AFFINE
out float vQ;
#endif
// In a headset's antialiased layer a pixel's middle may miss a sliver, and colors carried on to it would sparkle.
centroid out vec3 vFront;
#ifdef BACK
centroid out vec3 vBack;
#endif
#ifdef FOG
centroid out float vFog;
#endif
#ifdef SKY
out float vSkyHeight;
flat out vec2 vSkyScroll;
#endif
#ifdef SHADOW
// Its place in the shadow map's cube, and whether it takes shadows.
out vec4 vShadow;
#endif
#ifdef FLASHLIGHT
// The way from the flashlight, in shares of its range, and that way's dot products with the normal and the axis.
out vec4 vBeam;
out float vAlongBeam;
// Software GL is slow to read a uniform for each pixel, so these come with the triangle.
flat out vec3 vBeamColor;
flat out float vConeStart;
#ifdef FOG
// How much of its light gets through the fog.
out float vClear;
#endif
#endif
#ifdef FADE
flat out int vSixteenths;
#endif
#if defined(MASKED) || defined(BLENDED) || defined(WRAPS) || defined(SKY)
flat out int vFlags;
#endif
#ifndef PLAIN
out vec2 vUv;
// Its texture's size, and where that is in the atlas: x, y and the page.
flat out vec2 vSize;
flat out vec3 vCell;
#ifdef FILTER
// The most texels that a pixel is taken to span. Any more would reach a mip that mixes textures.
flat out float vLongestSpan;
#endif
#endif
// Each variant must round a position alike, or passes would crack apart and decals flicker.
invariant gl_Position;

const float UNITS_PER_METRE = 512.0;
// Nearer than this, mapping is perspective-correct.
const float WARP_FLOOR = 384.0;
const float FARTHEST_SLIDE = 256.0;

struct Placement {
  bool placed;
  vec3 position;
  vec4 rotation;
  vec3 scale;
  vec3 ambient;
  int lightMask;
};

#ifdef PROP
// Returns false for a copy that is past the end of its run, or that the retest found hidden.
bool findProp(out Placement prop) {
  int copy = min(int((float(gl_VertexID) + 0.5) / float(uCopyVertices)), uCopies - 1);
  int index = uFirstEntry + gl_InstanceID * uCopies + copy;
  if (index >= uEndEntry) return false;
  ivec2 entry = texelFetch(uList, ivec2(index & 1023, gteOver(index, 1024)), 0).xy;
#ifdef FADE
  vSixteenths = entry.y & 31;
  if (texelFetch(uOcclusion, ivec2(entry.y >> 6 & 1023, entry.y >> 16), 0).g > 0.5) return false;
#endif
  ivec2 row = ivec2(entry.x * 4 & 2047, gteOver(entry.x, 512) & 2047);
  vec4 first = texelFetch(uProps, row, 0);
  prop = Placement(
    true,
    first.xyz,
    texelFetch(uProps, row + ivec2(1, 0), 0),
    texelFetch(uProps, row + ivec2(2, 0), 0).xyz,
    vec3(ivec3(first.w * (1.0 / vec3(1, 256, 65536))) & 255) / 128.0,
    gteOver(entry.x, 0x100000));
  return true;
}
#endif

#ifdef LAMPS
vec3 lampLit(int side, vec3 color);
#endif

vec3 turn(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// Not of unit length.
vec3 unfoldNormal(vec2 folded) {
  vec3 n = vec3(folded, 127.0 - abs(folded.x) - abs(folded.y));
  n.xy += min(n.z, 0.0) * (step(0.0, n.xy) * 2.0 - 1.0);
  return n;
}

// From an offset from uEye to view space. With snapping on, it lands on the console's pixel.
vec3 toView(ivec3 offset) {
#ifndef SNAP
  return vec4(offset, 1.0) * uToView;
#else
  ivec3 rotated = gteRotate(uRight, uDown, uForward, offset);
  vec3 view = vec3(rotated);
  ivec2 pixel;
  // The console samples a pixel at its corner and GL at its middle, so the vertex goes to the middle.
  if (gteProject(rotated, uScreenDistance, uScreenOffset, pixel)) {
    view.xy = (vec2(pixel) + 0.5 - vec2(uScreenOffset) / 65536.0) * (view.z / float(uScreenDistance));
  }
  return view;
#endif
}

// Snapping moves a vertex across the screen and keeps its depth, which tilts the face, so a floor would show
// through its rug. This gives what to divide the depth by, for the vertex to meet its face's plane again and then
// to be lifted off it by its layer.
float depthDivisor(vec3 offset, vec3 normal, vec3 view) {
  float distance = dot(normal, offset);
  float inverse = distance / (distance * distance + 1.0);
  float divisor = 1.0;
  float layer = aFront.a;
  if (layer >= 128.0) {
    layer -= 128.0;
#if defined(SNAP) && !defined(SKIN)
    // A face that is nearly edge on would slide a long way, and through the wall that hides it.
    float most = min(0.25, FARTHEST_SLIDE / (abs(view.z) + 1.0));
    divisor += clamp((dot(vec4(normal, 0) * uToView, view) - distance) * inverse, -most, most);
#endif
  }
  // Just past the rasterizer's rounding, since any more shows through the foot of a thin wall. Rounding to units
  // also takes the corners of a slanting face off its plane.
  float lift = layer * (0.1 + abs(view.z) / 4096.0);
  if (layer > 0.0 && dot(abs(normal), vec3(1)) > 1.005) lift += 1.5 + layer * 0.4;
  return divisor + min(lift * abs(inverse), 0.1);
}

void main() {
#ifdef PROP
  // A prop is dropped by leaving it outside the view.
  gl_Position = vec4(2, 2, 2, 1);
  Placement at;
  if (!findProp(at)) return;
#else
  Placement at = Placement(uPlaced, uPosition, uRotation, uScale, uAmbient, uLightMask);
#endif

  ivec3 position = aPosition;
  vec3 normal = unfoldNormal(vec2(aMaterialNormal.zw));
  if (at.placed) {
    vec3 local = vec3(position);
#ifdef SKIN
    mat3x4 skin = uJoints[aJoints.x] * aWeights.x + uJoints[aJoints.y] * aWeights.y
      + uJoints[aJoints.z] * aWeights.z + uJoints[aJoints.w] * aWeights.w;
    local = vec4(local, UNITS_PER_METRE) * skin;
    normal = vec4(normal, 0) * skin + 1e-9;
#endif
    local = turn(at.rotation, local * at.scale);
#ifdef BILLBOARD
    local += (aCorner.x * uToView[0].xyz - aCorner.y * uToView[1].xyz) * abs(at.scale.x);
    normal = -uToView[2].xyz;
#else
    // A model may be scaled flat, and dividing by zero is undefined.
    normal = turn(at.rotation, normal / (at.scale + 1e-9));
#endif
    position = ivec3(round(local)) + ivec3(round(at.position * UNITS_PER_METRE));
  }
  normal = normalize(normal);
  vec3 offset = vec3(position - uEye);

#if defined(SHADOW) || defined(CASTER)
  vec3 inCube = vec4(position - uShadowCenter, 1) * uToShadowCube;
#endif
#ifdef CASTER
  // One that is nearer the light than the cube is pressed onto its face.
  gl_Position = vec4(inCube.xy, max(inCube.z, -0.999), 1);
#else
  vec3 view = toView(position - uEye);
  // There is no far plane.
  gl_Position = vec4(view.xy * uLensScale + view.z * uLensShift, view.z - 2.0 * uNear * depthDivisor(offset, normal, view), view.z);
#endif

  ivec4 material = ivec4(texelFetch(uMaterials, aMaterialNormal.xy & 255, 0));
  int flags = material.y;
  bool lit = (flags & UNLIT_BIT) == 0;
#if defined(MASKED) || defined(BLENDED) || defined(WRAPS) || defined(SKY)
  vFlags = flags;
#endif
#ifndef PLAIN
  vCell = vec3(material.x & 2047, gteOver(material.x, 2048) & 2047, gteOver(material.x, 0x400000));
  vSize = vec2((ivec2(flags, gteOver(flags, 256)) & 255) + 1);
#ifdef FILTER
  vLongestSpan = min(vSize.x, vSize.y) * 2.0 - 1.0;
#endif
#endif
#ifdef SHADOW
  // The level casts nothing here, so a wall's dark side would show the shadows that fall on its other.
  bool facesAway = !at.placed && (flags & DOUBLE_BIT) == 0 && dot(normal, uToShadowCube[2].xyz) > 0.0;
  vShadow = vec4(inCube * 0.5 + 0.5, lit && !facesAway);
#endif

  vec3 front = aFront.rgb;
#ifdef BILLBOARD
  vec3 back = aFront.rgb;
#else
  vec3 back = aBack;
#endif
#if defined(LAMPS) && !defined(CASTER)
  front = lampLit(0, front);
#ifdef BACK
  back = lampLit(1, back);
#endif
#endif
  if (lit) {
    vec3 key = uKeyLight * normal;
    front *= at.ambient * max(1.0 + key, 0.0);
    back *= at.ambient * max(1.0 - key, 0.0);
    // Props are many, so those of a view with no moving light have a variant with no loop.
#if !defined(PROP) || defined(FLASHLIGHT)
    for (int i = 0, bit = 1; i < uLightCount && bit <= at.lightMask; i++, bit *= 2) {
      if ((at.lightMask & bit) == 0) continue;
      vec3 ray = offset - uLights[i].offset;
      float reach = length(ray) + 1.0;
      ray /= reach;
      vec3 light = uLights[i].color * strength(dot(ray, uLights[i].axis) + uLights[i].coneStart, reach * uLights[i].inverseRange);
      float slant = dot(ray, normal);
      front += light * catches(slant);
      back += light * catches(-slant);
    }
#endif
  }

  // q = w makes mapping affine. That means nothing for a vertex behind the eye or far off the screen, and
  // would smear a large face across it, so there q follows the vertex's distance instead.
  float q = 1.0;
#ifdef AFFINE
  vec3 extent = abs(gl_Position.xyw) * vec3(0.5, 0.5, 1.0);
  q = mix(1.0, max(max(extent.x, extent.y), max(extent.z, WARP_FLOOR)) / WARP_FLOOR, uAffine);
#endif
  // Two widths, so that a mirrored texture does not jump.
  vec2 scroll = mod(vec2(material.zw - 0x4000) / 1024.0 * uTime, 2.0);
  // The bias keeps a vertex that lies on a texel's edge from rounding into the texel before.
  vec2 uv = aUv + scroll + 1.0 / 65536.0;
  float fog = 0.0;
#ifdef FOG
  if (uFogged) fog = clamp((view.z - uFogStart) * uFogSlope, 0.0, 1.0);
#endif
#ifdef SKY
  vSkyHeight = offset.y;
  vSkyScroll = scroll;
  if ((flags & SKY_BIT) != 0) {
    q = 1.0;
    uv = offset.xz;
    fog = 0.0;
  }
#endif
#ifdef AFFINE
  vQ = q;
#endif
#ifndef PLAIN
  vUv = uv * q;
#endif
  vec3 gain = uTint * ((1.0 - fog) * q);
  vFront = min(front, 255.0) * gain;
#ifdef BACK
  vBack = min(back, 255.0) * gain;
#endif
#ifdef FOG
  // Light that is added or subtracted fades to nothing, not to the fog's color.
  vFog = (flags & BLEND_BITS) > 1 << BLEND_SHIFT ? 0.0 : fog * q;
#endif
#ifdef FLASHLIGHT
  vec3 beam = (offset - uFlashlight.offset) * uFlashlight.inverseRange;
  vBeam = vec4(beam, dot(beam, normal));
  vAlongBeam = dot(beam, uFlashlight.axis);
  vBeamColor = uFlashlight.color * uTint * float(lit && (at.lightMask & FLASHLIGHT_BIT) != 0);
  vConeStart = uFlashlight.coneStart;
#ifdef FOG
  vClear = 1.0 - fog;
#endif
#endif
}
