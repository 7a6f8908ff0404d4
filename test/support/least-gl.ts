/**
 * Runs in a page before it loads, and makes its WebGL2 the least that the specification allows: no extension,
 * and the smallest limits. Going past one throws. Tests may still lose the context, and name the renderer.
 */
export function leastGl() {
  const { prototype } = WebGL2RenderingContext;
  const FOR_TESTS = ['WEBGL_lose_context', 'WEBGL_debug_renderer_info'];
  const wraps = {
    getSupportedExtensions: () => FOR_TESTS,
    getExtension: (call, name) => (FOR_TESTS.includes(name) ? call() : null),
    getParameter: (call, name) => (name === prototype.MAX_TEXTURE_SIZE ? call() && 2048 : call()),
  };
  const SIDE = 2048;
  /** For each call, the most that its arguments may be, by position. */
  const MOST = {
    texImage2D: { 3: SIDE, 4: SIDE },
    texStorage2D: { 3: SIDE, 4: SIDE },
    texStorage3D: { 3: SIDE, 4: SIDE, 5: 256 },
    renderbufferStorage: { 2: SIDE, 3: SIDE },
    activeTexture: { 0: prototype.TEXTURE0 + 31 },
    enableVertexAttribArray: { 0: 15 },
  };
  for (const [name, limits] of Object.entries(MOST)) {
    wraps[name] = (call, ...details) => {
      // The short form takes a canvas, which has the size.
      const { width, height } = details.at(-1) ?? {};
      const sizes = width ? { 3: width, 4: height } : details;
      for (const [at, most] of Object.entries(limits)) {
        if (sizes[at] > most) throw new Error(`${name} was given ${sizes[at]}, and only ${most} is certain.`);
      }
      return call();
    };
  }
  for (const [name, wrap] of Object.entries(wraps)) {
    const real = prototype[name];
    prototype[name] = function (...details) {
      return wrap(() => real.apply(this, details), ...details);
    };
  }
}
