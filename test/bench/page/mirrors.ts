/** The page of `test/bench/mirrors.ts`. */
import { createGame, findWarp, lookAlong, mirrors, turnByAngles, warps } from '../../../engine/index.ts';

/** The middles of the hall, the dining room, the library and the gallery, looking each way. */
const POSES = [
  [0, 1.6, 2],
  [-10, 2, 3.5],
  [18, 1.6, 2],
  [15, 6.1, -8],
].flatMap((place) => [0, 90, 180, 270].map((yaw) => [...place, yaw, 0]));
const DISTANCE = 0.8;

const open = (pack, use, options = {}) =>
  createGame({ canvas: document.createElement('canvas'), packs: [`${pack}.roompack`], use, options });

/** Holds the first pane before the camera, half as wide and half as high as the picture. */
function holdUp(game, [x, y, z, yaw]) {
  const pane = game.things.find(({ entity }) => entity?.name === 'pane0');
  const half = (DISTANCE * Math.tan((game.options.fov * Math.PI) / 360)) / 2;
  pane.position = lookAlong([0, 0, 0], { yaw, pitch: 0 }).map(
    (part, axis) => [x, y, z][axis] + part * DISTANCE,
  );
  pane.scale = [(half * game.size[0]) / game.size[1], half, 1];
  turnByAngles(pane.rotation, yaw);
}

function time(game, held) {
  const pixel = new Uint8Array(4);
  const gl = game.canvas.getContext('webgl2');
  let triangles = 0;
  const start = performance.now();
  for (const pose of POSES) {
    if (held) holdUp(game, pose);
    game.player.pose = pose;
    for (let frame = 0; frame < 3; frame++) game.draw();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    triangles += game.stats.triangles;
  }
  return [(performance.now() - start) / POSES.length / 3, Math.round(triangles / POSES.length)];
}

const median = (values) => Number(values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(2));

export async function measure(rounds) {
  const cases = [
    ['A mirror over a quarter of the screen', await open(1, []), await open(1, [mirrors()]), true],
    ['100 mirrors out of sight', await open(0, []), await open(100, [mirrors()]), false],
  ];
  return cases.map(([name, plain, mirrored, held]) => {
    const times = Array.from({ length: rounds + 1 }, () => [time(plain, held), time(mirrored, held)]).slice(
      1,
    );
    return {
      case: name,
      'ms without': median(times.map(([[without]]) => without)),
      'ms with': median(times.map(([, [withIt]]) => withIt)),
      ratio: median(times.map(([[without], [withIt]]) => withIt / without)),
      triangles: times[0].map(([, triangles]) => triangles).join(', '),
    };
  });
}

let walker;
let now = 0;

/** Round and round the looping passage, with the torch lit. */
export async function walk(frames) {
  if (!walker) {
    walker = await open('house', [mirrors(), warps()], { resolution: [32, 24] });
    findWarp(walker, 'end east').to = 'start west';
    walker.flashlight = { color: [1, 1, 1], range: 10 };
    walker.player.teleport([-12, 0, 7], 90);
    walker.input.feed('KeyW', 1);
  }
  for (let frame = 0; frame < frames; frame++) {
    now += 16;
    walker.tick(now);
  }
}
