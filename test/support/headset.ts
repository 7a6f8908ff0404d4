import { resolve } from 'node:path';

const iwer = resolve(import.meta.dirname, '../../node_modules/iwer/build/iwer.min.js');

/**
 * Gives a page an emulated Quest 3 at `window.headset`; call it before the page loads. A 640×240 viewport
 * is 320×240 an eye. With `manual`, no frame runs until `window.runFrames(count)`, each 1/60 s after the last.
 * As a real one does, and the emulator alone does not, it refuses to give a viewport between frames.
 */
export async function installHeadset(page, { manual = false } = {}) {
  await page.addInitScript({ path: iwer });
  await page.addInitScript((byHand) => {
    window.headset = new IWER.XRDevice(IWER.metaQuest3, { stereoEnabled: true });
    window.headset.installRuntime({ forceInstall: true });
    const { requestAnimationFrame: request } = XRSession.prototype;
    const { getViewport } = XRWebGLLayer.prototype;
    let inFrame = false;
    XRSession.prototype.requestAnimationFrame = function (callback) {
      return request.call(this, (time, frame) => {
        inFrame = true;
        try {
          callback(time, frame);
        } finally {
          inFrame = false;
        }
      });
    };
    XRWebGLLayer.prototype.getViewport = function (view) {
      if (!inFrame) throw new DOMException('The frame is not active.', 'InvalidStateError');
      return getViewport.call(this, view);
    };
    if (!byHand) return;
    const waiting = new Map();
    let handle = 0;
    let now = 1000;
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => waiting.set(++handle, callback) && handle;
    window.cancelAnimationFrame = (old) => waiting.delete(old);
    window.runFrames = (count = 1) => {
      for (let frame = 0; frame < count; frame++) {
        now += 1000 / 60;
        for (const [due, callback] of [...waiting]) if (waiting.delete(due)) callback(now);
      }
    };
  }, manual);
}
