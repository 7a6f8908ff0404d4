import { corridor, picture, stage } from '../stage.ts';

export { ui } from '../../../engine/index.ts';
export * from '../stage.ts';

/** A row of rooms with a door in the first doorway, in which all that is drawn is solid. */
export async function house(options = {}, config = {}) {
  const pack = corridor(4, { doors: [0], spawn: [0, 1.5, -2, 0, 0] });
  const { vertices, indices } = pack.level;
  const words = new Int32Array(vertices.buffer);
  pack.level.collision = Int32Array.from(
    [...indices].flatMap((vertex) => [...words.subarray(vertex * 8, vertex * 8 + 3)]),
  );
  pack.entities[0].solid = true;
  headset.controllers.right.quaternion.set(0, 0, 0, 1);
  headset.position.set(0, 1.6, 0);
  headset.quaternion.set(0, 0, 0, 1);
  window.game = await stage(pack, options, config);
  game.start();
}

/** Runs frames without drawing them, which is most of their cost. */
export function pass(frames) {
  game.camera.active = false;
  const undos = ['drawElements', 'drawArrays', 'clear'].map((name) =>
    patch(WebGL2RenderingContext.prototype, name, { value() {} }),
  );
  runFrames(frames);
  for (const undo of undos) undo();
  game.camera.active = true;
}

/** Runs a frame, and reads both eyes from the layer's framebuffer. The top row is first. */
export function eyes(framebuffer = null) {
  runFrames(1);
  const gl = game.canvas.getContext('webgl2');
  const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
  const rows = new Uint8Array(width * height * 4);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rows);
  const data = new Uint8Array(rows.length);
  for (let y = 0; y < height; y++)
    data.set(rows.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
  return picture({ data, width, height });
}

export function tilt(hand, x, y, frames) {
  headset.controllers[hand].updateAxes('thumbstick', x, y);
  pass(frames);
  headset.controllers[hand].updateAxes('thumbstick', 0, 0);
  pass(3);
}

export function click(hand, button) {
  for (const value of [1, 0]) {
    headset.controllers[hand].updateButtonValue(button, value);
    pass(3);
  }
}

/** Replaces a method or a getter until the returned function is called. */
export function patch(target, name, descriptor) {
  const own = Object.getOwnPropertyDescriptor(target, name);
  Object.defineProperty(target, name, { configurable: true, ...descriptor });
  return () => (own ? Object.defineProperty(target, name, own) : delete target[name]);
}
