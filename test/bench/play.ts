/**
 * The cost of collision and the loop: `npx tsx test/bench/play.ts`. Times are CPU time. The level is rolling
 * ground of two million triangles, with a door, a wall and a moving platform near the spawn.
 */
import { getHeapSpaceStatistics } from 'node:v8';
import { chase } from '../../engine/kit/paths/chase.ts';
import { box, ground, modelOf, packOf, playOn } from '../support/play.ts';

const SIDE = 1000;

function terrain() {
  const triangles = new Int32Array(SIDE * SIDE * 18);
  let at = 0;
  for (let square = 0; square < SIDE * SIDE; square++) {
    for (const corner of [0, 1, 3, 0, 3, 2]) {
      const x = (square % SIDE) + (corner & 1) - SIDE / 2;
      const z = Math.floor(square / SIDE) + (corner >> 1) - SIDE / 2;
      triangles[at++] = x * 256;
      triangles[at++] = (Math.sin(x / 3) + Math.cos(z / 4)) * 100 - 200;
      triangles[at++] = z * 256;
    }
  }
  return triangles;
}

function milliseconds(work: () => void) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const shape = box([-0.5, 0, -0.03], [0.5, 2, 0.03]);
const pack = packOf([], {
  entities: [{ class: 'door', position: [0, 0, -1.5], shape, properties: { wait: 1 } }],
});
pack.level.collision = terrain();
const game = playOn(packOf([]));
console.log(`load and first frame: ${milliseconds(() => [game.load(pack), game.tick(0)]).toFixed(1)} ms`);
console.log(`first step: ${milliseconds(() => game.step()).toFixed(0)} ms`);

const platform = game.addThing(modelOf(box([-1, -1, -1], [1, 0.2, 1])), {
  solid: true,
  position: [2.5, 0, 0],
});
game.addThing(modelOf(box([-3, -1, -3], [3, 9, 3])), { solid: true });
game.addCharacter({ walk: [1, 0, 0.5] });
let frame = 0;
function run(frames: number) {
  for (const end = frame + frames; frame < end; frame++) {
    platform.position[1] = Math.sin(frame / 50) / 4;
    game.controls.lookX = 5;
    game.input.feed('KeyW', 1);
    game.input.feed('Space', +(frame % 200 === 0));
    game.input.feed('KeyE', +(frame % 90 === 0));
    game.tick(frame * 17);
  }
}
run(60_000);
console.log(`a frame with two characters: ${(milliseconds(() => run(20_000)) / 20).toFixed(1)} µs`);

const young = () =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_used_size;
const growths = Array.from({ length: 21 }, () => {
  const before = young();
  run(2000);
  return (young() - before) / 2000;
});
console.log(`allocated a frame: ${growths.sort((a, b) => a - b)[10].toFixed(1)} bytes`);

const entities = Array.from({ length: 1000 }, (_, index) => ({
  class: 'door',
  position: [(index % 32) * 6, 0, (index >> 5) * 6 + 3],
  shape,
}));
const crowded = packOf(box([-9, -1, -9], [200, 0, 200]), { entities });
console.log(`loading 1,000 doors: ${milliseconds(() => game.load(crowded)).toFixed(0)} ms`);
run(2000);
console.log(`a frame among them: ${(milliseconds(() => run(2000)) / 2).toFixed(0)} µs`);

/** Chasers with solid figures, which start `spread` metres apart and crowd round a player who walks in a ring. */
function stepWithChasers(count: number, spread: number) {
  const yard = playOn(packOf(ground(200)));
  const figure = modelOf(box([-0.25, 0, -0.25], [0.25, 1.7, 0.25]));
  const hunts = Array.from({ length: count }, (_, index) => {
    const position = [3 + (index % 10) * spread, 0, 3 + Math.floor(index / 10) * spread];
    const thing = yard.addThing(figure, { solid: true, position: [...position] });
    return chase(yard, yard.addCharacter({ position, thing }), yard.player);
  });
  const walkAbout = (steps: number) => {
    for (let step = 0; step < steps; step++) {
      yard.player.teleport([-6 + 5 * Math.cos(step / 100), 0, -6 + 5 * Math.sin(step / 100)]);
      yard.step();
    }
  };
  const time = milliseconds(() => walkAbout(1200)) / 1200;
  if (hunts.some(({ state }) => state === 'blocked')) throw new Error('A chaser found no way.');
  return time;
}

stepWithChasers(30, 2);
const [few, many] = [10, 100].map((count) => stepWithChasers(count, 2));
console.log(
  `a step with 10 solid chasers: ${few.toFixed(2)} ms; with 100: ${many.toFixed(2)} ms, ${(many / few).toFixed(1)} times that`,
);
