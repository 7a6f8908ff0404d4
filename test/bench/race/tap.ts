/**
 * A tap on GL's draw calls, the same for every engine. It counts them, and can drop them, so that an engine's
 * script can be warmed up by far more frames than software GL has time to draw.
 */
export const tap = { drawCalls: 0, triangles: 0, dropping: false };

const prototype = WebGL2RenderingContext.prototype;
const { drawElements, drawElementsInstanced, drawArrays, drawArraysInstanced, clear, TRIANGLES } = prototype;

function passes(mode: number, corners: number): boolean {
  tap.drawCalls++;
  if (mode === TRIANGLES) tap.triangles += corners / 3;
  return !tap.dropping;
}

Object.assign(prototype, {
  drawElements(mode, count, type, offset) {
    if (passes(mode, count)) drawElements.call(this, mode, count, type, offset);
  },
  drawElementsInstanced(mode, count, type, offset, instances) {
    if (passes(mode, count * instances))
      drawElementsInstanced.call(this, mode, count, type, offset, instances);
  },
  drawArrays(mode, first, count) {
    if (passes(mode, count)) drawArrays.call(this, mode, first, count);
  },
  drawArraysInstanced(mode, first, count, instances) {
    if (passes(mode, count * instances)) drawArraysInstanced.call(this, mode, first, count, instances);
  },
  clear(mask) {
    if (!tap.dropping) clear.call(this, mask);
  },
});
