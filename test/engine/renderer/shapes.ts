/** Runs in the page, and gives it the walls, floors and textures that the renderer's tests draw. */
export function addShapes() {
  // At the default field of view H is 208, so at this depth four units are a pixel.
  window.onScreen = (left, top, right, bottom, scale = 1) => {
    const metres = (pixels) => ((pixels * 4 + 2) * scale) / 512;
    const depth = (-208 * 4 * scale) / 512;
    return lib.wall(
      metres(left - 160),
      -metres(bottom - 120),
      metres(right - 160),
      -metres(top - 120),
      depth,
    );
  };
  window.uvFrom = (low, high) => [
    [low, high],
    [high, high],
    [high, low],
    [low, low],
  ];
  window.flat = (colour) => lib.handTexture(4, 4, 4, () => colour);
  window.level = (y, reach) => [
    [-reach, y, reach],
    [reach, y, reach],
    [reach, y, -reach],
    [-reach, y, -reach],
  ];
}
