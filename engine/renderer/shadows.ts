/** The shadow map: the depth of the casting props and things, as the sun sees them. */
import type { Device } from './device.ts';
import { drawList } from './draws.ts';
import { type FrameView, SHADOW_SIZE, type ShadowView } from './frame.ts';
import { bindProps, drawProps } from './instancing.ts';
import { MASKED } from './passes.ts';
import { FEATURE, UNIT } from './programs.ts';
import { CASTING } from './prop-list.ts';
import { bindTexture, createFramebuffer, createStorage } from './textures.ts';
import { bindViewBlock } from './view-block.ts';

type ShadowMap = ReturnType<typeof createShadowMap>;

function createShadowMap(gl: WebGL2RenderingContext) {
  const texture = createStorage(gl, UNIT.uShadowMap, gl.DEPTH_COMPONENT16, SHADOW_SIZE, SHADOW_SIZE);
  const framebuffer = createFramebuffer(gl, gl.DEPTH_ATTACHMENT, texture);
  function destroy(): void {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  }
  return { texture, framebuffer, destroy };
}

export function bindShadowMap({ gl, resources }: Device, shadows: ShadowView): ShadowMap {
  const map = resources.find<ShadowMap>(shadows) ?? resources.add(shadows, createShadowMap(gl));
  bindTexture(gl, UNIT.uShadowMap, map.texture);
  return map;
}

export function drawShadowMap(device: Device, { eyes, props }: FrameView, shadows: ShadowView): void {
  const { gl } = device;
  gl.bindFramebuffer(gl.FRAMEBUFFER, bindShadowMap(device, shadows).framebuffer);
  gl.viewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
  gl.depthMask(true);
  gl.clear(gl.DEPTH_BUFFER_BIT);
  device.forgetState();
  device.features = FEATURE.CASTER;
  bindViewBlock(device, eyes[0]);
  if (props) bindProps(device, props);
  // A texel's slope and about a centimetre, so that no face shadows itself.
  gl.enable(gl.POLYGON_OFFSET_FILL);
  gl.polygonOffset(1.5, 16);
  for (let pass = 0; pass <= MASKED; pass++) {
    if (props) drawProps(device, props, pass, CASTING, CASTING);
    drawList(device, shadows.casters, pass);
  }
  gl.disable(gl.POLYGON_OFFSET_FILL);
  device.forgetState();
}
