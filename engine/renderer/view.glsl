// What all of one eye's draws share. `view-block.ts` fills it. Lengths are in units, and view space is the
// console's: x right, y down, z forward.

struct Light {
  // From the eye.
  vec3 offset;
  float inverseRange;
  vec3 color;
  // How far a ray is within the cone, from 0 at its edge to 1, is dot(ray, axis) + coneStart.
  float coneStart;
  vec3 axis;
};

layout(std140) uniform View {
  ivec3 uEye;
  // The console's registers: the rows of its 4.12 rotation; H; and OFX and OFY, in 16.16.
  ivec3 uRight;
  ivec3 uDown;
  ivec3 uForward;
  int uScreenDistance;
  ivec2 uScreenOffset;
  // The same rotation unrounded, from an offset from uEye.
  mat3x4 uToView;
  // GL's projection: the scales, and where straight ahead lands.
  vec2 uLensScale;
  vec2 uLensShift;
  // In view space: the mirror or warp that the eye looks out of.
  vec4 uClipPlane;
  float uNear;
  float uAffine;
  float uTime;
  float uFogStart;
  // In five-bit steps.
  vec3 uFogColor;
  float uFogSlope;
  // What one five-bit step is in the framebuffer.
  float uColorStep;
  int uLightCount;
  ivec3 uShadowCenter;
  mat3x4 uToShadowCube;
  Light uLights[8];
  Light uFlashlight;
};

// How much of a light arrives along a ray that is `cone` of the way into its cone, after `reach` of its range.
float strength(float cone, float reach) {
  return clamp(cone, 0.0, 1.0) * max(0.0, 1.0 - reach);
}

// How much of it a face catches, from the cosine between the ray and the normal. Light wraps a little past the
// edge, so that a floor seen at a slant still catches a flashlight.
float catches(float slant) {
  return clamp(0.35 - slant, 0.0, 1.0);
}
