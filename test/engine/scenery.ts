/** Runs in the page, and gives it cubes to place and a short way to ask which rooms are drawn. */
export function addScenery() {
  window.roomsFrom = (game, pose, cull = {}) => {
    game.setOptions({ cull });
    game.player.pose = pose;
    game.draw();
    return `${game.stats.strategy}: ${game.stats.rooms.join(' ')}`;
  };
  window.cube = (color, half = 0.2) =>
    lib.handGeometry(lib.boxFaces([-half, -half, -half], [half, half, half], { color }));
  window.RED = [31, 0, 0];
  window.redCube = { ...cube([255, 0, 0]), lit: true };
}
